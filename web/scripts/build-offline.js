// Writes the page as one file that works from file://. It needs web/dist/package/ (`make package`).
// Usage: node build-offline.js [--bundle lite|full|FOLDER] [--languages es,zh] [--out FILE]
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compile, DIST, downloadSize, PACKAGE, pageHtml, readManifest } from "./page.js";

const OPTIONS = {
  bundle: { type: "string", default: "lite" },
  languages: { type: "string", default: "" },
  out: { type: "string", default: join(DIST, "scopelink-offline.html") },
};

/** The folders to embed, by the names under which the page asks for them. Packs lie beside their bundle. */
function findFolders(bundle, languages) {
  const isPackaged = bundle === "lite" || bundle === "full";
  const folder = isPackaged ? join(PACKAGE, "bundles", bundle) : bundle;
  const packs = languages.split(/[\s,]+/).filter((language) => language !== "" && language !== "en");
  const folders = [[isPackaged ? bundle : "lite", folder], ...packs.map((pack) => [pack, join(folder, "..", pack)])];
  for (const [, path] of folders) {
    if (!existsSync(join(path, "manifest.json"))) throw new Error(`${path} is not a bundle or a language pack`);
    if (readManifest(path).build !== readManifest(folder).build) throw new Error(`${path} is of another build than ${folder}`);
  }
  return folders;
}

function embed(path, file) {
  const label = path.replace(/[^\w./-]/g, "");
  return `<script type="application/octet-stream" data-path="${label}">${readFileSync(file, "base64")}</script>\n`;
}

function embedFolder([name, folder]) {
  const files = ["manifest.json", ...readManifest(folder).sections.map(({ file }) => file)];
  return files.map((file) => embed(`bundles/${name}/${file}`, join(folder, file)));
}

function offlineHtml(folders) {
  const [bundle, ...packs] = folders.map(([name, folder]) => [name, downloadSize(folder)]);
  const runtime = ["scopelink.wasm", "worker.js"].map((file) => embed(file, join(PACKAGE, file)));
  return pageHtml({
    head: `<style>${compile("styles/index.css")}</style><script type="module">${compile("main.ts")}</script>`,
    body: [...runtime, ...folders.flatMap(embedFolder)].join(""),
    offer: { bundles: Object.fromEntries([bundle]), packs: Object.fromEntries(packs) },
    reach: "data:",
  });
}

try {
  const { bundle, languages, out } = parseArgs({ options: OPTIONS }).values;
  writeFileSync(out, offlineHtml(findFolders(bundle, languages)));
  console.log(`Wrote ${out}`);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
