import type { Pin, Span } from "../types.js";
import { moved } from "./passages.js";

/** A title, null for "no link", or undefined to leave the choice to the linker. */
export type Choice = string | null | undefined;

/** The reader's choices, which stay with their words as the text is edited. */
export class Pins {
  #pins: Pin[] = [];
  #text = "";

  get count(): number {
    return this.#pins.length;
  }

  has(span: Span): boolean {
    return this.#pins.some((pin) => pin.start === span.start && pin.end === span.end);
  }

  choose({ start, end }: Span, title: Choice): void {
    this.#pins = this.#pins.filter((pin) => pin.end <= start || pin.start >= end);
    if (title !== undefined) this.#pins.push({ start, end, title });
  }

  clear(): void {
    this.#pins = [];
  }

  /** The pins inside `span`, counted from its start. */
  within({ start, end }: Span): Pin[] {
    return this.#pins.filter((pin) => pin.start >= start && pin.end <= end).map((pin) => moved(pin, -start));
  }

  /** Moves the pins into a new version of the text, and drops those in the part that changed. */
  follow(text: string): void {
    const old = this.#text;
    this.#text = text;
    if (this.count === 0 || old === text) return;

    const shared = Math.min(old.length, text.length);
    let head = 0;
    while (head < shared && old[head] === text[head]) head++;
    let tail = 0;
    while (tail < shared && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    this.#pins = this.#pins.flatMap((pin) => {
      if (pin.end < head || (pin.end === head && !isLetter(text[head]))) return [pin];
      const shifted = moved(pin, text.length - old.length);
      const gap = pin.start - (old.length - tail);
      return gap > 0 || (gap === 0 && !isLetter(text[shifted.start - 1])) ? [shifted] : [];
    });
  }
}

/** A letter typed right beside a pinned word makes it another word. */
function isLetter(character = ""): boolean {
  return /[\p{L}\p{N}]/u.test(character);
}
