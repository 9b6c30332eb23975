// Text as people really write it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, jsonLines, link } from "../harness/command.js";

const mentions = (text, ...args) => link(text, "--lang", "en", ...args)[0].mentions;
const links = (text, ...args) => mentions(text, ...args).filter(({ title }) => title).map(({ text, title }) => [text, title]);
const names = (text) => links(text, "--kinds", "name");

const CASES = {
  "lower case": ["we drove from portugal to see elon musk", [["portugal", "Portugal"], ["elon musk", "Elon Musk"]]],
  capitals: ["FLOODS CUT RAIL LINES ACROSS HUNGARY", [["HUNGARY", "Hungary"]]],
  "a headline": ["Weak Sales Hurt Profits At Nokia", [["Nokia", "Nokia"]]],
  possessives: ["Estonia’s schools use Microsoft's tablets.", [["Estonia", "Estonia"], ["Microsoft", "Microsoft"]]],
  "an apostrophe in a name": ["She bought the coat at Macy’s.", [["Macy’s", "Macy's"]]],
  hashtags: ["Landed in #BuenosAires, off to #uruguay next", [["BuenosAires", "Buenos Aires"], ["uruguay", "Uruguay"]]],
  emoji: ["Off to🚆Budapest🎉 today", [["Budapest", "Budapest"]]],
  "a hyphen at a line's end": ["The tea is grown in the hills of Indo-\nnesia.", [["Indo-\nnesia", "Indonesia"]]],
  "a wrapped line": ["The loan was approved last week by the World\nBank.", [["World\nBank", "World Bank"]]],
  "a misspelling": ["We toured Westminister Abbey.", [["Westminister Abbey", "Westminster Abbey"]]],
  "an article in a name": ["He reviews films for The Guardian.", [["The Guardian", "The Guardian"]]],
  "a URL": ["See https://example.org/berlin for trips to Prague.", [["Prague", "Prague"]]],
};

for (const [kind, [text, expected]] of Object.entries(CASES)) {
  test(`names are found despite ${kind}`, () => assert.deepEqual(names(text), expected));
}

test("a surname and an acronym find their full names, however far back", () => {
  const filler = "The talks went on through the night, and little was agreed. ".repeat(400);
  const found = names(`Gordon Brown spoke at the International Monetary Fund. ${filler} Later Brown thanked the IMF.`);
  assert.deepEqual(found.slice(-2), [["Brown", "Gordon Brown"], ["IMF", "International Monetary Fund"]]);
});

test("an unknown person with a famous surname is NIL, in one cluster", () => {
  const frames = [
    (full, last) => `Our dentist, ${full}, retires in June. ${last} has worked here for years.`,
    (full, last) => `"It is a good result," said ${full}, a spokeswoman. ${last} declined to say more.`,
    (full, last) => `${full} won the school's tennis final. ${last} is twelve.`,
    (full, last) => `Please send the invoice to ${full}, and copy me when ${last} replies.`,
  ];
  for (const [first, last] of [["Quillon", "Nadal"], ["Marjolein", "Putin"], ["Dennis", "Einstein"], ["Thessaly", "Zuckerberg"]]) {
    for (const text of frames.map((frame) => frame(`${first} ${last}`, last))) {
      const people = mentions(text).filter((mention) => mention.text.endsWith(last));
      assert.deepEqual(people.map(({ title }) => title), [null, null], text);
      assert.equal(people[0].cluster, people[1].cluster, text);
    }
  }
});

test("the text decides between namesakes", () => {
  const titleOf = (name, text) => names(text).find(([mention]) => mention === name)?.[1];
  assert.equal(titleOf("Georgia", "Voters in Georgia and Alabama chose new senators."), "Georgia (U.S. state)");
  assert.equal(titleOf("Georgia", "Russian troops crossed into Georgia and neared Tbilisi."), "Georgia (country)");
  const election = "The 2004 election was close. Bush carried Ohio, and the Democrats lost seats in the Senate. ";
  assert.equal(titleOf("Kerry", `${election}Kerry was the clear winner, but victory was snatched from him.`), "John Kerry");
});

test("notable concepts are linked, and everyday nouns only at a low threshold", () => {
  const text = "People said that inflation is the way that time eats savings, so they bought solar panels.";
  const concepts = (...args) => links(text, "--kinds", "concept", ...args).map(([mention]) => mention.toLowerCase());
  assert.deepEqual(concepts().filter((noun) => noun !== "savings"), ["inflation", "solar panels"]);
  assert.ok(["people", "time"].every((noun) => concepts("--threshold", "0").includes(noun)));
});

test("each use of a common noun has a scope of its own", () => {
  const text = '"I have to review a paper", the supervisor moaned. His student started to read yesterday\'s paper.';
  const papers = mentions(text, "--threshold", "0.1").filter((mention) => mention.text === "paper");
  assert.equal(papers.length, 2);
  assert.ok(papers.every(({ kind, scope }) => kind === "concept" && /^(local|intermediate|global)$/.test(scope)));
});

