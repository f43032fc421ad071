// Marking one blank of an exercise.

const [SURELY, WITHIN, CLOSE] = [0.001, 0.01, 0.05];

/**
 * What is wrong with a number, or nothing. A slip can lie very near the answer, so the nearest value decides.
 * @param {number} typed
 * @param {Blank} blank
 */
export function hintFor(typed, { right, slips }) {
  const off = (/** @type {number} */ value) => (typed === value ? 0 : Math.abs(typed / value - 1));
  const least = Math.min(...right.map(off));
  const [slip] = [...slips].sort(([one], [other]) => off(one) - off(other));
  if (least > SURELY && slip && off(slip[0]) < Math.min(least, WITHIN)) return slip[1];
  if (least <= WITHIN) return "";
  return least <= CLOSE ? "That is close. Keep at least three significant digits." : "Not yet. Check each term.";
}
