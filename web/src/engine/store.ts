/** Keeps verified files in Cache Storage. Where there is none, or it is full, linkers work without it. */
import type { Bytes } from "./read.js";

/** Keys must be URLs. These are never fetched. */
const KEYS = "https://scopelink.invalid/";

async function withCache<Result>(use: (cache: Cache) => Promise<Result>): Promise<Result | undefined> {
  try {
    return await use(await caches.open("scopelink"));
  } catch {
    return undefined;
  }
}

export const get = (key: string) => withCache((cache) => cache.match(KEYS + key));

/** `bytes` is called only where there is a cache. */
export const put = (key: string, bytes: () => Bytes | string) =>
  withCache((cache) => cache.put(KEYS + key, new Response(bytes())));

export const remove = (key: string) => withCache((cache) => cache.delete(KEYS + key));

export async function keys(prefix: string): Promise<string[]> {
  const requests = (await withCache((cache) => cache.keys())) ?? [];
  return requests.map(({ url }) => url.slice(KEYS.length)).filter((key) => key.startsWith(prefix));
}

/** What `use` makes of the kept copy. One that it refuses is dropped, so that it is downloaded afresh. */
export async function reuse<Result>(
  key: string,
  use: (kept: Response) => Promise<Result>,
): Promise<Result | undefined> {
  const kept = await get(key);
  try {
    return kept && (await use(kept));
  } catch {
    await remove(key);
    return undefined;
  }
}
