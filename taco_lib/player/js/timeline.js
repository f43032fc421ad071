// A lane for each panel, above the scrubber: the watched vertex's label at every step, and whether the run converged.

import { el } from "./dom.js";
import { titleOf } from "./format.js";
import { textWidth } from "./picture/painters.js";
import { classColour, css, noEvidence, rgb, shade } from "./picture/palette.js";

/** @import { Store } from "./store.js" */

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeTimeline(store) {
  const element = el("div", { className: "timeline" });
  /** @type {unknown[]} */
  let shown = [];
  let length = 0; // of a lane

  /** @param {number} number the panel's */
  function lane(number) {
    const { scene, sketch, theme, watched } = store;
    const [{ run, title }, watch] = [store.panels[number], store.watchOf(number)];
    const row = sketch.byName.get(watched ?? "")?.row ?? -1;
    const bar = el("div", { className: "lane" });
    const name = el("span", { className: "name" }, `${titleOf(store, watched ?? "", 10)} in ${title}`);
    const status = el("span", { className: "muted" }, run?.steps ? `run ${run.converged ? "" : "not "}converged` : "");
    if (run && !run.converged) status.title = `Scores are still changing at step ${run.steps}, where the run stops.`;
    element.append(name, bar, status);
    if (!run || !watch || row < 0) return () => {};
    const at = (/** @type {number} */ step) => Math.max(step - 0.5, 0) / (scene.lastStep || 1);
    const answerAt = (/** @type {number} */ step) => run.answer[step * scene.graph.names.length + row];
    const stripes = [];
    for (let [from, to] = [0, 1]; from <= run.steps; to++) {
      if (to <= run.steps && answerAt(to) === answerAt(from)) continue;
      const entry = scene.classes[answerAt(from)];
      const colour = entry ? classColour(theme, rgb(entry.colour), 0.22) : noEvidence(theme);
      stripes.push(`${css(colour)} ${100 * at(from)}% ${100 * at(to)}%`);
      from = to;
    }
    if (run.steps > 1 && run.steps < scene.lastStep) stripes.push(`var(--tint) ${100 * at(run.steps + 1)}%`);
    bar.style.background = `linear-gradient(to right, ${stripes})`;

    // The words need the lane's width, which is known once all lanes are there.
    return (/** @type {number} */ length) => {
      const flips = watch.events.filter(([, kind]) => kind === "flipped");
      const many = flips.length > 2; // Their stripes show them.
      let free = 0;
      for (const [step, kind] of watch.events.filter((event) => !many || !flips.includes(event, 1))) {
        const text = many && kind === "flipped" ? `flipped ${flips.length}×` : kind;
        const [left, width] = [
          at(step) * length,
          textWidth(text, { size: 12 * store.unit, colour: "" }, theme.font) + 8,
        ];
        const start = Math.min(Math.max(left, free), length - width);
        const tick = el("i", { title: `${kind} at step ${step}` });
        Object.assign(tick.style, { left: `${100 * at(step)}%`, background: shade(theme, 0.9) });
        if (start > left) tick.style.top = "75%"; // It must not strike through a word.
        bar.append(tick);
        if (start < free) continue;
        const word = el("span", { title: tick.title, className: many ? "on-stripes" : "" }, text);
        bar.appendChild(word).style.left = `${(100 * start) / length}%`;
        free = start + width;
      }
    };
  }

  return {
    element,
    update(topics) {
      if (!topics.has("scene") && !topics.has("look")) return;
      const { panels, theme, cues } = store;
      const now = [
        store.preview ? shown[0] : element.parentElement?.clientWidth,
        theme.dark,
        store.watched,
        cues.has("timeline"),
        ...panels.flatMap(({ run }, i) => [run?.answer, store.watchOf(i)]),
      ];
      if (now.length === shown.length && now.every((value, i) => value === shown[i])) return;
      shown = now;
      element.replaceChildren();
      if (!cues.has("timeline")) return;
      if (store.watched !== null) {
        const marks = panels.map((_, number) => lane(number));
        // Measuring has the page laid out, for which a drag has no time.
        if (!store.preview || !length) length = element.querySelector(".lane")?.clientWidth ?? 0;
        return marks.forEach((mark) => mark(length));
      }
      const moving = panels.flatMap(({ run, title }) => (run?.steps && !run.converged ? title : []));
      const said = `${moving.join(" and ")} ${moving.length > 1 ? "have" : "has"} not converged by the last step.`;
      element.append(el("span", { className: "unwatched muted" }, moving.length ? said : ""));
    },
  };
}
