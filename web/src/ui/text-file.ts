const BY_ORDER_MARK: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** Decodes UTF-8, or UTF-16 with a byte-order mark. `Blob.text()` would know no such mark, and hide bad bytes. */
export async function readTextFile(file: Blob, name: string): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string;
  try {
    text = new TextDecoder(BY_ORDER_MARK[bytes.subarray(0, 2).join()], { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
  if (!text.includes("\0")) return text;
  throw new Error(`${name} holds NUL characters, as binary files and UTF-16 do. Save it as UTF-8 text and try again.`);
}
