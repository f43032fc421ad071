// What one panel looks like at one moment, as plain numbers. Two looks can be blended, so nothing has to jump.

import { clamp } from "../format.js";
import { atStep } from "../wire.js";
import { classColour, noEvidence, partColour, rgb, tieColour } from "./palette.js";

/**
 * @typedef {object} Look
 * @property {Float32Array} colour three numbers a vertex
 * @property {Float32Array} strength of each vertex's colour, from 0 to 1
 * @property {Float32Array} doubt of each vertex, from 0 for the most trusted to 1
 * @property {Float32Array} level of each edge's thickness, from 0 to 1
 * @property {Map<string, number>} shares of the watched vertex's neighbours
 * @property {Map<string, number>} pulls theirs: above 0 for its class, and below for the rival. Empty if there are none
 */
/** @typedef {Pick<Shot, "scene" | "panel" | "watch" | "ranges" | "theme" | "cues">} Subject */

export const TIE = -1;
// The ratios that span a whole scale at the least, so that a small difference is not drawn as a large one.
const LEAST_SIZE_RATIO = 2.2;
const LEAST_CROWD_RATIO = 1.6;
const LEAST_WEIGHT_RATIO = 4;
const PLAIN_LEVEL = 0.2;
const FIRST_DOUBT = 0.5;

/**
 * @param {Subject} subject
 * @param {number} step
 * @param {number} [heardAt] the step whose update the arrows show
 * @returns {Look}
 */
export function lookAt({ scene, panel: { run }, watch, ranges, theme, cues }, step, heardAt = step) {
  const [count, edges] = [scene.graph.names.length, scene.graph.weight.length];
  const toShared = Math.sqrt((run?.full ?? 0) / ranges.full);
  const strength = run
    ? atStep(run.strength, step, count).map((own) => Math.min(own * toShared, 1))
    : new Float32Array(count);
  const answer = run && atStep(run.answer, step, count);
  const hues = scene.classes.map((entry) => rgb(entry.colour));
  const focus = hues[scene.classes.findIndex((entry) => entry.name === scene.focus)];
  const [colour, none, tie] = [new Float32Array(3 * count), noEvidence(theme), tieColour(theme)];
  for (let row = 0; row < count; row++) {
    let own = none;
    if (run?.part) own = partColour(theme, run.part[row]);
    else if (answer && focus && answer[row] >= TIE) own = classColour(theme, focus, strength[row], 0);
    else if (answer && answer[row] >= 0) own = classColour(theme, hues[answer[row]], strength[row]);
    else if (answer?.[row] === TIE) own = tie;
    colour.set(own, 3 * row);
  }
  const sizes = run?.size && cues.has("size") ? atStep(run.size, step, count) : null;
  const crowdRange = run?.sizeRanges && [...atStep(run.sizeRanges, step, 2)];
  const used = run && cues.has("thickness") ? atStep(run.used, heardAt, edges) : null;
  const sources = watch && cues.has("arrows") ? watch.sources : [];
  const bySource = (/** @type {Float32Array | null | undefined} */ values) =>
    new Map(values ? Array.from(atStep(values, heardAt, sources.length), (value, i) => [sources[i], value]) : []);
  return {
    colour,
    strength,
    // Sizes compare vertices. Where all are alike they would only blur the graph, but for the doubt that σ starts with.
    doubt: sizes?.some((size) => size !== sizes[0])
      ? onScale(sizes, crowdRange ?? ranges.size, crowdRange ? LEAST_CROWD_RATIO : LEAST_SIZE_RATIO)
      : new Float32Array(count).fill(sizes && !step && count <= 200 && run?.size?.length !== count ? FIRST_DOUBT : 0),
    level: used ? onScale(used, ranges.used, LEAST_WEIGHT_RATIO) : new Float32Array(edges).fill(PLAIN_LEVEL),
    shares: bySource(watch?.shares),
    pulls: bySource(watch?.pulls),
  };
}

/**
 * Each value's place from 0 to 1 on a scale of ratios, which begins at the lowest.
 * @param {Float32Array} values
 * @param {number[]} range
 * @param {number} leastRatio
 */
export function onScale(values, [low, high], leastRatio = LEAST_SIZE_RATIO) {
  const [span, places] = [Math.log(Math.max(high / low, leastRatio)), new Float32Array(values.length)];
  for (let i = 0; i < values.length; i++) places[i] = clamp(Math.log(values[i] / low) / span || 0, 0, 1);
  return places;
}

/**
 * @param {Look} from
 * @param {Look} to
 * @param {number} share
 * @returns {Look}
 */
export function blend(from, to, share) {
  /** @param {"colour" | "strength" | "doubt" | "level"} name */
  function between(name) {
    const [start, end] = [from[name], to[name].slice()];
    if (start.length === end.length) for (let i = 0; i < end.length; i++) end[i] += (start[i] - end[i]) * (1 - share);
    return end;
  }
  const [shares, pulls] = /** @type {const} */ (["shares", "pulls"]).map(
    (kind) =>
      new Map([...to[kind]].map(([name, end]) => [name, end + ((from[kind].get(name) ?? 0) - end) * (1 - share)])),
  );
  return {
    colour: between("colour"),
    strength: between("strength"),
    doubt: between("doubt"),
    level: between("level"),
    shares,
    pulls,
  };
}

/**
 * @param {Pick<Shot, "look" | "theme">} shot
 * @param {Vertex} vertex
 * @returns {Rgb}
 */
export function colourOf({ look: { colour }, theme }, { row }) {
  return row < 0 ? noEvidence(theme) : [colour[3 * row], colour[3 * row + 1], colour[3 * row + 2]];
}

/**
 * How far a vertex seems to reach. A doubtful one fades out beyond that.
 * @param {Pick<Shot, "look" | "lens">} shot
 * @param {Vertex} vertex
 */
export function radiusOf({ look, lens }, { row, seed }) {
  const doubt = look.doubt[row] ?? 0;
  return seed >= 0 ? lens.seedSide * 0.6 : lens.radius(doubt) * (1 - 0.25 * doubt);
}

/**
 * Each vertex's class number at the step shown, or the negative of a reason's number.
 * @param {Pick<Shot, "scene" | "step">} shot
 * @param {Run | null} run
 */
export function answersOf({ scene, step }, run) {
  return run && atStep(run.answer, step, scene.graph.names.length);
}
