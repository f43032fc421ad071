// The text in hand, or a list of several in which any can be unticked.

import { button, el, setText } from "../dom.js";
import { shortened } from "../format.js";
import { watcher, whole } from "./controls.js";

/** @import { CardSelection } from "./selection.js" */

const MOST_LISTED = 300; // as in card_rows.py
const QUEUES = { next: "Label next", check: "To check", audit: "Audit" };
const EMPTY = {
  next: "Label next has nothing left to offer. Click a text in the picture, or search.",
  check: "No row is marked for review.",
  audit: "Every row has been read.",
};

/**
 * @param {CardSelection} selection
 * @param {Now} now
 * @returns {CardPart & {heading: HTMLElement, texts: HTMLElement}}
 */
export function makeTexts(selection, now) {
  const [title, detail] = [el("strong"), el("span", { className: "muted" })];
  const texts = el("div", { className: "texts", tabIndex: 0, role: "group", "aria-label": "In hand" });
  const about = el("span", { className: "muted" });
  const tickAll = button(
    "",
    now(() => (selection.unticked = new Set(selection.unticked.size ? [] : selection.view.region))),
  );
  const element = el("div", { className: "hand" }, texts, el("p", { className: "about" }, about, tickAll));
  const changed = watcher();
  /** The unticked rows are those of this region, which undo can bring back. */
  let ticksOf = selection.view.region;
  let shown = "";

  /** @param {string} name */
  function tickable(name) {
    const { line, given } = selection.about(name);
    const onchange = now(() => selection.unticked.delete(name) || selection.unticked.add(name));
    const label = given ? el("em", {}, shortened(given, 20)) : null;
    const box = el("input", { type: "checkbox", value: name, onchange });
    return el("label", {}, box, el("span", {}, el("b", {}, name), label, ...marked(line, selection.view)));
  }

  function draw() {
    const { region, selected } = selection.view;
    const single = selection.waiting || region.length ? null : (selected ?? selection.store.offered);
    const listed = selection.waiting ? [] : region.slice(0, MOST_LISTED);
    if (region.length && region !== ticksOf) {
      if (region.join() !== ticksOf.join()) selection.unticked.clear();
      ticksOf = region;
    }
    const now = single ?? `${listed.join()} of ${region.length}`;
    if (shown !== now) [shown, selection.switched, texts.scrollTop] = [now, [], 0];
    element.classList.toggle("listing", listed.length > 0);
    element.dataset.row = single ?? "";
    const empty = selection.waiting || selection.store.pending.length ? "" : EMPTY[selection.view.queue];
    const text = single === null ? empty : selection.about(single).text || "(no text)";
    const lines = listed.map((name) => [selection.about(name).line, selection.about(name).given]);
    if (changed(now, listed.length ? lines : text)) {
      const rest = region.length - listed.length;
      const more = rest ? [`and ${whole(rest)} more, which are ticked unless you untick all`] : [];
      texts.replaceChildren(...(listed.length ? [...listed.map(tickable), ...more] : [text]));
    }
    for (const box of texts.querySelectorAll("input")) box.checked = !selection.unticked.has(box.value);
    tickAll.hidden = !listed.length;
    setText(tickAll, selection.unticked.size ? "Tick all" : "Untick all");
    const [first, second, third] = words(selection, single);
    setText(title, first);
    setText(detail, second);
    setText(about, third);
  }

  return { element, draw, texts, heading: el("p", { className: "heading" }, title, " ", detail) };
}

/**
 * A heading in two parts, and a line under the text.
 * @param {CardSelection} selection
 * @param {string | null} single
 */
function words(selection, single) {
  const { region, selected, queue } = selection.view;
  if (selection.waiting) return ["One moment…", "", ""];
  if (region.length) {
    const { length } = selection.rows;
    const given = selection.rows.filter((name) => selection.card.hasLabel[Number(name) - 1]).length;
    const replacing = given ? `, in place of ${whole(given)} given label${given > 1 ? "s" : ""}` : "";
    const whom = length < region.length ? `the ${whole(length)} ticked` : "all that are ticked";
    return [
      `${whole(region.length)} text${region.length > 1 ? "s" : ""} selected`,
      "",
      `A class goes to ${whom}${replacing}.`,
    ];
  }
  if (single === null) return [QUEUES[queue], selection.store.pending.length ? "· finding more texts…" : "", ""];
  const first = "Type its class under New class to start.";
  const blind = "A random row. Its prediction is hidden, and nothing learns from your label.";
  const line = !selection.classes.length ? first : selection.auditing ? blind : selection.about(single).now;
  return selected === null ? [QUEUES[queue], `· row ${single}`, line] : [`Row ${single}`, "", line];
}

/**
 * The text, with the words of the search marked.
 * @param {string} text
 * @param {CardView} view
 */
function marked(text, { query, partial }) {
  const any = query.match(/\S+/g)?.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]"));
  if (!any) return [text];
  const [before, after] = partial ? ["", ""] : ["(?<![\\p{L}\\p{N}])", "(?![\\p{L}\\p{N}])"];
  const parts = text.split(new RegExp(`${before}(${any.join("|")})${after}`, "iu"));
  return parts.map((part, at) => (at % 2 ? el("mark", {}, part) : part));
}
