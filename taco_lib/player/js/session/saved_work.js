// "Your work", at the top of every page: whether it is kept, and earlier work to continue or delete.

import { button, el, setText } from "../dom.js";
import { isWanted } from "./database.js";
import style from "./saved_work.css" with { type: "text" };

/** @import { Connection } from "./connection.js" */

const THEME = ["--st-background-color", "--st-text-color", "--st-primary-color", "--st-font"];
const MAY_GO =
  "This browser may delete it when the disk is full, and Safari does after seven days without a visit. " +
  "To be sure of it, use Save and share.";
const HOST = "taco-lab-saved-work";

/**
 * @param {Connection} connection
 * @param {CSSStyleDeclaration} theme of an element that has Streamlit's variables
 */
export function showSavedWork(connection, theme) {
  const host = document.getElementById(HOST) ?? mount(connection);
  for (const name of THEME) host.style.setProperty(name, theme.getPropertyValue(name));
}

/** @param {Connection} connection */
function mount(connection) {
  const { autosave } = connection;
  const [warning, list] = [el("p", { className: "warning", role: "alert" }), el("div")];
  const about = "It is kept in this browser, and not on the server. On a shared computer, delete it when you finish.";
  const caveat = el("p", { className: "muted" });
  const afresh = () => button("Start afresh", () => autosave.switchTo(), "The present work stays in this list");
  const close = button("Close", () => panel.hidePopover());
  const panel = el(
    "section",
    { popover: "auto", "aria-label": "Your work" },
    el("header", {}, el("h2", {}, "Your work"), afresh(), close),
    warning,
    list,
    el("p", { className: "muted" }, about),
    caveat,
  );
  const status = el("button", { className: "status", popoverTargetElement: panel, onclick: () => fill() });
  const waiting = el(
    "dialog",
    { oncancel: () => false },
    el("p", { tabIndex: -1 }, "Bringing back your work…"),
    afresh(),
  );
  const host = document.body.appendChild(el("div", { id: HOST }));
  host.attachShadow({ mode: "open" }).append(el("style", {}, style), status, panel, waiting);

  /** @param {Work} work */
  function entry(work) {
    const [here, elsewhere] = [work.id === autosave.id, autosave.openElsewhere.has(work.id)];
    const when = new Date(work.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = button("Delete", () => {
      if (remove.className) autosave.delete(work.id).then(fill);
      Object.assign(remove, { className: "danger", textContent: "Delete for good?" });
    });
    const resume = button(elsewhere ? "Open a copy" : "Continue", () => autosave.switchTo(work));
    resume.className = "primary";
    return el(
      "article",
      {},
      ...work.copy.summary.map((line) => el("p", {}, line)),
      el(
        "footer",
        {},
        el("span", { className: "muted" }, here ? "Open in this tab" : elsewhere ? "Open in another tab" : when),
        !elsewhere && remove,
        !here && resume,
      ),
    );
  }

  async function fill() {
    const works = await autosave.list();
    list.replaceChildren(...(works.length ? works.map(entry) : [el("p", {}, "Nothing is kept yet.")]));
    return works;
  }

  function update() {
    if (connection.bringingBack && !waiting.open) waiting.showModal();
    if (!connection.bringingBack) waiting.close();
    const copy = connection.answer?.copy;
    const wanted = copy && isWanted({ copy, edits: connection.edits });
    const failed = wanted && autosave.failure;
    const kept = autosave.lasting ? "Work kept" : "Work kept for now";
    setText(caveat, autosave.lasting || failed ? "" : MAY_GO);
    setText(status, !wanted ? "Your work" : failed ? "Work not kept" : autosave.atRisk ? "Keeping…" : kept);
    status.classList.toggle("danger", Boolean(failed));
    const problem = failed
      ? `This browser cannot keep your work, because ${failed}. Before you leave, use Save and share or download your table.`
      : autosave.refusal && `Your earlier work could not be brought back, and is still kept below. ${autosave.refusal}`;
    if (problem && problem !== warning.textContent) fill().then(() => panel.showPopover());
    setText(warning, problem);
  }

  let offered = false;
  async function offer() {
    if (offered || (autosave.earlier && !autosave.movedAway)) return;
    offered = true;
    const others = (await fill()).filter(({ id }) => id !== autosave.id);
    if (others.some(({ id }) => autosave.movedAway || !autosave.openElsewhere.has(id))) panel.showPopover();
  }

  for (const listener of [update, offer]) {
    connection.addEventListener("change", listener);
    listener();
  }
  return host;
}
