// What is under the pointer: a vertex's name, μ, σ and degree, or an edge's weights. Both panels show it.

import { el, swatch } from "./dom.js";
import { clamp, numberText, shortened, titleOf } from "./format.js";
import { atStep } from "./wire.js";

/** @import { Store } from "./store.js" */
/** @typedef {{update(shot: Shot): void, leading: boolean}} Tooltip `leading` is true in the panel under the pointer */

/**
 * One vertex's numbers at one step.
 * @param {Scene} scene
 * @param {Run} run
 * @param {number} step
 * @param {number} row
 */
export function readVertex(scene, run, step, row) {
  const count = scene.graph.names.length;
  const width = run.bestClass.length / run.answer.length;
  const [classes, scores] = [atStep(run.bestClass, step, count * width), atStep(run.bestScore, step, count * width)];
  const answer = atStep(run.answer, step, count)[row];
  return {
    label: answer >= 0 ? scene.classes[answer].name : `no label: ${scene.reasons[-answer].name}`,
    remedy: answer >= 0 ? "" : scene.reasons[-answer].remedy,
    best: Array.from({ length: width }, (_, i) => ({
      ...scene.classes[classes[row * width + i]],
      score: scores[row * width + i],
      balanced: run.bestBalanced && atStep(run.bestBalanced, step, count * width)[row * width + i],
    })),
    swing: swingOf(scene, run, step, row),
    size: run.size ? atStep(run.size, step, count)[row] : null,
  };
}

/**
 * At the end of a run, what the answer is of a vertex that does not have it at this step or at the other of the two.
 * @param {Scene} scene
 * @param {Run} run
 * @param {number} step
 * @param {number} row
 */
export function swingOf({ classes, graph }, run, step, row) {
  const [now, final] = [atStep(run.answer, step, graph.names.length)[row], run.final[row]];
  if (step < run.steps - 1 || !(run.swings[row] || (step >= run.steps && now !== final))) return "";
  const answer = final < 0 ? "no label" : `“${shortened(classes[final].name, 24)}”`;
  return `${run.swings[row] ? "It swings. " : ""}Its answer, from the last two steps together, is ${answer}.`;
}

/**
 * What a method says of a vertex, and the scores, as the inspector's first words.
 * @param {string} title the method's
 * @param {ReturnType<typeof readVertex>} numbers
 */
export function verdictOf(title, { label, remedy, best }) {
  const own = best.map(({ name, score }) => `μ(${shortened(name, 14)}) = ${numberText(score, 4)}`).join(", ");
  const deciding = best.map(({ balanced }) => numberText(balanced ?? null, 4)).join(", ");
  const scores = best[0].balanced === undefined ? own : `${own}; balanced, as they decide: ${deciding}`;
  return [remedy ? `${title} gives ${label}` : `${title} says “${label}”`, scores];
}

/**
 * @param {Store} store
 * @param {HTMLElement} frame
 * @returns {Tooltip}
 */
export function makeTooltip(store, frame) {
  const element = frame.appendChild(el("div", { className: "tooltip", hidden: true }));

  /** @type {Tooltip} */
  const tooltip = {
    leading: false,
    update(shot) {
      const { sketch, lens } = shot;
      const vertex = sketch.byName.get(store.hover ?? "");
      const edge = store.lit && store.view.selected === null && sketch.edges.find(isLit);
      element.hidden = !(vertex ?? edge) || store.tool !== "inspect" || shot.closeUp !== null;
      if (element.hidden) return;
      const ends = edge && !vertex ? [edge.a, edge.b] : [vertex, vertex].flatMap((end) => end ?? []);
      element.replaceChildren(...(edge && !vertex ? edgeLines(shot, edge) : vertexLines(shot, ends[0])));
      const [x, y] = [lens.x((ends[0].x + ends[1].x) / 2), lens.y((ends[0].y + ends[1].y) / 2)];
      const [width, height, gap] = [element.offsetWidth, element.offsetHeight, lens.smallest * 2 + 8];
      const left = x + gap + width < lens.width ? x + gap : x - gap - width;
      const top = left >= 0 ? y - height / 2 : y + gap + height < lens.height ? y + gap : y - gap - height;
      element.style.left = `${Math.max(left, 0)}px`;
      element.style.top = `${clamp(top, 0, Math.max(lens.height - height, 0))}px`;
    },
  };

  /** @param {Edge} edge */
  function isLit({ a, b }) {
    return a.name === store.lit?.[0] && b.name === store.lit[1];
  }

  /**
   * @param {Shot} shot
   * @param {Edge} edge
   */
  function edgeLines({ scene, panel: { run, usesEdges } }, { a, b, weight, row }) {
    const used =
      run && row >= 0 && usesEdges
        ? `, used as ${numberText(atStep(run.used, store.clock.shownStep, scene.graph.weight.length)[row])}`
        : "";
    return [el("strong", {}, `${a.name} – ${b.name}`), el("div", {}, `weight ${numberText(weight)}${used}`)];
  }

  /**
   * @param {Shot} shot
   * @param {Vertex} vertex
   */
  function vertexLines({ scene, panel }, { name, row, seed }) {
    const [{ graph }, { run }] = [scene, panel];
    const facts = [`degree ${graph.degree[row] ?? 0}`];
    if (seed >= 0) facts.push(`seed of “${store.sketch.classes[seed].name}”`);
    else if (graph.truth?.[row]) facts.push(`truly “${graph.truth[row]}”`);
    /** @type {HTMLElement[]} */
    const lines = [el("div", {}, el("strong", {}, titleOf(store, name, 24)), ` · ${facts.join(" · ")}`)];
    if (graph.texts?.[row] && tooltip.leading) lines.push(el("div", { className: "text" }, graph.texts[row]));
    if (graph.images?.[row]) lines.push(el("img", { src: graph.images[row], alt: "" }));
    if (!run || row < 0) return lines;
    if (store.alone) return [...lines, el("strong", {}, readVertex(scene, run, store.clock.shownStep, row).label)];
    const { label, remedy, best, size, swing } = readVertex(scene, run, store.clock.shownStep, row);
    lines.push(
      el(
        "div",
        {},
        `${panel.title}: `,
        el("strong", {}, label),
        size !== null && ` · ${panel.sizeName}${panel.sizeIsMean ? " (mean)" : ""} ${numberText(size)}`,
      ),
    );
    if (swing || remedy) lines.push(el("div", { className: "muted" }, swing || remedy));
    return [
      ...lines,
      ...best.map(({ colour, name, score, balanced }) =>
        el(
          "div",
          {},
          swatch(colour),
          `μ(${name}) = ${numberText(score)}`,
          balanced !== undefined && `, balanced ${numberText(balanced)}`,
        ),
      ),
    ];
  }

  return tooltip;
}
