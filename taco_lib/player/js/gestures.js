// What a click or a drag does with each tool. Gestures hold names, not vertices: new results may arrive meanwhile.

import { addVertex, choose, chosen, remove, shifted } from "./drawing/actions.js";
import { askName, askWeight, openEdgeMenu, openGraphMenu, openVertexMenu } from "./drawing/menu.js";
import { draw } from "./drawing/places.js";
import { edgeAt, vertexAt, verticesInside } from "./picture/hit.js";
import { edgeBetween } from "./sketch.js";

/** @import { Anchor } from "./drawing/popup.js" */
/** @import { Store } from "./store.js" */
/** @typedef {{click?(): void, drag?(pixel: number[]): void, drop?(pixel: number[]): void}} Gesture */

/**
 * @param {Store} store
 * @param {() => Shot} shot
 * @param {number[]} start the pixel that was pressed
 * @param {Anchor} anchor the same in the window
 * @param {boolean} shifting whether Shift is down, with which any tool adds to the selection
 * @returns {Gesture}
 */
export function startGesture(store, shot, start, anchor, shifting) {
  const first = shot();
  const vertex = vertexAt(first, start);
  const pointAt = (/** @type {number[]} */ [x, y]) => shot().lens.point(x, y);
  const origin = pointAt(start);

  /** @type {Gesture} */
  const pan = {
    drag([x, y]) {
      const { box, scale } = first.lens;
      store.aim([box[0] - (x - start[0]) / scale, box[1] - (y - start[1]) / scale, box[2], box[3]]);
    },
  };
  const move = vertex && store.editable ? moving(store, withSelection(store, vertex), origin, pointAt) : pan;
  if (shifting && store.editable) return selecting(store, chosen(store), vertex, origin, pointAt);

  switch (store.tool) {
    case "inspect":
      return {
        ...move,
        click: () => (vertex || !store.editable ? store.select(vertex?.name ?? null) : choose(store, [])),
      };
    case "select":
      if (!vertex) return selecting(store, [], undefined, origin, pointAt);
      return { ...move, click: () => choose(store, [vertex]) };
    case "vertex":
      return { ...move, click: () => (vertex ? askName(store, anchor, vertex.name) : addVertex(store, origin)) };
    case "edge": {
      if (vertex) return joining(store, vertex, (pixel) => vertexAt(shot(), pixel), pointAt);
      const edge = edgeAt(first, start);
      return {
        ...pan,
        click: () => (edge ? askWeight(store, anchor, edge.a.name, edge.b.name, edge.weight) : store.set({})),
      };
    }
    case "seed":
      return vertex ? painting(store, vertex, (pixel) => vertexAt(shot(), pixel)) : pan;
    case "erase":
      return {
        ...pan,
        click() {
          const edge = edgeAt(first, start);
          if (vertex) remove(store, withSelection(store, vertex));
          else if (edge) draw(store, { edges: [[edge.a.name, edge.b.name, 0]] });
        },
      };
    case "lasso":
      return {
        click: () => store.look({ region: [] }),
        drag(pixel) {
          store.trail.push(...(store.trail.length ? [] : [origin]), pointAt(pixel));
          store.touch("paint");
        },
        drop() {
          choose(store, verticesInside(store.sketch.vertices, store.trail));
          store.trail = [];
        },
      };
  }
}

/**
 * The menu of whatever lies at a pixel.
 * @param {Store} store
 * @param {Shot} shot
 * @param {number[]} pixel
 * @param {Anchor} anchor
 */
export function openMenuAt(store, shot, pixel, anchor) {
  const inCloseUp = store.closeUp && store.sketch.byName.get(store.hover ?? store.closeUp.name);
  const [vertex, edge] = [inCloseUp || vertexAt(shot, pixel), edgeAt(shot, pixel)];
  store.set({});
  if (vertex) openVertexMenu(store, anchor, withSelection(store, vertex));
  else if (edge) openEdgeMenu(store, anchor, edge);
  else openGraphMenu(store, anchor, shot.lens.point(pixel[0], pixel[1]));
}

