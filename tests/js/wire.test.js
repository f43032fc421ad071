import assert from "node:assert/strict";
import { test } from "node:test";

import { atStep, decode } from "../../taco_lib/player/js/wire.js";

// What taco_lib/player/wire.py wrote for {"a": {"x": float64 [1.5, -2]}, "n": 1, "rows": [{"k": int16 [3, -4, 5]}]},
// followed by what it wrote for {"n": "σ", "flags": bool [True, False]}.
const WRITTEN = Buffer.from(
  "cAAAABAAAAB7ImEiOnsieCI6eyIkYXJyYXkiOiJmNCIsIm9mZnNldCI6MCwibGVuZ3RoIjoyfX0sIm4iOjEsInJvd3MiOlt7ImsiOnsiJGFycmF5IjoiaTIiLCJvZmZzZXQiOjgsImxlbmd0aCI6M319XX0gICAgAADAPwAAAMADAPz/BQAAAEAAAAAIAAAAeyJuIjoiXHUwM2MzIiwiZmxhZ3MiOnsiJGFycmF5IjoidTEiLCJvZmZzZXQiOjAsImxlbmd0aCI6Mn19ICAgIAEAAAAAAAAA",
  "base64",
);
const READ = {
  a: { x: Float32Array.of(1.5, -2) },
  n: "σ",
  rows: [{ k: Int16Array.of(3, -4, 5) }],
  flags: Uint8Array.of(1, 0),
};

test("joined parts are merged, with their arrays in place", () => {
  assert.deepEqual(decode(new Uint8Array(WRITTEN)), READ);
});

test("the bytes may start anywhere in their buffer", () => {
  assert.deepEqual(decode(Uint8Array.of(0, ...WRITTEN).subarray(1)), READ);
});

test("no bytes are no news", () => {
  assert.deepEqual(decode(new Uint8Array()), {});
});

test("past its last step, an array gives the last", () => {
  const steps = Int16Array.of(0, 1, 10, 11, 20, 21);
  assert.deepEqual(
    [0, 1, 2, 9].map((step) => [...atStep(steps, step, 2)]),
    [
      [0, 1],
      [10, 11],
      [20, 21],
      [20, 21],
    ],
  );
});
