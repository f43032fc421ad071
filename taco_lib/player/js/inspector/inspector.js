// The inspector: beside the picture, how each method arrived at the chosen vertex's score at the player's step.

import { button, el, iconButton, setOptions, setPressed, setText } from "../dom.js";
import { makeExercise } from "../exercise/exercise.js";
import { clamp, shortened, titleOf } from "../format.js";
import { MAX_PINNED } from "../store.js";
import { readVertex, verdictOf } from "../tooltip.js";
import { courseChart } from "./course.js";
import { explanationParts, fitEquations } from "./explanation.js";
import { makePartButtons, pseudocodeParts } from "./pseudocode.js";

/** @import { Store } from "../store.js" */

/** @type {[Tab, string][]} */
const TABS = [
  ["score", "Score"],
  ["trust", "Trust"],
  ["step by step", "Pseudocode"],
  ["course", "Over the steps"],
  ["exercise", "Work it out"],
];

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeInspector(store) {
  const [image, name, about] = [el("img", { alt: "" }), el("strong"), el("span", { className: "about muted" })];
  const tabs = TABS.map(([tab, title]) => button(title, () => openTab(store, tab)));
  const classes = el("select", { "aria-label": "Class to explain" });
  classes.onchange = () => {
    const chosen = store.scene.classes[classes.value ? Number(classes.value) : -1];
    // With Python there, the whole picture turns to that class, so that its arrows agree with the table.
    if (store.connection) store.look({ focus: chosen?.name ?? null, part: null });
    store.set({ explained: store.connection || !chosen ? null : Number(classes.value) });
  };
  const pin = button("Pin", () => togglePin(store), "Keep watching this vertex, and keep it in the chart");
  const close = iconButton(
    "Close the inspector",
    "M3 4.4 4.4 3 8 6.6 11.6 3 13 4.4 9.4 8 13 11.6 11.6 13 8 9.4 4.4 13 3 11.6 6.6 8z",
    () => store.select(null),
  );
  const [parts, exercise] = [makePartButtons(store), makeExercise(store)];
  const columns = store.scene.panels.map((_, number) =>
    el("div", { className: "column", tabIndex: 0, role: "region", "data-panel": number }),
  );
  const element = el(
    "section",
    { className: "dock inspector", "aria-label": "Inspector" },
    el("div", { className: "bar" }, image, name, about, classes, pin, close),
    el("div", { className: "segments" }, ...tabs),
    parts.element,
    exercise.element,
    ...columns,
  );

  /**
   * @param {number} number the panel's
   * @returns {(Node | string)[]}
   */
  function content(number) {
    const { inspection, scene, tab } = store;
    const [{ run, refusal, title }, shownClass, page] = [
      store.panels[number],
      store.classOf(number),
      store.pageOf(number),
    ];
    const course = inspection?.panels[number].classes[shownClass];
    const vertex = store.sketch.byName.get(store.view.selected ?? "");
    if (!run) return [refusal];
    const heading = el(
      "h4",
      {},
      title,
      el("span", { className: "muted" }, course ? ` for class “${shortened(scene.classes[shownClass].name, 20)}”` : ""),
    );
    if (tab === "course" && course?.scores.length)
      return [heading, ...courseChart(store, number, shownClass, columns[number])];
    if (tab !== "course" && inspection && page && vertex && vertex.row >= 0) {
      if (tab === "step by step") return [heading, ...pseudocodeParts(store, page, inspection.templates, title)];
      const [said, scores] = verdictOf(title, readVertex(scene, run, store.step, vertex.row));
      const verdict = el("span", {}, el("strong", {}, said), `: ${scores}. `);
      const explained = explanationParts(
        store,
        page,
        inspection.templates,
        tab === "score" ? verdict : null,
        scene.classes[shownClass].name,
      );
      return tab === "score" ? explained : [heading, ...explained];
    }
    const why = store.whyUnexplained(number);
    if (why) return [why];
    return [inspection && !course ? "This class has no seed, so it has no score." : "Working it out…"];
  }

  return {
    element,
    update(topics) {
      if (!topics.has("scene") && !topics.has("look") && !topics.has("step")) return;
      const { view, scene, inspection } = store;
      element.hidden = !store.inspecting;
      element.classList.toggle("asked", store.exercise.asked !== null);
      exercise.update(topics);
      if (view.selected === null || element.hidden) return;
      if (inspection) askForSteps(store, inspection, topics.has("step") ? 4 : 0);
      const row = store.sketch.byName.get(view.selected)?.row ?? -1;
      const focus = scene.classes.findIndex((entry) => entry.name === view.focus);
      const known = store.connection ? scene.classes.map((_, r) => r) : (inspection?.classes ?? []);
      setText(name, `${titleOf(store, view.selected, 16)} at step ${store.step}`);
      setText(
        about,
        (about.title =
          (!/^\d+$/.test(view.selected) && scene.graph.texts?.[row]) || `degree ${scene.graph.degree[row] ?? 0}`),
      );
      image.hidden = !scene.graph.images?.[row];
      if (!image.hidden) image.src = scene.graph.images?.[row] ?? "";
      tabs.forEach((control, number) => setPressed(control, TABS[number][0] === store.tab));
      /** @type {[string, string][]} */
      const options = known.map((r) => [String(r), `Class “${shortened(scene.classes[r].name, 20)}”`]);
      setOptions(classes, [["", "Leading class"], ...options], String(store.explained ?? (focus < 0 ? "" : focus)));
      setText(pin, view.pinned.includes(view.selected) ? "Unpin" : "Pin");
      parts.update(topics);
      columns.forEach((column, number) => {
        column.hidden = number >= store.panels.length || store.exercise.open;
        if (column.hidden) return;
        column.ariaLabel = `${store.panels[number].title}'s explanation`;
        column.replaceChildren(...content(number));
        fitEquations(column);
        const lit = /** @type {HTMLElement | null} */ (column.querySelector("[aria-current]"));
        if (lit) column.scrollTop = lit.offsetTop + lit.offsetHeight + 8 - column.clientHeight;
      });
    },
  };
}

