import type { Span } from "../types.js";
import { element, linkTo } from "../ui/dom.js";

/** The part of a link that lies in one text node. */
export interface Mark extends Span {
  url: string;
  /** False for the later parts of a mention that crosses inline markup. */
  leads: boolean;
}

/**
 * A text node of the page with links in it. Frameworks keep references to their text nodes, so the node stays where
 * it is, cut down to `head`, and the rest of its text follows in nodes of ours.
 */
interface Split {
  node: Text;
  text: string;
  head: string;
  /** Ends with an empty text node, whose loss tells `normalize()` from the removal of `node`. */
  added: ChildNode[];
  links: HTMLAnchorElement[];
  marks: string;
  /** The page has given `node` a new text. */
  overwritten: boolean;
}

/** Puts links into the page's text nodes, and takes them out as soon as the page touches those nodes. */
export class Splits {
  readonly #splits = new Map<Node, Split>();
  readonly #addedBy = new WeakMap<Node, Split>();
  readonly #observer = new MutationObserver((records) => this.#giveWay(records));

  constructor(
    private readonly target: string | undefined,
    private readonly onPageChange: (records: MutationRecord[]) => void,
  ) {
    this.#observer.observe(document, { childList: true, characterData: true, subtree: true });
  }

  isAdded(node: Node): boolean {
    return this.#addedBy.has(node);
  }

  /** The text that the page gave to `node`. */
  textOf(node: Text): string {
    return this.#splits.get(node)?.text ?? node.data;
  }

  /** Makes `marks` the only links in `node`, and gives their elements. */
  mark(node: Text, marks: Mark[]): HTMLAnchorElement[] {
    const key = JSON.stringify(marks);
    if (this.#splits.get(node)?.marks !== key) {
      this.unmark(node);
      this.#unobserved(() => this.#split(node, marks, key));
    }
    return this.#splits.get(node)!.links;
  }

  unmark(node: Text): void {
    this.#unobserved(() => this.#join(this.#splits.get(node)));
  }

  /** Restores every text node, and stops watching. */
  undo(): void {
    this.#unobserved(() => this.#splits.forEach((split) => this.#join(split)));
    this.#observer.disconnect();
  }

  #split(node: Text, marks: Mark[], key: string): void {
    const text = node.data;
    const links: HTMLAnchorElement[] = [];
    const added = marks.flatMap(({ start, end, url, leads }, index) => {
      const link = element("a", { class: "scopelink", ...linkTo(url, this.target) }, text.slice(start, end));
      if (!leads) link.tabIndex = -1;
      links.push(link);
      const after = text.slice(end, marks[index + 1]?.start);
      return after ? [link, new Text(after)] : [link];
    });
    added.push(new Text());
    const split = { node, text, head: text.slice(0, marks[0]!.start), added, links, marks: key, overwritten: false };
    this.#splits.set(node, split);
    for (const piece of added) this.#addedBy.set(piece, split);
    node.data = split.head;
    node.after(...added);
  }

  #join(split: Split | undefined): void {
    if (!split) return;
    const { node, text, head, added, links } = split;
    this.#splits.delete(node);
    for (const piece of added) this.#addedBy.delete(piece);
    if (isEditedInPlace(split)) {
      for (const link of links) link.replaceWith(...link.childNodes);
    } else {
      for (const piece of added) piece.remove();
      if (!split.overwritten && node.data === head) node.data = text;
    }
  }

  /** Runs before the browser paints, so a reader never sees old links beside new text. */
  #giveWay(records: MutationRecord[]): void {
    if (records.length === 0) return;
    const touched = new Set<Split | undefined>();
    for (const { target, removedNodes, previousSibling, nextSibling } of records) {
      const written = this.#splits.get(target);
      if (written) written.overwritten = true;
      const insertedBefore = previousSibling && nextSibling ? [nextSibling] : [];
      for (const node of [target, ...removedNodes]) touched.add(this.#splits.get(node) ?? this.#addedBy.get(node));
      for (const node of insertedBefore) touched.add(this.#addedBy.get(node));
    }
    for (const split of touched) this.#join(split);
    this.#observer.takeRecords();
    this.onPageChange(records);
  }

  #unobserved(write: () => void): void {
    this.#giveWay(this.#observer.takeRecords());
    write();
    this.#observer.takeRecords();
  }
}

/**
 * Whether a script has worked on the text as it now stands, as `normalize()` and highlighters do.
 * Then our nodes hold text that the page wants to keep.
 */
function isEditedInPlace({ node, text, head, added, overwritten }: Split): boolean {
  if (added.every((piece) => !piece.parentNode)) return false;
  const parent = added[0]!.parentNode;
  const isWhole =
    added.every((piece) => piece.parentNode === parent) &&
    added.map((piece) => piece.textContent).join("") === text.slice(head.length);
  const headWasCut = overwritten && node.parentNode === parent && node.nextSibling !== added[0] && head.startsWith(node.data);
  return !isWhole || headWasCut;
}
