import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { file, FOLDER, jsonLines, link, scopelink, titles } from "../harness/command.js";
import { FIVE_ARTICLES, sqlRows, sqlStart, xml } from "../harness/dumps.js";
import { title, writeExport, writeSql } from "../harness/generated-dump.js";
import { COMMAND } from "../harness/paths.js";

const FIVE_XML = xml({ ...FIVE_ARTICLES, Oskel: "#REDIRECT [[Oskel River]]" });
const FIVE = file("enwiki-20261101-pages-articles.xml", FIVE_XML);
const GENERATED_ARTICLES = 5000;
mkdirSync(join(FOLDER, "generated"));
const GENERATED = writeExport(join(FOLDER, "generated"), GENERATED_ARTICLES, 200);

/** What a build that succeeds writes to standard error. */
function build(...args) {
  const { status, stderr } = scopelink(["build", ...args]);
  assert.equal(status, 0, stderr);
  return stderr;
}

function assertRefused(args, message) {
  const { status, stderr } = scopelink(["build", ...args]);
  assert.ok(status === 1 || status === 2, `${status}: ${stderr}`);
  assert.match(stderr, message);
}

/** Each file of a bundle, with its bytes. */
function content(bundle) {
  const names = readdirSync(join(FOLDER, bundle)).sort();
  return new Map(names.map((name) => [name, readFileSync(join(FOLDER, bundle, name)).toString("base64")]));
}

const size = (bundle) => [...content(bundle).keys()].reduce((sum, name) => sum + statSync(join(FOLDER, bundle, name)).size, 0);

/** The mention that each name becomes when it is given in a sentence. */
function lookUp(bundle, names) {
  const documents = names.map((name) => ({ text: `We read about ${name} today.`, mentions: [{ start: 14, end: 14 + name.length }] }));
  return link(jsonLines(documents), "--given", "--jsonl", "--lang", "en", "--bundle", bundle).map(({ mentions }) => mentions[0]);
}

const linked = (bundle, names) => lookUp(bundle, names).map((mention) => mention.title);

before(() => build(FIVE, "--out", "five"));

test("five articles build with no other option, and each is linked by its title", () => {
  const all = Object.keys(FIVE_ARTICLES);
  assert.deepEqual(linked("five", all), all);
  assert.deepEqual(linked("five", ["Oskel", "Brenn", "Tessaly", "Paris"]), ["Oskel River", "Brenn, Ruritania", "Tessaly (album)", null]);
  const [document] = link("Last year Ilse Marrowby sang in Søndre Quillhaven.", "--bundle", "five", "--lang", "en");
  assert.deepEqual(titles(document), ["Ilse Marrowby", "Søndre Quillhaven"]);
});

test("a built bundle shows its sources, their dates and its licence", () => {
  const { stdout } = scopelink(["inspect", "five"]);
  for (const part of [FIVE, "2026-11-01", "CC BY-SA"]) assert.ok(stdout.includes(part), stdout);
});

test("SQL dumps add titles, redirects and Wikidata ids, and rule out red links and disambiguation pages", () => {
  const sql = (table, rows) => file(`enwiki-20261101-${table}.sql.gz`, gzipSync(sqlStart(table) + sqlRows(table, rows)));
  const page = sql("page", [[1, 0, "Oskel_River", 0], [2, 0, "Dorrick_Vale", 0], [3, 0, "Vale_of_Dorrick", 1], [4, 0, "Tessaly_(album)", 0], [5, 0, "Mount_Yarrowick", 0]]);
  const properties = sql("page_props", [[1, "wikibase_item", "Q11"], [2, "wikibase_item", "Q22"], [4, "disambiguation", ""]]);
  const others = [sql("redirect", [[3, 0, "Dorrick_Vale", ""]]), sql("langlinks", [[5, "de", "Yarrowickberg"]])];
  build(properties, FIVE, ...others, page, "--out", "sql");
  const names = ["Oskel River", "Vale of Dorrick", "Mount Yarrowick", "Lake Varn", "Tessaly"];
  assert.deepEqual(
    lookUp("sql", names).map((mention) => [mention.title, mention.qid]),
    [["Oskel River", "Q11"], ["Dorrick Vale", "Q22"], ["Mount Yarrowick", null], [null, null], [null, null]],
  );
  assert.deepEqual(linked("five", ["Lake Varn"]), ["Lake Varn"]);
  assertRefused([FIVE, properties, "--out", "sql"], /page_props\.sql\.gz names pages by number/);
});

