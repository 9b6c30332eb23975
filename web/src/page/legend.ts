import type { Mention } from "../types.js";
import { element } from "../ui/dom.js";
import { CATEGORY_NAMES, categoryOf, SCOPE_MEANINGS } from "../ui/labels.js";
import { byId } from "./elements.js";

/** Names the colours that are in use. The style sheet shows either the types or the scopes. */
export function showLegend(mentions: Mention[]): void {
  const used = new Set<string>(mentions.map(categoryOf));
  const types = Object.entries(CATEGORY_NAMES).filter(([category]) => used.has(category));
  byId("legend").replaceChildren(
    ...types.map(([category, name]) => element("li", { "data-type": category }, name)),
    ...Object.entries(SCOPE_MEANINGS).map(([scope, title]) => element("li", { "data-scope": scope, title }, scope)),
  );
}
