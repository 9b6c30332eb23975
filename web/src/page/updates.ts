import { holdsOwnText, setText, textBox } from "./editor.js";
import { notify } from "./notices.js";

const DRAFT_KEY = "scopelink-draft";

/** Installs the service worker, and moves to a new version of the site without losing the user's text. */
export function keepOffline(): void {
  // Plain http:// has no service workers, and a browser with storage turned off refuses them.
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  workers.register("service-worker.js").then(restoreDraft, () => undefined);

  let hasVersion = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (!hasVersion) hasVersion = true;
    else if (holdsOwnText()) notify("version", "A new version of this page is ready.", { label: "Reload", run: reloadWithDraft });
    else location.reload();
  });
}

function reloadWithDraft(): void {
  sessionStorage.setItem(DRAFT_KEY, textBox.value);
  location.reload();
}

function restoreDraft(): void {
  const draft = sessionStorage.getItem(DRAFT_KEY);
  sessionStorage.removeItem(DRAFT_KEY);
  if (draft !== null) setText(draft);
}
