// Bundles taco_lib/player/js into taco_lib/player/built, which is committed so that installing needs no Node.js.
// With --check it writes nothing, and fails if what is there is out of date.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { buildSync } from "esbuild";

const checking = process.argv.includes("--check");
const licence = readFileSync("node_modules/gifenc/LICENSE.md", "utf8").trim();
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
  outdir: "taco_lib/player/built",
  bundle: true,
  minify: true,
  format: "esm",
  // An exported page is opened in whatever browser its reader has.
  target: ["chrome111", "firefox115", "safari16.4"],
  banner: { js: "// Made by `npm run build` from ../js.", css: "/* Made by `npm run build` from ../js. */" },
  mainFields: ["module"],
  metafile: true,
  write: false,
});

// The notice goes inside each bundle that holds gifenc, because the offline player travels as a single file.
const files = new Map(outputFiles.map(({ path, text }) => [path, text]));
for (const [name, { inputs }] of Object.entries(metafile.outputs)) {
  if (!Object.keys(inputs).some((input) => input.includes("node_modules/gifenc/"))) continue;
  files.set(resolve(name), `${files.get(resolve(name))}/*! This bundle includes gifenc.\n\n${licence}\n*/\n`);
}
files.set("taco_lib/player/built/gifenc-LICENSE.txt", `${licence}\n`);

for (const [path, text] of files) {
  if (!checking) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is out of date. Run: npm run build`);
}
