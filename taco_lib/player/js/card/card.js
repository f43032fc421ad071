// The labelling card: the texts in hand, and a key for each class. selection.js says what is in hand.

import { button, el, setPressed, setText } from "../dom.js";
import { onKeys } from "../keys.js";
import { makeClasses } from "./classes.js";
import { keyed, whole } from "./controls.js";
import { CardSelection } from "./selection.js";
import { makeProgress } from "./progress.js";
import { makeSearch } from "./search.js";
import { makeTexts } from "./texts.js";

/** @import { Store } from "../store.js" */

/** @type {[Queue, string, string][]} */
const QUEUES = [
  ["next", "Label next", "The texts whose labels would help most"],
  ["check", "To check", "The texts that are marked for review"],
  ["audit", "Audit", "A random sample, which gives the accuracy and the class counts"],
];

/**
 * @param {Store} store
 * @returns {Part & {below: HTMLElement}}
 */
export function makeCard(store) {
  const selection = new CardSelection(store);
  /** @type {Now} */
  const now = (action) => () => {
    action();
    draw();
  };
  /** @type {Record<string, () => unknown>} */
  const commands = {
    g: () => selection.switched.length && selection.give(selection.switched),
    s: () => selection.skip(),
    d: () => selection.look({ selected: null, region: [] }),
    u: () => selection.undo(),
  };
  /** @type {(label: string, action: () => unknown, title?: string) => HTMLButtonElement} */
  const control = (label, action, title) => button(label, now(action), title);
  const [skip, done, undo] = ["Skip", "Done", "Undo"].map((label) =>
    keyed(control(label, commands[label[0].toLowerCase()]), label[0]),
  );
  const show = control("Show", () => store.select(store.offered), "Select it in the picture");
  const [unlabel, redo] = [control("Unlabel", () => selection.give([])), control("Redo", () => selection.redo())];
  const queues = QUEUES.map(([queue, label, title]) => control(label, () => selection.follow(queue), title));
  const said = el("p", { className: "said muted", role: "status" });
  const inHand = makeTexts(selection, now);
  const [search, classes, progress] = [makeSearch, makeClasses, makeProgress].map((make) => make(selection, now));
  const element = el(
    "section",
    { className: "card", "aria-label": "Labelling" },
    el("div", { className: "bar modes" }, el("div", { className: "segments" }, ...queues)),
    search.element,
    el("div", { className: "bar actions" }, inHand.heading, show, skip, unlabel, done, undo, redo),
    inHand.element,
    classes.element,
    said,
  );

  const away = () => store.presenting || !store.alone;

  function draw() {
    selection.refresh();
    for (const part of [inHand, search, classes, progress]) part.draw();
    const { picked, view, card } = selection;
    queues.forEach((queue, number) => setPressed(queue, QUEUES[number][0] === view.queue));
    setText(queues[1], card.progress.toCheck ? `To check ${whole(card.progress.toCheck)}` : "To check");
    setText(said, selection.said);
    show.hidden = skip.hidden = picked || selection.auditing || !selection.rows.length;
    done.hidden = unlabel.hidden = !picked;
    undo.disabled = !store.history.done.length;
    redo.hidden = !store.history.undone.length;
    element.hidden = away();
  }

  onKeys(element, ({ key, ctrlKey, metaKey, shiftKey, repeat }) => {
    const [letter, label] = [key.toLowerCase(), selection.classes.find((each) => each.key === key.toUpperCase())?.name];
    const withControl = { z: shiftKey ? () => selection.redo() : () => selection.undo(), y: () => selection.redo() }[
      letter
    ];
    const action =
      ctrlKey || metaKey ? withControl : label === undefined ? commands[letter] : () => selection.choose(label);
    if (!action || away() || repeat) return undefined;
    const { top, bottom } = inHand.texts.getBoundingClientRect();
    const labels = !(ctrlKey || metaKey || letter === "u");
    if (!(labels && selection.waiting) && top < innerHeight - 20 && bottom > 70) return now(action);
    return now(() => {
      selection.said = "That key did nothing: the text was not in sight yet.";
      inHand.texts.scrollIntoView({ block: "nearest" });
    });
  });

  let viewId = store.payload.workspace?.viewId;
  let { queue } = selection.view;
  return {
    element,
    below: progress.element,
    update(topics) {
      if (!topics.has("scene") && !topics.has("look") && !topics.has("pending")) return;
      draw();
      const chosenElsewhere = viewId !== (viewId = store.payload.workspace?.viewId);
      const otherQueue = queue !== (queue = selection.view.queue);
      if (chosenElsewhere && (selection.picked || otherQueue)) element.scrollIntoView({ block: "nearest" });
    },
  };
}
