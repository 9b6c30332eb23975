/** The values of the core's enums, in its order. */

export const LANGUAGES = ["en", "es", "zh"] as const;
export const KINDS = ["name", "concept", "nominal"] as const;
export const ENTITY_TYPES = ["PER", "ORG", "GPE", "LOC", "FAC", "MISC"] as const;
export const SCOPES = ["local", "intermediate", "global"] as const;
export const MODELS = [
  "first-concept",
  "scope-ignorant",
  "scope-ignorant-clustered",
  "pipeline",
  "joint",
  "joint-clustered",
  "star",
  "mention-only",
  "context-only",
  "context-only-k1",
] as const;
