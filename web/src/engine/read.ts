/** Gets a file's bytes, and inflates them. */
import { ScopelinkError } from "../error.js";
import { IN_NODE, nodeModule } from "../platform.js";
import type { Source } from "./protocol.js";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Sink = (chunk: Uint8Array) => void;

/** Input to the inflater at a time, which bounds what a gzip bomb makes before it is noticed. */
const SLICE = 1 << 16;

export const isRemote = (source: Source): source is string => typeof source === "string" && /^https?:/.test(source);

export const nameOf = (source: Source) => (typeof source === "string" ? source : "a file of `assets`");

export interface Reading {
  signal: AbortSignal;
  /** The most bytes to take. */
  limit: number;
  /** A shorter file was cut off. */
  size?: number;
  onBytes?: (count: number) => void;
}

export async function read(source: Source, reading: Reading): Promise<Bytes> {
  const fault = (what: string) => new ScopelinkError("download", `${nameOf(source)} ${what}`);
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    await stream(source, reading.signal, (chunk) => {
      // None of our files begins as markup does, whatever type the server gives it.
      if (length === 0 && /^\s*</.test(new TextDecoder().decode(chunk.subarray(0, 64)))) {
        throw fault("came as an HTML page: the server lacks the file, or answers with a fallback page");
      }
      length += chunk.length;
      if (length > reading.limit) throw fault(`is over the ${reading.limit} bytes expected: it is stale or damaged`);
      chunks.push(chunk);
      reading.onBytes?.(chunk.length);
    });
  } catch (error) {
    if (error instanceof ScopelinkError) throw error;
    throw fault(
      `${length > 0 ? `was cut off after ${length} bytes` : "could not be read"} (${(error as Error).message})`,
    );
  }
  if (length < (reading.size ?? 0)) throw fault(`was cut off, or is stale: it has ${length} of ${reading.size} bytes`);
  return (chunks.length === 1 ? chunks[0] : join(chunks, length)) as Bytes;
}

async function stream(source: Source, signal: AbortSignal, sink: Sink): Promise<void> {
  if (typeof source !== "string") return sink(source);
  if (IN_NODE && source.startsWith("file:"))
    return sink(await (await nodeModule("fs/promises")).readFile(new URL(source)));
  // Past the HTTP cache, which would keep a bad answer. The server learns nothing of the page.
  const response = await fetch(source, { signal, cache: "no-cache", referrerPolicy: "origin" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  await drain(response.body!, sink);
}

export function drain(chunks: ReadableStream<Uint8Array>, sink: Sink): Promise<void> {
  return chunks.pipeTo(new WritableStream({ write: sink }));
}

function join(chunks: Uint8Array[], length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let start = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, start);
    start += chunk.length;
  }
  return bytes;
}

/** Inflates gzip that should give `size` bytes. A sink that throws stops it. */
export async function inflate(packed: Bytes, size: number, sink: Sink): Promise<void> {
  if (IN_NODE) {
    // In one piece, so that the sections inflate side by side on Node's thread pool.
    const { gunzip } = await nodeModule("zlib");
    const room = { chunkSize: size + SLICE, maxOutputLength: size + 1 };
    return sink(
      await new Promise((resolve, reject) =>
        gunzip(packed, room, (error, bytes) => (error ? reject(error) : resolve(bytes))),
      ),
    );
  }
  let start = 0;
  const slices = new ReadableStream<Bytes>({
    async pull(controller) {
      // On a page's own thread, let it paint now and then.
      if ("document" in globalThis && start % (8 * SLICE) === 0) await new Promise((resolve) => setTimeout(resolve));
      if (start < packed.length) controller.enqueue(packed.subarray(start, (start += SLICE)));
      else controller.close();
    },
  });
  await drain(slices.pipeThrough(new DecompressionStream("gzip")), sink);
}
