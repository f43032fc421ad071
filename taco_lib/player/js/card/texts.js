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
 * @param {CardSelection} hand
 * @param {Now} now
 * @returns {CardPart & {heading: HTMLElement, texts: HTMLElement}}
 */
export function makeTexts(hand, now) {
  const [title, detail] = [el("strong"), el("span", { className: "muted" })];
  const texts = el("div", { className: "texts", tabIndex: 0, role: "group", "aria-label": "In hand" });
  const about = el("span", { className: "muted" });
  const tickAll = button(
    "",
    now(() => (hand.unticked = new Set(hand.unticked.size ? [] : hand.view.region))),
  );
  const element = el("div", { className: "hand" }, texts, el("p", { className: "about" }, about, tickAll));
  const changed = watcher();
  /** The unticked rows are those of this region, which undo can bring back. */
  let ticksOf = hand.view.region;
  let shown = "";

  /** @param {string} name */
  function tickable(name) {
    const { line, given } = hand.about(name);
    const onchange = now(() => hand.unticked.delete(name) || hand.unticked.add(name));
    const label = given ? el("em", {}, shortened(given, 20)) : null;
    const box = el("input", { type: "checkbox", value: name, onchange });
    return el("label", {}, box, el("span", {}, el("b", {}, name), label, ...marked(line, hand.view)));
  }

  function draw() {
    const { region, selected } = hand.view;
    const single = hand.waiting || region.length ? null : (selected ?? hand.store.offered);
    const listed = hand.waiting ? [] : region.slice(0, MOST_LISTED);
    if (region.length && region !== ticksOf) {
      if (region.join() !== ticksOf.join()) hand.unticked.clear();
      ticksOf = region;
    }
    const now = single ?? `${listed.join()} of ${region.length}`;
    if (shown !== now) [shown, hand.switched, texts.scrollTop] = [now, [], 0];
    element.classList.toggle("listing", listed.length > 0);
    element.dataset.row = single ?? "";
    const empty = hand.waiting || hand.store.pending.length ? "" : EMPTY[hand.view.queue];
    const text = single === null ? empty : hand.about(single).text || "(no text)";
    const lines = listed.map((name) => [hand.about(name).line, hand.about(name).given]);
    if (changed(now, listed.length ? lines : text)) {
      const rest = region.length - listed.length;
      const more = rest ? [`and ${whole(rest)} more, which are ticked unless you untick all`] : [];
      texts.replaceChildren(...(listed.length ? [...listed.map(tickable), ...more] : [text]));
    }
    for (const box of texts.querySelectorAll("input")) box.checked = !hand.unticked.has(box.value);
    tickAll.hidden = !listed.length;
    setText(tickAll, hand.unticked.size ? "Tick all" : "Untick all");
    const [first, second, third] = words(hand, single);
    setText(title, first);
    setText(detail, second);
    setText(about, third);
  }

  return { element, draw, texts, heading: el("p", { className: "heading" }, title, " ", detail) };
}

/**
 * A heading in two parts, and a line under the text.
 * @param {CardSelection} hand
 * @param {string | null} single
 */
function words(hand, single) {
  const { region, selected, queue } = hand.view;
  if (hand.waiting) return ["One moment…", "", ""];
  if (region.length) {
    const { length } = hand.rows;
    const given = hand.rows.filter((name) => hand.card.hasLabel[Number(name) - 1]).length;
    const replacing = given ? `, in place of ${whole(given)} given label${given > 1 ? "s" : ""}` : "";
    const whom = length < region.length ? `the ${whole(length)} ticked` : "all that are ticked";
    return [
      `${whole(region.length)} text${region.length > 1 ? "s" : ""} selected`,
      "",
      `A class goes to ${whom}${replacing}.`,
    ];
  }
  if (single === null) return [QUEUES[queue], hand.store.pending.length ? "· finding more texts…" : "", ""];
  const first = "Type its class under New class to start.";
  const blind = "A random row. Its prediction is hidden, and nothing learns from your label.";
  const line = !hand.classes.length ? first : hand.auditing ? blind : hand.about(single).now;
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
