// Numbers and names as text.

/**
 * @param {number | null} value
 * @param {number} [digits] significant ones
 */
export function numberText(value, digits = 3) {
  if (value === null) return "";
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const text = size !== 0 && (size < 1e-4 || size >= 1e6) ? rounded.toExponential() : String(rounded);
  return text.replace(/^-/, "−");
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** As `_percent` in taco_lib/player/watch.py writes it in a sentence. @param {number} share */
export function percentText(share) {
  return `${share < 0.0095 ? (100 * share).toFixed(1) : Math.round(100 * share)}%`;
}

/**
 * The start of a download's name.
 * @param {string} title
 * @param {string} otherwise for a title without a letter or a digit
 */
export function fileStem(title, otherwise) {
  return (title.match(/[\p{L}\p{N}]+/gu) ?? [otherwise]).join("-").toLowerCase();
}

/**
 * A text that has only a number for a name is called by its first words, as in taco_lib/player/names.py.
 * @param {{scene: Scene, sketch: Sketch}} shown
 * @param {string} name
 * @param {number} length
 */
export function titleOf({ scene, sketch }, name, length) {
  const text = /^\d+$/.test(name) && scene.graph.texts?.[sketch.byName.get(name)?.row ?? -1];
  return shortened(text && !text.startsWith("id: ") ? text : name, length);
}
