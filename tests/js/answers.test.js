import assert from "node:assert/strict";
import { test } from "node:test";

import { isRight, readNumber, rightAnswer } from "../../taco_lib/player/js/answers.js";

test("a number is read as people type it", () => {
  const typed = { " 0.5 ": 0.5, "0,5": 0.5, "0,125": 0.125, "−2": -2, "+.25": 0.25, "1e-3": 0.001, "12,50": 12.5 };
  for (const [text, number] of Object.entries(typed)) assert.equal(readNumber(text), number, text);
});

test("what is no number, or could be two, is not guessed at", () => {
  for (const text of ["", ".", "1,000", "1.2.3", "1,2,3", "0x10", "half", "1e999"])
    assert.equal(readNumber(text), null, text);
});

test("a guess on the very edge is right, and one beyond it is wrong", () => {
  const marks = ["0.2", "0.4", "0.401", "0.199"].map((guess) => isRight({ answer: "0.3", within: 0.1, guess }));
  assert.deepEqual(marks, [true, true, false, false]);
});

test("a choice must be the same, and no guess is never right", () => {
  assert.equal(isRight({ answer: "red", within: null, guess: "red" }), true);
  assert.equal(isRight({ answer: "1", within: null, guess: "1.0" }), false);
  for (const guess of [null, ""]) assert.equal(isRight({ answer: "0", within: 1, guess }), false);
});

test("the right answer shows its tolerance, if it has one", () => {
  assert.deepEqual(
    [0.1, 0, null].map((within) => rightAnswer({ answer: "3", within })),
    ["3 ± 0.1", "3", "3"],
  );
});
