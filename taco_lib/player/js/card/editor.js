// A small dialog that renames a class, gives it keywords, merges it into another or deletes it.

import { button, el, setOptions } from "../dom.js";
import { shortened } from "../format.js";

/** @import { CardSelection } from "./selection.js" */

/**
 * @param {HTMLElement} parent
 * @param {CardSelection} selection
 * @param {Now} now
 * @param {string} label
 */
export function editClass(parent, selection, now, label) {
  const entry = selection.classes.find(({ name }) => name === label);
  if (!entry) return;
  const quoted = (/** @type {string} */ name) => `“${shortened(name, 20)}”`;
  const close = () => {
    dialog.close();
    dialog.remove();
  };
  const andClose = (/** @type {() => void} */ action) =>
    now(() => {
      close();
      action();
    });

  const name = el("input", { value: label, required: true });
  const words = el("input", { value: entry.keywords ?? "", placeholder: "none" });
  const starts = el("input", { type: "checkbox", checked: entry.keywords !== null });
  words.oninput = () => (starts.checked ||= words.value.trim() !== "");
  const save = andClose(() => {
    const [to, keywords] = [name.value.trim(), starts.checked ? words.value.trim() : null];
    if (keywords !== entry.keywords)
      selection.act("set_keywords", [label, keywords], `Set keywords for ${quoted(label)}`);
    if (to !== label) selection.act("rename_class", [label, to], `Renamed ${quoted(label)}`);
  });
  const others = selection.classes.filter((other) => other.name !== label);
  const into = el("select", { "aria-label": "Class to merge into" });
  setOptions(
    into,
    others.map((other) => [other.name, shortened(other.name, 40)]),
    others[0]?.name ?? "",
  );
  const merge = andClose(() =>
    selection.act("merge_class", [label, into.value], `Merged ${quoted(label)} into ${quoted(into.value)}`),
  );
  const remove = andClose(() => selection.act("delete_class", [label], `Deleted ${quoted(label)}`));

  const form = el(
    "form",
    {},
    el("label", {}, "Name", name),
    selection.card.hasWords && el("label", {}, "Keywords", words),
    selection.card.hasWords && el("label", {}, starts, "Let texts near its name and keywords stand in for labels"),
    el("div", { className: "bar" }, el("button", { className: "primary" }, "Save"), button("Cancel", close)),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    save();
  };
  const dialog = el(
    "dialog",
    { className: "editor", "aria-label": `The class ${quoted(label)}`, onclose: () => dialog.remove() },
    form,
    others.length > 0 && el("div", { className: "bar" }, button("Merge into", merge), into),
    el("div", { className: "bar" }, button("Delete", remove), "Its rows lose the label. Undo brings it back."),
  );
  parent.append(dialog);
  dialog.showModal();
  name.select();
}
