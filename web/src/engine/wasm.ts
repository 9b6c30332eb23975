/** Gets, checks and starts the WebAssembly. */
import { type Binding, instantiate, WASM_SHA256, WASM_SIZE } from "../../generated/binding.js";
import { ScopelinkError } from "../error.js";
import type { Source } from "./protocol.js";
import { type Bytes, isRemote, read } from "./read.js";
import * as store from "./store.js";

/** Each call gives an instance with a memory of its own, which goes when the linker does. */
export async function loadWasm(
  source: Source,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<Binding> {
  const download = () => read(source, { signal, limit: WASM_SIZE, size: WASM_SIZE, onBytes });
  const bytes = await (isRemote(source) ? throughCache(source, download, onBytes) : download());
  try {
    return instantiate(await WebAssembly.compile(bytes));
  } catch (error) {
    const needs = "it needs SIMD, and 'wasm-unsafe-eval' in the script-src of any Content-Security-Policy";
    throw new ScopelinkError("unsupported", `the WebAssembly did not start: ${needs} (${String(error)})`);
  }
}

async function throughCache(
  url: string,
  download: () => Promise<Bytes>,
  onBytes: (count: number) => void,
): Promise<Bytes> {
  const key = `wasm/${WASM_SHA256}`;
  const kept = await store.reuse(key, async (response) => verified(url, new Uint8Array(await response.arrayBuffer())));
  if (kept) {
    onBytes(WASM_SIZE);
    return kept;
  }
  const bytes = await verified(url, await download());
  await Promise.all((await store.keys("wasm/")).map(store.remove));
  await store.put(key, () => bytes);
  return bytes;
}

async function verified(url: string, bytes: Bytes): Promise<Bytes> {
  // Pages served over plain HTTP have no digests, and no cache to spoil either.
  if (!globalThis.crypto?.subtle) return bytes;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === WASM_SHA256) return bytes;
  throw new ScopelinkError(
    "download",
    `${url} is stale or damaged: its hash is not the one that this script was built with`,
  );
}
