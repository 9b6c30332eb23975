import type { Steps } from "../ui/schedule.js";
import type { Splits } from "./splits.js";

/** Not prose, or not ours to touch. */
const UNREAD =
  "script, style, noscript, template, pre, code, kbd, samp, var, input, textarea, select, " +
  'svg, math, iframe, object, canvas, video, audio, [contenteditable]:not([contenteditable="false"])';
/** Prose that gives context, but where a link would be in the way. */
const UNLINKABLE = 'a, button, label, summary, [role="button"], [role="link"], [role="tab"], [aria-hidden="true"]';
const PARAGRAPH_BREAK = "\n\n";

/** One text node's part of a region's text. */
export interface Segment {
  node: Text;
  start: number;
  text: string;
  linkable: boolean;
  visible: boolean;
}

export interface RegionText {
  text: string;
  segments: Segment[];
}

/** Reads an element as its reader does: across inline markup, with a break around each block. */
export function* readRegion(root: Element, exclude: string | undefined, splits: Splits): Steps<RegionText> {
  const unread = exclude ? `${UNREAD}, ${exclude}` : UNREAD;
  const region: RegionText = { text: "", segments: [] };
  let separator = "";
  const separate = (mark: string) => {
    if (mark.length > separator.length) separator = mark;
  };

  function* read(parent: Element, linkable: boolean, visible: boolean): Steps {
    if (parent.matches("rt, rp")) return;
    if (parent.matches(unread)) return separate(PARAGRAPH_BREAK);
    const { display, whiteSpace } = getComputedStyle(parent);
    linkable &&= !parent.matches(UNLINKABLE);
    visible &&= display !== "none";
    // In a flex or grid box, each link would become an item of its own and move the text.
    const holdsLinks = linkable && !/flex|grid|box/.test(display);
    const boundary = boundaryOf(parent, display);

    separate(boundary);
    for (const node of [...parent.childNodes]) {
      if (splits.isAdded(node)) continue;
      if (node instanceof Element) yield* read(node, linkable, visible);
      else if (node instanceof Text) add(node, holdsLinks, visible, /^(pre|break)/.test(whiteSpace));
      yield;
    }
    separate(boundary);
  }

  function add(node: Text, linkable: boolean, visible: boolean, keepsLines: boolean): void {
    const text = splits.textOf(node);
    if (separator && !text.trim()) return;
    region.text += separator;
    separator = "";
    region.segments.push({ node, start: region.text.length, text, linkable, visible });
    region.text += keepsLines ? text : text.replace(/[\n\r\t]/g, " ");
  }

  if (!root.closest(unread) && document.designMode !== "on") yield* read(root, !root.closest(UNLINKABLE), true);
  return region;
}

function boundaryOf(element: Element, display: string): string {
  if (element.matches("br")) return "\n";
  if (element.matches("sup, img")) return " ";
  return /^(inline|contents|ruby)$/.test(display) ? "" : PARAGRAPH_BREAK;
}
