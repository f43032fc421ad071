// The graph as drawn. Edits show at once, before Python has answered them.

/**
 * @param {Scene} scene
 * @param {Edit[]} pending
 * @returns {Sketch}
 */
export function makeSketch(scene, pending) {
  const { names, xy, seed, named, ends, weight } = scene.graph;
  const vertices = names.map((name, row) => ({
    name,
    row,
    x: xy[2 * row],
    y: xy[2 * row + 1],
    seed: seed[row],
    named: named[row] === 1,
  }));
  const sketch = {
    vertices,
    byName: new Map(vertices.map((vertex) => [vertex.name, vertex])),
    edges: weight.map((value, row) => ({
      a: vertices[ends[2 * row]],
      b: vertices[ends[2 * row + 1]],
      weight: value,
      row,
    })),
    classes: scene.classes.map((entry) => ({ ...entry })),
  };
  for (const edit of pending) sketchEdit(sketch, edit);
  return sketch;
}

/**
 * @param {Sketch} sketch
 * @param {Vertex} a
 * @param {Vertex} b
 */
export function edgeBetween(sketch, a, b) {
  return sketch.edges.find((edge) => (edge.a === a && edge.b === b) || (edge.a === b && edge.b === a));
}

/**
 * The number of a table's class in any case, which is added if it is new.
 * @param {Sketch} sketch
 * @param {string} name
 */
function classNumber(sketch, name) {
  return addClass(
    sketch,
    sketch.classes.find((entry) => entry.name.toLowerCase() === name.toLowerCase())?.name ?? name,
  );
}

/**
 * The visible effect of one of taco_lib/project/edits.py's edits. What it cannot foresee, such as undo, waits for Python.
 * @param {Sketch} sketch
 * @param {Edit} edit
 */
export function sketchEdit(sketch, { kind, values: [name, first] }) {
  const vertex = sketch.byName.get(name);
  if (kind === "redraw") {
    redraw(sketch, name);
  } else if (kind === "add_class") {
    addClass(sketch, name);
  } else if (kind === "rename_class") {
    const entry = sketch.classes.find((each) => each.name === name);
    if (entry && !sketch.classes.some((each) => each.name === first)) entry.name = first;
  } else if (kind === "label_rows") {
    const [seed = -1] = first.map((/** @type {string} */ label) => classNumber(sketch, label));
    for (const row of name) Object.assign(sketch.byName.get(row) ?? {}, { seed });
  } else if (kind === "rename_vertex" && vertex && !sketch.byName.has(first)) {
    sketch.byName.delete(name);
    sketch.byName.set(first, Object.assign(vertex, { name: first, named: true }));
  }
}

/**
 * Its number, whether it is new or not.
 * @param {Sketch} sketch
 * @param {string} name
 */
function addClass({ classes }, name) {
  const found = classes.findIndex((entry) => entry.name === name);
  return found >= 0 ? found : classes.push({ name, colour: "#888888", mark: "" }) - 1;
}

/**
 * @param {Sketch} sketch
 * @param {Drawing} drawing
 */
function redraw(sketch, { added = [], moved = [], edges = [], seeds = [], deleted = [] }) {
  const { byName } = sketch;
  for (const [name, x, y] of added.filter(([name]) => !byName.has(name))) {
    const vertex = { name, x, y, row: -1, seed: -1, named: true };
    sketch.vertices.push(vertex);
    byName.set(name, vertex);
  }
  for (const [name, x, y] of moved) Object.assign(byName.get(name) ?? {}, { x, y });
  for (const [one, other, weight] of edges) {
    const [a, b] = [byName.get(one), byName.get(other)];
    const edge = a && b && edgeBetween(sketch, a, b);
    if (edge) edge.weight = weight;
    else if (a && b && a !== b) sketch.edges.push({ a, b, weight, row: -1 });
  }
  for (const [name, label] of seeds)
    Object.assign(byName.get(name) ?? {}, { seed: label === null ? -1 : addClass(sketch, label) });
  for (const name of deleted) byName.delete(name);
  sketch.vertices = sketch.vertices.filter(({ name }) => byName.has(name));
  sketch.edges = sketch.edges.filter(({ a, b, weight }) => weight > 0 && byName.has(a.name) && byName.has(b.name));
}
