// Invented dumps, in the shapes that Wikimedia publishes.

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

export const XML_START = '<mediawiki xml:lang="en"><siteinfo><dbname>enwiki</dbname></siteinfo>\n';
export const XML_END = "</mediawiki>\n";

export function xmlPage(title, wikitext) {
  const [, target] = /^#REDIRECT \[\[(.*)\]\]/.exec(wikitext) ?? [];
  const redirect = target ? `<redirect title="${escape(target)}"/>` : "";
  const revision = `<revision><timestamp>2026-10-30T12:00:00Z</timestamp><text>${escape(wikitext)}</text></revision>`;
  return `<page><title>${escape(title)}</title><ns>0</ns>${redirect}${revision}</page>\n`;
}

/** An XML export of `{ title: wikitext }`. */
export function xml(pages) {
  return XML_START + Object.entries(pages).map(([title, wikitext]) => xmlPage(title, wikitext)).join("") + XML_END;
}

const COLUMNS = {
  page: ["page_id", "page_namespace", "page_title", "page_is_redirect"],
  page_props: ["pp_page", "pp_propname", "pp_value"],
  redirect: ["rd_from", "rd_namespace", "rd_title", "rd_interwiki"],
  langlinks: ["ll_from", "ll_lang", "ll_title"],
};

export function sqlStart(table) {
  return `CREATE TABLE \`${table}\` (\n${COLUMNS[table].map((column) => `  \`${column}\` blob,\n`).join("")});\n`;
}

export function sqlRows(table, rows) {
  const value = (field) => (typeof field === "string" ? `'${field}'` : field);
  return `INSERT INTO \`${table}\` VALUES ${rows.map((row) => `(${row.map(value)})`)};\n`;
}

export const FIVE_ARTICLES = {
  "Oskel River": "{{Short description|River in Ruritania}}The '''Oskel River''' flows past [[Brenn, Ruritania|Brenn]] to [[Lake Varn]].",
  "Brenn, Ruritania": "{{Infobox settlement|name=Brenn}}'''Brenn''' is a town on the [[Oskel]]. It is the home of [[Ilse Marrowby]].",
  "Ilse Marrowby": "'''Ilse Marrowby''' is a singer who recorded ''[[Tessaly (album)|Tessaly]]''.[[Category:1970 births]]",
  "Tessaly (album)": "'''''Tessaly''''' is an album by [[Ilse Marrowby]].<ref>{{cite web|title=Review}}</ref>",
  "Søndre Quillhaven": "Nothing links here, and this page links nowhere.",
};
