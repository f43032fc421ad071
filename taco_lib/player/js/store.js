// The player's state. Parts read it, change it through its methods, and redraw once a frame on what it has touched.

import { Clock, prefersStillness } from "./clock.js";
import { clamp } from "./format.js";
import { boxAround, zoomed } from "./picture/camera.js";
import { randomId } from "./session/autosave.js";
import { ViewState } from "./view_state.js";
import { makeSketch, sketchEdit } from "./sketch.js";

/** @import { Connection } from "./session/connection.js" */

// These ask for something, and are no step of undo.
const REQUESTS = ["undo", "redo", "find", "search", "explain", "open_example", "move_in_lesson"];

export const MAX_PINNED = 5;

export class Store extends ViewState {
  /**
   * @param {Payload} payload
   * @param {Connection | null} connection the way to Python; the offline player has none
   */
  constructor(payload, connection) {
    super(payload);
    this.connection = connection;
    this.pending = this.unanswered(connection?.edits ?? []);
    /** The id of the last step of undo that was made here. */
    this.lastStep = "";
    /** The row that Label next shows. @type {string | null} */
    this.offered = null;
    /** How many choices of rows, made elsewhere on the page, Python has yet to answer. */
    this.picking = 0;
    this.sketch = makeSketch(payload.scene, this.pending);
    this.home = boxAround(this.sketch.vertices);
    this.camera = this.home;
    this.clock.onMove = () => {
      if (!this.clock.playing) this.connection?.autosave.saveSoon();
      this.touch("step");
    };
    this.clock.last = payload.scene.lastStep;
    /** @type {Tool} */
    this.tool = "inspect";
    /** The class that the Seed tool paints. */
    this.brush = 0;
    this.nextName = 1;
    /** The vertex under the pointer, in both panels. @type {string | null} */
    this.hover = null;
    /** The two ends of an edge to light up. @type {string[] | null} */
    this.lit = null;
    /** A line being drawn, as points of the plane: a lasso or a new edge. @type {number[][]} */
    this.trail = [];
    /** Which parts are open. */
    this.tables = this.tuning = this.more = this.presenting = false;
    /** Whether the first screen is still untouched, and so keeps a few controls back. */
    this.welcoming = Boolean(payload.tour?.fresh);
    /** @type {Tab} */
    this.tab = "score";
    /** Whether the inspector lists every row. */
    this.expanded = false;
    this.message = "";
    /** @type {Theme} */
    this.theme = { paper: [255, 255, 255], ink: [0, 0, 0], dark: false, font: "sans-serif" };
    /** @type {(topics: Set<Topic>) => void} */
    this.render = () => {};
    /** @type {Set<Topic>} */
    this.touched = new Set();
    this.frame = 0;
    this.lastTick = 0;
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

  /** The ids of the steps that undo and redo would take, the next last, once Python has every edit. */
  get history() {
    const [done, undone] = [[...(this.payload.workspace?.done ?? [])], [...(this.payload.workspace?.undone ?? [])]];
    for (const { kind, step } of this.pending) {
      if (kind === "undo") undone.push(...done.splice(-1));
      else if (kind === "redo") done.push(...undone.splice(-1));
      else if (step && step !== done.at(-1)) [done[done.length], undone.length] = [step, 0];
    }
    return { done, undone };
  }

  /** @param {Edit[]} edits */
  unanswered(edits) {
    const { page, acknowledged = 0 } = this.payload.workspace ?? {};
    return edits.filter((edit) => edit.page === page && edit.kind !== "wait" && edit.number > acknowledged);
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
    this.pending = this.unanswered(restored ? this.connection.edits : this.pending);
    this.sketch = makeSketch(
      scene,
      this.pending.filter(({ opening }) => opening === workspace.opening),
    );
    const { clock, preview } = this;
    if (clock.time >= before.lastStep || (scene.lastStep !== before.lastStep && !clock.playing))
      clock.time = scene.lastStep;
    [clock.time, clock.last] = [Math.min(clock.time, scene.lastStep), scene.lastStep];
    if (another || (!preview?.held && !this.pending.length)) this.preview = null;
    if (!preview && !clock.playing) clock.ease();
    this.brush = clamp(this.brush, 0, this.sketch.classes.length - 1);
    this.nextName = Math.max(this.nextName, scene.graph.nextName);
    if (another) this.opened();
    if (another || restored) this.adopt(payload.view);
    else if (workspace.viewId !== old.viewId) this.adopt({ ...payload.view, step: this.step, camera: this.camera });
    if (workspace.refusal[0] !== old.refusal[0]) this.say(workspace.refusal[1]);
    if (another) this.autoplay();
    this.touch("scene");
  }

  /** Starts afresh, for another graph. */
  opened() {
    this.home = boxAround(this.sketch.vertices);
    this.nextName = this.scene.graph.nextName;
    const { lesson, tour } = this.payload;
    this.welcoming &&= Boolean(tour?.fresh);
    this.clock.playing = false;
    if (lesson) this.tuning = lesson.opens === "parameters";
    if (lesson) this.tab = lesson.opens === null || lesson.opens === "parameters" ? "score" : lesson.opens;
    this.tool = this.editable && !this.sketch.vertices.length ? "vertex" : "inspect";
    Object.assign(this, { hover: null, lit: null, trail: [], message: "", offered: null });
  }

  /** @param {View} view */
  adopt(view) {
    this.view = { ...view };
    this.camera = view.camera ?? this.home;
    if (!this.clock.playing) this.clock.time = Math.min(view.step ?? Infinity, this.scene.lastStep);
    this.bringIntoView(view.selected);
  }

  /** @param {string | null} name */
  bringIntoView(name) {
    const [vertex, [x, y, width, height]] = [this.sketch.byName.get(name ?? ""), this.camera];
    const reach = Math.max(width, height) * 0.55;
    if (vertex && Math.max(Math.abs(vertex.x - x), Math.abs(vertex.y - y)) > reach) {
      this.camera = [vertex.x, vertex.y, width, height];
    }
  }

  /** @param {Topic} topic */
  touch(topic) {
    this.touched.add(topic);
    this.frame ||= requestAnimationFrame((now) => this.tick(now));
  }

  /** @param {number} now */
  tick(now) {
    const { clock } = this;
    const inPseudocode = this.inspecting && this.tab === "step by step";
    const coded = () =>
      this.inspection?.panels.some(({ classes }) =>
        Object.values(classes).some(({ pages }) => pages.some((page) => page?.pseudocode.length)),
      );
    clock.takeInParts(inPseudocode && (this.inspection ? Boolean(coded()) : clock.inParts));
    const easing = clock.eased < 1;
    const moving = clock.pass(this.lastTick ? clamp((now - this.lastTick) / 1000, 0, 0.25) : 0);
    const topics = this.touched;
    if (easing && clock.eased === 1) topics.add("eased");
    [this.touched, this.frame, this.lastTick] = [new Set(), 0, moving ? now : 0];
    this.render(topics);
    if (moving) this.touch("paint");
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
    [this.lit, this.welcoming] = [null, false];
    this.connection?.report();
    this.touch("look");
  }

  /** @param {string | null} name */
  select(name) {
    if (name === this.view.selected) return;
    if (name !== null) this.tables = false;
    [this.expanded, this.explained] = [false, null];
    this.bringIntoView(name);
    this.look(name === null ? { selected: null } : { selected: name, region: [] });
  }

  /** @param {Partial<Pick<Store, "tool" | "brush" | "tables" | "tuning" | "more" | "presenting" | "tab" | "expanded" | "explained" | "picking">>} fields */
  set(fields) {
    Object.assign(this, fields, { trail: [], welcoming: false });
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

  /** A copy that later edits do not reach, without what the pointer is at. @returns {Store} */
  still() {
    const own = { view: { ...this.view }, hover: null, lit: null, trail: [], offered: null, tool: "inspect" };
    return Object.assign(Object.create(Store.prototype), this, own, { clock: Object.assign(new Clock(), this.clock) });
  }

  /** @param {number[]} camera */
  aim(camera) {
    const zoom = this.home[2] / camera[2];
    if (zoom < 0.02 || zoom > 500) return;
    this.camera = camera;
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
    this.home = boxAround(this.sketch.vertices);
    this.aim(this.home);
  }

  /**
   * Sends an edit to Python, and shows it meanwhile.
   * @param {string} kind
   * @param {any[]} [values]
   * @param {boolean} [joined] undo takes it back together with the edit before it
   */
  edit(kind, values = [], joined = false) {
    const { connection, payload } = this;
    if (!connection || !payload.workspace || connection.bringingBack) return;
    if (kind === "undo" || kind === "redo") values = this.history[kind === "undo" ? "done" : "undone"].slice(-1);
    const step = REQUESTS.includes(kind) ? "" : (this.lastStep = joined ? this.lastStep : randomId());
    const edit = connection.send({
      page: payload.workspace.page,
      opening: payload.workspace.opening,
      step,
      kind,
      values,
    });
    this.pending.push(edit);
    sketchEdit(this.sketch, edit);
    if (kind === "explain") return;
    if (this.message) this.say("");
    this.touch(step ? "scene" : "pending");
  }

  /**
   * Adds a vertex with the next free number as its name, and returns that.
   * @param {number[]} point
   */
  addVertex(point) {
    while (this.sketch.byName.has(String(this.nextName))) this.nextName++;
    const name = String(this.nextName++);
    this.edit("add_vertex", [name, ...point]);
    return name;
  }

  /** @param {string} message */
  say(message) {
    this.message = message;
    clearTimeout(this.messageTimer);
    if (message) this.messageTimer = setTimeout(() => this.say(""), 8000);
    this.touch("look");
  }
}
