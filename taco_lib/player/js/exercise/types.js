// An exercise, from taco_lib/methods/exercises.py. This file has no code.

/** @typedef {{right: number[], slips: [number, string][]}} Blank the run's value is the first, and each slip has its hint */
/** @typedef {{part: StepPart, name: string, formula: Equation, blanks: Blank[]}} ExercisePart the weights have a blank for each row */
/** @typedef {{names: string[], own: Record<string, number>, columns: Record<string, number[]>, remark: string, parts: ExercisePart[]}} Exercise */
/** @typedef {{done: number, wrong: number, shown: string[]}} Progress parts done, wrong tries, and the parts given up on */
