// The hub with two dials. This file has no code and is not sent to the browser.

/** @typedef {{share: number | null, answer: number}} MapCell the hub's share in percent, and X's class or -1 */
/**
 * From taco_lib/player/dials.py.
 * @typedef {object} Dials
 * @property {number[]} at the hub's degree, and how many eighths of its neighbours disagree
 * @property {number[]} degrees
 * @property {string[]} splits
 * @property {MapCell[][][]} maps by panel, split and degree
 * @property {string} key names the settings of the runs
 * @property {string} [file] of the DialStops, on a page without Python
 */
/** @typedef {{scene: Scene, inspections: Inspection[]}} DialStop of its scene, only what the dials change */
/** @typedef {{key: string, stops: Record<string, DialStop>}} DialStops */
