// The tab's end of the messages with Python; taco_lib/ui/connection.py is the other.
// Every message repeats all the edits that Python has not acknowledged, so none is lost however fast they come.
// Every answer holds a copy of the session. With the edits made since, that is what the browser keeps.

import { decode } from "../wire.js";
import { Copy } from "./copy.js";
import { Autosave, randomId } from "./autosave.js";

/** @import { Store } from "../store.js" */

const RESEND_MS = 4000;
const REST_MS = 200;
const POLL_MS = 3000;
const REQUEST_MS = 120_000;
const SLICE_BYTES = 3_000_000;

/** The one connection of this tab, which the components of all pages share. @returns {Connection} */
export function tabConnection() {
  const shared = /** @type {{tacoLabConnection?: Connection}} */ (globalThis);
  return (shared.tacoLabConnection ??= new Connection());
}

/** It tells of any change of state with a "change" event. */
export class Connection extends EventTarget {
  /** The server's name for its end. Another one means that it has forgotten the work. */
  id = "";
  /** @type {Set<string>} */
  formerIds = new Set();
  /** Sends a message that reruns the page. @type {(mail: object) => void} */
  channel = () => {};
  /** The page whose player is on show. @type {() => string | null} */
  onShow = () => null;
  /** The latest for each page. @type {Record<string, Payload>} */
  pictures = {};
  /** @type {{atRest(): boolean} | undefined} */
  page;
  /** @type {Record<string, Store>} */
  players = {};
  /** Where each page's player was looking. @type {Record<string, Seen>} */
  views = {};
  /** Those that the copy does not have yet. @type {Edit[]} */
  edits = [];
  copy = new Copy();
  autosave = new Autosave(this);
  /** @type {Answer | null} */
  answer = null;
  /** Answers that came while the tab's work was being read. @type {Answer[] | null} */
  early = null;
  /** @type {{token: string, bytes: Blob, sent: number} | null} */
  restoring = null;
  numbered = 0;
  acknowledged = 0;
  serial = 0;
  postedAt = 0;
  reporting = false;
  /** How many calls of `ask` are not answered yet. */
  asking = 0;

  constructor() {
    super();
    setInterval(() => this.poll(), 50);
    if (!this.autosave.earlier) return;
    this.early = [];
    this.autosave.load().then((found) => {
      if (found) {
        const { work, records } = found;
        Object.assign(this, { edits: work.edits, views: work.views, copy: new Copy(work.copy, records) });
        this.numbered = work.edits.at(-1)?.number ?? work.copy.acknowledged;
      }
      const answers = this.early ?? [];
      this.early = null;
      answers.forEach((answer) => this.receive(answer));
      this.changed();
    });
  }

  get bringingBack() {
    return Boolean(this.early || this.restoring);
  }

  get unanswered() {
    return this.edits.filter(({ number }) => number > this.acknowledged);
  }

  /** Whether the server of this name has the tab's work. @param {string} id */
  isWith(id) {
    return id === this.id && !this.bringingBack;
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

  /** Pictures come by two ways, so one can overtake another. @param {Payload} payload */
  takePicture(payload) {
    const { page, connection } = /** @type {WorkspaceState} */ (payload.workspace);
    const last = this.pictures[page];
    const overtaken = last?.workspace?.connection === connection && (last.drawn ?? 0) >= (payload.drawn ?? 0);
    if (!overtaken && !this.formerIds.has(connection)) this.pictures[page] = payload;
  }

  /** @param {Answer} answer */
  receive(answer) {
    if (this.early) return void this.early.push(answer);
    if (this.formerIds.has(answer.id)) return;
    if (answer.id !== this.id) this.meet(answer);
    if (this.restoring) this.goOnRestoring(answer);
    else if (answer.number > (this.answer?.number ?? 0)) {
      this.answer = answer;
      this.acknowledged = answer.copy.acknowledged;
      const before = this.copy.whole;
      if (this.copy.take(answer.copy, answer.records)) {
        if (before && answer.copy.setAside > before.setAside) this.autosave.setAside("");
        this.edits = this.unanswered;
        this.autosave.save();
      } else if (answer.serial === this.serial) this.ask();
    }
    this.changed();
  }

  /** @param {Answer} answer from a server that has restored the work, or else knows nothing of it */
  meet({ id, restore }) {
    this.formerIds.add(this.id);
    Object.assign(this, { id, answer: null, acknowledged: this.copy.whole?.acknowledged ?? 0 });
    if (restore.done && restore.token === this.restoring?.token) {
      // Streamlit sends a component's last message again with every rerun, so a large slice must be replaced.
      const large = this.restoring.bytes.size > 50_000;
      this.restoring = null;
      if (large) this.post();
    } else if (this.copy.whole) {
      this.restoring = { token: randomId(), bytes: this.copy.bytes(this.currentViews()), sent: -1 };
      this.players = {};
    }
    if (!this.restoring && this.unanswered.length) this.post();
  }

  /** @param {Answer} answer */
  goOnRestoring({ restore }) {
    const { restoring } = this;
    if (!restoring) return;
    const mine = restore.token === restoring.token;
    if (mine && restore.refusal) {
      Object.assign(this, { restoring: null, edits: [], views: {}, acknowledged: 0, copy: new Copy() });
      this.autosave.setAside(restore.refusal);
      return this.post();
    }
    const received = mine ? restore.received : 0;
    if (received <= restoring.sent || received >= restoring.bytes.size) return;
    restoring.sent = received;
    this.post();
  }

  /** @param {object} [content] */
  mail(content = { edits: this.unanswered, views: this.currentViews(), missing: this.copy.missing }) {
    this.postedAt = performance.now();
    return { to: this.id, serial: ++this.serial, player: this.onShow(), ...content };
  }

  /** @param {object} mail */
  async request(mail) {
    const [body, headers, signal] = [
      JSON.stringify(mail),
      { "x-connection": this.id },
      AbortSignal.timeout(REQUEST_MS),
    ];
    const response = await fetch("taco-lab-mail", { method: "POST", body, headers, signal });
    if (!response.ok) throw new Error(response.statusText);
    return decode(new Uint8Array(await response.arrayBuffer()));
  }

  /** Sends the news in a request of its own. What happens meanwhile goes together in the next. */
  async ask() {
    if (!this.id || this.bringingBack || this.asking++) return;
    try {
      const answer = await this.request(this.mail());
      if (answer.scene) this.takePicture(answer);
      this.receive(answer);
    } catch {
      if (!this.restoring) this.post();
    }
    const again = this.asking > 1;
    this.asking = 0;
    if (again) this.ask();
  }

  /** Sends the news, or a slice of the work that is being brought back, with a rerun of the page. */
  post() {
    if (!this.id || this.early) return;
    if (!this.restoring) return this.channel(this.mail());
    const { token, bytes, sent: start } = this.restoring;
    const reader = new FileReader();
    reader.onload = () =>
      this.channel(
        this.mail({ restore: { token, start, total: bytes.size, data: String(reader.result).split(",")[1] } }),
      );
    reader.readAsDataURL(bytes.slice(start, start + SLICE_BYTES));
    this.postedAt = performance.now();
  }

  /** A dropped connection swallows messages without a word. A busy server is left in peace. */
  poll() {
    const [{ answer }, waited] = [this, performance.now() - this.postedAt];
    if (!this.page?.atRest()) return;
    if (this.restoring || (answer?.serial ?? 0) < this.serial) {
      if (waited > RESEND_MS) this.post();
    } else if (answer?.pageIsStale && waited > REST_MS) this.post();
    else if (answer?.working && waited > POLL_MS) this.ask();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
