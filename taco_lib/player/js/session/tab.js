// The one connection of this tab, which the components of all pages share.

import { Autosave } from "./autosave.js";
import { Connection } from "./connection.js";

const POLL_MS = 50;

export function tabConnection() {
  const shared = /** @type {{tacoLabConnection?: Connection}} */ (globalThis);
  if (!shared.tacoLabConnection) {
    const connection = (shared.tacoLabConnection = new Connection((each) => new Autosave(each)));
    setInterval(() => connection.poll(performance.now()), POLL_MS);
  }
  return shared.tacoLabConnection;
}
