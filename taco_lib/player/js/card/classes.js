// The classes, each with its key and its number of given labels, and the ways to add one.

import { button, el, setPressed, setText, swatch } from "../dom.js";
import { shortened } from "../format.js";
import { field, keyed, watcher, whole } from "./controls.js";
import { editClass } from "./editor.js";

/** @import { CardSelection } from "./selection.js" */

const [MOST_IN_ONE_COLUMN, MOST_UNDER_A_LIST] = [8, 4];
const NAMES_HELP =
  "Start without labelling: the texts nearest to each name stand in for its first labels. " +
  "Type sport, politics; or with keywords, sport = football match; politics = vote";

/**
 * @param {CardSelection} selection
 * @param {Now} now
 * @returns {CardPart}
 */
export function makeClasses(selection, now) {
  const list = el("div", { className: "list" });
  const head = el("p", { className: "head" }, el("strong", {}, "Classes"), el("span", { className: "muted" }, "given"));
  const give = keyed(
    button(
      "Give",
      now(() => selection.give(selection.switched)),
    ),
    "G",
  );
  const add = field("New class", (label) =>
    now(() => (selection.rows.length ? selection.choose(label) : (selection.said = "Select a text first.")))(),
  );
  const names = field("Start from names: a, b", (typed) =>
    now(() => selection.act("name_classes", [typed], "Started from class names"))(),
  );
  names.title = NAMES_HELP;
  const element = el("div", { className: "classes" }, head, list, el("div", { className: "bar" }, give, add, names));
  const changed = watcher();

  /** @param {CardClass} entry */
  function line({ name, colour, key }) {
    const parts = shortened(name, 60).split(/(?<=[._/])/);
    const label = el("span", { className: "name" }, ...parts.flatMap((part) => [part, el("wbr")]));
    const choose = el(
      "button",
      { type: "button", title: name, "aria-label": shortened(name, 60), onclick: now(() => selection.choose(name)) },
      el("kbd", { "aria-hidden": "true" }, key),
      swatch(colour),
      label,
      el("small", { className: "muted", "aria-hidden": "true" }),
    );
    if (key) choose.ariaKeyShortcuts = key;
    const edit = button("⋯", () => editClass(element, selection, now, name), "Rename, merge or delete");
    edit.ariaLabel = `Change ${shortened(name, 60)}`;
    return el("div", { className: "class" }, choose, edit);
  }

  function draw() {
    const { classes, switched, card } = selection;
    if (changed(classes.map(({ name, colour, key }) => [name, colour, key])))
      list.replaceChildren(...classes.map(line));
    const many = classes.length > (selection.view.region.length > 2 ? MOST_UNDER_A_LIST : MOST_IN_ONE_COLUMN);
    list.classList.toggle("many", many);
    const idle = !selection.rows.length;
    classes.forEach(({ name, count }, number) => {
      const choose = /** @type {HTMLButtonElement} */ (list.children[number].firstChild);
      choose.disabled = idle;
      if (card.multilabel) setPressed(choose, switched.includes(name));
      setText(/** @type {Node} */ (choose.lastChild), whole(count));
    });
    head.hidden = !classes.length;
    names.hidden = !card.hasWords;
    give.hidden = !card.multilabel;
    give.disabled = !switched.length;
    setText(/** @type {Node} */ (give.firstChild), `Give ${shortened(switched.join(", "), 24)}`.trim());
  }

  return { element, draw };
}
