import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { xxhash128 } from "hash-wasm";
import { launchChromium, openPage } from "../harness/browser.js";
import { PACKAGE } from "../harness/paths.js";
import { serve } from "../harness/server.js";
import { readManifest } from "./support.js";

const browser = await launchChromium();
after(() => browser.close());

const LITE = readManifest(join(PACKAGE, "bundles/lite"));
const SECTION = `/bundles/lite/${LITE.sections[0].file}`;
const MANIFEST = "/bundles/lite/manifest.json";
const DATA = /\.(wasm|json|bin)$/;
const MOSCOW = { title: "Moscow" };

const refuse = (request, response) => response.writeHead(503).end();
const send = (body) => (request, response) => response.end(body);
const fileOf = (path) => readFileSync(join(PACKAGE, path));

/** A blank page on a server of the package's folder. `load` makes a linker there and tells how that went. */
async function visit(t, headers = {}) {
  const site = await serve(PACKAGE, { headers, routes: { "/": "<!doctype html><link rel=icon href=/>" } });
  t.after(site.close);
  const page = await openPage(t, browser, site.url);
  const load = (options = {}, entry = "/index.js") =>
    page.evaluate(
      async ([options, entry]) => {
        try {
          globalThis.linker = await (await import(entry)).createLinker(options);
          return { title: (await globalThis.linker.link("Snow in Moscow")).mentions.at(-1).title };
        } catch (error) {
          return { failure: `${error.kind}: ${error.message}` };
        }
      },
      [options, entry],
    );
  const cached = () => page.evaluate(async () => (await (await caches.open("scopelink")).keys()).map(({ url }) => url));
  return { site, page, load, cached };
}

for (const worker of [true, false]) {
  const where = worker ? "in a worker" : "on the page's thread";

  test(`${where}, only lite is fetched, and nothing after loading`, async (t) => {
    const { site, page, load } = await visit(t);
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    assert.deepEqual(await load({ worker }), MOSCOW);
    assert.equal(page.workers().length, Number(worker));
    assert.equal(site.requests.filter((path) => path.includes("/bundles/")).length, LITE.sections.length + 1);
    assert.ok(requests.some((url) => url.endsWith(SECTION)) && requests.every((url) => url.startsWith(site.url)));

    requests.length = site.requests.length = 0;
    await page.evaluate(() =>
      globalThis.linker.linkAll(["Kenya borders Uganda.", "她从法国飞到加拿大"], { candidates: 5, explain: true }),
    );
    assert.deepEqual([...requests, ...site.requests], []);
  });

  test(`${where}, a second linker needs no server`, async (t) => {
    const { site, page, load } = await visit(t);
    site.routes.set(DATA, refuse);
    assert.match((await load({ worker })).failure, /^download: http.*\.(wasm|json) could not be read \(HTTP 503\)/);
    site.routes.delete(DATA);
    assert.deepEqual(await load({ worker }), MOSCOW);

    await page.reload();
    site.requests.length = 0;
    assert.deepEqual(await load({ worker }), MOSCOW);
    assert.deepEqual(
      site.requests.filter((path) => DATA.test(path)),
      [MANIFEST],
    );
    site.close();
    assert.deepEqual(await load({ worker }), MOSCOW);
  });
}

const flipped = (bytes) => bytes.with(bytes.length >> 1, ~bytes[bytes.length >> 1]);
const hangUp = (request, response) =>
  response.write(fileOf(SECTION).subarray(0, 99), () => setTimeout(() => response.destroy(), 200));
const FALLBACK = "\n<!doctype html><title>My app</title>";

for (const [fault, path, answer, message] of [
  ["a fallback page for a section", SECTION, FALLBACK, "^download: URL came as an HTML page"],
  ["a fallback page for the manifest", MANIFEST, FALLBACK, "^download: URL came as an HTML page"],
  ["a fallback page for the wasm", "/scopelink.wasm", FALLBACK, "^download: URL came as an HTML page"],
  ["a broken connection", SECTION, hangUp, "^download: URL (was cut off|could not be read)"],
  ["a short file", SECTION, send(fileOf(SECTION).subarray(0, 99)), "^download: URL was cut off"],
  ["a damaged section", SECTION, send(flipped(fileOf(SECTION))), "^bundle: URL: "],
  ["a stale wasm", "/scopelink.wasm", send(flipped(fileOf("scopelink.wasm"))), "^download: URL is stale"],
]) {
  test(`${fault} is named, and is not cached`, async (t) => {
    const { site, load } = await visit(t, { "cache-control": "max-age=31536000" });
    site.routes.set(path, answer);
    assert.match((await load()).failure, new RegExp(message.replace("URL", site.url + path.slice(1))));
    site.routes.delete(path);
    assert.deepEqual(await load(), MOSCOW);
  });
}

