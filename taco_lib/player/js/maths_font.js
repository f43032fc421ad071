// Equations need a font with a table of mathematical measures, which many systems lack, so the player brings its own.

import bytes from "../built/maths.woff2";

const FONT = new FontFace("TACO Maths", bytes);

/** It is added here, since a style sheet in a shadow root cannot declare a font. */
export function addMathsFont() {
  document.fonts.add(FONT);
}
