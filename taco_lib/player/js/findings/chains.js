// How the label got here: for each method, the strongest chain from a seed to the chosen vertex, in words.

import { button, el, swatch } from "../dom.js";
import { shortened } from "../format.js";
import { boxAround } from "../picture/camera.js";

/** @import { Store } from "../store.js" */

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeChains(store) {
  const play = button("Play it on the map", () => {
    store.clock.seek(0);
    store.clock.toggle();
  });
  const chains = el("div", { className: "rows" });
  const element = el("div", { className: "chains" }, play, chains);
  let shown = "";

  /** @param {Link} link */
  const linkOf = ({ name, title, seed, step, words }) =>
    el(
      "li",
      { value: step },
      words.length > 0 && el("span", { className: "muted" }, `↓ both have: ${words.join(", ")}`),
      el(
        "button",
        { type: "button", onclick: () => store.select(name) },
        el("b", {}, seed >= 0 ? "■ Seed: " : `Step ${step}: `),
        title,
      ),
    );

  /**
   * @param {CloseUpPanel | null} panel
   * @param {number} number
   */
  function chainOf(panel, number) {
    const { title } = store.panels[number];
    const entry = store.scene.classes[panel?.final ?? -1];
    if (!panel || !entry) return [el("h4", {}, `${title} gives it no label.`)];
    const heading = el(
      "h4",
      {},
      `How ${title} came to call it `,
      swatch(entry.colour),
      `“${shortened(entry.name, 24)}”`,
    );
    if (panel.chain.length > 1) return [heading, el("ol", {}, ...panel.chain.map(linkOf))];
    return [
      heading,
      el(
        "p",
        {},
        panel.chain.length
          ? "It is a seed of that class."
          : "No chain can be followed: the label did not come along edges, step by step.",
      ),
    ];
  }

  return {
    element,
    update() {
      const panels = store.chosen?.panels.slice(0, store.panels.length) ?? [];
      const now = element.hidden ? "" : JSON.stringify(panels.map((panel) => [panel?.final, panel?.chain]));
      if (now !== shown) {
        chains.replaceChildren(...panels.flatMap(chainOf));
        const links = now ? panels.flatMap((panel) => panel?.chain ?? []) : [];
        if (links.length) store.aim(boxFor(links, store.home));
        else store.fit();
      }
      shown = now;
      for (const link of chains.querySelectorAll("li")) link.classList.toggle("to-come", link.value > store.step);
    },
  };
}

/**
 * @param {Link[]} links
 * @param {number[]} home
 */
function boxFor(links, home) {
  const [x, y, width, height] = boxAround(links.map(({ xy }) => ({ x: xy[0], y: xy[1] })));
  const side = Math.min(Math.max(1.4 * width, 1.4 * height, home[2] / 25), Math.max(home[2], home[3]) * 1.2);
  return [x, y, side, side];
}
