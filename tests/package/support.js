import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { PACKAGE, scratchFolder } from "../harness/paths.js";

export const ENTRY = pathToFileURL(join(PACKAGE, "index.js")).href;
export const { createLinker, DEFAULT_THRESHOLD, ScopelinkError } = await import(ENTRY);

/** A linker that is disposed when the test `t` ends. */
export async function linkerFor(t, options) {
  const linker = await createLinker(options);
  t.after(() => linker.dispose());
  return linker;
}

export const titles = ({ mentions }) => mentions.map(({ title }) => title);

export function mentionOf({ mentions }, text) {
  const mention = mentions.find((found) => found.text === text);
  assert.ok(mention, `no mention "${text}" among ${JSON.stringify(mentions.map((found) => found.text))}`);
  return mention;
}

export const rejects = (promise, kind, message) => assert.rejects(promise, { name: "ScopelinkError", kind, message });

export function assertWellFormed(text, { mentions }) {
  let reached = 0;
  for (const { start, end, text: words, confidence } of mentions) {
    assert.ok(reached <= start && start < end && end <= text.length, `${start}-${end} after ${reached}`);
    assert.equal(text.slice(start, end), words);
    assert.ok(confidence >= 0 && confidence <= 1, `confidence ${confidence}`);
    reached = end;
  }
}

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));

/** A packaged bundle's `packed` or unpacked `size`. */
export const bundleBytes = (name, field) =>
  readManifest(join(PACKAGE, "bundles", name)).sections.reduce((sum, section) => sum + section[field], 0);

/** A copy of `lite` to damage. `save` writes the manifest back. */
export function copyOfLite() {
  const folder = scratchFolder();
  cpSync(join(PACKAGE, "bundles/lite"), folder, { recursive: true });
  const manifest = readManifest(folder);
  return { folder, manifest, save: () => writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest)) };
}

/** Runs a module in a Node of its own, and gives what it prints. A process that never ends is a failure. */
export async function runModule(code, { flags = [], cwd } = {}) {
  const args = [...flags, "--input-type=module", "--eval", code];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, timeout: 180_000 });
  return stdout.trim();
}

/** Whole numbers below a bound, the same on every run (Park and Miller's generator). */
export function seeded(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}
