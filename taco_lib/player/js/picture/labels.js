// Finds places for words in a picture. No two overlap, and each keeps clear of vertices and edges as far as it can.

import { clamp } from "../format.js";
import { radiusOf } from "./look.js";
import { textWidth } from "./painters.js";
import { css, inkOn, shade } from "./palette.js";
import { joins } from "./votes.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box x and y are its middle */

// Beyond these, words avoid only each other.
const [MOST_VERTICES_AVOIDED, MOST_EDGES_AVOIDED] = [200, 150];
const OVER_A_VERTEX = 25; // what that costs, which is more than any distance or edge
const EIGHTHS = [0, 4, 1, -1, 3, -3, 2, -2];

export class Labels {
  /**
   * @param {Painter} painter
   * @param {Shot} shot
   */
  constructor(painter, shot) {
    const [{ sketch, watched, lens }, { run }] = [shot, shot.panel];
    this.painter = painter;
    this.shot = shot;
    /** @type {Box[]} */
    this.taken = [];
    // The panel's status lies over the top left corner.
    const status = shot.note + (run?.changedCount ? " · 1 changed by last edit" : "");
    if (status && !shot.scene.crowded)
      this.taken.push({ x: 0, y: 0, width: 15 * status.length * lens.unit, height: 36 * lens.unit });
    const vertices = sketch.vertices.length > MOST_VERTICES_AVOIDED ? [watched ?? []].flat() : sketch.vertices;
    this.dots = vertices.map(({ x, y }) => [lens.x(x), lens.y(y)]);
    this.strokes = (sketch.edges.length > MOST_EDGES_AVOIDED ? [] : sketch.edges).map((edge) => {
      const { a, b } = edge;
      const heard = a === watched || b === watched;
      return {
        ends: [lens.x(a.x), lens.y(a.y), lens.x(b.x), lens.y(b.y)],
        half: heard ? lens.smallest * 1.5 : 1,
        heard,
        edge,
      };
    });
  }

  /**
   * @param {string} text
   * @param {Type} type
   */
  widthOf(text, type) {
    return textWidth(text, type, this.shot.theme.font);
  }

  /**
   * Takes the best of these places, if one is free. Of equally good ones, the first.
   * @param {number} width
   * @param {number} height
   * @param {number[][]} places each x, y and what it costs to be there
   * @param {boolean} [overEdges] whether it may as well lie on an edge
   * @param {number} [least] the cost from which no place is better than none
   * @returns {Box | undefined}
   */
  take(width, height, places, overEdges = false, least = Infinity) {
    const { lens } = this.shot;
    /** @type {Box | undefined} */
    let best;
    for (const [x, y, price] of places) {
      const gap = (/** @type {number} */ toX, /** @type {number} */ toY) =>
        Math.hypot(Math.max(Math.abs(toX - x) - width / 2, 0), Math.max(Math.abs(toY - y) - height / 2, 0));
      const outside = Math.min(x, lens.width - x) < width / 2 || Math.min(y, lens.height - y) < height / 2;
      const hits = (/** @type {Box} */ box) =>
        Math.abs(box.x - x) < (box.width + width) / 2 + 1 && Math.abs(box.y - y) < (box.height + height) / 2 + 1;
      if (price >= least || outside || this.taken.some(hits)) continue;
      let cost = price;
      for (const [dotX, dotY] of this.dots) cost += gap(dotX, dotY) < lens.smallest ? OVER_A_VERTEX : 0;
      for (const { ends, half, heard } of overEdges ? [] : this.strokes) {
        const [nearX, nearY] = nearestOn(ends, x, y);
        cost += gap(nearX, nearY) < half ? (heard ? 8 : 0.6) : 0;
      }
      if (cost < least) [best, least] = [{ x, y, width, height }, cost];
    }
    if (best) this.taken.push(best);
    return best;
  }

