// A seeded imitation of Wikipedia of any size. Its vocabulary and its red links grow with it, as a real one's do.

import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sqlRows, sqlStart, XML_END, XML_START, xmlPage } from "./dumps.js";

/** English Wikipedia's proportions. */
const REDIRECTS_PER_ARTICLE = 11 / 7;
const PARAGRAPHS = 7;
const SENTENCES = 5;
const WORDS = 18;
const RED_LINK_SHARE = 0.12;
const SYLLABLES = [..."bdfghklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const KINDS = ["town", "river", "singer", "company", "album", "station", "politician", "species"];

function word(number) {
  const rest = Math.floor(number / SYLLABLES.length);
  return SYLLABLES[number % SYLLABLES.length] + (rest ? word(rest - 1) : "");
}

const name = (number) => word(number).replace(/^./, (first) => first.toUpperCase());
const surname = (id) => name(6000 + Math.floor(id / 7));
export const title = (id) => `${name(6000 + ((id * 7919) % 50_021))} ${surname(id)}`;
const alias = (id) => `${name(id % 5000)} ${name(500_000 + id)} ${name(id % 977)}`;
const description = (id) => `${name(id % 200)} ${word(6000 + (id % 3000))} ${KINDS[id % 8]} in ${title(id % 999)}`;

function article(id, articles) {
  let state = id + 1;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  // Zipf's law, with no largest word.
  const anyWord = () => word(Math.floor(Math.min((1 - random()) ** -5 * 8 - 8, 2 ** 40 * random())));
  const anyArticle = () => Math.floor(articles ** random() ** 0.5) - 1;
  const link = () => {
    if (random() < RED_LINK_SHARE) return `[[${title(articles + Math.floor(random() * 20 * articles))}]]`;
    const target = anyArticle();
    return [`[[${title(target)}]]`, `[[${title(target)}|${surname(target)}]]`, `[[${alias(target)}]]`][Math.floor(random() ** 3 * 3)];
  };
  const repeat = (count, make, between) => Array.from({ length: count }, make).join(between);
  const source = () => `<ref>{{cite web |url=https://news.example.org/${id} |title=${anyWord()} |access-date=1 November 2026}}</ref>`;
  const sentence = () => `The ${repeat(WORDS / 2, anyWord, " ")} ${link()} ${repeat(WORDS / 2 - 1, anyWord, " ")}.${source()}`;
  const paragraph = () => repeat(SENTENCES, sentence, " ");
  const lead = `{{Short description|${description(id)}}}{{Infobox ${KINDS[id % 8]}|name=${title(id)}}}'''${title(id)}''' is a ${KINDS[id % 8]}. `;
  return lead + repeat(PARAGRAPHS, paragraph, "\n\n") + repeat(5, () => `\n[[Category:${anyWord()} ${anyWord()}]]`, "");
}

function append(path, count, make, format = (items) => items.join("")) {
  for (let start = 0; start < count; start += 1000) {
    appendFileSync(path, format(Array.from({ length: Math.min(1000, count - start) }, (_, at) => make(start + at))));
  }
}

/** Writes an XML export with the first `written` of a wiki's articles and their redirects. Returns its path. */
export function writeExport(folder, articles, written = articles) {
  const path = join(folder, "enwiki-20261101-pages-articles.xml");
  writeFileSync(path, XML_START);
  append(path, written, (id) => xmlPage(title(id), article(id, articles)));
  append(path, Math.floor(written * REDIRECTS_PER_ARTICLE), (id) => xmlPage(alias(id), `#REDIRECT [[${title(id % articles)}]]`));
  appendFileSync(path, XML_END);
  return path;
}

/** Writes the same wiki's titles, redirects, descriptions and Wikidata ids as SQL dumps. Returns their paths. */
export function writeSql(folder, articles) {
  const redirects = Math.floor(articles * REDIRECTS_PER_ARTICLE);
  const tables = {
    page: [articles + redirects, (id) => (id < articles ? [id, 0, title(id), 0] : [id, 0, alias(id - articles), 1])],
    redirect: [redirects, (id) => [articles + id, 0, title(id % articles), ""]],
    page_props: [2 * articles, (row) => [row >> 1, ...(row % 2 ? ["wikibase_item", `Q${row}`] : ["wikibase-shortdesc", description(row >> 1)])]],
  };
  return Object.entries(tables).map(([table, [count, row]]) => {
    const path = join(folder, `enwiki-20261101-${table}.sql`);
    writeFileSync(path, sqlStart(table));
    append(path, count, row, (rows) => sqlRows(table, rows));
    return path;
  });
}
