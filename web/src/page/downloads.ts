/** The buttons that load another bundle, a language or the user's own entities. Nothing else starts a download. */

import type { Language } from "../types.js";
import { button, element } from "../ui/dom.js";
import { readTextFile } from "../ui/text-file.js";
import { byId, onFilePicked } from "./elements.js";
import { dismiss, notify, notifyError } from "./notices.js";
import { isOfflineFile, megabytes, offer } from "./offer.js";
import type { LinkerHolder, Setup } from "./setup.js";

const inEnglish = new Intl.DisplayNames("en", { type: "language" });

export function showDownloads(holder: LinkerHolder): void {
  const chip = (label: string, bytes: number, isIn: (setup: Setup) => boolean, change: () => Partial<Setup>) => {
    const size = element("small", {}, megabytes(bytes));
    const built = button({ class: "chip" }, () => void holder.change(change()), `${label} `, size);
    holder.addEventListener("change", () => {
      const isLoaded = holder.setup !== undefined && isIn(holder.setup);
      built.setAttribute("aria-pressed", String(isLoaded));
      built.classList.toggle("loading", !isLoaded && holder.wanted !== undefined && isIn(holder.wanted));
    });
    return built;
  };
  const bundles = Object.entries(offer.bundles).map(([bundle, bytes]) =>
    chip(bundle, bytes, (setup) => setup.bundle === bundle, () => ({ bundle })),
  );
  const packs = (Object.entries(offer.packs) as [Language, number][]).map(([pack, bytes]) =>
    chip(inEnglish.of(pack)!, bytes, (setup) => setup.packs.includes(pack), () => togglePack(holder, pack)),
  );
  const group = (label: string, chips: HTMLElement[]) => element("div", { role: "group", "aria-label": label }, ...chips);
  // The offline file loads all that it holds.
  if (!isOfflineFile) byId("downloads").append(group("Bundle", bundles), group("Languages", packs));
  byId("downloads").append(entitiesButton(holder));
}

function togglePack(holder: LinkerHolder, pack: Language): Partial<Setup> {
  const packs = (holder.wanted ?? holder.setup)?.packs ?? [];
  return { packs: packs.includes(pack) ? packs.filter((other) => other !== pack) : [...packs, pack] };
}

function entitiesButton(holder: LinkerHolder): HTMLElement {
  const input = byId<HTMLInputElement>("entities-file");
  onFilePicked(input, (file) => void loadEntities(holder, file));
  const built = button({ class: "chip add" }, () => {
    if (holder.setup?.entities) void holder.change({ entities: undefined });
    else input.click();
  });
  holder.addEventListener("change", () => {
    const fileName = holder.setup?.entities?.fileName;
    built.replaceChildren("Own entities ", element("small", {}, fileName ?? "CSV, JSON"));
    built.setAttribute("aria-pressed", String(fileName !== undefined));
    built.title = fileName ? "Remove them" : "A file with the columns name and url, and optionally aliases, description and type";
  });
  return built;
}

export async function loadEntities(holder: LinkerHolder, file: File): Promise<void> {
  try {
    await holder.change({ entities: { fileName: file.name, text: await readTextFile(file, file.name) } });
  } catch (error) {
    notifyError("loading", error);
  }
}

/** Says why a text in another language has no links, and offers its pack if there is one. */
export function noteLanguage(holder: LinkerHolder, lang: string): void {
  const packs: string[] = (holder.wanted ?? holder.setup)?.packs ?? [];
  if (lang === "en" || packs.includes(lang)) return dismiss("language");
  const name = lang === "und" ? "another language" : inEnglish.of(lang);
  const bytes = offer.packs[lang];
  if (bytes === undefined) return notify("language", `This text seems to be in ${name}, which this page cannot link.`);
  const run = () => void holder.change(togglePack(holder, lang as Language));
  notify("language", `This text is in ${name}.`, { label: `Load ${name} (${megabytes(bytes)})`, run });
}
