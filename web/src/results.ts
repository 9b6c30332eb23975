/** Makes plain objects of packed results, reading in the order that `wasm/src/results.rs` writes. */
import type { Packed } from "./engine/protocol.js";
import { ENTITY_TYPES, KINDS, SCOPES } from "./names.js";
import type { Article, Explanation, Linked, Mention } from "./types.js";

export class ResultReader {
  readonly #numbers: Uint32Array;
  readonly #floats: Float32Array;
  readonly #strings: string;
  readonly #withCandidates: boolean;
  #nextNumber = 0;
  #nextUnit = 0;
  #articles: Article[] = [];

  constructor([numbers, strings]: Packed, withCandidates: boolean) {
    this.#withCandidates = withCandidates;
    this.#numbers = numbers;
    this.#floats = new Float32Array(numbers.buffer);
    this.#strings = strings;
  }

  /** The result for the next text. */
  read(text: string): Linked {
    this.#articles = [];
    return { lang: this.#string(), mentions: this.#list(() => this.#mention(text)) };
  }

  #mention(text: string): Mention {
    const start = this.#number();
    const end = this.#number();
    const article = this.#article();
    const mention: Mention = {
      start,
      end,
      text: text.slice(start, end),
      kind: KINDS[this.#number()]!,
      type: ENTITY_TYPES[this.#number() - 1] ?? null,
      title: article?.title ?? null,
      url: article?.url ?? null,
      qid: article?.qid ?? null,
      confidence: this.#float(),
      scope: SCOPES[this.#number()]!,
      cluster: this.#number(),
    };
    if (article?.localTitle) mention.localTitle = article.localTitle;
    if (article?.description) mention.description = article.description;
    const candidates = this.#list(() => ({ ...this.#article()!, probability: this.#float() }));
    if (this.#withCandidates) mention.candidates = candidates;
    if (this.#number()) mention.explanation = this.#explanation();
    return mention;
  }

  #explanation(): Explanation {
    return {
      query: this.#string(),
      contributions: this.#list(() => ({ feature: this.#string(), value: this.#float() })),
      attended: this.#list(() => ({ start: this.#number(), end: this.#number(), weight: this.#float() })),
    };
  }

  #article(): Article | undefined {
    const number = this.#number();
    if (number <= this.#articles.length) return number ? this.#articles[number - 1] : undefined;
    const [title, url, qid] = [this.#string(), this.#string(), this.#number()];
    const [localTitle, description] = [this.#string(), this.#string()];
    const article: Article = { title, url, qid: qid ? `Q${qid}` : null };
    if (localTitle) article.localTitle = localTitle;
    if (description) article.description = description;
    this.#articles.push(article);
    return article;
  }

  #list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.#number(); left > 0; left--) items.push(read());
    return items;
  }

  #string(): string {
    return this.#strings.slice(this.#nextUnit, (this.#nextUnit += this.#number()));
  }

  #number(): number {
    return this.#numbers[this.#nextNumber++]!;
  }

  /** To four decimals, as the command prints it. Adding 0 turns -0 into 0. */
  #float(): number {
    return Math.round(this.#floats[this.#nextNumber++]! * 1e4) / 1e4 + 0;
  }
}
