// The player as a Streamlit component. Streamlit calls this again whenever the picture or the theme changes.

import { makeCard } from "./card/card.js";
import { mountPlayer } from "./player.js";
import { tabConnection } from "./session/tab.js";
import { Store } from "./store.js";

/** @type {WeakSet<Node>} */
const mounted = new WeakSet();

/** @param {Component<{page: string}>} component */
export default function render({ data: { page }, parentElement: parent }) {
  const connection = tabConnection();
  if (mounted.has(parent)) {
    connection.players[page]?.touch("look");
    return void connection.ask();
  }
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
  connection.ask();
}
