import { button, element } from "../ui/dom.js";
import type { Reading } from "../ui/reader.js";
import { byId } from "./elements.js";
import { type Format, FORMATS } from "./formats.js";

export function showExports(current: () => Reading | undefined): void {
  byId("exports").append(...FORMATS.map((format) => button({}, () => save(format, current()), format.label)));
}

function save(format: Format, reading: Reading | undefined): void {
  if (!reading) return;
  const href = URL.createObjectURL(new Blob([format.write(reading)], { type: "application/octet-stream" }));
  element("a", { href, download: `linked.${format.extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
