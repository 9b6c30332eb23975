import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { file, FOLDER, jsonLines, link, scopelink, titles } from "../harness/command.js";
import { FIVE_ARTICLES, sqlRows, sqlStart, xml } from "../harness/dumps.js";

const names = ({ mentions }) => mentions.filter(({ kind }) => kind === "name");

/** The mention that `name` becomes when it is given inside `text`. */
function given(text, name, ...args) {
  const start = text.indexOf(name);
  const document = { text, mentions: [{ start, end: start + name.length }] };
  return link(jsonLines([document]), "--given", "--jsonl", ...args)[0].mentions[0];
}

for (const bundle of ["lite", "full"]) {
  test(`Spanish is detected and linked with ${bundle}, with its own titles`, () => {
    const [document] = link("El primer ministro de Suecia llegó ayer a Nueva York desde Ginebra.", "--bundle", bundle);
    assert.equal(document.lang, "es");
    assert.deepEqual(titles(document), ["Sweden", "New York City", "Geneva"]);
    assert.equal(names(document)[0].local_title, "Suecia");
  });

  test(`simplified and traditional Chinese link alike with ${bundle}`, () => {
    for (const text of ["他们从荷兰飞往爱尔兰。", "他們從荷蘭飛往愛爾蘭。"]) {
      const [document] = link(text, "--bundle", bundle);
      assert.equal(document.lang, "zh");
      assert.deepEqual(names(document).map(({ start, end }) => [start, end]), [[3, 5], [7, 10]]);
      assert.match(titles(document).join(), /^Netherlands,(Republic of )?Ireland$/);
    }
  });
}

test("a title inside a longer Chinese word is no mention", () => {
  assert.deepEqual(titles(link("许多发展中国家的经济增长很快。")[0]), []);
});

test("a Chinese surname refers back to the full name", () => {
  const [first, second] = names(link("玛丽·居里发现了镭。后来，居里又获得了一个奖。")[0]);
  assert.deepEqual([first.title, second.text, second.title], ["Marie Curie", "居里", "Marie Curie"]);
  assert.equal(second.cluster, first.cluster);
});

test("a given span may end inside a Chinese word", () => {
  assert.equal(given("他是一个葡萄牙人。", "葡萄牙").title, "Portugal");
});

test("a name with no language link is translated or transliterated", () => {
  assert.equal(given("Estudió en la Universidad de Loughborough.", "Universidad de Loughborough").title, "Loughborough University");
  assert.equal(given("导演克里斯多弗·诺蓝拍了一部新电影。", "克里斯多弗·诺蓝").title, "Christopher Nolan");
});

test("a Chinese name may leave out the country that its text is about", () => {
  assert.equal(given("日本首相今天访问了大阪。日本的众议院明天开会。", "众议院").title, "House of Representatives (Japan)");
});

test("a Chinese name takes the English one in brackets after it", () => {
  assert.equal(given("他的老师是石头先生（Oliver Sacks），一位医生。", "石头先生").title, "Oliver Sacks");
});

test("a Chinese club is found with any generic ending, and games by their host", () => {
  assert.match(given("他去年加盟了尤文图斯俱乐部。", "尤文图斯俱乐部").title, /^Juventus F/);
  assert.equal(given("她在悉尼奥运会上赢得金牌。", "悉尼奥运会").title, "2000 Summer Olympics");
});

test("Spanish and Chinese nominals refer back to a name", () => {
  for (const [text, noun] of [
    ["Siemens abrió una planta en Sevilla. La empresa emplea a 900 personas.", "empresa"],
    ["西门子在上海开了一家工厂。该公司有900名员工。", "公司"],
  ]) {
    const { mentions } = link(text, "--kinds", "name,nominal")[0];
    const nominals = mentions.filter(({ kind }) => kind === "nominal");
    assert.deepEqual(nominals.map((mention) => [mention.text, mention.title]), [[noun, "Siemens"]]);
  }
  assert.deepEqual(link("西门子来了。此外公司还说，这让政府很高兴。", "--kinds", "nominal")[0].mentions, []);
});

test("clusters join the three languages across documents, with an article or without", () => {
  const texts = [
    "Zorblat Quenneville flew from Sweden to Geneva with the minister.",
    "El ministro viajó con Zorblat Quenneville desde Suecia hasta Ginebra.",
    "部长和Zorblat Quenneville从瑞典飞往日内瓦。",
  ];
  const documents = link(jsonLines(texts.map((text) => ({ text }))), "--jsonl", "--cluster", "--kinds", "name");
  assert.deepEqual(documents.map(({ lang }) => lang), ["en", "es", "zh"]);
  const [english, ...others] = documents.map(({ mentions }) => mentions.map(({ cluster }) => cluster));
  assert.equal(new Set(english).size, 3);
  assert.deepEqual(others, [english, english]);
});

test("a language with no pack is reported, and not linked as English", () => {
  const [document] = link("Le maire de Lyon a ouvert une école dans le quartier.");
  assert.deepEqual([document.lang, document.mentions], ["fr", []]);
});

const ENGLISH = file("enwiki-20261101-pages-articles.xml", xml(FIVE_ARTICLES));

function wiki(language, pages) {
  const text = xml(pages).replace('"en"', `"${language}"`).replace("enwiki", `${language}wiki`);
  return file(`${language}wiki-20261101-pages-articles.xml`, text);
}

/** The `page` and `langlinks` dumps of a wiki, from `{ title: English title }`. */
function langlinks(language, links) {
  const sql = (table, rows) => file(`${language}wiki-20261101-${table}.sql`, sqlStart(table) + sqlRows(table, rows));
  const pairs = Object.entries(links);
  return [
    sql("page", pairs.map(([title], index) => [index + 1, 0, title.replaceAll(" ", "_"), 0])),
    sql("langlinks", pairs.map(([, english], index) => [index + 1, "en", english])),
  ];
}

test("packs are built from real dumps: their anchors, redirects and language links", () => {
  const chinese = wiki("zh", { 奧斯克河: "'''奧斯克河'''是一条河。", 奧河: "#REDIRECT [[奧斯克河]]", 布倫: "小镇位于[[奧斯克河|母亲河]]畔。" });
  const spanish = wiki("es", { Brenn: "Es un pueblo a orillas del [[Río Oskel|Gran Cauce]]." });
  mkdirSync(join(FOLDER, "tables"));
  file("tables/zh-variants.tsv", "traditional\tsimplified\n奧\t奥\n");
  const links = [...langlinks("zh", { 奧斯克河: "Oskel River" }), ...langlinks("es", { "Río Oskel": "Oskel River" })];
  const { status, stderr } = scopelink(["build", ENGLISH, chinese, spanish, ...links, "--tables", "tables", "--out", "packs"]);
  assert.equal(status, 0, stderr);
  for (const name of ["奥斯克河", "奧河", "母亲河"]) {
    const mention = given(`我们游览了${name}。`, name, "--bundle", "packs", "--lang", "zh");
    assert.deepEqual([mention.title, mention.local_title], ["Oskel River", "奧斯克河"], name);
  }
  const mention = given("Vimos el Gran Cauce.", "Gran Cauce", "--bundle", "packs", "--lang", "es");
  assert.deepEqual([mention.title, mention.local_title], ["Oskel River", "Río Oskel"]);
});

test("a Spanish dump with no language links is refused before the work starts", () => {
  const { status, stderr } = scopelink(["build", ENGLISH, wiki("es", { Brenn: "Un pueblo." }), "--out", "unlinked"]);
  assert.equal(status, 1);
  assert.match(stderr, /langlinks/);
});
