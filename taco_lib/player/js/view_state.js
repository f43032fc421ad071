// What is on show: the part of the player's state that the panels, the inspector and the sliders read.

import { Clock } from "./clock.js";
import { mapPanel } from "./picture/map.js";
import { PendingEdits } from "./session/pending_edits.js";

/** @import { Connection } from "./session/connection.js" */

/** Those that a lesson can hold back. The picture also asks for "words" and "method". */
const CUES = ["second panel", "size", "thickness", "arrows", "votes", "callout", "timeline", "wrong", "disagreement"];

export class ViewState {
  /**
   * @param {Payload} payload
   * @param {Connection | null} connection
   */
  constructor(payload, connection) {
    this.payload = payload;
    this.view = payload.view;
    this.clock = new Clock();
    this.edits = new PendingEdits(connection, payload.workspace);
    /** Without Python, the class that the reader has chosen to have explained. @type {number | null} */
    this.explained = null;
    /** A panel at the stop that a slider is on, until Python has that too. @type {Preview | null} */
    this.preview = null;
    /** Where the two dials were turned to, unless the payload is of that stop. @type {number[] | null} */
    this.dialled = null;
    /** The picture of that stop, if it was sent ahead. @type {DialStop | null} */
    this.dialStop = null;
    /** @type {DialStops | null} */
    this.dialStops = null;
    /** @type {Side} */
    this.side = "lists";
    this.tables = false;
  }

  /** The edits that the scene does not have yet. */
  get pending() {
    return this.edits.list;
  }

  set pending(edits) {
    this.edits.list = edits;
  }

  get scene() {
    return (this.dialStop ?? this.payload).scene;
  }

  /** There are none while a lesson's question is open, since their maps would give its answer away. */
  get dials() {
    const { scene, lesson } = this.payload;
    if (!scene.dials || lesson?.question?.answer === null) return null;
    const waiting = scene.dials.file && !this.dialStop; // Without Python, nothing turns until the stops are loaded.
    return { ...scene.dials, at: (!waiting && this.dialled) || scene.dials.at };
  }

  get step() {
    return this.clock.step;
  }

  /** Whether the card has asked for one large map of the final labels. */
  get alone() {
    return Boolean(this.payload.card?.alone);
  }

  /** @returns {Set<string>} */
  get cues() {
    const cues = new Set(this.alone ? ["words"] : [...(this.payload.lesson?.cues ?? CUES), "words", "method"]);
    if (this.scene.dials) cues.delete("votes"); // The dials give the count.
    if (this.clock.held) cues.delete("timeline"); // It would tell the label that is being worked out.
    return cues;
  }

  /** The panels on show. */
  get panels() {
    const { scene, preview, payload } = this;
    if (payload.card?.alone) return [mapPanel(scene, payload.card)];
    const panels = scene.panels.map((panel, number) => (preview?.number === number ? preview.panel : panel));
    return this.cues.has("second panel") ? panels : [{ ...panels[0], title: panels[0].title.replace(/^Left /, "") }];
  }

  /** Within a step, the picture is still that of the step before, and the step's own caption would not fit it. */
  get underWay() {
    const within = (this.clock.moment.part ?? "scores") !== "scores";
    return within
      ? `Step ${this.step} is under way. The colours are those of step ${this.step - 1}, which it reads.`
      : "";
  }

  /** What a panel's heading says of its run at this step. @param {number} number */
  noteOf(number) {
    const { run } = this.panels[number];
    const stopped = run && run.steps > 1 && this.step > run.steps ? `Stopped at step ${run.steps}` : "";
    return [stopped, run?.notes[Math.min(this.step, run.steps)]].filter(Boolean).join(" · ");
  }

  /** The vertex with the arrows. */
  get watched() {
    return this.view.selected ?? this.view.pinned.at(0) ?? null;
  }

  get inspecting() {
    return this.view.selected !== null && !this.alone && (this.shownSide ?? "working") === "working";
  }

  /** Whether the graph is too crowded to explain itself. A lesson says when it wants the findings and close-ups. */
  get crowded() {
    const { lesson } = this.payload;
    return this.scene.crowded && !this.alone && (!lesson || lesson.opens === "findings");
  }

  /** What the column beside a crowded graph shows, if there is one. @returns {Side | null} */
  get shownSide() {
    const [{ findings }, selected] = [this.scene, this.view.selected !== null];
    if (!this.crowded || this.tables || !(findings || selected)) return null;
    if (this.side === "chain" || this.side === "working") return selected ? this.side : "lists";
    return findings ? this.side : "working";
  }

  /** The chosen vertex among its neighbours. On a walk, the last one stays until Python has sent the next. */
  get chosen() {
    const { closeUps = [], workspace } = this.payload;
    if (!this.crowded || this.view.selected === null) return null;
    return closeUps.find(({ name }) => name === this.view.selected) ?? (workspace && closeUps[0]) ?? null;
  }

  /** The same, while the panels show it in place of the map. */
  get closeUp() {
    return this.shownSide === "chain" ? null : this.chosen;
  }

  get inspection() {
    return (this.dialStop ?? this.payload).inspections.find(({ name }) => name === this.watched);
  }

  /** @param {number} number a panel's */
  watchOf(number) {
    return (this.preview?.number === number ? this.preview.watch : this.inspection?.panels[number].watch) ?? null;
  }

  /** The class that a panel's inspector explains: the chosen one, or the one that leads. @param {number} number */
  classOf(number) {
    const leaders = this.inspection?.panels[number].watch?.leaders;
    return this.explained ?? leaders?.[Math.min(this.step, leaders.length - 1)] ?? -1;
  }

  /** What a panel's inspector says at this step. @param {number} number */
  pageOf(number) {
    const pages = this.inspecting ? this.inspection?.panels[number].classes[this.classOf(number)]?.pages : null;
    return pages?.[Math.min(this.step, pages.length - 1)] ?? null;
  }

  /** There are none while a lesson's question is open, since they would give its answer away. */
  get controls() {
    return (this.payload.lesson?.question?.answer !== null && !this.alone && this.payload.controls) || null;
  }

  /** A panel's parameters, with the values that Python has yet to answer. @param {number} number */
  parametersOf(number) {
    const changes = this.pending.filter(({ kind, values }) => kind === "set_parameter" && values[0] === number);
    return (this.controls?.panels[number] ?? []).map((control) => {
      const change = changes.findLast(({ values }) => values[2] === control.name);
      return /** @type {Control} */ (change ? { ...control, value: change.values[3] } : control);
    });
  }

  /** What a panel's inspector says where it has no page, if the usual words do not fit. @type {(number: number) => string} */
  whyUnexplained = () => "";
}
