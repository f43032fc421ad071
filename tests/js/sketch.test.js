import assert from "node:assert/strict";
import { test } from "node:test";

import { makeSketch } from "../../taco_lib/player/js/sketch.js";

const scene = () => ({
  graph: {
    names: ["a", "b", "c"],
    xy: [0, 0, 1, 0, 2, 0],
    seed: [0, -1, -1],
    named: [1, 1, 1],
    ends: [0, 1, 1, 2],
    weight: [1, 2],
  },
  classes: [{ name: "Red", colour: "#ff0000", mark: "" }],
});
const asEdits = (edits) => edits.map(([kind, ...values]) => ({ kind, values }));
const after = (...edits) => makeSketch(scene(), asEdits(edits));
const edges = (sketch) => sketch.edges.map(({ a, b, weight }) => `${a.name}${b.name} ${weight}`);

test("a new vertex can be joined before Python knows it", () => {
  const sketch = after(
    ["redraw", { added: [["d", 5, 6]] }],
    ["redraw", { edges: [["d", "a", 3]] }],
    ["redraw", { moved: [["d", 7, 8]] }],
  );
  assert.deepEqual(edges(sketch), ["ab 1", "bc 2", "da 3"]);
  const { x, y, row } = sketch.byName.get("d");
  assert.deepEqual([x, y, row], [7, 8, -1]);
});

test("an edge is the same from either end, and weight 0 removes it", () => {
  assert.deepEqual(edges(after(["redraw", { edges: [["b", "a", 5]] }], ["redraw", { edges: [["c", "b", 0]] }])), [
    "ab 5",
  ]);
});

test("a vertex takes its edges along when it is renamed or deleted", () => {
  assert.deepEqual(edges(after(["rename_vertex", "b", "x"])), ["ax 1", "xc 2"]);
  assert.deepEqual(edges(after(["redraw", { deleted: ["c"] }])), ["ab 1"]);
});

test("what Python will refuse is not drawn", () => {
  const refused = [
    ["redraw", { added: [["a", 9, 9]] }],
    ["rename_vertex", "a", "b"],
    ["redraw", { edges: [["a", "a", 1]] }],
    ["redraw", { edges: [["a", "z", 1]] }],
  ];
  assert.deepEqual(after(...refused), after());
});

test("a row's label finds its class in any case, or makes one", () => {
  const sketch = after(["label_rows", ["b"], ["red"]], ["label_rows", ["c"], ["Blue"]], ["label_rows", ["a"], []]);
  assert.deepEqual(
    sketch.vertices.map(({ seed }) => seed),
    [-1, 0, 1],
  );
  assert.deepEqual(
    sketch.classes.map(({ name }) => name),
    ["Red", "Blue"],
  );
});

test("the scene stays as Python sent it", () => {
  const sent = scene();
  makeSketch(
    sent,
    asEdits([
      ["rename_class", "Red", "Pink"],
      ["redraw", { edges: [["a", "b", 9]] }],
      ["redraw", { seeds: [["b", "Pink"]] }],
    ]),
  );
  assert.deepEqual(sent, scene());
});
