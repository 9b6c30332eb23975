import { button, element } from "../ui/dom.js";
import { byId } from "./elements.js";

/** Each topic has at most one notice on show. */
type Topic = "loading" | "linking" | "file" | "language" | "version";

export interface Action {
  label: string;
  run: () => void;
}

const shown = new Map<Topic, HTMLElement>();

export function notify(topic: Topic, message: string, action?: Action, tone = "hint"): void {
  const notice = element(
    "div",
    { class: `notice ${tone}` },
    element("p", {}, message),
    action && button({}, action.run, action.label),
  );
  // A screen reader would say the same notice again at every keystroke.
  if (shown.get(topic)?.textContent === notice.textContent) return;
  dismiss(topic);
  shown.set(topic, notice);
  byId("notices").append(notice);
}

export function notifyError(topic: Topic, error: unknown, action?: Action): void {
  notify(topic, error instanceof Error ? error.message : String(error), action, "error");
}

export function dismiss(topic: Topic): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}
