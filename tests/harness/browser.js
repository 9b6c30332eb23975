import { chromium } from "playwright-core";
import which from "which";

/** The first of these programs on PATH, or null. */
export function findProgram(...names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? null;
}

export function installedChromium() {
  return process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome") ?? undefined;
}

/** Starts $CHROMIUM, or the one on PATH, or else the one that Playwright installed. */
export function launchChromium(options = {}) {
  return chromium.launch({ executablePath: installedChromium(), ...options });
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
