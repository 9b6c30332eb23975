import type { Candidate, Mention } from "../../types.js";
import { button, element, linkTo } from "../dom.js";
import { CATEGORY_NAMES, categoryOf, percent, SCOPE_MEANINGS } from "../labels.js";
import type { Choice } from "../pins.js";

const WIKIPEDIA = "https://en.wikipedia.org/";
const LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/";

interface Context {
  pinned: boolean;
  target?: string;
  choose: (choice: Choice) => void;
}

/** What a card says of one mention. */
export function cardContent(mention: Mention, context: Context): HTMLElement[] {
  return [summary(mention, context), choices(mention, context), credit(mention)];
}

function summary(mention: Mention, { pinned, target }: Context): HTMLElement {
  const { title, url, localTitle, scope } = mention;
  const description = url === null ? "Not linked to an article" : mention.description;
  const fact = (name: string, value: string, attributes = {}) =>
    element("div", attributes, element("dt", {}, name), element("dd", {}, value));
  return element(
    "div",
    { class: "summary" },
    url === null
      ? element("span", { class: "title" }, mention.text)
      : element("a", { class: "title", ...linkTo(url, target) }, title),
    localTitle !== title && localTitle && element("p", {}, localTitle),
    description && element("p", {}, description),
    element(
      "dl",
      {},
      fact("Type", CATEGORY_NAMES[categoryOf(mention)]),
      (pinned || url !== null) && fact("Confidence", pinned ? "Your choice" : percent(mention.confidence)),
      fact("Scope", scope, { title: SCOPE_MEANINGS[scope] }),
    ),
  );
}

function choices(mention: Mention, { pinned, choose }: Context): HTMLElement {
  const others = (mention.candidates ?? []).filter((candidate) => candidate.url !== mention.url);
  const offer = ({ title, description, probability }: Candidate) =>
    button(
      { class: "candidate" },
      () => choose(title),
      element("span", {}, title),
      element("span", { class: "probability" }, probability < 0.005 ? "<1%" : percent(probability)),
      description && element("small", {}, description),
    );
  return element(
    "div",
    { class: "choices", role: "group", "aria-label": "Choose the meaning" },
    others.length > 0 && element("p", {}, mention.url === null ? "Could it be" : "Other meanings"),
    ...others.map(offer),
    mention.url !== null && button({ class: "action" }, () => choose(null), "No link"),
    pinned && button({ class: "action" }, () => choose(undefined), "Undo my choice"),
  );
}

function credit(mention: Mention): HTMLElement {
  const quotesWikipedia = [mention, ...(mention.candidates ?? [])].some(({ url }) => url?.startsWith(WIKIPEDIA));
  return element(
    "div",
    { class: "credit" },
    quotesWikipedia && element("span", {}, "From Wikipedia, ", element("a", linkTo(LICENCE), "CC BY-SA")),
    element("span", { class: "keys" }, "↓ choose · Esc close"),
  );
}
