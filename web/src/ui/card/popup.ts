import { element, styleSheet } from "../dom.js";
import { CARD_STYLE } from "./style.js";

const GAP = 8;

/** The floating box of a card. It is in the document only while it shows. */
export class Popup {
  readonly host = document.createElement("scopelink-card");
  readonly #shadow = this.host.attachShadow({ mode: "open" });
  readonly #box = element("div", { class: "card", role: "dialog", popover: "manual", lang: "en" });

  constructor() {
    this.#shadow.adoptedStyleSheets = [styleSheet(CARD_STYLE)];
    this.#shadow.append(this.#box);
  }

  get hasFocus(): boolean {
    return this.#shadow.activeElement !== null;
  }

  show(anchor: HTMLElement, content: HTMLElement[], byKeyboard: boolean): void {
    this.#box.replaceChildren(...content);
    this.#box.setAttribute("aria-label", `About ${anchor.textContent}`);
    this.#box.classList.toggle("dark", isOnDarkPage(anchor));
    this.#box.classList.toggle("keyboard", byKeyboard);
    // Outside the body, where no framework and no `:last-child` rule notices it. A modal dialog would make that inert.
    (anchor.closest("dialog") ?? document.documentElement).append(this.host);
    this.#box.showPopover?.();
    this.place(anchor);
  }

  hide(): void {
    this.host.remove();
  }

  /** Below the anchor, or above it where only that side has room. */
  place(anchor: HTMLElement): void {
    const { style } = this.#box;
    const { top, bottom, left } = anchor.getBoundingClientRect();
    const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
    const goesBelow = this.#box.scrollHeight <= below || below >= above;
    style.maxHeight = `${goesBelow ? below : above}px`;
    style.top = `${goesBelow ? bottom + GAP : top - GAP - this.#box.offsetHeight}px`;
    const rightmost = document.documentElement.clientWidth - this.#box.offsetWidth - GAP;
    style.left = `${Math.max(GAP, Math.min(left - 2 * GAP, rightmost))}px`;
  }

  /** Moves the focus to the next or previous control, round and round. */
  moveFocus(step: 1 | -1): void {
    const controls = [...this.#box.querySelectorAll<HTMLElement>("a, button")];
    const current = controls.findIndex((control) => control === this.#shadow.activeElement);
    controls.at((current + step) % controls.length)?.focus();
  }
}

/** The card follows the page's own theme, which need not be the system's: light text means a dark page. */
function isOnDarkPage(anchor: HTMLElement): boolean {
  const { color } = getComputedStyle(anchor.parentElement ?? anchor);
  const green = /^rgba?\(\d+, (\d+)/.exec(color)?.[1];
  return green ? Number(green) > 140 : matchMedia("(prefers-color-scheme: dark)").matches;
}
