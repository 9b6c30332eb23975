import { type Linker, WASM_SIZE } from "../../generated/binding.js";
import type { Progress } from "../types.js";
import { keepManifest, loadManifest } from "./manifest.js";
import type { Engine, Packed, Plan, Settings } from "./protocol.js";
import { loadSections } from "./sections.js";
import { loadWasm } from "./wasm.js";

/** Runs the WebAssembly on the thread that makes it. */
export class LocalEngine implements Engine {
  readonly #downloads = new AbortController();
  #linker: Linker | undefined;

  async open(plan: Plan, onProgress: (progress: Progress) => void): Promise<void> {
    const { wasm, folders, language, entities, blocked } = plan;
    const { signal } = this.#downloads;
    let [loaded, total] = [0, 0];
    const onBytes = (count: number) => {
      loaded += count;
      if (total > 0) onProgress({ loaded, total });
    };
    const readManifests = async () => {
      const manifests = await Promise.all(folders.map((folder) => loadManifest(folder, signal)));
      total = manifests.flatMap(({ sections }) => sections).reduce((sum, { packed }) => sum + packed, WASM_SIZE);
      return manifests;
    };
    const [binding, manifests] = await Promise.all([loadWasm(wasm, signal, onBytes), readManifests()]);
    const [bundle, ...packs] = await Promise.all(
      folders.map((folder, index) => loadSections(binding, folder, manifests[index]!, signal, onBytes)),
    );
    const linker = new binding.Linker(bundle!);
    for (const pack of packs) linker.addPack(pack);
    linker.setDefaultLanguage(language);
    linker.customise(entities, [...blocked]);
    for (const [index, folder] of folders.entries()) await keepManifest(folder, manifests[index]!);
    this.#linker = linker;
  }

  link(input: string | string[], settings: Settings): Packed {
    const linker = this.#linker!;
    return (typeof input === "string" ? linker.link(input, settings) : linker.linkAll(input, settings)) as Packed;
  }

  close(): void {
    this.#downloads.abort();
    this.#linker = undefined;
  }
}
