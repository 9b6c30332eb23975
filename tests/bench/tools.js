/** Loads and times one tool. The same file runs in a fresh Node and in a fresh tab. */
import { watchMemories } from "../harness/wasm-memory.js";

const winkWith = (pipe) => async () => {
  const [{ default: wink }, { default: model }] = await Promise.all([
    import("wink-nlp"),
    import("wink-eng-lite-web-model"),
  ]);
  const nlp = wink(model, pipe);
  return (text) => nlp.readDoc(text).tokens().out(nlp.its.pos);
};

/** Each loads a tool, and gives the function that reads one text with it. */
const TOOLS = {
  async scopelink({ entry, ...options }) {
    const linker = await (await import(entry)).createLinker(options);
    return (text) => linker.link(text);
  },
  wink: winkWith(undefined),
  winkTagsOnly: winkWith(["sbd", "pos"]),
  async compromise() {
    const { default: nlp } = await import("compromise");
    return (text) => nlp(text).topics().out("array");
  },
};

export async function trial({ tool, options, warmUp = [], texts = [] }) {
  const memories = watchMemories();
  const begun = performance.now();
  const read = await TOOLS[tool](options);
  await read("Hello from Helsinki.");
  const loadMs = performance.now() - begun;
  const memory = memories[0]?.deref().buffer.byteLength;
  for (const text of warmUp) await read(text);
  const started = performance.now();
  for (const text of texts) await read(text);
  return { loadMs, memory, ms: performance.now() - started };
}
