// Names and free places for new vertices, and keeping them in sight.

/** @import { Store } from "../store.js" */

const RING = 2.6; // the first ring's radius, in gaps
const WIDEST_FAN = 2.3; // radians to either side, which leaves the way to a hub's other neighbours clear

/** Each player's left panel, for gestures that come from no panel. @type {WeakMap<Store, {canvas: HTMLElement, shot(): Shot}>} */
export const firstPanel = new WeakMap();

/** The numbers that no vertex has as its name, from the highest on. @param {Store} store */
export function* freeNames({ scene, sketch }) {
  for (let number = scene.graph.nextName; ; number++) if (!sketch.byName.has(String(number))) yield String(number);
}

/** The room that one vertex needs, in the units of the plane. @param {Store} store */
export function gapOf({ home, sketch }) {
  return Math.max(home[2], home[3]) / Math.max(15, 1.5 * Math.sqrt(sketch.vertices.length));
}

/**
 * @param {Sketch} sketch
 * @param {Vertex} vertex
 */
export function neighboursOf({ edges }, vertex) {
  return edges.flatMap(({ a, b }) => (a === vertex ? [b] : b === vertex ? [a] : []));
}

/**
 * The neighbours that have no other.
 * @param {Sketch} sketch
 * @param {Vertex} vertex
 */
export function leavesOf(sketch, vertex) {
  const joined = new Set(sketch.edges.flatMap(({ a, b }) => (a === vertex || b === vertex ? [] : [a, b])));
  return neighboursOf(sketch, vertex).filter((other) => !joined.has(other));
}

/**
 * Free places on rings around a point, beginning on the side that faces away from `others`.
 * @param {Store} store
 * @param {{x: number, y: number}} centre
 * @param {{x: number, y: number}[]} others
 * @param {{x: number, y: number}[]} taken it grows by each place
 * @returns {Generator<number[], never>}
 */
export function* placesAround(store, { x, y }, others, taken = [...store.sketch.vertices]) {
  const gap = gapOf(store);
  const angles = others.map((other) => Math.atan2(y - other.y, x - other.x));
  const [across, down] = [Math.cos, Math.sin].map((part) => angles.reduce((sum, angle) => sum + part(angle), 0));
  const away = Math.hypot(across, down) > 0.1 ? Math.atan2(down, across) : (angles[0] ?? 0) - Math.PI / 2;
  for (let ring = RING; ; ring++) {
    for (let turn = 0; turn / ring / 2 <= (others.length ? WIDEST_FAN : Math.PI); turn++) {
      const angle = away + ((turn % 2 ? -1 : 1) * (Math.ceil(turn / 2) + ((ring - RING) % 2) / 2)) / ring;
      const place = { x: x + ring * gap * Math.cos(angle), y: y + ring * gap * Math.sin(angle) };
      if (taken.some((other) => Math.hypot(other.x - place.x, other.y - place.y) < 0.9 * gap)) continue;
      taken.push(place);
      yield [place.x, place.y].map(rounded);
    }
  }
}

/** @param {number} value */
export function rounded(value) {
  return Number(value.toPrecision(9));
}

/**
 * Sends a drawing, and shows the whole graph if something was added out of sight.
 * @param {Store} store
 * @param {Drawing} drawing
 * @param {boolean} [joined] undo takes it back together with the edit before it
 */
export function draw(store, drawing, joined = false) {
  store.edit("redraw", [drawing], joined);
  const lens = firstPanel.get(store)?.shot().lens;
  const added = (drawing.added ?? []).flatMap(([name]) => store.sketch.byName.get(name) ?? []);
  if (added.some((vertex) => !lens?.shows(vertex, 0))) store.fit();
}
