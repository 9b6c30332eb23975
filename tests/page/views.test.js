import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, eventually } from "../harness/checks.js";
import { mention, names, openSite } from "./fixture.js";

test("mentions are coloured by their type, or by their scope", async (t) => {
  const page = await openSite(t);
  for (const [label, property] of [["Type", "type"], ["Scope", "scope"]]) {
    await page.getByLabel(label, { exact: true }).check();
    const pairs = await page.$$eval(
      "#result .mention",
      (marks, property) => marks.map((mark) => [mark.dataset[property], getComputedStyle(mark).textDecorationColor]),
      property,
    );
    const distinct = (pick) => new Set(pairs.map(pick)).size;
    assert.equal(distinct(String), distinct(([value]) => value), `one colour for each ${property}`);
    assert.equal(distinct(String), distinct(([, colour]) => colour), `one ${property} for each colour`);
  }
  assert.deepEqual(await page.locator("#legend li:visible").allTextContents(), ["local", "intermediate", "global"]);
});

test("the “why” view draws the contributions, and arcs that end at the evidence", async (t) => {
  const page = await openSite(t, { text: "Angela Merkel met Barack Obama in Berlin, and he flew home to Washington." });
  await page.getByLabel("Why", { exact: true }).check();
  await mention(page, "Washington").hover();
  await page.locator(".verdict").getByText("“Washington”").waitFor();
  const [features, evidence] = await page.locator("#why dl").all();
  for (const figure of await features.locator("dd").allTextContents()) assert.match(figure, /^[+−]\d+\.\d\d$/);

  const sources = await evidence.locator("dt").allTextContents();
  assert.ok(sources.length > 0);
  assert.equal(await page.locator("#arcs path").count(), sources.length);
  for (const [index, text] of sources.entries()) {
    const end = await page.locator("#arcs circle").nth(index).boundingBox();
    const source = await mention(page, text).boundingBox();
    assert.ok(end.x > source.x && end.x < source.x + source.width && Math.abs(end.y - source.y) < 2 * source.height, text);
  }
  await page.getByLabel("Entities", { exact: true }).check();
  await becomes(() => page.locator("#arcs path").count(), 0);
});

test("the side list groups mentions by entity, with or without an article", async (t) => {
  const text = "Barack Obama met the baker Ilsabet Korvanen. Obama asked for bread, and Korvanen said no.";
  const page = await openSite(t, { text });
  const row = (name) => page.locator(".entity", { hasText: name });
  // The first example has these two people as well, and its list stays for a moment.
  await becomes(() => row("Merkel").count(), 0);
  await becomes(() => row("Korvanen").allTextContents(), ["Ilsabet Korvanen2 in the textas Korvanen"]);
  assert.deepEqual(await row("Obama").allTextContents(), ["Barack Obama2 in the textas Obama"]);
  assert.equal(await page.locator("h3:has-text('Without an article') + ul .name").first().textContent(), "Ilsabet Korvanen");

  await row("Obama").hover();
  assert.deepEqual(await page.locator(".lit").allTextContents(), ["Barack Obama", "Obama"]);
  await row("Obama").click({ clickCount: 2 });
  assert.equal(await page.locator("#result :focus").textContent(), "Obama");
});

test("the slider trades links for confidence", async (t) => {
  const page = await openSite(t);
  const count = () => page.locator("#result a").count();
  const usual = await count();
  await page.getByLabel("Confidence").fill("1");
  await eventually(async () => assert.ok((await count()) < usual));
  assert.equal(await page.textContent("#threshold-value"), "100%");
  await page.getByLabel("Confidence").fill("0");
  await eventually(async () => assert.ok((await count()) >= usual));
});

test("each kind of mention has its toggle", async (t) => {
  const text = "Siemens said that inflation had hurt its sales. The company employs many people in the country, Germany.";
  const page = await openSite(t, { text });
  const kinds = () => page.$$eval("#result .mention", (marks) => [...new Set(marks.map((mark) => mark.classList[1]))].sort());
  await page.getByLabel("Confidence").fill("0");
  await becomes(kinds, ["concept", "name"]);
  await page.getByLabel("Concepts").uncheck();
  await becomes(kinds, ["name"]);
  await page.getByLabel("Nominals").check();
  await becomes(kinds, ["name", "nominal"]);
  await page.getByLabel("Names", { exact: true }).uncheck();
  await page.getByLabel("Nominals").uncheck();
  await becomes(kinds, []);
  assert.deepEqual(await names(page), []);
  assert.equal(await page.getByRole("alert").textContent(), "");
});
