/** The text box, and the ways to fill it. */

import { button } from "../ui/dom.js";
import { readTextFile } from "../ui/text-file.js";
import { byId, onFilePicked } from "./elements.js";
import { EXAMPLES } from "./examples.js";
import { textOfHtml } from "./html-text.js";
import { dismiss, notifyError } from "./notices.js";
import { megabytes, offer } from "./offer.js";

const MAX_FILE_BYTES = 32e6;

/** A browser lays out all of a text box in one task, about a second a megabyte. A longer text waits until it is asked for. */
const LONGEST_SHOWN = 100_000;

export const textBox = byId<HTMLTextAreaElement>("text");

/** Whether the box holds anything that the user would miss. */
export function holdsOwnText(): boolean {
  return textBox.value !== "" && !EXAMPLES.some(({ text }) => text === textBox.value);
}

export function setText(text: string): void {
  fold(text.length > LONGEST_SHOWN);
  textBox.value = text;
  textBox.setSelectionRange(0, 0);
  textBox.scrollTop = byId("scroller").scrollTop = 0;
  textBox.dispatchEvent(new Event("input"));
}

function fold(isFolded: boolean): void {
  textBox.hidden = isFolded;
  byId("folded").hidden = !isFolded;
}

export function startEditor(takeEntities: (file: File) => void): void {
  const examples = EXAMPLES.filter(({ lang }) => lang === "en" || lang in offer.packs);
  byId("examples").append(...examples.map(({ label, lang, text }) => button({ lang }, () => setText(text), label)));
  textBox.value ||= examples[0]!.text;

  textBox.addEventListener("input", () => dismiss("file"));
  // What is pasted takes an example's place.
  textBox.addEventListener("paste", () => holdsOwnText() || textBox.select());
  byId("clear").addEventListener("click", () => {
    setText("");
    textBox.focus();
  });

  byId("unfold").addEventListener("click", () => {
    fold(false);
    textBox.focus();
  });

  const picker = byId<HTMLInputElement>("text-file");
  byId("open").addEventListener("click", () => picker.click());
  onFilePicked(picker, (file) => void open(file));
  onFileDropped((file) => (/\.(csv|tsv|json)$/i.test(file.name) ? takeEntities(file) : void open(file)));
}

async function open(file: File): Promise<void> {
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than ${megabytes(MAX_FILE_BYTES)}.`);
    if (/\.(pdf|docx?|odt|rtf|epub)$/i.test(file.name)) {
      throw new Error(`${file.name} is not a .txt, .md or .html file. Copy its text and paste it here.`);
    }
    const content = await readTextFile(file, file.name);
    setText(/\.x?html?$/i.test(file.name) ? textOfHtml(content) : content);
  } catch (error) {
    notifyError("file", error);
  }
}

function onFileDropped(take: (file: File) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const file = event.dataTransfer.files[0];
      if (type === "drop" && file) take(file);
    });
  }
}
