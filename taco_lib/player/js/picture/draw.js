// One panel's picture of the graph: colour is μ, size and blur are σ, and arrows are whom the watched vertex hears.

import { drawArrows, senders, writeOnArrows } from "./arrows.js";
import { drawAttention, drawOffered, ringOffered } from "./attention.js";
import { drawChain } from "./chain.js";
import { drawCloseUp } from "./close_up.js";
import { drawBoundary, drawEdges, drawFlow, writeWeights } from "./edges.js";
import { Labels } from "./labels.js";
import { writeNames, writeNumbers, writeRegions, writeWatched } from "./names.js";
import { css } from "./palette.js";
import { drawMarks, drawVertices, fadeEdges } from "./vertices.js";
import { ringHubs } from "./votes.js";

const BUSY = 30; // vertices

/**
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {number} [opened] how far its close-up has come, if it has one
 */
export function drawGraph(painter, shot, opened = 1) {
  const close = shot.closeUp?.panels[shot.number] && shot.cues.has("words");
  if (!close || opened < 1) drawMap(painter, shot);
  if (!close) return;
  const { width, height } = shot.lens;
  if (opened < 1) painter.box(0, 0, width, height, { fill: css(shot.theme.paper), opacity: Math.sqrt(opened) });
  drawCloseUp(painter, shot, opened);
}

/** @type {Layer} */
function drawMap(painter, shot) {
  drawBoundary(painter, shot);
  drawEdges(painter, shot);
  fadeEdges(painter, shot);
  drawFlow(painter, shot);
  const lit = spotlight(shot);
  if (!lit) drawArrows(painter, shot);
  drawVertices(painter, shot);
  ringHubs(painter, shot);
  drawMarks(painter, shot);
  if (lit) {
    painter.box(0, 0, shot.lens.width, shot.lens.height, { fill: css(shot.theme.paper), opacity: 0.6 });
    for (const layer of [drawArrows, drawVertices, drawMarks]) layer(painter, lit);
  }
  drawAttention(painter, shot);
  drawChain(painter, shot);
  if (!shot.cues.has("words") || shot.chain?.length) return;
  // Words that come first get the best places, and those that find none are left out.
  const labels = new Labels(painter, shot);
  writeOnArrows(labels, shot);
  writeWeights(labels, shot, true);
  writeWatched(labels, shot);
  writeNames(labels, shot);
  writeNumbers(labels, shot);
  writeWeights(labels, shot, false);
  writeRegions(labels, shot);
  ringOffered(painter, shot);
  const { pointed, lens, theme } = shot;
  if (pointed) drawOffered(painter, lens.x(pointed[0]), lens.y(pointed[1]), 13, theme);
}

/**
 * In a busy picture, the part that stays bright while a vertex is inspected: that one, and those that it hears.
 * @param {Shot} shot
 * @returns {Shot | null}
 */
function spotlight(shot) {
  const { sketch, view, watched } = shot;
  const heard = view.selected !== null && sketch.vertices.length > BUSY ? senders(shot) : [];
  if (!watched || !heard.length) return null;
  return { ...shot, sketch: { ...sketch, vertices: [watched, ...heard.map(({ vertex }) => vertex)] } };
}
