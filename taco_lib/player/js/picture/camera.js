// One camera for both panels: a box [x, y, width, height] of the graph's plane that each panel fits into itself.

import { clamp } from "../format.js";

const BLANK_BOX = [0, 0, 480, 360];

/**
 * The box around these vertices.
 * @param {{x: number, y: number}[]} vertices
 */
export function boxAround(vertices) {
  if (!vertices.length) return BLANK_BOX;
  const [xs, ys] = [vertices.map((vertex) => vertex.x), vertices.map((vertex) => vertex.y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = Math.max(right - left, bottom - top) || BLANK_BOX[2];
  const room = vertices.length < 8 ? 1.1 : 1;
  const [width, height] = [right - left, bottom - top].map((length) => room * Math.max(length, side / 100));
  return [(left + right) / 2, (top + bottom) / 2, vertices.length > 1 ? width : side, height];
}

/** The camera as one panel sees it. */
export class Lens {
  /**
   * @param {number[]} box
   * @param {number[]} home the box that fitted the graph when it was opened
   * @param {number} count how many vertices are drawn
   * @param {number} width
   * @param {number} height
   * @param {number} [unit] above 1 for larger type and vertices
   */
  constructor(box, home, count, width, height, unit = 1) {
    const margin = Math.min((count > 200 ? 12 : 30) * unit, Math.min(width, height) / 10);
    this.box = box;
    this.width = width;
    this.height = height;
    /** How much larger than usual its words are. In a small panel they would hide the graph. */
    this.unit = clamp(Math.min(width / 440, height / 280), Math.min(unit, 0.88), unit);
    this.scale = Math.max(Math.min((width - 2 * margin) / box[2], (height - 2 * margin) / box[3]), 1e-200);
    const spacing = this.scale * Math.sqrt((home[2] * Math.max(home[3], home[2] / 3)) / Math.max(count, 1));
    /** The radii of the most and the least trusted vertex. */
    this.smallest = clamp(spacing * (count > 60 ? 0.17 : 0.13), 2 * unit, 11 * unit);
    this.largest = this.smallest * (count > 200 ? 2 : count > 30 ? 2.5 : 4.4);
    if (count > 200) this.largest = Math.max(this.largest, 10 * unit);
    /** Whether vertices are mere dots. */
    this.crowded = count > 200 && this.smallest < 5;
    /** Whether they are so few that bold edges do not crowd them. */
    this.sparse = count <= 10;
    /** Whether each has its class's sign on it. */
    this.signed = this.smallest >= (count > 60 ? 9 : 6);
    this.seedSide = Math.max(
      this.smallest * (count > 60 ? 1.9 : 1.55),
      Math.min(this.smallest * 2.4, 9 * unit),
      7 * unit,
    );
  }

  /**
   * Whether a vertex is in the panel, or so near that a part of it may be.
   * @param {Vertex} vertex
   */
  shows({ x, y }, beyond = this.largest) {
    const [across, down] = [Math.abs(x - this.box[0]), Math.abs(y - this.box[1])];
    return across * this.scale < this.width / 2 + beyond && down * this.scale < this.height / 2 + beyond;
  }

  /** @param {number} x */
  x(x) {
    return this.width / 2 + (x - this.box[0]) * this.scale;
  }

  /** @param {number} y */
  y(y) {
    return this.height / 2 + (y - this.box[1]) * this.scale;
  }

  /**
   * The point of the plane under a pixel.
   * @param {number} x
   * @param {number} y
   */
  point(x, y) {
    const digits = clamp(Math.ceil(Math.log10(this.scale)) + 1, 0, 100);
    const exact = [this.box[0] + (x - this.width / 2) / this.scale, this.box[1] + (y - this.height / 2) / this.scale];
    return exact.map((value) => Number(value.toFixed(digits)));
  }

  /** @param {number} doubt from 0 to 1 */
  radius(doubt) {
    // In a crowd, only the most doubtful are to stand out.
    return this.smallest + (this.largest - this.smallest) * (this.crowded ? doubt * doubt * Math.sqrt(doubt) : doubt);
  }

  /**
   * The thickness of an edge.
   * @param {number} level from 0 to 1
   */
  thickness(level) {
    const [thinnest, thickest] = this.crowded
      ? [0.5, 1.2]
      : [0.6 + this.smallest / 20, Math.max(this.smallest * (this.sparse ? 0.7 : 0.33), 1.5)];
    return thinnest + (thickest - thinnest) * level;
  }
}

/**
 * @param {number[]} box
 * @param {number} factor above 1 to come closer
 * @param {number[]} [about] the point that stays where it is
 */
export function zoomed([x, y, width, height], factor, about = [x, y]) {
  return [about[0] + (x - about[0]) / factor, about[1] + (y - about[1]) / factor, width / factor, height / factor];
}
