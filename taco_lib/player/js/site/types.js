// What taco_lib/player/site/publish.py writes. This file has no code and is not sent to the browser.

/**
 * A lesson or a graph, as the page lists it. A stage's `file` holds its Picture, or with a question, that of the answer.
 * @typedef {object} SiteItem
 * @property {string} name its address
 * @property {string} title
 * @property {{file: string, asking?: string}[]} stages
 * @property {{following: string | null, edition: string}} [lesson] the edition changes with its questions
 */
