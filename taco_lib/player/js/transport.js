// Play, pause, step and scrub, under the timeline.

import { el, iconButton, setIcon, setText } from "./dom.js";
import { makeTimeline } from "./timeline.js";

/** @import { Store } from "./store.js" */

const PLAY_ICON = "M4 2l10 6-10 6z";
const PAUSE_ICON = "M3 2h4v12H3zm6 0h4v12H9z";

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeTransport(store) {
  const { clock } = store;
  const play = iconButton("Play", PLAY_ICON, () => clock.toggle());
  play.classList.add("primary");
  const back = iconButton("Step back", "m10.5 2 1.5 1.5L7.5 8l4.5 4.5-1.5 1.5-6-6z", () => clock.advance(-1, false));
  const forward = iconButton("Step forward", "M5.5 2 4 3.5 8.5 8 4 12.5 5.5 14l6-6z", () => clock.advance(1, false));
  const scrubber = el("input", { type: "range", className: "scrubber", min: 0, step: 1, "aria-label": "Step" });
  scrubber.oninput = () => clock.seek(scrubber.valueAsNumber);
  const counter = el("output", { "aria-live": "off" });
  const timeline = makeTimeline(store);
  const numbers = el("input", { type: "checkbox", role: "switch" });
  numbers.onchange = () => store.set({ numbers: numbers.checked });
  const title = "Print each vertex's score μ and its doubt σ";
  const numbersSwitch = el("label", { className: "switch", title }, numbers, "μ and σ");
  const element = el(
    "div",
    { className: "transport" },
    el("div", { className: "buttons" }, back, play, forward, numbersSwitch),
    el("div", { className: "track" }, timeline.element, scrubber, counter),
  );

  return {
    element,
    update(topics) {
      setIcon(play, clock.playing ? "Pause" : "Play", clock.playing ? PAUSE_ICON : PLAY_ICON);
      Object.assign(scrubber, { max: clock.last, value: store.step });
      setText(counter, `Step ${store.step} of ${clock.last}`);
      numbers.checked = store.numbers;
      numbersSwitch.hidden = store.payload.lesson?.question?.answer === null;
      timeline.update(topics);
    },
  };
}
