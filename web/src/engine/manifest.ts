/** Gets a folder's manifest: the server's if it can be had, else the one that last loaded. */
import { ScopelinkError } from "../error.js";
import type { Folder } from "./protocol.js";
import { isRemote, nameOf, read } from "./read.js";
import * as store from "./store.js";

const MAX_BYTES = 1 << 20;
/** How long to wait for the server when there is a manifest to fall back on. */
const PATIENCE_MS = 3000;

/** The part that the loader reads. The core checks the whole. */
export interface Manifest {
  sections: Section[];
}

export interface Section {
  file: string;
  packed: number;
  size: number;
  hash: string;
}

export const sectionKey = (section: Section) => `section/${encodeURIComponent(section.hash)}`;

// Not by the file's name, which a bundler changes with its content.
const manifestKey = (name: string, url: string) => `manifest/${name}/${encodeURIComponent(new URL(".", url).href)}`;

const keptManifest = (key: string) => store.reuse(key, async (kept) => parse(key, await kept.text()));

export async function loadManifest({ name, manifest: source }: Folder, signal: AbortSignal): Promise<Manifest> {
  const kept = isRemote(source) ? await keptManifest(manifestKey(name, source)) : undefined;
  const bytes = read(source, { signal: kept ? AbortSignal.timeout(PATIENCE_MS) : signal, limit: MAX_BYTES });
  try {
    return parse(nameOf(source), new TextDecoder().decode(await bytes));
  } catch (error) {
    if (kept) return kept;
    throw error;
  }
}

function parse(name: string, json: string): Manifest {
  try {
    const manifest = JSON.parse(json) as Manifest;
    if (manifest.sections.every(({ packed }) => packed >= 0)) return manifest;
  } catch {
    // The same fault as a manifest of the wrong shape.
  }
  throw new ScopelinkError("bundle", `${name} is damaged, or is no bundle's manifest`);
}

/** Keeps a manifest whose bundle has opened, and drops the sections that only its forerunner used. */
export async function keepManifest({ name, manifest: source }: Folder, manifest: Manifest): Promise<void> {
  if (!isRemote(source)) return;
  const key = manifestKey(name, source);
  const [former, json] = [await keptManifest(key), JSON.stringify(manifest)];
  if (JSON.stringify(former) === json) return;
  await store.put(key, () => json);
  if (!former) return;
  const manifests = await Promise.all((await store.keys("manifest/")).map(keptManifest));
  const used = new Set(manifests.flatMap((kept) => kept?.sections.map(sectionKey) ?? []));
  await Promise.all(
    former.sections
      .map(sectionKey)
      .filter((section) => !used.has(section))
      .map(store.remove),
  );
}
