// Checks that the tests of the page and of the widget share.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";

export const WIKI = "https://en.wikipedia.org/wiki/";

/** Repeats `check` until it stops throwing. Pages change when their worker answers, not when they are asked. */
export async function eventually(check, patience = 60_000) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));

/** The links that `selector` matches, as "text → title", or as the text alone where that is the title. */
export function linksOf(page, selector) {
  return page.evaluate(
    ([selector, wiki]) =>
      [...document.querySelectorAll(selector)].map((link) => {
        const href = link.getAttribute("href");
        const title = href.startsWith(wiki) ? decodeURIComponent(href.slice(wiki.length)).replaceAll("_", " ") : href;
        return title === link.textContent ? title : `${link.textContent} → ${title}`;
      }),
    [selector, WIKI],
  );
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)), []);
}

/** The longest task of the page's thread during `work`, in milliseconds of CPU time, which load does not stretch. */
export async function longestTask(page, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await page.evaluate(() => void performance.mark("page thread"));
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find(({ name }) => name === "page thread");
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && event.pid === pid && event.tid === tid);
  assert.ok(tasks.some(({ tdur }) => tdur > 0), "the trace has no CPU times");
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;
}
