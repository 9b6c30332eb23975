/** What passes between a linker and its engine. All of it can be posted to a worker. */
import type { ErrorKind } from "../error.js";
import type { LinkOptions, OwnEntity, Progress } from "../types.js";

/** An absolute URL, or a file's bytes. */
export type Source = string | Uint8Array;

/** A bundle or a pack. A section that `files` does not list lies beside the manifest. */
export interface Folder {
  name: string;
  manifest: Source;
  files: Record<string, Source>;
}

export interface Plan {
  wasm: Source;
  /** The bundle, then the packs. */
  folders: Folder[];
  /** Taken for text too short to tell. */
  language: string;
  /** A list, or CSV. */
  entities: readonly OwnEntity[] | string;
  blocked: readonly string[];
}

export type Settings = Omit<LinkOptions, "signal">;

/** Results as `wasm/src/results.rs` packs them. */
export type Packed = [numbers: Uint32Array, strings: string];

/** Runs the WebAssembly, on this thread or in a worker. */
export interface Engine {
  open(plan: Plan, onProgress: (progress: Progress) => void): Promise<void>;
  /** A list of texts is clustered as one collection. */
  link(input: string | string[], settings: Settings): Packed | Promise<Packed>;
  close(): void;
}

/** The worker answers each request once, in order. */
export type Request = { plan: Plan } | { input: string | string[]; settings: Settings };

/** The worker's first reply says that it has started. */
export interface Reply {
  progress?: Progress;
  packed?: Packed;
  error?: [ErrorKind, string];
}
