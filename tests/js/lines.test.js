import assert from "node:assert/strict";
import { test } from "node:test";

import { difference, readLines, writeLines } from "../../taco_lib/player/js/drawing/lines.js";
import { sketchEdit } from "../../taco_lib/player/js/sketch.js";

const NAMES = [
  "a",
  "a b",
  "a-b",
  "a–b",
  "1,5",
  "x: y",
  'say "so"',
  "back\\",
  "two\nlines",
  "\t",
  " lead",
  "-",
  "__proto__",
  "猫",
];
const UNCHANGED = { missing: [], edges: [], seeds: [], deleted: [] };

function drawn(drawing, sketch = { vertices: [], byName: new Map(), edges: [], classes: [] }) {
  sketchEdit(sketch, { kind: "redraw", values: [drawing] });
  return sketch;
}

test("whatever the names, classes and weights, the text of a graph reads as that graph", () => {
  const sketch = drawn({
    added: [...NAMES, "lone-one"].map((name) => [name, 0, 0]),
    edges: NAMES.flatMap((a, i) => NAMES.slice(i + 1).map((b, j) => [a, b, [1, 0.1, 1e-9, 1e100, 1234.567][j % 5]])),
    seeds: NAMES.map((name, i) => [name, NAMES.at(-i)]),
  });
  const { listed, faults } = readLines(writeLines(sketch), NAMES);
  assert.deepEqual([faults, difference(sketch, listed)], [[], UNCHANGED]);
  assert.equal(listed.edges.size, (NAMES.length * (NAMES.length - 1)) / 2);
});

test("the difference is only what the text has changed", () => {
  const sketch = drawn({
    added: [..."abcd"].map((name) => [name, 0, 0]),
    edges: ["ab", "bc", "cd"].map(([a, b]) => [a, b, 1]),
    seeds: [["a", "+"]],
  });
  const { listed } = readLines("b - a\r\nb\tc\t2\n\nc,e\nb: +", ["+"]);
  assert.deepEqual(difference(sketch, listed), {
    missing: ["e"],
    edges: [
      ["b", "c", 2],
      ["c", "e", 1],
      ["c", "d", 0],
    ],
    seeds: [
      ["b", "+"],
      ["a", null],
    ],
    deleted: ["d"],
  });
});

test("every bad line is found", () => {
  const bad = [
    "a -",
    "- a",
    "a - b - c",
    "a - a",
    "b - a",
    "c - d: 0x10",
    "c - d: 1,000",
    "c:",
    "s: y",
    '"open',
    '"\\q"',
    '""',
  ];
  const { faults } = readLines(["a - b", "s: x", ...bad].join("\n"), []);
  assert.deepEqual(
    faults.map(([line]) => bad[line - 2]),
    bad,
  );
});
