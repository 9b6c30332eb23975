import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { xxhash128 } from "hash-wasm";
import { assertWellFormed, copyOfLite, createLinker, ENTRY, rejects, runModule, seeded } from "./support.js";

/** Replaces a section's file, and corrects the manifest as far as the file's size. */
function repack({ folder }, section, bytes) {
  const packed = gzipSync(bytes, { level: 0 });
  writeFileSync(join(folder, section.file), packed);
  section.packed = packed.length;
}

const DAMAGE = {
  "a missing file": ["download", /\.bin could not be read/, ({ path }) => rmSync(path)],
  "a cut-off file": ["download", /\.bin was cut off/, ({ path, bytes }) => writeFileSync(path, bytes.subarray(0, -9))],
  "a flipped bit": [
    "bundle",
    /\.bin: /,
    ({ path, bytes }) => writeFileSync(path, bytes.with(bytes.length >> 1, ~bytes[bytes.length >> 1])),
  ],
  "another hash": ["bundle", /\.bin: .*hash differs/, ({ section }) => (section.hash = "0".repeat(32))],
  "a gzip bomb": [
    "bundle",
    /\.bin: /,
    ({ copy, section }) => repack(copy, section, new Uint8Array(section.size + 1e6)),
  ],
  "another version": ["bundle", /format version 999/, ({ copy }) => (copy.manifest.format = 999)],
  "an oversized section": ["bundle", /is over \d+ bytes/, ({ section }) => (section.size = 2 ** 31)],
  "too many sections": [
    "bundle",
    /over 24 sections/,
    ({ copy, section }) => copy.manifest.sections.push(...Array(40).fill(section)),
  ],
  "too many bytes in all": [
    "bundle",
    /the limit is/,
    ({ copy, section }) => copy.manifest.sections.push(...Array(10).fill({ ...section, size: 2 ** 28 })),
  ],
  "a file outside the folder": ["bundle", /outside/, ({ section }) => (section.file = "../other.bin")],
  "no sections": ["bundle", /lacks its section/, ({ copy }) => (copy.manifest.sections = [])],
  "a manifest of another shape": ["bundle", /no bundle's manifest/, ({ copy }) => (copy.manifest.sections = "none")],
};

for (const [name, [kind, message, damage]] of Object.entries(DAMAGE)) {
  test(`${name} is a typed error`, async () => {
    const copy = copyOfLite();
    const [section] = copy.manifest.sections;
    const path = join(copy.folder, section.file);
    damage({ copy, section, path, bytes: readFileSync(path) });
    copy.save();
    await rejects(createLinker({ bundle: copy.folder }), kind, message);
  });
}

test("forged sections with matching hashes give a typed error or a harmless result", async () => {
  const text = "Barack Obama, a lawyer, flew to Berlin. The city welcomed Obama and NATO.";
  const below = seeded(11);
  const copy = copyOfLite();
  let refused = 0;
  for (const section of copy.manifest.sections) {
    const whole = gunzipSync(readFileSync(join(copy.folder, section.file)));
    const scrambled = (from, count) => {
      const bytes = Buffer.from(whole);
      for (let left = count; left > 0; left--) bytes[from + below(bytes.length - from)] = below(256);
      return bytes;
    };
    // The whole section comes last, to repair the copy for the next.
    for (const bytes of [
      whole.subarray(0, whole.length >> 1),
      scrambled(0, 20),
      scrambled(whole.length >> 4, whole.length >> 3),
      whole,
    ]) {
      repack(copy, section, bytes);
      Object.assign(section, { size: bytes.length, hash: await xxhash128(bytes) });
      copy.save();
      try {
        const linker = await createLinker({ bundle: copy.folder, worker: false });
        assertWellFormed(text, await linker.link(text, { candidates: 3, explain: true }));
      } catch (error) {
        if (bytes === whole || !["bundle", "crashed"].includes(error.kind)) throw error;
        refused++;
      }
    }
  }
  assert.ok(refused > 0);
});

test("a trap in the WebAssembly is a typed error", async () => {
  // 64 MiB hold `lite`, but not the work on this text.
  const code = `const linker = await (await import("${ENTRY}")).createLinker({ worker: false });
    await linker.link("Oslo. ".repeat(5e6)).catch((error) => console.log(error.name, error.kind));`;
  assert.equal(await runModule(code, { flags: ["--wasm-max-mem-pages=1024"] }), "ScopelinkError crashed");
});
