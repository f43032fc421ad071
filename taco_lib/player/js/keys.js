// The keyboard. Keys work from anywhere on the page, unless the control that has the focus needs them.

import { SPEEDS } from "./clock.js";
import { drawingAction } from "./drawing/keys.js";
import { clamp } from "./format.js";

/** @import { Store } from "./store.js" */

const TAKES_ALL_KEYS = "input:not([type=checkbox], [type=range]), textarea, [contenteditable]";
const TAKES_PLAIN_KEYS = "select, [role=listbox], [role=menu]";
const TAKES_ARROWS =
  "[type=range]:not(.scrubber), [role=slider], [role=tab], [role=radio], [role=radiogroup], [role=grid]";
const TAKES_SPACE = "button, a, summary, [type=checkbox], [role=tab], [role=grid]";

/**
 * For as long as the element is on the page, and no dialog is over it.
 * @param {HTMLElement} element
 * @param {(event: KeyboardEvent, target: Element) => (() => void) | undefined} actionFor
 */
export function onKeys(element, actionFor) {
  /** @param {KeyboardEvent} event */
  function listener(event) {
    if (!element.isConnected) return document.removeEventListener("keydown", listener, true);
    const target = /** @type {Element} */ (event.composedPath()[0]);
    // On many keyboards the brackets need AltGr, which counts as Ctrl and Alt, or Option.
    if (event.defaultPrevented || (event.altKey && !"[]".includes(event.key)) || target.closest(TAKES_ALL_KEYS)) return;
    if (!event.ctrlKey && !event.metaKey && target.closest(TAKES_PLAIN_KEYS)) return;
    if (target.closest("dialog") || document.querySelector("[role=dialog]")) return;
    const action = actionFor(event, target);
    if (!action) return;
    if (event.key !== "Escape") event.preventDefault(); // Escape closes popovers too.
    action();
  }
  document.addEventListener("keydown", listener, true);
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 */
export function listenToKeys(root, store) {
  onKeys(root, (event, target) => {
    const taken = event.key === " " ? TAKES_SPACE : /^(Arrow|Home|End)/.test(event.key) && TAKES_ARROWS;
    if (taken && target.closest(taken)) return undefined;
    return (store.editable && drawingAction(event, store)) || playerAction(event, store);
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Store} store
 * @returns {(() => void) | undefined}
 */
function playerAction({ key, ctrlKey, metaKey, altKey, shiftKey }, store) {
  if ((ctrlKey && !altKey) || metaKey) return undefined;
  const { clock } = store;
  const changeSpeed = (/** @type {number} */ by) => {
    clock.speed = SPEEDS[clamp(SPEEDS.indexOf(clock.speed) + by, 0, SPEEDS.length - 1)];
    store.set({});
  };
  const selectNext = (/** @type {number} */ by) => {
    const names = store.sketch.vertices.map(({ name }) => name);
    const at = names.indexOf(store.view.selected ?? "");
    store.set({ tool: "inspect" });
    store.select(names.at(at < 0 ? Math.min(by, 0) : (at + by) % names.length) ?? null);
  };
  const pan = (/** @type {number} */ across, /** @type {number} */ down) => {
    const [x, y, width, height] = store.camera;
    store.aim([x + (across * width) / 8, y + (down * height) / 8, width, height]);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => clock.toggle(),
    ArrowLeft: () => (shiftKey ? pan(-1, 0) : clock.advance(-1)),
    ArrowRight: () => (shiftKey ? pan(1, 0) : clock.advance(1)),
    ...(shiftKey && { ArrowUp: () => pan(0, -1), ArrowDown: () => pan(0, 1) }),
    Home: () => clock.seek(0),
    End: () => clock.seek(Infinity),
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    "]": () => selectNext(1),
    "[": () => selectNext(-1),
    Escape: () =>
      store.view.selected !== null ? store.select(null) : store.set({ presenting: false, tool: "inspect" }),
  };
  return actions[key];
}
