import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { eventually } from "../harness/checks.js";
import { PACKAGE, ROOT } from "../harness/paths.js";
import { links, openHost, openLinked, scriptTag } from "./fixture.js";

const ARTICLE = '<article><p>She flew from Canada to Japan.</p><p class="ad">Visit Egypt today.</p></article>';
const without = (name) => !existsSync(join(PACKAGE, "bundles", name)) && `the package has no bundle ${name}`;
const downloads = (page) => page.site.requests.filter((path) => /bundles|wasm|worker/.test(path));

test("attributes set the excluded elements, the link target and the blocked titles", async (t) => {
  const page = await openLinked(t, ARTICLE, { head: scriptTag('data-exclude=".ad" data-target="_self" data-blocked="Canada | Spain"') });
  assert.ok(!(await links(page)).includes("Canada"));
  assert.equal((await links(page)).at(-1), "Japan");
  assert.equal(await page.locator("a.scopelink").last().getAttribute("target"), "_self");
});

test("attributes set the kinds and the threshold", async (t) => {
  const article = "<article>The economy of Japan suffers from inflation and unemployment.</article>";
  const tag = (threshold) => scriptTag(`data-threshold="${threshold}"`).replace('"name"', '"concept"');
  const all = await links(await openLinked(t, article, { head: tag(0) }));
  assert.ok(all.includes("inflation → Inflation") && !all.includes("Japan"), all.join());
  assert.deepEqual(await links(await openLinked(t, article, { head: tag(1) })), []);
});

test("an attribute sets the bundle", { skip: without("full") }, async (t) => {
  const page = await openLinked(t, ARTICLE, { head: scriptTag('data-bundle="full"') });
  assert.deepEqual(await links(page), ["Canada", "Japan", "Egypt"]);
  assert.deepEqual([...new Set(downloads(page).flatMap((path) => path.match(/lite|full/) ?? []))], ["full"]);
});

test("an attribute sets the language", { skip: without("es") }, async (t) => {
  const page = await openLinked(t, "<article>El ministro viajó de Alemania a Japón.</article>", { head: scriptTag('data-lang="es"') });
  assert.deepEqual(await links(page), ["Alemania → Germany", "Japón → Japan"]);
});

test("an attribute names a file of own entities", async (t) => {
  const routes = { "/firms.csv": "\uFEFFName;URL;Type\r\nBrindlewick Labs;/labs;ORG\r\n;;\r\n" };
  const head = scriptTag('data-entities="/firms.csv"');
  const page = await openLinked(t, "<article>Brindlewick Labs hired staff in Canada.</article>", { head, routes });
  assert.deepEqual(await links(page), ["Brindlewick Labs → /labs", "Canada"]);
});

test("a wrong attribute gives an error event that names it, and leaves the page as it was", async (t) => {
  for (const [attribute, message] of [['data-threshold="high"', /threshold/], ['data-entities="/gone.csv"', /gone\.csv.*404/]]) {
    const page = await openHost(t, ARTICLE, { head: scriptTag(attribute) });
    assert.match(await page.evaluate(async () => (await window.settled).detail.error.message), message);
    assert.equal(await page.$eval("article", ({ outerHTML }) => outerHTML), ARTICLE);
  }
});

test("CSS variables set the look of the links and the cards", async (t) => {
  const style = "<style>:root { --scopelink-color: rgb(1, 2, 3); --scopelink-card-background: rgb(250, 240, 230) }</style>";
  const page = await openLinked(t, style + ARTICLE);
  const link = page.locator("a.scopelink").first();
  assert.equal(await link.evaluate((a) => getComputedStyle(a).color), "rgb(1, 2, 3)");
  await link.hover();
  assert.equal(await page.getByRole("dialog").evaluate((card) => getComputedStyle(card).backgroundColor), "rgb(250, 240, 230)");
});

test("nothing is downloaded before the page has loaded and is idle", async (t) => {
  let image;
  const routes = { "/slow.png": (_, response) => (image = response) };
  const before = () => (window.requestIdleCallback = (callback) => (window.becomeIdle = callback));
  const page = await openHost(t, `${ARTICLE}<img src="/slow.png" alt="">`, { routes, before });
  await page.waitForTimeout(500);
  assert.equal(await page.evaluate(() => typeof window.becomeIdle), "undefined");
  await eventually(() => image.end());
  await page.waitForFunction(() => window.becomeIdle);
  assert.deepEqual(downloads(page), []);
  await page.evaluate(() => window.becomeIdle());
  await page.waitForSelector("a.scopelink");
});

test("under Save-Data nothing is downloaded, and the event still comes", async (t) => {
  const before = () => void Object.defineProperty(navigator.connection, "saveData", { value: true });
  const page = await openLinked(t, ARTICLE, { before });
  assert.deepEqual([await links(page), downloads(page)], [[], []]);
});

test("the manual's script tag, table of entities and script work as printed", async (t) => {
  const example = (file, language) => readFileSync(join(ROOT, "docs", file), "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
  const head = example("widget.md", "html").replace("data-selector", 'data-entities="/own.csv" $&');
  const routes = { "/own.csv": example("page.md", "csv") };
  const tagged = await openLinked(t, "<article>She left Brindlewick Labs in May.</article>", { head, routes });
  assert.ok((await links(tagged)).includes("Brindlewick Labs → https://example.com/labs"));

  const script = `<script type="importmap">{ "imports": { "scopelink/widget": "/scopelink/widget.js" } }</script>
    <script type="module">${example("widget.md", "js")} window.made = links.length;</script>`;
  const page = await openLinked(t, ARTICLE, { head: script });
  assert.deepEqual([await page.evaluate(() => window.made), await links(page)], [3, []]);
});

test("importing the widget on a server does no harm", async () => {
  const { linkPage, widget } = await import(pathToFileURL(join(PACKAGE, "widget.js")));
  assert.deepEqual([typeof linkPage, widget], ["function", undefined]);
});
