// The line above the panels of a crowded graph: the tour's caption, or else the text whose close-up is on show.

import { prefersStillness } from "../clock.js";
import { button, el, setText } from "../dom.js";

/** @import { Store } from "../store.js" */

const STAGE_MS = 11_000;

/**
 * @param {Store} store
 * @returns {Part & {startTour(): void}}
 */
export function makeStory(store) {
  const [lead, words] = [el("strong"), el("span")];
  const [back, next] = [button("Back", () => show(at - 1)), button("Next", () => show(at + 1))];
  const save = button("Save as a lesson", saveTour, "Write a lesson from these stages");
  const close = button("", () => show(-1), "Escape does this too");
  next.className = "primary";
  const sentence = el("p", { "aria-live": "polite" }, lead, " ", words);
  const element = el("div", { className: "story" }, sentence, back, next, save, close);
  /** The tour's stage, or -1. */
  let at = -1;
  let timer = 0;
  /** @type {string | undefined} */
  let shown;
  const activeElement = () => /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement;
  const stages = () => store.scene.findings?.tour ?? [];

  /** This needs Streamlit, so it presses an unseen button of taco_lib/ui/finished_lesson.py. */
  function saveTour() {
    store.set({ presenting: false }); // It would cover the dialog.
    /** @type {HTMLElement | null} */ (document.querySelector(".st-key-after-edits-save-tour button"))?.click();
  }

  /**
   * @param {number} number a stage's; any other ends the tour
   * @param {boolean} [goesOn] by itself, which it does until the reader takes over
   */
  function show(number, goesOn = false) {
    const [stage, { clock }] = [stages()[number], store];
    at = stage ? number : -1;
    clearTimeout(timer);
    if (goesOn && stages()[at + 1]) timer = setTimeout(() => at === number && show(at + 1, true), STAGE_MS);
    store.set({ side: "lists" });
    store.select(stage?.selected ?? null);
    if (stage) clock.seek(Infinity);
    if (stage && !at && !prefersStillness()) clock.toggle();
  }

  return {
    element,
    startTour: () => show(0, !prefersStillness()),
    update(topics) {
      if (!topics.has("scene") && !topics.has("look")) return;
      const { chosen, scene, payload, view } = store;
      if (stages()[at]?.selected !== view.selected || store.shownSide === null) at = -1;
      const stage = stages()[at];
      const idle = payload.workspace?.page === "texts" && !store.alone && store.tool === "inspect";
      element.hidden = !(stage || chosen || idle);
      // On a narrow screen the lists are below the panels, so a click there would change nothing in sight.
      if (chosen && chosen.name !== shown && element.closest(".player")?.contains(activeElement()))
        element.scrollIntoView({ block: "nearest" });
      shown = chosen?.name;
      [back.hidden, next.hidden, close.hidden] = [!stage, !stages()[at + 1] || !stage, !stage && !chosen];
      [back.disabled, save.hidden] = [!at, !stage || !next.hidden || !store.connection || Boolean(payload.lesson)];
      setText(close, stage ? "End the tour" : "Back to the map");
      const facts =
        chosen &&
        `${chosen.degree.toLocaleString("en")} neighbour${chosen.degree === 1 ? "" : "s"}${chosen.truth ? `, truly “${chosen.truth}”` : ""}`;
      if (stage) [lead.textContent, words.textContent] = [`${at + 1} of ${stages().length}.`, stage.caption];
      else if (chosen?.isText) [lead.textContent, words.textContent] = [`This text (${facts}):`, `“${chosen.title}”`];
      else if (chosen) [lead.textContent, words.textContent] = [`${chosen.title}:`, `${facts}.`];
      else [lead.textContent, words.textContent] = ["", scene.note];
      sentence.title = words.textContent;
    },
  };
}
