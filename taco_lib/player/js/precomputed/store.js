// The player's store in the offline player, a notebook or a site, where what was computed ahead stands in for Python.

import { makeSketch } from "../sketch.js";
import { Store } from "../store.js";
import { readVertex, verdictOf } from "../tooltip.js";
import { loadFile } from "./files.js";

/** @typedef {{number: number, name: string, value: Control["value"]}} Move one parameter, away from the stage's own value */

export class PrecomputedStore extends Store {
  /** As the reader wants it; the picture follows when its files are there. @type {Move | null} */
  moved = null;
  /** It counts the calls of `follow`, of which only the latest may show its result. */
  turn = 0;

  /**
   * @param {Picture} picture
   * @param {(...values: any[]) => void} [moveInLesson]
   */
  constructor(picture, moveInLesson) {
    super(picture, null);
    this.picture = picture;
    this.moveInLesson = moveInLesson;
    this.open(picture);
  }

  /** @param {Picture} picture */
  open(picture) {
    this.picture = this.payload = picture;
    [this.moved, this.explained, this.expanded] = [null, null, false];
    this.sketch = makeSketch(picture.scene, []);
    this.clock.last = picture.scene.lastStep;
    this.opened();
    this.adopt(picture.view);
    this.clock.ease();
    this.autoplay();
    this.follow();
    this.touch("scene");
  }

  /**
   * @param {string} kind
   * @param {any[]} [values]
   */
  edit(kind, values = []) {
    if (kind === "move_in_lesson") return this.moveInLesson?.(...values);
    if (kind !== "set_parameter" && kind !== "reset_settings") return;
    const [number, , name, value] = values;
    const own = this.picture.controls?.panels[number]?.find((control) => control.name === name);
    this.moved = own && own.value !== value ? { number, name, value } : null;
    this.follow();
  }

  /** @param {Partial<View>} fields */
  look(fields) {
    super.look(fields);
    this.follow();
  }

  /** @param {Parameters<Store["set"]>[0]} fields */
  set(fields) {
    super.set(fields);
    if (fields.tuning) this.loadSliders();
  }

  /** @param {number} number a panel's */
  parametersOf(number) {
    const { moved } = this;
    return super
      .parametersOf(number)
      .map((each) => (moved?.number === number && moved.name === each.name ? { ...each, value: moved.value } : each));
  }

  /** Shows the runs that the reader has asked for, and their working for the vertices that are looked at. */
  async follow() {
    const [{ picture, moved, view }, turn] = [this, ++this.turn];
    const names = [...new Set([view.selected, ...view.pinned])].filter((name) => name !== null);
    this.pending = [{ number: turn, page: "", opening: "", step: "", kind: "wait", values: [] }];
    this.touch("pending");
    try {
      const panels = await Promise.all(picture.files.map((_, number) => loadPanel(picture, number, moved, names)));
      if (turn !== this.turn) return;
      const drawn = picture.scene.panels.map((own, number) => panels[number]?.panel ?? own);
      const lastStep = Math.max(...drawn.map(({ run }) => run?.steps ?? 0));
      const scene = moved ? { ...picture.scene, panels: drawn, lastStep, captions: [], findings: null } : picture.scene;
      const parts = drawn.map((_, number) => panels[number]?.working ?? []);
      const inspections = names.map((name) => joined(name, parts));
      this.payload = { ...picture, scene, inspections, closeUps: moved ? [] : picture.closeUps };
      const { clock } = this;
      [clock.time, clock.last] = [clock.time >= clock.last ? lastStep : Math.min(clock.time, lastStep), lastStep];
      if (this.tuning) this.loadSliders();
    } catch (error) {
      if (turn !== this.turn) return;
      [this.payload, this.moved] = [picture, null];
      this.clock.last = picture.scene.lastStep;
      this.clock.time = Math.min(this.clock.time, this.clock.last);
      this.say(/** @type {Error} */ (error).message);
    }
    this.pending = [];
    this.touch("scene");
  }

  /** Before they are dragged. A failure is told when one is. */
  loadSliders() {
    for (const file of this.picture.files.flatMap(({ stops = {} }) => Object.values(stops).flat()))
      loadFile(file).catch(() => {});
  }

  /** @param {number} number a panel's */
  whyUnexplained = (number) => {
    const { scene, moved, step } = this;
    const [{ run, title }, vertex] = [scene.panels[number], this.sketch.byName.get(this.view.selected ?? "")];
    if (this.pending.length || !run || !vertex) return "Loading…";
    const [said, scores] = verdictOf(title, readVertex(scene, run, step, vertex.row));
    const { classes = {} } = this.inspection?.panels[number] ?? {};
    const steps = classes[this.classOf(number)]?.pages.flatMap((page, at) => (page ? at : []));
    const held = steps
      ? `this vertex's working for that class only at ${stepsText(steps)}`
      : `no working for ${Object.keys(classes).length ? "that class at " : ""}this vertex`;
    const why =
      moved?.number === number
        ? `With a parameter moved, this page has ${held}. For more, press Reset under Parameters.`
        : `To stay small, this page has ${held}.`;
    return `${said}: ${scores}. ${why}`;
  };
}

/**
 * Such as "steps 0 to 30, 99 and 100".
 * @param {number[]} steps rising
 */
function stepsText(steps) {
  const inner = (/** @type {number} */ step) => steps.includes(step - 1) && steps.includes(step + 1);
  const listed = steps.map((step) => (inner(step) ? "-" : step)).join(", ");
  return `step${steps.length > 1 ? "s" : ""} ${listed.replace(/(, -)+,/g, " to").replace(/, ([^,]*)$/, " and $1")}`;
}

/**
 * One panel as it is to be shown, with the working of that very run.
 * @param {Picture} picture
 * @param {number} number the panel's
 * @param {Move | null} moved
 * @param {string[]} names the vertices that are looked at
 * @returns {Promise<{panel: Panel, working: Working[]}>}
 */
async function loadPanel({ scene, files }, number, moved, names) {
  const { working, stops = {} } = files[number];
  if (moved?.number === number) {
    const [{ values, panels }, parts] = /** @type {Stops} */ (await Promise.all(stops[moved.name].map(loadFile)));
    const at = values.indexOf(moved.value);
    return { panel: panels[at], working: parts.working[at] };
  }
  const wanted = working.filter(([held]) => held.some((name) => names.includes(name)));
  return { panel: scene.panels[number], working: await Promise.all(wanted.map(([, file]) => loadFile(file))) };
}

/**
 * A vertex's inspection, from each panel's working.
 * @param {string} name
 * @param {Working[][]} parts by panel
 * @returns {Inspection}
 */
function joined(name, parts) {
  const panels = parts.map(
    (own) => own.flatMap(({ vertices }) => vertices).find((each) => each.name === name) ?? { classes: {}, watch: null },
  );
  return {
    name,
    classes: [...new Set(panels.flatMap(({ classes }) => Object.keys(classes).map(Number)))],
    panels,
    templates: Object.assign({}, ...parts.flat().map(({ templates }) => templates)),
  };
}
