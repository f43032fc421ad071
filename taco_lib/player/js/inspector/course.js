// μ and σ over all steps, for the chosen vertex and the pinned ones. It follows the player, so it is drawn here.

import { el } from "../dom.js";
import { numberText, shortened, titleOf } from "../format.js";
import { SvgPainter } from "../picture/painters.js";
import { shade } from "../picture/palette.js";

/** @import { Store } from "../store.js" */
/** @typedef {{values: number[], pen: Pen}} Curve */

const PINNED_PENS = [
  { stroke: "#009e73", dash: [7, 3] },
  { stroke: "#cc79a7", dash: [2, 2] },
  { stroke: "#56b4e9", dash: [9, 3, 2, 3] },
  { stroke: "#c8401e", dash: [4, 5] },
  { stroke: "#b8a800", dash: [14, 3] },
];

/**
 * @param {Store} store
 * @param {number} number the panel's
 * @param {number} shownClass
 * @param {HTMLElement} column where it will go
 * @returns {Node[]}
 */
export function courseChart(store, number, shownClass, column) {
  const { view, scene, theme } = store;
  const names = [view.selected, ...view.pinned.filter((name) => name !== view.selected)];
  const vertices = names.flatMap((name, i) => {
    const course = store.payload.inspections.find((each) => each.name === name)?.panels[number].classes[shownClass];
    const pen = { width: 1.8, ...(i ? PINNED_PENS[i - 1] : { stroke: shade(theme, 1) }) };
    return course?.scores.length && name !== null ? [{ name, course, pen }] : [];
  });
  const charts = [
    {
      title: `μ(${shortened(scene.classes[shownClass].name, 20)})`,
      curves: vertices.map(({ course, pen }) => ({ values: course.scores, pen })),
    },
  ];
  const sizes = vertices.flatMap(({ course, pen }) => (course.sizes ? [{ values: course.sizes, pen }] : []));
  if (sizes.length) charts.push({ title: scene.panels[number].sizeName, curves: sizes });

  const [width, height] = [column.clientWidth - 18, 170];
  const painter = new SvgPainter(width, height, theme.font);
  const each = width / charts.length;
  charts.forEach(({ title, curves }, i) => {
    painter.within(i * each, 0, each, height, () => drawChart(painter, title, curves, store, each, height));
  });
  const keys = vertices.map(({ name, pen }) => {
    const sample = new SvgPainter(26, 10, theme.font);
    sample.lines([0, 5, 24, 5], pen);
    return el("button", { type: "button", onclick: () => store.select(name) }, sample.svg, titleOf(store, name, 14));
  });
  return [
    painter.svg,
    el(
      "div",
      { className: "keys" },
      ...keys,
      keys.length === 1 && el("span", { className: "muted" }, "Pin it, then click another, to compare."),
    ),
  ];
}

/**
 * @param {SvgPainter} painter
 * @param {string} title
 * @param {Curve[]} curves
 * @param {Store} store
 * @param {number} width
 * @param {number} height
 */
function drawChart(painter, title, curves, { step, theme }, width, height) {
  const last = curves[0].values.length - 1;
  const now = Math.min(step, last);
  // σ starts at 1 by convention, which would flatten the rest.
  const later = curves.flatMap(({ values }) => values.slice(Math.min(1, last)));
  const [low, high] = [Math.min(0, ...later), Math.max(0, ...later) || 1];
  const [left, right, top, bottom] = [46, width - 14, 22, height - 18];
  const x = (/** @type {number} */ at) => left + ((right - left) * at) / (last || 1);
  const y = (/** @type {number} */ value) =>
    Math.max(bottom - ((bottom - top) * (value - low)) / (high - low), top - 4);
  const type = { size: 12, colour: shade(theme, 0.8) };

  painter.text(`${title} = ${numberText(curves[0].values[now], 4)}`, left, 9, {
    size: 13,
    colour: shade(theme, 1),
    bold: true,
  });
  painter.lines([left, top, left, bottom, left, y(0), right, y(0)], { stroke: shade(theme, 0.4) });
  for (const value of [low, high]) painter.text(numberText(value, 2), left - 4, y(value), { ...type, align: "right" });
  painter.text("0", left, bottom + 10, { ...type, align: "center" });
  painter.text(`step ${last}`, right + 6, bottom + 10, { ...type, align: "right" });
  painter.lines([x(now), top - 4, x(now), bottom], { stroke: shade(theme, 0.3), width: 3 });
  for (const { values, pen } of curves) {
    painter.add(
      "polyline",
      { points: values.map((value, at) => `${x(at).toFixed(1)},${y(value).toFixed(1)}`).join(" ") },
      pen,
    );
    painter.disc(x(now), y(values[now]), 3.5, { fill: pen.stroke });
  }
}
