import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertWellFormed, createLinker, mentionOf, rejects, ScopelinkError, seeded } from "./support.js";

const linker = await createLinker();
after(() => linker.dispose());

const naming = (option) => new RegExp(`^option \`${option.replace(/[[\].]/g, "\\$&")}\``);

test("a wrong option of createLinker is named", async () => {
  for (const [option, options] of [
    ["options", "full"],
    ["language", { language: "es" }],
    ["languages", { languages: "es" }],
    ["languages[1]", { languages: ["en", "fr"] }],
    ["bundle", { bundle: 1 }],
    ["bundle", { bundle: "" }],
    ["worker", { worker: "no" }],
    ["onProgress", { onProgress: true }],
    ["signal", { signal: new AbortController() }],
    ["blocked[0]", { blocked: [7] }],
    ["assets", { assets: {} }],
    ["entities", { entities: "[{" }],
    ["entities", { entities: "just words" }],
    ["entities", { entities: { name: "Quill", url: "/quill" } }],
    ["entities", { entities: [{ name: "Quill" }] }],
    ["entities", { entities: [{ name: "Quill", url: "javascript:go()" }] }],
  ]) {
    await rejects(createLinker(options), "option", naming(option));
  }
});

test("a wrong option of link is named", async () => {
  for (const [option, options] of [
    ["treshold", { treshold: 0.5 }],
    ["threshold", { threshold: "0.5" }],
    ["threshold", { threshold: NaN }],
    ["threshold", { threshold: 50 }],
    ["lang", { lang: "english" }],
    ["lang", { lang: "zh" }],
    ["kinds", { kinds: "name" }],
    ["kinds[0]", { kinds: ["names"] }],
    ["candidates", { candidates: -1 }],
    ["candidates", { candidates: 1.5 }],
    ["explain", { explain: 1 }],
    ["model", { model: "best" }],
    ["spans[0]", { spans: [[3, 7]] }],
    ["spans[0].end", { spans: [{ start: 3 }] }],
    ["spans[0]", { spans: [{ start: 7, end: 3 }] }],
    ["spans", { spans: [{ start: 3, end: 8 }] }],
    ["spans", { spans: [{ start: 1, end: 7 }] }],
    ["pins[0].title", { pins: [{ start: 3, end: 7 }] }],
    ["pins", { pins: [{ start: 3, end: 99, title: null }] }],
  ]) {
    await rejects(linker.link("🚲 Oslo", options), "option", naming(option));
  }
  await rejects(linker.link(undefined), "option", naming("text"));
  await rejects(linker.linkAll("Oslo"), "option", naming("texts"));
  await rejects(linker.linkAll(["Oslo", null]), "option", naming("texts[1]"));
  await rejects(linker.linkAll(["Oslo"], { spans: [] }), "option", naming("spans"));
  await assert.rejects(linker.link(1), ScopelinkError);
});

test("any string links", async () => {
  for (const text of [
    "",
    "   ",
    "\0",
    "\udc00\ud800",
    "שלום ירושלים \u202eOslo",
    "x".repeat(1 << 20),
    `e${"\u0301".repeat(100_000)}`,
  ]) {
    assertWellFormed(text, await linker.link(text));
  }
});

test("spans are in order and slice to their text in scrambled writing", async () => {
  const pieces = [
    "Paris",
    "New York",
    "the bank",
    " of ",
    " ",
    " ",
    ". ",
    "\r\n",
    "’s",
    "-\n",
    "🚲",
    "\ud83d",
    "é",
    "e\u0301",
    "中国",
    "\0",
    "\u00ad",
  ];
  const below = seeded(7);
  let found = 0;
  for (let round = 0; round < 300; round++) {
    const text = Array.from({ length: below(40) }, () => pieces[below(pieces.length)]).join("");
    const result = await linker.link(text, { lang: "en", threshold: 0 });
    assertWellFormed(text, result);
    const spans = ({ mentions }) => mentions.map(({ start, end }) => [start, end]);
    assert.deepEqual(spans(await linker.link(text, { lang: "en", spans: result.mentions })), spans(result));
    found += result.mentions.length;
  }
  assert.ok(found > 100);
});

test("a 10 MB text links to its end", async () => {
  const text = `${"Chile exports copper to China, and buys little in return. ".repeat(180_000)}🚲 Off to Copenhagen.`;
  assert.equal(
    mentionOf({ mentions: (await linker.link(text)).mentions.slice(-1) }, "Copenhagen").end,
    text.length - 1,
  );
});

test("a text over the limit is refused, by its length or by its bytes", async () => {
  await rejects(linker.link("x".repeat(2 ** 25 + 1)), "limit", /limit is 33554432/);
  await rejects(linker.link("中".repeat(12_000_000)), "limit", /36000000 bytes/);
});
