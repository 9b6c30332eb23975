import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { file, jsonLines, link, output, parseLines, scopelink, titles } from "../harness/command.js";
import { COMMAND } from "../harness/paths.js";

const TEXT = "Norway sells gas to Germany.\nPortugal does not.\n";
const TITLES = ["Norway", "Germany", "Portugal"];

test("offsets count code points, and slice to the mention's text", () => {
  const [document] = link("🎻🎻 The café owner flew from Norway to Portugal.");
  assert.deepEqual(titles(document), ["Norway", "Portugal"]);
  for (const { start, end, text } of document.mentions) {
    assert.equal([...document.text].slice(start, end).join(""), text);
  }
});

test("each file is a document named by its path, and - is standard input", () => {
  const documents = link("We flew to Sweden.", file("a.txt", TEXT), "-", file("empty.txt", ""));
  assert.deepEqual(documents.map(({ id }) => id), ["a.txt", "stdin", "empty.txt"]);
  assert.deepEqual(documents.map(titles), [TITLES, ["Sweden"], []]);
});

test("byte-order marks and CRLF give the links of a clean file", () => {
  for (const [text, ...args] of [[TEXT], [jsonLines([{ text: TEXT }]), "--jsonl"]]) {
    const saved = "\ufeff" + text.replaceAll("\n", "\r\n");
    for (const bytes of [Buffer.from(saved), Buffer.from(saved, "utf16le"), Buffer.from(saved, "utf16le").swap16()]) {
      const [document] = link(bytes, ...args);
      assert.deepEqual(titles(document), TITLES);
      assert.equal(document.mentions[0].start, 0);
    }
  }
});

test("a file that is missing, too large or not UTF-8 is named, and the others are linked", () => {
  const files = [
    "missing.txt",
    file("latin.txt", Buffer.from("café", "latin1")),
    file("large.txt", Buffer.alloc(33 << 20, "a ")),
    file("good.txt", TEXT),
  ];
  const { status, stdout, stderr } = scopelink(["link", ...files]);
  assert.equal(status, 1);
  assert.match(stderr, /missing\.txt: .*\n.*latin\.txt: it is not UTF-8 at byte 4.*\n.*large\.txt: .*32 MiB/);
  assert.deepEqual(parseLines(stdout).map(titles), [TITLES]);
});

test("blank lines are skipped, and a bad line is reported by number without losing the others", () => {
  const good = JSON.stringify({ text: TEXT });
  const lines = [good, "", '{"text": "cut', "  ", '{"body": "x"}', '{"text": "café"}', good];
  const { status, stdout, stderr } = scopelink(["link", "--jsonl"], Buffer.from(lines.join("\n"), "latin1"));
  assert.equal(status, 1);
  assert.match(stderr, /line 3: .*\n.*line 5: missing field `text`.*\n.*line 6: it is not UTF-8/);
  assert.deepEqual(parseLines(stdout).map(({ id }) => id), [1, 7]);
});

test("a lone surrogate in JSON is one character", () => {
  const [document] = link(jsonLines([{ text: "\ud83c We flew to Sweden." }]), "--jsonl");
  assert.deepEqual(titles(document), ["Sweden"]);
  assert.equal(document.mentions.at(-1).start, 13);
});

test("many lines come back in order, the same on any number of threads", () => {
  const documents = Array.from({ length: 3000 }, (_, id) => ({ id, text: TEXT.repeat(id % 97 ? 1 : 200) }));
  const [one, four] = ["1", "4"].map((threads) => output(jsonLines(documents), "--jsonl", "--threads", threads));
  assert.ok(one === four);
  assert.deepEqual(parseLines(four).map(({ id }) => id), [...documents.keys()]);
});

test("a line is answered before the next one is sent", { timeout: 60_000 }, async (t) => {
  const child = spawn(COMMAND, ["link", "--jsonl"]);
  t.after(() => child.kill());
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  for (const country of TITLES) {
    child.stdin.write(jsonLines([{ text: `We flew to ${country}.` }]));
    assert.deepEqual(titles(JSON.parse((await answers.next()).value)), [country]);
  }
});

test("a closed pipe ends the command quietly, though more input may come", { timeout: 60_000 }, async (t) => {
  const child = spawn(COMMAND, ["link", "--jsonl"]);
  t.after(() => child.kill());
  const stderr = child.stderr.toArray();
  child.stdout.destroy();
  child.stdin.write(jsonLines([{ text: TEXT }]));
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.deepEqual(await stderr, []);
});

test("bad usage exits with 2 and names the option", () => {
  for (const args of [["--given"], ["--threshold", "2"], ["--kinds", "verb"], ["--lang", "xx"], ["--model", "x"], ["--fast"]]) {
    const { status, stdout, stderr } = scopelink(["link", ...args], TEXT);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.ok(stderr.includes(args[0]), stderr);
  }
});

test("HTML is read without its attributes and scripts, with offsets into the source", () => {
  const source = '<p title="Italy">Trinidad &amp; Tobago trades with <i>South</i>\n Korea.</p><script>Spain</script>';
  const [document] = link(source, "--input", "html", "--kinds", "name");
  assert.deepEqual(titles(document), ["Trinidad and Tobago", "South Korea"]);
  const spans = document.mentions.map(({ start, end }) => source.slice(start, end));
  assert.deepEqual(spans, ["Trinidad &amp; Tobago", "South</i>\n Korea"]);
  assert.deepEqual(titles(link(jsonLines([document]), "--input", "html", "--jsonl", "--given")[0]), titles(document));
});
