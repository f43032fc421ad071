// How far the work has come, and what the user should know of its result. It stands under the map.

import { button, el, setText } from "../dom.js";
import { whole } from "./controls.js";

/** @import { CardSelection } from "./selection.js" */

const KINDS = { given: "given", inferred: "inferred", doubtful: "of them to check", blank: "blank" };

/**
 * @param {CardSelection} selection
 * @param {Now} now
 * @returns {CardPart}
 */
export function makeProgress(selection, now) {
  const parts = Object.keys(KINDS).map((className) => el("i", { className }));
  const counts = Object.keys(KINDS).map((className) => el("span", { className }));
  const [drawn, verdict, warning] = [el("span", { className: "muted" }), el("p", { className: "verdict" }), el("p")];
  const advice = el("p", { className: "advice" });
  let turns = 0;
  const notice = () => selection.card.notices.at(turns % selection.card.notices.length);
  const show = button(
    "Show them",
    now(() => {
      selection.look({ selected: null, region: notice()?.rows ?? [] });
      element.parentElement?.querySelector(".card")?.scrollIntoView({ block: "nearest" });
    }),
  );
  const next = button(
    "",
    now(() => turns++),
    "The next warning",
  );
  const notices = el("div", { className: "notice" }, warning, el("div", {}, show, next));
  const element = el(
    "section",
    { className: "progress", "aria-label": "Progress" },
    el("div", { className: "meter", "aria-hidden": "true" }, ...parts),
    el("p", { className: "counts" }, ...counts, drawn),
    verdict,
    notices,
    advice,
  );

  function draw() {
    const { card, auditing, store } = selection;
    const { rows, given, inferred, toCheck, audited } = card.progress;
    const blank = rows - given - inferred;
    const doubtful = Math.max(toCheck - blank, 0);
    const sizes = auditing
      ? [audited, 0, 0, Math.max(card.auditGoal - audited, 0)]
      : [given, inferred - doubtful, doubtful, blank];
    parts.forEach((part, number) => (part.style.flexGrow = String(sizes[number])));
    const enough = audited >= card.auditGoal ? ": enough for the Accuracy tab" : ` of ${whole(card.auditGoal)}`;
    const numbers = [given, inferred, doubtful, blank];
    const said = auditing
      ? [`Audited ${whole(audited)}${enough}`]
      : Object.values(KINDS).map((kind, at) => (numbers[at] || !at ? `${whole(numbers[at])} ${kind}` : ""));
    counts.forEach((count, at) => setText(count, said[at] ?? ""));
    const dots = store.scene.graph.names.length;
    setText(drawn, dots < rows ? `The map has a random ${whole(dots)}.` : "");
    setText(verdict, card.verdict);

    const shown = auditing ? undefined : notice();
    [notices.hidden, show.hidden, next.hidden] = [!shown, !shown?.rows.length, card.notices.length < 2];
    setText(warning, (warning.title = shown?.text ?? ""));
    setText(next, `${(turns % card.notices.length) + 1} of ${card.notices.length} ›`);
    setText(advice, shown ? "" : card.advice);
    element.hidden = store.presenting || !store.alone;
  }

  return { element, draw };
}
