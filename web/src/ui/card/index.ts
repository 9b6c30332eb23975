import type { Mention } from "../../types.js";
import { spokenSummary } from "../labels.js";
import type { Choice } from "../pins.js";
import { cardContent } from "./content.js";
import { Popup } from "./popup.js";

const OPEN_DELAY_MS = 160;
/** Long enough for the pointer to cross from a mention to its card. */
const CLOSE_DELAY_MS = 260;

/** What a card is about. */
export interface Subject {
  mention: Mention;
  pinned: boolean;
  details(): Promise<Mention>;
  /** Pins the choice, links again, and gives the mention's new element if it still has one. */
  choose(choice: Choice): Promise<HTMLElement | undefined>;
}

interface Options {
  /** Matches the elements of mentions. */
  selector: string;
  subjectOf(anchor: HTMLElement): Subject | undefined;
  target?: string;
  /** The milliseconds that the pointer must rest on a mention, if not the usual. */
  hoverDelay?: () => number | undefined;
  /** Removes the cards and their listeners. */
  signal?: AbortSignal;
}

type Input = "mouse" | "touch" | "keyboard";

/** Shows a card for the mention that is hovered, focused or tapped. */
export class Cards {
  readonly #popup = new Popup();
  #anchor?: HTMLElement;
  #openedBy?: Input;
  #lastPointer: Input = "mouse";
  #timer?: ReturnType<typeof setTimeout>;
  #shown = Promise.resolve();

  constructor(private readonly options: Options) {
    const { signal } = options;
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, listener, { capture: true, signal });
    on("pointerover", (event) => this.#hover(event));
    on("pointerdown", (event) => {
      this.#lastPointer = event.pointerType === "mouse" ? "mouse" : "touch";
      if (!this.#isInCard(event) && !this.#anchorAt(event)) this.close();
    });
    on("click", (event) => this.#click(event));
    on("focusin", (event) => this.#focus(event));
    on("keydown", (event) => this.#key(event));
    for (const type of ["scroll", "resize"] as const) on(type, () => this.follow());
    signal?.addEventListener("abort", () => this.close());
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#anchor?.removeAttribute("aria-description");
    this.#anchor = undefined;
    this.#popup.hide();
  }

  /** Keeps the card at its mention, and closes it when that is gone. */
  follow(): void {
    if (this.#anchor?.isConnected) this.#popup.place(this.#anchor);
    else if (this.#anchor) this.close();
  }

  #open(anchor: HTMLElement, input: Input): void {
    const subject = this.options.subjectOf(anchor);
    this.close();
    if (!subject) return;
    this.#anchor = anchor;
    this.#openedBy = input;
    anchor.setAttribute("aria-description", spokenSummary(subject.mention));
    const choose = (choice: Choice) => void this.#choose(subject, choice, input);
    const context = { pinned: subject.pinned, target: this.options.target, choose };
    // Details fail only when the linker has just been replaced or stopped; the bare mention still makes a card.
    this.#shown = subject
      .details()
      .catch(() => subject.mention)
      .then((mention) => {
        if (this.#anchor === anchor) this.#popup.show(anchor, cardContent(mention, context), input === "keyboard");
      });
  }

  async #choose(subject: Subject, choice: Choice, input: Input): Promise<void> {
    const anchor = await subject.choose(choice);
    this.close();
    anchor?.focus({ preventScroll: true });
    if (anchor) this.#open(anchor, input);
  }

  #hover(event: PointerEvent): void {
    if (event.pointerType !== "mouse") return;
    clearTimeout(this.#timer);
    const anchor = this.#anchorAt(event);
    if (this.#isInCard(event) || anchor === this.#anchor || this.#popup.hasFocus) return;
    const delay = this.options.hoverDelay?.() ?? OPEN_DELAY_MS;
    if (anchor) this.#timer = setTimeout(() => this.#open(anchor, "mouse"), delay);
    else if (this.#openedBy === "mouse") this.#timer = setTimeout(() => this.close(), CLOSE_DELAY_MS);
  }

  /** A first tap opens the card; a second, or a mouse click, follows the link. */
  #click(event: MouseEvent): void {
    const anchor = this.#anchorAt(event);
    const isTap = this.#lastPointer === "touch" && event.detail > 0;
    if (!anchor || anchor === this.#anchor || (anchor.hasAttribute("href") && !isTap)) return;
    event.preventDefault();
    this.#open(anchor, this.#lastPointer);
  }

  #focus(event: FocusEvent): void {
    const anchor = this.#anchorAt(event);
    if (this.#isInCard(event) || anchor === this.#anchor) return;
    if (anchor?.matches(":focus-visible")) this.#open(anchor, "keyboard");
    else this.close();
  }

  #key(event: KeyboardEvent): void {
    const { key } = event;
    if (key === "Escape" && this.#anchor) {
      if (this.#popup.hasFocus) this.#anchor.focus();
      this.close();
    } else if (this.#popup.hasFocus) {
      if (!["Tab", "ArrowDown", "ArrowUp"].includes(key)) return;
      this.#popup.moveFocus(key === "ArrowUp" || event.shiftKey ? -1 : 1);
    } else {
      const anchor = this.#anchorAt(event);
      const enters = key === "ArrowDown" || (!anchor?.hasAttribute("href") && (key === "Enter" || key === " "));
      if (!anchor || !enters) return;
      if (anchor !== this.#anchor) this.#open(anchor, "keyboard");
      void this.#shown.then(() => this.#popup.moveFocus(1));
    }
    event.preventDefault();
  }

  #anchorAt({ target }: Event): HTMLElement | undefined {
    const anchor = target instanceof Element ? target.closest<HTMLElement>(this.options.selector) : null;
    return anchor && this.options.subjectOf(anchor) ? anchor : undefined;
  }

  #isInCard(event: Event): boolean {
    return event.target === this.#popup.host;
  }
}
