// A sure vertex is small and solid, and a doubtful one large and diffuse. A seed is a small square of its given class.

import { answersOf, colourOf, radiusOf } from "./look.js";
import { brightness, classColour, css, inkOn, mix, rgb, shade, tieColour } from "./palette.js";

/** @typedef {(painter: Painter, x: number, y: number, size: number, theme: Theme) => void} Mark the legend draws them too */

const STANDS_OUT = 0.75; // the doubt from which a vertex in a crowd gets a rim
const SEED_HAZE = 0.26; // A seed's doubt shows only faintly, so that seeds do not dominate.

/** @type {Layer} */
export function drawVertices(painter, shot) {
  const { scene, sketch, panel, look, lens, theme } = shot;
  const answer = answersOf(shot, panel.run);
  const inSight = sketch.vertices.filter((vertex) => lens.shows(vertex));
  const [seeds, others] = [inSight.filter(({ seed }) => seed >= 0), inSight.filter(({ seed }) => seed < 0)];
  const doubtOf = (/** @type {Vertex} */ { row }) => look.doubt[row] ?? 0;

  /**
   * Colour must not be the only cue.
   * @param {Vertex} vertex
   * @param {number} number of a class
   * @param {Rgb} ground
   * @param {number} size
   */
  function sign({ x, y }, number, ground, size) {
    const mark = sketch.classes[number]?.mark;
    if (!lens.signed || !mark) return;
    const type = { size: size / Math.sqrt(mark.length), colour: inkOn(ground), bold: true };
    painter.text(mark, lens.x(x), lens.y(y), { ...type, align: "center" });
  }

  for (const vertex of lens.crowded ? [] : seeds.filter(doubtOf)) {
    const radius = lens.radius(doubtOf(vertex)) * 0.62;
    painter.blob(lens.x(vertex.x), lens.y(vertex.y), radius, colourOf(shot, vertex), doubtOf(vertex), SEED_HAZE);
  }
  // The sure ones come last, and so lie on top. In a crowd, the doubtful ones do.
  const doubtful = lens.crowded ? others.filter((vertex) => doubtOf(vertex) > STANDS_OUT) : [];
  for (const vertex of lens.crowded ? others : others.sort((one, other) => doubtOf(other) - doubtOf(one))) {
    const x = lens.x(vertex.x);
    const y = lens.y(vertex.y);
    const doubt = doubtOf(vertex);
    const colour = colourOf(shot, vertex);
    painter.blob(x, y, lens.radius(doubt), colour, lens.crowded ? 0 : doubt, 1);
    if (lens.crowded) continue;
    if (Math.abs(brightness(colour) - brightness(theme.paper)) < 30)
      painter.disc(x, y, lens.smallest, { stroke: shade(theme, 0.3), opacity: 1 - doubt });
    // Where one class's score is shown, another's sign would seem to name that colour.
    if (answer && (scene.focus === null || scene.classes[answer[vertex.row]]?.name === scene.focus))
      sign(vertex, answer[vertex.row], mix(colour, theme.paper, 0.3 * doubt), lens.smallest * 1.5);
  }
  for (const vertex of doubtful.sort((one, other) => doubtOf(other) - doubtOf(one))) {
    const [x, y, radius] = [lens.x(vertex.x), lens.y(vertex.y), lens.radius(doubtOf(vertex))];
    painter.blob(x, y, radius + 1, mix(theme.paper, theme.ink, 0.7), 0, 1);
    painter.blob(x, y, radius, mix(colourOf(shot, vertex), theme.paper, 0.35), 0, 1);
  }
  for (const vertex of seeds) {
    const [x, y, hue] = [lens.x(vertex.x), lens.y(vertex.y), rgb(sketch.classes[vertex.seed].colour)];
    const overruled = answer && answer[vertex.row] >= 0 && answer[vertex.row] !== vertex.seed;
    drawSeed(painter, x, y, lens.seedSide, theme, hue, overruled || panel.run?.part ? colourOf(shot, vertex) : null);
    if (!overruled && !panel.run?.part) sign(vertex, vertex.seed, hue, lens.seedSide * 0.9);
  }
}

/** Edges fade on their way into a doubtful vertex. A hub's would otherwise make it look dense. @type {Layer} */
export function fadeEdges(painter, { sketch, look, lens, theme }) {
  for (const { x, y, row, seed } of sketch.vertices.length > 60 ? [] : sketch.vertices) {
    if (seed < 0 && look.doubt[row] > 0.2)
      painter.blob(lens.x(x), lens.y(y), lens.radius(look.doubt[row]) * 1.3, theme.paper, 0.3, 1);
  }
}

/**
 * @param {Painter} painter
 * @param {number} x
 * @param {number} y
 * @param {number} side
 * @param {Theme} theme
 * @param {Rgb} hue of the class that it was given
 * @param {Rgb | null} [inside] its own colour, if that tells another story
 */
