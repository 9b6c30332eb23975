import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, becomes, eventually } from "../harness/checks.js";
import { enter, mention, names, openSite } from "./fixture.js";

const TEXT = "The delegates flew to Washington on Monday. They stayed in Washington for a week.";
const hrefs = (page) => page.$$eval("#result a", (links) => links.filter((a) => a.text === "Washington").map((a) => a.href));

async function chooseFirstCandidate(page) {
  await mention(page, "Washington").hover();
  const candidate = page.locator(".candidate").first();
  const title = await candidate.locator("span").first().textContent();
  await candidate.click();
  await page.getByRole("dialog").getByText("Your choice").waitFor();
  return title;
}

test("hovering shows the title, description, type, confidence, scope and credit", async (t) => {
  const page = await openSite(t, { text: "She thanked Barack Obama for his speech." });
  await mention(page, "Barack Obama").hover();
  const card = page.getByRole("dialog", { name: "About Barack Obama" });
  assert.equal(await card.locator("a.title").textContent(), "Barack Obama");
  assert.match(await card.locator(".summary p").textContent(), /president|politician/i);
  assert.match((await card.locator("dd").allTextContents()).join(), /^Person,\d+%,(local|intermediate|global)$/);
  await card.getByText("From Wikipedia").hover();
  await page.waitForTimeout(600);
  assert.ok(await card.isVisible(), "the card stays under the pointer");
  await page.mouse.move(0, 0);
  await card.waitFor({ state: "detached" });
});

test("choosing another candidate pins it, and the related mention follows", async (t) => {
  const page = await openSite(t, { text: TEXT });
  const [before] = await hrefs(page);
  const title = await chooseFirstCandidate(page);
  assert.equal(await page.locator(".card .title").textContent(), title);
  const chosen = await page.locator(".card .title").evaluate((link) => link.href);
  assert.notEqual(chosen, before);
  assert.deepEqual(await hrefs(page), [chosen, chosen]);

  await page.getByRole("button", { name: "Undo my choice" }).click();
  await becomes(() => hrefs(page), [before, before]);
});

test("a pin stays with its word as the text is edited, and goes with it", async (t) => {
  const page = await openSite(t, { text: TEXT });
  await chooseFirstCandidate(page);
  const chosen = await hrefs(page);
  await enter(page, `🚲 News from Japan.\n${TEXT}`);
  assert.deepEqual(await hrefs(page), chosen);
  assert.deepEqual(await page.locator(".pinned").allTextContents(), ["Washington"]);
  await enter(page, "It snowed in Canada.");
  await page.locator("#unpin").waitFor({ state: "hidden" });
  assert.deepEqual(await names(page), ["Canada"]);
});

test("“No link” takes a link away until the choices are undone", async (t) => {
  const page = await openSite(t, { text: "She flew from Canada to Japan." });
  await mention(page, "Canada").hover();
  await page.getByRole("button", { name: "No link" }).click();
  await becomes(() => names(page), ["Japan"]);
  await page.getByRole("button", { name: "Undo 1 choice" }).click();
  await becomes(() => names(page), ["Canada", "Japan"]);
});

test("the keyboard alone opens a card, chooses in it and leaves it", async (t) => {
  const page = await openSite(t, { text: "Washington sent its reply." });
  const focused = () => page.evaluate(() => (document.activeElement.shadowRoot ?? document).activeElement.className);
  for (let tabs = 0; tabs < 20 && !(await focused()).includes("mention"); tabs++) await page.keyboard.press("Tab");
  await page.getByRole("dialog").waitFor();
  assert.match(await mention(page, "Washington").getAttribute("aria-description"), /down arrow/);

  await eventually(async () => {
    await page.keyboard.press("ArrowDown");
    assert.equal(await focused(), "candidate");
  });
  await page.keyboard.press("Enter");
  await page.getByText("Your choice").waitFor();
  assert.equal(await focused(), "mention name pinned");
  await page.keyboard.press("ArrowDown");
  await becomes(focused, "title");
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("dialog").count(), 0);
  assert.equal(await focused(), "mention name pinned");
});

test("on a phone a tap shows the card inside the screen, and follows no link", async (t) => {
  const viewport = { width: 360, height: 640 };
  const page = await openSite(t, { text: TEXT, viewport, hasTouch: true, isMobile: true });
  await mention(page, "Washington").tap();
  const { x, y, width, height } = await page.getByRole("dialog").boundingBox();
  assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height);
  assert.equal(page.context().pages().length, 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  await assertAccessible(page);
  await page.touchscreen.tap(3, 3);
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation in the ${colorScheme} page, its card, its "why" view or its empty state`, async (t) => {
    const page = await openSite(t, { colorScheme });
    await page.locator(".entity").first().waitFor();
    await assertAccessible(page);
    await page.getByLabel("Why", { exact: true }).check();
    await page.getByLabel("Scope", { exact: true }).check();
    await page.keyboard.press("Shift+Tab");
    await page.getByRole("dialog").waitFor();
    await page.getByText("What counted").waitFor();
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await enter(page, "");
    await assertAccessible(page);
  });
}
