import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, scratchFolder } from "./paths.js";

/** Where the command runs: outside the checkout, so that it has only what it embeds. */
export const FOLDER = scratchFolder();

/** Runs the command: `{ status, stdout, stderr }`. */
export function scopelink(args, input = "") {
  return spawnSync(COMMAND, args, { input, cwd: FOLDER, encoding: "utf8", maxBuffer: 1 << 30 });
}

/** What `scopelink link` writes, given that it succeeds. */
export function output(input, ...args) {
  const { status, stdout, stderr, error } = scopelink(["link", ...args], input);
  assert.equal(status, 0, stderr ?? error);
  return stdout;
}

/** The documents that `scopelink link` writes. */
export function link(input, ...args) {
  return parseLines(output(input, ...args));
}

export function parseLines(text) {
  return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

export function jsonLines(documents) {
  return documents.map((document) => JSON.stringify(document) + "\n").join("");
}

/** Writes a file where the command runs, and returns its name. */
export function file(name, content) {
  writeFileSync(join(FOLDER, name), content);
  return name;
}

/** The titles of a document's linked names. */
export function titles({ mentions }) {
  return mentions.filter(({ kind, title }) => kind === "name" && title).map(({ title }) => title);
}
