// A lesson's stage, above the picture: its words, its question, and Back and Next.

import { downloadAnswers, isRight, readNumber, rightAnswer } from "./answers.js";
import { button, el, setText } from "./dom.js";
import { wordNodes } from "./words.js";

/** @import { Store } from "./store.js" */

/**
 * @param {Store} store
 * @returns {Part}
 */
export function makeLesson(store) {
  const move = (/** @type {any[]} */ ...values) => store.edit("move_in_lesson", values);
  const words = el("div", { className: "words", "aria-live": "polite" });
  const back = button("Back", () => move("back"), "Page Up");
  const forward = button("Next", () => move("forward"), "Page Down");
  const again = button("Start again", () => move("restart"));
  const student = el("input", { placeholder: "Your name", "aria-label": "Your name, for My answers", maxLength: 60 });
  const save = button("My answers", saveAnswers, "Download them as a text file");
  const stageButton = (/** @type {number} */ at) =>
    el("button", { type: "button", "aria-label": `Stage ${at + 1}`, onclick: () => move("go", at) }, `${at + 1}`);
  const stages = el("nav", { "aria-label": "Stages" });
  const ending = el("div", { className: "ending" }, student, save, again);
  const moves = el("div", { className: "moves" }, stages, back, forward, ending);
  const element = el("section", { className: "lesson", "aria-label": "Lesson" }, words, moves);

  function saveAnswers() {
    const [{ lesson }, name] = [store.payload, student.value.trim()];
    downloadAnswers(lesson && name ? { ...lesson, title: `${lesson.title}, answered by ${name}` } : lesson);
  }

  // A presenter's remote sends these two keys. They must work whichever control was used last.
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!element.isConnected) return document.removeEventListener("keydown", onKey, true);
    const name = { PageDown: "forward", PageUp: "back" }[event.key];
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (
      !name ||
      !store.payload.lesson ||
      target.closest("textarea, dialog, [role=dialog], [role=combobox][aria-expanded=true]")
    )
      return;
    event.preventDefault();
    event.stopPropagation();
    move(name);
    // Otherwise a list or a slider would keep the arrow keys, which should step through the new stage.
    element.parentElement?.focus({ preventScroll: true });
  }
  document.addEventListener("keydown", onKey, true);

  /**
   * @param {number} at the stage's number
   * @param {number} within
   */
  function numberForm(at, within) {
    const input = el("input", { size: 8, maxLength: 40, autocomplete: "off", "aria-label": "Your answer, a number" });
    input.oninput = () => input.setCustomValidity("");
    const form = el("form", {}, input, within > 0 && el("span", {}, `± ${within}`), el("button", {}, "Check"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const number = readNumber(input.value);
      if (number !== null) return move("guess", at, String(number));
      input.setCustomValidity("Type a number, such as 0.25 or 1000, with no unit and no mark between thousands.");
      input.reportValidity();
    };
    return form;
  }

  /** @param {LessonStage} stage */
  function content({ text, note, question, at }) {
    const told = (/** @type {Words} */ more) =>
      el("p", {}, el("strong", {}, ...wordNodes(note)), " ", ...wordNodes(more));
    if (!question) return [told(text)];
    const { ask, choices, answer, guess, explanation, within } = question;
    const buttons = choices.map(([choice, label]) => {
      const control = el("button", { type: "button", onclick: () => move("guess", at, choice) }, ...wordNodes(label));
      control.disabled = answer !== null;
      control.className = choice === answer ? "right" : choice === guess ? "wrong" : "";
      return control;
    });
    const asked = el("div", { className: "question" }, el("strong", {}, ...wordNodes(ask)), ...buttons);
    if (answer === null) {
      if (within !== null) asked.append(numberForm(at, within));
      return [el("p", {}, ...wordNodes(text)), asked];
    }
    const written = (/** @type {string} */ said) => wordNodes(choices.find(([each]) => each === said)?.[1] ?? [said]);
    const given = guess ? ["You said: ", ...written(guess), ". "] : [];
    const solution = [...given, "The answer: ", ...written(rightAnswer({ answer, within })), "."];
    const result = !isRight({ answer, within, guess })
      ? [guess && within !== null ? "Not quite. " : "", ...solution]
      : within === null
        ? ["Right!"]
        : ["Right! ", ...solution];
    asked.append(el("span", { role: "status" }, ...(question.exercise === null ? result : [guess ?? ""])));
    if (guess) asked.append(button("Ask again", () => move("ask_again")));
    return [asked, told(explanation ?? [])];
  }

  let shown = "";
  return {
    element,
    update() {
      const { lesson } = store.payload;
      element.hidden = !lesson;
      if (!lesson || shown === JSON.stringify(lesson)) return;
      shown = JSON.stringify(lesson);
      words.replaceChildren(...content(lesson));
      if (stages.children.length !== lesson.stages)
        stages.replaceChildren(...Array.from({ length: lesson.stages }, (_, at) => stageButton(at)));
      [...stages.children].forEach((control, at) => (control.ariaCurrent = at === lesson.at ? "step" : null));
      setText(forward, lesson.forward ?? "Next");
      [back.disabled, forward.disabled, ending.hidden] = [!lesson.canGoBack, lesson.forward === null, !lesson.finished];
      save.hidden = student.hidden = !lesson.answers.length;
      forward.classList.toggle("primary", lesson.question?.answer !== null);
    },
  };
}
