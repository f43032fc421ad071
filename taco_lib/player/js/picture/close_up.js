// One vertex of a crowded graph, close up: what its neighbours say and add, and how much they listen to it.

import { clamp, percentText, shortened } from "../format.js";
import { atStep } from "../wire.js";
import { drawArrow } from "./arrows.js";
import { arrange, VOICE_HEIGHT } from "./groups.js";
import { fitted, textWidth } from "./painters.js";
import { accent, classColour, css, inkOn, mix, noEvidence, rgb, shade } from "./palette.js";
import { drawSeed } from "./vertices.js";

/** @import { Arrangement, Group } from "./groups.js" */

const WIDEST_ARROW = 44;
const LOUDEST = 1.6; // the voice at the end of its scale
const NOTABLY = 0.03; // as in taco_lib/player/findings.py

/**
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {number} [opened] from 0, where the dots are still at their places on the map, to 1
 */
export function drawCloseUp(painter, shot, opened = 1) {
  const { closeUp, number, step, time, lens, theme } = shot;
  const panel = closeUp?.panels[number];
  if (!closeUp || !panel) return;
  const now = arrange(shot, closeUp, panel, step);
  const [before, after] =
    time % 1 ? [Math.floor, Math.ceil].map((way) => arrange(shot, closeUp, panel, way(time))) : [now, now];
  const between = (/** @type {number[]} */ from, /** @type {number[]} */ to, /** @type {number} */ share) =>
    from.map((value, axis) => value + (to[axis] - value) * share);
  const flown = (/** @type {Titled} */ { xy }, /** @type {number[]} */ to) =>
    between([lens.x(xy[0]), lens.y(xy[1])], to, opened);

  const labels = atStep(panel.labels, step, closeUp.neighbours.length);
  const blamed = panel.blamed[Math.min(step, panel.blamed.length - 1)];
  const places = closeUp.neighbours.map((each, i) => flown(each, between(before.places[i], after.places[i], time % 1)));
  closeUp.neighbours.forEach(({ seed }, i) => {
    const [[x, y], colour] = [places[i], hueOf(shot, labels[i])];
    if (seed < 0) painter.disc(x, y, now.dot, { fill: css(colour) });
    else
      drawSeed(painter, x, y, Math.max(2 * now.dot, 8), theme, hueOf(shot, seed), seed === labels[i] ? null : colour);
  });
  if (opened === 1) for (const group of now.groups) drawGroup(painter, shot, closeUp, panel, now, group);
  if (blamed >= 0)
    painter.disc(places[blamed][0], places[blamed][1], now.dot + 5, { stroke: accent(theme), width: 2.5 });
  drawMiddle(painter, shot, closeUp, panel, flown(closeUp, [now.x, now.y]), opened);
  if (opened < 1) return;
  drawVoice(painter, shot, closeUp, panel);
  const pointed = closeUp.neighbours.findIndex(({ name }) => name === shot.hover);
  if (pointed >= 0) {
    const [x, y] = places[pointed];
    painter.disc(x, y, now.dot + 2, { stroke: css(theme.ink), width: 2 });
    writePlate(painter, shot, closeUp.neighbours[pointed].title, [x, y + now.dot + 17], theme.ink, 13, lens.width - 30);
  }
}

/**
 * @param {Pick<Shot, "scene" | "theme">} shot
 * @param {number} number a class's, or a negative one for none
 */
export function hueOf({ scene, theme }, number) {
  return number >= 0 ? classColour(theme, rgb(scene.classes[number].colour), 1) : noEvidence(theme);
}

/**
 * Its heading, a few of its texts, and an arrow as wide as what is added to its class.
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {CloseUp} closeUp
 * @param {CloseUpPanel} panel
 * @param {Arrangement} arrangement
 * @param {Group} group
 */
