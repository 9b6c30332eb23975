import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium, openPage } from "../harness/browser.js";
import { becomes, linksOf } from "../harness/checks.js";
import { SITE } from "../harness/paths.js";
import { serve } from "../harness/server.js";

export const browser = await launchChromium();
after(() => browser.close());

/** A reason to skip, where the site was built without that bundle. */
export const without = (name) => !existsSync(join(SITE, "bundles", name)) && `the site has no bundle ${name}`;

/** Serves the site under a path, as project pages are. */
export async function serveSite(t, folder = SITE) {
  const site = await serve(folder, { base: "/demo/" });
  t.after(site.close);
  return site;
}

/** The page, once it has linked its example. The test fails if the page throws. */
export async function openSite(t, { site, text, ...contextOptions } = {}) {
  const page = await openPage(t, browser, (site ?? (await serveSite(t))).url, contextOptions);
  t.after(() => assert.deepEqual(page.errors, []));
  page.setDefaultTimeout(60_000);
  await page.waitForSelector("#result a");
  if (text !== undefined) await enter(page, text);
  return page;
}

export async function enter(page, text) {
  await page.fill("#text", text);
  await becomes(() => page.textContent("#result"), text);
}

export const names = (page) => linksOf(page, "#result a.name");
export const mention = (page, text) => page.locator("#result .mention").getByText(text, { exact: true }).first();

/** Clicks the button that asks for a file, and picks one. */
export async function pick(page, buttonName, name, content) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: buttonName }).click();
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}
