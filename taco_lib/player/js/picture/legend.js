// The one legend: words first, and only for what the pictures show at this step.

import { numberText, shortened, titleOf } from "../format.js";
import { atStep } from "../wire.js";
import { drawArrow, senders } from "./arrows.js";
import { drawOffered } from "./attention.js";
import { cutPen } from "./edges.js";
import { answersOf, TIE } from "./look.js";
import { accent, classColour, mix, noEvidence, partColour, rgb, shade, tieColour } from "./palette.js";
import { Typesetter } from "./typesetter.js";
import { drawChange, drawDisagreement, drawSeed, drawSwing, drawWrong, markedVertices } from "./vertices.js";
import { drawVotes, hubVotes } from "./votes.js";

/** @import { Item, Legend } from "./typesetter.js" */

const CLASSES_IN_LEGEND = 20;
const HARDLY = 1.25; // the ratio below which sizes hardly vary

/**
 * @param {Shot[]} shots one a panel
 * @param {number} width
 * @param {number} unit
 * @param {boolean} [listed] whether the card names the classes
 * @returns {Legend}
 */
export function legendOf(shots, width, unit, listed = false) {
  const set = new Typesetter(shots[0].theme, unit);
  const items = shots[0].closeUp ? closeUpSigns(set) : [...colours(shots, set, listed), ...signs(shots, set)];
  return set.flow(items, width, 22, 14);
}

/** The scales, which would make the legend too long. @param {Shot[]} shots */
export function scalesOf(shots) {
  const lines = shots.flatMap((shot) => {
    const { run, title, sizeName, sizeIsMean } = shot.panel;
    const sizes = sizeRange(shot)
      .map((end) => numberText(end, 2))
      .join(" to ");
    const size =
      sizes && ` Size is ${sizeName}${sizeIsMean ? ", as the mean over the classes" : ""}: ${sizes}, seeds aside.`;
    return run && shot.cues.has("method")
      ? `${title}: the colour is full at ${numberText(shot.ranges.full)}.${size}`
      : [];
  });
  return lines.join("\n");
}

/** The least and the largest at this step, of the vertices that are no seeds. @param {Shot} shot */
function sizeRange({ scene: { graph }, panel: { run }, step }) {
  const sizes = run?.size ? atStep(run.size, step, graph.names.length) : [];
  let [least, most] = [Infinity, -Infinity];
  for (let row = 0; row < sizes.length; row++) {
    if (graph.seed[row] >= 0) continue;
    least = Math.min(least, sizes[row]);
    most = Math.max(most, sizes[row]);
  }
  return least <= most ? [least, most] : [];
}

/** @param {Typesetter} set */
function closeUpSigns(set) {
  const { theme, unit } = set;
  const grey = mix(theme.paper, theme.ink, 0.62);
  const arrow = set.sign(22 * unit, (painter, x, y) => drawArrow(painter, [x - 11, y, x + 11, y], 6, grey, theme));
  const seed = set.sign(13 * unit, (painter, x, y) => drawSeed(painter, x, y, 12 * unit, theme, grey, null));
  const haze = set.sign(20 * unit, (painter, x, y) => painter.blob(x, y, 11 * unit, grey, 1, 1));
  return [
    set.beside(set.dot(grey, 4.5 * unit), set.words("a neighbour: click it")),
    set.beside(seed, set.words("seed")),
    set.beside(haze, set.words("doubt σ")),
    set.words("share: how much it listens to a group"),
    set.beside(arrow, set.words("adds: what all the neighbours give that class; the widest wins")),
  ];
}

/**
 * @param {Shot[]} shots
 * @param {Typesetter} set
 * @param {boolean} listed
 * @returns {Item[]}
 */
