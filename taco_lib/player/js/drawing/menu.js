// The menus of a vertex, a selection, an edge and the whole graph.

import { el, swatch } from "../dom.js";
import { shortened } from "../format.js";
import { edgeBetween } from "../sketch.js";
import { addLeaves, addVertex, canPaste, chosen, copy, duplicate, hold, paste, remove, tidy } from "./actions.js";
import { readWeight } from "./lines.js";
import { draw, leavesOf, placesAround } from "./places.js";
import { ask, menuItem, openMenu } from "./popup.js";

/** @import { Store } from "../store.js" */
/** @import { Anchor } from "./popup.js" */

const LEAF_COUNTS = [1, 2, 4, 8, 16];
const MOST_LEAVES = 200;

/**
 * The menu of the selection, or without one, of the graph.
 * @param {Store} store
 * @param {Anchor} anchor
 */
export function openChosenMenu(store, anchor) {
  const vertices = chosen(store);
  if (vertices.length) openVertexMenu(store, anchor, vertices);
  else openGraphMenu(store, anchor);
}

/**
 * @param {Store} store
 * @param {Anchor} anchor
 * @param {Vertex[]} vertices
 */
export function openVertexMenu(store, anchor, vertices) {
  const { classes } = store.sketch;
  const names = vertices.map(({ name }) => name);
  // New results may arrive while the menu is open, and bring another sketch.
  const now = () => names.flatMap((name) => store.sketch.byName.get(name) ?? []);
  const choices = [...classes, null];
  const seedItems = choices.map((entry) => {
    const seed = () => draw(store, { seeds: names.map((name) => [name, entry?.name ?? null]) });
    const item = menuItem(entry ? shortened(entry.name, 14) : "none", seed);
    item.ariaLabel = entry ? `Seed of ${entry.name}` : "No seed";
    if (entry) item.prepend(swatch(entry.colour));
    return item;
  });
  const seeds = vertices.filter(({ seed }) => seed >= 0);
  const flip = () => draw(store, { seeds: seeds.map(({ name, seed }) => [name, classes[1 - seed].name]) });
  const single = names.length === 1;
  openMenu(anchor, single ? `Vertex ${shortened(names[0], 24)}` : `${names.length.toLocaleString("en")} vertices`, [
    row("Seed", ...seedItems, classes.length === 2 && seeds.length > 0 && menuItem("Flip", flip)),
    ...(single ? vertexItems(store, anchor, () => now()[0]) : []),
    menuItem("Duplicate", () => duplicate(store, now()), "Ctrl+D"),
    menuItem("Copy", () => copy(store, now()), "Ctrl+C"),
    menuItem("Delete", () => remove(store, now()), "Del"),
  ]);
}

/**
 * @param {Store} store
 * @param {Anchor} anchor
 * @param {() => Vertex} vertex
 */
function vertexItems(store, anchor, vertex) {
  const leafRows = [...store.sketch.classes, null].map((entry) => {
    const label = entry?.name ?? null;
    /** @param {string} typed */
    function add(typed) {
      if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= MOST_LEAVES)
        addLeaves(store, vertex(), Number(typed), label);
      else store.say(`“${typed}” is not a number of leaves. Type a whole number from 1 to ${MOST_LEAVES}.`);
    }
    const items = [...LEAF_COUNTS.map(String), "n"].map((count) => {
      const item = menuItem(count, () => (count === "n" ? ask(anchor, "Leaves", "", add, 4) : add(count)));
      item.ariaLabel = `Add ${count} ${count === "1" ? "leaf" : "leaves"} ${entry ? `of ${label}` : "without a label"}`;
      return item;
    });
    return row(el("span", {}, entry && swatch(entry.colour), label ?? "no label"), ...items);
  });
  /** An edge that is not drawn may be there all the same, so it is given no weight unasked. @param {string} name */
  function reachEdge(name) {
    const [{ sketch, scene }, own] = [store, vertex().name];
    const other = sketch.byName.get(name);
    const edge = other && edgeBetween(sketch, vertex(), other);
    if (edge) openEdgeMenu(store, anchor, edge);
    else if (scene.graph.totals.edges > scene.graph.weight.length) askWeight(store, anchor, own, name, "");
    else draw(store, { edges: [[own, name, 1]] });
  }
  return [
    el("p", { className: "muted" }, "Add leaves"),
    el("div", { className: "leaves" }, ...leafRows),
    menuItem("Rename…", () => askName(store, anchor, vertex().name)),
    menuItem("Edge to…", () => ask(anchor, "Edge to", "", reachEdge)),
    menuItem("Select it with its leaves", () => hold(store, [vertex(), ...leavesOf(store.sketch, vertex())])),
  ];
}

/**
 * @param {Store} store
 * @param {Anchor} anchor
 * @param {Edge} edge
 */
export function openEdgeMenu(store, anchor, { a, b, weight }) {
  openMenu(anchor, `Edge ${shortened(a.name, 14)} – ${shortened(b.name, 14)}`, [
    menuItem("Set the weight…", () => askWeight(store, anchor, a.name, b.name, weight)),
    menuItem("Cut", () => draw(store, { edges: [[a.name, b.name, 0]] })),
  ]);
}

/**
 * @param {Store} store
 * @param {Anchor} anchor
 * @param {number[]} [point] where it was opened, in the plane
 */
export function openGraphMenu(store, anchor, point) {
  const [x, y] = store.camera;
  /**
   * @param {"title" | "note"} field
   * @param {string} label
   * @param {number} size
   */
  const askFor = (field, label, size) =>
    ask(anchor, label, store.scene[field], (text) => store.edit("configure", [{ [field]: text }]), size);
  openMenu(anchor, "The graph", [
    menuItem("Add a vertex", () => addVertex(store, point ?? placesAround(store, { x, y }, []).next().value)),
    canPaste() && menuItem("Paste", () => paste(store, point), "Ctrl+V"),
    menuItem("Select all", () => hold(store, store.sketch.vertices), "Ctrl+A"),
    menuItem("Tidy the layout", () => tidy(store)),
    menuItem("Title…", () => askFor("title", "Title", 24)),
    menuItem("Note…", () => askFor("note", "Note", 90)),
  ]);
}

/**
 * @param {Store} store
 * @param {Anchor} anchor
 * @param {string} name
 */
export function askName(store, anchor, name) {
  ask(anchor, "Name", name, (to) => store.edit("rename_vertex", [name, to]));
}

/**
 * @param {Store} store
 * @param {Anchor} anchor
 * @param {string} a
 * @param {string} b
 * @param {number | string} weight
 */
export function askWeight(store, anchor, a, b, weight) {
  ask(anchor, "Weight", String(weight), (text) => {
    const read = readWeight(text);
    if (typeof read === "string") store.say(read);
    else draw(store, { edges: [[a, b, read]] });
  });
}

/**
 * @param {Node | string} label
 * @param {(Node | false)[]} items
 */
function row(label, ...items) {
  return el("div", { className: "row" }, el("span", {}, label), el("div", {}, ...items));
}
