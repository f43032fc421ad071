// What can be done to the selected vertices, or to the whole drawing. Each is one step of undo.

import { draw, freeNames, gapOf, leavesOf, neighboursOf, placesAround, rounded } from "./places.js";

/** @import { Store } from "../store.js" */
/** @typedef {Required<Pick<Drawing, "added" | "edges" | "seeds">> & {gap: number}} Copy */

/** It outlasts the graph that it came from. @type {Copy | null} */
let clipboard = null;

/** The selection, or else the vertex that is being inspected. @param {Store} store */
export function chosen({ view, sketch }) {
  return (view.selected === null ? view.region : [view.selected]).flatMap((name) => sketch.byName.get(name) ?? []);
}

/**
 * @param {Store} store
 * @param {{name: string}[]} vertices
 */
export function choose(store, vertices) {
  store.look({ selected: null, region: vertices.map(({ name }) => name) });
}

/**
 * Selects them, and takes the tool that moves them.
 * @param {Store} store
 * @param {{name: string}[]} vertices
 */
export function hold(store, vertices) {
  store.take("select");
  choose(store, vertices);
}

/**
 * @param {Store} store
 * @param {number[]} point
 * @param {Vertex} [from] the vertex to join it to
 */
export function addVertex(store, [x, y], from) {
  const [name] = freeNames(store);
  draw(store, { added: [[name, x, y]], edges: from ? [[from.name, name, 1]] : [] });
}

/**
 * @param {Store} store
 * @param {Vertex} hub
 * @param {number} count
 * @param {string | null} label
 */
export function addLeaves(store, hub, count, label) {
  const leaves = leavesOf(store.sketch, hub);
  const others = neighboursOf(store.sketch, hub).filter((other) => !leaves.includes(other) || other.seed < 0);
  const [names, places] = [freeNames(store), placesAround(store, hub, others)];
  const added = Array.from(
    { length: count },
    () => /** @type {Place} */ ([names.next().value, ...places.next().value]),
  );
  draw(store, {
    added,
    edges: added.map(([name]) => [hub.name, name, 1]),
    seeds: added.map(([name]) => [name, label]),
  });
}

/**
 * @param {Vertex[]} vertices
 * @param {number[]} by
 * @returns {Place[]}
 */
export function shifted(vertices, [across, down]) {
  return vertices.map(({ name, x, y }) => [name, rounded(x + across), rounded(y + down)]);
}

/**
 * @param {Store} store
 * @param {Vertex[]} vertices
 */
export function remove(store, vertices) {
  if (chosen(store).some((vertex) => vertices.includes(vertex))) choose(store, []);
  draw(store, { deleted: vertices.map(({ name }) => name) });
}

/**
 * With the edges among them and their seeds; or null, after saying why not.
 * @param {Store} store
 * @param {Vertex[]} vertices
 * @returns {Copy | null}
 */
function copyOf(store, vertices) {
  const [{ sketch, scene }, among] = [store, new Set(vertices)];
  if (vertices.length > 1 && scene.graph.totals.edges > scene.graph.weight.length) {
    store.say("Not all of this graph's edges are drawn, so a copy would lack some.");
    return null;
  }
  return {
    added: shifted(vertices, [0, 0]),
    edges: sketch.edges.flatMap(({ a, b, weight }) => (among.has(a) && among.has(b) ? [[a.name, b.name, weight]] : [])),
    seeds: vertices.map(({ name, seed }) => [name, sketch.classes[seed]?.name ?? null]),
    gap: gapOf(store),
  };
}

/**
 * @param {Store} store
 * @param {Vertex[]} vertices
 * @returns {boolean} whether they could be copied
 */
export function copy(store, vertices) {
  const copied = copyOf(store, vertices);
  clipboard = copied ?? clipboard;
  return copied !== null;
}

export const canPaste = () => clipboard !== null;

/**
 * @param {Store} store
 * @param {Vertex[]} vertices
 */
export function duplicate(store, vertices) {
  paste(store, undefined, copyOf(store, vertices));
}

/**
 * A name that is taken gets a number. What is pasted becomes the selection.
 * @param {Store} store
 * @param {number[]} [point] its middle; or else it goes beside the original, or to the right of another graph
 */
export function paste(store, point, copied = clipboard) {
  if (!copied) return;
  const { byName, vertices } = store.sketch;
  const [gap, numbers] = [gapOf(store), freeNames(store)];
  const middle = [1, 2].map(
    (i) => copied.added.reduce((sum, place) => sum + Number(place[i]), 0) / copied.added.length,
  );
  const [first, firstX, firstY] = copied.added[0];
  const atHome = byName.get(first)?.x === firstX && byName.get(first)?.y === firstY;
  const scale = atHome ? 1 : gap / copied.gap;
  const reach = scale * (middle[0] - Math.min(...copied.added.map(([, own]) => own)));
  const beside = vertices.length ? Math.max(...vertices.map((each) => each.x)) + 2 * gap + reach : store.camera[0];
  const [x, y] = point ?? (atHome ? middle : [beside, store.camera[1]]);
  let offset = 0;
  const at = (/** @type {number} */ ownX, /** @type {number} */ ownY) =>
    [x + (ownX - middle[0]) * scale + offset, y + (ownY - middle[1]) * scale + offset].map(rounded);
  const covers = (/** @type {number[]} */ [a, b]) =>
    vertices.some((each) => Math.hypot(each.x - a, each.y - b) < gap / 2);
  while (!point && covers(at(firstX, firstY))) offset += gap;

  const taken = new Set(byName.keys());
  /** @param {string} old */
  function freeName(old) {
    let name = /^\d+$/.test(old) ? "" : old;
    for (let count = 2; !name || taken.has(name); count++)
      name = /^\d+$/.test(old) ? String(numbers.next().value) : `${old} ${count}`;
    taken.add(name);
    return name;
  }
  const names = new Map(copied.added.map(([old]) => [old, freeName(old)]));
  const renamed = (/** @type {string} */ old) => String(names.get(old));
  draw(store, {
    added: copied.added.map(([old, ownX, ownY]) => /** @type {Place} */ ([renamed(old), ...at(ownX, ownY)])),
    edges: copied.edges.map(([a, b, weight]) => [renamed(a), renamed(b), weight]),
    seeds: copied.seeds.map(([old, label]) => [renamed(old), label]),
  });
  hold(
    store,
    [...names.values()].map((name) => ({ name })),
  );
}

/**
 * @param {Store} store
 * @param {boolean} [joined]
 */
export async function tidy(store, joined) {
  store.edit("tidy", [], joined);
  await store.connection?.settle();
  store.fit();
}
