// A graph as lines of text: "A - B" is an edge, "A - B: 2.5" has a weight, "A: +" is a seed, and "A" a vertex.

/** @typedef {{vertices: Set<string>, edges: Map<string, [string, string, number]>, seeds: Map<string, string>}} Listed */

const MAX_WEIGHT = 1e100; // as in taco_lib/core/graph.py
// A comma or a tab does as well as either sign, so that rows of a spreadsheet can be pasted.
const NAME = String.raw`"(?:[^"\\]|\\.)*"|[^-–,:\t" ][^-–,:\t"]*`;
const LINE = new RegExp(String.raw`^(${NAME}) *(?:[-–,\t] *(${NAME}) *)?(?:[:,\t](.*))?$`, "su");
const FORMS = 'This is no edge, seed or vertex. A name that holds a dash, a comma or a colon needs "quotes".';

/**
 * @param {string} a
 * @param {string} b
 */
const pairKey = (a, b) => JSON.stringify([a, b].sort());

/** @param {string} name */
const quoted = (name) => (/[-–,:"\p{Cc}]|^\s|\s$|^$/u.test(name) ? JSON.stringify(name) : name);

/** @param {string} text */
const unquoted = (text) => (text.trim().startsWith('"') ? String(JSON.parse(text)) : text.trim());

/**
 * The weight that was typed, or why it is none. A decimal comma counts as a point, unless it could mark thousands.
 * @param {string} typed
 */
export function readWeight(typed) {
  const text = typed.trim();
  const weight = /^\+?[\d.,]+(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;
  if (/^\+?[1-9]\d{0,2},\d{3}$/.test(text))
    return `“${text}” can be read in two ways. Type ${text.replace(",", "")} or ${weight}.`;
  if (weight <= MAX_WEIGHT) return weight;
  return `“${text}” is not a weight. Type a number from 0 to ${MAX_WEIGHT}, such as 2.5 or 1000.`;
}

/** @param {Sketch} sketch */
export function writeLines({ vertices, edges, classes }) {
  const joined = new Set(edges.flatMap(({ a, b }) => [a, b]));
  return [
    ...edges.map(({ a, b, weight }) => `${quoted(a.name)} - ${quoted(b.name)}${weight === 1 ? "" : `: ${weight}`}`),
    ...vertices
      .filter(({ seed }) => seed >= 0)
      .map(({ name, seed }) => `${quoted(name)}: ${quoted(classes[seed].name)}`),
    ...vertices.filter((vertex) => vertex.seed < 0 && !joined.has(vertex)).map(({ name }) => quoted(name)),
    "",
  ].join("\n");
}

/**
 * @param {string} text
 * @param {string[]} classes those that there are
 * @returns {{listed: Listed, faults: [number, string][]}} the faults have the numbers of their lines, from 0
 */
export function readLines(text, classes) {
  /** @type {Listed} */
  const listed = { vertices: new Set(), edges: new Map(), seeds: new Map() };

  /**
   * @param {string} line
   * @returns {string | undefined} its fault
   */
  function read(line) {
    const [, first, second, value] = LINE.exec(line) ?? [];
    if (first === undefined) return FORMS;
    const [a, b] = [unquoted(first), second && unquoted(second)];
    if (!a || b === "") return FORMS;
    listed.vertices.add(a);
    if (b !== undefined) {
      const weight = value === undefined ? 1 : readWeight(value);
      if (typeof weight === "string") return weight;
      if (a === b) return "An edge needs two different names.";
      if (listed.edges.has(pairKey(a, b))) return "This edge has a line already.";
      listed.vertices.add(b);
      if (weight) listed.edges.set(pairKey(a, b), [a, b, weight]);
    } else if (value !== undefined) {
      const label = unquoted(value);
      if (!label) return "A seed needs a class after the colon.";
      if (listed.seeds.has(a)) return "This vertex is a seed already.";
      // No keyboard has the minus sign of the examples.
      listed.seeds.set(a, label === "-" && !classes.includes("-") && classes.includes("−") ? "−" : label);
    }
    return undefined;
  }

  /** @type {[number, string][]} */
  const faults = [];
  text.split("\n").forEach((line, number) => {
    try {
      const fault = line.trim() && read(line.trim());
      if (fault) faults.push([number, fault]);
    } catch {
      faults.push([number, FORMS]); // What is in quotes is no JSON string.
    }
  });
  return { listed, faults };
}

/**
 * What makes the sketch into the graph that is listed. New vertices have no places yet.
 * @param {Sketch} sketch
 * @param {Listed} listed
 * @returns {Required<Pick<Drawing, "edges" | "seeds" | "deleted">> & {missing: string[]}}
 */
export function difference({ vertices, byName, edges, classes }, listed) {
  const drawn = new Map(edges.map((edge) => [pairKey(edge.a.name, edge.b.name), edge]));
  const seedOf = (/** @type {string} */ name) => classes[byName.get(name)?.seed ?? -1]?.name;
  const cut = [...drawn].filter(([key]) => !listed.edges.has(key));
  return {
    missing: [...listed.vertices].filter((name) => !byName.has(name)),
    edges: [
      ...[...listed.edges].filter(([key, edge]) => drawn.get(key)?.weight !== edge[2]).map(([, edge]) => edge),
      ...cut.map(([, { a, b }]) => /** @type {[string, string, number]} */ ([a.name, b.name, 0])),
    ],
    seeds: [...listed.vertices]
      .filter((name) => seedOf(name) !== listed.seeds.get(name))
      .map((name) => [name, listed.seeds.get(name) ?? null]),
    deleted: vertices.map(({ name }) => name).filter((name) => !listed.vertices.has(name)),
  };
}
