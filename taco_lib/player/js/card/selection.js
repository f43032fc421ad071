// Which rows the card has in hand. It changes at once and without Python, and every edit names the rows that it showed.

import { shortened } from "../format.js";

/** @import { Store } from "../store.js" */
/** @typedef {Pick<CardView, "selected" | "region" | "queue"> & {offered: string | null}} Held */

const UNFORESEEN = ["search", "find", "rename_class", "merge_class", "delete_class", "name_classes"];

export class CardSelection {
  /** What each step did, and what was in hand then. @type {Map<string, {said: string, rows: string[], held: Held}>} */
  steps = new Map();
  /** @type {Map<string, KnownRow>} */
  known = new Map();
  /** The rows of the region that are to be left alone. @type {Set<string>} */
  unticked = new Set();
  /** In a multi-label table, the classes that are switched on. @type {string[]} */
  switched = [];
  /** What was done last. */
  said = "";
  opening = "";
  /** The id of the last refusal that Python sent. */
  refusal = "";
  /** The queue that the offered row is of. @type {Queue | null} */
  offering = null;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.refusal = store.payload.workspace?.refusal[0] ?? "";
  }

  get card() {
    return /** @type {LabellingCard} */ (this.store.payload.card);
  }

  get view() {
    return /** @type {CardView} */ (this.store.view);
  }

  /** Whether the user chose what is in hand, and no queue did. */
  get picked() {
    return this.view.selected !== null || this.view.region.length > 0;
  }

  get auditing() {
    return this.view.queue === "audit" && !this.picked;
  }

  /** Whether Python has yet to say which rows are in hand, or what the classes are called. */
  get waiting() {
    const unforeseen = (/** @type {Edit} */ { kind, values: [step] }) =>
      kind === "undo" || kind === "redo" ? !this.steps.get(step)?.rows.length : UNFORESEEN.includes(kind);
    const otherQueue = this.offering !== this.view.queue && !this.picked;
    return otherQueue || this.store.picking > 0 || this.store.pending.some(unforeseen);
  }

  /** The region, or else the selected row, or else the one that the queue offers. */
  get rows() {
    const { view, offered } = this.store;
    if (this.waiting) return [];
    if (view.region.length) return view.region.filter((name) => !this.unticked.has(name));
    return [view.selected ?? offered].filter((name) => name !== null);
  }

  /**
   * With those that Python has yet to hear of. These take the spare keys in turn, up to one whose name is a number,
   * since Python chooses that one's key.
   * @returns {CardClass[]}
   */
  get classes() {
    const { keys, spareKeys, counts, keywords } = this.card;
    let spare = [...spareKeys];
    return this.store.sketch.classes.map((entry, number) => {
      if (number >= keys.length && /^[-−+]?\p{Nd}/u.test(entry.name)) spare = [];
      const key = keys[number] ?? spare.shift() ?? "";
      return { ...entry, key, count: counts[number] ?? 0, keywords: keywords[number] ?? null };
    });
  }

  /** Until Python has sent a row, it has the beginning that the picture shows. @param {string} name */
  about(name) {
    const { sketch, scene } = this.store;
    const text = scene.graph.texts?.[sketch.byName.get(name)?.row ?? -1] ?? "";
    return this.known.get(name) ?? { text, line: text, given: "", now: "" };
  }

  /** @param {Partial<CardView>} fields */
  look(fields) {
    this.store.look(fields);
  }

  /** @param {Queue} queue */
  follow(queue) {
    if (queue !== this.view.queue) [this.store.offered, this.offering] = [null, null];
    this.look({ queue, selected: null, region: [] });
  }

  /** Takes in what Python has sent. The offered row stays until it is dealt with, however the offers change. */
  refresh() {
    const { store, card, view } = this;
    const workspace = /** @type {WorkspaceState} */ (store.payload.workspace);
    if (this.opening !== workspace.opening)
      Object.assign(this, { opening: workspace.opening, known: new Map(), said: "", offering: view.queue });
    // `said` is written before Python answers, and must not outlive a refusal.
    if (this.refusal !== (this.refusal = workspace.refusal[0])) this.said = workspace.refusal[1];
    for (const [name, row] of Object.entries(card.rows)) this.known.set(name, row);
    if (card.queue !== view.queue) return;
    if (this.offering !== view.queue) [store.offered, this.offering] = [null, view.queue];
    const unanswered = store.history.done.filter((id) => !workspace.done.includes(id));
    const taken = new Set(unanswered.flatMap((id) => this.steps.get(id)?.rows ?? []));
    const { offered } = store;
    const withdrawn =
      offered === null || !this.known.has(offered) || (!store.pending.length && !card.offers.includes(offered));
    if (withdrawn || taken.has(offered)) store.offered = card.offers.find((name) => !taken.has(name)) ?? null;
  }

  /** Gives the class, or in a multi-label table switches it on or off. @param {string} label */
  choose(label) {
    const { switched } = this;
    if (!this.card.multilabel) this.give([label]);
    else this.switched = switched.includes(label) ? switched.filter((each) => each !== label) : [...switched, label];
  }

  /** @param {string[]} classes none, to remove the label */
  give(classes) {
    const { rows } = this;
    if (!rows.length) return void (this.said = "That did nothing: no text was in hand.");
    const whom = rows.length > 1 ? `${rows.length.toLocaleString("en")} rows` : `row ${rows[0]}`;
    const said = classes.length ? `Labelled ${whom} “${shortened(classes.join(", "), 30)}”` : `Unlabelled ${whom}`;
    if (this.auditing) return this.act("audit_row", [rows[0], classes], said, rows);
    this.act("label_rows", [rows, classes], said, rows);
    if (this.picked) this.look({ selected: null, region: [] });
  }

  /** A row of the audit cannot be skipped: passing over the hard ones would flatter the result. */
  skip() {
    const [row] = this.rows;
    if (this.auditing) this.said = "An audit skips no row. If none of the classes fits, type a new one.";
    else if (row !== undefined && !this.picked) this.act("skip_row", [row], `Skipped row ${row}`, [row]);
  }

  /**
   * @param {string} kind
   * @param {any[]} values
   * @param {string} said
   * @param {string[]} rows those that a queue must no longer offer
   */
  act(kind, values, said, rows = []) {
    const [{ selected, region, queue }, { offered }] = [this.view, this.store];
    this.store.edit(kind, values);
    this.steps.set(this.store.lastStep, { said, rows, held: { selected, region, queue, offered } });
    this.said = said;
  }

  /** What the step had in hand is in hand again. */
  undo() {
    const id = this.store.history.done.at(-1);
    if (!id) return;
    const step = this.steps.get(id);
    this.store.edit("undo");
    this.said = `Undone: ${step?.said ?? "the last change"}`;
    if (!step) return;
    const { offered, ...view } = step.held;
    [this.store.offered, this.offering] = [offered, view.queue];
    this.look(view);
  }

  redo() {
    const id = this.store.history.undone.at(-1);
    if (!id) return;
    const step = this.steps.get(id);
    this.store.edit("redo");
    this.said = step?.said ?? "Redone";
    if (step) this.look({ selected: null, region: [] });
  }
}
