// Export: choose the parts of a figure, see it, and save it as PNG, SVG or an animated GIF.

import { button, download, el, setOptions, setText } from "../dom.js";
import { fileStem } from "../format.js";
import { CanvasPainter, SvgPainter } from "../picture/painters.js";
import { recordRun } from "./film.js";
import { drawSlide, SLIDE } from "./slide.js";

/** @import { Store } from "../store.js" */
/** @import { Parts } from "./slide.js" */

/** @type {["title" | "legend" | "caption" | "strip" | "equation", string][]} */
const CHOICES = [
  ["title", "Title"],
  ["legend", "Legend"],
  ["caption", "Caption"],
  ["strip", "Strip of steps"],
  ["equation", "Equation"],
];
/** They stay as they were chosen, for the next figure. @type {Parts} */
const parts = { panel: null, title: true, legend: true, caption: true, strip: false, equation: false };

/**
 * @param {Store} live
 * @param {HTMLElement} parent
 */
export function openExport(live, parent) {
  live.clock.seek(live.step, live.clock.part);
  const store = live.still();
  const { width, height } = SLIDE;
  const canvas = el("canvas", { role: "img", "aria-label": "The figure" });
  const status = el("span", { className: "muted", role: "status" });
  // The map of final labels has no steps, and is no single method's.
  const offered = CHOICES.filter(([name]) => !store.alone || (name !== "strip" && name !== "equation"));
  if (store.alone) parts.strip = parts.equation = false;
  const show = () => drawSlide(new CanvasPainter(canvas, width, height, 2, store.theme.font), store, parts);
  const stem = fileStem(store.scene.title, "graph");
  const save = (/** @type {Blob | null} */ blob, /** @type {string} */ kind) =>
    blob && download(blob, `${stem}-${store.alone ? "labels" : `step-${store.step}`}.${kind}`);

  function saveSvg() {
    const own = live.still();
    // The page's font is not on the machine that will open the file.
    own.theme = { ...store.theme, font: "Arial, Helvetica, sans-serif" };
    const painter = new SvgPainter(width, height, own.theme.font);
    drawSlide(painter, own, parts);
    save(new Blob([new XMLSerializer().serializeToString(painter.svg)], { type: "image/svg+xml" }), "svg");
  }
  async function saveGif() {
    gif.disabled = true;
    download(await recordRun(live.still(), { ...parts }, (doing) => setText(status, doing)), `${stem}.gif`);
    gif.disabled = false;
  }

  if ((parts.panel ?? 0) >= store.panels.length) parts.panel = null;
  const panels = el("select", { "aria-label": "Panels", hidden: store.panels.length < 2 });
  /** @type {[string, string][]} */
  const single = store.panels.map(({ title }, number) => [String(number), `${title} alone`]);
  setOptions(panels, [["", "Both panels"], ...single], String(parts.panel ?? ""));
  panels.onchange = () => (parts.panel = panels.value ? Number(panels.value) : null);
  const boxes = offered.map(([name, label]) => {
    const input = el("input", {
      type: "checkbox",
      checked: parts[name],
      onchange: () => (parts[name] = input.checked),
    });
    return el("label", {}, input, label);
  });
  const gif = button("GIF of the run", saveGif);
  const dialog = el(
    "dialog",
    { className: "export", "aria-label": "A figure for slides", onchange: show, onclose: () => dialog.remove() },
    el("div", { className: "bar" }, panels, ...boxes),
    canvas,
    el(
      "div",
      { className: "bar" },
      button("PNG", () => canvas.toBlob((blob) => save(blob, "png"))),
      button("SVG", saveSvg),
      !store.alone && gif,
      status,
      button("Close", () => dialog.close()),
    ),
    store.editable &&
      el("p", { className: "muted" }, "For a link, the project file or the data, use Save and share in the sidebar."),
  );
  parent.appendChild(dialog).showModal();
  show();
}
