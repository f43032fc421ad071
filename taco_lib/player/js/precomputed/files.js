// The data of a page without Python, as taco_lib/player/packing.py packs it: in the page itself, or in a site's folder.

import { decompress } from "fzstd";
import { el } from "../dom.js";
import { decode } from "../wire.js";

const MOST_KEPT = 60; // Unpacked, a file can take several megabytes.

/** The latest last. @type {Map<string, Promise<any>>} */
const kept = new Map();
/** @type {Map<string, string>} */
const handedOver = new Map();
Object.assign(window, { tacoLabData: handedOver.set.bind(handedOver) });

/**
 * A file that failed to load is tried again when it is next asked for.
 * @param {string} name
 */
export function loadFile(name) {
  const file = kept.get(name) ?? read(name);
  kept.delete(name);
  kept.set(name, file);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  file.catch(() => kept.delete(name));
  return file;
}

/** @param {string} name */
async function read(name) {
  return unpack(document.getElementById(name)?.textContent ?? (await readScript(name)));
}

/** @param {string} text */
export async function unpack(text) {
  const bytes = decompress(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
  /** @type {Promise<unknown>[]} */
  const loading = [];
  const data = restored(decode(bytes), loading);
  await Promise.all(loading);
  return data;
}

/**
 * A site's file is a script that hands over its data, because a page opened from a folder cannot fetch.
 * @param {string} name
 */
async function readScript(name) {
  const script = document.head.appendChild(el("script", { src: `taco-lab-data/${name}.js` }));
  await new Promise((done) => (script.onload = script.onerror = done));
  script.remove();
  const text = handedOver.get(name);
  handedOver.delete(name);
  if (text === undefined) {
    const remedy =
      location.protocol === "file:" ? "Unpack or copy the whole folder" : "Check the connection, and reload";
    throw new Error(`A part of this site could not be loaded. ${remedy}: index.html needs taco-lab-data beside it.`);
  }
  return text;
}

/**
 * With the arrays of `packed_steps` as they were, and with what a site keeps in shared files, once those have loaded.
 * @param {any} data
 * @param {Promise<unknown>[]} loading
 * @returns {any}
 */
function restored(data, loading) {
  if (data === null || typeof data !== "object" || ArrayBuffer.isView(data)) return data;
  const { steps, $changes: changes, $with: shared } = data;
  if (!changes) {
    for (const key of Object.keys(data)) data[key] = restored(data[key], loading);
    if (shared) loading.push(loadFile(shared[0]).then(({ parts }) => Object.assign(data, parts[shared[1]])));
    delete data.$with;
    return data;
  }
  const bits = new Int32Array(changes.length / 4);
  const width = bits.length / steps;
  for (let series = 0, at = 0; series < width; series++) {
    for (let step = 0, value = 0; step < steps; step++, at++) {
      for (let byte = 0; byte < 4; byte++) value = (value + (changes[byte * bits.length + at] << (8 * byte))) | 0;
      bits[step * width + series] = value;
    }
  }
  return new Float32Array(bits.buffer);
}
