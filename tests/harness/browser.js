import { chromium } from "playwright-core";
import which from "which";

/** The first of these programs on PATH, or null. */
export function findProgram(...names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? null;
}

/** Starts $CHROMIUM, or the one on PATH, or else the one that Playwright installed. */
export function launchChromium(options = {}) {
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath: executablePath ?? undefined, ...options });
}

/** A tab with empty caches, closed when the test `t` ends. `page.errors` lists its uncaught errors. */
export async function openPage(t, browser, url, contextOptions = {}) {
  const context = await browser.newContext(contextOptions);
  t.after(() => context.close());
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  await page.goto(url);
  return page;
}
