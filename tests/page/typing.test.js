import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, eventually, longestTask } from "../harness/checks.js";
import { enter, mention, names, openSite, pick } from "./fixture.js";

test("links appear as the text is typed, and go as it is cleared", async (t) => {
  const page = await openSite(t);
  await page.getByRole("button", { name: "Clear" }).click();
  await page.keyboard.type("🚲 She flew from Canada");
  await becomes(() => names(page), ["Canada"]);
  await page.keyboard.type(" to Japan.");
  await becomes(() => names(page), ["Canada", "Japan"]);
  assert.match(await page.textContent("#time"), /^in [\d.]+ ms$/);
  await page.getByRole("button", { name: "Clear" }).click();
  await becomes(() => page.getByRole("status").textContent(), "0 links");
});

test("a paste replaces the example, but adds to the user's own text", async (t) => {
  const page = await openSite(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate(() => navigator.clipboard.writeText("It rains in Brazil. "));
  await page.click("#text");
  await page.keyboard.press("ControlOrMeta+V");
  await page.keyboard.press("ControlOrMeta+V");
  await becomes(() => page.textContent("#result"), "It rains in Brazil. It rains in Brazil. ");
  assert.deepEqual(await names(page), ["Brazil", "Brazil"]);
});

test("after any run of edits, the result is the text with each link in its place", async (t) => {
  const page = await openSite(t, { text: "" });
  const pieces = ["They sailed to Canada. ", "\n", "\n\n", "He lives in Japan. ", "🚲 ", "and so on ".repeat(450)];
  let seed = 7;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const parts = [];
  for (let edit = 0; edit < 30; edit++) {
    parts.splice(below(parts.length + 1), below(4) === 0 ? 2 : 0, pieces[below(pieces.length)]);
    const text = parts.join("");
    await enter(page, text);
    assert.deepEqual(await names(page), text.match(/Canada|Japan/g) ?? []);
  }
});

test("a book is linked to its end, and typing in it leaves the other paragraphs alone", async (t) => {
  const page = await openSite(t);
  const paragraph = (n) => `Report ${n} says that Brazil exports coffee to Germany. ${"It sells well there. ".repeat(20)}\n\n`;
  const book = `${Array.from({ length: 600 }, (_, n) => paragraph(n)).join("")}The last ship reached Egypt`;
  await pick(page, "Open file", "book.txt", book);
  await becomes(async () => (await names(page)).at(-1), "Egypt");
  assert.equal(await page.textContent("#result"), book);
  await becomes(() => page.locator(".entity", { hasText: "Germany" }).locator(".count").allTextContents(), ["600 in the text"]);

  const first = await mention(page, "Brazil").elementHandle();
  await page.getByRole("button", { name: "Edit the text" }).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(" and Japan.");
  await becomes(async () => (await names(page)).slice(-2), ["Egypt", "Japan"]);
  assert.ok(await first.evaluate((link) => link.isConnected));
});

test("an opened book stays out of the text box, which the next short text brings back", async (t) => {
  const page = await openSite(t);
  await pick(page, "Open file", "book.txt", "It rains in Brazil.\n\n".repeat(6000));
  await page.locator("#text").waitFor({ state: "hidden" });
  await page.getByRole("button", { name: "Clear" }).click();
  await page.keyboard.type("It snows in Canada.");
  await becomes(() => names(page), ["Canada"]);
});

test("typing in a long article never holds up the page for 50 ms", async (t) => {
  const text = "Barack Obama met Angela Merkel in Berlin, and then flew on to Japan with a large staff.\n\n".repeat(200);
  const page = await openSite(t, { text });
  const longest = await longestTask(page, async () => {
    await page.keyboard.type("He went home to Canada.", { delay: 30 });
    await mention(page, "Canada").waitFor();
  });
  assert.ok(longest < 50, `a task took ${longest} ms`);
});

test("a link opens in a new tab with no referrer, and the text is not spell-checked", async (t) => {
  const page = await openSite(t, { text: "She flew to Japan." });
  let headers;
  await page.context().route("https://en.wikipedia.org/**", async (route) => {
    headers = await route.request().allHeaders();
    await route.fulfill({ body: "An article" });
  });
  const [tab] = await Promise.all([page.context().waitForEvent("page"), mention(page, "Japan").click()]);
  await tab.waitForURL("https://en.wikipedia.org/wiki/Japan");
  assert.equal(headers.referer, undefined);
  assert.equal(await tab.evaluate(() => opener), null);
  assert.equal(await page.$eval("#text", (box) => box.spellcheck), false);
});

test("text, Markdown and HTML files open, however they were saved", async (t) => {
  const page = await openSite(t);
  const html = `<title>Italy</title><script>Spain</script><img src="/leak.png">
    <h1>News</h1><p title="Egypt">Tea &amp; rice   came
    from <b>Japan</b>.</p>`;
  for (const [name, content, text, link] of [
    ["plain.txt", "It rains in Brazil.", "It rains in Brazil.", "Brazil"],
    ["notes.md", "\uFEFF# Notes\r\n\r\nIt snows in Canada.", "# Notes\n\nIt snows in Canada.", "Canada"],
    ["notepad.txt", Buffer.from("\uFEFFA café in Sweden.", "utf16le"), "A café in Sweden.", "Sweden"],
    ["mac.txt", Buffer.from("\uFEFFA café in Norway.", "utf16le").swap16(), "A café in Norway.", "Norway"],
    ["scraped.txt", "A caf\uFFFD in Kenya.", "A caf\uFFFD in Kenya.", "Kenya"],
    ["saved.HTML", html, "News\n\nTea & rice came from Japan.", "Japan"],
  ]) {
    await pick(page, "Open file", name, content);
    await becomes(() => page.textContent("#result"), text);
    assert.deepEqual(await names(page), [link]);
  }
});

test("a file that is not text is refused by name, and the text stays", async (t) => {
  const page = await openSite(t, { text: "It rains in Brazil." });
  await pick(page, "Open file", "old.txt", Buffer.from("A café.", "latin1"));
  await page.getByRole("alert").getByText("old.txt is not UTF-8 text").waitFor();
  await pick(page, "Open file", "unmarked.txt", Buffer.from("A cafe.", "utf16le"));
  await page.getByRole("alert").getByText("unmarked.txt holds NUL characters").waitFor();
  await pick(page, "Open file", "paper.pdf", "%PDF-1.7");
  await page.getByRole("alert").getByText("paper.pdf is not a .txt, .md or .html file").waitFor();
  assert.equal(await page.inputValue("#text"), "It rains in Brazil.");
});

test("a dropped text is linked, and a dropped table gives own entities", async (t) => {
  const page = await openSite(t);
  const drop = async (name, content) => {
    const dataTransfer = await page.evaluateHandle(([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    }, [name, content]);
    await page.dispatchEvent("#result", "drop", { dataTransfer });
  };
  await drop("story.txt", "Brindlewick Labs hired staff in Canada.");
  await eventually(async () => assert.equal((await names(page)).at(-1), "Canada"));
  await drop("firms.csv", "\uFEFFName;URL\r\nBrindlewick Labs;https://example.com/labs\r\n");
  await becomes(() => names(page), ["Brindlewick Labs → https://example.com/labs", "Canada"]);
});
