/** `widget.js`, which is both the module `scopelink/widget` and the script that a tag starts. */

import { optionsFromAttributes } from "./options.js";
import { linkPage, type Widget } from "./widget.js";

export type { WidgetOptions } from "./options.js";
export { type DoneDetail, linkPage, type Widget } from "./widget.js";

// A module has no `currentScript`, and its tag names the address before any redirect, such as a CDN's to a version.
const tags = [...(globalThis.document?.querySelectorAll<HTMLScriptElement>("script[src][data-selector]") ?? [])];
const tag = tags.find(({ src }) => src === import.meta.url) ?? tags.find(({ src }) => /scopelink.*\/widget\.js/.test(src));

/** The widget that the script tag started, if there is such a tag. */
export const widget: Widget | undefined = tag && linkPage(optionsFromAttributes(tag.dataset));
widget?.done.catch(reportError);
