// Two things to draw on, so that the screen, PNG, GIF and SVG all show the same picture.

import { shortened } from "../format.js";
import { css, opacityAt } from "./palette.js";

const STOPS = [0, 0.15, 0.3, 0.45, 0.58, 0.7, 0.8, 0.88, 0.94, 1];
const CRISP = 0.02; // the doubt below which a vertex is a plain disc
const RULER = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {Type} type
 * @param {string} family
 */
function fontOf({ size, bold }, family) {
  return `${bold ? 700 : 400} ${size}px ${family}`;
}

/**
 * @param {string} text
 * @param {Type} type
 * @param {string} family
 */
export function textWidth(text, type, family) {
  RULER.font = fontOf(type, family);
  return RULER.measureText(text).width;
}

/**
 * The text, or as much of it as fits with an ellipsis.
 * @param {string} text
 * @param {number} room
 * @param {Type} type
 * @param {string} family
 */
export function fitted(text, room, type, family) {
  let [shown, length] = [text, text.length];
  for (let width; length > 2 && (width = textWidth(shown, type, family)) > room;) {
    length = Math.min(length - 1, Math.ceil((length * room) / width));
    shown = shortened(text, Math.max(length, 2));
  }
  return shown;
}

/** @implements {Painter} */
export class CanvasPainter {
  /**
   * Sizes and clears the canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {number} width
   * @param {number} height
   * @param {number} density device pixels for each of ours
   * @param {string} font
   */
  constructor(canvas, width, height, density, font) {
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.setTransform(density, 0, 0, density, 0, 0);
    this.context.clearRect(0, 0, width, height);
    this.context.textBaseline = "middle";
    this.context.lineJoin = "round";
    this.font = font;
  }

  /** @param {Pen} pen */
  finish({ fill, stroke, width = 1, dash, opacity = 1 }) {
    const { context } = this;
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width });
      if (dash) context.setLineDash(dash);
      context.stroke();
      if (dash) context.setLineDash([]);
    }
    context.globalAlpha = 1;
  }

  /** @type {Painter["lines"]} */
  lines(points, pen) {
    this.context.beginPath();
    for (let i = 0; i < points.length; i += 4) {
      this.context.moveTo(points[i], points[i + 1]);
      this.context.lineTo(points[i + 2], points[i + 3]);
    }
    this.finish(pen);
  }

  /** @type {Painter["disc"]} */
  disc(x, y, radius, pen) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.finish(pen);
  }

  /** @type {Painter["box"]} */
  box(x, y, width, height, pen) {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, pen.round ?? 0);
    this.finish(pen);
  }

  /** @type {Painter["polygon"]} */
  polygon(points, pen) {
    this.context.beginPath();
    for (let i = 0; i < points.length; i += 2) this.context.lineTo(points[i], points[i + 1]);
    this.context.closePath();
    this.finish(pen);
  }

  /** @type {Painter["blob"]} */
  blob(x, y, radius, colour, doubt, opacity) {
    if (doubt < CRISP) return this.disc(x, y, radius, { fill: css(colour), opacity });
    const fill = this.context.createRadialGradient(x, y, 0, x, y, radius);
    for (const out of STOPS) fill.addColorStop(out, `rgb(${colour.join(" ")} / ${opacity * opacityAt(doubt, out)})`);
    this.context.fillStyle = fill;
    this.disc(x, y, radius, {});
    this.context.fill();
  }

  /** @type {Painter["text"]} */
  text(text, x, y, type) {
    const { context } = this;
    context.font = fontOf(type, this.font);
    context.textAlign = type.align ?? "left";
    if (type.halo) {
      context.strokeStyle = type.halo;
      context.lineWidth = 4;
      context.strokeText(text, x, y);
    }
    context.fillStyle = type.colour;
    context.fillText(text, x, y);
  }

  /** @type {Painter["within"]} */
  within(x, y, width, height, draw) {
    this.context.save();
    this.context.translate(x, y);
    this.context.beginPath();
    this.context.rect(0, 0, width, height);
    this.context.clip();
    draw();
    this.context.restore();
  }
}

const SVG_ANCHORS = { left: "start", center: "middle", right: "end" };

/** @implements {Painter} */
export class SvgPainter {
  /**
   * @param {number} width
   * @param {number} height
   * @param {string} font
   */
  constructor(width, height, font) {
    this.svg = svgElement("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": font });
    this.parent = this.svg;
    /** The gradients that are defined so far. @type {Set<string>} */
    this.hazes = new Set();
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number | undefined>} attributes
   * @param {Pen} pen
   */
  add(tag, attributes, { fill = "none", stroke, width, dash, opacity }) {
    const paint = { fill, stroke, opacity, "stroke-width": width, "stroke-dasharray": dash?.join(" ") };
    return this.parent.appendChild(svgElement(tag, { ...attributes, ...paint }));
  }

  /** @type {Painter["lines"]} */
  lines(points, pen) {
    const d = points.map((value, i) => `${"M L "[i % 4]}${value.toFixed(1)}`).join("");
    if (d) this.add("path", { d }, pen);
  }

  /** @type {Painter["disc"]} */
  disc(cx, cy, r, pen) {
    this.add("circle", { cx, cy, r }, pen);
  }

  /** @type {Painter["box"]} */
  box(x, y, width, height, pen) {
    this.add("rect", { x, y, width, height, rx: pen.round }, pen);
  }

  /** @type {Painter["polygon"]} */
  polygon(points, pen) {
    this.add("polygon", { points: points.map((value) => value.toFixed(1)).join(" ") }, pen);
  }

  /** @type {Painter["blob"]} */
  blob(x, y, radius, colour, doubt, opacity) {
    if (doubt < CRISP) return this.disc(x, y, radius, { fill: css(colour), opacity });
    const id = `haze-${css(colour).slice(1)}-${Math.round(50 * doubt)}`;
    if (!this.hazes.has(id)) {
      const stop = (/** @type {number} */ offset) =>
        svgElement("stop", { offset, "stop-color": css(colour), "stop-opacity": opacityAt(doubt, offset) });
      this.svg.appendChild(svgElement("radialGradient", { id })).append(...STOPS.map(stop));
    }
    this.hazes.add(id);
    this.disc(x, y, radius, { fill: `url(#${id})`, opacity });
  }

  /** @type {Painter["text"]} */
  text(text, x, y, { size, colour, align = "left", bold, halo }) {
    const place = { x, y: y + size * 0.34, "font-size": size, "text-anchor": SVG_ANCHORS[align] };
    const look = { "font-weight": bold ? 700 : undefined, "stroke-linejoin": halo && "round" };
    const allowed = text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " "); // XML has no place for these.
    if (halo) this.add("text", { ...place, ...look }, { fill: halo, stroke: halo, width: 4 }).textContent = allowed;
    this.add("text", { ...place, ...look }, { fill: colour }).textContent = allowed;
  }

  /** @type {Painter["within"]} */
  within(x, y, width, height, draw) {
    const outer = this.parent;
    this.parent = outer.appendChild(svgElement("svg", { x, y, width, height }));
    draw();
    this.parent = outer;
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | undefined>} attributes
 */
function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(typeof value === "number" ? +value.toFixed(2) : value));
  }
  return element;
}
