/** What differs between Node and a browser. */

interface NodeModules {
  "fs/promises": typeof import("node:fs/promises");
  url: typeof import("node:url");
  worker_threads: typeof import("node:worker_threads");
  zlib: typeof import("node:zlib");
}

// Bundlers' stand-ins for `process` lack this tag.
export const IN_NODE = Object.prototype.toString.call(globalThis.process) === "[object process]";

export function nodeModule<Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> {
  const specifier = `node:${name}`;
  return import(specifier) as Promise<NodeModules[Name]>;
}

/** An absolute URL, from one relative to the page or, in Node, from a path. */
export async function absoluteUrl(place: string | URL): Promise<URL> {
  const text = String(place);
  if (!IN_NODE) return new URL(text, globalThis.document?.baseURI ?? location.href);
  return /^(https?|file):/i.test(text) ? new URL(text) : (await nodeModule("url")).pathToFileURL(text);
}
