// Degree against disagreement, coloured by voice under each method. It shares the pointer and the selection with the map.

import { el } from "../dom.js";
import { clamp, numberText } from "../format.js";
import { CanvasPainter } from "../picture/painters.js";
import { accent, css, mix, shade } from "../picture/palette.js";

/** @import { Store } from "../store.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 10, 24, 34];
const FULL_COLOUR = 0.3; // how far from 1 a voice is that gets it
/** @type {Rgb[]} */
const [MUTED, TRUSTED] = [
  [204, 30, 100],
  [0, 150, 136],
];

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeChart(store) {
  const canvas = el("canvas", {
    role: "img",
    "aria-label": "Degree against disagreement. The lists give its extremes.",
  });
  const key = el("p", { className: "voices" }, "voice 70%: muted", el("i"), "130%: trusted");
  const element = el("div", { className: "chart" }, key, el("div", {}, canvas));
  /** @type {{name: string, x: number, y: number}[]} */
  let points = [];
  const nameAt = (/** @type {MouseEvent} */ { offsetX, offsetY }) => {
    const distances = points.map(({ x, y }) => Math.hypot(x - offsetX, y - offsetY));
    const nearest = distances.reduce((best, each, i) => (each < distances[best] ? i : best), 0);
    return distances[nearest] < 12 ? points[nearest].name : null;
  };
  canvas.onclick = (event) => store.select(nameAt(event));
  canvas.onpointermove = canvas.onpointerleave = (event) => {
    const hover = event.type === "pointermove" ? nameAt(event) : null;
    if (hover !== store.hover) store.touch("paint");
    store.hover = hover;
  };
  /** The charts without their rings. @type {{of: unknown[], image: ImageData} | undefined} */
  let kept;

  /**
   * @param {CanvasPainter} painter
   * @param {Findings} findings
   * @param {number} width
   * @param {number} height of each chart
   */
  function drawCharts(painter, { methods, voices, disagreement }, width, height) {
    const [{ graph }, { theme }] = [store.scene, store];
    const rows = [...graph.names.keys()].filter((row) => graph.seed[row] < 0 && disagreement[row] > 0);
    const [across, up] = [graph.degree, disagreement].map((values) => logScale(rows.map((row) => values[row])));
    const type = { size: 12, colour: shade(theme, 0.8) };
    points = [];
    methods.forEach((title, number) => {
      const [top, bottom, right] = [number * height + TOP, (number + 1) * height - BOTTOM, width - RIGHT];
      const away = (/** @type {number} */ row) => Math.abs(voices[number][row] - 1);
      painter.lines([LEFT, top, LEFT, bottom, LEFT, bottom, right, bottom], { stroke: shade(theme, 0.4) });
      painter.text(`Voice under ${title}`, right, top - 12, {
        size: 14,
        colour: css(theme.ink),
        bold: true,
        align: "right",
      });
      painter.text("↑ disagreement D", 2, top - 12, type);
      painter.text("neighbours →", (LEFT + right) / 2, bottom + 12, { ...type, align: "center" });
      [0, 1].forEach((end) => {
        painter.text(numberText(across.ends[end]), end ? right : LEFT, bottom + 12, {
          ...type,
          align: end ? "right" : "left",
        });
        painter.text(numberText(up.ends[end], 1), LEFT - 4, end ? top + 4 : bottom - 4, { ...type, align: "right" });
      });
      for (const row of rows.sort((a, b) => away(a) - away(b))) {
        const x = LEFT + 5 + (right - LEFT - 10) * across.place(graph.degree[row]);
        const y = bottom - 5 - (bottom - top - 10) * up.place(disagreement[row]);
        const colour = mix(
          mix(theme.paper, theme.ink, 0.2),
          voices[number][row] < 1 ? MUTED : TRUSTED,
          clamp(away(row) / FULL_COLOUR, 0, 1),
        );
        painter.disc(x, y, rows.length > 500 ? 1.8 : 3, { fill: css(colour) });
        points.push({ name: graph.names[row], x, y });
      }
    });
  }

  return {
    element,
    update() {
      const [{ findings }, { theme, view, hover }, { clientWidth: width, clientHeight: height }] = [
        store.scene,
        store,
        canvas,
      ];
      if (!findings || !width || !height) return;
      const painter = new CanvasPainter(canvas, width, height, devicePixelRatio, theme.font);
      const now = [findings, width, height, theme.dark];
      if (kept?.of.every((each, i) => each === now[i])) painter.context.putImageData(kept.image, 0, 0);
      else {
        drawCharts(painter, findings, width, height / findings.methods.length);
        kept = { of: now, image: painter.context.getImageData(0, 0, canvas.width, canvas.height) };
      }
      for (const { name, x, y } of points) {
        if (name === view.selected) painter.disc(x, y, 7, { stroke: accent(theme), width: 3 });
        else if (name === hover) painter.disc(x, y, 6, { stroke: css(theme.ink), width: 2 });
      }
    },
  };
}

/** @param {number[]} values all above 0 */
function logScale(values) {
  const ends = [Math.min(...values), Math.max(...values)];
  return {
    ends,
    place: (/** @type {number} */ value) => Math.log(value / ends[0]) / (Math.log(ends[1] / ends[0]) || 1),
  };
}
