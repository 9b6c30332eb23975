import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { becomes, eventually } from "../harness/checks.js";
import { ROOT, scratchFolder, SITE } from "../harness/paths.js";
import { enter, names, openSite, serveSite, without } from "./fixture.js";

const pageCaches = (page) => page.evaluate(async () => (await caches.keys()).filter((name) => name !== "scopelink"));

async function visitOnce(t) {
  const site = await serveSite(t);
  const page = await openSite(t, { site });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { site, page };
}

async function assertWorksOffline(site, page, path = "") {
  site.close();
  await page.goto(site.url + path);
  await page.waitForSelector("#result a");
  await enter(page, "She flew to Sweden.");
  assert.deepEqual(await names(page), ["Sweden"]);
}

/** Changes the page's title and the service worker's version, as a new build would. */
function publishNewVersion(site) {
  const read = (file) => readFileSync(join(SITE, file), "utf8");
  const worker = read("service-worker.js").replace(/"[0-9a-f]{16}"/, '"new"');
  site.routes.set("/demo/", read("index.html").replace(/<title>.*<\/title>/, "<title>New</title>"));
  site.routes.set("/demo/service-worker.js", (_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(worker));
}

const lookForUpdate = (page) => page.evaluate(async () => void (await navigator.serviceWorker.ready).update());

test("after one visit the site works with its server gone", async (t) => {
  const { site, page } = await visitOnce(t);
  await assertWorksOffline(site, page, "index.html?from=slides");
});

test("a new version takes over by itself, drops the old one, and works offline", async (t) => {
  const { site, page } = await visitOnce(t);
  publishNewVersion(site);
  await page.reload();
  await becomes(() => page.title(), "New");
  await eventually(async () => assert.match((await pageCaches(page)).join(), /^[^,]* new$/));
  await assertWorksOffline(site, page);
  assert.equal(await page.title(), "New");
});

test("a new version waits for the user who has a text open, and keeps that text", async (t) => {
  const { site, page } = await visitOnce(t);
  await enter(page, "She wrote about Japan.");
  publishNewVersion(site);
  await lookForUpdate(page);
  await page.getByRole("button", { name: "Reload" }).click();
  await becomes(() => page.title(), "New");
  await becomes(() => names(page), ["Japan"]);
});

test("a new version that is only half uploaded does not replace the one that works", async (t) => {
  const { site, page } = await visitOnce(t);
  publishNewVersion(site);
  site.routes.set("/demo/page.css", (_, response) => response.writeHead(404).end());
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
  });
  assert.equal(outcome, "redundant");
  await assertWorksOffline(site, page);
  assert.notEqual(await page.title(), "New");
});

const openFile = (t, file) => openSite(t, { site: { url: pathToFileURL(file).href }, offline: true });
const build = (...args) => spawnSync(process.execPath, [join(ROOT, "web/scripts/build-offline.js"), ...args], { encoding: "utf8" });

test("the offline file links from file://, alone in its folder, in a worker", async (t) => {
  const file = join(scratchFolder(), "demo.html");
  copyFileSync(join(ROOT, "web/dist/scopelink-offline.html"), file);
  const page = await openFile(t, file);
  await enter(page, "She flew to Sweden.");
  assert.deepEqual(await names(page), ["Sweden"]);
  assert.equal(page.workers().length, 1);
});

test("one command makes an offline file from a bundle's folder and more languages", { skip: without("es") }, async (t) => {
  const file = join(scratchFolder(), "spanish.html");
  assert.equal(build("--bundle", join(SITE, "bundles/lite"), "--languages", "en,es", "--out", file).status, 0);
  const page = await openFile(t, file);
  await page.getByRole("button", { name: "Español" }).click();
  await eventually(async () => assert.ok((await names(page)).includes("Colombia")));
});

test("that command names a pack that it lacks", () => {
  const { status, stderr } = build("--languages", "fr", "--out", join(scratchFolder(), "french.html"));
  assert.equal(status, 1);
  assert.match(stderr, /fr is not a bundle or a language pack/);
});
