import type { Explanation, Mention } from "../types.js";
import { element } from "../ui/dom.js";
import { percent, SCOPE_MEANINGS } from "../ui/labels.js";
import type { Reading } from "../ui/reader.js";
import { drawArcs, type Evidence } from "./arcs.js";
import { byId } from "./elements.js";
import type { ResultView } from "./result.js";

const FEATURES_SHOWN = 9;
const EVIDENCE_SHOWN = 5;
/** A pointer that only crosses a mention does not select it. */
const REST_MS = 100;

/** Explains the mention that was last pointed at: its features in the side panel, its evidence as arcs. */
export class WhyView {
  readonly #panel = byId("why");
  #reading?: Reading;
  #selected?: Mention;
  #arcs: Parameters<typeof drawArcs> = [undefined, []];

  constructor(private readonly result: ResultView) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    for (const type of ["pointerover", "focusin"]) {
      addEventListener(type, ({ target }) => {
        clearTimeout(timer);
        const mention = result.mentionOf(target as HTMLElement);
        if (mention && this.#reading) timer = setTimeout(() => void this.#select(mention), REST_MS);
      });
    }
    new ResizeObserver(() => drawArcs(...this.#arcs)).observe(byId("result"));
  }

  /** Without a reading, the view is put away. */
  show(reading: Reading | undefined): void {
    this.#reading = reading;
    this.#panel.hidden = !reading;
    const mentions = reading?.mentions ?? [];
    const kept = mentions.find(({ start }) => start === this.#selected?.start);
    void this.#select(kept ?? mentions.find(({ url }) => url !== null));
  }

  async #select(mention: Mention | undefined): Promise<void> {
    this.#selected = mention;
    // Details fail only when the linker has just been replaced, and then a new reading follows.
    const details = mention && (await this.#reading?.details(mention, true).catch(() => undefined));
    if (mention !== this.#selected) return;

    const attended = (details?.explanation?.attended ?? []).toSorted((a, b) => b.weight - a.weight);
    const evidence = attended.slice(0, EVIDENCE_SHOWN).map((span) => ({ ...span, mark: this.result.markAt(span) }));
    const mark = details && this.result.markAt(details);
    this.#arcs[0]?.classList.remove("explained");
    mark?.classList.add("explained");
    this.#arcs = [mark, evidence.filter((entry): entry is typeof entry & Evidence => entry.mark !== undefined)];
    drawArcs(...this.#arcs);

    if (!details) return this.#panel.replaceChildren(element("p", { class: "empty" }, "Point at a link to see why it was chosen."));
    const evidenceRows = evidence.map(({ start, end, weight }) => bar(this.#reading!.text.slice(start, end), weight, percent(weight)));
    this.#panel.replaceChildren(
      heading(details),
      ...section("What counted", featureRows(details.explanation)),
      ...section("Evidence from", evidenceRows),
    );
  }
}

function heading({ text, title, scope, explanation }: Mention): HTMLElement {
  const query = explanation?.query;
  const lookUp = query && query.toLowerCase() !== text.toLowerCase() ? ` Looked up as “${query}”.` : "";
  return element(
    "div",
    { class: "verdict" },
    element("p", {}, `“${text}” → `, element("strong", {}, title ?? "no article")),
    element("p", {}, `${SCOPE_MEANINGS[scope]}: ${scope} scope.${lookUp}`),
  );
}

function section(title: string, rows: HTMLElement[]): HTMLElement[] {
  return rows.length > 0 ? [element("h3", {}, title), element("dl", {}, ...rows)] : [];
}

/** The largest contributions, from the most in favour to the most against, and the sum of the rest. */
function featureRows(explanation: Explanation | undefined): HTMLElement[] {
  const bySize = (explanation?.contributions ?? []).toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value));
  const shown = bySize.slice(0, FEATURES_SHOWN).sort((a, b) => b.value - a.value);
  const rest = bySize.slice(FEATURES_SHOWN);
  if (rest.length > 0) shown.push({ feature: `${rest.length} others`, value: rest.reduce((sum, { value }) => sum + value, 0) });
  const largest = Math.max(...shown.map(({ value }) => Math.abs(value))) || 1;
  return shown.map(({ feature, value }) =>
    bar(feature, value / largest, `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`),
  );
}

function bar(label: string, share: number, figure: string): HTMLElement {
  const row = element("div", { class: share < 0 ? "against" : "" }, element("dt", {}, label), element("dd", {}, figure));
  row.style.setProperty("--share", percent(Math.abs(share)));
  return row;
}
