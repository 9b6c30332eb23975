import { createLinker } from "../index.js";
import type { Language, Linker, Progress } from "../types.js";
import { byId } from "./elements.js";
import { dismiss, notifyError } from "./notices.js";
import { assets, isOfflineFile, megabytes, offer } from "./offer.js";

const STORAGE_KEY = "scopelink-setup";

/** What a linker is made from. */
export interface Setup {
  bundle: string;
  packs: Language[];
  entities?: { fileName: string; text: string };
}

/** Holds the page's linker, and replaces it when the user asks for another setup. The old one works until then. */
export class LinkerHolder extends EventTarget {
  linker?: Linker;
  setup?: Setup;
  /** The setup that is being loaded. */
  wanted?: Setup;
  #loading?: AbortController;

  /** Starts with what the user chose on the last visit, which is in the cache, or else with the smallest setup. */
  async start(): Promise<void> {
    const remembered = recall();
    if (!remembered || !(await this.change(remembered))) await this.change({});
  }

  async change(change: Partial<Setup>): Promise<boolean> {
    const setup = { ...firstSetup(), ...(this.wanted ?? this.setup), ...change };
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    dismiss("loading");
    this.#setWanted(setup);
    try {
      const linker = await createLinker({
        bundle: setup.bundle,
        languages: ["en", ...setup.packs],
        entities: setup.entities?.text,
        assets: await assets(),
        onProgress: showProgress,
        signal,
      });
      this.linker?.dispose();
      [this.linker, this.setup] = [linker, setup];
      remember(setup);
    } catch (error) {
      if (signal.aborted) return true;
      const fault = /^option `entities`(.*)/s.exec((error as Error).message)?.[1];
      if (fault) notifyError("loading", `${setup.entities?.fileName}${fault}`);
      else notifyError("loading", error, { label: "Try again", run: () => void this.change(change) });
    }
    this.#setWanted(undefined);
    return this.setup === setup;
  }

  #setWanted(setup: Setup | undefined): void {
    this.wanted = setup;
    byId("loading").hidden = !setup;
    byId("progress").removeAttribute("value");
    byId("progress-label").textContent = "Loading";
    this.dispatchEvent(new Event("change"));
  }
}

function showProgress({ loaded, total }: Progress): void {
  Object.assign(byId<HTMLProgressElement>("progress"), { max: total, value: loaded });
  byId("progress-label").textContent = `Loading ${megabytes(loaded)} of ${megabytes(total)}`;
}

function firstSetup(): Setup {
  return { bundle: Object.keys(offer.bundles)[0]!, packs: isOfflineFile ? (Object.keys(offer.packs) as Language[]) : [] };
}

function remember({ bundle, packs }: Setup): void {
  try {
    if (!isOfflineFile) localStorage.setItem(STORAGE_KEY, JSON.stringify({ bundle, packs }));
  } catch {
    // Storage is turned off, so the next visit starts small again.
  }
}

function recall(): Setup | undefined {
  try {
    const { bundle, packs } = JSON.parse(localStorage.getItem(STORAGE_KEY)!) as Setup;
    const isOffered = !isOfflineFile && bundle in offer.bundles && packs.every((pack) => pack in offer.packs);
    return isOffered && (bundle !== firstSetup().bundle || packs.length > 0) ? { bundle, packs } : undefined;
  } catch {
    return undefined;
  }
}