function colours(shots, set, listed) {
  const [{ scene, cues, lens }, { theme }] = [shots[0], set];
  const scales = [];
  if (shots.some(({ panel }) => panel.run?.part)) {
    const ramp = set.ramp((share) => partColour(theme, 2 * share - 1), 90);
    scales.push(set.beside(set.words(`${scene.part}:`, true), set.words("negative"), ramp, set.words("positive")));
    if (shots.every(({ panel }) => panel.run?.part)) return scales;
  }
  const measure = scene.part === "margin" ? "margin" : `${scene.balanced ? "balanced " : ""}score μ`;
  const meaning = set.words(cues.has("method") ? `colour: ${measure}` : "stronger colour, surer");
  const hues = scene.classes.map((entry) => rgb(entry.colour));
  const focus = scene.classes.findIndex((entry) => entry.name === scene.focus);
  if (focus >= 0) {
    const ramp = set.ramp((share) => classColour(theme, hues[focus], share, 0), 60);
    return [
      ...scales,
      set.beside(set.words(`Only “${shortened(scene.classes[focus].name, 24)}”`, true), ramp),
      meaning,
    ];
  }
  if (listed) return [...scales, meaning];
  const names = scene.classes.map(({ name, mark }) => {
    const written = name.toUpperCase().startsWith(mark) || !lens.signed ? "" : mark;
    return (written && `${written}: `) + shortened(name, hues.length > 8 ? 16 : 24);
  });
  if (hues.length === 2) {
    const ramp = set.ramp((share) => classColour(theme, hues[Math.round(share)], Math.abs(2 * share - 1)), 70);
    const [left, right] = names.map((name) => set.words(`“${name}”`, true));
    return [...scales, set.beside(left, ramp, right), meaning];
  }
  const classes = hues
    .slice(0, CLASSES_IN_LEGEND)
    .map((hue, i) => set.beside(set.dot(classColour(theme, hue, 1)), set.words(names[i])));
  if (hues.length > CLASSES_IN_LEGEND) classes.push(set.words(`and ${hues.length - CLASSES_IN_LEGEND} more`));
  return [...scales, ...classes, meaning];
}

/**
 * Those that stay throughout a run come first, so that they do not move during play.
 * @param {Shot[]} shots
 * @param {Typesetter} set
 * @returns {Item[]}
 */
