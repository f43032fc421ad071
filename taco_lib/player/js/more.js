// The toolbar's second row: find, the choice of colouring, tables, speed and zoom.

import { SPEEDS } from "./clock.js";
import { button, el, iconButton, setOptions, setPressed } from "./dom.js";
import { shortened } from "./format.js";

/** @import { Store } from "./store.js" */

const COMPOSING = 229; // By Safari's account, a composition is over before the Enter that ends it.

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeMore(store) {
  const search = el("input", {
    type: "search",
    placeholder: "Find a vertex",
    "aria-label": "Find a vertex by name, id or text",
  });
  search.onkeydown = (event) => {
    const query = search.value.trim();
    if (event.key !== "Enter" || event.isComposing || event.keyCode === COMPOSING || !query) return;
    findVertex(store, query);
    // A name has one match, so the arrow keys can go back to stepping. For a word, Enter finds the next.
    if (store.sketch.byName.has(query))
      /** @type {HTMLElement} */ (element.closest(".player")).focus({ preventScroll: true });
  };
  const colours = el("select", { "aria-label": "What the colours show" });
  colours.onchange = () => {
    const [kind, name] = [colours.value[0], colours.value.slice(1)];
    store.look({ focus: kind === "c" ? name : null, part: kind === "p" ? name : null });
  };
  function toggleTables() {
    store.select(null);
    store.set({ tables: store.drawing || !store.tables, tool: store.drawing ? "inspect" : store.tool });
  }
  const tables = button("Tables", toggleTables, "The vertices, seeds and edges as text");
  const speed = el("select", { "aria-label": "Speed", onchange: () => (store.clock.speed = Number(speed.value)) });
  const element = el(
    "div",
    { className: "more" },
    search,
    store.connection && colours,
    tables,
    speed,
    el(
      "div",
      { className: "segments" },
      iconButton("First step", "M2 3h2v10H2zm12 0v10L5 8z", () => store.clock.seek(0)),
      iconButton("Last step", "M12 3h2v10h-2zM2 3v10l9-5z", () => store.clock.seek(Infinity)),
    ),
    el(
      "div",
      { className: "segments" },
      iconButton("Zoom out", "M3 7h10v2H3z", () => store.zoom(1 / 1.4)),
      button("Fit", () => store.fit(), "Show the whole graph"),
      iconButton("Zoom in", "M3 7h4V3h2v4h4v2H9v4H7V9H3z", () => store.zoom(1.4)),
    ),
  );

  let opened = store.payload.workspace?.opening;
  return {
    element,
    update() {
      const { scene, view, payload } = store;
      element.hidden = !store.more;
      if (opened !== payload.workspace?.opening && !search.matches(":focus")) search.value = "";
      opened = payload.workspace?.opening;
      /** @type {[string, string][]} */
      const options = [
        ["", "Colour by score μ"],
        ["pmargin", "Colour by margin"],
      ];
      for (const { name } of scene.classes) options.push([`c${name}`, `Only “${shortened(name, 24)}”`]);
      for (const name of scene.parts) options.push([`p${name}`, name]);
      const part = options.some(([value]) => value === `p${view.part}`);
      setOptions(colours, options, part ? `p${view.part}` : view.focus !== null ? `c${view.focus}` : "");
      setPressed(tables, store.tables && !store.drawing);
      tables.disabled = store.exercise.asked !== null;
      const named = (/** @type {number} */ value) =>
        value ? `${value} step${value === 1 ? "" : "s"}/s` : "Slow, then fast";
      setOptions(
        speed,
        SPEEDS.map((value) => [String(value), named(value)]),
        String(store.clock.speed),
      );
    },
  };
}

/**
 * Python searches every vertex and whole texts. Offline, what is drawn is all there is.
 * @param {Store} store
 * @param {string} query
 */
function findVertex(store, query) {
  store.set({ tool: "inspect", tables: false });
  if (store.sketch.byName.has(query)) return store.select(query);
  if (store.connection) return store.edit("find", [query]);
  const { names, texts } = store.scene.graph;
  const plain = (/** @type {string} */ words) => words.replace(/^id: /, "").toLowerCase();
  const [wanted, words] = [plain(query), names.map((name, row) => [name, texts?.[row] ?? ""].map(plain))];
  const exact = names.filter((_, row) => words[row].includes(wanted));
  const matches = exact.length ? exact : names.filter((_, row) => words[row].some((each) => each.includes(wanted)));
  if (matches.length) store.select(matches[(matches.indexOf(store.view.selected ?? "") + 1) % matches.length]);
  else store.say(`No vertex has “${query}” in its name or text. Try fewer letters.`);
}
