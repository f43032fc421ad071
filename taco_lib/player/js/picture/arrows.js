// Into the watched vertex run arrows, each as wide as what its sender adds, so that the heavier side is the winner.
// The number on an arrow is the sender's share.
// While a step is taken in parts, the same edges carry the numbers of the part.

import { numberText, percentText } from "../format.js";
import { atStep } from "../wire.js";
import { onScale, radiusOf } from "./look.js";
import { accent, classColour, css, mix, rgb } from "./palette.js";

/** @import { Labels } from "./labels.js" */

const MOST_NUMBERS = 8;

/**
 * The senders, loudest first. None is heard before a label has reached one of them.
 * @param {Shot} shot
 */
export function senders({ scene, sketch, panel: { run }, look, watch, heardAt, part, watched, lens, theme }) {
  if (!run || !watched) return [];
  const before = atStep(run.answer, Math.min(heardAt, run.steps) - 1, scene.graph.names.length);
  const [leader, rival] = [watch?.leaders, watch?.rivals].map((each) => each?.[Math.min(heardAt, run.steps)] ?? -1);
  const heard = [...look.shares].flatMap(([name, share]) => {
    const vertex = sketch.byName.get(name);
    if (!vertex || !(share > 0)) return [];
    const pull = part === "weights" ? undefined : look.pulls.get(name);
    const entry = scene.classes[pull === undefined ? before[vertex.row] : pull > 0 ? leader : pull < 0 ? rival : -1];
    const colour = entry ? classColour(theme, rgb(entry.colour), 1) : mix(theme.paper, theme.ink, 0.35);
    return { vertex, share, colour, width: Math.abs(pull ?? share) * Math.max(lens.smallest * 4.2, 18) };
  });
  const reached = heard.some(({ vertex }) => before[vertex.row] >= -1) || watched.seed >= 0;
  return reached ? heard.sort((one, other) => other.share - one.share) : [];
}

/** @type {Layer} */
export function drawArrows(painter, shot) {
  const { sketch, panel, watched, part, line, lens, theme } = shot;
  if (!watched) return;
  const [x, y] = [lens.x(watched.x), lens.y(watched.y)];
  if (part === "disagreement") {
    const total = line?.onEdges.reduce((sum, [, value]) => sum + value, 0);
    for (const [name, value] of line?.onEdges ?? []) {
      const other = sketch.byName.get(name);
      const pen = { stroke: accent(theme), width: 1 + (lens.smallest * value) / (total || 1), opacity: 0.75 };
      if (other) painter.lines([x, y, lens.x(other.x), lens.y(other.y)], pen);
    }
  } else if (part === "trust") {
    drawNextDoubt(painter, shot);
  } else if (panel.run) {
    for (const { vertex, width, colour } of senders(shot)) {
      const [fromX, fromY] = [lens.x(vertex.x), lens.y(vertex.y)];
      const length = Math.hypot(x - fromX, y - fromY) || 1;
      const [dx, dy] = [(x - fromX) / length, (y - fromY) / length];
      // Between close vertices, the arrow reaches into their haze.
      const [tail, tip] = [vertex, watched].map((end) =>
        Math.min(radiusOf(shot, end) + 2, Math.max(length * 0.27, lens.smallest)),
      );
      drawArrow(painter, [fromX + dx * tail, fromY + dy * tail, x - dx * tip, y - dy * tip], width, colour, theme);
    }
  }
}

/**
 * Rings of the size that the vertices will have in the next step. This step's update does not read it yet.
 * @type {Layer}
 */
function drawNextDoubt(painter, { scene, sketch, panel: { run }, ranges, heardAt, watched, look, lens, theme }) {
  if (!run?.size || !watched) return;
  const next = onScale(atStep(run.size, heardAt, scene.graph.names.length), ranges.size);
  for (const vertex of sketch.vertices) {
    if (vertex !== watched && (vertex.seed >= 0 || !look.shares.has(vertex.name))) continue;
    const pen = { stroke: accent(theme), width: vertex === watched ? 2.2 : 1.3, dash: [4, 3] };
    painter.disc(lens.x(vertex.x), lens.y(vertex.y), lens.radius(next[vertex.row] ?? 0) + 1, pen);
  }
}

/**
 * @param {Painter} painter
 * @param {number[]} ends
 * @param {number} width
 * @param {Rgb} colour
 * @param {Theme} theme
 */
export function drawArrow(painter, [x, y, toX, toY], width, colour, theme) {
  const length = Math.hypot(toX - x, toY - y) || 1;
  const [dx, dy, half] = [(toX - x) / length, (toY - y) / length, Math.max(width, 0.8) / 2];
  const [wing, neck] = [half * 1.35 + 3, length - Math.min(half * 1.5 + 6, length * 0.6)];
  const outline = [0, half, neck, half, neck, wing, length, 0, neck, -wing, neck, -half, 0, -half];
  const points = outline.map((value, i) =>
    i % 2 ? y + dy * outline[i - 1] + dx * value : x + dx * value - dy * outline[i + 1],
  );
  painter.polygon(points, { fill: css(colour), stroke: width > 4 ? css(theme.paper) : undefined });
}

/**
 * @param {Labels} labels
 * @param {Shot} shot
 */
export function writeOnArrows(labels, shot) {
  const { sketch, watched, part, line, lens, theme } = shot;
  if (!watched || part === "trust") return;
  const size = Math.min(Math.max(lens.smallest * 1.6, 12 * lens.unit), 18 * lens.unit);
  const type = { size, colour: css(theme.ink), bold: true };
  const arrows = part === "disagreement" ? [] : senders(shot);
  const percentages = arrows.map(({ vertex, share }) => [vertex.name, percentText(share)]);
  const numbers = (line?.onEdges ?? []).map(([name, value]) => [name, numberText(value, part === "weights" ? 3 : 2)]);
  for (const [name, text] of (part === "disagreement" || part === "weights" ? numbers : percentages).slice(
    0,
    MOST_NUMBERS,
  )) {
    const other = sketch.byName.get(name);
    // Beside an arrow too short to be seen, a number could belong to any.
    if (other && Math.hypot(other.x - watched.x, other.y - watched.y) * lens.scale > 1.5 * size)
      labels.along(
        other,
        watched,
        text,
        type,
        arrows.find(({ vertex }) => vertex === other) ?? { width: lens.smallest / 2 },
      );
  }
}
