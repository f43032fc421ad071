// One player's edits that its scene does not have yet, and what they will do to the history.

import { randomId } from "./autosave.js";

/** @import { Connection } from "./connection.js" */

// These ask for something, and are no step of undo.
const REQUESTS = ["undo", "redo", "find", "search", "explain", "open_example", "move_in_lesson"];

export class PendingEdits {
  /** @type {Edit[]} */
  list = [];
  /** The id of the last step of undo that was made here. */
  lastStep = "";

  /**
   * @param {Pick<Connection, "edits" | "send" | "bringingBack"> | null} connection
   * @param {WorkspaceState} [workspace]
   */
  constructor(connection, workspace) {
    this.connection = connection;
    if (workspace) this.receive(workspace);
  }

  /** Drops the edits that Python has now applied. @param {WorkspaceState} workspace */
  receive(workspace) {
    // A server that has restored the work may lack edits that the one before it had applied.
    const edits = workspace.connection === this.workspace?.connection ? this.list : (this.connection?.edits ?? []);
    /** @type {WorkspaceState | undefined} */
    this.workspace = workspace;
    this.list = edits.filter(
      ({ page, kind, number }) => page === workspace.page && kind !== "wait" && number > workspace.acknowledged,
    );
  }

  /** Those that were made to the graph that is open. */
  get toOpenGraph() {
    return this.list.filter(({ opening }) => opening === this.workspace?.opening);
  }

  /** The ids of the steps that undo and redo would take, the next last, once Python has every edit. */
  get history() {
    const [done, undone] = [[...(this.workspace?.done ?? [])], [...(this.workspace?.undone ?? [])]];
    for (const { kind, step } of this.list) {
      if (kind === "undo") undone.push(...done.splice(-1));
      else if (kind === "redo") done.push(...undone.splice(-1));
      else if (step && step !== done.at(-1)) [done[done.length], undone.length] = [step, 0];
    }
    return { done, undone };
  }

  /**
   * Sends an edit to Python, if there is one to take it.
   * @param {string} kind
   * @param {any[]} [values]
   * @param {boolean} [joined] undo takes it back together with the edit before it
   */
  add(kind, values = [], joined = false) {
    const { connection, workspace } = this;
    if (!connection || !workspace || connection.bringingBack) return null;
    if (kind === "undo" || kind === "redo") values = this.history[kind === "undo" ? "done" : "undone"].slice(-1);
    const step = REQUESTS.includes(kind) ? "" : (this.lastStep = joined ? this.lastStep : randomId());
    const edit = connection.send({ page: workspace.page, opening: workspace.opening, step, kind, values });
    this.list.push(edit);
    return edit;
  }
}
