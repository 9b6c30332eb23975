import { ScopelinkError } from "./error.js";
import type { Linker, LinkerOptions } from "./types.js";

export { type ErrorKind, ScopelinkError } from "./error.js";
export type * from "./types.js";

export const createLinker: (options?: LinkerOptions) => Promise<Linker> = () =>
  Promise.reject(new ScopelinkError("unsupported", "the WebAssembly is not built"));