/**
 * At the end of a run an update changes little, so an exercise starts just after the labels have arrived.
 * @param {Store} store
 * @param {Tab} tab
 */
function openTab(store, tab) {
  const [arrival] = store.watchOf(0)?.events[0] ?? [];
  if (tab === "exercise") store.clock.seek(store.step === store.clock.last ? (arrival ?? 1) + 1 : store.step);
  store.set({ tab });
}

/**
 * A long run is explained only around the player's step, so that a click or an edit is answered at once.
 * @param {Store} store
 * @param {Inspection} inspection
 * @param {number} reach how many steps before and after this one are wanted
 */
function askForSteps(store, inspection, reach) {
  const exercising = store.exercise.open;
  const lacking = inspection.panels.some(({ classes, watch }) =>
    [-reach, 0, reach].some((by) => {
      const step = clamp(store.step + by, 0, (watch?.leaders.length ?? 1) - 1);
      const course = watch && classes[watch.leaders[step]];
      const page = course?.pages[step];
      return course && (!page || (exercising && step > 0 && !course.noExercise && !page.exercise));
    }),
  );
  if (lacking && !store.pending.some((edit) => edit.kind === "explain")) store.edit("explain", [exercising]);
}

/** A vertex that is pinned last is the one that stays watched. @param {Store} store */
function togglePin(store) {
  const { selected, pinned } = store.view;
  if (selected === null) return;
  if (pinned.includes(selected)) store.look({ pinned: pinned.filter((name) => name !== selected) });
  else if (pinned.length < MAX_PINNED) store.look({ pinned: [selected, ...pinned] });
  else store.say(`Up to ${MAX_PINNED} vertices can be pinned. Unpin one first.`);
}
