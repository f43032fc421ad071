// The findings as short ranked lists. Pointing at a row lights its vertex, and a click opens its close-up.

import { el, setPressed, swatch } from "../dom.js";
import { percentText, shortened } from "../format.js";

/** @import { Store } from "../store.js" */

const VOTES_TOLD = 3;

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeLists(store) {
  const [titles, about] = [
    el("div", { className: "titles", role: "group", "aria-label": "List" }),
    el("p", { className: "muted" }),
  ];
  const rows = el("ol", { className: "rows" });
  const element = el("div", { className: "lists" }, titles, about, rows);
  /** The list that the reader chose, or -1. */
  let open = -1;
  /** @type {unknown[]} */
  let shown = [];

  /** @param {Finding} finding */
  function rowOf({ name, title, xy, degree, votes, voices, answers, remark, good }) {
    const { classes, findings } = store.scene;
    const named = (/** @type {number} */ number) =>
      number < 0 ? ["no label"] : [swatch(classes[number].colour), shortened(classes[number].name, 16)];
    const point = (/** @type {number[] | null} */ at) => () => {
      store.pointed = at;
      store.touch("paint");
    };
    const told = votes.slice(0, VOTES_TOLD).map(([number, count]) => el("span", {}, `${count} `, ...named(number)));
    const methods = voices.map((voice, i) =>
      el("span", {}, `${findings?.methods[i]}: `, ...named(answers[i]), ", voice ", el("b", {}, percentText(voice))),
    );
    const [onpointerenter, onpointerleave] = [point(xy), point(null)];
    return el(
      "li",
      {},
      el(
        "button",
        {
          type: "button",
          value: name,
          onclick: () => store.select(name),
          onpointerenter,
          onpointerleave,
          onfocus: onpointerenter,
          onblur: onpointerleave,
        },
        el("strong", { title }, title),
        el(
          "span",
          { className: "facts" },
          el("span", {}, `${degree} neighbour${degree === 1 ? "" : "s"}:`),
          ...told,
          votes.length > VOTES_TOLD && "…",
        ),
        el("span", { className: "facts" }, ...methods),
        remark !== "" && el("span", { className: good === undefined ? "muted" : good ? "good" : "bad" }, remark),
      ),
    );
  }

  return {
    element,
    update() {
      const lists = store.scene.findings?.lists ?? [];
      const list = lists[open] ?? lists.find((each) => each.rows.length) ?? lists[0];
      if (!list) return;
      // Python sends the same findings again with every answer, and the row under the pointer must stay.
      const now = [JSON.stringify([lists, store.scene.classes]), list.title];
      if (now.some((each, i) => each !== shown[i])) {
        const focused = titles.matches(":focus-within");
        titles.replaceChildren(
          ...lists.map((each, number) => {
            const onclick = () => {
              open = number;
              store.touch("look");
            };
            const control = el("button", { type: "button", onclick }, each.title);
            setPressed(control, each === list);
            return control;
          }),
        );
        if (focused) titles.querySelectorAll("button")[lists.indexOf(list)].focus();
        const first = list.count > list.rows.length ? ` The first ${list.rows.length}:` : "";
        about.textContent = list.about + first;
        rows.replaceChildren(...list.rows.map(rowOf));
        shown = now;
      }
      for (const row of rows.querySelectorAll("button"))
        row.ariaCurrent = row.value === store.view.selected ? "true" : null;
    },
  };
}
