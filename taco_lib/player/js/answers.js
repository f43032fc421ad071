// A reader's answers to a lesson's questions: reading a number, marking, and the sheet that they download.

import { download } from "./dom.js";
import { fileStem } from "./format.js";

/** @typedef {{answer: string, within: number | null, guess?: string | null}} Attempt `within` is null for a choice, and `answer` is empty for an exercise */

/**
 * A decimal comma counts as a point, unless it could as well mark thousands.
 * @param {string} typed
 */
export function readNumber(typed) {
  const text = typed.trim().replace(/[−–]/g, "-");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text) || !/^[+-]?[\d.,]+(e[+-]?\d+)?$/i.test(text)) return null;
  const number = Number(text.replace(",", "."));
  return Number.isFinite(number) ? number : null;
}

/** An answer on the very edge is right, however the subtraction rounds. @param {Attempt} attempt */
export function isRight({ answer, within, guess }) {
  if (answer === "") return Boolean(guess?.startsWith("Worked out"));
  if (!guess || within === null) return guess === answer;
  return Math.abs(Number(guess) - Number(answer)) <= within + 1e-12 * (within + Math.abs(Number(answer)));
}

/** @param {Attempt} attempt */
export function rightAnswer({ answer, within }) {
  return within ? `${answer} ± ${within}` : answer;
}

/** @param {LessonStage | undefined} lesson */
export function downloadAnswers(lesson) {
  if (!lesson) return;
  const { title, answers } = lesson;
  const entries = answers.map((entry) => {
    const said = entry.guess ? `${entry.guess} (${isRight(entry) ? "right" : "wrong"})` : "none";
    // A question that the reader has jumped over is still theirs to try.
    const solution = entry.guess && entry.answer ? `\nThe answer: ${rightAnswer(entry)}` : "";
    return `Stage ${entry.at + 1}. ${entry.ask}\nMy answer: ${said}${solution}`;
  });
  const head = `${title}\n${answers.filter(isRight).length} of ${answers.length} right`;
  const name = `${fileStem(title, "lesson")}-answers.txt`;
  download(new Blob([`\ufeff${[head, ...entries].join("\n\n")}\n`], { type: "text/plain;charset=utf-8" }), name);
}
