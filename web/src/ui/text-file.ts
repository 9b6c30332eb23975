/** Decodes UTF-8, or UTF-16 with a byte-order mark. `Blob.text()` would know no such mark. */
export async function readTextFile(file: Blob, name: string): Promise<string> {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file, "utf-8");
  });
  const text = reader.result;
  if (typeof text !== "string") throw new Error(`${name} could not be read.`);
  if (text.includes("\uFFFD") || text.includes("\0")) {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
  return text;
}
