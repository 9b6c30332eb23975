import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { marked } from "marked";
import { becomes, WIKI } from "../harness/checks.js";
import { enter, mention, names, openSite, pick } from "./fixture.js";

const OWN = {
  name: 'Brindlewick <img src=x onerror="window.ran=1"> [[Labs]] | \'Co\'',
  aliases: ["Brindlewick"],
  description: "<script>window.ran=1</script> a firm",
  url: "https://example.com/a_(b)?c=\"d\"&copy;e=[f]'g'",
};
const TEXT = `🚲 She flew to Japan and wrote <script>window.ran=1</script> &amp; "this" in her letter.
# It was not a heading, *nor* _this_ \`code\`, nor [a link](https://example.org) or ![one](x), she said.
- And the firm Brindlewick sent her {{a template}}, [[a page]], ''a quote'' and ~~~~ from Canada.
1. That is all\\`;

async function openHardText(t) {
  const page = await openSite(t);
  await pick(page, "Own entities", "own.json", JSON.stringify([OWN]));
  await page.getByRole("button", { name: "own.json" }).waitFor();
  await enter(page, TEXT);
  await page.locator("#result a", { hasText: "Brindlewick" }).waitFor();
  return page;
}

async function exported(page, format) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: format, exact: true }).click();
  return readFileSync(await (await download).path(), "utf8");
}

/** The text, the kinds of element and the links that a browser finds in `html`. */
function asBrowserReads(page, html) {
  return page.evaluate((html) => {
    const { body } = new DOMParser().parseFromString(html, "text/html");
    return {
      text: body.textContent.trim(),
      tags: [...new Set([...body.querySelectorAll("*")].map((element) => element.localName))],
      links: [...body.querySelectorAll("a")].map((link) => [link.text, decodeURIComponent(link.href)]),
    };
  }, html);
}

test("markup in the text and in an own entity stays text in the result, the card and the side views", async (t) => {
  const page = await openHardText(t);
  await mention(page, "Brindlewick").hover();
  assert.equal(await page.locator(".card .title").textContent(), OWN.name);
  assert.equal(await page.locator(".card .summary p").textContent(), OWN.description);
  await page.locator(".entity .name").getByText(OWN.name).waitFor();
  await page.getByLabel("Why", { exact: true }).check();
  await mention(page, "Brindlewick").hover();
  await page.locator(".verdict").getByText(OWN.name).waitFor();
  assert.equal(await page.locator("img, main script, .card script").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("every export reads back as the same text with the same links", async (t) => {
  const page = await openHardText(t);
  const { links } = await asBrowserReads(page, await page.innerHTML("#result"));

  const { text, lang, mentions } = JSON.parse(await exported(page, "JSON"));
  assert.deepEqual([text, lang], [TEXT, "en"]);
  const linked = mentions.filter(({ url }) => url);
  assert.deepEqual(linked.map(({ start, end, url }) => [[...TEXT].slice(start, end).join(""), decodeURIComponent(url)]), links);

  assert.deepEqual(await asBrowserReads(page, await exported(page, "HTML")), { text: TEXT, tags: ["div", "a"], links });

  const markdown = marked.parse(await exported(page, "Markdown"));
  assert.deepEqual(await asBrowserReads(page, markdown), { text: TEXT, tags: ["p", "a"], links });

  const wikitext = await exported(page, "Wikitext");
  assert.match(wikitext, /flew to \[\[Japan\]\] and/);
  assert.match(wikitext, / \[https:\/\/example\.com\/[^\s[\]"']+ Brindlewick\] /);
  const unlinked = wikitext.replace(/\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[\S+ ([^\]]*)\]/g, "$1$2");
  assert.doesNotMatch(unlinked, /[<>[\]{}]|''|~~|:\/\/|^[*#:; =-]/m);
  assert.equal((await asBrowserReads(page, unlinked)).text, TEXT);
});

test("own entities are linked until they are removed, and a bad list leaves the linker working", async (t) => {
  const page = await openSite(t, { text: "Brindlewick Labs hired staff in Canada." });
  await pick(page, "Own entities", "bad.csv", "name,url\nBrindlewick Labs,javascript:alert(1)\n");
  await page.getByRole("alert").getByText(/^bad\.csv: line 2: .*http/).waitFor();
  assert.equal(await mention(page, "Canada").getAttribute("href"), `${WIKI}Canada`);

  await pick(page, "Own entities", "good.csv", "name\turl\nBrindlewick Labs\t/labs\n");
  await becomes(() => names(page), ["Brindlewick Labs → /labs", "Canada"]);
  assert.equal(await page.getByRole("alert").textContent(), "");
  await page.getByRole("button", { name: "good.csv" }).click();
  await becomes(() => page.locator('#result a[href="/labs"]').count(), 0);
});
