/**
 * The look of the widget's links. The first rule shuts out whatever the page says of `a` that would move its text.
 */
export const LINK_STYLE = `
a.scopelink {
  display: inline !important; position: static !important; float: none !important;
  margin: 0 !important; padding: 0 !important; border: 0 !important; vertical-align: baseline !important;
  font: inherit !important; letter-spacing: inherit !important; word-spacing: inherit !important;
  text-transform: inherit !important; white-space: inherit !important; hyphens: inherit !important;
  word-break: inherit !important; overflow-wrap: inherit !important;
}
a.scopelink::before, a.scopelink::after { content: none !important; }
a.scopelink:any-link {
  color: var(--scopelink-color, inherit);
  background: var(--scopelink-background, none);
  text-decoration: var(--scopelink-decoration, underline dotted 1.5px color-mix(in srgb, currentColor 55%, transparent));
  text-underline-offset: 0.2em;
}
a.scopelink:is(:hover, :focus-visible) { text-decoration-style: solid; }
`;
