import assert from "node:assert/strict";
import { test } from "node:test";

import { file, jsonLines, link, scopelink } from "../harness/command.js";

/** A document whose mentions are `[text, fields]`, in order. */
function annotated(id, text, ...mentions) {
  let end = 0;
  const mention = ([words, fields]) => {
    const start = text.indexOf(words, end);
    end = start + words.length;
    return { start, end, kind: "name", type: "PLACE", cluster: words, ...fields };
  };
  return { id, lang: "en", text, mentions: mentions.map(mention) };
}

function evaluate(...args) {
  const { status, stdout, stderr } = scopelink(["eval", ...args]);
  assert.equal(status, 0, stderr);
  return stdout;
}

/** The rows of one table, by their first cell and then by column. */
function table(name, ...args) {
  const cells = (line) => line.split("|").slice(1, -1).map((cell) => cell.trim());
  const [header, , ...rows] = evaluate("--tables", name, ...args).trim().split("\n").map(cells);
  return Object.fromEntries(rows.map((row) => [row[0], Object.fromEntries(header.map((key, i) => [key, row[i]]))]));
}

// Of the four required links, two are annotated with articles that no linker would give.
const GOLD = file("places.jsonl", jsonLines([
  annotated("a", "Floods hit Portugal and later reached Hungary.",
    ["Portugal", { title: "Portuguese Republic", alt_titles: ["portugal"] }], ["Hungary", { title: "Peru" }]),
  annotated("b", "Traders in Kenya sell tea to Finland and to Uruguay.",
    ["Kenya", { title: "Kenya" }], ["Finland", { title: "No such article" }], ["Uruguay", { title: "Uruguay", optional: true }]),
  annotated("c", "It snowed in Canada and in Norway.", ["Canada", { title: null }]),
]));

test("the summary counts other titles as right, and optional links as neither right nor wrong", () => {
  const { links, given, bound, NILs, P, R, F1 } = table("summary", GOLD).places;
  assert.deepEqual([links, given, bound, NILs, P, R, F1], ["4", "50.0", "50.0", "0.0", "33.3", "50.0", "40.0"]);
});

test("each error is listed under its cause", () => {
  const errors = evaluate("--errors", GOLD).trim().split("\n").map((line) => line.split("\t"));
  assert.deepEqual(errors.filter(([, spans]) => spans === "found").map((error) => error.slice(2, 4)), [
    ["not a candidate", "Hungary"], ["not in bundle", "Finland"], ["NIL linked", "Canada"], ["spurious", "Norway"],
  ]);
  const counts = table("causes", GOLD);
  assert.deepEqual([counts["places, given"].spurious, counts["places, found"].spurious], ["0", "1"]);
});

test("the linker's own output scores full marks", () => {
  const text = "Nokia said that Ms. Tavrelle Osquith will leave Finland. Osquith joined Nokia in 2019.";
  const own = file("own.jsonl", jsonLines(link(text, "--kinds", "name")));
  const measures = Object.values(table("discovery", own));
  assert.deepEqual(measures.map(({ F }) => F), Array(10).fill("100.0"));
  const clusters = table("clusters", own);
  assert.equal(clusters["own, found"]["B³ F1"], "100.0");
  assert.ok(Number(clusters["own, given: exact string match"]["B³ R"]) < 100);
});

test("--all prints every table with a figure in it", () => {
  const tables = evaluate("--all", GOLD).split(/^## /m).slice(1);
  assert.equal(tables.length, 13);
  for (const printed of tables) assert.match(printed, /\n\| -.*\n\|.* \d+(\.\d+)? \|/);
  assert.doesNotMatch(tables.join(), /NaN|inf\b/);
});

test("a file with nothing to measure against is refused by name", () => {
  for (const [content, message] of [['{"text": "Oslo"}\n', /bad\.jsonl.*mentions/], ["Oslo\n", /bad\.jsonl, line 1/]]) {
    const { status, stderr } = scopelink(["eval", file("bad.jsonl", content)]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