export function drawSeed(painter, x, y, side, theme, hue, inside) {
  const pen = { fill: css(classColour(theme, hue, 1)), stroke: shade(theme, 0.85), width: side > 12 ? 1.3 : 1 };
  painter.box(x - side / 2, y - side / 2, side, side, { ...pen, round: side * 0.16 });
  if (inside) painter.disc(x, y, side * 0.34, { fill: css(inside), stroke: css(theme.paper), width: 1.2 });
}

/**
 * The vertices that get each mark at the step shown. In a crowd they would hide the sizes, and the findings
 * list those vertices.
 * @param {Shot} shot
 */
export function markedVertices(shot) {
  const { scene, sketch, panel, rival, step, cues, watched, lens } = shot;
  // The callouts say both of the watched vertex.
  const unsaid = (/** @type {Vertex} */ vertex) => vertex !== watched || !cues.has("callout");
  const [own, other, { hidden }] = [answersOf(shot, panel.run), answersOf(shot, rival), scene.graph];
  const labelled = own ? sketch.vertices.filter(({ row }) => own[row] >= 0) : [];
  const wrong =
    cues.has("wrong") && !lens.crowded
      ? labelled.filter(({ row }) => hidden[row] >= 0 && own?.[row] !== hidden[row])
      : [];
  const compared =
    other &&
    cues.has("disagreement") &&
    !lens.crowded &&
    !(scene.graph.names.length > 60 && hidden.some((r) => r >= 0));
  const ended = panel.run?.changedCount && step >= panel.run.steps && !lens.crowded;
  return {
    wrong,
    differing: compared
      ? labelled.filter(unsaid).filter(({ row }) => other[row] >= 0 && other[row] !== own?.[row])
      : [],
    changed: ended ? sketch.vertices.filter(({ row }) => panel.run?.changed[row]) : [],
    swinging:
      panel.run && step >= panel.run.steps - 1 ? sketch.vertices.filter(({ row }) => panel.run?.swings[row]) : [],
    overruled: labelled.filter(({ row, seed }) => seed >= 0 && own?.[row] !== seed),
  };
}

/** Each kind sits at its own shoulder of the vertex, or in a crowd on top of it. @type {Layer} */
export function drawMarks(painter, shot) {
  const { lens, theme } = shot;
  const { wrong, differing, changed, swinging } = markedVertices(shot);
  const size = Math.max(lens.smallest * 0.4, lens.signed ? 3.6 : 2.8);
  /** @type {[Vertex[], Mark, number, number][]} */
  const kinds = [
    [differing, drawDisagreement, -1, -1],
    [changed, drawChange, 1, 1],
    [wrong, drawWrong, 1, -1],
  ];
  for (const [vertices, mark, across, down] of kinds) {
    for (const vertex of vertices) {
      const out = !lens.signed ? 0 : Math.min(radiusOf(shot, vertex), 1.5 * lens.smallest) * 0.85;
      mark(painter, lens.x(vertex.x) + across * out, lens.y(vertex.y) + down * out, size, theme);
    }
  }
  for (const { x, y, row } of swinging) {
    const entry = shot.scene.classes[shot.panel.run?.final[row] ?? -1];
    const hue = entry ? classColour(theme, rgb(entry.colour), 1) : tieColour(theme);
    drawSwing(painter, lens.x(x), lens.y(y), lens.smallest + (lens.crowded ? 1 : 3), hue);
  }
}

/**
 * A broken ring in the colour of the vertex's answer.
 * @param {Painter} painter
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {Rgb} hue
 */
export function drawSwing(painter, x, y, radius, hue) {
  painter.disc(x, y, radius, { stroke: css(hue), width: Math.min(radius / 3, 3), dash: [radius * 0.75, radius * 0.3] });
}

/** A cross. @type {Mark} */
export function drawWrong(painter, x, y, size, theme) {
  const arm = size > 3.5 ? 0.8 * size : size;
  const cross = [x - arm, y - arm, x + arm, y + arm, x - arm, y + arm, x + arm, y - arm];
  if (size > 3.5) painter.disc(x, y, size * 1.8, { fill: css(theme.ink), stroke: css(theme.paper), width: 1 });
  painter.lines(cross, {
    stroke: css(size > 3.5 ? theme.paper : theme.ink),
    width: size > 3.5 ? 2 : size > 2 ? 1.4 : 1,
  });
}

/** The sign ≠, or a dot where that would be too small to read. @type {Mark} */
export function drawDisagreement(painter, x, y, size, theme) {
  const colour = theme.dark ? "#ff8fc0" : "#b0124f";
  if (size <= 3) return painter.disc(x, y, size * 0.65, { fill: colour });
  painter.disc(x, y, size * 1.45, { fill: colour });
  painter.text("≠", x, y, { size: size * 2.7, colour: css(theme.paper), align: "center", bold: true });
}

/** A small triangle. @type {Mark} */
export function drawChange(painter, x, y, size, theme) {
  const corners = [x - size, y + size * 0.8, x + size, y + size * 0.8, x, y - size];
  painter.polygon(corners, { fill: css(theme.ink), stroke: css(theme.paper) });
}