test("a killed build resumes after its last finished stage, and gives the same bytes with any memory and threads", async () => {
  build(GENERATED, "--out", "whole/bundle");
  const args = [GENERATED, "--out", "resumed/bundle", "--memory", "10"];
  const child = spawn(COMMAND, ["build", ...args], { cwd: FOLDER, env: { ...process.env, RAYON_NUM_THREADS: "1" } });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
    if (log.includes("lexicon:")) child.kill("SIGKILL");
  });
  assert.equal((await once(child, "close"))[1], "SIGKILL");
  assert.ok(!existsSync(join(FOLDER, "resumed/bundle")));

  const resumed = build(...args);
  assert.doesNotMatch(resumed, /reading|catalog:|lexicon:/);
  assert.match(resumed, /sections:/);
  assert.deepEqual(content("resumed/bundle"), content("whole/bundle"));
});

test("a failed build leaves the old bundle whole", () => {
  cpSync(join(FOLDER, "five"), join(FOLDER, "old"), { recursive: true });
  assertRefused([file("cut.xml", FIVE_XML.slice(0, FIVE_XML.indexOf("is an album"))), "--out", "old"], /cut\.xml.*Tessaly/);
  assertRefused([file("empty.xml", xml({})), "--out", "old"], /no article/);
  assert.deepEqual(content("old"), content("five"));

  // The new sections are on disk by the time this stops the manifest.
  mkdirSync(join(FOLDER, "old/manifest.partial"));
  assertRefused([file("other.xml", xml({ Dorrick: "A valley." })), "--out", "old"], /cannot write.*manifest/);
  assert.deepEqual(linked("old", ["Oskel River", "Dorrick"]), ["Oskel River", null]);
});

test("a changed dump replaces the bundle and leaves none of its files", () => {
  cpSync(join(FOLDER, "five.cache"), join(FOLDER, "changed.cache"), { recursive: true });
  build(file("changed.xml", FIVE_XML), "--out", "changed");
  build(file("changed.xml", FIVE_XML.replaceAll("Marrowby", "Harrowby")), "--out", "changed");
  assert.deepEqual(linked("changed", ["Ilse Harrowby"]), ["Ilse Harrowby"]);
  assert.equal(content("changed").size, content("five").size);
});

test("--keep keeps the given articles and their neighbours, and reports the titles that it cannot find", () => {
  const list = "\ufeff# Music\r\nhttps://en.wikipedia.org/wiki/Tessaly_(album)\r\n\r\n søndre_Quillhaven \r\nNo Such Band\r\n";
  const args = [FIVE, "--keep", file("music.txt", list), "--out", "music"];
  for (const log of [build(...args), build(...args)]) {
    assert.deepEqual(log.match(/line \d+: ".*"/g), ['line 5: "No Such Band"']);
  }
  const kept = ["Tessaly (album)", "Søndre Quillhaven", "Ilse Marrowby"];
  assert.deepEqual(linked("music", [...kept, "Oskel River"]), [...kept, null]);
  assertRefused([FIVE, "--keep", file("none.txt", "No Such Band"), "--out", "music"], /no line of none\.txt/);
});

test("a topic of a larger wiki takes about 1 MB, and a budget that cannot hold it is refused", () => {
  const keep = (name, count) => ["--keep", file(name, Array.from({ length: count }, (_, id) => title(id)).join("\n"))];
  build(GENERATED, ...keep("some.txt", 100), "--out", "topic");
  assert.ok(size("topic") < 1.2e6, `${size("topic")} bytes`);
  assert.deepEqual(linked("topic", [title(0), title(99)]), [title(0), title(99)]);

  const [, smallest] = /smallest budget is ([\d.]+) MB/.exec(scopelink(["build", FIVE, "--budget", "0.1", "--out", "topic"]).stderr);
  const wiki = [GENERATED, ...writeSql(join(FOLDER, "generated"), GENERATED_ARTICLES)];
  assertRefused([...wiki, ...keep("all.txt", GENERATED_ARTICLES), "--budget", smallest, "--out", "topic"], /too small for the 5000/);
});

test("mistaken arguments are refused before a dump is read", () => {
  const mistakes = [
    [[file("de.xml", FIVE_XML.replace("enwiki", "dewiki").replace('"en"', '"de"'))], /de\.xml is from the "de" Wikipedia/],
    [["missing.xml"], /cannot open missing\.xml/],
    [["--budget", "6", "--budget", "7"], /two budgets/],
    [["--budget", "../up=6"], /folder inside DIR/],
    [["--keep", file("blank.txt", "\n")], /blank\.txt holds no title/],
    [["--models", "nowhere"], /no tagger to take/],
  ];
  for (const [args, message] of mistakes) assertRefused([FIVE, ...args, "--out", "never"], message);
  assert.ok(!existsSync(join(FOLDER, "never.cache")));
});
