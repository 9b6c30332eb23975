import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../harness/paths.js";
import { ENTRY, inCommand } from "../hosts.js";
import { medians, table, times } from "../report.js";
import { countWords, pieces, warmUp } from "../texts.js";

const { createLinker } = await import(ENTRY);

const TOTAL = 500_000;
const SIZES = { tweet: 200, article: 5000, book: TOTAL };

/** A made-up name for each number. */
function inventedName(number) {
  const syllables = ["bar", "cle", "dun", "fi", "gor", "hal", "ki", "lom", "nu", "pes"];
  const word = [...String(number).padStart(4, "0")].map((digit) => syllables[digit]).join("");
  return word[0].toUpperCase() + word.slice(1);
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function warmLinker(options) {
  const linker = await createLinker({ bundle: "full", languages: ["en", "es", "zh"], worker: false, ...options });
  for (const text of ["en", "es", "zh"].flatMap((lang) => warmUp(lang))) await linker.link(text);
  return linker;
}

const linkEach = (linker, texts, optionsFor = () => undefined) =>
  timed(async () => {
    for (const [index, text] of texts.entries()) await linker.link(text, optionsFor(index));
  });

const asDocuments = (texts) => texts.map((text) => ({ text }));
const asHtml = (text) =>
  `<p>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n\n", "</p><p>")}</p>`;

/** Each feature on texts of three lengths. */
export async function features() {
  const entities = Array.from({ length: 1000 }, (_, n) => ({
    name: `${inventedName(n)} Labs`,
    url: `/${n}`,
    description: "a software company",
  }));
  const entitiesFile = join(scratchFolder(), "entities.json");
  writeFileSync(entitiesFile, JSON.stringify(entities));
  const [linker, customised] = [await warmLinker(), await warmLinker({ entities })];
  const withOptions = (options) => (texts) => linkEach(linker, texts, () => options);
  const withArgs =
    (...args) =>
    (texts) =>
      inCommand(asDocuments(texts), args);
  const withPins = async (texts) => {
    const pins = (await linker.linkAll(texts)).map(({ mentions }) => mentions.filter((_, index) => index % 10 === 0));
    return linkEach(linker, texts, (index) => ({ pins: pins[index] }));
  };

  const rows = [];
  for (const [name, inWasm, natively, lang] of [
    ["default", withOptions(), withArgs()],
    ["Spanish", withOptions({ lang: "es" }), withArgs("--lang", "es"), "es"],
    ["Chinese", withOptions({ lang: "zh" }), withArgs("--lang", "zh"), "zh"],
    ["nominals", withOptions({ kinds: ["name", "concept", "nominal"] }), withArgs("--kinds", "name,concept,nominal")],
    ["5 candidates", withOptions({ candidates: 5 }), withArgs("--candidates", "5")],
    ["explain", withOptions({ explain: true }), withArgs("--explain")],
    ["a pin on every tenth mention", withPins],
    ["1,000 own entities", (texts) => linkEach(customised, texts), withArgs("--entities", entitiesFile)],
    ["HTML input", undefined, (texts) => inCommand(asDocuments(texts.map(asHtml)), ["--input", "html"])],
    ["clusters across documents", (texts) => timed(() => linker.linkAll(texts)), withArgs("--cluster")],
  ]) {
    const row = [name];
    for (const measure of [inWasm, natively]) {
      for (const length of Object.values(SIZES)) {
        const texts = pieces(length, TOTAL, lang);
        row.push(measure && ((await medians({ ms: () => measure(texts) })).ms * 1e6) / TOTAL);
      }
    }
    rows.push(row);
  }
  const columns = ["wasm", "native"].flatMap((place) => Object.keys(SIZES).map((size) => `${place}, ${size}`));
  table("Features, in nanoseconds a character", ["feature", ...columns], rows);
  console.log(`\nA tweet has ${SIZES.tweet} characters, an article ${SIZES.article} and a book ${SIZES.book}.`);
}

/** Long texts and hard shapes, against ordinary texts of 10 KB. */
export async function shapes() {
  const linker = await warmLinker();
  const [megabyte] = pieces(1e6, 1e6);
  const found = (await linker.link(megabyte, { kinds: ["name"] })).mentions.map(({ text }) => text);
  const names = [...new Set(found), ...Array.from({ length: 5000 }, (_, n) => inventedName(n))].slice(0, 5000);
  const texts = {
    "10 KB texts": pieces(1e4, 1e6),
    "the same as one 1 MB text": [megabyte],
    "the same with no sentence end": [megabyte.replace(/[.!?\n]/g, " ")],
    "one name 10,000 times": ["Washington, ".repeat(10_000)],
    "one sentence 20,000 times": ["Chile exports copper to China. ".repeat(20_000)],
    "a list of 5,000 names": [names.join("\n")],
  };
  const timesOf = (measure) =>
    medians(Object.fromEntries(Object.entries(texts).map(([name, list]) => [name, () => measure(list)])));
  const wasm = await timesOf((list) => linkEach(linker, list, () => ({ lang: "en" })));
  const native = await timesOf((list) => inCommand(asDocuments(list), ["--lang", "en"]));
  const perWord = (ms, name) => (ms[name] * 1000) / countWords(texts[name]);
  const rows = Object.keys(texts).map((name) => [
    name,
    ...[wasm, native].flatMap((ms) => [perWord(ms, name), times(perWord(ms, name) / perWord(ms, "10 KB texts"))]),
  ]);
  table(
    "Long texts and hard shapes, in microseconds a word",
    ["text", "wasm", "against 10 KB", "native", "against 10 KB"],
    rows,
  );
}
