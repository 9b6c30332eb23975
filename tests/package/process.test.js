import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PACKAGE } from "../harness/paths.js";
import { watchMemories } from "../harness/wasm-memory.js";
import { bundleBytes, ENTRY, runModule } from "./support.js";

const IMPORT = `const { createLinker } = await import("${ENTRY}");`;
const MB = 1e6;

test("a busy worker keeps Node alive, and an idle one does not", async () => {
  const code = `${IMPORT} await createLinker();
    createLinker().then((linker) => linker.link("Hello from Helsinki")).then(({ mentions }) => console.log(mentions.at(-1).title));`;
  assert.equal(await runModule(code), "Helsinki");
});

test("importing the package starts nothing and adds no global", async () => {
  const code = `const before = Object.keys(globalThis).join();
    globalThis.fetch = WebAssembly.compile = () => process.exit(1);
    for (const entry of ["index", "full", "widget"]) await import(new URL(entry + ".js", "${ENTRY}"));
    console.log(Object.keys(globalThis).join() === before);`;
  assert.equal(await runModule(code), "true");
});

for (const bundle of ["lite", "full"]) {
  test(`with ${bundle}, memory stays within its bound and level over 20,000 calls`, async () => {
    const code = `${IMPORT} const memories = (${watchMemories})();
      const linker = await createLinker({ bundle: "${bundle}", worker: false });
      const sizes = [];
      for (let flight = 1; flight <= 20000; flight++) {
        await linker.link("Flight " + flight + " lands in Dubai.");
        if (flight === 1000 || flight === 20000) sizes.push(memories[0].deref().buffer.byteLength);
      }
      console.log(JSON.stringify(sizes));`;
    const [early, late] = JSON.parse(await runModule(code));
    assert.equal(late, early);
    assert.ok(late <= 1.5 * bundleBytes(bundle, "size") + 16 * MB, `${late} bytes`);
  });
}

test("30 linkers that are dropped without dispose leave no memory and no worker", async () => {
  const code = `${IMPORT} const memories = (${watchMemories})();
    let workers = 0;
    process.on("worker", (worker) => (workers++, worker.on("exit", () => workers--)));
    const useAndDrop = async (worker) => void (await (await createLinker({ worker })).link("Snow in Moscow"));
    for (let made = 0; made < 30; made++) await useAndDrop(made % 2 === 0);
    const left = () => workers + memories.filter((memory) => memory.deref()).length;
    for (let tries = 0; tries < 50 && left() > 0; tries++) {
      await new Promise((resolve) => setTimeout(() => resolve(gc()), 100));
    }
    console.log(memories.length, left());`;
  assert.equal(await runModule(code, { flags: ["--expose-gc"] }), "15 0");
});

test("downloads are within their budgets", () => {
  const gzipped = (file) => gzipSync(readFileSync(join(PACKAGE, file)), { level: 9 }).length;
  const sizes = {
    JavaScript: [gzipped("index.js") + gzipped("worker.js"), 15_000],
    WebAssembly: [gzipped("scopelink.wasm"), 550_000],
    ...Object.fromEntries(
      Object.entries({ lite: 6, full: 36, es: 8, zh: 8 }).map(([name, limit]) => [
        name,
        [bundleBytes(name, "packed"), limit * MB],
      ]),
    ),
  };
  assert.deepEqual(
    Object.entries(sizes).filter(([, [size, limit]]) => size > limit),
    [],
  );
});
