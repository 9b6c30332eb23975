/** Wires the page together: text and settings in, a reading out to each view. */

import { DEFAULT_THRESHOLD } from "../index.js";
import type { Kind, Linker } from "../types.js";
import { Cards, type Subject } from "../ui/card/index.js";
import { percent } from "../ui/labels.js";
import { PASSAGE_LENGTH, Reader, type Reading } from "../ui/reader.js";
import { inSlices, oneAtATime } from "../ui/schedule.js";
import { loadEntities, noteLanguage, showDownloads } from "./downloads.js";
import { startEditor, textBox } from "./editor.js";
import { byId, checkedIn } from "./elements.js";
import { showEntities } from "./entity-list.js";
import { showExports } from "./exports.js";
import { showLegend } from "./legend.js";
import { dismiss, notifyError } from "./notices.js";
import { isOfflineFile } from "./offer.js";
import { ResultView } from "./result.js";
import { LinkerHolder } from "./setup.js";
import { keepOffline } from "./updates.js";
import { WhyView } from "./why.js";

/** A long text is linked when the typing pauses for this long; any other at once. */
const LONG_TEXT_PAUSE_MS = 300;
/** The side views wait for this pause, so that the links are painted first. */
const SIDE_PAUSE_MS = 60;
/** A card would cover the arcs of the "why" view, so there it comes later. */
const ARCS_FIRST_MS = 1500;

const holder = new LinkerHolder();
const reader = new Reader();
const result = new ResultView(byId("result"));
const why = new WhyView(result);
const cards = new Cards({ selector: "#result .mention", subjectOf, hoverDelay: () => (explains() ? ARCS_FIRST_MS : undefined) });
const threshold = byId<HTMLInputElement>("threshold");

let reading: Reading | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;
let sideTimer: ReturnType<typeof setTimeout> | undefined;

const refresh = oneAtATime(async () => {
  const { linker } = holder;
  const text = textBox.value;
  reading = linker && (await read(linker, text));
  await inSlices(result.show(reading ?? { text, lang: "", mentions: [] }, reader.pins));
  cards.follow();
  clearTimeout(sideTimer);
  sideTimer = setTimeout(showSide, SIDE_PAUSE_MS);
});

async function read(linker: Linker, text: string): Promise<Reading | undefined> {
  const settings = { kinds: checkedIn<Kind>(byId("kinds")), threshold: threshold.valueAsNumber };
  try {
    const linked = await reader.read(linker, text, settings);
    const { milliseconds } = linked;
    byId("time").textContent = `in ${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
    dismiss("linking");
    return linked;
  } catch (error) {
    byId("time").textContent = "";
    const restart = { label: "Start again", run: () => void holder.change({}) };
    if (linker === holder.linker) notifyError("linking", error, restart);
    return undefined;
  }
}

function explains(): boolean {
  return checkedIn(byId("view"))[0] === "why";
}

function showSide(): void {
  result.settle();
  const mentions = reading?.mentions ?? [];
  byId("entities").hidden = explains();
  showEntities(mentions, result);
  why.show(explains() ? reading : undefined);
  showLegend(mentions);
  noteLanguage(holder, reading?.text.trim() ? reading.lang : "en");

  const links = mentions.filter(({ url }) => url !== null).length;
  const summary = reading ? `${links.toLocaleString("en")} ${links === 1 ? "link" : "links"}` : "";
  if (byId("summary").textContent !== summary) byId("summary").textContent = summary;
  const { count } = reader.pins;
  Object.assign(byId("unpin"), { hidden: count === 0, textContent: `Undo ${count} ${count === 1 ? "choice" : "choices"}` });
}

function subjectOf(mark: HTMLElement): Subject | undefined {
  const mention = result.mentionOf(mark);
  const current = reading;
  if (!mention || !current) return undefined;
  return {
    mention,
    pinned: reader.pins.has(mention),
    details: () => current.details(mention),
    choose: async (choice) => {
      reader.pins.choose(mention, choice);
      await refresh();
      return result.markAt(mention);
    },
  };
}

function onSettingsChange(): void {
  byId("threshold-value").textContent = percent(threshold.valueAsNumber);
  threshold.setAttribute("aria-valuetext", `at least ${percent(threshold.valueAsNumber)}`);
  void refresh();
}

textBox.addEventListener("input", () => {
  clearTimeout(typingTimer);
  if (textBox.textLength <= PASSAGE_LENGTH) void refresh();
  else typingTimer = setTimeout(() => void refresh(), LONG_TEXT_PAUSE_MS);
});
threshold.addEventListener("input", onSettingsChange);
byId("kinds").addEventListener("change", onSettingsChange);
byId("colour").addEventListener("change", () => (document.body.dataset.colour = checkedIn(byId("colour"))[0]));
byId("view").addEventListener("change", showSide);
byId("unpin").addEventListener("click", () => {
  reader.pins.clear();
  byId("scroller").focus();
  void refresh();
});
holder.addEventListener("change", () => void refresh());

threshold.valueAsNumber = DEFAULT_THRESHOLD;
startEditor((file) => void loadEntities(holder, file));
showDownloads(holder);
showExports(() => reading);
onSettingsChange();
if (!isOfflineFile) keepOffline();
void holder.start();
