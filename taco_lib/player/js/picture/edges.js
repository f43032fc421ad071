// Edges take the colours of their ends, and are thicker where they count more. During play, colour travels along them.

import { numberText } from "../format.js";
import { atStep } from "../wire.js";
import { senders } from "./arrows.js";
import { answersOf, colourOf } from "./look.js";
import { css, mix, rgb, shade } from "./palette.js";

/** @import { Lens } from "./camera.js" */
/** @import { Labels } from "./labels.js" */

const [THICKNESSES, TINTS] = [8, 4];
const MOST_FLOWS = 700;
// Up to so many edges, weights are written while drawing, where they are not 1, and everywhere.
const [MOST_WEIGHTS, ODD_WEIGHTS, ALL_WEIGHTS] = [150, 40, 12];

/**
 * An edge inside one class has its colour, as strong as at the weaker end. Any other is grey.
 * @type {Layer}
 */
export function drawEdges(painter, shot) {
  const { scene, sketch, panel, look, step, lens, theme } = shot;
  const answer = panel.run?.part ? null : answersOf(shot, panel.run);
  const marked = panel.run && atStep(panel.run.marked, step, scene.graph.weight.length);
  const focus = scene.classes.findIndex(({ name }) => name === scene.focus);
  /** Edges that look alike are drawn at one go. It has gaps. @type {number[][]} */
  const batches = [];
  /** @type {number[]} */
  const cut = [];
  for (const { a, b, row } of sketch.edges) {
    const shared = answer && answer[a.row] >= 0 && answer[a.row] === answer[b.row];
    const tint = shared ? Math.round(Math.min(look.strength[a.row], look.strength[b.row]) * (TINTS - 1)) : 0;
    const hue = shared ? 1 + (focus < 0 ? answer[a.row] : focus) : 0;
    const key = (hue * TINTS + tint) * THICKNESSES + Math.round((look.level[row] ?? 0) * (THICKNESSES - 1));
    (marked?.[row] ? cut : (batches[key] ??= [])).push(lens.x(a.x), lens.y(a.y), lens.x(b.x), lens.y(b.y));
  }
  // The more edges there are, the paler each must be. Beside arrows, and on the one map, they step back.
  const most = !shot.cues.has("method") ? 0.14 : look.shares.size ? 0.34 : 0.48;
  const ink = Math.min(Math.max(5.5 / Math.sqrt(sketch.edges.length), lens.crowded ? 0.3 : 0.24), most);
  batches.forEach((points, key) => {
    const [level, tint] = [
      (key % THICKNESSES) / (THICKNESSES - 1),
      (Math.floor(key / THICKNESSES) % TINTS) / (TINTS - 1),
    ];
    const entry = scene.classes[Math.floor(key / THICKNESSES / TINTS) - 1];
    const grey = mix(theme.paper, theme.ink, ink * 0.62);
    const hue = entry && mix(rgb(entry.colour), theme.ink, theme.dark ? 0.25 : 0);
    const stroke = hue ? mix(grey, mix(theme.paper, hue, ink * (theme.dark ? 1.35 : 1.1)), 0.55 + 0.45 * tint) : grey;
    painter.lines(points, { stroke: css(stroke), width: lens.thickness(level) });
  });
  painter.lines(cut, cutPen(lens));
}

/**
 * A drop runs from each end that has something to tell the other: another class, or a higher score.
 * @type {Layer}
 */
export function drawFlow(painter, shot) {
  const { sketch, panel, look, flow, lens } = shot;
  const answer = answersOf(shot, panel.run);
  if (flow === null || !answer || !panel.usesEdges || lens.crowded || sketch.edges.length > MOST_FLOWS) return;
  for (const { a, b, row } of sketch.edges) {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      if (!(answer[from.row] >= 0) || to.seed >= 0) continue;
      const lead = look.strength[from.row] - (answer[to.row] === answer[from.row] ? look.strength[to.row] : 0);
      const news = answer[to.row] < 0 ? 1 : Math.min(4 * lead, 1);
      if (news < 0.08) continue;
      const [x, y] = [lens.x(from.x + (to.x - from.x) * flow), lens.y(from.y + (to.y - from.y) * flow)];
      const radius = lens.smallest * (0.33 + 0.16 * (look.level[row] ?? 0)) * Math.sqrt(news);
      painter.disc(x, y, radius, { fill: css(colourOf(shot, from)) });
    }
  }
}

/**
 * @param {Lens} lens
 * @returns {Pen}
 */
export function cutPen(lens) {
  return { stroke: "#d6336c", width: Math.max(lens.thickness(0.5), 1.2), dash: [5, 3] };
}

/** A linear method's boundary and its two margins. @type {Layer} */
export function drawBoundary(painter, { panel: { run }, step, lens, theme }) {
  const line = run?.boundaries[Math.min(step, run.steps)];
  if (!line || !Math.hypot(line[0], line[1])) return;
  const [u, v, offset] = line;
  const [length, reach] = [Math.hypot(u, v), Math.hypot(lens.width, lens.height)];
  for (const level of [-1, 0, 1]) {
    const away = (level - offset - u * lens.box[0] - v * lens.box[1]) / length ** 2;
    const [x, y] = [lens.x(lens.box[0] + away * u), lens.y(lens.box[1] + away * v)];
    const [dx, dy] = [(-v / length) * reach, (u / length) * reach];
    const pen = level ? { width: 1.2, dash: [6, 5] } : { width: 2.5 };
    painter.lines([x - dx, y - dy, x + dx, y + dy], { stroke: shade(theme, 0.8), ...pen });
  }
}

/**
 * All of them while drawing. Otherwise none if all are 1, and on a larger graph only those of the watched vertex.
 * @param {Labels} labels
 * @param {Shot} shot
 * @param {boolean} onArrows whether to write those on the arrows, or the others
 */
export function writeWeights(labels, shot, onArrows) {
  const { sketch, panel, watched, drawing, part, lens, theme } = shot;
  const { edges } = sketch;
  if (edges.length > MOST_WEIGHTS) return;
  const odd = edges.filter(({ weight }) => weight !== 1);
  if (!(drawing || (odd.length && panel.usesEdges))) return;
  const heard = (/** @type {Edge} */ { a, b }) => a === watched || b === watched;
  const [type, arrows] = [{ size: 12.5 * lens.unit, colour: shade(theme, 0.78) }, senders(shot)];
  const onArrow = { size: 14 * lens.unit, colour: shade(theme, 1) };
  for (const edge of edges) {
    const wanted =
      drawing ||
      edges.length <= (edge.weight === 1 ? ALL_WEIGHTS : ODD_WEIGHTS) ||
      (heard(edge) && odd.some(heard) && edges.filter(heard).length <= 4);
    const arrow = heard(edge) ? arrows.find(({ vertex }) => vertex === edge.a || vertex === edge.b) : undefined;
    // In these parts, the watched vertex's edges carry other numbers.
    if (!wanted || Boolean(arrow) !== onArrows || (heard(edge) && (part === "disagreement" || part === "weights")))
      continue;
    const text = numberText(edge.weight);
    if (arrow && watched) labels.along(arrow.vertex, watched, `weight ${text}`, onArrow, { width: arrow.width + 4 });
    else labels.along(edge.a, edge.b, text, type);
  }
}
