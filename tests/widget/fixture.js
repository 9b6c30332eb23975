import assert from "node:assert/strict";
import { after } from "node:test";
import { launchChromium } from "../harness/browser.js";
import { linksOf } from "../harness/checks.js";
import { PACKAGE } from "../harness/paths.js";
import { serve } from "../harness/server.js";

const browser = await launchChromium();
after(() => browser.close());

export const scriptTag = (attributes = "", folder = "/scopelink/") =>
  `<script type="module" src="${folder}widget.js" data-selector="article" data-kinds="name" ${attributes}></script>`;

/** A site that has copied the package's folder to /scopelink/. */
async function serveHost(t, options = {}) {
  const site = await serve(PACKAGE, { base: "/scopelink/", ...options });
  t.after(site.close);
  return site;
}

/** Opens a page of such a site. `window.seen` lists the widget's events, and any breach of the page's policy. */
export async function openHost(t, body, { head = scriptTag(), headers, routes, before, ...contextOptions } = {}) {
  const html = `<!doctype html><html lang="en"><title>A blog</title>${head}<body><main><h1>News</h1>${body}</main></body></html>`;
  const site = await serveHost(t, { headers, routes: { "/": html, ...routes } });
  const context = await browser.newContext(contextOptions);
  t.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  Object.assign(page, { site, errors: [] }).on("pageerror", (error) => page.errors.push(error.message));
  await page.addInitScript(() => {
    window.seen = [];
    window.settled = new Promise((resolve) => {
      for (const type of ["scopelink:done", "scopelink:error"]) document.addEventListener(type, resolve);
    });
    for (const type of ["scopelink:done", "scopelink:error", "securitypolicyviolation"]) {
      document.addEventListener(type, (event) => window.seen.push(event));
    }
  });
  if (before) await page.addInitScript(before);
  await page.goto(new URL("/", site.url).href, { waitUntil: "domcontentloaded" });
  return page;
}

/** The same, after the widget's first pass. The test fails if the page throws. */
export async function openLinked(t, body, options) {
  const page = await openHost(t, body, options);
  t.after(() => assert.deepEqual(page.errors, []));
  assert.equal(await page.evaluate(async () => (await window.settled).detail.error?.message), undefined);
  return page;
}

export const links = (page) => linksOf(page, "a.scopelink");

/** Calls `linkPage` in a page that has no script tag, and keeps its result as `window.widget`. */
export function start(page, options = {}) {
  return page.evaluate(async (options) => {
    const { linkPage } = await import("/scopelink/widget.js");
    window.widget = linkPage({ selector: "article", kinds: ["name"], ...options });
    return (await window.widget.done).length;
  }, options);
}
