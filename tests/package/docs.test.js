import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../harness/paths.js";
import { installedProject } from "./installed.js";
import { runModule } from "./support.js";

const { folder } = installedProject();

/** What an example takes for granted unless it imports the package itself. */
const PRELUDE = 'import { createLinker } from "scopelink"; const linker = await createLinker();\n';

for (const page of ["README.md", "docs/javascript.md"]) {
  test(`the JavaScript examples of ${page} run, and print what follows each "// →"`, async () => {
    const blocks = [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
    // The widget's examples need a page, and run with its tests.
    const examples = blocks.filter((code) => !code.includes("scopelink/widget"));
    assert.ok(examples.length > 0);
    for (const code of examples) {
      const printed = await runModule(code.includes('from "scopelink"') ? code : PRELUDE + code, { cwd: folder });
      const promised = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);
      if (promised.length > 0) assert.deepEqual(printed.split("\n"), promised, code);
    }
  });
}