test("the threshold and the kinds hide mentions, and change no link", () => {
  const text = "Jordan told a court in Phoenix that the bank's loans to Mercury had caused inflation in Turkey.";
  const all = links(text, "--threshold", "0").map(String);
  for (const args of [[], ["--threshold", "0.7"], ["--kinds", "name"], ["--kinds", "concept"]]) {
    for (const found of links(text, ...args)) assert.ok(all.includes(String(found)), `${found} with ${args}`);
  }
});

test("composed and decomposed accents give the same links", () => {
  const text = "Pelé met François Hollande in Zürich. É. Zola, a café, Ørsted and #SãoPaulo came up; Gödel didn't.";
  const read = (form) => mentions(text.normalize(form)).map(({ text, title, confidence }) => [text.normalize(), title, confidence]);
  assert.ok(read("NFC").length > 3);
  assert.deepEqual(read("NFD"), read("NFC"));
});

test("an own entity wins its name, except where the text is about the namesake", () => {
  const entities = file("own.json", JSON.stringify([
    { name: "Mercury", url: "/mercury", description: "our billing software for invoices and payments" },
    { name: "Fjord Gear Works", url: "/fgw", aliases: ["FGW"], description: "a maker of outdoor clothing" },
  ]));
  const urlOf = (text) => mentions(text, "--entities", entities)[0].url;
  assert.equal(urlOf("Mercury now sends invoices to your customers and tracks their payments."), "/mercury");
  assert.equal(urlOf("Mercury orbits the Sun faster than Venus or any other planet."), "https://en.wikipedia.org/wiki/Mercury_(planet)");
  assert.equal(urlOf("FGW is hiring in Norway."), "/fgw");
});

test("a given span may lie inside a run of letters", () => {
  const document = { text: "cheaphotelsbelgium", mentions: [{ start: 11, end: 18 }] };
  assert.equal(link(jsonLines([document]), "--jsonl", "--given")[0].mentions[0].title, "Belgium");
});

test("a word is a name where it is capitalised, and a common noun where it is not", () => {
  const found = mentions("Shares in Jaguar fell as car sales slowed. I once saw a jaguar in the rainforest.", "--threshold", "0");
  assert.deepEqual(found.filter(({ text }) => /^jaguar$/i.test(text)).map(({ kind }) => kind), ["name", "concept"]);
});

const given = (text, words) => {
  const start = text.indexOf(words);
  return link(jsonLines([{ text, lang: "en", mentions: [{ start, end: start + words.length }] }]), "--jsonl", "--given")[0].mentions[0].title;
};

test("abbreviations and demonyms are written out", () => {
  assert.equal(given("She teaches at the Univ. of Helsinki.", "Univ. of Helsinki"), "University of Helsinki");
  assert.equal(given("motels in bismarck nd", "bismarck nd"), "Bismarck, North Dakota");
  assert.equal(given("Copper drives the Zambian economy.", "Zambian economy"), "Economy of Zambia");
});

test("a noun in text without capitals is not the work that is named after it", () => {
  assert.equal(given("cheap umbrella stand", "umbrella"), "Umbrella");
  assert.equal(given("how to cook spinach", "spinach"), "Spinach");
});

test("a type says what the article is", () => {
  const typeOf = (text) => mentions(text, "--kinds", "name").map(({ type }) => type);
  assert.deepEqual(typeOf("The Aztecs once ruled much of Mexico."), ["PER", "GPE"]);
  assert.deepEqual(typeOf("Lufthansa has retired its last Airbus A300."), ["ORG", "MISC"]);
});

test("a plain name is not taken for an obscure namesake, and a symbol for nothing", () => {
  const firsts = ["Sarah", "Karen", "Paul", "Linda", "Kevin", "Donna", "Gary", "Laura"];
  const people = firsts.flatMap((first) => ["Foster", "Turner", "Walsh", "Price", "Hughes"].map((last) => `${first} ${last}`));
  const letters = jsonLines(people.map((name) => ({ text: `Please send the invoice to ${name} in our accounts department.` })));
  const linked = link(letters, "--jsonl", "--kinds", "name").filter(({ mentions }) => mentions[0].title);
  assert.ok(linked.length <= people.length / 5, linked.map(({ mentions }) => mentions[0].title).join());
  for (const symbol of ["???", "🙂", ","]) assert.equal(given(`well ${symbol} then`, symbol), null);
});

test("a sentence's first word may be a name though it is a common noun too", () => {
  assert.deepEqual(names("Mercury orbits the Sun faster than any other planet.")[0], ["Mercury", "Mercury (planet)"]);
  assert.deepEqual(names("Inflation rose again last month."), []);
});
