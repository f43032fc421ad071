// Searching the texts. The query stays, and its hits are taken in hand.

import { el } from "../dom.js";
import { field, watcher } from "./controls.js";

/** @import { CardSelection } from "./selection.js" */

/**
 * @param {CardSelection} selection
 * @param {Now} now
 * @returns {CardPart}
 */
export function makeSearch(selection, now) {
  const search = now(() => {
    const [query, partial] = [input.value.trim(), parts.checked];
    selection.said = "";
    selection.look({ query, partial, selected: null, region: [] });
    if (!query) return;
    selection.store.edit("search", [query, partial]);
    selection.store.fit();
  });
  const input = field("Search the texts", search, true);
  const parts = el("input", { type: "checkbox", onchange: search });
  const changed = watcher();
  return {
    element: el("div", { className: "bar search", role: "search" }, input, el("label", {}, parts, "Parts of words")),
    draw() {
      const { query, partial } = selection.view;
      if (changed(query, partial) && !input.matches(":focus")) [input.value, parts.checked] = [query, partial];
    },
  };
}
