// Turns wasm-bindgen's output into web/generated/: the optimised WebAssembly, and glue that can be instantiated
// many times. Usage: node binding.js FOLDER [--quick]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const [folder, quick] = process.argv.slice(2);
const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const [built, optimised] = [join(folder, "scopelink_wasm_bg.wasm"), inWeb("generated/scopelink.wasm")];

if (quick) copyFileSync(built, optimised);
else execFileSync(inWeb("node_modules/.bin/wasm-opt"), ["-O3", "--strip-producers", built, "-o", optimised]);
const wasm = readFileSync(optimised);

// wasm-bindgen keeps its one instance in module variables. Inside a function, each linker has its own.
const { outputFiles } = buildSync({
  stdin: {
    contents: `import { initSync, Linker, Loading } from "./scopelink_wasm.js";
      initSync({ module: compiled });
      binding = { Linker, Loading };`,
    resolveDir: resolve(folder),
  },
  bundle: true,
  format: "iife",
  // Nothing is freed piecemeal: the memory goes with the instance.
  define: { FinalizationRegistry: "undefined" },
  write: false,
});

// The core's constants are read from it once, here, so that the package has them before it loads.
const glue = await import(`data:text/javascript;base64,${readFileSync(join(folder, "scopelink_wasm.js"), "base64")}`);
glue.initSync({ module: wasm });
const constants = Object.entries({
  WASM_SIZE: wasm.length,
  WASM_SHA256: createHash("sha256").update(wasm).digest("hex"),
  MAX_TEXT_BYTES: glue.maxTextBytes(),
  DEFAULT_THRESHOLD: Number(glue.defaultThreshold().toPrecision(6)),
});

copyFileSync(join(folder, "scopelink_wasm.d.ts"), inWeb("generated/classes.d.ts"));
writeFileSync(
  inWeb("generated/binding.d.ts"),
  `import type { Linker, Loading } from "./classes.js";
export type { Linker, Loading };
export interface Binding { Linker: typeof Linker; Loading: typeof Loading }
export function instantiate(compiled: WebAssembly.Module): Binding;
${constants.map(([name, value]) => `export const ${name}: ${typeof value};`).join("\n")}
`,
);
writeFileSync(
  inWeb("generated/binding.js"),
  `${constants.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`).join("\n")}
export function instantiate(compiled) {
let binding;
${outputFiles[0].text}
return binding;
}
`,
);
