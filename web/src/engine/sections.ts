/** Brings a folder's sections into the WebAssembly's memory, from the cache or from their files. */
import type { Binding, Loading } from "../../generated/binding.js";
import { ScopelinkError, typedError } from "../error.js";
import { type Manifest, type Section, sectionKey } from "./manifest.js";
import type { Folder, Source } from "./protocol.js";
import { type Bytes, drain, inflate, isRemote, nameOf, read, type Sink } from "./read.js";
import * as store from "./store.js";

export async function loadSections(
  binding: Binding,
  folder: Folder,
  manifest: Manifest,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<Loading> {
  const loading = await blaming(folder.manifest, () => new binding.Loading(manifest));
  const loads = manifest.sections.map(async (section, index) => {
    const source = sourceOf(folder, section);
    const fill = async (write: (sink: Sink) => Promise<void>) => {
      loading.clear(index);
      await write((chunk) => loading.write(index, chunk));
      loading.verify(index);
      return true;
    };
    // The cache holds sections inflated, which spares later visits most of the work of loading.
    const key = isRemote(source) && sectionKey(section);
    if (key && (await store.reuse(key, (kept) => fill((sink) => drain(kept.body!, sink)))))
      return onBytes(section.packed);
    const packed = await read(source, { signal, limit: section.packed, size: section.packed, onBytes });
    await blaming(source, () => fill((sink) => inflate(packed, section.size, sink)));
    if (key) await store.put(key, () => loading.copy(index) as Bytes);
  });
  await Promise.all(loads);
  return loading;
}

function sourceOf({ name, manifest, files }: Folder, { file }: Section): Source {
  if (Object.hasOwn(files, file)) return files[file]!;
  if (typeof manifest === "string") return new URL(file, manifest).href;
  throw new ScopelinkError("option", `option \`assets\`: it lacks bundles/${name}/${file}`);
}

/** Names the file in whatever error `work` throws. */
async function blaming<Result>(source: Source, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (thrown) {
    const reason = Array.isArray(thrown) ? typedError(thrown).message : `it does not unpack (${String(thrown)})`;
    throw new ScopelinkError("bundle", `${nameOf(source)}: ${reason}`);
  }
}
