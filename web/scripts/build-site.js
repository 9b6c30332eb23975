// Writes web/dist/site/: the page, the widget and every bundle. It needs web/dist/package/ (`make package`).
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile, DIST, downloadSize, PACKAGE, pageHtml, readManifest } from "./page.js";

const SITE = join(DIST, "site");
const folderOf = (name) => join(SITE, "bundles", name);

rmSync(SITE, { recursive: true, force: true });
for (const name of ["widget.js", "index.js", "worker.js", "scopelink.wasm", "bundles"]) {
  cpSync(join(PACKAGE, name), join(SITE, name), { recursive: true });
}

const names = readdirSync(join(SITE, "bundles")).filter((name) => name !== "LICENSE.md").sort();
const sizes = (some) => Object.fromEntries(some.map((name) => [name, downloadSize(folderOf(name))]));
const offer = {
  bundles: sizes(["lite", "full"].filter((name) => names.includes(name))),
  packs: sizes(names.filter((name) => readManifest(folderOf(name)).language !== "en")),
};
const head = '<link rel="stylesheet" href="page.css" /><script type="module" src="page.js"></script>';
writeFileSync(join(SITE, "index.html"), pageHtml({ head, offer, reach: "'self'" }));
writeFileSync(join(SITE, "page.js"), compile("main.ts"));
writeFileSync(join(SITE, "page.css"), compile("styles/index.css"));

// Whatever changes on the site changes the service worker, which is how browsers learn of a new version.
const cached = ["page.js", "page.css", "worker.js"];
const version = createHash("sha256");
for (const file of ["index.html", ...cached, "scopelink.wasm", ...names.map((name) => `bundles/${name}/manifest.json`)]) {
  version.update(readFileSync(join(SITE, file)));
}
const define = { VERSION: JSON.stringify(version.digest("hex").slice(0, 16)), FILES: JSON.stringify(["./", ...cached]) };
writeFileSync(join(SITE, "service-worker.js"), compile("service-worker.ts", { format: "iife", define }));