function drawGroup(painter, shot, closeUp, panel, { x, y, line }, group) {
  const { scene, step, lens, theme } = shot;
  const [{ classes, count, side, top }, { unit }] = [group, lens];
  const [added, shares] = [panel.added, panel.shares].map((each) => atStep(each, step, scene.classes.length + 1));
  const strongest = classes.reduce((best, each) => (added[each] > added[best] ? each : best));
  const hue = hueOf(shot, strongest);
  if (!count && added[strongest] < 0.1) return;

  const [edge, room] = [x + side * (x - 10), x - 16];
  /** @type {Type} */
  const small = { size: 12.5 * unit, colour: shade(theme, 0.8), align: side < 0 ? "left" : "right" };
  const bold = {
    ...small,
    size: 15.5 * unit,
    bold: true,
    colour: css(mix(hue, theme.ink, classes.length > 1 ? 1 : 0.2)),
  };
  const others = count > 1 ? "other classes" : "another class";
  const name = classes.length > 1 ? others : `“${shortened(scene.classes[strongest].name, 22)}”`;
  const heading = fitted(`${count || "none"} say${count > 1 ? "" : "s"} ${name}`, room, bold, theme.font);
  painter.text(heading, edge, top + 0.7 * line, bold);
  const share = classes.reduce((sum, each) => sum + shares[each], 0);
  const [said, taken] = [`share ${percentText(share)}`, textWidth(heading, bold, theme.font) + 7];
  if (share && taken + textWidth(said, small, theme.font) < room)
    painter.text(said, edge - side * taken, top + 0.75 * line, small);
  for (const { place, y: at } of group.quoted) {
    const { title, seed } = closeUp.neighbours[place];
    const blamed = place === panel.blamed[Math.min(step, panel.blamed.length - 1)];
    const type = blamed ? { ...small, colour: accent(theme), bold: true } : small;
    painter.text(fitted(`${seed >= 0 ? "■ " : ""}${title}`, room, type, theme.font), edge, at, type);
  }

  if (added[strongest] < 0.005) return;
  const length = Math.hypot(x - group.x, y - group.y);
  const along = (/** @type {number} */ out) => [x + ((group.x - x) * out) / length, y + ((group.y - y) * out) / length];
  // Among many classes even the winner has a small part, and its arrow must still be seen.
  const [tail, tip, most] = [length - group.radius - 3, 27 * unit, Math.max(...added)];
  const width = (WIDEST_ARROW * unit * (0.4 + 0.6 * most) * added[strongest]) / most;
  drawArrow(painter, [...along(tail), ...along(tip)], width, hue, theme);
  // The words lie on the arrow's upper side, as far out as its slope needs.
  const [[atX, atY], slope] = [along(0.62 * tail + 0.38 * tip), ((group.y - y) / length) * side];
  const [type, out] = [
    { size: 14 * unit, bold: true, colour: css(theme.ink), halo: css(theme.paper) },
    width / 2 + (12 + 26 * Math.abs(slope)) * unit,
  ];
  const adds = `adds ${percentText(added[strongest])}`;
  // A level arrow that is shorter than its words has them under its group.
  const [wordsX, wordsY] =
    !slope && tail - tip < textWidth(adds, type, theme.font)
      ? [group.x, group.y + group.radius + 12 * unit]
      : [atX + out * slope, atY - out * Math.sqrt(1 - slope ** 2)];
  painter.text(adds, wordsX, wordsY, { ...type, align: "center" });
}

/**
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {CloseUp} closeUp
 * @param {CloseUpPanel} panel
 * @param {number[]} place
 * @param {number} opened
 */