test("what has rotted in the cache is downloaded again", async (t) => {
  const { page, load, cached } = await visit(t);
  await load();
  const rot = async (urls) =>
    Promise.all(urls.map(async (url) => (await caches.open("scopelink")).put(url, new Response("rot"))));
  await page.evaluate(rot, await cached());
  assert.deepEqual(await load(), MOSCOW);
});

test("a new version fetches only its new sections, and evicts the old", async (t) => {
  const { site, load, cached } = await visit(t);
  const bytes = gzipSync("a section that a later version drops");
  const [size, hash] = [gunzipSync(bytes).length, await xxhash128(gunzipSync(bytes))];
  const extra = { name: "extra", file: "extra.bin", packed: bytes.length, size, hash };
  await load();
  const before = await cached();

  site.routes.set(MANIFEST, send(JSON.stringify({ ...LITE, sections: [...LITE.sections, extra] })));
  site.routes.set("/bundles/lite/extra.bin", send(bytes));
  site.requests.length = 0;
  assert.deepEqual(await load(), MOSCOW);
  assert.deepEqual(
    site.requests.filter((path) => DATA.test(path)),
    [MANIFEST, "/bundles/lite/extra.bin"],
  );
  assert.equal((await cached()).length, before.length + 1);

  site.routes.delete(MANIFEST);
  await load();
  assert.deepEqual((await cached()).sort(), before.sort());
});

test("the page's thread links when the worker's script is missing", async (t) => {
  const { site, page, load } = await visit(t);
  site.routes.set("/worker.js", refuse);
  assert.deepEqual(await load(), MOSCOW);
  assert.deepEqual(page.errors, []);
});

test("a strict policy needs 'wasm-unsafe-eval' and no more", async (t) => {
  const policy = "default-src 'self'; script-src 'self'";
  const allowing = await visit(t, { "content-security-policy": `${policy} 'wasm-unsafe-eval'` });
  assert.deepEqual(await allowing.load(), MOSCOW);
  assert.equal(allowing.page.workers().length, 1);

  // Playwright's own scripts are exempt from a policy, so the page's script must do the loading.
  const { site, page } = await visit(t, { "content-security-policy": policy });
  const script = `import { createLinker } from "/index.js";
    createLinker({ worker: false }).catch((error) => (document.body.textContent = error.kind + ": " + error.message));`;
  site.routes.set("/app.js", (request, response) =>
    response.writeHead(200, { "content-type": "text/javascript" }).end(script),
  );
  site.routes.set("/", '<script type="module" src="/app.js"></script>');
  await page.reload();
  assert.match(await page.getByText("unsupported").textContent(), /^unsupported: .* needs .*'wasm-unsafe-eval'/);
});

test("the package loads from another origin, worker and all", async (t) => {
  const other = await serve(PACKAGE, { headers: { "access-control-allow-origin": "*" } });
  t.after(other.close);
  const { site, page, load } = await visit(t);
  assert.deepEqual(await load({}, `${other.url}index.js`), MOSCOW);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(
    site.requests.filter((path) => path !== "/"),
    [],
  );
});

test("assets given as bytes need no request", async (t) => {
  const { site, page } = await visit(t);
  const paths = [
    "/scopelink.wasm",
    "/worker.js",
    MANIFEST,
    ...LITE.sections.map(({ file }) => `/bundles/lite/${file}`),
  ];
  await page.evaluate(async (paths) => {
    const entries = paths.map(async (path) => [path.slice(1), await (await fetch(path)).bytes()]);
    Object.assign(globalThis, {
      assets: Object.fromEntries(await Promise.all(entries)),
      scopelink: await import("/index.js"),
    });
  }, paths);
  site.close();
  const { mentions } = await page.evaluate(async () =>
    (await globalThis.scopelink.createLinker({ assets: globalThis.assets })).link("Snow in Moscow"),
  );
  assert.equal(mentions.at(-1).title, "Moscow");
  assert.equal(page.workers().length, 1);
});
