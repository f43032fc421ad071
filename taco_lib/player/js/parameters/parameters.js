// Under each panel, its method and parameters; then the steps and the rule. The picture moves while a slider is dragged.

import { button, el, setOptions, setText } from "../dom.js";
import { numberText } from "../format.js";
import { Ahead } from "./ahead.js";
import { HOLD_SIGMA } from "./confidence.js";

/** @import { Store } from "../store.js" */
/** @typedef {{element: HTMLElement, show(control: Control): void}} Widget */

const ADVANCED = ["solver", "variant", "full"];
const BALANCE_HELP =
  "Divide each class's scores by their sum before choosing the best. It stops one class from taking everything; the paper does not do this.";

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeParameters(store) {
  const ahead = new Ahead(store);
  const columns = store.scene.panels.map((_, number) => makeColumn(store, number, ahead));
  const help = el("p", { className: "help muted" });
  let sent = false; // whether this drag has made an edit, which the later ones join
  const steps = slider("Steps", "How many updates to compute.", (value, ended) => {
    if (!ended && store.pending.length) return;
    store.edit("configure", [{ steps: value }], sent);
    sent = !ended;
  });
  const balance = toggle("Balance the classes", BALANCE_HELP, (on) =>
    store.edit("configure", [{ rule: on ? "balance" : "argmax" }]),
  );
  const reset = button(
    "Reset",
    () => store.edit("reset_settings"),
    "Back to the settings that this graph opened with.",
  );
  const limits = el("p", { className: "limits" });
  const element = el(
    "section",
    { className: "parameters", "aria-label": "Parameters" },
    el("div", { className: "columns" }, ...columns.map((column) => column.element)),
    el("div", { className: "common" }, steps.element, balance.element, reset, limits, help),
  );
  for (const type of ["pointerover", "focusin"]) {
    element.addEventListener(type, ({ target }) => {
      const about = /** @type {Element} */ (target).closest("[title]");
      if (about) setText(help, about.getAttribute("title") ?? "");
    });
  }

  return {
    element,
    update(topics) {
      const { controls } = store;
      element.hidden = !store.tuning || !controls;
      if (element.hidden || !controls || (topics.size === 1 && topics.has("paint"))) return;
      for (const column of columns) column.update(topics);
      if (!store.pending.some(({ kind }) => kind === "configure")) {
        steps.show({ name: "", label: "", help: "", value: controls.steps, stops: controls.stepStops });
        balance.show({ name: "", label: "", help: "", value: Boolean(controls.balance), stops: [] });
      }
      [steps.element.hidden, balance.element.hidden] = [!controls.followsSteps, controls.balance === null];
      setText(limits, controls.limits ?? "");
      ahead.poll();
      element.dataset.ahead = String(ahead.known.size);
    },
  };
}

/**
 * @param {Store} store
 * @param {number} number the panel's
 * @param {Ahead} ahead
 * @returns {Part}
 */
function makeColumn(store, number, ahead) {
  const method = el("select", { "aria-label": `${number ? "Right" : "Left"} panel's method` });
  method.onchange = () => store.edit("set_method", [number, method.value]);
  const [options, sliders] = [el("div", { className: "options" }), el("div", { className: "sliders" })];
  const rare = el("div", { className: "options" });
  const advanced = el("details", {}, el("summary", {}, "Advanced"), rare);
  const element = el("div", {}, options, sliders);
  /** @type {Widget[]} */
  let widgets = [];
  let shown = "";

  /** @param {Control} control */
  function widgetFor({ name, label, help, value }) {
    const set = (/** @type {Control["value"]} */ to) => store.setParameter(number, name, to);
    if (typeof value === "boolean") return toggle(label, help, set);
    if (typeof value === "string") return choice(label, help, set);
    let sent = false; // whether this drag has made an edit, which the later ones join
    const widget = slider(label, help, (to, ended) => {
      const stop = ahead.stops(number, name)?.find((each) => each.value === to);
      store.showAhead(stop ? { ...stop, number, held: !ended } : null);
      // The inspector's numbers, and a picture that was not sent ahead, need Python.
      if (ended || ((!stop || store.inspecting) && !store.pending.length)) {
        store.setParameter(number, name, to, sent);
        sent = !ended;
      }
    });
    for (const type of ["pointerenter", "focusin"])
      widget.element.addEventListener(type, () => (ahead.wanted = [number, name]));
    return widget;
  }

  return {
    element,
    update() {
      element.hidden = number >= store.panels.length;
      const [panel, entries] = [
        store.scene.panels[number],
        store.parametersOf(number).filter(({ name }) => name !== HOLD_SIGMA),
      ];
      if (!store.pending.some(({ kind }) => kind === "set_method"))
        setOptions(method, store.controls?.methods ?? [], panel.method);
      [method.title, method.disabled] = [panel.citation, !store.connection];
      const key = String([panel.method, ...entries.map(({ name }) => name)]);
      if (shown !== key) {
        [shown, widgets] = [key, entries.map(widgetFor)];
        const places = entries.map(({ name, value }) =>
          ADVANCED.includes(name) ? rare : typeof value === "number" ? sliders : options,
        );
        if (!method.parentElement) options.append(method);
        while (method.nextSibling) method.nextSibling.remove();
        for (const place of [rare, sliders]) place.replaceChildren();
        widgets.forEach((widget, i) => places[i].append(widget.element));
        if (places.includes(rare)) options.append(advanced);
      }
      widgets.forEach((widget, i) => widget.show(entries[i]));
    },
  };
}

/**
 * @param {string} label
 * @param {string} title
 * @param {(value: number, ended: boolean) => void} take
 * @returns {Widget}
 */
function slider(label, title, take) {
  const [input, output] = [el("input", { type: "range", min: 0, step: 1, "aria-label": label }), el("output")];
  /** @type {number[]} */
  let stops = [];
  let held = false;
  const write = () => setText(output, (input.ariaValueText = numberText(stops[input.valueAsNumber], 6)));
  /** @param {boolean} ended */
  function moved(ended) {
    if (ended && !held) return;
    held = !ended;
    write();
    take(stops[input.valueAsNumber], ended);
  }
  input.oninput = () => moved(false);
  // A drag that ends where it began fires no change.
  input.onchange = input.onpointerup = input.onblur = () => moved(true);
  return {
    element: el("label", { className: "slider", title }, el("span", {}, el("strong", {}, label), " ", output), input),
    show(control) {
      if (held) return;
      stops = /** @type {number[]} */ (control.stops);
      Object.assign(input, { max: stops.length - 1, value: control.stops.indexOf(control.value) });
      write();
    },
  };
}

/**
 * @param {string} label
 * @param {string} title
 * @param {(on: boolean) => void} take
 * @returns {Widget}
 */
function toggle(label, title, take) {
  const input = el("input", { type: "checkbox", onchange: () => take(input.checked) });
  return { element: el("label", { title }, input, label), show: ({ value }) => (input.checked = Boolean(value)) };
}

/**
 * @param {string} label
 * @param {string} title
 * @param {(value: string) => void} take
 * @returns {Widget}
 */
function choice(label, title, take) {
  const select = el("select", { "aria-label": label, onchange: () => take(select.value) });
  return {
    element: el("label", { title }, label, select),
    show: ({ stops, value }) =>
      setOptions(
        select,
        stops.map((stop) => [String(stop), String(stop)]),
        String(value),
      ),
  };
}
