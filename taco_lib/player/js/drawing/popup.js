// A small box beside the thing that it is about: a menu, or a question. A click elsewhere closes it, and does no more.

import { button, el } from "../dom.js";
import { clamp } from "../format.js";

/** @typedef {{within: Element, x: number, y: number}} Anchor a part of the player, and a pixel of the window */

const MARGIN = 4;

/** @param {Element} element @returns {Anchor} */
export function below(element) {
  const { left, bottom } = element.getBoundingClientRect();
  return { within: element, x: left, y: bottom };
}

/**
 * @param {Anchor} anchor
 * @param {string} label
 * @param {(Node | false)[]} children
 */
function popup({ within, x, y }, label, children) {
  const dialog = el("dialog", { className: "popup", "aria-label": label }, el("div", {}, ...children));
  dialog.onclose = () => dialog.remove();
  dialog.oncontextmenu = (event) => event.target instanceof HTMLInputElement;
  within.closest(".player")?.append(dialog);
  dialog.showModal();
  dialog.style.left = `${clamp(x + MARGIN, MARGIN, innerWidth - dialog.offsetWidth - MARGIN)}px`;
  dialog.style.top = `${clamp(y + MARGIN, MARGIN, innerHeight - dialog.offsetHeight - MARGIN)}px`;
  return dialog;
}

/**
 * Closing gives the focus back to where it was.
 * @param {string} label
 * @param {() => void} action
 * @param {string} [keys] that do the same
 */
export function menuItem(label, action, keys = "") {
  const item = button(label, () => {
    item.closest("dialog")?.close();
    action();
  });
  if (keys) item.append(el("kbd", { ariaHidden: "true" }, keys));
  return item;
}

/**
 * @param {Anchor} anchor
 * @param {string} label
 * @param {(Node | false)[]} children
 */
export function openMenu(anchor, label, children) {
  const dialog = popup(anchor, label, [el("strong", {}, label), ...children]);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("pointerdown", ({ target, button }) => target === dialog && button === 2 && dialog.close());
  dialog.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const items = [...dialog.querySelectorAll("button")];
    items.at((items.findIndex((item) => item === event.target) + by) % items.length)?.focus();
  };
}

/**
 * Enter or a click elsewhere takes the answer; Escape drops it. A form ignores the Enter that ends a composition.
 * @param {Anchor} anchor
 * @param {string} label
 * @param {string} value
 * @param {(answer: string) => void} take
 */
export function ask(anchor, label, value, take, size = 12) {
  const input = el("input", { value, size });
  const form = el("form", {}, el("label", {}, label, input), el("button", {}, "OK"));
  const dialog = popup(anchor, label, [form]);
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    if (input.value.trim() !== value) take(input.value.trim());
  };
  // Dragging over the words, to select them, can end in a click on the backdrop.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (pressedOutside = target === dialog));
  dialog.addEventListener("click", () => pressedOutside && form.requestSubmit());
  input.select();
}
