// Reads the buffer that taco_lib/player/wire.py writes.

const ARRAY_TYPES = { u1: Uint8Array, i2: Int16Array, i4: Int32Array, f4: Float32Array };

/**
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function decode(bytes) {
  const buffer = bytes.slice().buffer; // Streamlit's bytes are not aligned.
  const payload = {};
  for (let start = 0; start < buffer.byteLength;) {
    const [headerLength, bodyLength] = new Uint32Array(buffer, start, 2);
    const body = start + 8 + headerLength;
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, start + 8, headerLength)));
    Object.assign(payload, withArrays(header, buffer, body));
    start = body + bodyLength;
  }
  return payload;
}

/**
 * @param {any} value
 * @param {ArrayBuffer} buffer
 * @param {number} body
 * @returns {any}
 */
function withArrays(value, buffer, body) {
  if (value === null || typeof value !== "object") return value;
  if (value.$array) {
    const kind = /** @type {keyof typeof ARRAY_TYPES} */ (value.$array);
    return new ARRAY_TYPES[kind](buffer, body + value.offset, value.length);
  }
  if (Array.isArray(value) && typeof value[0] !== "object") return value;
  for (const key of Object.keys(value)) value[key] = withArrays(value[key], buffer, body);
  return value;
}

/**
 * One step's values of an array that is indexed by step first. Past its last step, the last.
 * @template {Float32Array | Int16Array | Uint8Array} T
 * @param {T} array
 * @param {number} step
 * @param {number} width how many values a step has
 * @returns {T}
 */
export function atStep(array, step, width) {
  const start = Math.max(0, Math.min(step * width, array.length - width));
  return /** @type {T} */ (array.subarray(start, start + width));
}
