// The player's state. Parts read it, change it through its methods, and redraw once a frame on what it has touched.

import { Clock, prefersStillness } from "./clock.js";
import { ExerciseState } from "./exercise/state.js";
import { clamp } from "./format.js";
import { Frames } from "./frames.js";
import { boxAround, zoomed } from "./picture/camera.js";
import { ViewState } from "./view_state.js";
import { Viewport } from "./viewport.js";
import { makeSketch, sketchEdit } from "./sketch.js";

/** @import { Connection } from "./session/connection.js" */

export const MAX_PINNED = 5;
/** @type {Tab[]} */
const TABS = ["score", "trust", "step by step", "course"];

export class Store extends ViewState {
  /**
   * @param {Payload} payload
   * @param {Connection | null} connection the way to Python; the offline player has none
   */
  constructor(payload, connection) {
    super(payload, connection);
    this.connection = connection;
    /** The row that Label next shows. @type {string | null} */
    this.offered = null;
    /** How many choices of rows, made elsewhere on the page, Python has yet to answer. */
    this.picking = 0;
    this.sketch = makeSketch(payload.scene, this.pending);
    this.viewport = new Viewport(this.sketch.vertices);
    this.clock.onMove = () => {
      if (!this.clock.playing) this.connection?.autosave.saveSoon();
      this.touch("step");
    };
    this.clock.last = payload.scene.lastStep;
    /** @type {Tool} */
    this.tool = "inspect";
    /** The class that the Seed tool paints. */
    this.brush = 0;
    /** The vertex under the pointer, in both panels. @type {string | null} */
    this.hover = null;
    /** The two ends of an edge to light up. @type {string[] | null} */
    this.lit = null;
    /** A line being drawn, as points of the plane: a lasso or a new edge. @type {number[][]} */
    this.trail = [];
    /** Which parts are open. */
    this.tuning = this.more = this.presenting = false;
    /** Whether μ and σ are written at the vertices. */
    this.numbers = false;
    /** The place of the finding under the pointer. @type {number[] | null} */
    this.pointed = null;
    /** @type {Tab} */
    this.tab = "score";
    /** Whether the inspector lists every row. */
    this.expanded = false;
    /** While a dial is held: whether it has made an edit, which the later ones join. @type {{sent: boolean} | null} */
    this.dialDrag = null;
    this.message = "";
    /** @type {Theme} */
    this.theme = { paper: [255, 255, 255], ink: [0, 0, 0], dark: false, font: "sans-serif" };
    /** @type {(topics: Set<Topic>) => void} */
    this.render = () => {};
    this.frames = new Frames(
      this.clock,
      () => this.inParts,
      (topics) => {
        this.exercise.holdPicture();
        this.render(topics);
      },
    );
    this.exercise = new ExerciseState(this);
    this.messageTimer = 0;
    this.opened();
    const seen = connection?.currentViews()[payload.workspace?.page ?? ""];
    const returning = seen && seen.id === payload.workspace?.viewId;
    this.adopt(returning ? seen.view : payload.view);
    if (returning) this.offered = seen.offered;
    else this.autoplay();
  }

  get drawing() {
    return this.editable && this.tool !== "inspect";
  }

  /** The offered row, where the map rings it. An audited row's colour would sway the reader. */
  get marked() {
    const { selected, region, queue } = /** @type {CardView} */ (this.view);
    const picked = selected !== null || region.length > 0;
    return this.alone && !this.presenting && !picked && queue !== "audit" ? this.offered : null;
  }

  get editable() {
    return this.payload.workspace?.page === "explore";
  }

  /** How much larger than usual type and vertices are. */
  get unit() {
    return this.presenting ? 1.35 : 1;
  }

  /** @returns {Seen} */
  get seen() {
    const ended = this.clock.playing || this.step >= this.scene.lastStep;
    const view = { ...this.view, step: ended && !this.inspecting ? null : this.step, camera: this.camera };
    const { viewId = "", opening = "" } = this.payload.workspace ?? {};
    return { id: viewId, opening, view, offered: this.offered };
  }

