// Where everything goes in a close-up: the vertex in the middle, and its neighbours around it in groups by class.

import { atStep } from "../wire.js";

/**
 * @typedef {object} Group
 * @property {number[]} classes one, or all those that have no group of their own
 * @property {number} count
 * @property {number[]} members places in the list of neighbours, the nearest first
 * @property {number} x of the middle of its dots
 * @property {number} y
 * @property {number} radius
 * @property {number} side -1 on the left, 1 on the right
 * @property {number} top of its heading
 * @property {{place: number, y: number}[]} quoted the members whose words are written
 */
/** @typedef {{x: number, y: number, dot: number, groups: Group[], places: number[][], line: number}} Arrangement */

export const VOICE_HEIGHT = 48;
const MOST_GROUPS = 4;
const GOLDEN_ANGLE = 2.39996;

/** @type {WeakMap<CloseUp, number[][]>} */
const known = new WeakMap();

/**
 * A class has the same corner in both panels and at every step. The answers come first, and then the largest.
 * @param {CloseUp} closeUp
 * @param {number} classes how many there are
 */
function classesByGroup(closeUp, classes) {
  if (known.has(closeUp)) return known.get(closeUp) ?? [];
  const panels = closeUp.panels.filter((panel) => panel !== null);
  const size = (/** @type {number} */ number) =>
    panels.reduce((sum, { counts }) => sum + atStep(counts, Infinity, classes + 1)[number], 0);
  const answers = panels.flatMap(({ answers, final }) => [answers[answers.length - 1], final]);
  const seen = [...new Set([...answers, ...panels.flatMap(({ labels }) => [...labels])])].filter((each) => each >= 0);
  seen.sort((a, b) => Number(answers.includes(b)) - Number(answers.includes(a)) || size(b) - size(a));
  const own = seen.length > MOST_GROUPS ? MOST_GROUPS - 1 : MOST_GROUPS;
  const groups = [...seen.slice(0, own).map((number) => [number]), ...(seen.length > own ? [seen.slice(own)] : [])];
  known.set(closeUp, groups);
  return groups;
}

/**
 * @param {Pick<Shot, "scene" | "lens">} shot
 * @param {CloseUp} closeUp
 * @param {CloseUpPanel} panel
 * @param {number} step
 * @returns {Arrangement}
 */
export function arrange({ scene, lens: { width, height, unit } }, closeUp, panel, step) {
  const [x, y, line] = [width / 2, (height - VOICE_HEIGHT * unit) / 2, 16 * unit];
  const labels = atStep(panel.labels, step, closeUp.neighbours.length);
  const counts = atStep(panel.counts, step, scene.classes.length + 1);
  const blamed = panel.blamed[Math.min(step, panel.blamed.length - 1)];
  const byGroup = classesByGroup(closeUp, scene.classes.length);
  const cornered = byGroup.length > 2;
  const lines = cornered ? (y > 10 * line ? 3 : 2) : y > 10 * line ? 4 : 2;
  const words = (lines + 1.8) * line;
  const widest = Math.min(width * 0.14, cornered ? (y - words) / 2 - 4 : y - words - 6);
  const dot = Math.max(Math.min(8 * unit, (0.8 * widest) / Math.sqrt(closeUp.neighbours.length || 1)), 1);

  // Those without a label wait in a ring around the vertex.
  const places = closeUp.neighbours.map((_, i, { length }) => {
    const reach = 46 * unit + (widest * 0.35 * i) / length;
    return [x + reach * Math.cos(i * GOLDEN_ANGLE), y + reach * Math.sin(i * GOLDEN_ANGLE)];
  });
  const groups = byGroup.map((classes, number) => {
    const [side, below] = [number % 2 ? 1 : -1, number > 1];
    const members = [...labels.keys()].filter((place) => classes.includes(labels[place]));
    const radius = dot * (1.3 * Math.sqrt(members.length) + 1);
    const inset = words + Math.max(radius, widest / 2);
    const middle = [x + side * (x - Math.max(radius, widest / 2) - 12), cornered ? (below ? 2 * y - inset : inset) : y];
    members.forEach((place, i) => {
      const reach = members.length > 1 ? 1.3 * dot * Math.sqrt(i + 0.6) : 0;
      places[place] = [middle[0] + reach * Math.cos(i * GOLDEN_ANGLE), middle[1] + reach * Math.sin(i * GOLDEN_ANGLE)];
    });
    const top = below ? 2 * y - words + 4 : cornered ? 6 : Math.max(y - widest - words - line, 2);
    const quoted = [...members.filter((place) => place === blamed), ...members.filter((place) => place !== blamed)]
      .slice(0, lines)
      .map((place, i) => ({ place, y: top + (i + 1.85) * line }));
    const count = classes.reduce((sum, each) => sum + counts[each], 0);
    return { classes, count, members, x: middle[0], y: middle[1], radius, side, top, quoted };
  });
  return { x, y, dot, groups, places, line };
}

/**
 * The neighbour whose dot or words are at a pixel.
 * @param {Shot} shot
 * @param {number[]} pixel
 */
export function neighbourAt(shot, [x, y]) {
  const { closeUp, number, step, lens } = shot;
  const panel = closeUp?.panels[number];
  if (!closeUp || !panel) return null;
  const { places, groups, dot, line } = arrange(shot, closeUp, panel, step);
  const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  const nearest = distances.indexOf(Math.min(...distances));
  const quoted = groups
    .flatMap((group) => (group.side === Math.sign(x - lens.width / 2) ? group.quoted : []))
    .find((each) => Math.abs(each.y - y) <= line / 2);
  return closeUp.neighbours[distances[nearest] < dot + 5 ? nearest : (quoted?.place ?? -1)]?.name ?? null;
}
