/** The words that readers see for the linker's terms. */

import type { EntityType, Mention, Scope } from "../types.js";

export type Category = EntityType | "concept";

export const CATEGORY_NAMES: Record<Category, string> = {
  PER: "Person",
  ORG: "Organisation",
  GPE: "Country or city",
  LOC: "Location",
  FAC: "Facility",
  MISC: "Other name",
  concept: "Concept",
};

export const SCOPE_MEANINGS: Record<Scope, string> = {
  local: "Decided by the words around it",
  intermediate: "Decided by its sentence and related mentions",
  global: "Decided by the topic of the whole text",
};

export function categoryOf(mention: Mention): Category {
  return mention.type ?? "concept";
}

export function percent(probability: number): string {
  return `${Math.round(probability * 100)}%`;
}

/** What a screen reader says of a mention. */
export function spokenSummary(mention: Mention): string {
  const link = mention.title === null ? "No article" : `${mention.title}, ${percent(mention.confidence)} confidence`;
  return `${link}. ${CATEGORY_NAMES[categoryOf(mention)]}. Press the down arrow for other meanings.`;
}
