import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { launchChromium } from "../harness/browser.js";
import { jsonLines, link } from "../harness/command.js";
import { ENGINES } from "../harness/engines.js";
import { PACKAGE } from "../harness/paths.js";
import { serve } from "../harness/server.js";
import { ENTRY } from "./support.js";

const prose = (lang) =>
  readFileSync(new URL(`../bench/text/${lang}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n\n");
const OTHERS = [
  "🎉🚲 Off to Copenhagen, then São Paulo 🇧🇷 and Zürich with Beyoncé.",
  "👩‍👩‍👧 Pele\u0301 and Franc\u0327ois Mitterrand met in Montre\u0301al. 𝗕𝗶𝗴 news for Canada!",
  "他從義大利飛往俄羅斯",
  ...["en", "es", "zh"].flatMap(prose),
];
const REPEATED = "Jordan met Washington in Phoenix.";
const TEXTS = Array.from({ length: 50 }, (_, index) => [OTHERS[index % OTHERS.length], REPEATED]).flat();
const SETTINGS = { kinds: ["name", "concept", "nominal"], candidates: 3, explain: true };

/** Runs wherever JavaScript does. */
async function linkTexts([entry, options, texts, settings]) {
  const linker = await (await import(entry)).createLinker({ ...options, languages: ["en", "es", "zh"] });
  const results = [];
  for (const text of texts) results.push(await linker.link(text, settings));
  linker.dispose();
  return JSON.stringify(results);
}

async function chromiumTab() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  return { goto: page.goto.bind(page), evaluate: page.evaluate.bind(page), close: () => browser.close() };
}

/** The command's result, respelt as JavaScript's: UTF-16 offsets, and `localTitle`. */
function asInJavaScript({ lang, text, mentions }) {
  const characters = [...text];
  const toUnits = (key, value) =>
    key === "start" || key === "end" ? characters.slice(0, value).join("").length : value;
  return {
    lang,
    mentions: JSON.parse(JSON.stringify(mentions).replaceAll('"local_title":', '"localTitle":'), toUnits),
  };
}

for (const bundle of ["lite", "full"]) {
  const args = ["--jsonl", "--bundle", bundle, "--kinds", SETTINGS.kinds.join(), "--candidates", "3", "--explain"];
  const expected = link(jsonLines(TEXTS.map((text, id) => ({ id, text }))), ...args).map(asInJavaScript);

  function assertSame(json) {
    const results = JSON.parse(json);
    expected.forEach((result, index) => assert.deepEqual(results[index], result));
  }

  test(`with ${bundle}, the command gives one answer whatever it linked before`, () => {
    assert.ok(expected.every(({ mentions }) => mentions.some(({ title }) => title)));
    TEXTS.forEach((text, index) => assert.deepEqual(expected[index], expected[TEXTS.indexOf(text)]));
  });

  test(`with ${bundle}, Node gives the command's mentions`, async () => {
    for (const worker of [true, false]) assertSame(await linkTexts([ENTRY, { bundle, worker }, TEXTS, SETTINGS]));
  });

  for (const { name, missing, launch } of [{ name: "Chromium", launch: chromiumTab }, ...ENGINES]) {
    test(`with ${bundle}, ${name} gives the command's mentions`, { skip: missing }, async (t) => {
      const site = await serve(PACKAGE, { routes: { "/": "<!doctype html>" } });
      t.after(site.close);
      const tab = await launch();
      t.after(tab.close);
      await tab.goto(site.url);
      assertSame(await tab.evaluate(linkTexts, ["/index.js", { bundle }, TEXTS, SETTINGS]));
    });
  }
}
