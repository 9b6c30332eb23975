/** What the build has put at the page's disposal: beside it on a site, or inside it in the offline file. */

import type { Assets } from "../types.js";
import { byId } from "./elements.js";

interface Offer {
  /** Download sizes in bytes, by name. The page starts on the first bundle. */
  bundles: Record<string, number>;
  packs: Record<string, number>;
}

export const offer = JSON.parse(byId("offer").textContent) as Offer;

const embedded = [...document.querySelectorAll<HTMLScriptElement>("script[data-path]")];
export const isOfflineFile = embedded.length > 0;

export async function assets(): Promise<Assets | URL> {
  if (!isOfflineFile) return new URL(".", location.href);
  const files: Assets = {};
  for (const { dataset, text } of embedded) {
    const decoded = await fetch(`data:application/octet-stream;base64,${text}`);
    files[dataset.path!] = new Uint8Array(await decoded.arrayBuffer());
  }
  return files;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
