// The words at vertices: the watched one's answer, names, a hub's split vote, and the names of a map's regions.

import { clamp, numberText, percentText, shortened, titleOf } from "../format.js";
import { readVertex } from "../tooltip.js";
import { senders } from "./arrows.js";
import { answersOf } from "./look.js";
import { classColour, css, inkOn, rgb, shade } from "./palette.js";
import { hubVotes, tallyOf, TOLD_UP_TO } from "./votes.js";

/** @import { Labels } from "./labels.js" */

const FEW = 6;
const MOST_SENDERS_NAMED = 8;
const MOST_NUMBERED = 80;
const ROOMY = 520; // the width from which a panel has room for reasons

/**
 * Its name and, once the picture stands still, what the method calls it.
 * @param {Labels} labels
 * @param {Shot} shot
 */
export function writeWatched(labels, shot) {
  const { scene, panel, watched, flow, cues, lens, theme } = shot;
  if (!watched) return;
  const entry = scene.classes[answersOf(shot, panel.run)?.[watched.row] ?? -1];
  const called = entry && flow === null && cues.has("callout");
  const text = titleOf(shot, watched.name, 18) + (called ? ` is “${shortened(entry.name, 16)}”` : "");
  const ground = called ? classColour(theme, rgb(entry.colour), 1) : theme.paper;
  const type = { size: nameSize(shot, true), colour: called ? inkOn(ground) : css(theme.ink), bold: true };
  const small = { size: nameSize(shot, false), colour: shade(theme, 0.8), halo: css(theme.paper) };
  const rest = restOfShares(shot);
  const [width, height] = [labels.widthOf(text, type) + 14 * lens.unit, type.size * 1.45];
  const below = rest.length * small.size * 1.2;
  const box = labels.beside(
    watched,
    Math.max(width, ...rest.map((line) => labels.widthOf(line, small))),
    height + below,
    true,
  );
  if (!box) return;
  const plate = { x: box.x, y: box.y - below / 2, width, height };
  labels.plate(plate, called ? { fill: css(ground), stroke: css(theme.paper), width: 1.5 } : undefined);
  labels.painter.text(text, plate.x, plate.y, { ...type, align: "center" });
  rest.forEach((line, i) =>
    labels.painter.text(line, plate.x, plate.y + height / 2 + (i + 0.6) * small.size * 1.2, {
      ...small,
      align: "center",
    }),
  );
}

/**
 * Where the arrows' shares do not add up to 100%, what has the others.
 * @param {Shot} shot
 */
function restOfShares(shot) {
  const { watch, look, part } = shot;
  const rest = 1 - [...look.shares.values()].reduce((sum, share) => sum + share, 0);
  const whole = look.shares.size <= MOST_SENDERS_NAMED && (part ?? "scores") === "scores" && senders(shot).length;
  return whole && watch?.rest && rest >= 0.005 ? [`${percentText(rest)} goes to`, watch.rest] : [];
}

/**
 * @param {Labels} labels
 * @param {Shot} shot
 */
export function writeNames(labels, shot) {
  const { scene, sketch, view, watch, watched, cited, heardAt, flow, part, cues, lens, theme } = shot;
  const named = sketch.vertices.filter((vertex) => vertex.named);
  const few = named.length <= FEW && named.length < sketch.vertices.length;
  const longest = sketch.vertices.length <= FEW ? 32 : 18;
  const votes = sketch.vertices.length <= TOLD_UP_TO ? hubVotes(shot) : new Map();
  // Where a few are singled out by name, the others need none until the inspector cites them.
  const heard = few && named.length > 1 && view.selected === null ? [] : senders(shot).slice(0, MOST_SENDERS_NAMED);
  const told = flow === null && cues.has("callout") && cues.has("size") && (part ?? "scores") === "scores";
  const tagged = (told && watch?.tags.at(Math.min(heardAt, watch.tags.length - 1))) || [];
  const asked = [...tagged.map(([name]) => name), ...view.pinned, ...cited, ...heard.map(({ vertex }) => vertex.name)];
  const wanted = [...(few ? named : []), ...asked.flatMap((name) => sketch.byName.get(name) ?? [])];
  const roomy = lens.width > ROOMY * lens.unit;

  for (const vertex of new Set([...wanted, ...votes.keys(), ...named])) {
    if (vertex === watched) continue;
    const [bold, vote, name] = [few && vertex.named, votes.get(vertex), titleOf(shot, vertex.name, longest)];
    const type = { size: nameSize(shot, bold), colour: css(theme.ink), bold };
    const small = { size: nameSize(shot, false) * (few ? 1.08 : 1), colour: css(theme.ink) };
    const title = lineOf(labels, name, { ...type, halo: css(theme.paper) }, 1.1);
    const tally = vote ? [{ ...tallyOf(vote, scene.classes, theme, small.size), height: small.size * 1.5 }] : [];
    const tags = (/** @type {boolean} */ reasons) =>
      tagged
        .flatMap(([whose, words, why]) => (whose !== vertex.name ? [] : why && reasons ? [`${words}:`, why] : [words]))
        .map((words) => lineOf(labels, words, small, 1.2));
    // Rather than hide a vertex, a note leaves out its reasons, and then the votes.
    const must = wanted.includes(vertex);
    const fits = (/** @type {boolean} */ reasons) =>
      writeNote(labels, vertex, [title, ...tally, ...tags(reasons)], must, true);
    if (!(tally.length && ((roomy && fits(true)) || fits(false))))
      writeNote(labels, vertex, [title, ...tags(roomy)], must, false);
  }
}

