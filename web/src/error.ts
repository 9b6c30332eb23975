export type ErrorKind =
  /** An argument or option is wrong. */
  | "option"
  /** The text is over the limit. */
  | "limit"
  /** A file could not be had, was cut off, or came as an HTML page. */
  | "download"
  /** A bundle is damaged, or of another version or build. */
  | "bundle"
  /** The browser or its Content-Security-Policy does not let the WebAssembly run. */
  | "unsupported"
  /** The WebAssembly or its worker stopped: a forged bundle, or no memory left. */
  | "crashed"
  | "disposed";

/** What every call rejects with, unless its `signal` aborted it. */
export class ScopelinkError extends Error {
  override readonly name = "ScopelinkError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}

export function optionError(option: string, reason: string): ScopelinkError {
  return new ScopelinkError("option", `option \`${option}\`: ${reason}`);
}

/** Types whatever was thrown. The binding throws `[kind, message]`; the unforeseen, as a trap, is a crash. */
export function typedError(thrown: unknown): ScopelinkError {
  if (thrown instanceof ScopelinkError) return thrown;
  if (Array.isArray(thrown)) return new ScopelinkError(...(thrown as [ErrorKind, string]));
  return new ScopelinkError("crashed", `the linker stopped (${String(thrown)}): is the bundle forged, or memory full?`);
}
