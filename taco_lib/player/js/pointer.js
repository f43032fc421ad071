// Turns a panel's pointer events into hovering, zooming, pinches, clicks and drags. gestures.js says what each tool does.

import { firstPanel } from "./drawing/places.js";
import { openMenuAt, startGesture } from "./gestures.js";
import { zoomed } from "./picture/camera.js";
import { edgeAt, vertexAt } from "./picture/hit.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { Store } from "./store.js" */
/** @import { Tooltip } from "./tooltip.js" */

const DRAG_PIXELS = { mouse: 4, finger: 9 };
const LONG_PRESS_MS = 500;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Store} store
 * @param {() => Shot} shot
 * @param {Tooltip} tooltip
 */
export function listenToPointer(canvas, store, shot, tooltip) {
  /** @type {{gesture: Gesture, start: number[], dragging: boolean} | null} */
  let press = null;
  /** Where each finger is. @type {Map<number, number[]>} */
  const fingers = new Map();
  const pixelOf = (/** @type {MouseEvent} */ event) => [event.offsetX, event.offsetY];
  const anchorOf = (/** @type {MouseEvent} */ event) => ({ within: canvas, x: event.clientX, y: event.clientY });
  if (!firstPanel.has(store)) firstPanel.set(store, { canvas, shot });

  /** Some browsers call a long press a right click, and others do not. @param {MouseEvent} event */
  function openMenu(event, pixel = pixelOf(event)) {
    if (!store.editable) return;
    event.preventDefault();
    press = null;
    fingers.clear();
    if (!canvas.closest(".player")?.querySelector("dialog[open]")) openMenuAt(store, shot(), pixel, anchorOf(event));
    point(null);
  }
  canvas.oncontextmenu = (event) => openMenu(event);

  /** @param {number[] | null} pixel */
  function point(pixel) {
    const now = shot();
    const vertex = pixel && vertexAt(now, pixel);
    const edgesCount =
      store.tool === "inspect"
        ? store.view.selected === null && !now.lens.crowded
        : ["edge", "erase"].includes(store.tool);
    const edge = pixel && !vertex && edgesCount && edgeAt(now, pixel);
    const [hover, lit] = [vertex?.name ?? null, edge ? [edge.a.name, edge.b.name] : null];
    const rubberBand = pixel && store.tool === "edge" && store.trail.length;
    if (rubberBand) store.trail[1] = now.lens.point(pixel[0], pixel[1]);
    if (rubberBand || hover !== store.hover || String(lit) !== String(store.lit)) store.touch("paint");
    Object.assign(store, { hover, lit });
    tooltip.leading = pixel !== null;
    canvas.classList.toggle("over", Boolean(vertex));
  }

  /**
   * The point between two fingers stays between them.
   * @param {number[][]} before
   * @param {number[][]} after
   */
  function pinch(before, after) {
    const [from, to] = [before, after].map(([[ax, ay], [bx, by]]) => [
      (ax + bx) / 2,
      (ay + by) / 2,
      Math.hypot(ax - bx, ay - by) || 1,
    ]);
    const { lens } = shot();
    const [x, y, width, height] = zoomed(store.camera, to[2] / from[2], lens.point(from[0], from[1]));
    store.aim([x - (to[0] - from[0]) / lens.scale, y - (to[1] - from[1]) / lens.scale, width, height]);
  }

  canvas.onpointerdown = (event) => {
    if (event.pointerType === "touch") fingers.set(event.pointerId, pixelOf(event));
    if (fingers.size > 1) return void (press = null);
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const start = pixelOf(event);
    const gesture = startGesture(store, shot, start, anchorOf(event), event.shiftKey);
    const own = (press = { gesture, start, dragging: false });
    if (event.pointerType !== "mouse")
      setTimeout(() => press === own && !own.dragging && openMenu(event, start), LONG_PRESS_MS);
  };
  canvas.onpointermove = (event) => {
    const pixel = pixelOf(event);
    const before = [...fingers.values()];
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, pixel);
    if (fingers.size > 1) return pinch(before, [...fingers.values()]);
    const slack = fingers.size ? DRAG_PIXELS.finger : DRAG_PIXELS.mouse;
    if (press) press.dragging ||= Math.hypot(pixel[0] - press.start[0], pixel[1] - press.start[1]) > slack;
    if (press?.dragging) press.gesture.drag?.(pixel);
    if (!press || store.tool === "edge") point(pixel);
  };
  canvas.onpointerup = (event) => {
    fingers.delete(event.pointerId);
    if (press?.dragging) press.gesture.drop?.(pixelOf(event));
    else press?.gesture.click?.();
    press = null;
    point(null);
  };
  canvas.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    press = null;
  };
  // One finger scrolls the page, unless it draws or the graph is zoomed in. Two never do.
  const takesFinger = () => store.tool !== "inspect" || store.camera[2] < store.home[2] * 0.999 || fingers.size > 1;
  canvas.addEventListener("touchmove", (event) => takesFinger() && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  // The click that a browser makes of a tap would take the focus from a box that the tap has just opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.onpointerleave = () => point(null);
  canvas.addEventListener(
    "wheel",
    (event) => {
      // The wheel scrolls the page once the graph is zoomed out to fit, or partly out of sight.
      const fits = event.deltaY > 0 && store.camera[2] >= store.home[2] * 0.999;
      if (!event.ctrlKey && (fits || canvas.getBoundingClientRect().top < 60)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      store.zoom(Math.exp(-pixels / 400), shot().lens.point(event.offsetX, event.offsetY));
    },
    { passive: false },
  );
}
