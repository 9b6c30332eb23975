// Writes web/dist/package/, the folder that the npm tarball holds. It needs web/generated/ (`make wasm`).
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const OUT = join(WEB, "dist/package");
const BUNDLES = join(WEB, "../bundler/bundles");

/** Copies a bundle, and gives the paths of its files. */
function copyBundle(name) {
  const { sections } = JSON.parse(readFileSync(join(BUNDLES, name, "manifest.json"), "utf8"));
  return ["manifest.json", ...sections.map(({ file }) => file)].map((file) => {
    cpSync(join(BUNDLES, name, file), join(OUT, "bundles", name, file), { dereference: true });
    return `bundles/${name}/${file}`;
  });
}

/** Names files in the one way that makes Vite and webpack copy them. See `provide` in src/assets.ts. */
function provision(paths) {
  const entries = paths.map((path) => `"${path}": new URL("./${path}?no-inline", import.meta.url)`);
  return `provide(() => ({ ${entries.join(", ")} }));`;
}

/** Bundles one script. What it imports from src/index.ts stays an import of the package's entry point. */
async function writeScript(file, contents, format = "esm") {
  const entryPoint = {
    name: "entry point",
    setup: (bundler) =>
      bundler.onResolve({ filter: /\/index\.js$/ }, ({ path, resolveDir }) =>
        join(resolveDir, path) === join(WEB, "src/index.js") ? { path: "./index.js", external: true } : undefined,
      ),
  };
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(WEB, "src") },
    plugins: [entryPoint],
    bundle: true,
    minify: true,
    // Node prints the line that an uncaught error came from.
    lineLimit: 160,
    format,
    target: "es2022",
    write: false,
  });
  // The only dynamic imports are of Node's modules, which applications' bundlers must leave alone.
  const ignored = "import(/*webpackIgnore:true*//*@vite-ignore*/";
  const script = outputFiles[0].text.replace(/\bimport\(/g, ignored).replaceAll("\\\n", "");
  // The line limit breaks strings and names too, and Vite overlooks a file whose URL is broken.
  const unbroken = script.replace(/new\s+URL\(\s*("[^"]*"),\s*import\s*\.\s*meta\s*\.\s*url\s*\)/g, "new URL($1,import.meta.url)");
  writeFileSync(join(OUT, file), unbroken);
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
cpSync(join(WEB, "generated/scopelink.wasm"), join(OUT, "scopelink.wasm"));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(join(WEB, "..", licence), join(OUT, licence));
cpSync(join(WEB, "../docs/javascript.md"), join(WEB, "README.md"));

const names = readdirSync(BUNDLES).filter((name) => existsSync(join(BUNDLES, name, "manifest.json")));
const { lite, ...others } = Object.fromEntries(names.map((name) => [name, copyBundle(name)]));
if (!lite) throw new Error(`${BUNDLES} has no bundle named lite`);
cpSync(join(BUNDLES, "LICENSE.md"), join(OUT, "bundles/LICENSE.md"));

await writeScript("worker.js", 'import "./worker/main.ts";', "iife");
await writeScript(
  "index.js",
  `export * from "./index.ts"; import { provide } from "./assets.ts"; export { provide };
  ${provision(["scopelink.wasm", "worker.js", ...lite])}`,
);
await writeScript("widget.js", 'export * from "./widget/index.ts";');
for (const [name, paths] of Object.entries(others)) {
  await writeScript(
    `${name}.js`,
    `import { provide } from "./index.js"; ${provision(paths)} export default "${name}";`,
  );
  writeFileSync(join(OUT, `${name}.d.ts`), `declare const name: "${name}";\nexport default name;\n`);
}

execFileSync(join(WEB, "node_modules/.bin/tsc"), ["--project", join(WEB, "tsconfig.package.json")], {
  stdio: "inherit",
});
