/** The package's public types. Offsets are UTF-16 units, as `String.prototype.slice` takes them. */
import type { ENTITY_TYPES, KINDS, LANGUAGES, MODELS, SCOPES } from "./names.js";

export type Language = (typeof LANGUAGES)[number];
export type Kind = (typeof KINDS)[number];
export type EntityType = (typeof ENTITY_TYPES)[number];
export type Scope = (typeof SCOPES)[number];
/** The settings that the two papers compare. */
export type Model = (typeof MODELS)[number];

export interface Span {
  start: number;
  end: number;
}

/** Files by their path in the package's folder, each as a URL or as its bytes. */
export type Assets = Record<string, string | URL | Uint8Array>;

export interface LinkerOptions {
  /** `"lite"` (the default), `"full"`, or the URL of a bundle's folder. In Node, a path too. */
  bundle?: "lite" | "full" | (string & {}) | URL;
  /** English is always loaded. */
  languages?: readonly Language[];
  /** Link off the calling thread. Default true; where no worker can start, the calling thread links. */
  worker?: boolean;
  onProgress?: (progress: Progress) => void;
  /** Stops the loading. */
  signal?: AbortSignal;
  /** Your own entities, which compete with Wikipedia's: a list, or the text of a JSON or CSV file. */
  entities?: readonly OwnEntity[] | string;
  /** Titles of articles never to link to. */
  blocked?: readonly string[];
  /**
   * Where `scopelink.wasm`, `worker.js` and `bundles/NAME/…` are, if not beside this module:
   * the URL of their folder, or the files one by one.
   */
  assets?: string | URL | Assets;
}

/** Bytes as they are downloaded. Cached files count as loaded. */
export interface Progress {
  loaded: number;
  total: number;
}

export interface OwnEntity {
  name: string;
  /** http, https or relative. */
  url: string;
  aliases?: readonly string[];
  /** Tells the entity from its namesakes. */
  description?: string;
  type?: EntityType;
}

/** Options that do not refer to places in one text. */
export interface LinkAllOptions {
  /** Default `"auto"`. */
  lang?: Language | "auto";
  /** Default `["name", "concept"]`. */
  kinds?: readonly Kind[];
  /** From 0 to 1. Below it, a name stays with a null title and a concept is dropped. */
  threshold?: number;
  /** How many candidates to list for each mention. Above 0, articles also get their descriptions. */
  candidates?: number;
  explain?: boolean;
  model?: Model;
  /** Rejects the call at once, and skips its work if that has not begun. */
  signal?: AbortSignal;
}

export interface LinkOptions extends LinkAllOptions {
  /** Link exactly these, whatever `threshold` and `kinds` say. They may overlap. */
  spans?: readonly Span[];
  /** Choices that the solver must keep. */
  pins?: readonly Pin[];
}

export interface Pin extends Span {
  /** Null pins "no link". */
  title: string | null;
}

export interface Linked {
  /** An ISO 639-1 code, or `"und"`. Text in a language that is not loaded has no mentions. */
  lang: string;
  mentions: Mention[];
}

/** An English Wikipedia article, or one of your own entities. */
export interface Article {
  title: string;
  url: string;
  /** The Wikidata id, such as `"Q90"`. */
  qid: string | null;
  /** The title in the text's language, where that is not English and has the article. */
  localTitle?: string;
  /** With `candidates` above 0, for the best-known entities. */
  description?: string;
}

export interface Mention extends Span, Omit<Article, "title" | "url"> {
  text: string;
  kind: Kind;
  /** Null for a concept. */
  type: EntityType | null;
  /** Null for a name that has no article. */
  title: string | null;
  url: string | null;
  /** The probability that a careful editor would link this span to this article. */
  confidence: number;
  scope: Scope;
  /** Mentions of one entity share it, linked or not. */
  cluster: number;
  /** With the option `candidates`; best first. */
  candidates?: Candidate[];
  /** With the option `explain`. */
  explanation?: Explanation;
}

export interface Candidate extends Article {
  /** The probability that the span means this article. */
  probability: number;
}

/** Why a mention got its link. */
export interface Explanation {
  /** The form of the mention that found the article. */
  query: string;
  /** Feature value times weight, under the chosen scope. */
  contributions: { feature: string; value: number }[];
  /** The mentions that gave the evidence. */
  attended: (Span & { weight: number })[];
}

export interface Linker {
  link(text: string, options?: LinkOptions): Promise<Linked>;
  /** Links a collection. Cluster ids hold across its texts. */
  linkAll(texts: readonly string[], options?: LinkAllOptions): Promise<Linked[]>;
  /** Ends the worker and frees the memory. Pending and later calls reject. */
  dispose(): void;
}
