import type { Mention, Span } from "../types.js";
import { element, linkTo } from "../ui/dom.js";
import { categoryOf } from "../ui/labels.js";
import { passages } from "../ui/passages.js";
import type { Pins } from "../ui/pins.js";
import { PASSAGE_LENGTH, type Reading } from "../ui/reader.js";
import type { Steps } from "../ui/schedule.js";

/** A longer paragraph is shown in several blocks, so that no keystroke lays out more than this. */
const BLOCK_LENGTH = 4000;

/**
 * The browser checks every block of a long text at each frame, so there short lines share a block. A line's own length
 * decides whether it ends one, so that an edit leaves the later blocks as they are.
 */
const LINES_A_BLOCK = 16;

/** About what a screen shows. */
const FIRST_SCREEN = 1500;

const isLong = (text: string) => text.length > PASSAGE_LENGTH;

/** A paragraph with the line breaks that follow it. */
interface Paragraph extends Span {
  mentions: Mention[];
  /** All that the paragraph's elements depend on. */
  key: string;
}

interface Block {
  key: string;
  element: HTMLElement;
  marks: HTMLElement[];
}

/** The linked text. An update rebuilds only the paragraphs that changed. */
export class ResultView {
  #blocks: Block[] = [];
  #mentions = new Map<HTMLElement, Mention>();
  #marks = new Map<number, HTMLElement>();

  constructor(private readonly root: HTMLElement) {}

  mentionOf(mark: HTMLElement): Mention | undefined {
    return this.#mentions.get(mark);
  }

  markAt({ start }: Span): HTMLElement | undefined {
    return this.#marks.get(start);
  }

  /** Lays out the blocks that `show` left for after the first paint. */
  settle(): void {
    for (const block of this.root.querySelectorAll(".deferred")) block.classList.remove("deferred");
  }

  *show({ text, lang, mentions }: Pick<Reading, "text" | "lang" | "mentions">, pins: Pins): Steps {
    const isAtTop = this.root.closest(".scroller")?.scrollTop === 0;
    this.root.lang = lang;
    this.root.classList.toggle("long", isLong(text));
    const wanted: Paragraph[] = [];
    for (const paragraph of paragraphs(text, mentions, pins)) yield void wanted.push(paragraph);

    const old = this.#blocks;
    const shared = Math.min(old.length, wanted.length);
    let head = 0;
    while (head < shared && old[head]!.key === wanted[head]!.key) head++;
    let tail = 0;
    while (head + tail < shared && old.at(-1 - tail)!.key === wanted.at(-1 - tail)!.key) tail++;

    const blocks = old.slice(0, head);
    const replaced = old.slice(head, old.length - tail);
    const next = old[old.length - tail]?.element ?? null;
    for (const [index, paragraph] of wanted.slice(head, wanted.length - tail).entries()) {
      const before = replaced[index];
      const block = before?.key === paragraph.key ? before : buildBlock(text, paragraph, pins);
      if (block !== before && isAtTop && paragraph.start > FIRST_SCREEN) block.element.className = "deferred";
      if (!before) this.root.insertBefore(block.element, next);
      else if (block !== before) before.element.replaceWith(block.element);
      yield void blocks.push(block);
    }
    for (const surplus of replaced.slice(blocks.length - head)) yield surplus.element.remove();
    this.#blocks = blocks.concat(old.slice(old.length - tail));

    const [mentionsByMark, marksByStart] = [new Map<HTMLElement, Mention>(), new Map<number, HTMLElement>()];
    for (const [index, { marks }] of this.#blocks.entries()) {
      wanted[index]!.mentions.forEach((mention, position) => {
        mentionsByMark.set(marks[position]!, mention);
        marksByStart.set(mention.start, marks[position]!);
      });
      yield;
    }
    [this.#mentions, this.#marks] = [mentionsByMark, marksByStart];
  }
}

function* paragraphs(text: string, mentions: Mention[], pins: Pins): Generator<Paragraph> {
  let start = 0;
  let next = 0;
  for (const line of text.matchAll(/[^\n]*\n+|[^\n]+/g)) {
    for (const part of passages(line[0], BLOCK_LENGTH)) {
      const end = line.index + part.end;
      let last = next;
      while (last < mentions.length && mentions[last]!.start < end) last++;
      const inside = mentions.slice(next, last);
      // A mention that runs over a line break joins its two lines.
      if ((inside.at(-1)?.end ?? 0) > end) continue;
      if (isLong(text) && end < text.length && end - start < BLOCK_LENGTH / 2 && line[0].length % LINES_A_BLOCK > 0) continue;
      const looks = inside.map((m) => [m.start - start, m.end - start, m.url, m.kind, m.type, m.scope, pins.has(m)]);
      yield { start, end, mentions: inside, key: JSON.stringify(looks) + text.slice(start, end) };
      [start, next] = [end, last];
    }
  }
}

function buildBlock(text: string, { start, end, mentions, key }: Paragraph, pins: Pins): Block {
  const block = element("div", {}, text.slice(start, mentions[0]?.start ?? end));
  const marks = mentions.map((mention, index) => {
    const mark = buildMark(mention, pins.has(mention));
    block.append(mark, text.slice(mention.end, mentions[index + 1]?.start ?? end));
    return mark;
  });
  return { key, element: block, marks };
}

function buildMark(mention: Mention, pinned: boolean): HTMLElement {
  const looks = {
    class: `mention ${mention.kind}${pinned ? " pinned" : ""}`,
    "data-type": categoryOf(mention),
    "data-scope": mention.scope,
  };
  return mention.url === null
    ? element("span", { ...looks, role: "button", tabindex: "0", "aria-haspopup": "dialog" }, mention.text)
    : element("a", { ...looks, ...linkTo(mention.url) }, mention.text);
}
