import type { Linker } from "../types.js";
import { Cards } from "../ui/card/index.js";
import { styleSheet } from "../ui/dom.js";
import { oneAtATime } from "../ui/schedule.js";
import { loadLinker, type WidgetOptions } from "./options.js";
import { Region, type Surroundings } from "./region.js";
import { Splits } from "./splits.js";
import { LINK_STYLE } from "./style.js";

/** The least time between two passes over a page that keeps changing. */
const FOLLOW_DELAY_MS = 200;

export interface Widget {
  /** Settles after the first pass, with the links made: none under Save-Data, or if undone before then. */
  done: Promise<HTMLElement[]>;
  /** Restores the page's DOM, and frees the linker. */
  undo(): void;
}

/** The `detail` of the `scopelink:done` event, which `document` gets after each pass. */
export interface DoneDetail {
  links: HTMLElement[];
  undo(): void;
}

/** Links the text of the page in place. */
export function linkPage(options: WidgetOptions = {}): Widget {
  const page = new LinkedPage(options);
  return { done: page.start(), undo: page.undo };
}

/** Two widgets on one element would take each other's links for the page's edits, without end. */
const taken = new Set<Element>();

class LinkedPage {
  readonly #stop = new AbortController();
  readonly #regions = new Map<Element, Region>();
  readonly #selector: string;
  #linker?: Linker;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: WidgetOptions) {
    this.#selector = options.selector ?? "article, main";
  }

  readonly undo = (): void => this.#stop.abort();

  async start(): Promise<HTMLElement[]> {
    await pageIsIdle();
    if (this.#stop.signal.aborted) return [];
    if (savesData()) return this.#announce();
    await this.#attach().refresh();
    return this.#links();
  }

  #attach(): Surroundings {
    const { signal } = this.#stop;
    const { lang, kinds, threshold, exclude, target } = this.options;
    const splits = new Splits(target, (records) => {
      if (!this.#noteChanges(records)) return;
      this.#timer ??= setTimeout(() => {
        this.#timer = undefined;
        surroundings.refresh().catch(reportError);
      }, FOLLOW_DELAY_MS);
    });
    const cards = new Cards({
      selector: "a.scopelink",
      subjectOf: (link) => this.#regionAround(link)?.subjectOf(link),
      target,
      signal,
    });
    const refresh = oneAtATime(() => this.#pass(surroundings).then(() => cards.follow(), (error) => this.#fail(error)));
    const surroundings = { splits, settings: { lang, kinds, threshold }, exclude, signal, refresh };

    const sheet = styleSheet(LINK_STYLE);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    signal.addEventListener("abort", () => {
      splits.undo();
      clearTimeout(this.#timer);
      for (const region of this.#regions.values()) this.#drop(region);
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((adopted) => adopted !== sheet);
      this.#linker?.dispose();
    });
    return surroundings;
  }

  async #pass(surroundings: Surroundings): Promise<void> {
    const roots = new Set(this.#findRoots());
    for (const region of this.#regions.values()) if (!roots.has(region.root)) this.#drop(region);
    for (const root of roots) {
      if (taken.has(root)) continue;
      taken.add(root);
      this.#regions.set(root, new Region(root, surroundings));
    }
    for (const region of this.#regions.values()) {
      this.#linker ??= await loadLinker(this.options, surroundings.signal);
      if (region.stale) await region.link(this.#linker);
    }
    this.#announce();
  }

  /** The outermost matches of the selector, less those that overlap another widget's. */
  #findRoots(): Element[] {
    const others = [...taken].filter((root) => !this.#regions.has(root));
    return [...document.querySelectorAll(this.#selector)].filter(
      (root) =>
        !root.parentElement?.closest(this.#selector) &&
        !others.some((other) => other.contains(root) || root.contains(other)),
    );
  }

  #drop(region: Region): void {
    region.unlink();
    taken.delete(region.root);
    this.#regions.delete(region.root);
  }

  /** Marks the regions that the page has changed, and says whether there is anything to do. */
  #noteChanges(records: MutationRecord[]): boolean {
    const holdsRoot = (node: Node) =>
      node instanceof Element && (node.matches(this.#selector) || node.querySelector(this.#selector) !== null);
    let changed = false;
    for (const { target, addedNodes, removedNodes } of records) {
      const region = this.#regionAround(target);
      if (region) region.stale = true;
      changed ||= region !== undefined || [...addedNodes, ...removedNodes].some(holdsRoot);
    }
    return changed;
  }

  #regionAround(node: Node | null): Region | undefined {
    while (node && !this.#regions.has(node as Element)) node = node.parentNode;
    return this.#regions.get(node as Element);
  }

  #links(): HTMLElement[] {
    return [...this.#regions.values()].flatMap((region) => region.links);
  }

  #announce(): HTMLElement[] {
    const detail: DoneDetail = { links: this.#links(), undo: this.undo };
    document.dispatchEvent(new CustomEvent("scopelink:done", { detail, bubbles: true }));
    return detail.links;
  }

  /** A widget that fails leaves the page as it found it. */
  #fail(error: unknown): void {
    if (this.#stop.signal.aborted) return;
    this.undo();
    document.dispatchEvent(new CustomEvent("scopelink:error", { detail: { error }, bubbles: true }));
    throw error;
  }
}

function savesData(): boolean {
  return (navigator as { connection?: { saveData?: boolean } }).connection?.saveData === true;
}

async function pageIsIdle(): Promise<void> {
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded, { once: true }));
  await new Promise((idle) => {
    // Safari has no idle callbacks.
    if (typeof requestIdleCallback === "function") requestIdleCallback(idle, { timeout: 3000 });
    else setTimeout(idle, 200);
  });
}
