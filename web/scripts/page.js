// What the site and the offline file share: the page's script, styles and HTML.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const SOURCE = fileURLToPath(new URL("../src/page", import.meta.url));
export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
export const PACKAGE = join(DIST, "package");

/** Bundles a script or a style sheet of src/page/. */
export function compile(entry, options = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [join(SOURCE, entry)],
    bundle: true,
    minify: true,
    format: "esm",
    target: ["es2022", "chrome111", "firefox115", "safari16.4"],
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
}

export function downloadSize(folder) {
  return readManifest(folder).sections.reduce((sum, { packed }) => sum + packed, 0);
}

/**
 * Fills in index.html. `offer` is what src/page/offer.ts reads. `reach` is all that the page may connect to,
 * so that the browser itself keeps the promise that the text stays on the device.
 */
export function pageHtml({ head, body = "", offer, reach }) {
  const policy = `connect-src ${reach}; img-src data:; object-src 'none'; base-uri 'none'; form-action 'none'`;
  const parts = {
    head: `<meta http-equiv="Content-Security-Policy" content="${policy}" />${head}`,
    body: `<script type="application/json" id="offer">${JSON.stringify(offer)}</script>${body}`,
  };
  return readFileSync(join(SOURCE, "index.html"), "utf8").replace(/<!-- (head|body) -->/g, (_, part) => parts[part]);
}
