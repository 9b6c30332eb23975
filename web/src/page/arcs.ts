import { byId } from "./elements.js";

export interface Evidence {
  mark: HTMLElement;
  /** From 0 to 1. */
  weight: number;
}

/** Draws a curve from a mention to each piece of its evidence, thicker for more weight. */
export function drawArcs(from: HTMLElement | undefined, evidence: Evidence[]): void {
  const canvas = byId<SVGSVGElement>("arcs");
  if (!from) return canvas.replaceChildren();
  const origin = canvas.getBoundingClientRect();
  const pointOn = (mark: HTMLElement, side: "top" | "bottom") => {
    const box = mark.getClientRects()[0] ?? origin;
    return { x: box.left + box.width / 2 - origin.left, y: box[side] - origin.top };
  };

  const shapes = evidence.flatMap(({ mark, weight }) => {
    const drop = pointOn(mark, "top").y - pointOn(from, "top").y;
    // Curves leave and arrive on the sides that face each other; on one line they arch over it.
    const start = pointOn(from, drop > 4 ? "bottom" : "top");
    const end = pointOn(mark, drop < -4 ? "bottom" : "top");
    const reach = Math.max(20, Math.abs(drop) / 2);
    const [leave, arrive] = [start.y + (drop > 4 ? reach : -reach), end.y + (drop < -4 ? reach : -reach)];
    const d = `M${start.x},${start.y} C${start.x},${leave} ${end.x},${arrive} ${end.x},${end.y}`;
    return [shape("path", { d, "stroke-width": 1 + 5 * weight }), shape("circle", { cx: end.x, cy: end.y, r: 3 })];
  });
  canvas.replaceChildren(...shapes);
}

function shape(tag: "path" | "circle", attributes: Record<string, string | number>): SVGElement {
  const built = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) built.setAttribute(name, `${value}`);
  return built;
}
