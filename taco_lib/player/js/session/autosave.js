// Keeps this tab's work in the browser, finds it again after a reload, and knows when it is not safe to leave.

import { isWanted, readWork, tidyWorks, writeWork } from "./database.js";

/** @import { Connection } from "./connection.js" */

const TAB_KEY = "taco-lab-work";
const VIEW_REST_MS = 300;

export function randomId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * The ids of the work that a reload of this tab brings back, the latest first.
 * @param {string[]} [ids] to set them
 * @returns {string[]}
 */
function tabWork(ids) {
  try {
    if (ids) sessionStorage.setItem(TAB_KEY, ids.join());
    return sessionStorage.getItem(TAB_KEY)?.split(",").filter(Boolean) ?? [];
  } catch {
    return []; // The browser forbids storage, and the first attempt to save will say so.
  }
}

/** @returns {Pick<BroadcastChannel, "onmessage" | "postMessage">} */
function otherTabs() {
  try {
    return new BroadcastChannel("taco-lab");
  } catch {
    return { onmessage: null, postMessage() {} }; // The browser forbids storage, so no tab has any work.
  }
}

export class Autosave {
  id = randomId();
  earlier = tabWork().length > 0;
  /** The work that this one goes on from. */
  replaced = "";
  /** The keys of the records that are stored. @type {Set<string>} */
  written = new Set();
  writing = 0;
  /** Why the work is not being kept. */
  failure = "";
  /** Why earlier work could not be brought back. */
  refusal = "";
  /** Whether this tab's work had gone, as when another tab continued it. */
  movedAway = false;
  leaving = false;
  timer = 0;
  /** Whether the browser has promised not to delete stored work by itself. Null until it is asked. @type {boolean | null} */
  lasting = null;
  /** Hears which works other tabs have open, and when one of them has deleted this one. */
  tabs = otherTabs();
  /** @type {Set<string>} */
  openElsewhere = new Set();

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    this.tabs.onmessage = ({ data }) => {
      if (data.asking) this.tabs.postMessage({ open: this.id });
      if (data.deleted === this.id) this.save(true);
      if (data.open) this.openElsewhere.add(data.open);
    };
    addEventListener("pagehide", () => this.save());
    addEventListener("beforeunload", (event) => this.atRisk && event.preventDefault());
  }

  get atRisk() {
    const { copy, edits, answer, calls, callsAnswered } = this.connection;
    const wanted = answer?.copy && isWanted({ copy: answer.copy, edits });
    return Boolean(
      wanted && !this.leaving && (this.failure || this.writing || copy.missing.length || callsAnswered < calls),
    );
  }

  async load() {
    const found = await readWork(tabWork()).catch(() => null);
    this.replaced = found?.work.id ?? "";
    this.movedAway = !found;
    return found;
  }

  /** @param {boolean} [anew] what was stored has gone */
  async save(anew = false) {
    const { connection, replaced } = this;
    const { whole: copy, records } = connection.copy;
    if (!copy || connection.bringingBack || this.leaving) return;
    const views = connection.currentViews();
    const work = {
      version: 1,
      id: this.id,
      time: Date.now(),
      path: location.pathname,
      copy,
      edits: connection.edits,
      views,
    };
    const before = anew ? new Set() : this.written;
    const now = (this.written = new Set(copy.keys));
    const added = [...records].filter(([key]) => now.has(key) && !before.has(key));
    tabWork([this.id, replaced]);
    this.writing += added.length;
    try {
      if (!(await writeWork(work, added, replaced)) && before.size) await this.save(true);
      if (replaced) this.tabs.postMessage({ deleted: replaced });
      if ([...before].some((key) => !now.has(key))) await tidyWorks();
      if (this.written.size >= now.size) [this.failure, this.replaced] = ["", ""];
      if (this.lasting === null && isWanted(work)) this.askToKeep();
    } catch (error) {
      this.written = new Set();
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.failure = full ? "its storage is full" : "it does not allow this page to store anything";
    }
    this.writing -= added.length;
    connection.changed();
  }

  /** Firefox puts the question to the user, so it waits until there is work to lose. */
  async askToKeep() {
    this.lasting = false;
    this.lasting = Boolean(await navigator.storage?.persist?.().catch(() => false));
    this.connection.changed();
  }

  /** For steps and zooms, which come many at a time. */
  saveSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), VIEW_REST_MS);
  }

  /** Leaves the stored work as it is, and goes on under another id. @param {string} refusal */
  setAside(refusal) {
    Object.assign(this, { id: randomId(), replaced: "", written: new Set(), refusal });
  }

  /** The works that are worth offering, the latest first. */
  async list() {
    this.openElsewhere.clear();
    this.tabs.postMessage({ asking: true });
    const [works] = await Promise.all([tidyWorks().catch(() => []), new Promise((done) => setTimeout(done, 150))]);
    return works.filter(isWanted);
  }

  /** Loads the page again with that work, or with none. This tab's own stays stored. @param {Work} [work] */
  switchTo(work) {
    if (this.atRisk && !confirm("This tab's work is not kept, and will be lost. Go on?")) return;
    this.leaving = true;
    tabWork(work ? [work.id] : []);
    location.replace(work?.path ?? location.pathname);
  }

  /** @param {string} id */
  async delete(id) {
    this.leaving = id === this.id;
    await tidyWorks(id);
    this.tabs.postMessage({ deleted: id });
    if (this.leaving) this.switchTo();
  }
}
