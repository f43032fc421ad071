// Puts the player's parts together.

import { makeDials } from "./dials/dials.js";
import { makeMap } from "./dials/map.js";
import { button, el, setPressed, setText } from "./dom.js";
import { makeSide } from "./findings/side.js";
import { makeStory } from "./findings/story.js";
import { makeHeadline } from "./headline.js";
import { makeInspector } from "./inspector/inspector.js";
import { listenToKeys } from "./keys.js";
import { makeLesson } from "./lesson.js";
import { addMathsFont } from "./maths_font.js";
import "./old_browsers.js";
import { makePanel } from "./panel.js";
import { makeParameters } from "./parameters/parameters.js";
import { legendOf, scalesOf } from "./picture/legend.js";
import { SvgPainter } from "./picture/painters.js";
import { readTheme } from "./picture/palette.js";
import { makeTables } from "./tables.js";
import { makeToolbar } from "./toolbar.js";
import { makeTransport } from "./transport.js";

/** @import { Store } from "./store.js" */

/**
 * @param {ParentNode} parent
 * @param {Store} store
 * @param {Part & {below: HTMLElement}} [card]
 */
export function mountPlayer(parent, store, card) {
  const root = el("div", { className: "player", tabIndex: -1, role: "group", "aria-label": "Graph player" });
  const panels = store.scene.panels.map((_, number) => makePanel(store, number));
  const [dials, maps] = [makeDials(store), panels.map((_, number) => makeMap(store, number))];
  panels.forEach((panel, number) => panel.element.append(maps[number].element));
  const legend = el("div", { className: "legend" });
  const [said, drawn] = [el("span"), el("span", { className: "muted" })];
  const caption = el("p", { className: "caption" }, said, " ", drawn);
  const warning = el("p", { className: "collapse" });
  const message = el("p", { className: "message", role: "alert" });
  const [toolbar, headline, lesson] = [makeToolbar(store), makeHeadline(store), makeLesson(store)];
  const [inspector, tables] = [makeInspector(store), makeTables(store)];
  const [parameters, transport] = [makeParameters(store), makeTransport(store)];
  const story = makeStory(store);
  const side = makeSide(store, inspector.element, story.startTour);
  const views = card && makeViews(store);
  if (views) toolbar.element.prepend(views.element);
  const pictures = el("div", { className: "panels" }, ...panels.map((panel) => panel.element), message);
  const below = [warning, legend, caption, parameters.element, transport.element];
  const figure = el("div", { className: "figure" }, dials.element, pictures, ...below);
  const stage = el("div", { className: "stage" }, figure, side.element, tables.element);
  root.append(
    toolbar.element,
    headline.element,
    lesson.element,
    story.element,
    stage,
    card?.element ?? "",
    card?.below ?? "",
  );
  addMathsFont();
  parent.append(root);

  function showLegend() {
    const shots = panels.slice(0, store.panels.length).map((panel) => panel.shot());
    const listed = Boolean(card) && store.alone && !store.presenting;
    const { width, height, draw } = legendOf(shots, legend.clientWidth, Math.min(store.unit, 1.12), listed);
    legend.title = scalesOf(shots);
    const painter = new SvgPainter(width, height, store.theme.font);
    draw(painter);
    // Replacing it has the page laid out again, which takes longer than the picture.
    if (!painter.svg.isEqualNode(legend.firstChild)) legend.replaceChildren(painter.svg);
  }

  // The legend and the caption keep the room that they have once needed, so that the pictures do not jump during play.
  const keepRoom = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries)
      /** @type {HTMLElement} */ (target).style.minHeight = `${contentRect.height}px`;
  });
  for (const part of [legend, caption]) keepRoom.observe(part);
  let layout = "";
  store.render = (topics) => {
    const all = topics.has("scene") || topics.has("look");
    if (all) {
      setPresenting(root, store.presenting);
      const { editable, alone, crowded, tuning } = store;
      for (const [name, on] of Object.entries({ editable, alone, crowded, tuning, "close-up": Boolean(store.closeUp) }))
        root.classList.toggle(name, on);
      root.classList.toggle("dialled", Boolean(store.dials));
      root.dataset.tool = store.tool;
      store.theme = readTheme(root);
      setText(message, store.message);
      setText(drawn, store.scene.statement);
    }
    if (all || topics.has("step")) {
      caption.ariaLive = store.clock.playing ? "off" : "polite";
      const compared = store.panels.length === panels.length && store.cues.has("disagreement") && !store.preview;
      setText(said, store.underWay || (compared && store.scene.captions[store.step]) || "");
      const collapsed = store.panels.flatMap(({ title, run }) => (run?.warning ? `${title}: ${run.warning}` : []));
      setText(warning, collapsed.join(" "));
      warning.classList.toggle("waiting", store.step < store.scene.lastStep);
      root.dataset.step = String(store.step);
    }
    for (const part of [toolbar, views, headline, story, lesson, parameters, side, inspector, tables, card, transport])
      part?.update(topics);
    for (const part of [dials, ...maps.slice(0, store.panels.length)]) part.update(topics);
    if (topics.size > 1 || !topics.has("pending")) for (const panel of panels) panel.update(topics);
    if (all || topics.has("step") || topics.has("camera") || topics.has("eased")) {
      const before = layout;
      layout = [store.payload.workspace?.opening, legend.clientWidth, store.unit, !store.closeUp].join();
      if (layout !== before) legend.style.minHeight = caption.style.minHeight = "";
      showLegend();
    }
    root.dataset.pending = String(store.pending.length);
  };

  const resized = new ResizeObserver(() => store.touch("look"));
  for (const frame of pictures.querySelectorAll(".frame")) resized.observe(frame);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => store.touch("look"));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || store.set({ presenting: false }));
  // Asking lays the page out, so it waits for the first frame.
  requestAnimationFrame(() => setTimeout(() => document.fonts.ready.then(() => store.touch("look"))));
  // After a click on a button or in a list, Space must mean play again. Someone who tabbed to it keeps the focus.
  let pointed = false;
  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, () => (pointed = type === "pointerdown"));
  for (const [type, selector] of Object.entries({ click: "button", change: "select, [type=checkbox]" })) {
    root.addEventListener(type, ({ target }) => {
      const used = pointed && /** @type {Element} */ (target).closest(selector);
      if (used && !root.querySelector("input:not([type=checkbox]):focus, dialog[open]"))
        root.focus({ preventScroll: true });
    });
  }
  listenToKeys(root, store);
  store.touch("scene");
  return root;
}

/**
 * The switch between the two views of a table.
 * @param {Store} store
 * @returns {Part}
 */
function makeViews(store) {
  const show = (/** @type {boolean} */ alone) => () => {
    store.set({ tool: "inspect" });
    store.look(/** @type {Partial<CardView>} */ ({ alone, region: [] }));
  };
  const watch = button("Watch", show(false), "Two methods side by side, step by step, and what confidence does");
  const label = button("Label", show(true), "Give labels, check them and take them away");
  return {
    element: el("div", { className: "segments views", role: "group", "aria-label": "View" }, watch, label),
    update: () => [watch, label].forEach((control, number) => setPressed(control, store.alone === Boolean(number))),
  };
}

/**
 * A popover lies above everything else on the page, the sidebar included.
 * @param {HTMLElement} root
 * @param {boolean} presenting
 */
function setPresenting(root, presenting) {
  if (presenting === root.classList.contains("presenting")) return;
  root.classList.toggle("presenting", presenting);
  root.popover = presenting ? "manual" : null;
  if (presenting) root.showPopover?.();
  // In a notebook's cell or another page's frame, only the full screen has more room.
  if (presenting && window.parent !== window) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}