/**
 * What is done to a selected vertex is done to them all.
 * @param {Store} store
 * @param {Vertex} vertex
 */
function withSelection(store, vertex) {
  return store.view.region.includes(vertex.name) ? chosen(store) : [vertex];
}

/**
 * A click adds or drops one vertex, and a drag adds those in a box.
 * @param {Store} store
 * @param {Vertex[]} kept
 * @param {Vertex | undefined} vertex
 * @param {number[]} origin
 * @param {(pixel: number[]) => number[]} pointAt
 * @returns {Gesture}
 */
function selecting(store, kept, vertex, origin, pointAt) {
  const without = (/** @type {Vertex[]} */ those) =>
    kept.filter(({ name }) => !those.some((each) => each.name === name));
  return {
    click() {
      const others = without(vertex ? [vertex] : []);
      choose(store, vertex && others.length === kept.length ? [...kept, vertex] : others);
    },
    drag(pixel) {
      const [x, y] = pointAt(pixel);
      store.trail = [origin, [x, origin[1]], [x, y], [origin[0], y], origin];
      store.touch("paint");
    },
    drop() {
      const inside = verticesInside(store.sketch.vertices, store.trail);
      choose(store, [...without(inside), ...inside]);
      store.trail = [];
    },
  };
}

/**
 * @param {Store} store
 * @param {Vertex[]} vertices
 * @param {number[]} origin
 * @param {(pixel: number[]) => number[]} pointAt
 * @returns {Gesture}
 */
function moving(store, vertices, origin, pointAt) {
  const before = vertices.map((vertex) => ({ ...vertex }));
  const placesAt = (/** @type {number[]} */ pixel) =>
    shifted(
      before,
      pointAt(pixel).map((value, i) => value - origin[i]),
    );
  return {
    drag(pixel) {
      for (const [name, x, y] of placesAt(pixel)) Object.assign(store.sketch.byName.get(name) ?? {}, { x, y });
      store.touch("paint");
    },
    drop: (pixel) => draw(store, { moved: placesAt(pixel) }),
  };
}

/**
 * Drag from one vertex to another, or click one and then the other. A drop on empty space adds a vertex there.
 * @param {Store} store
 * @param {Vertex} vertex
 * @param {(pixel: number[]) => Vertex | undefined} vertexUnder
 * @param {(pixel: number[]) => number[]} pointAt
 * @returns {Gesture}
 */
function joining(store, vertex, vertexUnder, pointAt) {
  const [origin] = store.trail;
  const waiting = origin && store.sketch.vertices.find(({ x, y }) => x === origin[0] && y === origin[1]);
  store.trail = [[vertex.x, vertex.y]];

  /** @param {Vertex} other */
  function join(other) {
    const own = store.sketch.byName.get(vertex.name);
    const end = store.sketch.byName.get(other.name);
    if (own && end && own !== end && !edgeBetween(store.sketch, own, end))
      draw(store, { edges: [[own.name, end.name, 1]] });
    store.set({});
  }

  return {
    click: () => waiting && join(waiting),
    drop(pixel) {
      const other = vertexUnder(pixel);
      if (other) return join(other);
      addVertex(store, pointAt(pixel), vertex);
      store.set({});
    },
  };
}

/**
 * Starting on a seed of the brush's class erases; anything else paints.
 * @param {Store} store
 * @param {Vertex} first
 * @param {(pixel: number[]) => Vertex | undefined} vertexUnder
 * @returns {Gesture}
 */
function painting(store, first, vertexUnder) {
  const seed = first.seed === store.brush ? -1 : store.brush;
  const label = store.sketch.classes[seed]?.name ?? null;
  let begun = false;
  /** @param {Vertex[]} vertices */
  function paint(vertices) {
    draw(store, { seeds: vertices.map(({ name }) => [name, label]) }, begun);
    begun = true;
  }
  return {
    click: () => paint(withSelection(store, first)),
    drag(pixel) {
      if (!begun) paint([first]);
      const vertex = vertexUnder(pixel);
      if (vertex && vertex.seed !== seed) paint([vertex]);
    },
  };
}
