// The shapes of what passes between the tab and Python, and of what the browser keeps.

/**
 * @template T
 * @typedef {{data: T, parentElement: ShadowRoot, setStateValue(name: string, value: unknown): void}} Component
 */
/** @typedef {{document: string, keys: string[], summary: string[], acknowledged: number, setAside: number}} SessionCopy */
/** @typedef {{id: string, time: number, path: string, copy: SessionCopy, edits: Edit[], views: Record<string, Seen>}} Work */
/** Selectors, from taco_lib/ui/internals.py. @typedef {Record<string, string>} AppState */
/**
 * From taco_lib/ui/connection.py.
 * @typedef {object} Answer
 * @property {SessionCopy} copy
 * @property {Record<string, Uint8Array>} records
 * @property {boolean} pageIsStale
 * @property {boolean} working whether an experiment is making runs to keep
 */
