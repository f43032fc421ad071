// One method's panel: its heading, its canvas, and the callout on the watched vertex.

import { prefersStillness } from "./clock.js";
import { el, setText } from "./dom.js";
import { shortened, titleOf } from "./format.js";
import { makeConfidenceSwitch } from "./parameters/confidence.js";
import { Lens } from "./picture/camera.js";
import { drawGraph } from "./picture/draw.js";
import { neighbourAt } from "./picture/groups.js";
import { blend } from "./picture/look.js";
import { CanvasPainter } from "./picture/painters.js";
import { css } from "./picture/palette.js";
import { PixelPainter } from "./picture/pixels.js";
import { shotOf } from "./picture/shot.js";
import { listenToPointer } from "./pointer.js";
import { makeTooltip, readVertex } from "./tooltip.js";

/** @import { Store } from "./store.js" */

const CANVAS_COPES_WITH = 300; // vertices, in one frame
const MOST_EASED = 200;
const DIALLED_COUNT = 30; // With the dials, vertices keep the size of so many while leaves come and go.
const OPENING_MS = 600;

/**
 * @param {Store} store
 * @param {number} number
 * @returns {Part & {shot(): Shot}}
 */
export function makePanel(store, number) {
  const [title, summary] = [el("strong"), el("span")];
  const [settings, note] = [el("span", { className: "settings" }), el("span", { className: "status" })];
  const canvas = el("canvas", { role: "img" });
  const refusal = el("p", { className: "refusal" });
  const frame = el("div", { className: "frame" }, canvas, refusal);
  const [verdict, reason] = [el("strong"), el("span")];
  const callout = el("div", { className: "callout" }, el("p", {}, verdict, " ", reason));
  const heading = el("h3", {}, title, " ", summary);
  const confidence = makeConfidenceSwitch(store, number);
  const details = el("p", { className: "details" }, note, settings);
  const head = el("header", {}, heading, confidence.element);
  const element = el("section", { className: "panel" }, head, details, frame, callout);
  /** @type {Shot | undefined} */
  let drawn;
  /** What it was when the clock began to ease. @type {{since: number, from?: Shot}} */
  let easing = { since: 0 };

  /** @type {{since: number, from: CloseUp | null, to: CloseUp | null}} */
  let moving = { since: -Infinity, from: null, to: null };
  let fitted = "";

  function shot() {
    if (drawn && number >= store.panels.length) return drawn; // The pointer may still be on a panel that was just hidden.
    const { camera, home, sketch, unit } = store;
    const count = store.scene.dials ? DIALLED_COUNT : sketch.vertices.length;
    return shotOf(store, number, new Lens(camera, home, count, frame.clientWidth, frame.clientHeight, unit));
  }
  const tooltip = makeTooltip(store, frame);
  listenToPointer(canvas, store, shot, tooltip);
  // In a close-up, the pointer only goes from neighbour to neighbour.
  for (const type of ["pointerdown", "pointermove", "pointerup", "wheel"]) {
    /** @param {Event} event */
    const walk = (event) => {
      if (!store.closeUp || !(event instanceof MouseEvent)) return;
      event.stopPropagation();
      const name = neighbourAt(shot(), [event.offsetX, event.offsetY]);
      if (name !== store.hover) store.touch("paint");
      canvas.classList.toggle("over", (store.hover = name) !== null);
      if (type === "pointerup" && name !== null) store.select(name);
    };
    frame.addEventListener(type, walk, { capture: true, passive: true });
  }

  /** The close-up that is opening or closing, and how far it is open. @param {CloseUp | null} closeUp */
  function opening(closeUp) {
    if (closeUp?.name !== moving.to?.name)
      moving = { since: prefersStillness() ? -Infinity : performance.now(), from: moving.to, to: closeUp };
    moving.to = closeUp;
    const done = Math.min((performance.now() - moving.since) / OPENING_MS, 1);
    if (done < 1) store.touch("paint");
    const eased = done * done * (3 - 2 * done);
    return closeUp || done === 1 ? { closeUp, opened: eased } : { closeUp: moving.from, opened: 1 - eased };
  }

  function write() {
    const panel = store.panels[number];
    const { run } = panel;
    const changed = run?.changedCount ? `${run.changedCount} changed by last edit` : "";
    setText(title, panel.title);
    setText(summary, panel.summary);
    setText(settings, panel.settings);
    setText(note, [store.noteOf(number), changed].filter(Boolean).join(" · "));
    details.classList.toggle(
      "lasting",
      store.panels.some((each) => each.run?.noteLasts),
    );
    setText(refusal, panel.refusal);
    [heading.title, note.title, settings.title] = [
      `${panel.summary}. ${panel.citation}`,
      note.textContent,
      panel.settings,
    ];
    canvas.ariaLabel = `${panel.title} at step ${store.step}. Tables, under More, gives the same as text.`;
    const [said, why] = store.clock.playing ? ["", ""] : calloutOf(store, number);
    const hint = !number && store.watched === null && run && store.tool === "inspect" ? hintOf(store) : "";
    callout.hidden = !store.cues.has("callout");
    callout.classList.toggle("muted", !said);
    callout.classList.toggle("unused", store.watched === null);
    setText(verdict, said);
    setText(reason, why || hint);
    if (store.preview?.held) return; // Measuring has the page laid out, for which a drag has no time.
    const words = [said, why, frame.clientWidth, store.unit].join();
    if (words !== fitted) shrinkToFit(callout);
    fitted = words;
  }

  return {
    element,
    shot: () => drawn ?? shot(),
    update(topics) {
      element.hidden = number >= store.panels.length;
      if (element.hidden) return;
      if (topics.size > 1 || !topics.has("paint")) write();
      confidence.update(topics);
      const [now, { easedAt, eased }] = [shot(), store.clock];
      if (easing.since !== easedAt) easing = { since: easedAt, from: drawn };
      const { from } = easing;
      if (
        eased < 1 &&
        now.sketch.vertices.length <= MOST_EASED &&
        String(from?.scene.graph.names) === String(now.scene.graph.names)
      ) {
        now.look = blend(from?.look ?? now.look, now.look, eased * eased * (3 - 2 * eased));
      }
      drawn = now;
      const [{ width, height, crowded }, { closeUp, opened }] = [now.lens, opening(now.closeUp)];
      const painter =
        crowded && !(closeUp && opened === 1) && now.sketch.vertices.length > CANVAS_COPES_WITH
          ? new PixelPainter(canvas, width, height, devicePixelRatio, now.theme.font, css(now.theme.paper))
          : new CanvasPainter(canvas, width, height, devicePixelRatio, now.theme.font);
      drawGraph(painter, { ...now, closeUp }, opened);
      if (painter instanceof PixelPainter) painter.close();
      tooltip.update(now);
    },
  };
}

