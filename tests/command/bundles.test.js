import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { link, output, scopelink, titles } from "../harness/command.js";
import { ROOT, scratchFolder } from "../harness/paths.js";

const BUNDLES = join(ROOT, "bundler/bundles");
const TEXT = "Norway sells natural gas to Germany.";
const manifest = JSON.parse(readFileSync(join(BUNDLES, "lite/manifest.json"), "utf8"));
const [section] = manifest.sections;

function copy(name, folder = scratchFolder()) {
  cpSync(join(BUNDLES, name), folder, { recursive: true, dereference: true });
  return folder;
}

test("an embedded bundle links as its folder does, and full is the default", () => {
  for (const [name, ...args] of [["lite", "--bundle", "lite"], ["full"]]) {
    assert.equal(output(TEXT, "--explain", ...args), output(TEXT, "--explain", "--bundle", join(BUNDLES, name)));
  }
});

test("a language pack is embedded, or lies inside or beside a bundle's folder", () => {
  const spanish = "El presidente de Noruega viajó ayer a Alemania para hablar con los ministros.";
  const [inside, beside] = [copy("full"), copy("full", join(scratchFolder(), "full"))];
  assert.match(scopelink(["link", "--bundle", inside], spanish).stderr, /\bes\b/);
  copy("es", join(inside, "es"));
  copy("es", join(beside, "../es"));
  for (const bundle of ["full", inside, beside]) {
    assert.deepEqual(titles(link(spanish, "--bundle", bundle)[0]), ["Norway", "Germany"]);
  }
});

test("inspect shows the entities, licence, sources and sections", () => {
  const { status, stdout } = scopelink(["inspect", "lite"]);
  assert.equal(status, 0);
  const names = [...manifest.sources, ...manifest.sections].map(({ name }) => name);
  for (const expected of [manifest.entities.toLocaleString("en"), manifest.licence, ...names, "is whole"]) {
    assert.ok(stdout.includes(expected), expected);
  }
});

const rewrite = (changes) => (folder) =>
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ ...manifest, ...changes }));
const replace = (change) => (folder) =>
  writeFileSync(join(folder, section.file), change(readFileSync(join(folder, section.file))));

for (const [fault, damage, message] of [
  ["a missing section", (folder) => rmSync(join(folder, section.file)), section.file],
  ["a cut-off section", replace((bytes) => bytes.subarray(0, bytes.length >> 1)), section.file],
  ["a section with other bytes", replace(() => gzipSync(Buffer.alloc(section.size))), "hash"],
  ["a section that inflates too far", replace(() => gzipSync(Buffer.alloc(64 << 20))), section.file],
  ["a section outside its folder", rewrite({ sections: [{ ...section, file: "../x" }] }), "outside"],
  ["another format version", rewrite({ format: 999 }), "version 999"],
  ["no manifest", (folder) => rmSync(join(folder, "manifest.json")), "is not a bundle"],
]) {
  test(`a bundle with ${fault} is refused by link and inspect`, () => {
    const folder = copy("lite");
    damage(folder);
    for (const command of ["link", "inspect"]) {
      const { status, stdout, stderr } = scopelink([command, "--bundle", folder], TEXT);
      assert.deepEqual([status, stdout], [1, ""]);
      assert.ok(stderr.includes(message), stderr);
    }
  });
}
