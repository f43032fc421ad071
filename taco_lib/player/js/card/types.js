// What taco_lib/player/card.py and card_rows.py send, beyond what the picture needs of it.

/** @typedef {"next" | "check" | "audit"} Queue */
/** @typedef {View & {alone: boolean, queue: Queue, query: string, partial: boolean}} CardView */
/** @typedef {{text: string, line: string, given: string, now: string}} KnownRow */
/**
 * The lists `keys`, `keywords` and `counts` follow the scene's classes.
 * @typedef {object} Labelling
 * @property {Queue} queue the one that `offers` are of
 * @property {Record<string, KnownRow>} rows
 * @property {string[]} offers
 * @property {boolean} multilabel
 * @property {boolean} hasWords
 * @property {string[]} keys
 * @property {string[]} spareKeys those that new classes will get
 * @property {(string | null)[]} keywords
 * @property {number[]} counts of the given labels
 * @property {Uint8Array} hasLabel for each row, whether it has a given label
 * @property {Record<"rows" | "given" | "inferred" | "toCheck" | "audited", number>} progress
 * @property {number} auditGoal
 * @property {string} verdict
 * @property {string} advice what to do next
 * @property {{text: string, rows: string[]}[]} notices
 */
/** @typedef {Card & Labelling} LabellingCard */
/** @typedef {SceneClass & {key: string, count: number, keywords: string | null}} CardClass */
/** @typedef {{element: HTMLElement, draw(): void}} CardPart */
/** Wraps what the user does, so that it is shown before the next key is read. @typedef {(action: () => unknown) => () => void} Now */
