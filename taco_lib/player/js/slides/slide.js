// The chosen parts of the picture, laid out on a 16:9 slide.

import { calloutOf } from "../panel.js";
import { Lens } from "../picture/camera.js";
import { drawGraph } from "../picture/draw.js";
import { legendOf } from "../picture/legend.js";
import { textWidth } from "../picture/painters.js";
import { css, shade } from "../picture/palette.js";
import { shotOf } from "../picture/shot.js";
import { drawEquation } from "./equation.js";

/** @import { Store } from "../store.js" */
/** @typedef {{panel: number | null, title: boolean, legend: boolean, caption: boolean, strip: boolean, equation: boolean}} Parts */

export const SLIDE = { width: 1280, height: 720, margin: 24 };
const UNIT = 1.12;
const HEADING_LINES = 6;
const HEIGHTS = { title: 62, heading: 26, headingLine: 24.4, equation: 74, callout: 66, strip: 104, caption: 28 };

/**
 * @param {Painter} painter
 * @param {Store} store
 * @param {Parts} parts
 */
export function drawSlide(painter, store, parts) {
  const [{ width, height, margin }, { scene, sketch, camera, home, theme, step }] = [SLIDE, store];
  const numbers = parts.panel === null ? store.panels.map((_, number) => number) : [parts.panel];
  const inner = width - 2 * margin;
  const panelWidth = (inner + margin) / numbers.length - margin;
  const lensOf = (/** @type {number} */ tall) => new Lens(camera, home, sketch.vertices.length, panelWidth, tall, UNIT);
  const calledOut = parts.caption && store.watched !== null && store.cues.has("callout");
  const room = (/** @type {keyof HEIGHTS} */ name, /** @type {boolean} */ wanted) => (wanted ? HEIGHTS[name] : 0);
  // The legend gets the room that it needs at the end, and a line more, so that a film's pictures stay where they are.
  const ending = numbers.map((number) => shotOf(store, number, lensOf(400), stillAt(scene.lastStep)));
  const legendHeight = parts.legend ? legendOf(ending, inner - 130, UNIT).height : 0;
  const [ink, soft] = [shade(theme, 1), shade(theme, 0.75)];
  const bold = { size: 20, colour: ink, bold: true };
  const headings = ending.map(({ panel }) =>
    wrapped(`${panel.title} ${panel.summary}`, panelWidth, HEADING_LINES, (line) => textWidth(line, bold, theme.font)),
  );
  const headingHeight = HEIGHTS.heading + HEIGHTS.headingLine * Math.max(...headings.map(({ length }) => length));
  const top = margin - 6 + room("title", parts.title) + (store.alone ? 0 : headingHeight);
  const bottom = height - margin + 8 - room("caption", parts.caption) - legendHeight;
  const lens = lensOf(
    bottom - top - 8 - room("callout", calledOut) - room("strip", parts.strip) - room("equation", parts.equation),
  );
  const shots = numbers.map((number) => shotOf(store, number, lens));

  /**
   * @param {string} text
   * @param {number[]} place x, y and the room across
   * @param {number} lines
   * @param {Type} type
   */
  const write = (text, [x, y, across], lines, type) => {
    wrapped(text, across, lines, (line) => textWidth(line, type, theme.font)).forEach((line, i) => {
      painter.text(line, x, y + i * type.size * 1.22, type);
    });
  };
  painter.box(0, 0, width, height, { fill: css(theme.paper) });
  if (parts.title) write(`${scene.title}. ${scene.note}`, [margin, margin + 8, inner], 2, { size: 22, colour: ink });
  shots.forEach((shot, i) => {
    const [x, { panel }] = [margin + i * (panelWidth + margin), shot];
    if (!store.alone) {
      headings[i].forEach((line, at) =>
        painter.text(line, x, top - headingHeight + 12 + at * HEIGHTS.headingLine, bold),
      );
      const details = [panel.run ? store.noteOf(numbers[i]) : panel.refusal, panel.settings];
      write(details.filter(Boolean).join(" · "), [x, top - 14, panelWidth], 1, { size: 14, colour: soft });
    }
    painter.within(x, top, panelWidth, lens.height, () => drawGraph(painter, shot));
    painter.box(x, top, panelWidth, lens.height, { stroke: shade(theme, 0.16), round: 10 });
    let y = top + lens.height;
    if (calledOut && !store.clock.playing)
      write(calloutOf(store, numbers[i]).join(" "), [x, y + 17, panelWidth], 3, { size: 16.5, colour: ink });
    y += room("callout", calledOut);
    if (parts.strip)
      painter.within(x, y + 6, panelWidth, HEIGHTS.strip, () => drawStrip(painter, store, numbers[i], panelWidth));
    y += room("strip", parts.strip);
    if (parts.equation)
      drawEquation(painter, panel.equation, { x, y: y + 6, width: panelWidth, height: HEIGHTS.equation - 6 }, theme);
  });
  if (parts.legend)
    painter.within(margin, bottom, inner + margin, height - bottom, () => legendOf(shots, inner, UNIT).draw(painter));
  const caption =
    (store.alone && "The final labels.") ||
    store.underWay ||
    (numbers.length > 1 && scene.captions[step]) ||
    `Step ${step}.`;
  if (parts.caption)
    write(`${caption} ${scene.statement}`, [margin, height - margin - 2, inner], 1, { size: 16, colour: ink });
}

/** @param {number} time */
function stillAt(time) {
  return { time, flow: null, fast: false, part: null };
}

/**
 * Small pictures of a few steps, further and further apart, since most happens early.
 * @param {Painter} painter
 * @param {Store} store
 * @param {number} number the panel's
 * @param {number} width
 */
function drawStrip(painter, store, number, width) {
  const { camera, home, sketch, theme } = store;
  const last = store.panels[number].run?.steps ?? 0;
  const count = Math.min(Math.floor(width / 145), last + 1);
  const [each, tall] = [width / count, HEIGHTS.strip - 26];
  const lens = new Lens(camera, home, sketch.vertices.length, each - 6, tall, 0.45);
  for (let i = 0; i < count; i++) {
    const step = count > last ? i : Math.max(Math.round(last ** (i / (count - 1))), i + 1);
    const shot = shotOf(store, number, lens, stillAt(step));
    const plain = {
      ...shot,
      cues: new Set(["size"]),
      watched: null,
      view: { ...shot.view, selected: null, pinned: [] },
    };
    painter.within(i * each, 0, lens.width, tall, () => drawGraph(painter, plain));
    painter.text(`step ${step}`, (i + 0.5) * each - 3, tall + 9, {
      size: 13,
      colour: shade(theme, 0.75),
      align: "center",
    });
  }
}

/**
 * @param {string} text
 * @param {number} room
 * @param {number} most lines; what does not fit ends in an ellipsis
 * @param {(line: string) => number} measure
 */
function wrapped(text, room, most, measure) {
  const lines = [""];
  for (const [word] of text.matchAll(/\S{1,30}\s*/gu)) {
    const last = lines.length - 1;
    if (measure(lines[last] + word.trimEnd()) <= room - 12) lines[last] += word;
    else if (lines.length < most) lines.push(word);
    else return [...lines.slice(0, last), `${lines[last].trimEnd()}…`];
  }
  return lines;
}
