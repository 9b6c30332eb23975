import * as core from "../generated/binding.js";

export { type ErrorKind, ScopelinkError } from "./error.js";
export { createLinker } from "./linker.js";
export type * from "./types.js";

/** The `threshold` that `link` uses unless it is given one. */
export const DEFAULT_THRESHOLD: number = core.DEFAULT_THRESHOLD;
