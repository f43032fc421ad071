// A method's pseudocode with the watched vertex's numbers, and the buttons that take one step in parts.

import { PARTS } from "../clock.js";
import { button, el, setPressed } from "../dom.js";
import { numberText, titleOf } from "../format.js";
import { typeset } from "./explanation.js";

/** @import { Store } from "../store.js" */

const PART_TITLES = ["1 Disagreement", "2 σ", "3 Weights", "4 μ"];
const NUMBERS_LISTED = 4;

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makePartButtons({ clock }) {
  const buttons = PART_TITLES.map((title, number) =>
    button(title, () => {
      clock.seek(Math.max(clock.step, 1), number);
      clock.ease();
    }),
  );
  const element = el(
    "div",
    { className: "segments parts", role: "group", "aria-label": "Part of the step" },
    ...buttons,
  );
  return {
    element,
    update() {
      element.hidden = !clock.inParts || clock.held !== null;
      buttons.forEach((control, number) => setPressed(control, PARTS[number] === clock.moment.part));
    },
  };
}

/**
 * @param {Store} store
 * @param {Page} page
 * @param {Record<number, string>} templates
 * @param {string} title the method's
 * @returns {Node[]}
 */
export function pseudocodeParts(store, { pseudocode, sentence }, templates, title) {
  if (!pseudocode.length) return [el("p", {}, `There is no pseudocode for ${title} as it is set here. ${sentence}`)];
  const part = store.clock.moment.part ?? "start";
  const lines = pseudocode.map(({ words, formula, part: own, inLoop, onEdges }) => {
    const numbers = onEdges
      .slice(0, NUMBERS_LISTED)
      .map(([name, value]) => `${titleOf(store, name, 12)}: ${numberText(value)}`);
    const listed = [...numbers, ...(onEdges.length > NUMBERS_LISTED ? ["…"] : [])].join(" · ");
    return el(
      "li",
      { className: inLoop ? "looped" : "", ariaCurrent: own === part ? "step" : null },
      el("span", {}, words),
      formula && typeset(formula, templates),
      own === part && listed && el("span", { className: "numbers" }, listed),
    );
  });
  const idle = !pseudocode.some((line) => line.part === part);
  return [
    el("ol", { className: "pseudocode" }, ...lines),
    ...(pseudocode.some((line) => line.formula) ? [] : [el("p", {}, sentence)]),
    ...(idle
      ? [
          el(
            "p",
            { className: "idle", ariaCurrent: "step" },
            `${title} skips this part: it has no line for the ${part}.`,
          ),
        ]
      : []),
  ];
}
