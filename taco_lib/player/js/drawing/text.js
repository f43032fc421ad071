// The graph as text beside the picture. Typing changes the picture, and drawing changes the text.

import { el, setText } from "../dom.js";
import { tidy } from "./actions.js";
import { difference, readLines, writeLines } from "./lines.js";
import { draw, neighboursOf, placesAround } from "./places.js";

/** @import { Store } from "../store.js" */
/** @import { Listed } from "./lines.js" */

const PAUSE_MS = 350;
const MOST_LINES = 3000;
const MOST_PLACED = 12; // new vertices. Where they are more, and most of the graph, it is laid out afresh.
const HELP =
  "“A - B” is an edge.\n“A - B: 2.5” has a weight.\n“A: +” is a seed of the class +.\n“A” alone is a vertex.";
const TOO_LARGE = "This graph is too large to list. Reach a vertex with Find, under More, and press M for its menu.";

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeGraphText(store) {
  const label = "The graph as text";
  const input = el("textarea", { wrap: "off", spellcheck: false, autocapitalize: "off", "aria-label": label });
  const status = el("p", { id: "graph-text-status", role: "status" });
  input.setAttribute("aria-describedby", status.id);
  const element = el("section", { className: "dock graph-text" }, input, status);
  /** The graph that the text last gave. While the sketch is that, the text stays as it was typed. @type {Listed | null} */
  let agreed = null;
  /** The step of undo that typing on one line adds to, and the classes that it has made on the way. */
  let typing = { step: "", lines: 0, classes: new Set() };
  /** A vertex whose line is cut and pasted comes back to its place. @type {Map<string, number[]>} */
  const left = new Map();
  let timer = 0;
  const classes = () => store.sketch.classes.map(({ name }) => name);

  /** @param {[number, string][]} faults */
  function mark(faults) {
    const [number, fault] = faults[0] ?? [];
    setText(status, fault ? `Line ${number + 1}: ${fault} Nothing changes until it is mended.` : HELP);
    input.ariaInvalid = String(faults.length > 0);
    const stripes = faults.slice(0, 100).map(([line]) => `var(--stripe) 0 ${line}lh / 100% 1lh no-repeat local`);
    input.style.background = stripes.join();
  }

  function take() {
    clearTimeout(timer);
    timer = 0;
    const lines = input.value.split("\n").length;
    if (lines > MOST_LINES + 1) return mark([[MOST_LINES, "This is too long. Open it as a file, with Load."]]);
    const { listed, faults } = readLines(input.value, classes());
    mark(faults);
    if (faults.length) return;
    agreed = listed;
    if (isDrawn(store.sketch, listed)) return;
    const joined =
      typing.step === store.history.done.at(-1) && typing.step === store.lastStep && typing.lines === lines;
    if (!joined) typing = { step: "", lines, classes: new Set() };
    const [{ missing, ...drawing }, labels] = [difference(store.sketch, listed), new Set(listed.seeds.values())];
    for (const name of typing.classes)
      if (!labels.has(name) && typing.classes.delete(name)) store.edit("delete_class", [name], true);
    for (const name of labels) if (!classes().includes(name)) typing.classes.add(name);
    for (const { name, x, y } of store.sketch.vertices) left.set(name, [x, y]);
    const unplaced = missing.filter((name) => !left.has(name)).length;
    draw(store, { ...drawing, added: placed(store, listed, missing, left) }, joined);
    if (unplaced > Math.max(MOST_PLACED, listed.vertices.size / 2)) tidy(store, true);
    typing.step = store.lastStep;
  }
  input.addEventListener("input", (event) => {
    clearTimeout(timer);
    if (!(/** @type {InputEvent} */ (event).isComposing)) timer = window.setTimeout(take, PAUSE_MS);
    if (/** @type {InputEvent} */ (event).inputType === "insertLineBreak") take();
  });
  input.addEventListener("compositionend", take);
  input.onblur = () => timer && take();

  let opened = "";
  return {
    element,
    update(topics) {
      const [{ sketch, scene, payload }, appears] = [store, element.hidden];
      element.hidden = !store.tables || !store.drawing;
      if (element.hidden || !(appears || topics.has("scene"))) return;
      if (opened !== payload.workspace?.opening) left.clear();
      opened = payload.workspace?.opening ?? "";
      const { totals, names, weight } = scene.graph;
      const whole = totals.vertices === names.length && totals.edges === weight.length;
      input.hidden = !whole || totals.vertices + totals.edges > MOST_LINES;
      if (input.hidden) {
        agreed = null;
        setText(status, TOO_LARGE);
      } else if (!agreed || !isDrawn(sketch, agreed)) {
        input.value = writeLines(sketch);
        agreed = readLines(input.value, classes()).listed;
        mark([]);
      }
    },
  };
}

/**
 * @param {Sketch} sketch
 * @param {Listed} listed
 */
function isDrawn(sketch, listed) {
  return Object.values(difference(sketch, listed)).every((part) => !part.length);
}

/**
 * Each new vertex goes beside a neighbour that has a place, or else near the middle.
 * @param {Store} store
 * @param {Listed} listed
 * @param {string[]} missing
 * @param {Map<string, number[]>} left the places that vertices have had
 * @returns {Place[]}
 */
function placed(store, listed, missing, left) {
  const { sketch, camera } = store;
  const taken = sketch.vertices
    .filter(({ name }) => listed.vertices.has(name))
    .map(({ name, x, y }) => ({ name, x, y }));
  const known = new Map(taken.map((place) => [place.name, place]));
  /** @type {Map<string | undefined, Generator<number[], never>>} */
  const around = new Map();
  return missing.map((name) => {
    const edge = [...listed.edges.values()].find(
      ([a, b]) => (a === name && known.has(b)) || (b === name && known.has(a)),
    );
    const beside = edge && known.get(edge[0] === name ? edge[1] : edge[0]);
    const drawn = beside && sketch.byName.get(beside.name);
    const others = drawn ? neighboursOf(sketch, drawn).filter((other) => known.has(other.name)) : [];
    const places =
      around.get(beside?.name) ?? placesAround(store, beside ?? { x: camera[0], y: camera[1] }, others, taken);
    around.set(beside?.name, places);
    const was = left.get(name);
    const [x, y] = was && !taken.some((place) => place.x === was[0] && place.y === was[1]) ? was : places.next().value;
    known.set(name, { name, x, y });
    taken.push({ name, x, y });
    return [name, x, y];
  });
}
