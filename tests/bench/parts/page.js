import { withChromium } from "../hosts.js";
import { median, table } from "../report.js";
import { countWords, pieces } from "../texts.js";

const FRAME_MS = 1000 / 60;

/** In the page: milliseconds from each paste until its links are laid out. */
async function paste(texts) {
  const [box, result] = ["text", "result"].map((id) => document.getElementById(id));
  const times = [];
  for (const text of texts) {
    await new Promise((resolve) => setTimeout(resolve, 300));
    box.value = text;
    void box.offsetHeight;
    const started = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!result.textContent.includes(text.slice(0, 8)) || !result.querySelector("a")) return;
        observer.disconnect();
        resolve(result.offsetHeight);
      });
      observer.observe(result, { childList: true, subtree: true });
      box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
    });
    times.push(performance.now() - started);
  }
  return times;
}

async function linkBare(texts) {
  const linker = await (await import("/package/index.js")).createLinker();
  const times = [];
  for (const text of texts) {
    await new Promise((resolve) => setTimeout(resolve, 300));
    const started = performance.now();
    await linker.link(text);
    times.push(performance.now() - started);
  }
  return times;
}

async function runWidget(paragraphs) {
  const article = document.body.appendChild(document.createElement("article"));
  for (const textContent of paragraphs) article.append(Object.assign(document.createElement("p"), { textContent }));
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const tasks = [0];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });
  const started = performance.now();
  const links = await (await import("/package/widget.js")).linkPage().done;
  const ms = performance.now() - started;
  await new Promise((resolve) => setTimeout(resolve, 200));
  return { ms, links: links.length, longest: Math.max(...tasks) };
}

/** The page and the widget, with `lite`. */
export async function page() {
  const texts = pieces(6200, 6200 * 21).map((text, index) => `No. ${1000 + index}. ${text}`);
  const paragraphs = pieces(600, 300_000);
  await withChromium(async ({ inTab }) => {
    const bare = median(await inTab("", (tab) => tab.evaluate(linkBare, texts)));
    const shown = median(await inTab("site/", (tab) => tab.evaluate(paste, texts)));
    const { ms, links, longest } = await inTab("", (tab) => tab.evaluate(runWidget, paragraphs));
    table(
      "The page and the widget",
      ["what", "ms"],
      [
        [`link, texts of about ${Math.round(countWords(texts) / texts.length / 100) * 100} words`, bare],
        ["the same, from paste to laid-out links", shown],
        ["bound: 1.5 × link + one frame", 1.5 * bare + FRAME_MS],
        [`widget: load from the cache, then ${links} links in ${countWords(paragraphs)} words`, ms],
        ["widget: longest task", longest || "under 50"],
      ],
    );
  });
}
