import { createLinker, ScopelinkError } from "../index.js";
import type { Kind, Language, Linker, LinkerOptions } from "../types.js";
import { readTextFile } from "../ui/text-file.js";

export interface WidgetOptions extends Pick<LinkerOptions, "bundle" | "languages" | "entities" | "blocked" | "assets"> {
  /** The elements to link, now and when they are added. Default `"article, main"`. */
  selector?: string;
  /** A selector for elements to leave alone. */
  exclude?: string;
  /** The text's language, which is then loaded. Default: detect it among `languages`. */
  lang?: Language | "auto";
  kinds?: readonly Kind[];
  threshold?: number;
  /** The links' `target`. Default `"_blank"`. */
  target?: string;
  /** The URL of a JSON or CSV file of your own entities, in place of `entities`. */
  entitiesUrl?: string | URL;
}

/** Reads a script tag's `data-*` attributes. The linker checks the values, and names the one that is wrong. */
export function optionsFromAttributes(data: DOMStringMap): WidgetOptions {
  const list = (value?: string) => value?.split(/[\s,]+/).filter(Boolean);
  const languages = list(data.lang ?? data.language)?.filter((code) => code !== "auto") as Language[] | undefined;
  return {
    selector: data.selector,
    exclude: data.exclude,
    bundle: data.bundle,
    languages,
    lang: languages?.length === 1 ? languages[0] : undefined,
    kinds: list(data.kinds) as Kind[] | undefined,
    threshold: data.threshold ? Number(data.threshold) : undefined,
    target: data.target,
    entitiesUrl: data.entities,
    blocked: data.blocked?.split("|").map((title) => title.trim()),
  };
}

export async function loadLinker(options: WidgetOptions, signal: AbortSignal): Promise<Linker> {
  const { bundle, lang, blocked, assets, entitiesUrl } = options;
  const languages = options.languages ?? (lang && lang !== "auto" ? [lang] : undefined);
  const entities = entitiesUrl ? await downloadEntities(entitiesUrl, signal) : options.entities;
  return createLinker({ bundle, languages, entities, blocked, assets, signal });
}

async function downloadEntities(url: string | URL, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new ScopelinkError("download", `${response.url}: HTTP ${response.status}`);
  return readTextFile(await response.blob(), response.url);
}
