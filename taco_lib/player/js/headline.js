// Above the panels: what to watch and where to go next or, while drawing, the tools and how to use them.

import { button, el, setPressed, setText, swatch } from "./dom.js";
import { TOOLS } from "./drawing/keys.js";
import { openChosenMenu } from "./drawing/menu.js";
import { ask, below } from "./drawing/popup.js";
import { openExample } from "./examples.js";
import { shortened } from "./format.js";

/** @import { Store } from "./store.js" */

const HINTS = {
  select: "Drag a box around vertices, or Shift-click them. Then drag one to move them all, or open Edit.",
  vertex:
    "Click an empty place to add a vertex. Right-click or hold a vertex for leaves, and more. By keyboard, use As text.",
  edge: "Drag from a vertex to another, or to an empty place for a new one. Click an edge to set its weight.",
  seed: "Click or sweep over vertices to make them seeds. Click a seed again to erase it.",
  erase: "Click a vertex or an edge to delete it.",
  lasso: "Draw a loop around some vertices to select them. A single click clears the selection.",
};

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeHeadline(store) {
  const content = el("div", { className: "content" });
  const tools = TOOLS.map((tool, i) =>
    button(tool[0].toUpperCase() + tool.slice(1), () => store.take(tool), `The key ${i + 1}`),
  );
  const edit = button("Edit", () => openChosenMenu(store, below(edit)), "The selection's menu, or the graph's (M)");
  const text = button("As text", () => store.set({ tables: !store.tables }), "Type edges and seeds, one a line");
  const toolbox = el(
    "div",
    { className: "buttons toolbox" },
    el("div", { className: "segments", role: "group", "aria-label": "Tool" }, ...tools),
    edit,
    text,
  );
  const next = button("", () => openExample(store, store.payload.tour?.next?.[0] ?? ""));
  next.className = "primary";
  const element = el("div", { className: "headline" }, toolbox, content, next);
  let shown = "";

  function brushes() {
    const { classes } = store.sketch;
    const chips = classes.map(({ name, colour }, brush) => {
      const chip = el(
        "button",
        { type: "button", onclick: () => store.set({ brush }) },
        swatch(colour),
        shortened(name, 20),
      );
      setPressed(chip, brush === store.brush);
      return chip;
    });
    const chosen = classes[store.brush]?.name ?? "";
    const add = button("New class", () =>
      ask(below(add), "New class", "", (name) => {
        store.edit("add_class", [name]);
        store.set({
          brush: Math.max(
            store.sketch.classes.findIndex((entry) => entry.name === name),
            0,
          ),
        });
      }),
    );
    const rename = button("Rename class", () =>
      ask(below(rename), "Rename class", chosen, (to) => store.edit("rename_class", [chosen, to])),
    );
    const remove = button("Delete class", () => store.edit("delete_class", [chosen]), "Its seeds lose their label");
    remove.disabled = classes.length < 2;
    const choice = el("div", { role: "group", "aria-label": "Class to paint" }, ...chips);
    return el("div", { className: "brushes" }, choice, add, rename, remove);
  }

  return {
    element,
    update(topics) {
      if (!topics.has("scene") && !topics.has("look")) return;
      const { scene, tool, payload } = store;
      element.hidden = Boolean(payload.lesson) || (payload.workspace?.page === "texts" && tool === "inspect");
      [toolbox.hidden, next.hidden] = [!store.drawing, !payload.tour?.next || store.drawing];
      tools.forEach((control, i) => setPressed(control, TOOLS[i] === tool));
      setPressed(text, store.tables);
      setText(next, `Next: ${payload.tour?.next?.[1]} →`);
      const key = JSON.stringify([tool, scene.title, scene.note, store.sketch.classes, store.brush]);
      if (key === shown) return;
      shown = key;
      const focused = content.querySelector(":focus-visible");
      if (tool === "inspect")
        content.replaceChildren(el("p", { title: scene.note }, el("strong", {}, `${scene.title}. `), scene.note));
      else
        content.replaceChildren(...(tool === "seed" ? [brushes()] : []), el("p", { className: "hint" }, HINTS[tool]));
      if (focused) /** @type {HTMLElement | null} */ (content.querySelector("[aria-pressed=true]"))?.focus();
    },
  };
}
