// The product's name, and the buttons that open everything else.

import { button, el, iconButton, setPressed, setText } from "./dom.js";
import { openExamples } from "./examples.js";
import { makeMore } from "./more.js";
import { openExport } from "./slides/dialog.js";

/** @import { Store } from "./store.js" */

const TASK = "A few vertices (the squares) have a label. Which label should the others get?";
const UNDO_ICON = "M6 2 1 6.5 6 11V7.5h4a2.5 2.5 0 0 1 0 5H8v2h2a4.5 4.5 0 0 0 0-9H6z";
const REDO_ICON = "m10 2 5 4.5-5 4.5V7.5H6a2.5 2.5 0 0 0 0 5h2v2H6a4.5 4.5 0 0 1 0-9h4z";

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeToolbar(store) {
  const page = store.payload.workspace?.page;
  const [name, task] = [el("strong"), el("span")];
  const [undo, redo] = [
    iconButton("Undo", UNDO_ICON, () => store.edit("undo")),
    iconButton("Redo", REDO_ICON, () => store.edit("redo")),
  ];
  const history = el("div", { className: "segments" }, undo, redo);
  const examples = button("Examples", () => openExamples(store, examples), "An example, a blank page or a file");
  examples.ariaHasPopup = "dialog";
  const parameters = button(
    "Parameters",
    () => store.set({ tuning: !store.tuning }),
    "Choose the methods, and move their parameters",
  );
  const steps = button("Step by step", () => stepByStep(store), "Follow one vertex through each method's pseudocode");
  const draw = button(
    "Draw",
    () => {
      // Whoever came by keyboard can draw by typing.
      store.set({ tables: !store.drawing && (store.tables || draw.matches(":focus-visible")) });
      if (store.drawing) store.look({ region: [] });
      store.take(store.drawing ? "inspect" : "vertex");
    },
    "Change vertices, edges and seeds",
  );
  const lasso = button("Lasso", () => store.take(store.tool === "lasso" ? "inspect" : "lasso"), "Select a region");
  const present = button(
    "Present",
    () => store.set({ presenting: !store.presenting }),
    "Large type, and nothing else on the page",
  );
  const showMore = button("More", () => store.set({ more: !store.more }), "Find, colours, tables, speed and zoom");
  const more = makeMore(store);
  const buttons = el(
    "div",
    { className: "buttons" },
    store.editable && history,
    store.editable && examples,
    parameters,
    steps,
    store.editable && draw,
    page === "texts" && lasso,
    button("Export", () => openExport(store, element), "A figure for slides: PNG, SVG or GIF"),
    present,
    showMore,
  );
  const element = el(
    "div",
    { className: "toolbar" },
    el("p", { className: "name" }, name, " ", task),
    buttons,
    more.element,
  );

  return {
    element,
    update(topics) {
      if (!topics.has("scene") && !topics.has("look") && !topics.has("pending")) return;
      const [{ done, undone }, { lesson }] = [store.history, store.payload];
      setText(name, lesson?.title ?? (page === "texts" ? store.scene.title : "TACO Lab"));
      setText(task, lesson ? `Stage ${lesson.at + 1} of ${lesson.stages}` : page === "texts" ? "" : TASK);
      history.hidden = !done.length && !undone.length && !store.drawing;
      // A button that is disabled outright would drop the keyboard's focus.
      [undo.ariaDisabled, redo.ariaDisabled] = [String(!done.length), String(!undone.length)];
      [parameters.hidden, steps.hidden] = [!store.controls, store.alone];
      setPressed(parameters, store.tuning);
      setPressed(steps, store.inspecting && store.tab === "step by step");
      steps.disabled = store.exercise.asked !== null;
      setPressed(draw, store.drawing);
      lasso.hidden = !store.alone;
      setPressed(lasso, store.tool === "lasso");
      setPressed(showMore, store.more);
      setText(present, store.presenting ? "Leave (Esc)" : "Present");
      more.update(topics);
    },
  };
}

/**
 * On the watched vertex, or else on the unlabelled one with most edges.
 * @param {Store} store
 */
function stepByStep(store) {
  if (store.inspecting && store.tab === "step by step") return store.select(null);
  const { degree } = store.scene.graph;
  const busiest = store.sketch.vertices
    .filter(({ seed, row }) => seed < 0 && row >= 0)
    .sort((a, b) => degree[b.row] - degree[a.row]);
  const name = store.watched ?? busiest[0]?.name;
  if (name === undefined) return store.say("There is no unlabelled vertex to follow. Draw one, or open a graph.");
  store.set({ tab: "step by step", tool: "inspect" });
  store.select(name);
  // At the end of a run little changes, so it starts where the labels arrive.
  const [arrival] = store.watchOf(0)?.events[0] ?? [];
  store.clock.takeInParts(true);
  if (arrival !== undefined && store.step === store.clock.last) store.clock.seek(arrival + 1, 0);
}