/** Without Python, not every dot has a close-up. @param {Store} store */
function hintOf({ crowded, connection }) {
  if (!crowded) return "Click a vertex to see whom it listens to.";
  return connection ? "Click any dot, or a finding, for its close-up." : "Click a finding for its close-up.";
}

/**
 * The callout keeps its height, so a long sentence gets smaller type.
 * @param {HTMLElement} callout
 */
function shrinkToFit(callout) {
  for (const size of ["", "0.92em", "0.85em", "0.78em"]) {
    callout.style.setProperty("--words", size);
    if (callout.scrollHeight <= callout.clientHeight + 1) return;
  }
}

/**
 * What the method calls the watched vertex, and why.
 * @param {Store} store
 * @param {number} number the panel's
 */
export function calloutOf(store, number, step = store.step) {
  const [{ run, title }, watch] = [store.panels[number], store.watchOf(number)];
  const vertex = store.sketch.byName.get(store.chosen?.name ?? store.watched ?? "");
  const { part } = store.clock.moment;
  if (!run || !vertex || vertex.row < 0 || (part ?? "scores") !== "scores") return ["", ""];
  const { label, remedy, swing } = readVertex(store.scene, run, step, vertex.row);
  const [close, at, own] = [store.chosen?.panels[number], Math.min(step, run.steps), titleOf(store, vertex.name, 20)];
  const name = store.chosen
    ? "it"
    : own !== shortened(vertex.name, 20)
      ? `“${own}”`
      : `${/^\d/.test(own) ? "vertex " : ""}${own}`;
  if (remedy) return [`${title} gives ${name} ${label}.`, swing];
  // In a lesson it could give away the answer to a question that is still to come.
  const withoutSigma = at === run.steps && !store.payload.lesson && (close ?? watch)?.withoutSigma;
  const why = [swing, (close ?? watch)?.reasons[at], withoutSigma].filter(Boolean).join(" ");
  return [`${title} calls ${name} “${shortened(label, 24)}”.`, why];
}