function signs(shots, set) {
  const [{ scene, sketch, watched, part, lens }, { theme, unit }] = [shots[0], set];
  const grey = mix(theme.paper, theme.ink, 0.62);
  const [first, second] = [0, 1].map((number) => rgb(scene.classes[number]?.colour ?? "#888888"));
  const marked = shots.map(markedVertices);
  const any = (/** @type {(shot: Shot) => unknown} */ test) => shots.some(test);
  const unlabelled = (/** @type {(answer: number) => boolean} */ test) =>
    any((shot) => {
      const answers = answersOf(shot, shot.panel.run);
      return sketch.vertices.some(({ row, seed }) => seed < 0 && test(answers?.[row] ?? -Infinity));
    });
  const varies = (/** @type {Float32Array} */ values) => values.some((value) => Math.abs(value - values[0]) > 0.05);
  const sigma = shots.find(({ panel, cues }) => panel.sizeName === "σ" && panel.run && cues.has("size"));
  const [low, high] = sigma ? sizeRange(sigma) : [];
  const range = lens.crowded && high > low ? `, ${numberText(low, 2)} to ${numberText(high, 2)}` : "";
  const doubtful = any(({ look }) => look.doubt.some((doubt) => doubt > 0.05));
  const flat = shots.flatMap((shot) => {
    const [{ title, sizeName }, [least, most]] = [shot.panel, sizeRange(shot)];
    const said = shot.step && shot.cues.has("size") && most < HARDLY * least && (sizeName === "σ" || lens.crowded);
    return said
      ? `${title}’s ${sizeName === "σ" ? "σ" : "trust"} ${most > least ? "hardly varies" : "does not vary"}`
      : [];
  });
  const sign = (/** @type {number} */ width, /** @type {Item["draw"]} */ draw) => set.sign(width * unit, draw);
  const mark = (/** @type {import("./vertices.js").Mark} */ draw, size = 4.5) =>
    sign(12, (painter, x, y) => draw(painter, x, y, size * unit, theme));
  const seed = (/** @type {Rgb} */ hue, /** @type {Rgb | null} */ inside = null) =>
    sign(13, (painter, x, y) => drawSeed(painter, x, y, 12 * unit, theme, hue, inside));
  const haze = sign(20, (painter, x, y) => painter.blob(x, y, 11 * unit, grey, 1, 1));
  const rimmed = sign(16, (painter, x, y) =>
    painter.disc(x, y, 7 * unit, { fill: shade(theme, 0.25), stroke: shade(theme, 0.7) }),
  );
  const trust = set.beside(set.dot(grey, 3.5 * unit), lens.crowded ? rimmed : haze);
  const arrow = sign(22, (painter, x, y) => drawArrow(painter, [x - 11, y, x + 11, y], 6, grey, theme));
  const votes = sign(14, (painter, x, y) =>
    drawVotes(painter, x, y, [4 * unit, 7 * unit], [1, 2].slice(0, scene.classes.length), scene.classes, theme),
  );
  const ring = sign(16, (painter, x, y) => painter.disc(x, y, 7, { stroke: accent(theme), width: 1.6, dash: [4, 3] }));
  const name = titleOf(shots[0], watched?.name ?? "", 14);
  const heard = part !== "disagreement" && part !== "trust" && any((shot) => senders(shot).length);

  /** @type {[unknown, Item, string][]} */
  const entries = [
    [sketch.vertices.some((vertex) => vertex.seed >= 0), seed(grey), "seed"],
    [shots[0].offered, mark(drawOffered, 6), "the text in hand"],
    [doubtful, trust, `larger: trusted less${sigma ? ` (doubt σ${range})` : ""}`],
    [flat.length, set.words(""), flat.join("; ")],
    [
      !lens.crowded && any(({ look }) => varies(look.level)),
      set.stroke({ stroke: shade(theme, 0.4), width: 4 }),
      "edge counts more",
    ],
    [
      heard,
      arrow,
      part === "weights"
        ? `weights into ${name}`
        : any(({ look }) => look.pulls.size)
          ? `what it adds to ${name} (%: its share)`
          : `whom ${name} listens to`,
    ],
    [
      part === "disagreement" && any(({ line }) => line?.onEdges.length),
      set.stroke({ stroke: accent(theme), width: 4 }),
      `disagreement with ${name}`,
    ],
    [part === "trust" && any(({ panel }) => panel.sizeName === "σ"), ring, "size in the next step"],
    [any((shot) => hubVotes(shot).size), votes, watched ? "its other neighbours" : "its neighbours"],
    [any(({ panel }) => panel.run?.marked.includes(1)), set.stroke(cutPen(lens)), "cut"],
    [
      any(({ panel }) => panel.run?.boundaries.some(Boolean)),
      set.stroke({ stroke: shade(theme, 0.8), dash: [6, 5] }),
      "margin",
    ],
    [marked.some(({ wrong }) => wrong.length), mark(drawWrong, lens.signed ? 4 : 3.5 / unit), "wrong"],
    [
      marked.some(({ differing }) => differing.length),
      mark(drawDisagreement, lens.signed || lens.smallest > 7.5 ? 4.5 : 3 / unit),
      "panels disagree",
    ],
    [
      marked.some(({ swinging }) => swinging.length),
      sign(16, (painter, x, y) => drawSwing(painter, x, y, 7, grey)),
      "swings (ring: its answer)",
    ],
    [marked.some(({ changed }) => changed.length), mark(drawChange), "changed by last edit"],
    [marked.some(({ overruled }) => overruled.length), seed(first, second), "seed overruled"],
    [unlabelled((answer) => answer < TIE), set.dot(noEvidence(theme)), "no label yet"],
    [unlabelled((answer) => answer === TIE), set.dot(tieColour(theme)), "tie"],
  ];
  return entries.filter(([shown]) => shown).map(([, item, text]) => set.beside(item, set.words(text)));
}
