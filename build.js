// Bundles taco_lib/player/js into taco_lib/player/built, which is committed so that installing needs no Node.js.
// With --check it writes nothing, and fails if what is there is out of date.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { buildSync } from "esbuild";
import subsetFont from "subset-font";

const BUILT = "taco_lib/player/built";
const FONT = "node_modules/@fontsource/noto-sans-math";
// Latin and Greek, upright and italic, and the signs of the methods. A rarer sign comes from the system's fonts.
const SIGNS = [
  ...[" ~", "ΑΩ", "αω", "𝐴𝑧", "𝛢𝜛"].map(([first, last]) => charactersBetween(first, last)),
  "ℎϕϵ―·⋅×−±∓′…⋯←→↦∈∉∑∏∫√∝∞∂∇≈≠≤≥∼‖∣⊤⟨⟩\u00a0",
].join("");

/** With --check, it only compares. */
function write(path, content) {
  if (!process.argv.includes("--check")) writeFileSync(path, content);
  else if (!readFileSync(path).equals(Buffer.from(content)))
    throw new Error(`${path} is out of date. Run: npm run build`);
}

function charactersBetween(first, last) {
  const start = first.codePointAt(0);
  return String.fromCodePoint(...Array.from({ length: last.codePointAt(0) - start + 1 }, (_, i) => start + i));
}

const wholeFont = readFileSync(`${FONT}/files/noto-sans-math-latin-400-normal.woff2`);
write(`${BUILT}/maths.woff2`, await subsetFont(wholeFont, SIGNS, { noHinting: true, preserveNameIds: [13, 14] }));
write(`${BUILT}/maths-LICENSE.txt`, readFileSync(`${FONT}/LICENSE`));

const { outputFiles, metafile } = buildSync({
  entryPoints: [
    "streamlit.js",
    "channel.js",
    "offline.js",
    "site.js",
    "style.css",
    "site.css",
    "link.js",
    "link.css",
  ].map((name) => `taco_lib/player/js/${name}`),
  outdir: BUILT,
  bundle: true,
  minify: true,
  format: "esm",
  // An exported page is opened in whatever browser its reader has.
  target: ["chrome111", "firefox115", "safari16.4"],
  banner: { js: "// Made by `npm run build` from ../js.", css: "/* Made by `npm run build` from ../js. */" },
  loader: { ".woff2": "binary" },
  mainFields: ["module"],
  metafile: true,
  write: false,
});

// A library's notice goes inside each bundle that holds it, because the offline player travels as a single file.
const files = new Map(outputFiles.map(({ path, text }) => [path, text]));
for (const [library, file] of Object.entries({ gifenc: "LICENSE.md", fzstd: "LICENSE" })) {
  const licence = readFileSync(`node_modules/${library}/${file}`, "utf8").replaceAll("\r", "").trim();
  for (const [name, { inputs }] of Object.entries(metafile.outputs)) {
    if (!Object.keys(inputs).some((input) => input.includes(`node_modules/${library}/`))) continue;
    files.set(resolve(name), `${files.get(resolve(name))}/*! This bundle includes ${library}.\n\n${licence}\n*/\n`);
  }
  files.set(`${BUILT}/${library}-LICENSE.txt`, `${licence}\n`);
}
for (const [path, text] of files) write(path, text);
