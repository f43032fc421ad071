// The tab's end of the messages with Python; taco_lib/ui/connection.py is the other.
// One request is under way at a time. It repeats all the edits that Python has not acknowledged, so none is lost.
// Every answer holds a copy of the session. With the edits made since, that is what the browser keeps.

import { decode } from "../wire.js";
import { Copy } from "./copy.js";

/** @import { Store } from "../store.js" */
/** @import { Autosave } from "./autosave.js" */

const RETRY_MS = 2000;
const REST_MS = 200;
const EXPERIMENT_MS = 3000;
const REQUEST_MS = 120_000;
const SLICE_BYTES = 1_000_000; // as much as nginx lets through by default

/** It tells of any change of state with a "change" event. */
export class Connection extends EventTarget {
  /** The server's name for its end. Another one means that it has forgotten the work. */
  id = "";
  /** The name of the last end that had the work. */
  met = "";
  /** Has Streamlit run the page again. */
  rerun = () => {};
  /** @type {ReturnType<typeof import("./streamlit_page.js").watchPage> | undefined} */
  page;
  /** The latest player, and the name of the picture that it has. @type {{page: string, drawn?: string, take(picture: Payload): void, isShown(): boolean} | null} */
  screen = null;
  /** @type {Record<string, Store>} */
  players = {};
  /** Where each page's player was looking. @type {Record<string, Seen>} */
  views = {};
  /** Those that the copy does not have yet. @type {Edit[]} */
  edits = [];
  copy = new Copy();
  /** @type {Answer | null} */
  answer = null;
  numbered = 0;
  acknowledged = 0;
  /** Whether the tab's work is being read from the browser's storage. */
  loading = false;
  /** Whether there is something to tell or to ask that no request has taken yet. */
  due = false;
  /** Ends the request that is under way. @type {AbortController | null} */
  underWay = null;
  /** How many runs of the page there have been, and how many of them the copy is known to follow. */
  calls = 0;
  callsAnswered = 0;
  askedAt = 0;
  rerunAt = -Infinity;
  reporting = false;

  /** @param {(connection: Connection) => Autosave} makeAutosave */
  constructor(makeAutosave) {
    super();
    this.autosave = makeAutosave(this);
    if (this.autosave.earlier) this.load();
  }

  async load() {
    this.loading = true;
    const found = await this.autosave.load();
    if (found) {
      const { work, records } = found;
      Object.assign(this, { edits: work.edits, views: work.views, copy: new Copy(work.copy, records) });
      this.numbered = work.edits.at(-1)?.number ?? work.copy.acknowledged;
    }
    this.loading = false;
    this.changed();
    this.ask();
  }

  get bringingBack() {
    return this.loading || (this.met !== this.id && Boolean(this.copy.whole));
  }

  get unanswered() {
    return this.edits.filter(({ number }) => number > this.acknowledged);
  }

  currentViews() {
    for (const [page, player] of Object.entries(this.players)) this.views[page] = player.seen;
    return this.views;
  }

  /** @param {Omit<Edit, "number">} edit */
  send(edit) {
    const numbered = { ...edit, number: ++this.numbered };
    this.edits.push(numbered);
    this.report();
    return numbered;
  }

  /** Keeps and sends the edits and the views, once the present event has made all of its changes. */
  report() {
    if (this.reporting) return;
    this.reporting = true;
    queueMicrotask(() => {
      this.reporting = false;
      this.autosave.save();
      this.ask();
    });
  }