  get camera() {
    return this.viewport.camera;
  }

  get home() {
    return this.viewport.home;
  }

  get history() {
    return this.edits.history;
  }

  get lastStep() {
    return this.edits.lastStep;
  }

  /** Whether a step is taken in parts: while the inspector shows pseudocode. */
  get inParts() {
    if (!this.inspecting || this.tab !== "step by step") return false;
    if (!this.inspection) return this.clock.inParts;
    return this.inspection.panels.some(({ classes }) =>
      Object.values(classes).some(({ pages }) => pages.some((page) => page?.pseudocode.length)),
    );
  }

  /**
   * Takes new results. The camera and the step stay unless other work was opened, and the selection unless Python set it.
   * @param {Payload} payload
   */
  receive(payload) {
    const [{ workspace: old, scene: before }, { workspace, scene }] = [this.payload, payload];
    if (!old || !workspace || !this.connection) return;
    const [another, restored] = [workspace.opening !== old.opening, workspace.connection !== old.connection];
    this.payload = payload;
    this.edits.receive(workspace);
    if (!this.dialDrag && !this.edits.toOpenGraph.some(({ kind }) => kind === "turn_dials")) this.dialled = null;
    this.showDialled();
    const { clock, preview } = this;
    if (clock.time >= before.lastStep || (scene.lastStep !== before.lastStep && !clock.playing))
      clock.time = scene.lastStep;
    [clock.time, clock.last] = [Math.min(clock.time, scene.lastStep), scene.lastStep];
    if (another || (!preview?.held && !this.pending.length)) this.preview = null;
    if (!preview && !clock.playing) clock.ease();
    this.brush = clamp(this.brush, 0, this.sketch.classes.length - 1);
    if (another) this.opened();
    if (another || restored) this.adopt(payload.view);
    else if (workspace.viewId !== old.viewId) this.adopt({ ...payload.view, step: this.step, camera: this.camera });
    if (workspace.refusal[0] !== old.refusal[0]) this.say(workspace.refusal[1]);
    if (another) this.autoplay();
    this.touch("scene");
  }

  /** Starts afresh, for another graph. */
  opened() {
    this.dialled = this.dialStop = null;
    this.viewport.home = boxAround(this.sketch.vertices);
    const { lesson } = this.payload;
    this.clock.playing = false;
    this.exercise.tried.clear();
    if (lesson) this.tuning = lesson.opens === "parameters";
    if (lesson) this.tab = TABS.find((tab) => tab === lesson.opens) ?? "score";
    this.tool = this.editable && !this.sketch.vertices.length ? "vertex" : "inspect";
    Object.assign(this, {
      hover: null,
      lit: null,
      pointed: null,
      side: "lists",
      trail: [],
      message: "",
      offered: null,
    });
  }

  /** @param {View} view */
  adopt(view) {
    this.view = { ...view };
    this.viewport.camera = view.camera ?? this.home;
    if (!this.clock.playing) this.clock.time = Math.min(view.step ?? Infinity, this.scene.lastStep);
    this.viewport.bringIntoView(this.sketch.byName.get(view.selected ?? ""));
  }

  /** Has the parts redrawn in the next frame. @param {Topic} topic */
  touch(topic) {
    this.frames.touch(topic);
  }

  /** Plays from the start, if the work asks for it. For a reader who wants less motion, the first screen waits there. */
  autoplay() {
    const { workspace, lesson, tour } = this.payload;
    if (!(workspace?.autoplay || lesson?.plays) || this.clock.playing) return;
    if (!prefersStillness()) this.clock.toggle();
    else if (tour?.fresh) this.clock.seek(0);
  }

  /** @param {Partial<View>} fields */
  look(fields) {
    Object.assign(this.view, fields);
    this.lit = null;
    this.connection?.report();
    this.touch("look");
  }

  /** @param {string | null} name */
  select(name) {
    if (name === this.view.selected || this.exercise.asked !== null) return;
    if (name !== null) this.tables = false;
    if (name === null && this.side !== "chart") this.side = "lists";
    [this.expanded, this.explained] = [false, null];
    this.viewport.bringIntoView(this.sketch.byName.get(name ?? ""));
    this.look(name === null ? { selected: null } : { selected: name, region: [] });
  }

