type Child = Node | string | null | undefined | false;

/** Builds an element. Strings become text nodes, so no text is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const built = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) built.setAttribute(name, value);
  built.append(...children.filter((child): child is Node | string => Boolean(child)));
  return built;
}

export function button(attributes: Record<string, string>, onClick: () => void, ...children: Child[]) {
  const built = element("button", { type: "button", ...attributes }, ...children);
  built.addEventListener("click", onClick);
  return built;
}

/** The attributes of a link that tells its destination nothing about this page. */
export function linkTo(href: string, target = "_blank") {
  return { href, target, rel: "noopener noreferrer" };
}

/** Unlike a `<style>`, a constructed sheet needs no leave from a Content-Security-Policy. */
export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}
