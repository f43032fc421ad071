// An equation on a slide. The browser typesets its MathML out of sight, and each sign is drawn where that put it.

import { el } from "../dom.js";
import { css } from "../picture/palette.js";

const SIZE = 22;

/**
 * @param {Painter} painter
 * @param {string} mathml made from a method's own LaTeX, which holds no user's text
 * @param {{x: number, y: number, width: number, height: number}} room
 * @param {Theme} theme
 */
export function drawEquation(painter, mathml, room, theme) {
  const holder = document.body.appendChild(el("div", { innerHTML: mathml }));
  holder.style.cssText = `position: fixed; visibility: hidden; white-space: nowrap; font-size: ${SIZE}px`;
  // The player's style sheet does not reach outside its shadow root.
  for (const math of holder.children)
    math.setAttribute("style", "font-family: 'TACO Maths'; line-height: 1; math-style: normal");
  for (const part of holder.querySelectorAll("mfrac mfrac > *")) part.setAttribute("style", "font-size: 0.75em");
  for (const name of holder.querySelectorAll("mi")) name.setAttribute("mathvariant", "normal");
  for (const sign of holder.querySelectorAll("mo")) sign.setAttribute("largeop", "false");
  const whole = holder.getBoundingClientRect();
  const scale = Math.min(room.width / whole.width, room.height / whole.height, 1);
  const x = (/** @type {number} */ at) => room.x + room.width / 2 + (at - whole.x - whole.width / 2) * scale;
  const y = (/** @type {number} */ at) => room.y + room.height / 2 + (at - whole.y - whole.height / 2) * scale;
  const pen = { stroke: css(theme.ink), width: scale };

  for (const part of holder.querySelectorAll("mi, mn, mo, mtext, mfrac, msqrt")) {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    if (part.localName === "mfrac") {
      const [above, below] = [...part.children].map((child) => child.getBoundingClientRect());
      const bar = y((above.bottom + below.top) / 2);
      painter.lines([x(left), bar, x(right), bar], pen);
    } else if (part.localName === "msqrt") {
      const [start, inside] = [x(left), x(part.children[0].getBoundingClientRect().left)];
      const foot = [(start + inside) / 2, y(bottom)];
      painter.lines(
        [start, y((top + bottom) / 2), ...foot, ...foot, inside, y(top), inside, y(top), x(right), y(top)],
        pen,
      );
    } else {
      // A sign's own box hugs its ink, but that of its text is a whole line.
      const range = document.createRange();
      range.selectNodeContents(part);
      const line = range.getBoundingClientRect();
      const type = { size: parseFloat(getComputedStyle(part).fontSize) * scale, colour: pen.stroke };
      painter.text(part.textContent ?? "", x((left + right) / 2), y(line.y + line.height * 0.54), {
        ...type,
        align: "center",
      });
    }
  }
  holder.remove();
}
