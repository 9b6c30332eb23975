import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { ROOT, scratchFolder } from "../harness/paths.js";
import { serve } from "../harness/server.js";

const NEEDED = ["langlinks.sql.gz", "page.sql.gz", "page_props.sql.gz", "pages-articles-multistream.xml.bz2", "redirect.sql.gz"];
const NAMES = NEEDED.map((name) => `eswiki-20261101-${name}`);
const ARTICLES = NAMES[3];
const ARTICLES_PATH = `/eswiki/20261101/${ARTICLES}`;

const content = (name) => `the content of ${name}\n`.repeat(1000);

/** A mirror on loopback with two finished dumps and a newer one that is still being written. */
async function mirror(context) {
  const root = scratchFolder();
  const dumps = { 20261020: NEEDED, 20261101: [...NEEDED, "pagelinks.sql.gz"], 20261120: NEEDED.slice(0, 2) };
  for (const [date, files] of Object.entries(dumps)) {
    const folder = join(root, "eswiki", date);
    const names = files.map((file) => `eswiki-${date}-${file}`);
    const sums = names.map((name) => `${createHash("sha1").update(content(name)).digest("hex")}  ${name}\n`);
    mkdirSync(folder, { recursive: true });
    for (const name of names) writeFileSync(join(folder, name), content(name));
    writeFileSync(join(folder, `eswiki-${date}-sha1sums.txt`), sums.join(""));
  }
  const listing = [...Object.keys(dumps), "latest"].map((date) => `<a href="${date}/">${date}/</a>\n`).join("");
  const site = await serve(root, { routes: { "/eswiki/": listing } });
  context.after(site.close);

  const folder = scratchFolder();
  const variables = ["WIKI=eswiki", "CONTACT=me@example.org", `MIRROR=${site.url}`, `DUMPS=${folder}`];
  const env = { ...process.env, no_proxy: "*" };
  const make = (...more) => promisify(execFile)("make", ["dumps", ...variables, ...more], { cwd: ROOT, env });
  return { site, folder, make };
}

test("make dumps fetches the newest finished dump, once", async (context) => {
  const { site, folder, make } = await mirror(context);
  await make();
  assert.deepEqual(readdirSync(folder).sort(), NAMES);
  for (const name of NAMES) assert.equal(readFileSync(join(folder, name), "utf8"), content(name));
  await make();
  assert.equal(site.requests.filter((path) => path === ARTICLES_PATH).length, 1);
});

test("it names a contact, and waits when the server asks it to", async (context) => {
  const { site, folder, make } = await mirror(context);
  let agent;
  site.routes.set(ARTICLES_PATH, (request, response) => {
    agent = request.headers["user-agent"];
    site.routes.delete(ARTICLES_PATH);
    response.writeHead(429, { "retry-after": "1" }).end();
  });
  await make();
  assert.match(agent, /^scopelink\/[\d.]+ \(me@example\.org\) curl\/\d/);
  assert.equal(readFileSync(join(folder, ARTICLES), "utf8"), content(ARTICLES));
});

test("a broken download resumes where it stopped", async (context) => {
  const { site, folder, make } = await mirror(context);
  const whole = content(ARTICLES);
  site.routes.set(ARTICLES_PATH, (request, response) => {
    if (request.headers.range === "bytes=100-") {
      response.writeHead(206, { "content-range": `bytes 100-${whole.length - 1}/${whole.length}` }).end(whole.slice(100));
    } else {
      response.writeHead(200, { "content-length": whole.length }).write(whole.slice(0, 100), () => response.destroy());
    }
  });
  await assert.rejects(make(), /run this again to resume/);
  assert.ok(!readdirSync(folder).includes(ARTICLES));
  await make();
  assert.equal(readFileSync(join(folder, ARTICLES), "utf8"), whole);
});

test("a file with the wrong checksum is not kept", async (context) => {
  const { site, folder, make } = await mirror(context);
  site.routes.set(ARTICLES_PATH, "something else");
  await assert.rejects(make(), new RegExp(`${ARTICLES} does not match its checksum`));
  assert.ok(!readdirSync(folder).some((name) => name.includes(ARTICLES)));
});

test("a missing contact and an unfinished date are refused", async (context) => {
  const { site, make } = await mirror(context);
  await assert.rejects(make("CONTACT="), /set CONTACT/);
  assert.deepEqual(site.requests, []);
  await assert.rejects(make("DATE=20261120"), /no finished dump of eswiki dated 20261120/);
});
