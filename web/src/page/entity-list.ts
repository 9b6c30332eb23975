/** The side list: one row for each entity, with all its mentions. */

import type { Mention } from "../types.js";
import { button, element } from "../ui/dom.js";
import { categoryOf } from "../ui/labels.js";
import { byId } from "./elements.js";
import type { ResultView } from "./result.js";

const ROWS_AT_FIRST = 60;
const SPELLINGS = 6;
const HEADINGS = ["Names", "Without an article", "Concepts"] as const;

type Cluster = [Mention, ...Mention[]];

export function showEntities(mentions: Mention[], result: ResultView): void {
  const clusters = new Map<number, Cluster>();
  for (const mention of mentions) {
    const cluster = clusters.get(mention.cluster);
    if (cluster) cluster.push(mention);
    else clusters.set(mention.cluster, [mention]);
  }
  const commonestFirst = [...clusters.values()].sort((a, b) => b.length - a.length);
  const sections = HEADINGS.flatMap((heading) => {
    const members = commonestFirst.filter((cluster) => headingOf(leaderOf(cluster)) === heading);
    if (members.length === 0) return [];
    return [element("h3", {}, `${heading} `, element("span", {}, `${members.length}`)), list(members, result)];
  });
  if (sections.length === 0) sections.push(element("p", { class: "empty" }, "The entities of your text are listed here."));
  byId("entities").replaceChildren(...sections);
}

/** The mention that stands for a cluster: a linked one if there is any. */
function leaderOf(cluster: Cluster): Mention {
  return cluster.find((mention) => mention.url !== null) ?? cluster[0];
}

function headingOf({ url, kind }: Mention): (typeof HEADINGS)[number] {
  if (url === null) return "Without an article";
  return kind === "concept" ? "Concepts" : "Names";
}

function list(clusters: Cluster[], result: ResultView): HTMLElement {
  const built = element("ul");
  const showFrom = (from: number) => {
    // Each click doubles the list.
    const to = Math.max(ROWS_AT_FIRST, 2 * from);
    const rows = clusters.slice(from, to).map((cluster) => row(cluster, result));
    built.append(...rows.map((entry) => element("li", {}, entry)));
    if (to < clusters.length) {
      const showMore = () => {
        more.remove();
        showFrom(to)?.focus();
      };
      const more = element("li", {}, button({ class: "more" }, showMore, `${clusters.length - to} more`));
      built.append(more);
    }
    return rows[0];
  };
  showFrom(0);
  return built;
}

/** Pointing at a row lights up its mentions, and each click goes to the next of them. */
function row(cluster: Cluster, result: ResultView): HTMLElement {
  const leader = leaderOf(cluster);
  const name = leader.title ?? leader.text;
  const spellings = [...new Set(cluster.map((mention) => mention.text))];
  const otherSpellings = spellings.filter((text) => text.toLowerCase() !== name.toLowerCase()).slice(0, SPELLINGS);
  let visits = 0;
  const goToNext = () => {
    const mark = result.markAt(cluster[visits++ % cluster.length]!);
    mark?.scrollIntoView({ block: "nearest" });
    mark?.focus();
  };
  const built = button(
    { class: leader.url === null ? "entity nil" : "entity", "data-type": categoryOf(leader), "data-scope": leader.scope },
    goToNext,
    element("span", { class: "name" }, name),
    element("span", { class: "count" }, `${cluster.length}`, element("span", { class: "unseen" }, " in the text")),
    otherSpellings.length > 0 && element("small", {}, `as ${otherSpellings.join(", ")}`),
  );
  const light = (on: boolean) => () => {
    for (const mark of document.querySelectorAll(".lit")) mark.classList.remove("lit");
    if (on) for (const mention of cluster) result.markAt(mention)?.classList.add("lit");
  };
  for (const type of ["pointerenter", "focus"]) built.addEventListener(type, light(true));
  for (const type of ["pointerleave", "blur"]) built.addEventListener(type, light(false));
  return built;
}
