import assert from "node:assert/strict";
import { test } from "node:test";

import { CardSelection } from "../../taco_lib/player/js/card/selection.js";

test("a class's key says that it did nothing while the next text has yet to come", () => {
  const edits = [];
  const store = {
    payload: { card: { multilabel: false } },
    view: { queue: "next", selected: null, region: [] },
    pending: [],
    offered: "7",
    edit: (...edit) => edits.push(edit),
  };
  const selection = Object.assign(new CardSelection(store), { offering: "next" });
  selection.choose("cats");
  assert.match(selection.said, /^Labelled row 7/);
  store.offered = null;
  selection.choose("dogs");
  assert.match(selection.said, /did nothing/);
  assert.deepEqual(edits, [["label_rows", [["7"], ["cats"]]]]);
});
