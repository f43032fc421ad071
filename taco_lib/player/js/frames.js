// The frame loop. It gathers what has changed, lets the clock run, and redraws once a frame.

import { clamp } from "./format.js";

/** @import { Clock } from "./clock.js" */

const LONGEST_FRAME_SECONDS = 0.25;

export class Frames {
  /** @type {Set<Topic>} */
  touched = new Set();
  requested = false;
  /** When the last frame was drawn, or 0 if nothing was moving. */
  lastTick = 0;

  /**
   * @param {Clock} clock
   * @param {() => boolean} inParts whether the clock is to take a step in parts
   * @param {(topics: Set<Topic>) => void} render
   */
  constructor(clock, inParts, render) {
    this.clock = clock;
    this.inParts = inParts;
    this.render = render;
  }

  /** @param {Topic} topic */
  touch(topic) {
    this.touched.add(topic);
    if (!this.requested) requestAnimationFrame((now) => this.tick(now));
    this.requested = true;
  }

  /** @param {number} now */
  tick(now) {
    const { clock } = this;
    clock.takeInParts(this.inParts());
    const easing = clock.eased < 1;
    const moving = clock.pass(this.lastTick ? clamp((now - this.lastTick) / 1000, 0, LONGEST_FRAME_SECONDS) : 0);
    const topics = this.touched;
    if (easing && clock.eased === 1) topics.add("eased");
    [this.touched, this.requested, this.lastTick] = [new Set(), false, moving ? now : 0];
    this.render(topics);
    if (moving) this.touch("paint");
  }
}
