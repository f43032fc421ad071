// What a page without Python is given. This file has no code and is not sent to the browser.

/**
 * @typedef {object} PanelFiles
 * @property {[string[], string][]} working some vertices, and the file of their Working
 * @property {Record<string, string[]>} [stops] by parameter, the files of its Stops
 */

/** @typedef {Payload & {files: PanelFiles[]}} Picture */
/** @typedef {{vertices: ({name: string} & Inspection["panels"][0])[], templates: Inspection["templates"]}} Working */
/** @typedef {[{values: Control["value"][], panels: Panel[]}, {working: Working[][]}]} Stops */