/**
 * Each vertex's best score and its σ, as far as they find room.
 * @param {Labels} labels
 * @param {Shot} shot
 */
export function writeNumbers(labels, { scene, sketch, panel: { run, sizeName }, numbers, step, lens, theme }) {
  const inSight = numbers && run ? sketch.vertices.filter((vertex) => vertex.row >= 0 && lens.shows(vertex, 0)) : [];
  const type = { size: 12 * lens.unit, colour: css(theme.ink), halo: css(theme.paper) };
  for (const vertex of run
    ? inSight.sort((a, b) => Number(b.named) - Number(a.named) || a.seed - b.seed).slice(0, MOST_NUMBERED)
    : []) {
    const { best, size } = readVertex(scene, /** @type {Run} */ (run), step, vertex.row);
    const lines = [`μ ${numberText(best[0].score)}`, ...(sizeName === "σ" ? [`σ ${numberText(size)}`] : [])];
    writeNote(
      labels,
      vertex,
      lines.map((text) => lineOf(labels, text, type, 1.1)),
      vertex.named,
      false,
    );
  }
}

/** @typedef {import("./typesetter.js").Item & {height: number}} Line */

/**
 * @param {Labels} labels
 * @param {string} text
 * @param {Type} type
 * @param {number} leading
 * @returns {Line}
 */
function lineOf(labels, text, type, leading) {
  const [width, height] = [labels.widthOf(text, type), type.size * leading];
  return { width, height, draw: (painter, x, y) => painter.text(text, x, y, type) };
}

/**
 * Lines beside a vertex, each as near to it as their box allows. It says whether they found a place.
 * @param {Labels} labels
 * @param {Vertex} vertex
 * @param {Line[]} lines
 * @param {boolean} must
 * @param {boolean} clear whether the place must be clear of vertices
 */
function writeNote(labels, vertex, lines, must, clear) {
  const width = Math.max(...lines.map((line) => line.width)) + (lines.length > 1 ? 8 : 2);
  const height = lines.reduce((sum, line) => sum + line.height, 0);
  const box = labels.beside(vertex, width, height, must, clear);
  if (!box) return false;
  if (lines.length > 1) labels.plate(box);
  let top = box.y - height / 2;
  for (const line of lines) {
    const play = Math.max((width - line.width) / 2 - 4, 0);
    const middle = clamp(labels.shot.lens.x(vertex.x), box.x - play, box.x + play);
    line.draw(labels.painter, middle - line.width / 2, top + line.height / 2);
    top += line.height;
  }
  return true;
}

/**
 * @param {Labels} labels
 * @param {Shot} shot
 */
export function writeRegions(labels, { scene: { regions }, lens, theme }) {
  const narrow = lens.width < ROOMY;
  const type = { size: (narrow ? 12.5 : 13.5) * lens.unit, colour: shade(theme, 0.95), bold: true };
  for (const { words, x, y } of regions.slice(0, narrow ? 12 : undefined)) {
    const [text, height] = [shortened(words.split(", ", narrow ? 2 : 3).join(", "), 40), type.size * 1.3];
    const width = labels.widthOf(text, type) + 8;
    const middle = clamp(lens.x(x), width / 2 + 3, lens.width - width / 2 - 3);
    if (Math.abs(middle - lens.x(x)) > width / 2) continue;
    const places = [0, -1, 1, -2, 2].map((line) => [middle, lens.y(y) + line * height, Math.abs(line)]);
    const box = labels.take(width, height, places, true);
    if (!box) continue;
    labels.plate(box, { fill: css(theme.paper), opacity: 0.72 });
    labels.painter.text(text, box.x, box.y, { ...type, align: "center" });
  }
}

/**
 * @param {Shot} shot
 * @param {boolean} singledOut
 */
function nameSize({ lens }, singledOut) {
  return (singledOut ? Math.min(Math.max((lens.smallest * 1.75) / lens.unit, 13.5), 18) : 12.5) * lens.unit;
}
