// Opening something else on Explore: the Examples menu, and where Next leads.

import { below, menuItem, openMenu } from "./drawing/popup.js";

/** @import { Store } from "./store.js" */

/** These need Streamlit, so they press the sidebar's buttons. The keys are in taco_lib/ui/explore/opening.py. */
const OTHERS = { texts: "Sample texts", blank: "Blank", generate: "Generate…", load: "Load…" };

/**
 * @param {Store} store
 * @param {string} name an example's, or one of OTHERS
 */
export async function openExample(store, name) {
  if (!(name in OTHERS)) return store.edit("open_example", [name]);
  if (name !== "blank") store.set({ presenting: false }); // It would cover their dialogs.
  await store.connection?.settle();
  const control = () => /** @type {HTMLElement | null} */ (document.querySelector(`.st-key-open-${name} button`));
  // The first picture comes before the sidebar's buttons.
  while (!control() && store.connection?.screen?.page === "explore") await new Promise(requestAnimationFrame);
  control()?.click();
}

/**
 * @param {Store} store
 * @param {Element} opener
 */
export function openExamples(store, opener) {
  const entries = [...(store.payload.tour?.examples ?? []), ...Object.entries(OTHERS)];
  const items = entries.map(([name, title]) => menuItem(title, () => openExample(store, name)));
  openMenu(below(opener), "Open", items);
}