function drawMiddle(painter, shot, closeUp, panel, [x, y], opened) {
  const { scene, step, look, watched, lens, theme } = shot;
  const [answer, { unit }] = [panel.answers[Math.min(step, panel.answers.length - 1)], lens];
  const [hue, doubt] = [hueOf(shot, answer), look.doubt[watched?.row ?? -1] ?? 0];
  const radius = 4 + 12 * unit * opened;
  if (doubt > 0.05) painter.blob(x, y, radius * (1.2 + 1.6 * doubt), hue, 1, 0.85);
  if (closeUp.seed >= 0)
    drawSeed(painter, x, y, 1.8 * radius, theme, hueOf(shot, closeUp.seed), closeUp.seed === answer ? null : hue);
  else painter.disc(x, y, radius, { fill: css(hue), stroke: css(theme.ink), width: 2.5 });
  if (opened < 1) return;
  const type = { size: 14 * unit, colour: css(theme.ink), bold: true, halo: css(theme.paper) };
  const room = lens.width * 0.36;
  painter.text(fitted(closeUp.isText ? "this text" : closeUp.title, room, type, theme.font), x, y - 33 * unit, {
    ...type,
    align: "center",
  });
  const said = answer >= 0 ? `is “${scene.classes[answer].name}”` : "no label";
  writePlate(painter, shot, said, [x, y + 58 * unit], hue, 15, room);
}

/**
 * The other direction: a bar as long as its voice.
 * @param {Painter} painter
 * @param {Shot} shot
 * @param {CloseUp} closeUp
 * @param {CloseUpPanel} panel
 */
function drawVoice(painter, { step, lens: { width, height, unit }, theme, panel: { title } }, closeUp, { voices }) {
  if (!voices || !closeUp.degree) return;
  const voice = voices[Math.min(step, voices.length - 1)];
  const [top, left, length] = [height - VOICE_HEIGHT * unit, 10, width - 20];
  const word =
    voice < 0.9 ? "muted" : voice < 1 - NOTABLY ? "a little muted" : voice > 1 + NOTABLY ? "trusted" : "as usual";
  const colour = voice < 0.9 ? (theme.dark ? "#ff8fc0" : "#b0124f") : shade(theme, 0.9);
  const [type, at] = [
    { size: 14 * unit, colour: css(theme.ink) },
    (/** @type {number} */ value) => (length * clamp(value, 0, LOUDEST)) / LOUDEST,
  ];
  const [verdict, loud] = [`${percentText(voice)}: ${word}`, { size: 16 * unit, colour, bold: true }];
  const room = length - textWidth(verdict, loud, theme.font);
  const said =
    [`Under ${title}, its neighbours hear it at `, "Its neighbours hear it at "].find(
      (each) => textWidth(each, type, theme.font) <= room,
    ) ?? "Heard at ";
  painter.lines([0, top, width, top], { stroke: shade(theme, 0.15) });
  painter.text(said, left, top + 14 * unit, type);
  painter.text(verdict, left + textWidth(said, type, theme.font), top + 13.5 * unit, loud);
  const [y, thick, usual] = [top + 28 * unit, 12 * unit, left + at(1)];
  painter.box(left, y, at(1), thick, { fill: shade(theme, 0.12), round: 3 });
  painter.box(left, y, at(voice), thick, { fill: voice < 0.9 ? colour : shade(theme, 0.55), round: 3 });
  painter.lines([usual, y - 3, usual, y + thick + 3], { stroke: css(theme.ink), width: 2 });
  const mark = { size: 12 * unit, colour: shade(theme, 0.8), halo: css(theme.paper) };
  if (voice < 1.2) painter.text("100% is equal trust", Math.max(usual, left + at(voice)) + 5, y + thick / 2, mark);
}

/**
 * Words on a coloured plate, which stays inside the panel.
 * @param {Painter} painter
 * @param {Pick<Shot, "lens" | "theme">} shot
 * @param {string} text
 * @param {number[]} place of its middle
 * @param {Rgb} ground
 * @param {number} size
 * @param {number} room
 */
export function writePlate(painter, { lens, theme }, text, [x, y], ground, size, room) {
  const type = { size: size * lens.unit, colour: inkOn(ground), bold: true };
  const words = fitted(text, room, type, theme.font);
  const [width, height] = [textWidth(words, type, theme.font) + 14, type.size * 1.5];
  const left = clamp(x - width / 2, 2, lens.width - width - 2);
  painter.box(left, y - height / 2, width, height, { fill: css(ground), round: 6 });
  painter.text(words, left + 7, y, type);
}
