// Which exercise is open and how far the reader has come, which is as far as the picture may go.

/** @import { Store } from "../store.js" */

export class ExerciseState {
  /** The panel that the reader has chosen. @type {number | null} */
  chosen = null;
  /** By the exercise's JSON, so that other numbers are another exercise. @type {Map<string, Progress>} */
  tried = new Map();

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** The panel whose update a lesson's open question asks for, if it does. */
  get asked() {
    const question = this.store.payload.lesson?.question;
    return question?.answer === null ? question.exercise : null;
  }

  get open() {
    return this.asked !== null || (this.store.inspecting && this.store.tab === "exercise");
  }

  /** The panels that have one. */
  get offered() {
    return this.store.panels.flatMap((_, number) => (this.store.pageOf(number)?.exercise ? number : []));
  }

  /** For each panel, why it can have none for this vertex, if so. */
  get refusals() {
    const { panels, inspection, connection } = this.store;
    return panels.map(({ refusal }, number) => {
      const course = inspection?.panels[number].classes[this.store.classOf(number)];
      return refusal || course?.noExercise || (connection && inspection && !course ? "This class has no seed." : "");
    });
  }

  get number() {
    const { offered } = this;
    return this.asked ?? offered.find((number) => number === this.chosen) ?? offered[0] ?? 0;
  }

  get current() {
    return this.store.pageOf(this.number)?.exercise ?? null;
  }

  get progress() {
    const key = JSON.stringify(this.current);
    const progress = this.tried.get(key) ?? { done: 0, wrong: 0, shown: [] };
    this.tried.set(key, progress);
    return progress;
  }

  /** Before each frame. Play leaves the exercise, unless a lesson asks it. */
  holdPicture() {
    const { store } = this;
    const { clock } = store;
    if (this.open && clock.playing && this.asked === null) store.set({ tab: "score" });
    if (this.asked !== null) store.tables = false;
    const holding = this.open && !this.refusals.every(Boolean);
    if (holding) {
      const step = this.asked === null ? Math.max(clock.step, 1) : (store.payload.view.step ?? clock.last);
      [clock.time, clock.playing] = [Math.min(step, clock.last), false];
    }
    clock.held = holding ? (this.current?.parts[this.progress.done - 1]?.part ?? "givens") : null;
  }
}
