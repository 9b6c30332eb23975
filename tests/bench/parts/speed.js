import { inCommand, inNode, withChromium } from "../hosts.js";
import { medians, table, times } from "../report.js";
import { findSpacy } from "../spacy.js";
import { countWords, documents, SOURCE, warmUp } from "../texts.js";

const WINK = "wink-nlp, default pipeline";
const JOBS = {
  "scopelink full": { tool: "scopelink", options: { bundle: "full" } },
  "scopelink full, worker: false": { tool: "scopelink", options: { bundle: "full", worker: false } },
  "scopelink lite": { tool: "scopelink", options: { bundle: "lite" } },
  [WINK]: { tool: "wink" },
  "wink-nlp, sentences and tags only": { tool: "winkTagsOnly" },
};

/** Words a second, beside tools that tag but do not link. */
export async function speed() {
  const texts = documents();
  const words = countWords(texts);
  const rows = [];
  const add = (place, ms, baseline) =>
    rows.push(
      ...Object.entries(ms).map(([name, time]) => [place, name, (words / time) * 1000, times(baseline / time)]),
    );
  // The slow tools get one round and a short warm-up.
  const slowJob = { warmUp: warmUp().slice(0, 24), texts };

  const measure = async (place, host) => {
    const trials = Object.entries(JOBS).map(([name, job]) => [
      name,
      async () => (await host({ ...job, warmUp: warmUp(), texts })).ms,
    ]);
    const ms = await medians(Object.fromEntries(trials));
    add(place, { ...ms, compromise: (await host({ tool: "compromise", ...slowJob })).ms }, ms[WINK]);
    return ms[WINK];
  };
  const winkInNode = await measure("Node", inNode);
  await withChromium(({ inChromium }) => measure("Chromium", inChromium));
  add(
    "native",
    await medians({ "scopelink full, one thread": () => inCommand(texts.map((text) => ({ text }))) }),
    winkInNode,
  );

  const spacy = findSpacy();
  if (spacy) add("Python", { "spaCy en_core_web_sm": spacy(slowJob) }, winkInNode);
  else rows.push(["Python", "spaCy: not run, for want of it or of micromamba"]);
  table("Words a second", ["where", "tool", "words/s", "against wink-nlp"], rows);
  console.log(`\n${words.toLocaleString("en")} words in ${texts.length} documents: ${SOURCE}.`);
}