  /**
   * A place beside a vertex. One that `must` be written may lie further out, and then gets a line to the vertex.
   * @param {Vertex} vertex
   * @param {number} width
   * @param {number} height
   * @param {boolean} must
   * @param {boolean} [clear] whether it must hide no vertex
   */
  beside(vertex, width, height, must, clear = false) {
    const { lens, theme } = this.shot;
    if (!lens.shows(vertex, 0)) return undefined;
    const [x, y, radius] = [lens.x(vertex.x), lens.y(vertex.y), radiusOf(this.shot, vertex)];
    const places = (must ? [3, 18, 36, 60, 90] : [3]).flatMap((out, ring) =>
      EIGHTHS.map((eighth, i) => {
        const [across, up] = [Math.sin((eighth * Math.PI) / 4), Math.cos((eighth * Math.PI) / 4)];
        const gap = radius + out * lens.unit;
        const [atX, atY] = [
          x + gap * across + (width / 2) * Math.round(across),
          y - gap * up - (height / 2) * Math.round(up),
        ];
        return [atX, atY, 3.5 * ring + 0.02 * i];
      }),
    );
    const box = this.take(width, height, places, false, clear ? OVER_A_VERTEX : Infinity);
    if (!box) return undefined;
    const [toX, toY] = [
      clamp(x, box.x - width / 2, box.x + width / 2),
      clamp(y, box.y - height / 2, box.y + height / 2),
    ];
    const start = Math.min(radius, lens.smallest * 1.25) + 2;
    const length = Math.hypot(toX - x, toY - y);
    if (length > radius + 10) {
      const from = [x + ((toX - x) * start) / length, y + ((toY - y) * start) / length];
      this.painter.lines([...from, toX, toY], { stroke: shade(theme, 0.7), width: 1.2 });
      this.taken.push({ x: (from[0] + toX) / 2, y: (from[1] + toY) / 2, width: 4, height: 4 });
    }
    return box;
  }

  /**
   * Writes on an edge or its arrow if there is room, or else beside it. Words on an arrow give its tip as `to`.
   * @param {Vertex} from
   * @param {Vertex} to
   * @param {string} text
   * @param {Type} type
   * @param {{width: number, colour?: Rgb}} [arrow] Words go on it only if it has a colour, and is wide enough.
   */
  along(from, to, text, type, arrow) {
    const { lens, theme } = this.shot;
    const [x, y] = [lens.x(from.x), lens.y(from.y)];
    const [dx, dy] = [lens.x(to.x) - x, lens.y(to.y) - y];
    const [width, height, length] = [this.widthOf(text, type) + 2, type.size * 1.05, Math.hypot(dx, dy) || 1];
    const [acrossX, acrossY] = [-dy / length, dx / length];
    const [broad, long] = [
      Math.abs(acrossX) * width + Math.abs(acrossY) * height,
      Math.abs(acrossY) * width + Math.abs(acrossX) * height,
    ];
    const clear = (broad + (arrow?.width ?? 2)) / 2 + 2;
    const roomy = length > long + (arrow ? 6 : 2.4) * lens.smallest;
    const fits = roomy && (!arrow || (arrow.colour && arrow.width > 0.92 * broad));
    const rivals = this.strokes.filter(
      ({ edge }) => !joins(edge, from, to) && (!arrow || edge.a === to || edge.b === to),
    );
    const isOwn = (/** @type {number[]} */ [atX, atY]) =>
      rivals.every(({ ends }) => {
        const [nearX, nearY] = nearestOn(ends, atX, atY);
        return Math.hypot(nearX - atX, nearY - atY) > 1.15 * clear;
      });
    const place = (/** @type {number} */ share, /** @type {number} */ side, /** @type {number} */ price) => [
      x + dx * share + acrossX * clear * side,
      y + dy * share + acrossY * clear * side,
      price + 0.1 * side * Math.sign(acrossY),
    ];
    const shares = [0.5, 0.38, 0.62, 0.25];
    const besides = shares.flatMap((share, i) => [1, -1].map((side) => place(share, side, 0.5 * i + 1))).filter(isOwn);
    // Among many spokes, only a number that lies on its own can be told from the next one's.
    const mayCover = fits || (arrow?.width ?? 0) < height;
    const ons = mayCover ? shares.map((share, i) => place(share, 0, fits ? 0.5 * i : 4 + share)) : [];
    const box = this.take(width, height, [...ons, ...besides], true);
    if (!box) return;
    const on = Math.abs((box.x - x) * acrossX + (box.y - y) * acrossY) < 0.5;
    const onArrow = on && fits && arrow?.colour;
    if (on && !onArrow) this.plate({ ...box, width: width + 4 }, { fill: css(theme.paper) });
    const ink = onArrow ? { colour: inkOn(onArrow) } : { halo: css(theme.paper) };
    this.painter.text(text, box.x, box.y, { ...type, align: "center", ...ink });
  }

  /**
   * @param {Box} box
   * @param {Pen} [pen]
   */
  plate({ x, y, width, height }, pen = { fill: css(this.shot.theme.paper), opacity: 0.88 }) {
    this.painter.box(x - width / 2, y - height / 2, width, height, { round: 6, ...pen });
  }
}

/**
 * The point of a segment that is nearest to x, y.
 * @param {number[]} ends
 * @param {number} x
 * @param {number} y
 */
export function nearestOn([ax, ay, bx, by], x, y) {
  const [dx, dy] = [bx - ax, by - ay];
  const along = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return [ax + along * dx, ay + along * dy];
}
