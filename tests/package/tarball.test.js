import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { launchChromium, openPage } from "../harness/browser.js";
import { PACKAGE, ROOT } from "../harness/paths.js";
import { serve } from "../harness/server.js";
import { installedProject } from "./installed.js";
import { readManifest, runModule } from "./support.js";

const { folder, write } = installedProject();
const browser = await launchChromium();
after(() => browser.close());

const app = (imports, options) => `import { createLinker } from "scopelink";
${imports}
createLinker(${options})
  .then((linker) => (globalThis.linker = linker).link("Hello from Helsinki"))
  .then(({ mentions }) => mentions.at(-1).title, (error) => error.message)
  .then((outcome) => (globalThis.document ? document.body.append(outcome) : console.log(outcome)));`;

const DEFAULT = app("", "");
const IMPORTING = app('import "scopelink/full"; import "scopelink/es";', '{ bundle: "full", languages: ["en", "es"] }');
const FORGETFUL = app("", '{ bundle: "full" }');
const html = (head) => `<!doctype html><link rel="icon" href="data:,">${head}<body></body>`;

/** What the app shows, having checked that no request failed. */
async function shown(t, url, workers = 1) {
  const page = await openPage(t, browser, "about:blank");
  const failed = [];
  page.context().on("response", (response) => response.status() >= 400 && failed.push(response.url()));
  await page.goto(url);
  const outcome = await page.locator("body", { hasText: /\w/ }).innerText({ timeout: 90_000 });
  assert.deepEqual([...failed, ...page.errors], []);
  assert.equal(page.workers().length, workers, outcome);
  return outcome;
}

async function shownUnderPath(t, built, workers) {
  const site = await serve(built, { base: "/app/" });
  t.after(site.close);
  return shown(t, site.url, workers);
}

test("the tarball links in Node", async () => {
  for (const code of [DEFAULT, IMPORTING, FORGETFUL]) assert.equal(await runModule(code, { cwd: folder }), "Helsinki");
});

test("the tarball links in a page with no bundler", async (t) => {
  const imports = { scopelink: "./node_modules/scopelink/dist/package/index.js" };
  write(
    "index.html",
    html(`<script type="importmap">${JSON.stringify({ imports })}</script><script type="module">${FORGETFUL}</script>`),
  );
  assert.equal(await shownUnderPath(t, folder), "Helsinki");
});

test("the tarball's types hold under strict TypeScript", () => {
  write(
    "typed.ts",
    `import { createLinker, type Mention } from "scopelink";
    import full from "scopelink/full";
    import { linkPage } from "scopelink/widget";
    const linker = await createLinker({ bundle: full });
    const mentions: Mention[] = (await linker.link("Oslo", { kinds: ["name"] })).mentions;
    // @ts-expect-error: no such kind
    await linker.link("Oslo", { kinds: ["verb"] });
    export { linkPage, mentions };`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  execFileSync(join(ROOT, "web/node_modules/.bin/tsc"), flags, { cwd: folder, stdio: "inherit" });
});

function writeViteApp(code) {
  write("src/index.js", code);
  write("index.html", html('<script type="module" src="/src/index.js"></script>'));
  return { root: folder, configFile: false, base: "/app/" };
}

const BUNDLERS = {
  async Vite(code) {
    const warnings = [];
    const customLogger = { ...vite.createLogger("error"), warn: (message) => warnings.push(message) };
    await vite.build({ ...writeViteApp(code), logLevel: "warn", customLogger });
    assert.deepEqual(warnings, []);
  },
  async webpack(code) {
    write("src/index.js", code);
    const stats = await promisify(webpack)({
      context: folder,
      mode: "production",
      output: { path: join(folder, "dist"), clean: true },
    });
    const { errors, warnings } = stats.compilation;
    assert.deepEqual(
      [...errors, ...warnings].filter(({ name }) => !/OverSizeLimit|NoAsyncChunks/.test(name)),
      [],
    );
    write("dist/index.html", html('<script defer src="main.js"></script>'));
  },
};

for (const [name, build] of Object.entries(BUNDLERS)) {
  const dist = join(folder, "dist");

  test(`a ${name} build links, and holds lite alone`, async (t) => {
    await build(DEFAULT);
    assert.equal(await shownUnderPath(t, dist), "Helsinki");
    const files = readdirSync(dist, { recursive: true });
    assert.equal(
      files.filter((file) => file.endsWith(".bin")).length,
      readManifest(join(PACKAGE, "bundles/lite")).sections.length,
    );
    assert.ok(
      files
        .filter((file) => file.endsWith(".js"))
        .every((file) => !readFileSync(join(dist, file), "utf8").includes(folder)),
    );
  });

  test(`a ${name} build takes full and packs from their imports, and says so if they are missing`, async (t) => {
    await build(IMPORTING);
    assert.equal(await shownUnderPath(t, dist), "Helsinki");
    await build(FORGETFUL);
    assert.match(await shownUnderPath(t, dist, 0), /import "scopelink\/full"/);
  });
}

test("Vite's development server links", async (t) => {
  const server = await vite.createServer({
    ...writeViteApp(IMPORTING),
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  assert.equal(await shown(t, server.resolvedUrls.local[0]), "Helsinki");
});
