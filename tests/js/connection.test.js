import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";

import { Connection } from "../../taco_lib/player/js/session/connection.js";

/** One part of taco_lib/player/wire.py's format. Every record has the same one byte. */
function encode(data) {
  const json = JSON.stringify(data);
  const header = Buffer.from(json.padEnd(Math.ceil(json.length / 8) * 8));
  return Buffer.concat([Buffer.from(Uint32Array.of(header.length, 8).buffer), header, Buffer.alloc(8, 7)]);
}

/** Python's end, whose session is the list of the edits' first values. It sends one record an answer. */
class Server {
  applied = [];
  acknowledged = 0;
  keys = [];
  slices = [];
  refusal = "";
  pageIsStale = false;

  async answer(url, body) {
    if (body instanceof Blob) return this.restore(body, Number(new URL(url).searchParams.get("total")));
    const mail = JSON.parse(body);
    for (const { number, values } of mail.edits.filter(({ number }) => number > this.acknowledged)) {
      this.applied.push(...values.slice(0, 1));
      this.acknowledged = number;
    }
    const lacking = this.keys.filter((key) => !mail.keys?.includes(key)).slice(0, 1);
    const { applied, keys, acknowledged, pageIsStale } = this;
    return {
      copy: { document: JSON.stringify(applied), keys, acknowledged, summary: [], setAside: 0 },
      records: Object.fromEntries(lacking.map((key) => [key, { $array: "u1", offset: 0, length: 1 }])),
      pageIsStale,
    };
  }

  async restore(slice, total) {
    if (this.refusal) return { refusal: this.refusal };
    this.slices.push(slice);
    const copy = new Blob(this.slices);
    if (copy.size < total) return {};
    const { document, acknowledged } = JSON.parse((await copy.text()).split("\n")[0]);
    Object.assign(this, { applied: JSON.parse(document), acknowledged });
    return { restored: true };
  }
}

/** A tab and its line to a server. `line.fate` says what becomes of each request. */
async function open(context, stored = null) {
  const line = { server: new Server(), fate: () => "arrives", requests: 0, reruns: 0, setAside: [] };
  context.mock.method(globalThis, "fetch", async (url, { body, signal }) => {
    const fate = line.fate(++line.requests);
    if (fate === "hangs") await new Promise((_, reject) => (signal.onabort = reject));
    if (fate === "is lost") throw new TypeError("Failed to fetch");
    const answer = await line.server.answer(url, body);
    if (fate === "loses its answer") throw new TypeError("Failed to fetch");
    return { ok: true, arrayBuffer: async () => encode(answer) };
  });
  const autosave = {
    earlier: Boolean(stored),
    load: async () => stored,
    save() {},
    setAside: (why) => line.setAside.push(why),
  };
  const tab = new Connection(() => autosave);
  tab.page = { mailbox: "http://127.0.0.1/taco-lab-mail", atRest: () => true };
  tab.rerun = () => line.reruns++;
  tab.called("first");
  await quiet(tab);
  return { tab, line };
}

async function quiet(tab) {
  do await turn();
  while (tab.underWay);
}

const edit = (tab, value) =>
  tab.send({ page: "explore", opening: "", step: "step", kind: "add_vertex", values: [value] });
const later = (tab) => tab.poll(performance.now() + 60_000);

test("each edit arrives once and in order, whichever requests and answers are lost", async (context) => {
  const { tab, line } = await open(context);
  let state = 1;
  line.fate = () => ["arrives", "is lost", "loses its answer"][(state = (state * 48271) % 2147483647) % 3];
  const made = Array.from({ length: 60 }, (_, value) => value);
  for (const value of made) {
    edit(tab, value);
    if (value % 4) await quiet(tab);
  }
  line.fate = () => "is lost";
  edit(tab, "last");
  await quiet(tab);
  line.fate = () => "arrives";
  later(tab);
  await quiet(tab);
  assert.deepEqual(line.server.applied, [...made, "last"]);
  assert.deepEqual(tab.edits, []);
});

test("a restarted server gets the copy and then the later edits, while the old one still hangs", async (context) => {
  const { tab, line } = await open(context);
  edit(tab, "in the copy");
  await quiet(tab);
  line.fate = () => "hangs";
  edit(tab, "made since");
  await turn();
  Object.assign(line, { server: new Server(), fate: () => "arrives" });
  tab.called("second");
  assert.equal(tab.bringingBack, true);
  await quiet(tab);
  assert.deepEqual(line.server.applied, ["in the copy", "made since"]);
  assert.equal(tab.bringingBack, false);
});

const storedWork = (applied) => ({
  work: {
    copy: { document: JSON.stringify(applied), keys: [], acknowledged: 4, summary: [], setAside: 0 },
    edits: [{ number: 5, kind: "add_vertex", values: ["stored edit"] }],
    views: {},
  },
  records: new Map(),
});

test("stored work goes back in slices, and the numbering goes on from it", async (context) => {
  const large = "x".repeat(2_500_000);
  const { tab, line } = await open(context, storedWork([large]));
  assert.equal(edit(tab, "new").number, 6);
  await quiet(tab);
  assert.equal(line.server.slices.length, 3);
  assert.deepEqual(line.server.applied, [large, "stored edit", "new"]);
});

test("a copy that is refused is set aside, and its edits reach no other graph", async (context) => {
  const { tab, line } = await open(context);
  line.fate = () => "is lost";
  edit(tab, "of the refused work");
  await quiet(tab);
  Object.assign(line, { server: Object.assign(new Server(), { refusal: "It is damaged." }), fate: () => "arrives" });
  tab.called("second");
  await quiet(tab);
  assert.deepEqual([line.setAside, line.server.applied, tab.bringingBack], [["It is damaged."], [], false]);
});

test("an edit is kept until a copy that holds it has all of its records", async (context) => {
  const { tab, line } = await open(context);
  line.server.keys = ["one", "two"];
  line.fate = (count) => (count === 3 ? "is lost" : "arrives");
  edit(tab, "a");
  await quiet(tab);
  assert.deepEqual([tab.copy.whole.document, tab.edits.length], ["[]", 1]);
  later(tab);
  await quiet(tab);
  assert.deepEqual([tab.copy.whole.document, tab.edits.length], ['["a"]', 0]);
});

test("the page is run again only if an edit has changed it, and then once", async (context) => {
  const { tab, line } = await open(context);
  edit(tab, "a");
  await quiet(tab);
  later(tab);
  assert.equal(line.reruns, 0);
  line.server.pageIsStale = true;
  edit(tab, "b");
  await quiet(tab);
  later(tab);
  later(tab);
  assert.equal(line.reruns, 1);
});
