import type { Linked, Linker, LinkOptions, Mention } from "../types.js";
import { moved, passages } from "./passages.js";
import { Pins } from "./pins.js";
import { sleep, SLICE_MS } from "./schedule.js";

/** About 6,000 words: the most whose result the main thread takes from the worker without a stall. */
export const PASSAGE_LENGTH = 40_000;
const CANDIDATES = 5;

export type Settings = Pick<LinkOptions, "lang" | "kinds" | "threshold">;

export interface Reading extends Linked {
  text: string;
  /** What the linking took, with known passages at what they took then. */
  milliseconds: number;
  /** The same mention with its description and candidates, which cost too much to fetch for every keystroke. */
  details(mention: Mention, explain?: boolean): Promise<Mention>;
}

/** Links the versions of one changing text. Of a long text, only the passages that changed are linked again. */
export class Reader {
  readonly pins = new Pins();
  #linker?: Linker;
  #known = new Map<string, Passage>();

  async read(linker: Linker, text: string, settings: Settings): Promise<Reading> {
    if (linker !== this.#linker) {
      this.#known.clear();
      // Another linker may lack the pinned titles.
      this.pins.clear();
    }
    this.#linker = linker;
    this.pins.follow(text);

    const current = new Map<string, Passage>();
    const placed: { start: number; passage: Passage }[] = [];
    const mentions: Mention[] = [];
    const clusters = new Map<string, number>();
    let lang: string | undefined;
    let milliseconds = 0;
    let paused = performance.now();
    for (const span of passages(text, PASSAGE_LENGTH)) {
      // Known passages never wait for the worker, so a book of them would be one long task.
      if (span.start > 0 && performance.now() - paused > SLICE_MS) paused = await sleep(0).then(() => performance.now());
      const words = text.slice(span.start, span.end);
      const options = { ...settings, pins: this.pins.within(span) };
      const key = JSON.stringify(options) + words;
      const passage = this.#known.get(key) ?? new Passage(linker, words, options);
      const linked = await passage.link();
      current.set(key, passage);
      placed.push({ start: span.start, passage });
      lang ??= linked.lang;
      milliseconds += passage.milliseconds;
      for (const mention of linked.mentions) {
        // Across passages, only a shared article shows that two mentions are of one entity.
        const entity = (text.length > PASSAGE_LENGTH && mention.url) || `${span.start} ${mention.cluster}`;
        if (!clusters.has(entity)) clusters.set(entity, clusters.size);
        mentions.push({ ...moved(mention, span.start), cluster: clusters.get(entity)! });
      }
    }
    this.#known = current;

    const details = async (mention: Mention, explain = false) => {
      const { start, passage } = placed.findLast((place) => place.start <= mention.start)!;
      const linked = await passage.link({ candidates: CANDIDATES, explain });
      const { description, candidates, explanation } = linked.mentions.find((m) => m.start + start === mention.start)!;
      const attended = explanation?.attended.map((span) => moved(span, start)) ?? [];
      return { ...mention, description, candidates, explanation: explanation && { ...explanation, attended } };
    };
    return { text, lang: lang!, mentions, milliseconds, details };
  }
}

/** A stretch of text that is linked at most once for each level of detail. */
class Passage {
  milliseconds = 0;
  readonly #results = new Map<string, Promise<Linked>>();

  constructor(
    private readonly linker: Linker,
    private readonly text: string,
    private readonly options: LinkOptions,
  ) {}

  async link(detail: LinkOptions = {}): Promise<Linked> {
    const key = JSON.stringify(detail);
    const began = performance.now();
    if (!this.#results.has(key)) this.#results.set(key, this.linker.link(this.text, { ...this.options, ...detail }));
    const linked = await this.#results.get(key)!;
    this.milliseconds ||= performance.now() - began;
    return linked;
  }
}
