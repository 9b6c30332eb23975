import assert from "node:assert/strict";
import { test } from "node:test";
import { file, jsonLines, link, scopelink, titles } from "../harness/command.js";

const TEXT = "Norway sells natural gas to Germany.";

test("--given links exactly the spans given, in their order, overlapping or not", () => {
  const mentions = [{ start: 30, end: 37, title: "ignored", type: 5 }, { start: 2, end: 8 }, { start: 2, end: 14 }];
  const [document] = link(jsonLines([{ text: `🎻 ${TEXT}`, mentions }]), "--jsonl", "--given", "--threshold", "1");
  assert.deepEqual(document.mentions.map(({ text }) => text), ["Germany", "Norway", "Norway sells"]);
  assert.deepEqual(titles(document).slice(0, 2), ["Germany", "Norway"]);
});

test("--given reports a span outside the text, and a document without mentions", () => {
  const input = jsonLines([{ text: "né", mentions: [{ start: 0, end: 3 }] }, { text: TEXT }]);
  const { status, stderr } = scopelink(["link", "--jsonl", "--given"], input);
  assert.equal(status, 1);
  assert.match(stderr, /line 1: the span 0 to 3 lies outside.*\n.*line 2: --given needs "mentions"/);
});

test("--kinds chooses what is found, and --threshold what is linked", () => {
  const found = (...args) => link(TEXT, ...args)[0].mentions.map(({ kind, title }) => [kind, title]);
  assert.deepEqual(found("--kinds", "name"), [["name", "Norway"], ["name", "Germany"]]);
  assert.ok(found("--kinds", "concept", "--threshold", "0").some(([, title]) => title === "Natural gas"));
  assert.deepEqual(found("--threshold", "1"), [["name", null], ["name", null]]);
});

test("--lang wins over a document's language, which wins over detection", () => {
  const input = jsonLines([{ lang: "es-MX", text: TEXT }]);
  const lang = (...args) => link(input, "--jsonl", ...args)[0].lang;
  assert.deepEqual([lang(), lang("--lang", "zh"), lang("--lang", "auto")], ["es", "zh", "en"]);
});

test("text in another language has no mentions, and the command says why", () => {
  const text = "Die Regierung hat am Montag beschlossen, dass die Preise für das Gas nicht weiter steigen sollen.";
  const { status, stdout, stderr } = scopelink(["link"], text);
  assert.deepEqual([status, JSON.parse(stdout).mentions], [0, []]);
  assert.match(stderr, /--lang/);
});

test("--candidates and --explain say what else was weighed, and why", () => {
  const first = (...args) => link(TEXT, ...args)[0].mentions[0];
  assert.ok(!("candidates" in first()) && !("explanation" in first()));
  assert.deepEqual(first("--candidates", "1").candidates.map(({ title }) => title), ["Norway"]);
  const { candidates, explanation } = first("--explain");
  assert.equal(candidates[0].title, "Norway");
  assert.match(explanation.query, /^norway$/i);
  assert.ok(explanation.contributions.some(({ feature, value }) => feature && value > 0));
});

test("every --model in the help links plain names", () => {
  const [, models] = scopelink(["link", "--help"]).stdout.match(/possible values: (first-concept[^\]]+)/);
  const input = jsonLines([{ text: TEXT, mentions: [{ start: 0, end: 6 }, { start: 28, end: 35 }] }]);
  const explanations = new Set();
  for (const model of models.split(/,\s+/)) {
    const [{ mentions }] = link(input, "--jsonl", "--given", "--explain", "--model", model);
    assert.ok(mentions[0].candidates.length > 0, model);
    explanations.add(JSON.stringify(mentions));
  }
  assert.ok(explanations.size > 5);
});

test("--cluster gives one id to an entity in all documents, with an article or without", () => {
  const texts = ["Ms. Tavrelle Osquith moved to Norway.", "In Germany, police spoke to Ms. Tavrelle Osquith about Norway."];
  const documents = link(jsonLines(texts.map((text) => ({ text }))), "--jsonl", "--cluster", "--kinds", "name");
  const [[person, norway], [germany, ...again]] = documents.map(({ mentions }) => mentions.map(({ cluster }) => cluster));
  assert.deepEqual(again, [person, norway]);
  assert.equal(new Set([person, norway, germany]).size, 3);
});

test("--entities takes JSON and a spreadsheet's CSV alike", () => {
  const entity = { name: "Fennelgate Works", url: "/fennelgate", aliases: ["Fenwo"], description: "a maker of pumps", type: "ORG" };
  const csv = "\ufeffName;URL;Aliases;Description;Type\r\n;;;;\r\nFennelgate Works;/fennelgate;Fenwo;a maker of pumps;org\r\n";
  const files = [file("own.json", JSON.stringify([entity])), file("own.csv", csv), file("own.txt", Buffer.from(csv, "utf16le"))];
  for (const list of files) {
    const [document] = link("Fennelgate Works is hiring in Norway. We asked Fenwo why.", "--entities", list);
    assert.deepEqual(titles(document), [entity.name, "Norway", entity.name]);
    const { url, type, qid } = document.mentions[0];
    assert.deepEqual({ url, type, qid }, { url: entity.url, type: "ORG", qid: null });
  }
});

test("--entities refuses a script URL before anything is linked", () => {
  const list = file("bad.csv", "name,url\nGood,/good\nBad,javascript:alert(1)\n");
  const { status, stdout, stderr } = scopelink(["link", "--entities", list], TEXT);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /bad\.csv: .*line 3: .*http, https or relative/);
});

test("--block removes articles", () => {
  const found = titles(link(TEXT, "--block", file("block.txt", "\ufeff# Never\r\nhttps://en.wikipedia.org/wiki/Norway?wprov=1\r\n\r\n"))[0]);
  assert.ok(found.includes("Germany") && !found.includes("Norway"));
});
