import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const COMMAND = join(ROOT, "target/release/scopelink");
export const PACKAGE = join(ROOT, "web/dist/package");
export const SITE = join(ROOT, "web/dist/site");

const scratch = [];
process.on("exit", () => scratch.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder outside the checkout, removed when the process ends. */
export function scratchFolder() {
  scratch.push(mkdtempSync(join(tmpdir(), "scopelink-")));
  return scratch.at(-1);
}
