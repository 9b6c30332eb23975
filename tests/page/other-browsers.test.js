// The main flows of the page, the offline file and the widget, in Firefox and WebKit.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { becomes, eventually, linksOf } from "../harness/checks.js";
import { ENGINES } from "../harness/engines.js";
import { ROOT, SITE } from "../harness/paths.js";
import { serve } from "../harness/server.js";

const ARTICLE = "<article><p>She met <b>Barack</b> Obama in Japan, and liked Japan.</p></article>";

async function serveFor(t, options) {
  const site = await serve(SITE, options);
  t.after(site.close);
  return site;
}

async function assertLinksTypedText(tab) {
  await eventually(async () => assert.notDeepEqual(await linksOf(tab, "#result a"), []));
  await tab.evaluate(() => document.querySelector("#clear").click());
  await tab.type("#text", "She flew from Canada to Japan.");
  await becomes(() => linksOf(tab, "#result a.name"), ["Canada", "Japan"]);
}

/** Opens the card of the first such link as the keyboard does, and chooses "No link". */
async function unlinkByCard(tab, selector) {
  await tab.evaluate((selector) => {
    const link = document.querySelector(selector);
    link.focus();
    link.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
  }, selector);
  const readCard = () => {
    const card = document.querySelector("scopelink-card").shadowRoot.querySelector(".card");
    return [getComputedStyle(card).borderRadius, card.offsetWidth];
  };
  await becomes(() => tab.evaluate(readCard), ["12px", 330]);
  await tab.evaluate(() => document.querySelector("scopelink-card").shadowRoot.querySelector(".action").click());
}

async function assertWidgetWorks(t, tab, folder, policy) {
  const html = `<!doctype html><script type="module" src="${folder}widget.js" data-selector="article" data-kinds="name"></script>`;
  const host = await serveFor(t, { routes: { "/blog": html + ARTICLE }, headers: { "content-security-policy": policy } });
  await tab.goto(`${host.url}blog`);
  const obama = ["Barack → Barack Obama", " Obama → Barack Obama"];
  await becomes(() => linksOf(tab, "a.scopelink"), [...obama, "Japan"]);
  await unlinkByCard(tab, "a.scopelink");
  await becomes(() => linksOf(tab, "a.scopelink"), ["Japan"]);

  const undone = await tab.evaluate(async () => {
    const done = new Promise((resolve) => document.addEventListener("scopelink:done", resolve));
    document.querySelector("article").append("He stayed in Egypt.");
    const { links, undo } = (await done).detail;
    undo();
    return [links.at(-1).text, document.querySelector("article").outerHTML];
  });
  assert.deepEqual(undone, ["Egypt", ARTICLE.replace("</article>", "He stayed in Egypt.$&")]);
}

for (const { name, missing, launch } of ENGINES) {
  test(name, { skip: missing }, async (t) => {
    const tab = await launch();
    t.after(tab.close);

    await t.test("the page links typed text, takes a choice, and works again with its server gone", async (t) => {
      const site = await serveFor(t);
      await tab.goto(site.url);
      await assertLinksTypedText(tab);
      await unlinkByCard(tab, "#result a.name");
      await becomes(() => linksOf(tab, "#result a.name"), ["Japan"]);

      await becomes(() => tab.evaluate(() => navigator.serviceWorker.controller?.state), "activated");
      site.close();
      await tab.goto(`${site.url}?again`);
      await assertLinksTypedText(tab);
    });

    await t.test("the offline file links from file://", async () => {
      await tab.goto(pathToFileURL(join(ROOT, "web/dist/scopelink-offline.html")).href);
      await assertLinksTypedText(tab);
    });

    await t.test("the widget works self-hosted under a strict policy", (t) =>
      assertWidgetWorks(t, tab, "/", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"));

    await t.test("the widget works from another origin under a strict policy", async (t) => {
      const { url } = await serveFor(t, { headers: { "access-control-allow-origin": "*" } });
      const policy = `default-src 'self'; script-src ${url} 'wasm-unsafe-eval'; connect-src ${url}; worker-src blob:`;
      await assertWidgetWorks(t, tab, url, policy);
    });
  });
}
