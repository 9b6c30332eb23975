/** The export formats. In each, the user's text is escaped so that it reads back as the same text. */

import type { Mention } from "../types.js";
import type { Reading } from "../ui/reader.js";

type LinkedMention = Mention & { title: string; url: string };

export interface Format {
  label: string;
  extension: string;
  write(reading: Reading): string;
}

export const FORMATS: Format[] = [
  { label: "JSON", extension: "json", write: json },
  { label: "HTML", extension: "html", write: html },
  { label: "Markdown", extension: "md", write: markdown },
  { label: "Wikitext", extension: "wiki", write: wikitext },
];

/** The document that `scopelink link` writes: one line, with offsets in code points. */
function json({ text, lang, mentions }: Reading): string {
  let [units, points] = [0, 0];
  const toPoints = (offset: number) => {
    points += [...text.slice(units, offset)].length;
    units = offset;
    return points;
  };
  const counted = mentions.map((mention) => ({ ...mention, start: toPoints(mention.start), end: toPoints(mention.end) }));
  return `${JSON.stringify({ id: "text", lang, text, mentions: counted })}\n`;
}

function html(reading: Reading): string {
  const escape = (text: string) => text.replace(/[&<>"']/g, asEntity);
  const body = weave(reading, escape, ({ url, title, text }) => {
    return `<a href="${escape(url)}" title="${escape(title)}" rel="noreferrer">${escape(text)}</a>`;
  });
  return (
    `<!doctype html>\n<html lang="${escape(reading.lang)}">\n<meta charset="utf-8">\n<title>Linked text</title>\n` +
    `<div dir="auto" style="white-space: pre-wrap">${body}</div>\n`
  );
}

function markdown(reading: Reading): string {
  const escape = (text: string) =>
    text.replace(/[\\`*_[\]|~#$@]|!$|:(?=\/\/)|(?<=www)\./gi, "\\$&").replace(/[<>&]/g, asEntity);
  const woven = weave(reading, escape, ({ url, text }) => {
    return `[${escape(text)}](${percentEncode(url, /[\s()<>\\]/g).replaceAll("&", "&amp;")})`;
  });
  // What begins a list, a heading's underline or indented code.
  return woven.replace(/^[ \t+=-]/gm, asEntity).replace(/^(\d+)([.)])/gm, "$1\\$2");
}

function wikitext(reading: Reading): string {
  const escape = (text: string) =>
    text.replace(/[&<>[\]{}|]|'(?=')|~(?=~)|_(?=_)|:(?=\/\/)/g, asEntity).replace(/^'|'$/g, asEntity);
  const woven = weave(reading, escape, ({ url, title, text, end }) => {
    const label = escape(text).replaceAll("\n", " ");
    if (!url.startsWith("https://en.wikipedia.org/wiki/")) {
      // Wikitext has no relative links.
      return /^https?:\/\//i.test(url) ? `[${percentEncode(url, /[\s[\]{}<>"'|~]/g)} ${label}]` : label;
    }
    // A leading colon keeps a title with a prefix from filing or embedding anything.
    const target = (title.includes(":") ? ":" : "") + escape(title);
    const stopsTrail = /[a-z]/.test(reading.text[end] ?? "") ? "<nowiki/>" : "";
    return `[[${target === label ? target : `${target}|${label}`}]]${stopsTrail}`;
  });
  // What begins a list, a heading, a rule or preformatted text.
  return woven.replace(/^[ *#:;=-]/gm, asEntity);
}

function weave({ text, mentions }: Reading, plain: (text: string) => string, link: (mention: LinkedMention) => string) {
  let woven = "";
  let position = 0;
  for (const mention of mentions.filter((candidate): candidate is LinkedMention => candidate.url !== null)) {
    woven += plain(text.slice(position, mention.start)) + link(mention);
    position = mention.end;
  }
  return woven + plain(text.slice(position));
}

function asEntity(character: string): string {
  return { "&": "&amp;", "<": "&lt;", ">": "&gt;" }[character] ?? `&#${character.charCodeAt(0)};`;
}

/** `encodeURIComponent` alone would leave brackets, quotes and tildes as they are. */
function percentEncode(url: string, unsafe: RegExp): string {
  return url.replace(unsafe, (character) =>
    /[()'~]/.test(character) ? `%${character.charCodeAt(0).toString(16).toUpperCase()}` : encodeURIComponent(character),
  );
}
