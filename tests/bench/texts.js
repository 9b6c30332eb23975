/** The texts that are timed: the report sets of ../shared where they are present, else the few in text/. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../harness/paths.js";

const REPORT = join(ROOT, "../shared/data/eval/report");
const SETS = { en: ["msnbc", "ace2004", "iitb", "gum-test"], es: ["es-ancora", "es-meantime"], zh: ["zh-cleek"] };
const HAS_REPORT = existsSync(REPORT);

const lines = (path) => readFileSync(path, "utf8").split("\n").filter(Boolean);
const ours = (lang) => lines(new URL(`text/${lang}.txt`, import.meta.url));
const repeated = (texts, times) => Array(times).fill(texts).flat();

export const SOURCE = HAS_REPORT
  ? `the report sets ${SETS.en.join(", ")}, each document once`
  : "text/en.txt, 100 times over (repeats flatter every tool; put the report sets in ../shared for fair figures)";

export function documents(lang = "en") {
  if (!HAS_REPORT) return repeated(ours(lang), 100);
  return SETS[lang].flatMap((set) => lines(join(REPORT, `${set}.jsonl`))).map((line) => JSON.parse(line).text);
}

/** Other text, on which each tool first warms up its compiler. */
export const warmUp = (lang = "en") => repeated(ours(lang), 40);

export const countWords = (texts) => texts.reduce((sum, text) => sum + (text.match(/\S+/g)?.length ?? 0), 0);

/** `total` characters of the documents, repeated if they run out, in pieces of `length`. */
export function pieces(length, total, lang = "en") {
  const all = documents(lang).join("\n\n");
  const text = all.repeat(Math.ceil(total / all.length));
  return Array.from({ length: Math.floor(total / length) }, (_, index) =>
    text.slice(index * length, (index + 1) * length).toWellFormed(),
  );
}