  /** Resolves once Python has every edit so far, and the view. */
  async settle() {
    const mark = this.send({ page: "explore", opening: "", step: "", kind: "wait", values: [] });
    while (this.bringingBack || this.acknowledged < mark.number)
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  /** Python has run the page. @param {string} id */
  called(id) {
    if (id !== this.id) this.underWay?.abort();
    [this.id, this.rerunAt] = [id, -Infinity];
    this.calls++;
    this.changed();
    this.ask();
  }

  /** Sends the news. What happens meanwhile goes together in the next request. */
  async ask() {
    this.due = true;
    while (this.due && this.id && !this.loading && !this.underWay) {
      const { id } = this;
      const { signal } = (this.underWay = new AbortController());
      this.due = false;
      try {
        if (this.met !== id) await this.restore(id, signal);
        await this.exchange(signal);
      } catch (error) {
        if (!(error instanceof Unanswered)) throw error;
        this.due = true;
        if (id === this.id) return; // `poll` tries again.
      } finally {
        [this.underWay, this.askedAt] = [null, performance.now()];
      }
    }
  }

  /** Sends the edits that wait behind a slow request, because a control of the page is about to look for them. */
  hurry() {
    if (!this.due || !this.underWay || this.met !== this.id || !this.unanswered.length) return;
    this.request({ edits: this.unanswered, views: {} }).catch(() => {}); // The next request repeats them.
  }

  /** @param {AbortSignal} signal */
  async exchange(signal) {
    const screen = this.screen?.isShown() ? this.screen : null;
    const news = { edits: this.unanswered, views: this.currentViews(), keys: [...this.copy.records.keys()] };
    const mail = { ...news, player: screen?.page ?? null, drawn: screen?.drawn ?? "" };
    const { calls } = this;
    /** @type {Answer & Payload} */
    const answer = await this.request(mail, signal);
    const before = this.copy.whole;
    [this.answer, this.acknowledged] = [answer, answer.copy.acknowledged];
    if (this.copy.take(answer.copy, answer.records)) {
      if (before && answer.copy.setAside > before.setAside) this.autosave.setAside("");
      [this.edits, this.callsAnswered] = [this.unanswered, calls];
    } else this.due = true;
    if (answer.scene && screen?.isShown()) {
      screen.drawn = answer.drawn;
      screen.take(answer);
    }
    this.autosave.save();
    this.changed();
  }

  /**
   * Sends the copy, if there is one, to a server that does not have the work.
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async restore(id, signal) {
    const bytes = this.copy.whole ? this.copy.bytes() : new Blob();
    for (let start = 0; start < bytes.size; start += SLICE_BYTES) {
      const slice = bytes.slice(start, start + SLICE_BYTES);
      const { restored, refusal } = await this.request(slice, signal, `?start=${start}&total=${bytes.size}`);
      if (refusal) {
        Object.assign(this, { edits: [], views: {}, players: {}, copy: new Copy() });
        this.autosave.setAside(refusal);
      }
      if (restored || refusal) break;
    }
    [this.met, this.acknowledged] = [id, this.copy.whole?.acknowledged ?? 0];
  }

  /**
   * @param {object} mail
   * @param {AbortSignal} [signal]
   */
  async request(mail, signal, query = "") {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), REQUEST_MS);
    if (signal) signal.onabort = () => limit.abort();
    const body = mail instanceof Blob ? mail : JSON.stringify(mail);
    const options = { method: "POST", body, headers: { "x-connection": this.id }, signal: limit.signal };
    try {
      const response = await fetch(this.page?.mailbox + query, options);
      if (!response.ok) throw new Error(response.statusText);
      const bytes = await response.arrayBuffer();
      signal?.throwIfAborted();
      return decode(new Uint8Array(bytes));
    } catch (cause) {
      throw new Unanswered("Python did not answer.", { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  /** Tries again what failed, and has the page follow the edits. A busy server is left in peace. @param {number} now */
  poll(now) {
    if (this.underWay) return;
    const waited = now - this.askedAt;
    const retrying = this.due && waited > RETRY_MS;
    const behind = retrying || (!this.due && this.answer?.pageIsStale && waited > REST_MS);
    if (behind && this.page?.atRest() && now - this.rerunAt > RETRY_MS) {
      this.rerunAt = now;
      this.rerun();
    }
    if (retrying || (this.answer?.working && waited > EXPERIMENT_MS)) this.ask();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}

class Unanswered extends Error {}
