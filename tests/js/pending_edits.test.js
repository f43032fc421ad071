import assert from "node:assert/strict";
import { test } from "node:test";

import { PendingEdits } from "../../taco_lib/player/js/session/pending_edits.js";

const WORKSPACE = {
  page: "explore",
  connection: "first",
  opening: "graph",
  acknowledged: 0,
  done: ["old"],
  undone: [],
};

function start() {
  const edits = [];
  const connection = {
    edits,
    bringingBack: false,
    send: (edit) => (edits[edits.length] = { ...edit, number: edits.length + 1 }),
  };
  return { connection, pending: new PendingEdits(connection, WORKSPACE) };
}
const numbers = (edits) => edits.map(({ number }) => number);

test("joined edits are one step of undo, and a request is none", () => {
  const { pending } = start();
  const { step } = pending.add("add_vertex");
  pending.add("set_edge", [], true);
  pending.add("find");
  assert.deepEqual(pending.history, { done: ["old", step], undone: [] });
});

test("an undo names its step, although Python has not answered that yet", () => {
  const { pending } = start();
  const { step } = pending.add("add_vertex");
  assert.deepEqual([pending.add("undo").values, pending.add("undo").values], [[step], ["old"]]);
  assert.deepEqual(pending.add("redo").values, ["old"]);
  assert.deepEqual(pending.history, { done: ["old"], undone: [step] });
  pending.add("add_vertex");
  assert.deepEqual(pending.history.undone, []);
});

test("edits that one server applied are pending again if the next one lacks them", () => {
  const { pending } = start();
  for (let count = 0; count < 3; count++) pending.add("add_vertex");
  pending.receive({ ...WORKSPACE, acknowledged: 2 });
  assert.deepEqual(numbers(pending.list), [3]);
  pending.receive({ ...WORKSPACE, connection: "second", acknowledged: 1 });
  assert.deepEqual(numbers(pending.list), [2, 3]);
});

test("an edit is drawn only on its own page and graph", () => {
  const { pending, connection } = start();
  pending.add("add_vertex");
  assert.deepEqual(new PendingEdits(connection, { ...WORKSPACE, page: "texts" }).list, []);
  assert.deepEqual(numbers(pending.toOpenGraph), [1]);
  pending.receive({ ...WORKSPACE, opening: "another graph" });
  assert.deepEqual(pending.toOpenGraph, []);
});

test("nothing is sent while the work is being brought back", () => {
  const { pending, connection } = start();
  connection.bringingBack = true;
  assert.equal(pending.add("add_vertex"), null);
  assert.deepEqual(connection.edits, []);
});
