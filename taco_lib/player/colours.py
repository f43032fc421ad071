"""Each class's colour and mark, the same in the player, the charts and the exports."""

import colorsys
from collections.abc import Sequence

import numpy as np

from taco_lib.labelling.answers import Answers
from taco_lib.numerics.arrays import Floats
from taco_lib.project.model import Project, colour_numbers

# Okabe and Ito's palette for colour-blind readers, then colours from Paul Tol's muted scheme.
_SAFE = ("#0072b2", "#e08400", "#009e73", "#cc79a7", "#56b4e9", "#c8401e", "#b8a800", "#7a5bd0", "#882255", "#44aa99")
NO_LABEL = "#9aa0a6"
PANEL_COLOURS = ("#7a5bd0", "#009e73")
_FAINTEST, _FAINTEST_RANKED = 0.25, 0.1


def class_colour(number: int) -> str:
    if number < len(_SAFE):
        return _SAFE[number]
    channels = colorsys.hls_to_rgb(number * 0.381966 % 1, (0.38, 0.5, 0.62)[number % 3], 0.65)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def class_colours(project: Project) -> list[str]:
    return [class_colour(number) for number in colour_numbers(project).values()]


def class_marks(classes: Sequence[str]) -> list[str]:
    """What is written inside a vertex, so that colour is not the only cue: initials if they differ, else numbers."""
    initials = [label[:1].upper() for label in classes]
    return initials if len(set(initials)) == len(classes) else [str(number + 1) for number in range(len(classes))]


def strengths(answers: Answers) -> Floats:
    """How strongly a map colours each row: by its margin, or in a ranking by its place, as likenesses can lie close."""
    if answers.ranked:
        blank = np.sort(answers.margins[~answers.given])
        place = np.searchsorted(blank, answers.margins, side="right") / max(len(blank), 1)
        return np.where(answers.given, 1, _FAINTEST_RANKED + (1 - _FAINTEST_RANKED) * place**3)
    usual = np.quantile(answers.margins[answers.inferred], 0.75) if answers.inferred.any() else 1.0
    return _FAINTEST + (1 - _FAINTEST) * np.minimum(answers.margins / max(usual, 1e-9), 1) * ~answers.unlike
