// The bundler rewrites newer syntax for the browsers that build.js names, and TypeScript knows no newer built-ins.
// These colours it leaves as they are, and an older browser then shows black on black.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("exported pages have no colour that an old browser cannot read", () => {
  for (const name of ["style.css", "site.css"]) {
    const style = readFileSync(new URL(`../../taco_lib/player/built/${name}`, import.meta.url), "utf8");
    assert.doesNotMatch(style, /light-dark\(|contrast-color\(|\(from /);
  }
});
