// One of Python's explanations as elements: its sentence, its typeset equations and the rows that add up.

import { covarianceFigure } from "./covariance.js";
import { el } from "../dom.js";
import { numberText, shortened, titleOf } from "../format.js";

/** @import { Store } from "../store.js" */

const TABLE_SIZES = [0.86, 0.82, 0.78, 0.74];
const GAP = 3; // between the pieces of an equation

/**
 * With a verdict, the score's own equation and table. Without, everything else.
 * @param {Store} store
 * @param {Page} page
 * @param {Record<number, string>} templates
 * @param {HTMLElement | null} verdict
 * @param {string} label the class that is explained, which need not be the one that the verdict names
 * @returns {Node[]}
 */
export function explanationParts(store, page, templates, verdict, label) {
  const equations = page.equations.map((equation) => typeset(equation, templates));
  const tables = page.tables.map((table) => breakdown(store, table, label));
  const sentence = page.sentence.replace(/vertex (\d+)\b/g, (whole, name) =>
    titleOf(store, name, 24) === name ? whole : `“${titleOf(store, name, 24)}”`,
  );
  if (verdict)
    return [
      el("p", {}, verdict, sentence),
      ...tables.slice(0, 1),
      ...equations.slice(0, equations.length - page.aside),
    ];
  const facts = page.facts.map(([name, value]) =>
    el("div", {}, el("dt", {}, name), el("dd", { title: value }, numberText(value, 4))),
  );
  const parts = [
    ...equations.slice(equations.length - page.aside),
    ...(page.matrix ? [covarianceFigure(page.matrix, store.theme)] : []),
    ...tables.slice(1),
    ...(facts.length ? [el("dl", {}, ...facts)] : []),
  ];
  return parts.length ? parts : [el("p", {}, "This step has nothing more to show than what is under Score.")];
}

/**
 * Shrinks each equation or table that is too wide, while it stays readable, so that its result is in sight.
 * Where the column is too short as well, an equation is kept on one line if that costs little.
 * @param {HTMLElement} column
 */
export function fitEquations(column) {
  for (const table of column.querySelectorAll("table")) {
    // Small letters are fitted to whole pixels, so the width does not follow the size in proportion.
    for (const size of TABLE_SIZES) if (table.offsetWidth > column.clientWidth - 13) table.style.fontSize = `${size}em`;
  }
  const crowded = column.scrollHeight > column.clientHeight;
  for (const holder of /** @type {NodeListOf<HTMLElement>} */ (column.querySelectorAll(".equation"))) {
    const line = [...holder.children].reduce((sum, piece) => sum + piece.getBoundingClientRect().width + GAP, -GAP);
    const unbroken = holder.clientWidth / line;
    const share =
      crowded && holder.parentElement === column && unbroken > 0.8 ? unbroken : holder.clientWidth / holder.scrollWidth;
    if (share < 0.999) holder.style.fontSize = `${Math.max(share * 0.97, 0.72)}em`;
  }
}

/**
 * The template is MathML made from a method's own LaTeX, which holds no user's text.
 * @param {Equation} equation
 * @param {Record<number, string>} templates
 */
export function typeset({ template, numbers }, templates) {
  const holder = el("div", { className: "equation", innerHTML: templates[template] });
  const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    node.textContent = (node.textContent ?? "").replace(/(\d+)\.0/g, (_, gap) => numbers[gap]);
  }
  return holder;
}

/**
 * @param {Store} store
 * @param {PageTable} table
 * @param {string} explained
 */
function breakdown(store, { title, columns, rows, total }, explained) {
  /** @param {string | null} name */
  const light = (name) => {
    store.lit = name === null || store.view.selected === null ? null : [store.view.selected, name];
    store.touch("paint");
  };
  const shown = rows.flatMap((row) => (store.expanded && row.rows) || row);
  const lines = shown.map(({ name, vertex, values, rows: hidden }) => {
    const cells = values.map((value, i) => {
      const text = columns[i] === "share" && value !== null ? `${numberText(100 * value)}%` : numberText(value, 4);
      return el("td", { title: value ?? "" }, text);
    });
    const text = store.scene.graph.texts?.[store.sketch.byName.get(name)?.row ?? -1];
    const label = vertex ? titleOf(store, name, 14) : shortened(name, 14);
    const head = vertex
      ? el("button", { type: "button", title: text ?? name, onclick: () => store.select(name) }, label)
      : hidden
        ? el(
            "button",
            { type: "button", title: "Show them", onclick: () => store.set({ expanded: true }) },
            `${label} ▾`,
          )
        : el("em", { title: name }, label);
    const line = el("tr", {}, el("th", { scope: "row" }, head), ...cells);
    for (const type of ["pointerenter", "focusin"]) line.addEventListener(type, () => light(vertex ? name : null));
    for (const type of ["pointerleave", "focusout"]) line.addEventListener(type, () => light(null));
    return line;
  });
  return el(
    "table",
    { className: "summed" },
    el("caption", {}, title),
    el("thead", {}, el("tr", {}, ...["", ...columns].map((text) => el("th", { scope: "col" }, text)))),
    el("tbody", {}, ...lines),
    el(
      "tfoot",
      {},
      el(
        "tr",
        {},
        el("th", { colSpan: columns.length }, `Sum, for class “${shortened(explained, 20)}”`),
        el("td", { title: total }, numberText(total, 4)),
      ),
    ),
  );
}
