// Turns wasm-bindgen's output into web/generated/: the optimised WebAssembly, and glue that can be instantiated
// many times. Usage: node binding.js FOLDER [--quick]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const START = "initSync({ module: compiled }); binding = { Linker, Loading };";

const [folder, quick] = process.argv.slice(2);
const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const [built, optimised] = [join(folder, "scopelink_wasm_bg.wasm"), inWeb("generated/scopelink.wasm")];

/** Writes the optimised WebAssembly, whose imports and exports have short names, and gives glue that uses those. */
function optimise(glue) {
  // Its inlining makes functions so large that V8 runs them about a fifth slower.
  const flags = [
    "-O2",
    "--skip-pass=inlining-optimizing",
    "--strip-producers",
    "--minify-imports-and-exports-and-modules",
  ];
  const renamed = JSON.parse(execFileSync(inWeb("node_modules/.bin/wasm-opt"), [...flags, built, "-o", optimised]));
  for (const [, name, short] of renamed.imports) glue = glue.replace(`${name}:`, () => `${short}:`);
  for (const [name, short] of renamed.exports)
    glue = glue.replace(RegExp(`wasm\\.${name}\\b`, "g"), () => `wasm.${short}`);
  return glue.replace(`"${renamed.imports[0][0]}":`, "a:");
}

// Without its pretty-printer of JavaScript values, for Rust's messages, the glue is a tenth smaller.
let source = readFileSync(join(folder, "scopelink_wasm.js"), "utf8").replace("= debugString(", "= JSON.stringify(");
if (quick) copyFileSync(built, optimised);
else source = optimise(source);
const wasm = readFileSync(optimised);

// wasm-bindgen keeps its one instance in module variables. Inside a function, each linker has its own.
const { outputFiles } = buildSync({
  stdin: { contents: `${source.replace(/^export (?=class|function)|^export \{.*/gm, "")}\n${START}` },
  bundle: true,
  format: "iife",
  // Nothing is freed piecemeal: the memory goes with the instance.
  define: { FinalizationRegistry: "undefined" },
  mangleProps: /^__(wbg_ptr|destroy_into_raw)$/,
  write: false,
});

// The core's constants are read from it once, here, so that the package has them before it loads.
const glue = await import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);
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
