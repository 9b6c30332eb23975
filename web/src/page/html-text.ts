const UNREAD = "script, style, noscript, template, svg, nav, select, [hidden]";
const BLOCKS =
  "address, article, aside, blockquote, caption, dd, div, dt, figcaption, footer, h1, h2, h3, h4, h5, h6, " +
  "header, hr, li, main, p, pre, section, td, th";

/** The prose of an HTML page, a paragraph for each block. `DOMParser` runs no script and fetches nothing. */
export function textOfHtml(html: string): string {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const unread of page.querySelectorAll(UNREAD)) unread.remove();
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode() as Text | null); ) {
    if (!node.parentElement?.closest("pre")) node.data = node.data.replace(/[ \t\n\r]+/g, " ");
  }
  for (const lineBreak of page.querySelectorAll("br")) lineBreak.replaceWith("\n");
  for (const block of page.querySelectorAll(BLOCKS)) {
    block.before("\n\n");
    block.after("\n\n");
  }
  const lines = page.body.textContent.split("\n").map((line) => line.trim());
  return lines.join("\n").replace(/\n{3,}/g, "\n\n").trim();
}
