/** The card's look. It lives in a shadow root; only the `--scopelink-card-*` variables reach in. */
export const CARD_STYLE = `
:host { all: initial !important; display: contents !important; }
* { box-sizing: border-box; margin: 0; }
.card {
  --paper: var(--scopelink-card-background, #fff);
  --ink: var(--scopelink-card-color, #1c1d21);
  --accent: var(--scopelink-card-accent, #2450c4);
  --muted: color-mix(in srgb, var(--ink) 70%, var(--paper));
  --line: color-mix(in srgb, var(--ink) 13%, var(--paper));
  position: fixed; inset: auto; z-index: 2147483647; width: min(330px, 100vw - 16px); padding: 0;
  overflow: auto; overscroll-behavior: contain; overflow-wrap: anywhere; direction: ltr;
  font: 14px/1.4 var(--scopelink-card-font, -apple-system, "Segoe UI", Inter, Roboto, "Noto Sans", Arial, sans-serif);
  background: var(--paper); color: var(--ink);
  border: 1px solid var(--line); border-radius: var(--scopelink-card-radius, 12px);
  box-shadow: 0 12px 32px -6px #0004, 0 2px 6px #0001;
}
.dark {
  --paper: var(--scopelink-card-background, #26282e);
  --ink: var(--scopelink-card-color, #ececf0);
  --accent: var(--scopelink-card-accent, #9db8ff);
  color-scheme: dark;
}
.summary { padding: 14px 16px 12px; }
.title { font-size: 17px; font-weight: 600; line-height: 1.25; text-decoration: none; }
a.title { color: var(--accent); }
a.title:hover { text-decoration: underline; }
p { margin-top: 3px; color: var(--muted); }
dl { display: flex; flex-wrap: wrap; gap: 4px 22px; margin-top: 10px; }
dt, small, .choices p, .probability, .credit { font-size: 12px; color: var(--muted); }
dd { font-weight: 500; }
dd::first-letter, small::first-letter, .summary p::first-letter { text-transform: uppercase; }
.choices, .credit { border-top: 1px solid var(--line); }
.choices { padding: 6px; }
.choices:empty, .card:not(.keyboard) :is(.keys, .credit:not(:has(a))) { display: none; }
.choices p { margin: 4px 10px 2px; }
button {
  padding: 6px 10px; border: 0; border-radius: 7px;
  background: none; color: inherit; font: inherit; text-align: left; cursor: pointer;
}
button:hover { background: color-mix(in srgb, var(--ink) 7%, var(--paper)); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -1px; }
.candidate { display: grid; grid-template-columns: 1fr auto; column-gap: 12px; align-items: baseline; width: 100%; }
small { grid-column: 1 / 3; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.action { color: var(--accent); font-weight: 500; }
.credit { display: flex; justify-content: space-between; padding: 7px 16px 8px; font-size: 11px; }
.credit a { color: inherit; }
@media (pointer: coarse) { button { padding-block: 10px; } }
@media print { .card { display: none; } }
`;
