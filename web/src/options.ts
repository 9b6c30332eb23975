/** Checks what callers pass, so that every mistake is an error that names the option. */
import { MAX_TEXT_BYTES } from "../generated/binding.js";
import { optionError, ScopelinkError } from "./error.js";
import { KINDS, LANGUAGES, MODELS } from "./names.js";
import type { LinkAllOptions, LinkerOptions, LinkOptions } from "./types.js";

/** Throws unless `value` will do for the option at `path`; returns a plain copy that a worker can be sent. */
type Check = (value: unknown, path: string) => unknown;

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return "an array";
  return Object(value) === value ? `a value of type ${typeof value}` : String(value);
}

const is =
  (expected: string, test: (value: unknown) => boolean): Check =>
  (value, path) => {
    if (test(value)) return value;
    throw optionError(path, `expected ${expected}, got ${show(value)}`);
  };
const oneOf = (names: readonly string[]) =>
  is(`one of ${names.join(", ")}`, (value) => names.includes(value as string));
const optional =
  (check: Check): Check =>
  (value, path) =>
    value == null ? undefined : check(value, path);

const string = is("a string", (value) => typeof value === "string");
const boolean = is("true or false", (value) => typeof value === "boolean");
const count = is("a whole number from 0", (value) => typeof value === "number" && value >>> 0 === value);
const array = is("an array", Array.isArray);
const object = is("an object", (value) => typeof value === "object" && value !== null && !Array.isArray(value));
const signal = is("an AbortSignal", (value) => typeof (value as AbortSignal).throwIfAborted === "function");
const isPlace = (value: unknown) => (typeof value === "string" && value !== "") || value instanceof URL;
const asset = is("a URL or a Uint8Array", (value) => isPlace(value) || value instanceof Uint8Array);

const listOf =
  (check: Check): Check =>
  (value, path) =>
    Array.from(array(value, path) as unknown[], (item, index) => check(item, `${path}[${index}]`));

/** Reads these fields, and ignores any others. */
const fields =
  (checks: Record<string, Check>): Check =>
  (value, path) => {
    const given = object(value, path) as Record<string, unknown>;
    const copy: Record<string, unknown> = {};
    for (const name in checks) copy[name] = checks[name]!(given[name], `${path}.${name}`);
    return copy;
  };

const span = (more: Record<string, Check>): Check => {
  const check = fields({ start: count, end: count, ...more });
  return (value, path) => {
    const copy = check(value, path) as { start: number; end: number };
    if (copy.start >= copy.end) throw optionError(path, `start ${copy.start} is not before end ${copy.end}`);
    return copy;
  };
};

/** Gives CSV as text and a list as plain data. The core checks each entity. */
const entities: Check = (value, path) => {
  if (typeof value === "string" && !/^\s*[[{]/.test(value)) return value;
  let list: unknown;
  try {
    list = JSON.parse(typeof value === "string" ? value.trim() : JSON.stringify(value));
  } catch (error) {
    throw optionError(path, String(error));
  }
  return listOf(object)(list, path);
};

function options<Options>(checks: Record<keyof Options, Check>): (given: unknown) => Options {
  return (given) => {
    const copy: Record<string, unknown> = {};
    for (const [name, value] of Object.entries(object(given ?? {}, "options") as object)) {
      if (!Object.hasOwn(checks, name)) throw optionError(name, `unknown; expected ${Object.keys(checks).join(", ")}`);
      if (value !== undefined) copy[name] = checks[name as keyof Options](value, name);
    }
    return copy as Options;
  };
}

export const checkLinkerOptions = options<LinkerOptions>({
  bundle: is('"lite", "full" or a URL', isPlace),
  languages: listOf(oneOf(LANGUAGES)),
  worker: boolean,
  onProgress: is("a function", (value) => typeof value === "function"),
  signal: optional(signal),
  entities,
  blocked: listOf(string),
  assets: (value, path) => {
    if (!isPlace(value))
      Object.entries(object(value, path) as object).forEach(([file, place]) => asset(place, `${path}.${file}`));
    return value;
  },
});

const language = oneOf([...LANGUAGES, "auto"]);
const forAnyText = {
  lang: (value, path) => (language(value, path) === "auto" ? undefined : value),
  kinds: listOf(oneOf(KINDS)),
  threshold: is("a number from 0 to 1", (value) => typeof value === "number" && value >= 0 && value <= 1),
  candidates: count,
  explain: boolean,
  model: oneOf(MODELS),
  signal: optional(signal),
} satisfies Record<string, Check>;

export const checkLinkAllOptions = options<LinkAllOptions>(forAnyText);
export const checkLinkOptions = options<LinkOptions>({
  ...forAnyText,
  spans: listOf(span({})),
  pins: listOf(span({ title: is("a title or null", (value) => value === null || typeof value === "string") })),
});

export function checkText(value: unknown, path = "text"): string {
  // A unit takes a byte at least, so this much is refused before it is copied. The core counts the bytes.
  const { length } = string(value, path) as string;
  if (length <= MAX_TEXT_BYTES) return value as string;
  throw new ScopelinkError("limit", `the text has ${length} characters, and the limit is ${MAX_TEXT_BYTES} bytes`);
}

export const checkTexts = (texts: unknown) => listOf(checkText)(texts, "texts") as string[];
