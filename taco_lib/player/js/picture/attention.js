// What the reader is pointing at, has chosen or is drawing.

import { radiusOf } from "./look.js";
import { accent, css } from "./palette.js";

/** @type {Layer} */
export function drawAttention(painter, shot) {
  const { sketch, view, hover, lit, trail, lens, theme } = shot;
  const [ink, chosen] = [css(theme.ink), accent(theme)];
  const [from, to] = (lit ?? []).map((name) => sketch.byName.get(name));
  if (from && to) {
    const ends = [lens.x(from.x), lens.y(from.y), lens.x(to.x), lens.y(to.y)];
    painter.lines(ends, { stroke: chosen, width: 5, opacity: 0.6 });
  }

  /**
   * @param {string | null | undefined} name
   * @param {Pen} pen
   */
  function ring(name, pen, least = 0) {
    const vertex = sketch.byName.get(name ?? "");
    if (!vertex) return;
    const radius = vertex.seed >= 0 ? lens.seedSide * 0.8 : Math.min(radiusOf(shot, vertex), lens.smallest * 1.25);
    painter.disc(lens.x(vertex.x), lens.y(vertex.y), Math.max(radius + 1.5, least), pen);
  }

  for (const name of view.region) ring(name, lens.signed ? { stroke: chosen, width: 3 } : { stroke: ink, width: 1.2 });
  for (const name of view.pinned) ring(name, { stroke: chosen, width: 1.6 }, 6);
  ring(view.selected, { stroke: chosen, width: 3 }, 8);
  for (const name of [hover, to?.name]) ring(name, { stroke: ink, width: 2 });
  const points = trail
    .slice(1)
    .flatMap(([x, y], i) => [lens.x(trail[i][0]), lens.y(trail[i][1]), lens.x(x), lens.y(y)]);
  painter.lines(points, { stroke: chosen, width: 2 });
}

/** @type {Layer} */
export function ringOffered(painter, { sketch, offered, lens, theme }) {
  const vertex = sketch.byName.get(offered ?? "");
  if (vertex) drawOffered(painter, lens.x(vertex.x), lens.y(vertex.y), 9, theme);
}

/** A ring that stands out among dots of any colour. @type {import("./vertices.js").Mark} */
export function drawOffered(painter, x, y, size, theme) {
  painter.disc(x, y, size, { stroke: css(theme.paper), width: size * 0.7 });
  painter.disc(x, y, size, { stroke: css(theme.ink), width: size * 0.3 });
}
