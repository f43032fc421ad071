// The keys that change a drawing.

import { choose, chosen, copy, duplicate, hold, paste, remove, shifted } from "./actions.js";
import { openChosenMenu } from "./menu.js";
import { draw, firstPanel, gapOf } from "./places.js";

/** @import { Store } from "../store.js" */

/** In the order of their buttons, and of the keys 1 to 5. @type {Tool[]} */
export const TOOLS = ["select", "vertex", "edge", "seed", "erase"];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {KeyboardEvent} event
 * @param {Store} store
 * @returns {(() => void) | undefined}
 */
export function drawingAction({ key, ctrlKey, metaKey, shiftKey, repeat }, store) {
  const vertices = chosen(store);
  if (ctrlKey || metaKey) {
    const copies = vertices.length > 0 && !String(getSelection());
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      z: () => store.edit(shiftKey ? "redo" : "undo"),
      y: () => store.edit("redo"),
      a: () => hold(store, store.sketch.vertices),
      c: copies ? () => copy(store, vertices) : undefined,
      x: copies ? () => copy(store, vertices) && remove(store, vertices) : undefined,
      v: () => paste(store),
      d: vertices.length ? () => duplicate(store, vertices) : undefined,
    };
    return actions[key.toLowerCase()];
  }
  const tool = TOOLS[Number(key) - 1];
  if (tool) return () => store.take(tool);
  if (["m", "M", "ContextMenu"].includes(key) || (key === "F10" && shiftKey)) return () => openMenuByKey(store);
  if (!vertices.length) return undefined;
  if (key === "Delete" || key === "Backspace") return () => remove(store, vertices);
  if (key === "Escape" && store.view.selected === null) return () => choose(store, []);
  const by = store.tool === "select" && !shiftKey && ARROWS[key]?.map((part) => (part * gapOf(store)) / 2);
  return by ? () => draw(store, { moved: shifted(vertices, by) }, repeat) : undefined;
}

/** @param {Store} store */
function openMenuByKey(store) {
  const panel = firstPanel.get(store);
  if (!panel) return;
  const [{ lens }, { left, top }] = [panel.shot(), panel.canvas.getBoundingClientRect()];
  const { x, y } = chosen(store)[0] ?? { x: lens.box[0], y: lens.box[1] };
  openChosenMenu(store, { within: panel.canvas, x: left + lens.x(x), y: top + lens.y(y) });
}
