// Making elements. Children that are strings become text nodes, so a user's text is never read as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} [properties] names with a hyphen, and `role`, are set as attributes
 * @param {(Node | string | null | false)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else Object.assign(element, { [name]: value });
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [title]
 */
export function button(label, action, title = "") {
  return el("button", { type: "button", title, onclick: action }, label);
}

/**
 * @param {string} label read out, and shown on hover
 * @param {string} path an SVG outline in a 16 by 16 box
 * @param {() => void} action
 */
export function iconButton(label, path, action) {
  const element = el("button", { type: "button", className: "icon", onclick: action });
  setIcon(element, label, path);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} label
 * @param {string} path
 */
export function setIcon(element, label, path) {
  if (element.title === label) return;
  element.title = element.ariaLabel = label;
  element.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} pressed
 */
export function setPressed(element, pressed) {
  element.ariaPressed = String(pressed);
}

/**
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return;
  // A new node would have the rules with :has() checked again.
  const { firstChild: old, lastChild } = element;
  (text && old instanceof Text && old === lastChild ? old : element).textContent = text;
}

/**
 * Fills a list, unless it has these options already: refilling would close it under the user's hand.
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} options values and their texts
 * @param {string} value
 */
export function setOptions(select, options, value) {
  const key = JSON.stringify(options);
  if (select.dataset.options !== key) select.replaceChildren(...options.map(([id, text]) => new Option(text, id)));
  select.dataset.options = key;
  select.value = value;
}

/** @param {string} colour */
export function swatch(colour) {
  const element = el("i", { className: "swatch" });
  element.style.background = colour;
  return element;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
