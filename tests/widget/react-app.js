// A page that updates, inserts, moves and removes the very text nodes that the widget has split.
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

const root = createRoot(document.querySelector("#app"));

function Story({ place, prefix, aside, stops }) {
  return createElement(
    "article",
    null,
    createElement("p", null, `She lives in ${place}.`),
    createElement("p", null, prefix && createElement("b", null, "Now: "), place, " is far away. ", aside && "He is in Brazil."),
    createElement("ul", null, stops.map((stop) => createElement("li", { key: stop }, "They visited ", stop))),
  );
}

/** Renders, and gives the text that shows before the browser can paint. */
window.render = async (props) => {
  flushSync(() => root.render(props && createElement(Story, props)));
  await Promise.resolve();
  return document.querySelector("#app").textContent;
};
