// Work it out: the givens of one update, and then blanks for each of its parts in turn.

import { readNumber } from "../answers.js";
import { button, el, setPressed, setText } from "../dom.js";
import { numberText, shortened, titleOf } from "../format.js";
import { typeset } from "../inspector/explanation.js";
import { hintFor } from "./marking.js";

/** @import { Store } from "../store.js" */

const NOT_HELD = "To stay small, this page has no exercise here. Try one of the first steps, or the app.";

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeExercise(store) {
  const state = store.exercise;
  const element = el("div", { className: "column exercise", role: "region", "aria-label": "Exercise" });

  /** Why there is none. */
  function reasons() {
    const lacking = store.connection || store.pending.length ? "Loading…" : NOT_HELD;
    return [...new Set(state.refusals.map((why) => why || lacking))];
  }

  /** @param {Exercise} exercise */
  function givens({ names, own, columns, remark }) {
    const label = shortened(store.scene.classes[store.classOf(state.number)].name, 20);
    const values = Object.entries(own).map(([name, value]) => `${name}\u00a0=\u00a0${numberText(value, 4)}`);
    const heads = Object.keys(columns).map((name) => el("th", { scope: "col" }, name, el("sub", {}, "j")));
    const rows = names.map((name, row) => {
      const cells = Object.values(columns).map((column) => el("td", {}, numberText(column[row] ?? null, 4)));
      return el("tr", {}, el("th", { scope: "row" }, titleOf(store, name, 14)), ...cells);
    });
    const name = titleOf(store, store.watched ?? "", 16);
    const before = `For ${name} and class “${label}”, this step of ${store.panels[state.number].title} starts from `;
    return [
      el("p", {}, before, el("strong", {}, values.join(", ")), `. ${remark} Give three significant digits.`),
      el("table", {}, el("thead", {}, el("tr", {}, el("th", {}, "neighbour j"), ...heads)), el("tbody", {}, ...rows)),
    ];
  }

  /**
   * @param {Exercise} exercise
   * @param {ExercisePart} part
   * @param {number} at its number
   */
  function partForm({ names, parts }, { part, name, formula, blanks }, at) {
    const { progress } = state;
    const labels = part === "weights" ? names.map((each) => `k(${titleOf(store, each, 10)})`) : [name];
    const form = el(
      "form",
      { className: at < progress.done ? "done" : "" },
      typeset(formula, store.inspection?.templates ?? {}),
    );
    if (at < progress.done) {
      const results = blanks.map(({ right }, i) => el("strong", {}, `${labels[i]} = ${numberText(right[0], 4)}`));
      form.append(
        ...results,
        progress.shown.includes(name) ? "(shown)" : el("span", { className: "right" }, "✓ Right"),
      );
      return form;
    }
    const inputs = blanks.map(() => el("input", { size: 6, inputMode: "decimal", autocomplete: "off" }));
    const hint = el("p", { className: "hint", role: "status" });
    const fields = inputs.map((input, i) => el("label", {}, `${labels[i]} = `, input));
    const giveUp = button("Show me", () => (progress.shown.push(name), next()));
    form.append(...fields, el("button", { className: "primary" }, "Check"), giveUp, hint);

    function next() {
      if (++progress.done === parts.length && state.asked !== null)
        store.edit("move_in_lesson", ["guess", store.payload.lesson?.at, outcome(progress)]);
      store.clock.ease();
      store.touch("look");
    }
    form.onsubmit = (event) => {
      event.preventDefault();
      const typed = inputs.map(({ value }) => readNumber(value.replace(",", ".")));
      const hints = typed.map((number, i) => (number === null ? "Type a number." : hintFor(number, blanks[i])));
      const first = hints.findIndex(Boolean);
      if (first < 0) return next();
      if (typed[first] !== null) progress.wrong++;
      inputs.forEach((input, i) => (input.ariaInvalid = String(Boolean(hints[i]))));
      setText(hint, `${labels[first]}: ${hints[first]}`);
      inputs[first].focus();
      inputs[first].select();
      hint.scrollIntoView({ block: "nearest" });
    };
    return form;
  }

  function content() {
    const { current, progress, number, asked } = state;
    if (!current) return reasons().map((why) => el("p", {}, why));
    const choices = (asked === null && state.offered.length > 1 ? state.offered : []).map((each) => {
      const choice = button(store.panels[each].title, () => ((state.chosen = each), store.touch("look")));
      setPressed(choice, each === number);
      return choice;
    });
    const forms = current.parts.slice(0, progress.done + 1).map((part, at) => partForm(current, part, at));
    const end = progress.done === current.parts.length ? [el("p", { tabIndex: -1 }, outcome(progress))] : [];
    return [el("div", { className: "segments" }, ...choices), ...givens(current), ...forms, ...end];
  }

  /** @type {unknown[]} */
  let shown = [];
  return {
    element,
    update() {
      element.hidden = !state.open;
      if (element.hidden) return;
      // Building it again would lose what is being typed.
      const { progress, current, number } = state;
      const now = [
        progress,
        progress.done,
        number,
        state.asked,
        store.watched,
        store.classOf(number),
        current ? "" : reasons().join(),
      ];
      if (now.every((value, i) => value === shown[i])) return;
      const goesOn = progress === shown[0] && progress.done !== shown[1];
      const focused = goesOn || element.matches(":focus-within");
      shown = now;
      element.dataset.of = String(number);
      element.replaceChildren(...content());
      if (!focused) return;
      /** @type {HTMLElement | null} */ (element.querySelector("input, [tabindex]"))?.focus();
      element.lastElementChild?.scrollIntoView({ block: "nearest" });
    },
  };
}

/** A lesson keeps it as the reader's answer, which `isRight` knows by its first words. @param {Progress} progress */
function outcome({ wrong, shown }) {
  if (shown.length) return `Done with help for ${shown.join(", ")}.`;
  return wrong ? `Worked out after ${wrong} wrong ${wrong > 1 ? "tries" : "try"}.` : "Worked out at the first try.";
}
