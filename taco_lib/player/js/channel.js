// An unseen Streamlit component, by which Python has the tab ask for the news. See taco_lib/ui/session.py.

import { randomId } from "./session/autosave.js";
import { showSavedWork } from "./session/saved_work.js";
import { watchPage } from "./session/streamlit_page.js";
import { tabConnection } from "./session/tab.js";

/** @param {Component<{id: string, appState: string}>} component */
export default function render({ data, parentElement, setStateValue }) {
  const connection = tabConnection();
  connection.rerun = () => parentElement.isConnected && setStateValue("rerun", randomId());
  connection.page ??= watchPage(connection, JSON.parse(data.appState));
  showSavedWork(connection, getComputedStyle(parentElement.host));
  connection.called(data.id);
}
