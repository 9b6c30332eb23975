import type { Linker, Mention } from "../types.js";
import type { Subject } from "../ui/card/index.js";
import { Reader, type Reading, type Settings } from "../ui/reader.js";
import { inSlices, type Steps } from "../ui/schedule.js";
import type { Mark, Splits } from "./splits.js";
import { readRegion, type Segment } from "./text.js";

/** What the regions of one widget share. */
export interface Surroundings {
  splits: Splits;
  settings: Settings;
  exclude?: string;
  signal: AbortSignal;
  /** Links again every region that is stale. */
  refresh(): Promise<void>;
}

type Plan = Map<Segment, { marks: Mark[]; mentions: Mention[] }>;

/** One element that matches the selector. It is linked as a text of its own. */
export class Region {
  stale = true;
  readonly #reader = new Reader();
  #reading?: Reading;
  #links = new Map<HTMLElement, Mention>();
  #marked = new Set<Text>();

  constructor(
    readonly root: Element,
    private readonly surroundings: Surroundings,
  ) {}

  get links(): HTMLElement[] {
    return [...this.#links.keys()];
  }

  async link(linker: Linker): Promise<void> {
    const { splits, settings, exclude, signal } = this.surroundings;
    this.stale = false;
    const { text, segments } = await inSlices(readRegion(this.root, exclude, splits), signal);
    const reading = await this.#reader.read(linker, text, settings);
    const plan = await inSlices(planFirstMentions(reading.mentions, segments), signal);
    this.#links = await inSlices(this.#apply(plan), signal);
    this.#reading = reading;
  }

  unlink(): void {
    for (const node of this.#marked) this.surroundings.splits.unmark(node);
  }

  subjectOf(link: HTMLElement): Subject | undefined {
    const mention = this.#links.get(link);
    if (!mention) return undefined;
    const reading = this.#reading!;
    return {
      mention,
      pinned: this.#reader.pins.has(mention),
      details: () => reading.details(mention),
      choose: async (choice) => {
        this.#reader.pins.choose(mention, choice);
        this.stale = true;
        await this.surroundings.refresh();
        return this.links.find((candidate) => this.#links.get(candidate)!.start === mention.start);
      },
    };
  }

  *#apply(plan: Plan): Steps<Map<HTMLElement, Mention>> {
    const { splits } = this.surroundings;
    const links = new Map<HTMLElement, Mention>();
    const marked = new Set<Text>();
    for (const [{ node, text }, { marks, mentions }] of plan) {
      // The page may have changed the node since it was read. That has made the region stale again.
      if (!node.isConnected || splits.textOf(node) !== text) continue;
      splits.mark(node, marks).forEach((link, index) => links.set(link, mentions[index]!));
      marked.add(node);
      yield;
    }
    for (const node of this.#marked) {
      if (!marked.has(node)) splits.unmark(node);
      yield;
    }
    this.#marked = marked;
    return links;
  }
}

/** Picks each entity's first mention that can be a link, and cuts it into one mark for each of its text nodes. */
function* planFirstMentions(mentions: Mention[], segments: Segment[]): Steps<Plan> {
  const plan: Plan = new Map();
  const linked = new Set<string>();
  let first = 0;
  for (const mention of mentions) {
    yield;
    const { start, end, url } = mention;
    while ((segments[first + 1]?.start ?? Infinity) <= start) first++;
    let last = first;
    while ((segments[last + 1]?.start ?? Infinity) < end) last++;
    const covered = segments.slice(first, last + 1).filter((segment) => segment.text);
    // Hidden text gets links for when it is shown, but does not take them from the text that is in view.
    const entity = `${covered[0]?.visible} ${url}`;
    if (url === null || linked.has(entity) || !covered.every((segment) => segment.linkable)) continue;
    linked.add(entity);
    for (const segment of covered) {
      const entry = plan.get(segment) ?? { marks: [], mentions: [] };
      plan.set(segment, entry);
      entry.mentions.push(mention);
      entry.marks.push({
        start: Math.max(start - segment.start, 0),
        end: Math.min(end - segment.start, segment.text.length),
        url,
        leads: segment === covered[0],
      });
    }
  }
  return plan;
}
