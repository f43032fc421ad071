// Where the player is in the run: a step, a moment between two, or a part of one.

import { clamp } from "./format.js";

/** @import { Moment } from "./picture/shot.js" */

/** Steps a second. 0 starts slowly, while the labels spread, and then gathers speed. */
export const SPEEDS = [0.5, 1, 2, 0, 5, 10, 20];
/** @type {StepPart[]} */
export const PARTS = ["disagreement", "trust", "weights", "scores"];
const WHOLE = PARTS.length - 1;
const PARTS_A_SECOND = 0.6;
const FAST = 6; // steps a second, above which single steps cannot be followed
const EASE_MS = 550;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Clock {
  time = 0;
  last = 0;
  playing = false;
  speed = 0;
  /** Whether a step is taken in parts, and how many of them are done. */
  inParts = false;
  part = WHOLE;
  /** The part at which an exercise holds the picture. @type {StepPart | null} */
  held = null;
  /** It counts the drops that have run along the edges, or while playing in parts, those. */
  beat = 0;
  /** When the picture began to ease towards what it should show, and how far it has come. */
  easedAt = -Infinity;
  eased = 1;

  /** @param {() => void} onMove called when the step, the part or the playing changes */
  constructor(onMove = () => {}) {
    this.onMove = onMove;
  }

  get step() {
    return Math.round(this.time);
  }

  /** Until its last part, a step has changed nothing, and the scores on show are those of the step before. */
  get shownStep() {
    return (this.moment.part ?? "scores") === "scores" ? this.step : Math.max(this.step - 1, 0);
  }

  get pace() {
    return this.speed || Math.min(1.8 + 0.8 * Math.max(this.time - 2, 0), Math.max(30, this.last / 4));
  }

  /** @returns {Moment} */
  get moment() {
    const part = this.held ?? (this.inParts && this.time > 0 ? PARTS[this.part] : null);
    const flow =
      this.playing && !this.inParts ? this.beat % 1 : part === "scores" && this.eased < 1 ? this.eased : null;
    return { time: this.time, flow, fast: this.playing && this.pace > FAST, part };
  }

  /** Goes to the end of a step, or to one of its parts, and pauses. @param {number} step */
  seek(step, part = WHOLE) {
    this.time = clamp(step, 0, this.last);
    this.part = this.time ? part : WHOLE;
    this.playing = false;
    this.onMove();
  }

  /** One step, or one part, forwards or back. @param {1 | -1} by */
  advance(by, inParts = this.inParts) {
    const each = inParts ? PARTS.length : 1;
    const at = clamp(this.step * each + (inParts ? this.part - WHOLE : 0) + by, 0, this.last * each);
    this.seek(Math.ceil(at / each), inParts ? (at + WHOLE) % each : WHOLE);
    this.ease();
  }

  /** Plays or pauses. From the end, play starts at 0. */
  toggle() {
    if (this.playing) return this.seek(this.step, this.part);
    if (this.time >= this.last && (!this.inParts || this.part === WHOLE)) this.seek(0);
    [this.playing, this.beat] = [true, 0];
    this.onMove();
  }

  /** @param {boolean} inParts */
  takeInParts(inParts) {
    if (inParts !== this.inParts) Object.assign(this, { inParts, time: this.step });
  }

  /** Has the picture glide to its next state, unless the reader has asked for less motion. */
  ease() {
    if (!prefersStillness()) [this.easedAt, this.eased] = [performance.now(), 0];
  }

  /**
   * Lets time pass, and says whether anything is still moving.
   * @param {number} seconds
   */
  pass(seconds) {
    this.eased = clamp((performance.now() - this.easedAt) / EASE_MS, 0, 1);
    if (this.playing && this.inParts) {
      const beat = (this.beat += seconds * PARTS_A_SECOND * (this.speed || 1));
      if (beat >= 1) this.advance(1);
      [this.beat, this.playing] = [beat % 1, this.time < this.last || this.part < WHOLE];
    } else if (this.playing) {
      const [before, pace] = [this.step, this.pace];
      this.beat += seconds * Math.min(pace, 2.5);
      [this.time, this.part] = [this.time + seconds * pace, WHOLE];
      if (this.time >= this.last) this.seek(this.last);
      else if (this.step !== before) this.onMove();
    }
    return this.playing || this.eased < 1;
  }
}
