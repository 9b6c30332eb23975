import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Parser, Store } from "n3";
import { launchChromium } from "../harness/browser.js";
import { file, jsonLines, link, output } from "../harness/command.js";

const OWN = { name: 'Fennelgate "<b>" Works', url: '/a b?c="<d>"&e', aliases: ["Fennelgate Works"], type: "ORG" };
const TEXT = '🎻 "Norway" <script>x("\\")</script> & Fennelgate Works\nsued Ms. Tavrelle\tOsquith.';
const ARGS = ["--kinds", "name", "--entities", file("own.json", JSON.stringify([OWN]))];
const WIKIPEDIA = "https://en.wikipedia.org/wiki/";
const OWN_IRI = "/a%20b?c=%22%3Cd%3E%22&e";

/** Given spans keep these tests about the formats alone. */
const SPANS = ["Norway", "Fennelgate Works", "Tavrelle\tOsquith"].map((words) => {
  const start = [...TEXT.slice(0, TEXT.indexOf(words))].length;
  return { start, end: start + words.length, words };
});
const INPUT = jsonLines([{ id: "my doc:1", text: TEXT, mentions: SPANS }]);
const written = (format, input = INPUT) => output(input, "--jsonl", "--given", "--format", format, ...ARGS);

const browser = await launchChromium();
after(() => browser.close());

async function rendered(html) {
  const page = await browser.newPage();
  await page.setContent(html);
  return page.evaluate(() => ({
    text: document.body.textContent,
    elements: [...document.body.querySelectorAll("*")].map(({ localName }) => localName).join(" "),
    links: [...document.links].map((link) => [link.textContent, link.getAttribute("href"), link.title]),
  }));
}

test("text puts each title after its mention, and lets no escape code through", () => {
  assert.equal(output("\x1b[2J We flew to Norway.\n", "--format", "text", ...ARGS), "\ufffd[2J We flew to Norway [Norway].\n");
});

test("html shows the text as it was, with links", async () => {
  assert.deepEqual(await rendered(written("html")), {
    text: TEXT,
    elements: "p a a",
    links: [["Norway", `${WIKIPEDIA}Norway`, "Norway"], ["Fennelgate Works", OWN.url, OWN.name]],
  });
});

test("html adds links to a page without crossing a tag or entering a link", async () => {
  const source = '<p>We flew from <a href="/n">Norway</a> to <i>South</i> Korea.</p>';
  const html = output(source, "--input", "html", "--format", "html", ...ARGS);
  const korea = [`${WIKIPEDIA}South_Korea`, "South Korea"];
  assert.deepEqual(await rendered(html), {
    text: "We flew from Norway to South Korea.",
    elements: "p a i a a",
    links: [["Norway", "/n", ""], ["South", ...korea], [" Korea", ...korea]],
  });
});

test("tac has eight fields, inclusive ends, and NIL ids that differ between documents", () => {
  const rows = written("tac", INPUT + INPUT).trimEnd().split("\n").map((line) => line.split("\t"));
  assert.ok(rows.every((row) => row.length === 8 && row[7] > 0 && row[7] <= 1));
  assert.deepEqual(rows[0].slice(2, 7), ["Norway", "my%20doc%3A1:3-8", "Norway", "GPE", "NAM"]);
  assert.equal(new Set(rows.map(([, id]) => id)).size, 6);
  assert.equal(new Set(rows.map((row) => row[4]).filter((link) => link.startsWith("NIL"))).size, 2);
});

test("nif is Turtle whose offsets slice its context", () => {
  const NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#";
  const graph = new Store(new Parser({ baseIRI: "http://localhost/" }).parse(written("nif")));
  const value = (subject, name) => graph.getObjects(subject, NIF + name)[0];
  const mentions = graph.getQuads(null, "http://www.w3.org/2005/11/its/rdf#taIdentRef").map(({ subject, object }) => {
    const text = value(value(subject, "referenceContext"), "isString").value;
    assert.equal(text, TEXT);
    return [[...text].slice(value(subject, "beginIndex").value, value(subject, "endIndex").value).join(""), object.value];
  });
  assert.deepEqual(mentions, [
    ["Norway", "http://dbpedia.org/resource/Norway"],
    ["Fennelgate Works", `http://localhost${OWN_IRI}`],
    ["Tavrelle\tOsquith", "urn:scopelink:notInWiki/NIL1_2"],
  ]);
});

test("spotlight has only strings, UTF-16 offsets, and no Resources when nothing is found", () => {
  const { Resources, ...reply } = JSON.parse(written("spotlight"));
  assert.ok([reply, ...Resources].flatMap(Object.values).every((value) => typeof value === "string"));
  assert.deepEqual(Resources.map((resource) => [resource["@URI"], resource["@offset"]]), [
    ["http://dbpedia.org/resource/Norway", `${TEXT.indexOf("Norway")}`],
    [OWN_IRI, `${TEXT.indexOf("Fennelgate")}`],
  ]);
  const [empty] = link("", "--format", "spotlight");
  assert.deepEqual(Object.keys(empty), ["@text", "@confidence", "@support", "@types", "@sparql", "@policy"]);
});

test("annotation selects each link by position and by quote", () => {
  const { items } = JSON.parse(written("annotation"));
  assert.deepEqual(items.map(({ body }) => body), [`${WIKIPEDIA}Norway`, OWN_IRI]);
  for (const [index, { target }] of items.entries()) {
    const [{ start, end }, { prefix, exact, suffix }] = target.selector;
    assert.deepEqual({ start, end, words: exact }, SPANS[index]);
    assert.ok(prefix && suffix && TEXT.includes(prefix + exact + suffix));
  }
});
