// The column beside the panels of a crowded graph: the findings, their chart, the chains, or the inspector.

import { button, el, setPressed, setText } from "../dom.js";
import { makeChains } from "./chains.js";
import { makeChart } from "./chart.js";
import { makeLists } from "./lists.js";

/** @import { Store } from "../store.js" */

/** @type {[Side, string, string][]} */
const SIDES = [
  ["lists", "Findings", "What confidence did on this graph"],
  ["chart", "Chart", "Degree against disagreement, coloured by voice"],
  ["chain", "How it got here", "The strongest chain from a seed to the chosen vertex"],
  ["working", "Equations", "The chosen vertex's update, number by number"],
];

/**
 * @param {Store} store
 * @param {HTMLElement} inspector
 * @param {() => void} startTour
 * @returns {Part}
 */
export function makeSide(store, inspector, startTour) {
  const tabs = SIDES.map(([side, label, title]) => button(label, () => store.set({ side }), title));
  const bar = el("div", { className: "segments" }, ...tabs);
  const [said, tour] = [el("p"), button("Tour", startTour, "The best findings, one after another")];
  tour.className = "primary";
  const summary = el("div", { className: "summary" }, said, tour);
  const parts = { lists: makeLists(store), chart: makeChart(store), chain: makeChains(store) };
  const element = el(
    "aside",
    { className: "side", "aria-label": "Findings" },
    bar,
    summary,
    ...Object.values(parts).map((part) => part.element),
    inspector,
  );

  return {
    element,
    update(topics) {
      const [{ findings }, side] = [store.scene, store.shownSide];
      if (topics.has("scene") || topics.has("look")) {
        element.classList.toggle("open", side !== null);
        bar.hidden = side === null;
        tabs.forEach((tab, i) => {
          setPressed(tab, SIDES[i][0] === side);
          [tab.hidden, tab.disabled] = [i < 2 && !findings, i >= 2 && store.view.selected === null];
        });
        summary.hidden = side !== "lists";
        const off = store.panels.some(({ settings }) => settings.includes("Hold σ constant: on"));
        setText(said, `${findings?.summary ?? ""}${off ? " The lists are with confidence on." : ""}`);
        for (const [name, part] of Object.entries(parts)) part.element.hidden = name !== side;
        if (side === "lists") parts.lists.update(topics);
      }
      if (side === "chart") parts.chart.update(topics);
      if (topics.has("scene") || topics.has("look") || topics.has("step")) parts.chain.update(topics);
    },
  };
}
