// One large map of a table's final labels, in place of the two methods' panels.

/** @type {WeakMap<Card, Panel>} */
const made = new WeakMap();

/**
 * The left panel, with the card's answers at every step. A table's vertices are named by their rows, from 1.
 * @param {Scene} scene
 * @param {Card} card
 * @returns {Panel}
 */
export function mapPanel({ panels: [panel], graph }, card) {
  const { answers, strength } = card;
  if (!panel.run || !answers || !strength) return panel;
  if (!made.has(card)) {
    const answer = Int16Array.from(graph.names, (name) => answers[Number(name) - 1]);
    const shown = { answer, strength: Float32Array.from(graph.names, (name) => strength[Number(name) - 1]) };
    made.set(card, {
      ...panel,
      run: { ...panel.run, ...shown, swings: new Uint8Array(0), part: undefined, changedCount: 0 },
    });
  }
  return made.get(card) ?? panel;
}
