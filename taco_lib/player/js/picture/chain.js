// On the map, the chain by which the chosen vertex got its label. It grows as the steps are played.

import { clamp } from "../format.js";
import { drawArrow } from "./arrows.js";
import { hueOf } from "./close_up.js";
import { css, inkOn } from "./palette.js";
import { drawSeed } from "./vertices.js";

/** @type {Layer} */
export function drawChain(painter, shot) {
  const { chain, time, lens, theme } = shot;
  if (!chain?.length) return;
  const [hue, radius] = [hueOf(shot, chain[0].seed), 10 * lens.unit];
  const places = chain.map(({ xy }) => [lens.x(xy[0]), lens.y(xy[1])]);
  // Similar texts lie on top of each other, so each link is moved away from the next as far as an arrow needs.
  for (let i = places.length - 2; i >= 0; i--) {
    const [[x, y], [toX, toY]] = [places[i], places[i + 1]];
    const [angle, length] = [Math.atan2(y - toY, x - toX), Math.max(Math.hypot(x - toX, y - toY), 4.4 * radius)];
    places[i] = [toX + length * Math.cos(angle), toY + length * Math.sin(angle)];
  }
  painter.box(0, 0, lens.width, lens.height, { fill: css(theme.paper), opacity: 0.62 });
  places.slice(1).forEach(([toX, toY], i) => {
    const [[x, y], come] = [places[i], clamp(time - chain[i].step, 0, 1)];
    const share = come * (1 - radius / Math.max(Math.hypot(toX - x, toY - y), radius));
    if (share) drawArrow(painter, [x, y, x + (toX - x) * share, y + (toY - y) * share], 6, hue, theme);
  });
  drawSeed(painter, places[0][0], places[0][1], 1.7 * radius, theme, hue, null);
  places.slice(1).forEach(([x, y], i) => {
    const { step } = chain[i + 1];
    const fill = time >= step ? hue : theme.paper;
    painter.disc(x, y, radius, { fill: css(fill), stroke: css(theme.ink), width: i === chain.length - 2 ? 2.5 : 1 });
    painter.text(String(step), x, y, { size: 12 * lens.unit, colour: inkOn(fill), bold: true, align: "center" });
  });
}