  /** @param {Partial<Pick<Store, "tool" | "brush" | "tables" | "tuning" | "more" | "presenting" | "tab" | "expanded" | "explained" | "picking" | "numbers" | "side">>} fields */
  set(fields) {
    Object.assign(this, fields, { trail: [] });
    if (fields.tab) this.side = "working";
    this.touch("look");
  }

  /** @param {Tool} tool */
  take(tool) {
    if (tool !== "inspect") this.select(null);
    this.set({ tool });
  }

  /** @param {Preview | null} preview */
  showAhead(preview) {
    this.preview = preview;
    this.touch("look");
  }

  /**
   * @param {number} number a panel's
   * @param {string} name
   * @param {Control["value"]} value
   * @param {boolean} [joined] as for `edit`
   */
  setParameter(number, name, value, joined) {
    this.edit("set_parameter", [number, this.scene.panels[number].method, name, value], joined);
  }

  /**
   * @param {number[]} at as in `Dials`
   * @param {boolean} [held] the drag goes on, so Python is told only of a stop that was not sent ahead
   */
  turnDials(at, held = false) {
    this.dialled = String(at) === String(this.payload.scene.dials?.at) && !this.connection ? null : at;
    this.showDialled();
    this.clock.last = this.scene.lastStep;
    this.clock.seek(Infinity); // The maps are of the last step.
    const [sent, sending] = [Boolean(this.dialDrag?.sent), !held || !this.dialStop];
    if (sending) this.edit("turn_dials", at, sent);
    this.dialDrag = held ? { sent: sent || sending } : null;
  }

  /** Draws the stop that the dials are at. In the app, a watched vertex's arrows and working must come from Python. */
  showDialled() {
    const { dialStops, payload } = this;
    const usable = dialStops?.key === payload.scene.dials?.key && !(this.connection && this.watched !== null);
    const stop = usable && dialStops?.stops[String(this.dialled)];
    this.dialStop = stop ? { ...stop, scene: { ...payload.scene, ...stop.scene } } : null;
    this.sketch = makeSketch(this.scene, this.edits.toOpenGraph);
    if (this.view.selected !== null && !this.sketch.byName.has(this.view.selected) && stop) this.select(null);
    this.touch("scene");
  }

  /** A copy that later edits do not reach, without what the pointer is at. @returns {Store} */
  still() {
    const own = {
      view: { ...this.view },
      hover: null,
      lit: null,
      pointed: null,
      trail: [],
      offered: null,
      tool: "inspect",
    };
    return Object.assign(Object.create(Store.prototype), this, own, {
      clock: Object.assign(new Clock(), this.clock),
      viewport: Object.assign(new Viewport([]), this.viewport),
    });
  }

  /** @param {number[]} camera */
  aim(camera) {
    if (!this.viewport.aim(camera)) return;
    this.connection?.autosave.saveSoon();
    this.touch("camera");
  }

  /**
   * @param {number} factor
   * @param {number[]} [about]
   */
  zoom(factor, about) {
    this.aim(zoomed(this.camera, factor, about));
  }

  fit() {
    this.viewport.home = boxAround(this.sketch.vertices);
    this.aim(this.home);
  }

  /**
   * Sends an edit to Python, and shows it meanwhile.
   * @param {string} kind
   * @param {any[]} [values]
   * @param {boolean} [joined] undo takes it back together with the edit before it
   */
  edit(kind, values = [], joined = false) {
    const edit = this.edits.add(kind, values, joined);
    if (!edit) return;
    sketchEdit(this.sketch, edit);
    if (kind === "explain") return;
    if (this.message) this.say("");
    this.touch(edit.step ? "scene" : "pending");
  }

  /** @param {string} message */
  say(message) {
    this.message = message;
    clearTimeout(this.messageTimer);
    if (message) this.messageTimer = setTimeout(() => this.say(""), 8000);
    this.touch("look");
  }
}
