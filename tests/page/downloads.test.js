import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../harness/browser.js";
import { eventually } from "../harness/checks.js";
import { SITE } from "../harness/paths.js";
import { browser, enter, mention, names, openSite, serveSite, without } from "./fixture.js";

const fileOf = (path) => join(SITE, path.slice("/demo/".length) || "index.html");
const sectionsOf = (name) => JSON.parse(readFileSync(join(SITE, "bundles", name, "manifest.json"), "utf8")).sections;
const isControlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("a first visit fetches under 8 MB, service worker included, from a host that compresses nothing", async (t) => {
  const site = await serveSite(t);
  await isControlled(await openSite(t, { site }));
  const bytes = site.requests.reduce((sum, path) => sum + statSync(fileOf(path)).size, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(site.requests.includes("/demo/service-worker.js"));
  assert.ok(bytes < 8e6, `${bytes} bytes`);
});

test("after loading, nothing that is typed or pointed at makes a request", async (t) => {
  const site = await serveSite(t);
  const page = await openSite(t, { site });
  await isControlled(page);
  site.requests.length = 0;
  page.context().on("request", (request) => site.requests.push(request.url()));

  await enter(page, "El presidente de la república viajó ayer a la capital para hablar con los ministros.");
  await page.getByRole("alert").getByText("is in Spanish").waitFor();
  await enter(page, "She flew from Canada to Japan.");
  await page.getByLabel("Why", { exact: true }).check();
  await mention(page, "Japan").hover();
  await page.getByRole("button", { name: "No link" }).click();
  await page.getByText("Your choice").waitFor();
  assert.deepEqual(site.requests, []);
});

test("a progress bar shows the download, and a failed one can be tried again", async (t) => {
  const site = await serveSite(t);
  let held;
  const { file } = sectionsOf("lite")[0];
  site.routes.set(`/demo/bundles/lite/${file}`, (request, response) => (held = response));
  const page = await openPage(t, browser, site.url);
  await eventually(async () => assert.ok(held && (await page.$eval("progress", ({ position }) => position > 0 && position < 1))));
  assert.match(await page.textContent("#progress-label"), /^Loading [\d.]+ MB of [\d.]+ MB$/);

  held.writeHead(503).end();
  await page.getByRole("alert").getByText(`${file} could not be read (HTTP 503)`).waitFor();
  site.routes.clear();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.waitForSelector("#result a");
  assert.ok(await page.locator("progress").isHidden());
});

test("`full` is offered with its size, loads on a click, and is kept for the next visit", { skip: without("full") }, async (t) => {
  const site = await serveSite(t);
  const page = await openSite(t, { site, text: "She flew to Japan." });
  const sections = () => site.requests.filter((path) => path.includes("/full/") && !path.endsWith("manifest.json"));
  assert.deepEqual(sections(), []);
  const name = `full ${(sectionsOf("full").reduce((sum, { packed }) => sum + packed, 0) / 1e6).toFixed(1)} MB`;
  await page.getByRole("button", { name, pressed: false }).click();
  await page.getByRole("button", { name, pressed: true }).waitFor();
  assert.ok(sections().length > 0);
  assert.deepEqual(await names(page), ["Japan"]);

  site.requests.length = 0;
  await page.reload();
  await page.getByRole("button", { name, pressed: true }).waitFor();
  assert.deepEqual(sections(), []);
});

for (const [pack, example, language, link] of [
  ["es", "Español", "Spanish", "Colombia"],
  ["zh", "中文", "Chinese", "美国 → United States"],
]) {
  test(`the ${language} example is linked once its pack is asked for`, { skip: without(pack) }, async (t) => {
    const site = await serveSite(t);
    const page = await openSite(t, { site });
    await page.getByRole("button", { name: example }).click();
    const load = page.getByRole("button", { name: new RegExp(`^Load ${language} \\([\\d.]+ MB\\)$`) });
    await load.waitFor();
    assert.deepEqual([await names(page), site.requests.filter((path) => path.includes(`/${pack}/`))], [[], []]);
    await load.click();
    await eventually(async () => assert.ok((await names(page)).includes(link)));
    assert.equal(await page.getAttribute("#result", "lang"), pack);
  });
}
