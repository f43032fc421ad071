// Under a panel: its method's map of the hub's share over both dials, and what the map says.

import { el, swatch } from "../dom.js";
import { clamp } from "../format.js";
import { css, mix, neutral, PART_COLOURS } from "../picture/palette.js";

/** @import { Store } from "../store.js" */

// One scale for all maps, in percent: no colour at an equal share, and the full colour at the least.
const [EQUAL, LEAST] = [50, 25];
const FULL_TINT = 0.65;
const MUCH = 10; // points of the share

/**
 * @param {Store} store
 * @param {number} number the panel's
 * @returns {Part}
 */
export function makeMap(store, number) {
  const element = el("div", { className: "dial-map" });
  let shown = "";
  return {
    element,
    update(topics) {
      const { dials } = store;
      element.hidden = !dials;
      if (!dials || !(topics.has("scene") || topics.has("look"))) return;
      const { scene, theme } = store;
      const key = JSON.stringify([dials.key, scene.classes, theme]);
      if (key !== shown) element.replaceChildren(table(store, dials, number), findings(store, dials, number));
      shown = key;
      for (const cell of element.querySelectorAll("td")) cell.ariaCurrent = String(cell.dataset.at === `${dials.at}`);
      element.classList.toggle("stale", store.preview?.number === number);
    },
  };
}

/**
 * @param {Store} store
 * @param {Dials} dials
 * @param {number} number
 */
function table(store, { degrees, splits, maps }, number) {
  const [{ classes }, map] = [store.scene, maps[number]];
  const rows = map.map((cells, eighths) => {
    const shown = cells.map(({ share, answer }, column) => {
      const at = [degrees[column], eighths];
      const muted = clamp((EQUAL - (share ?? EQUAL)) / (EQUAL - LEAST), 0, 1);
      const title = `X ${answer < 0 ? "has no label" : `is “${classes[answer].name}”`}`;
      const cell = el("td", { title, "data-at": at, onclick: () => store.turnDials(at) });
      cell.append(swatch(classes[answer]?.colour ?? "none"), share === null ? "–" : `${share}%`);
      cell.style.background = css(mix(neutral(store.theme), PART_COLOURS[0], FULL_TINT * muted));
      cell.classList.toggle("turns-left", column > 0 && cells[column - 1].answer !== answer);
      cell.classList.toggle("turns-above", eighths > 0 && map[eighths - 1][column].answer !== answer);
      return cell;
    });
    return el("tr", {}, el("th", { scope: "row" }, eighths ? splits[eighths] : "none disagree"), ...shown);
  });
  const heads = ["neighbours", ...degrees].map((words) => el("th", { scope: "col" }, String(words)));
  const title = "Of what X hears from Calm and Hub together, for class “+” at the last step. 50% is an equal share.";
  const caption = el("caption", { title }, "Hub’s share of what X hears from Hub and Calm");
  return el("table", {}, caption, el("tr", {}, ...heads), ...rows);
}

/**
 * They are read from the map's corners, so they hold for any method and parameters.
 * @param {Store} store
 * @param {Dials} dials
 * @param {number} number
 */
function findings({ panels, scene }, { degrees, maps }, number) {
  const [map, { title }, most] = [maps[number], panels[number], degrees.length - 1];
  const [small, large, torn] = [map[0][0], map[0][most], map[map.length - 1][most]].map(({ share }) => share);
  /** @type {(cause: string, from: number, to: number, figures: string) => HTMLElement} */
  const finding = (cause, from, to, figures) => {
    const verdict = el("b", {}, from - to >= MUCH ? "Yes" : from > to ? "A little" : "No");
    return el("p", {}, `${cause}? `, verdict, el("small", {}, figures));
  };
  const said =
    small === null || large === null || torn === null
      ? [el("p", {}, `Here ${title} gives the hub no share to compare.`)]
      : [
          el("h4", {}, `Does ${title} mute the hub`),
          finding(
            "for its size alone",
            small,
            large,
            `${small}% if ${degrees[0]} agree, ${large}% if ${degrees[most]} do`,
          ),
          finding("for disagreement", large, torn, `${large}% if ${degrees[most]} agree, ${torn}% if half disagree`),
        ];
  const answers = [...new Set(map.flat().map(({ answer }) => answer))];
  const named = answers.flatMap((each) =>
    each < 0 ? [] : [" ", swatch(scene.classes[each].colour), `X is “${scene.classes[each].name}”`],
  );
  const line =
    answers.length > 1 ? [el("i", { className: "line" }), "X changes its mind"] : ["X never changes its mind"];
  return el("div", {}, ...said, el("p", { className: "key" }, ...line, el("span", {}, ...named)));
}
