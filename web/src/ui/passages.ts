import type { Span } from "../types.js";

/** Where to cut, from the best place to the worst. */
const BREAKS = ["\n\n", "\n", ". ", "。", " "];

/** Covers `text` with spans of at most `limit` units, cut between paragraphs or sentences where it can. */
export function* passages(text: string, limit: number): Generator<Span> {
  let start = 0;
  while (text.length - start > limit) {
    const end = cutBetween(text, start + (limit >> 1), start + limit);
    yield { start, end };
    start = end;
  }
  yield { start, end: text.length };
}

function cutBetween(text: string, from: number, to: number): number {
  const window = text.slice(from, to);
  const mark = BREAKS.find((candidate) => window.includes(candidate));
  if (mark) return from + window.lastIndexOf(mark) + mark.length;
  const splitsPair = (text.codePointAt(to - 1) ?? 0) > 0xffff;
  return splitsPair ? to - 1 : to;
}

export function moved<Moved extends Span>(span: Moved, by: number): Moved {
  return { ...span, start: span.start + by, end: span.end + by };
}
