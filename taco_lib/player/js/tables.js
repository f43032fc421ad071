// The picture as two tables, for reading. While drawing, the graph as text takes their place.

import { el, setText } from "./dom.js";
import { makeGraphText } from "./drawing/text.js";
import { numberText } from "./format.js";
import { readVertex } from "./tooltip.js";
import { atStep } from "./wire.js";

/** @import { Store } from "./store.js" */

const ROWS_AT_ONCE = 100;

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeTables(store) {
  const filter = el("input", {
    type: "search",
    placeholder: "Filter by name or id",
    "aria-label": "Filter the tables by name",
  });
  filter.oninput = () => store.touch("look");
  const [vertices, edges] = [makeTable("Vertices and seeds"), makeTable("Edges")];
  const counts = el("p", { className: "counts" });
  const tables = el(
    "section",
    { className: "dock tables", "aria-label": "Tables" },
    counts,
    el("div", { className: "bar" }, filter),
    vertices.element,
    edges.element,
  );
  const text = makeGraphText(store);

  return {
    element: el("div", { className: "docks" }, tables, text.element),
    update(topics) {
      text.update(topics);
      tables.hidden = !store.tables || store.drawing;
      if (tables.hidden || !(topics.has("scene") || topics.has("look") || topics.has("step"))) return;
      const { scene, sketch } = store;
      const query = filter.value.trim().toLowerCase();
      const matches = (/** @type {Vertex} */ { name, row }) =>
        `${name}\n${scene.graph.texts?.[row] ?? ""}`.toLowerCase().includes(query);
      const someVertices = new Set(query ? sketch.vertices.filter(matches) : sketch.vertices);
      const someEdges = query
        ? sketch.edges.filter(({ a, b }) => someVertices.has(a) || someVertices.has(b))
        : sketch.edges;
      const { totals } = scene.graph;
      const said = [
        counted(totals.vertices, "vertex", "vertices"),
        counted(totals.edges, "edge", "edges"),
        counted(totals.seeds, "seed", "seeds"),
      ];
      setText(counts, said.join(", "));

      const sizes = scene.panels.flatMap(({ title, sizeName }) => (sizeName ? `${sizeName} for ${title}` : []));
      vertices.show(
        listing(someVertices.size, sketch.vertices.length, totals.vertices, "vertices"),
        [
          heading("Vertex, seed", "words"),
          heading("Method", "words method"),
          heading("Label", "words"),
          heading("Top μ", "number", "The vertex's highest score"),
          heading("Doubt", "number", `Larger is trusted less: ${sizes.join(", ")}`),
        ],
        [...someVertices].slice(0, ROWS_AT_ONCE).map((vertex) => vertexRows(store, vertex)),
      );
      edges.show(
        listing(someEdges.length, sketch.edges.length, totals.edges, "edges"),
        [
          heading("From, to", "words"),
          heading("Weight", "number"),
          ...scene.panels.map(({ title }) => heading(`${title} uses`, "number", "The weight, multiplied by trust")),
        ],
        someEdges.slice(0, ROWS_AT_ONCE).map((edge) => edgeRows(store, edge)),
      );
    },
  };
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * What a table leaves out, if anything.
 * @param {number} matching how many pass the filter
 * @param {number} drawn
 * @param {number} whole
 * @param {string} things
 */
function listing(matching, drawn, whole, things) {
  const among = `the ${drawn.toLocaleString("en")} ${drawn < whole ? "drawn " : ""}${things}`;
  const cut = matching > ROWS_AT_ONCE;
  if (matching < drawn)
    return `${counted(matching, "match", "matches")} among ${among}${cut ? `; the first ${ROWS_AT_ONCE}` : ""}`;
  return cut ? `The first ${ROWS_AT_ONCE} of ${among}` : drawn < whole ? `Only ${among}` : "";
}

/**
 * @param {string} text
 * @param {string} className
 * @param {string} [title]
 */
function heading(text, className, title = "") {
  return el("th", { scope: "col", className, title }, text);
}

/** @param {string} label */
function makeTable(label) {
  const table = el("table", { "aria-label": label });
  return {
    element: el("div", { className: "column", tabIndex: 0 }, table),
    /**
     * @param {string} caption
     * @param {HTMLElement[]} headings
     * @param {HTMLElement[]} bodies
     */
    show(caption, headings, bodies) {
      const head = el("thead", {}, el("tr", {}, ...headings));
      table.replaceChildren(el("caption", { hidden: !caption }, caption), head, ...bodies);
    },
  };
}

/** @param {string} name */
const nameCell = (name) => el("th", { scope: "rowgroup", title: name }, name);

/** @param {string} text */
const wordsCell = (text) => el("td", { className: "words", title: text }, text);

/**
 * A row for each panel.
 * @param {Store} store
 * @param {Vertex} vertex
 */
function vertexRows({ scene, sketch, step }, { name, row, seed }) {
  const firsts = [nameCell(name), wordsCell(seed < 0 ? "" : `seed of ${sketch.classes[seed].name}`)];
  const rows = scene.panels.map(({ title, run }, number) => {
    const read = run && row >= 0 ? readVertex(scene, run, step, row) : null;
    const numbers = (read ? [read.best[0].score, read.size] : []).map((value) => el("td", {}, numberText(value)));
    return el("tr", {}, firsts[number], wordsCell(title), wordsCell(read?.label ?? ""), ...numbers);
  });
  return el("tbody", {}, ...rows);
}

/**
 * A row for each end.
 * @param {Store} store
 * @param {Edge} edge
 */
function edgeRows({ scene, step }, { a, b, weight, row }) {
  const used = scene.panels.map(({ run }) =>
    run && row >= 0 ? atStep(run.used, step, scene.graph.weight.length)[row] : null,
  );
  const numbers = [weight, ...used].map((value) => el("td", { rowSpan: 2 }, numberText(value)));
  return el("tbody", {}, el("tr", {}, nameCell(a.name), ...numbers), el("tr", {}, nameCell(b.name)));
}
