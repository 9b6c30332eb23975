import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { becomes, longestTask } from "../harness/checks.js";
import { ROOT, SITE } from "../harness/paths.js";
import { serve } from "../harness/server.js";
import { links, openHost, openLinked, scriptTag, start } from "./fixture.js";

test("a React page goes on updating its text", async (t) => {
  const { buildSync } = createRequire(join(ROOT, "web/package.json"))("esbuild");
  const [app] = buildSync({ entryPoints: [join(ROOT, "tests/widget/react-app.js")], bundle: true, write: false }).outputFiles;
  const routes = { "/app.js": (_, response) => response.end(app.text) };
  const page = await openLinked(t, '<div id="app"></div><script src="/app.js"></script>', { routes });
  page.on("console", (message) => message.type() === "error" && /react/i.test(message.text()) && page.errors.push(message.text()));

  for (const props of [
    { place: "Japan", aside: true, stops: ["Egypt", "Italy"] },
    { place: "Canada", aside: true, prefix: true, stops: ["Italy", "Egypt"] },
    { place: "Canada", stops: ["Canada", "Sweden", "Egypt"] },
    { place: "Japan", aside: true, stops: ["Canada"] },
  ]) {
    const { place, prefix, aside, stops } = props;
    const text = `She lives in ${place}.${prefix ? "Now: " : ""}${place} is far away. ${aside ? "He is in Brazil." : ""}`;
    const expected = text + stops.map((stop) => `They visited ${stop}`).join("");
    assert.equal(await page.evaluate((props) => window.render(props), props), expected);
    await becomes(() => links(page), [...new Set([place, ...(aside ? ["Brazil"] : []), ...stops])]);
    assert.equal(await page.textContent("#app"), expected);
  }
  assert.equal(await page.evaluate(() => window.render(null)), "");
});

test("scripts that merge, split, wrap or extend text nodes lose no text", async (t) => {
  const text = "Japan is far, she said, from Canada today.";
  const page = await openLinked(t, "<article></article>");
  for (const [edit, added = ""] of [
    [(p) => p.normalize()],
    [(p) => p.firstChild.splitText(0)],
    [(p) => p.childNodes[2].splitText(4)],
    [(p) => p.appendChild(document.createElement("i")).append(...[...p.childNodes].slice(0, -1))],
    [(p) => p.replaceChildren(p.textContent)],
    [(p) => p.lastChild.appendData(" Yes."), " Yes."],
    [(p) => p.firstChild.after(" Yes."), " Yes."],
  ]) {
    await page.$eval("article", (article, text) => (article.innerHTML = `<p>${text}</p>`), text);
    await becomes(() => links(page), ["Japan", "Canada"]);
    await page.$eval("article p", edit);
    assert.equal(await page.textContent("article"), text + added, String(edit));
    await becomes(() => links(page), ["Japan", "Canada"]);
    assert.equal(await page.textContent("article"), text + added, String(edit));
  }
});

test("no letter moves and no style leaks, whatever the page says of its links", async (t) => {
  const body = `<style>
      article { width: 330px } a { font-weight: bold; padding: 4px; display: inline-block } article a::after { content: "↗" }
      button, p { letter-spacing: 1px } div { display: flex; gap: 20px } .card { border: 9px solid }
    </style>
    <article><p>She flew from Canada to Japan with Barack Obama, and came home by way of Egypt.</p>
    <div>He stayed in Brazil all year.</div></article><p class="title choices">The end <button>Top</button></p>`;
  const page = await openHost(t, body, { head: "" });
  const looks = () =>
    page.evaluate(() => {
      const letters = [];
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      for (let node, range = new Range(); (node = walker.nextNode()); ) {
        for (const { index } of node.data.matchAll(/\S/g)) {
          range.setStart(node, index);
          range.setEnd(node, index + 1);
          letters.push(range.getBoundingClientRect().toJSON());
        }
      }
      const styleOf = (element) => [...getComputedStyle(element)].map((name) => getComputedStyle(element).getPropertyValue(name));
      return { letters, styles: [...document.querySelectorAll("body, body :not(.scopelink)")].map(styleOf) };
    });
  const before = await looks();
  assert.equal(await start(page), 4);
  await page.locator("a.scopelink").first().hover();
  const inCard = await page.getByRole("button", { name: "No link" }).evaluate((button) => getComputedStyle(button).letterSpacing);
  assert.equal(inCard, "normal");

  const after = await looks();
  assert.deepEqual(after.styles, before.styles);
  assert.equal(after.letters.length, before.letters.length);
  const moved = after.letters.filter(({ x, y }, index) => Math.hypot(x - before.letters[index].x, y - before.letters[index].y) > 0.5);
  assert.deepEqual(moved, []);
});

test("on a long page no task takes 50 ms, from the download to a card", async (t) => {
  const paragraph = (n) => `<p>Report ${n}: <b>Barack</b> Obama met Angela Merkel in <i>Berlin</i> to talk of trade with Japan.</p>`;
  const body = `<article>${Array.from({ length: 3000 }, (_, n) => paragraph(n)).join("")}<p>They left for Egypt.</p></article>`;
  const page = await openHost(t, body, { head: "" });
  await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestIdleCallback(painted))));
  const longest = await longestTask(page, async () => {
    await start(page, { kinds: ["name", "concept"] });
    await page.evaluate(async () => {
      document.querySelector("a.scopelink").focus();
      while (!document.querySelector("scopelink-card")) await new Promise((resolve) => setTimeout(resolve, 50));
    });
  });
  t.diagnostic(`the longest task took ${longest} ms`);
  assert.equal((await links(page)).at(-1), "Egypt");
  assert.ok(longest < 50, `a task took ${longest} ms`);
});

/** The policies are taken from the manual, so that what it says is what is tested. */
const [selfHosted, crossOrigin] = readFileSync(join(ROOT, "docs/widget.md"), "utf8").match(/(?<=^Content-Security-Policy: ).*/gm);

async function assertWorksUnder(t, policy, head) {
  const page = await openLinked(t, "<article>She flew to Japan.</article>", { head, headers: { "content-security-policy": policy } });
  const link = page.locator("a.scopelink");
  assert.equal(await link.evaluate((a) => getComputedStyle(a).textDecorationStyle), "dotted");
  await link.hover();
  assert.equal(await page.getByRole("dialog").evaluate((card) => getComputedStyle(card).borderRadius), "12px");
  assert.deepEqual(await page.evaluate(() => window.seen.map(({ type }) => type)), ["scopelink:done"]);
  assert.equal(page.workers().length, 1);
}

test("it works self-hosted under the documented policy", (t) => assertWorksUnder(t, selfHosted, scriptTag()));

test("it works from another origin under the documented policy", async (t) => {
  const cdn = await serve(SITE, { headers: { "access-control-allow-origin": "*" } });
  t.after(cdn.close);
  await assertWorksUnder(t, crossOrigin.replaceAll("https://cdn.example", new URL(cdn.url).origin), scriptTag("", cdn.url));
});

test("without 'wasm-unsafe-eval' the error says to add it", async (t) => {
  const page = await openHost(t, "<article>She flew to Japan.</article>", { headers: { "content-security-policy": "default-src 'self'" } });
  assert.match(await page.evaluate(async () => (await window.settled).detail.error.message), /'wasm-unsafe-eval'/);
});
