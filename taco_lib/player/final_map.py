"""One map of a table's final labels, which is the same on the screen and in the exports."""

from typing import Any

import numpy as np

from taco_lib.player.colours import strengths
from taco_lib.project.model import classes_in
from taco_lib.project.runs import UNCUT, WITHHELD, Runs


def shows_map(runs: Runs) -> bool:
    """Whether the map is on show, and not each method's own labels."""
    return runs.project.view.alone and runs.answers is not None


def map_labels(runs: Runs) -> dict[str, Any]:
    """By row, `answers` as in `PanelRun.codes`, and the `strength` of its colour."""
    project, answers = runs.project, runs.answers
    assert answers is not None
    numbers = np.array([project.classes.index(name) for name in answers.classes])
    # Of a row's several classes, the map shows the one that its square has, or else the best.
    columns = np.where(answers.given, answers.chosen.argmax(axis=1), answers.decision.winner)
    reasons = np.where(answers.withheld, np.where(answers.close, UNCUT, WITHHELD), answers.decision.status)
    codes = np.where(answers.missing, -reasons, numbers[columns])
    for name, label in project.seeds.items() if project.multilabel else ():
        codes[project.graph.index[name]] = project.classes.index(classes_in(label)[0])
    return {"answers": codes.astype(np.int16), "strength": strengths(answers)}
