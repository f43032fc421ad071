// The two dials above the panels, and the fetching of their stops.

import { el, setText } from "../dom.js";
import { loadFile, unpack } from "../precomputed/files.js";

/** @import { Store } from "../store.js" */

const MOST_STEPS_AHEAD = 100; // With more, each stop is asked of Python when a dial reaches it.

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeDials(store) {
  let asked = "";
  const sliders = ["The hub’s neighbours, X aside", "How many of them disagree"].map((label) => {
    const [input, output] = [el("input", { type: "range", min: 0, "aria-label": label }), el("output")];
    input.onkeydown = show; // A key may come before the frame that would show a click on a map.
    input.oninput = () => turn(true);
    input.onchange = input.onpointerup = input.onblur = () => store.dialDrag && turn(false);
    return { input, output, element: el("label", {}, el("span", {}, label), input, output) };
  });
  const element = el("div", { className: "dials" }, ...sliders.map((each) => each.element));

  function show() {
    const { dials } = store;
    if (!dials) return;
    const [degree, eighths] = dials.at;
    const values = [dials.degrees.indexOf(degree), eighths];
    const words = [String(degree), `${(degree * eighths) / 8} of ${degree}`];
    sliders.forEach(({ input, output }, i) => {
      Object.assign(input, { max: [dials.degrees, dials.splits][i].length - 1, value: values[i] });
      setText(output, (input.ariaValueText = words[i]));
    });
  }

  /** @param {boolean} held */
  function turn(held) {
    const [column, eighths] = sliders.map(({ input }) => input.valueAsNumber);
    store.turnDials([store.dials?.degrees[column] ?? 0, eighths], held);
  }

  /** @param {Dials} dials */
  async function fetchStops({ key, file }) {
    const { connection, payload } = store;
    asked = key;
    try {
      const request = { page: payload.workspace?.page, dials: true };
      const found = await (file ? loadFile(file) : connection?.request(request).then(({ packed }) => unpack(packed)));
      if (asked !== key) return;
      [store.dialStops, element.dataset.ready] = [found, "true"];
      store.showDialled();
    } catch (error) {
      if (file) store.say(/** @type {Error} */ (error).message); // In the app, Python still answers each turn.
    }
  }

  return {
    element,
    update(topics) {
      const { dials } = store;
      element.hidden = !dials;
      if (!dials || !(topics.has("scene") || topics.has("look"))) return;
      show();
      const wanted = dials.file || (store.scene.lastStep <= MOST_STEPS_AHEAD && !store.pending.length);
      if (wanted && asked !== dials.key) fetchStops(dials);
    },
  };
}
