// What Python finds on a crowded graph. This file has no code and is not sent to the browser.

/** @typedef {{name: string, title: string, xy: number[], seed: number}} Titled a vertex, which the map need not have */

/**
 * One row of a list. `votes` are classes with their counts. `voices` and `answers` are by method.
 * @typedef {object} Finding
 * @property {string} name
 * @property {string} title
 * @property {number[]} xy
 * @property {number} degree
 * @property {number[][]} votes
 * @property {number[]} voices
 * @property {number[]} answers
 * @property {string} remark
 * @property {boolean} [good] whether TACO is right, where one side is
 */

/**
 * From taco_lib/player/findings.py. The arrays have a number for each drawn vertex.
 * @typedef {object} Findings
 * @property {string} summary
 * @property {string[]} methods
 * @property {{title: string, about: string, count: number, rows: Finding[]}[]} lists
 * @property {Float32Array[]} voices by method
 * @property {Float32Array} disagreement
 * @property {{caption: string, selected: string | null}[]} tour
 */

/** @typedef {Titled & {step: number, words: string[]}} Link `words` are shared with the link before */

/**
 * Its arrays are by step first. `counts`, `shares` and `added` then have each class, and last those without a label.
 * @typedef {object} CloseUpPanel
 * @property {Int16Array} answers
 * @property {number} final
 * @property {Int16Array} labels of the neighbours
 * @property {Float32Array} counts
 * @property {Float32Array} shares
 * @property {Float32Array} added as parts of the vertex's whole score
 * @property {number[] | null} voices
 * @property {string[]} reasons
 * @property {number[]} blamed the neighbour that a reason is about, or -1
 * @property {string} withoutSigma
 * @property {Link[]} chain from a seed to the vertex
 */

/**
 * From taco_lib/player/close_up.py.
 * @typedef {Titled & {isText: boolean, degree: number, truth: string | null, neighbours: Titled[], panels: (CloseUpPanel | null)[]}} CloseUp
 */

/** @typedef {"lists" | "chart" | "chain" | "working"} Side what the column beside the panels shows */
