import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, becomes, WIKI } from "../harness/checks.js";
import { links, openHost, openLinked, start } from "./fixture.js";

test("one script tag links the first mention of each entity in each article, and says when it is done", async (t) => {
  const page = await openLinked(
    t,
    `<p>It rains in Spain.</p>
     <article><p>🚲🚲 She rode from France to Italy.</p><p>In Italy she thought of France and Egypt.</p></article>
     <article>He stayed in Italy.</article>`,
  );
  assert.deepEqual(await links(page), ["France", "Italy", "Egypt", "Italy"]);
  assert.deepEqual(await page.evaluate(() => window.seen.map(({ type, detail }) => [type, detail.links.length])), [["scopelink:done", 4]]);
  assert.deepEqual(await page.$eval("a.scopelink", ({ target, rel }) => [target, rel]), ["_blank", "noopener noreferrer"]);
});

test("it reads across inline markup and source line breaks, but not across blocks", async (t) => {
  const page = await openLinked(
    t,
    `<article><p>She met <b>Barack</b>
       Obama in Japan<sup>1</sup> last year.</p><ul><li>They saw Canada</li><li>Brazil was next</li></ul></article>`,
  );
  const obama = page.locator(`a[href="${WIKI}Barack_Obama"]`);
  assert.equal((await obama.allTextContents()).join("").replace(/\s+/, " "), "Barack Obama");
  assert.deepEqual(await obama.evaluateAll((parts) => parts.map((a) => [a.parentNode.localName, a.tabIndex])), [["b", 0], ["p", -1]]);
  assert.deepEqual((await links(page)).slice(2), ["Japan", "Canada", "Brazil"]);
});

test("it leaves links, code, form fields and editable text alone, and hidden text takes no link away", async (t) => {
  const untouched = `<div id="untouched"><p>She saw <a href="/f">France</a> and typed <code>Italy</code> there.</p>
    <pre>It rains in Spain.</pre><textarea>It rains in Egypt.</textarea><select><option>Japan</option></select>
    <button>Fly to Brazil</button><p contenteditable="">It snows in Sweden.</p><script>"Mexico"</script></div>`;
  const page = await openLinked(t, `<article>${untouched}<p hidden>He left Canada.</p><p>She came to Canada.</p></article>`);
  assert.equal(await page.$eval("#untouched", ({ outerHTML }) => outerHTML), untouched);
  assert.deepEqual(await page.locator("a.scopelink:visible").allTextContents(), ["Canada"]);
});

test("it follows content that is added, changed and removed", async (t) => {
  const page = await openLinked(t, "<p>Nothing yet.</p>");
  assert.ok(!page.site.requests.some((path) => path.includes("bundles")), "no download without a text");
  await page.$eval("main", (main) => main.insertAdjacentHTML("beforeend", "<article><p>She flew to Japan.</p></article>"));
  await becomes(() => links(page), ["Japan"]);
  const japan = await page.$("a.scopelink");
  await page.$eval("article", (article) => article.insertAdjacentHTML("beforeend", "<p>From Japan she went to Egypt.</p>"));
  await becomes(() => links(page), ["Japan", "Egypt"]);
  assert.ok(await japan.evaluate((link) => link.isConnected), "links that stay are not rebuilt");

  await page.$eval("article p", (first) => (first.textContent = "She left Canada."));
  await becomes(() => links(page), ["Canada", "Japan", "Egypt"]);
  await page.$eval("article p", (first) => first.remove());
  await becomes(() => links(page), ["Japan", "Egypt"]);
});

test("undo gives back the identical DOM, node for node, and ends the worker", async (t) => {
  const page = await openHost(t, "<article>Japan met <b>Barack</b> Obama<!-- c --> in Canada.</article>", { head: "" });
  await page.evaluate(() => {
    window.walk = (node) => [node, node.nodeValue, ...[...node.childNodes].flatMap(window.walk)];
    window.before = window.walk(document);
  });
  const html = await page.content();
  assert.ok((await start(page)) >= 3);
  await page.locator("a.scopelink").last().hover();
  await page.getByRole("dialog").waitFor();
  await page.evaluate(() => window.widget.undo());

  assert.equal(await page.content(), html);
  assert.ok(await page.evaluate(() => window.walk(document).every((item, index) => item === window.before[index])));
  assert.equal(await page.evaluate(() => document.adoptedStyleSheets.length), 0);
  await becomes(() => page.workers().length, 0);
  await page.$eval("article", (article) => article.append(" Then he saw Egypt."));
  await page.waitForTimeout(600);
  assert.deepEqual([await links(page), page.errors], [[], []]);
});

test("a second widget on the same text leaves it to the first", async (t) => {
  const page = await openLinked(t, "<article>She left Japan, and then she missed Japan.</article>");
  assert.equal(await start(page, { selector: "main" }), 0);
  assert.deepEqual(await links(page), ["Japan"]);
});

test("it shows the page's cards, with credit and choices, in the host's theme", async (t) => {
  const body = "<style>body { background: #111; color: #eee }</style><article>The delegates flew to Washington.</article>";
  const page = await openLinked(t, body);
  const link = page.locator("a.scopelink");
  const before = await link.getAttribute("href");
  await link.hover();
  await page.locator(".card.dark").getByText("From Wikipedia").waitFor();
  await assertAccessible(page);
  await page.locator(".candidate").first().click();
  await page.getByText("Your choice").waitFor();
  assert.notEqual(await link.getAttribute("href"), before);
  await page.getByRole("button", { name: "No link" }).click();
  await becomes(() => links(page), []);
});

test("markup in the text and in an own entity stays text", async (t) => {
  const text = '<img src=x onerror="window.ran=1"> The firm Brindlewick said "no" & left Japan.';
  const name = '<script>window.ran=1</script> "Brindlewick" [1]';
  const page = await openHost(t, "<article></article>", { head: "" });
  await page.$eval("article", (article, text) => article.append(text), text);
  await start(page, { entities: [{ name, aliases: ["Brindlewick"], url: '/a"onclick="window.ran=1' }] });
  await page.locator("a.scopelink", { hasText: "Brindlewick" }).hover();
  assert.equal(await page.locator(".card .title").textContent(), name);
  assert.equal(await page.textContent("article"), text);
  assert.equal(await page.locator("img, script, [onclick]").count(), 0);
});
