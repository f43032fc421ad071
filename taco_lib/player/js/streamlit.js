// The player as a Streamlit component. Streamlit calls this again whenever the picture or the theme changes.

import { makeCard } from "./card/card.js";
import takeCall from "./channel.js";
import { mountPlayer } from "./player.js";
import { tabConnection } from "./session/tab.js";
import { Store } from "./store.js";

/** @type {WeakSet<Node>} */
const mounted = new WeakSet();

/** A tab's first player also brings what channel.js does. @param {Component<{page: string, id?: string, appState?: string}>} component */
export default function render(component) {
  const [{ page, id, appState }, connection] = [component.data, tabConnection()];
  if (mounted.has(component.parentElement)) connection.players[page]?.touch("look");
  else mount(page, component.parentElement);
  if (id && appState) takeCall({ ...component, data: { id, appState } });
  else connection.ask();
}

/**
 * @param {string} page
 * @param {ShadowRoot} parent
 */
function mount(page, parent) {
  const connection = tabConnection();
  mounted.add(parent);

  /** @type {Store | undefined} */
  let store;
  /** @param {Payload} picture */
  function take(picture) {
    if (store) {
      if (picture.workspace?.opening !== store.payload.workspace?.opening) connection.page?.closeMenu();
      return store.receive(picture);
    }
    store = connection.players[page] = new Store(picture, connection);
    const root = mountPlayer(parent, store, picture.card && makeCard(store));
    root.style.setProperty("--reserve", page === "learn" ? "108px" : "62px");
  }
  connection.screen = { page, drawn: "", take, isShown: () => parent.isConnected };
}
