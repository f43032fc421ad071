// The runs at each slider's stops, which Python computes before they are needed. See taco_lib/player/controls.py.

/** @import { Store } from "../store.js" */

export class Ahead {
  /** By `keyOf`. @type {Map<string, Stop[]>} */
  known = new Map();
  fetching = false;
  /** The slider under the hand, as [panel, name], is fetched first. @type {[number, string] | null} */
  wanted = null;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /**
   * @param {number} number the panel's
   * @param {string} name the parameter's
   */
  stops(number, name) {
    const { controls } = this.store;
    return controls
      ? this.known.get(keyOf(controls.problem, this.store.parametersOf(number), number, name))
      : undefined;
  }

  /** Fetches what the sliders lack, one after another, for as long as they are on show and no edit waits. */
  async poll() {
    const { store } = this;
    const { controls, connection } = store;
    if (this.fetching || !store.tuning || !controls?.problem || !connection || store.pending.length) return;
    const sliders = controls.panels.flatMap((entries, number) =>
      entries.filter(({ value }) => typeof value === "number").map(({ name }) => /** @type {const} */ ([number, name])),
    );
    const keys = sliders.map(([number, name]) => keyOf(controls.problem, controls.panels[number], number, name));
    for (const key of this.known.keys()) if (!keys.includes(key)) this.known.delete(key);
    const lacking = sliders.filter((_, i) => !this.known.has(keys[i]));
    const slider = lacking.find((each) => String(each) === String(this.wanted)) ?? lacking[0];
    if (!slider) return;
    const [[number, name], asked] = [slider, keys[sliders.indexOf(slider)]];
    this.fetching = true;
    // Without an answer, a drag is sent as edits, as on a large graph.
    const answer = await connection.request({ page: store.payload.workspace?.page, ahead: slider }).catch(() => null);
    this.fetching = false;
    const current = answer && keyOf(answer.controls.problem, answer.controls.panels[number], number, name) === asked;
    this.known.set(asked, current ? answer.stops : []);
    store.touch("ahead");
  }
}

/**
 * A slider's runs hold for as long as everything else stays as it is.
 * @param {string | null} problem
 * @param {Control[]} entries
 * @param {number} number
 * @param {string} name
 */
function keyOf(problem, entries, number, name) {
  return JSON.stringify([problem, number, entries.map((entry) => (entry.name === name ? name : entry.value))]);
}
