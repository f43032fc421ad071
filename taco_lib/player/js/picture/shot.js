// What one panel's picture is of, gathered from the player's state.

import { blend, lookAt } from "./look.js";

/** @import { Lens } from "./camera.js" */
/** @import { Store } from "../store.js" */
/** @typedef {{time: number, flow: number | null, fast: boolean, part: StepPart | null}} Moment */

/**
 * @param {Store} store
 * @param {number} number the panel's
 * @param {Lens} lens
 * @param {Moment} [moment] the player's own, unless given
 * @returns {Shot}
 */
export function shotOf(store, number, lens, moment = store.clock.moment) {
  const { scene, sketch, view, theme, cues, hover, lit, trail, panels } = store;
  // On the map of a crowded graph, arrows would be a knot. The close-up has them.
  const [panel, watch] = [panels[number], store.chosen ? null : store.watchOf(number)];
  const subject = { scene, panel, watch, ranges: rangesOf(panel, panels), theme, cues };
  const { time, flow, fast } = moment;
  // While one panel's update is worked out, the other waits, since it may have the same numbers.
  const waits = store.clock.held && moment.part && moment.part !== "scores" && number !== store.exercise.number;
  const part = waits ? "givens" : moment.part;
  if (part === "givens") cues.delete("arrows");
  if (store.clock.held && part && part !== "weights" && part !== "scores") cues.delete("thickness");
  const heardAt = Math.round(time);
  // Until its last part, a step has changed nothing: every update reads the step before.
  const step = part === null || part === "scores" ? heardAt : heardAt - 1;
  // At speed, two steps are shown half and half, so that a vertex that swings does not flash.
  const between = () =>
    blend(lookAt(subject, Math.floor(time)), lookAt(subject, Math.ceil(time)), fast ? 0.5 : time % 1);
  const page = store.pageOf(number);
  const rows = page?.tables.flatMap((table) => table.rows.flatMap((row) => (store.expanded && row.rows) || row)) ?? [];
  return {
    ...subject,
    ...{ sketch, view, hover, lit, trail, lens, step, heardAt, flow, part, number, time },
    look: time % 1 ? between() : lookAt(subject, step, heardAt),
    rival: panels.find((other) => other !== panel)?.run ?? null,
    watched: sketch.byName.get(store.watched ?? "") ?? null,
    line: page?.pseudocode.find((line) => line.part === part) ?? null,
    cited: rows.flatMap(({ name, vertex }) => (vertex ? name : [])),
    note: store.noteOf(number),
    drawing: store.drawing,
    offered: store.marked,
    closeUp: store.closeUp,
    chain: store.shownSide === "chain" ? (store.chosen?.panels[number]?.chain ?? null) : null,
    pointed: store.pointed,
    numbers: store.numbers,
  };
}

/**
 * Two panels of one method share their scales, so that they can be compared. One whose values are all alike has none.
 * @param {Panel} panel
 * @param {Panel[]} panels
 */
function rangesOf(panel, panels) {
  const alike = panels.filter(({ method }) => method === panel.method);
  /** @param {"sizeRange" | "usedRange"} name */
  function shared(name) {
    const own = panel.run?.[name] ?? [1, 1];
    const ranges = alike.flatMap(({ run }) => (run?.[name] ? [run[name]] : []));
    const ends = ranges.filter(([low, high]) => low < high).flat();
    return own[0] < own[1] ? [Math.min(...ends), Math.max(...ends)] : own;
  }
  const fulls = alike.map(({ run }) => run?.full ?? 0);
  return { size: shared("sizeRange"), used: shared("usedRange"), full: Math.max(...fulls) };
}
