// What the connection must know of the Streamlit page around it. The selectors come from taco_lib/ui/internals.py.

/** @import { Connection } from "./connection.js" */

// Streamlit takes up to this long to start the rerun that a click asks for.
const CLICK_MS = 400;
const TYPING_PAUSE_MS = 700;
const NARROW = "(width < 768px)";

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
const click = (/** @type {Element | null} */ element) => /** @type {HTMLElement | null} */ (element)?.click();

/**
 * @param {Connection} connection
 * @param {AppState} selectors
 */
export function watchPage(connection, selectors) {
  const root = document.querySelector(selectors.root) ?? document.body;
  let [connected, clickedAt, replaying] = [true, -Infinity, false];

  // Drawing goes on without the server, so Streamlit's dialog on a lost connection must not take a click.
  const dialogs = new MutationObserver(() => {
    for (const dialog of document.querySelectorAll(selectors.dialog))
      if (dialog.textContent?.startsWith("Connection error")) click(dialog.querySelector(selectors.closesDialog));
  });

  new MutationObserver(() => {
    if (connected === root.matches(selectors.connected)) return;
    connected = !connected;
    if (!connected) return dialogs.observe(document.body, { childList: true, subtree: true });
    dialogs.disconnect();
    connection.rerun(); // A server that has been restarted says nothing until it is asked.
  }).observe(root, { attributes: true });

  /** @param {Element} button one that saves, shares or copies the work, and so must have all of it */
  async function clickWhenSettled(button) {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    for (const { clock } of Object.values(connection.players)) if (clock.playing) clock.toggle();
    const key = [...(button.closest("[class*=st-key-]")?.classList ?? [])].find((name) => name.startsWith("st-key-"));
    await connection.settle();
    // A rerun withdraws the downloads of the one before, and may replace the button.
    while (connection.answer?.pageIsStale || !root.matches(selectors.idle)) await pause(30);
    [button.ariaBusy, replaying] = [null, true];
    click(button.isConnected ? button : root.querySelector(`.${key} button`));
    replaying = false;
  }

  /** @param {Event} event */
  function onClick(event) {
    const target = /** @type {Element} */ (event.target);
    if (!target.shadowRoot) clickedAt = performance.now();
    const button = target.closest(selectors.waitsForEdits);
    if (!button || replaying) return;
    event.stopPropagation();
    clickWhenSettled(button);
  }

  /** Until Python has said which rows a click chose, a key must not label those that the card still shows. */
  async function onPress(/** @type {Event} */ event) {
    const { texts } = connection.players;
    if (!texts || !(/** @type {Element} */ (event.target).closest(selectors.picksRows))) return;
    texts.set({ picking: texts.picking + 1 });
    await pause(CLICK_MS);
    await connection.settle();
    texts.set({ picking: texts.picking - 1 });
  }

  // Streamlit sends a field's words only when it is left or Ctrl+Enter is pressed, and a reload would lose them.
  let typing = 0;
  document.addEventListener("input", ({ target }) => {
    const field = /** @type {Element} */ (target);
    if (!field.matches(selectors.keptWhileTyping)) return;
    const enter = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    clearTimeout(typing);
    typing = window.setTimeout(() => field.dispatchEvent(enter), TYPING_PAUSE_MS);
  });

  // A control of the page must find the edits that were made before it was pressed.
  document.addEventListener(
    "pointerdown",
    ({ target }) => /** @type {Element} */ (target).shadowRoot || connection.hurry(),
    true,
  );
  document.addEventListener("click", onClick, true);
  document.addEventListener("pointerup", onPress, true);

  const script = /** @type {HTMLScriptElement} */ (document.querySelector(selectors.ownScript));
  return {
    /** Beside the app's first page, under whatever path a proxy serves that. */
    mailbox: new URL("../../taco-lab-mail", script.src).href,
    atRest: () => connected && root.matches(selectors.idle) && performance.now() - clickedAt > CLICK_MS,
    /** On a narrow screen the menu lies over the player. */
    closeMenu: () => matchMedia(NARROW).matches && click(root.querySelector(selectors.closesMenu)),
  };
}
