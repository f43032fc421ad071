"""The best few findings, as captioned stages."""

from typing import NamedTuple

import numpy as np

from taco_lib.core.wording import counted, shortened
from taco_lib.player.findings import Findings, votes_of
from taco_lib.player.names import called, capitalised, percent, text_of
from taco_lib.text import TextFeatures

_CANDIDATES = 40
_TITLE_LENGTH = 48


class TourStage(NamedTuple):
    """`selected` is the vertex whose close-up it shows, or None for the map."""

    caption: str
    selected: str | None


def tour(found: Findings, quoting: bool = True) -> list[TourStage]:
    """The map, a muted hub, a trusted one, and an answer that confidence fixes beside one that it breaks.

    A lesson's words are published even where its texts are not, so its tour is made without `quoting` them.
    """
    project, voices = found.runs.project, found.voices
    seeds = counted(len(project.seeds), "label")
    stages = [TourStage(f"{seeds} spread over {len(project.graph):,} {_things(found)}. {found.summary}", None)]

    def add(row: int, words: str) -> None:
        if (name := project.graph.names[row]) not in [stage.selected for stage in stages]:
            subject = called(project, row, _TITLE_LENGTH) if quoting or not text_of(project, row, 1) else "this text"
            stages.append(TourStage(f"{capitalised(subject)} {words}", name))

    def heard(row: int) -> str:
        said = (f"{percent(each[row])} under {title}" for title, each in zip(found.titles, voices, strict=True))
        return f"It is heard at {', and '.join(said)}"

    if len(found.muted):
        row = _most_torn(found)
        because = f" It is muted because {words}." if (words := found.reason(row).words) else ""
        add(row, f"is a muted hub: {_votes(found, row)}. {heard(row)}.{because}")
    for row in found.trusted[:1].tolist():
        add(row, f"is a trusted hub: {_votes(found, row)}. {heard(row)}.")
    fixed, broken = (found.changed[found.right(each, found.changed)][:1] for each in (found.taco, found.held))
    outcomes = [*((row, " That is right.") for row in fixed), *((row, " That is wrong.") for row in broken)]
    for row, outcome in outcomes or [(row, "") for row in found.changed[:1]]:
        without, with_it = (shortened(each.words(each.last_codes[row]), 24) for each in (found.held, found.taco))
        add(row, f"would be “{without}” with σ held. Confidence makes it “{with_it}”.{outcome}")
    for row in found.differing[: len(stages) < 4].tolist():
        answers = (shortened(each.words(each.last_codes[row]), 24) for each in found.compared)
        said = ", and ".join(f"“{answer}” for {title}" for title, answer in zip(found.titles, answers, strict=True))
        add(row, f"is {said}.")
    return stages


def _things(found: Findings) -> str:
    return "texts" if isinstance(found.runs.project.graph.features, TextFeatures) else "vertices"


def _most_torn(found: Findings) -> int:
    """Of the quietest hubs, the one that best shows the paper's idea: muted, for neighbours that are well split."""

    def merit(row: int) -> float:
        counts = [count for _, count in votes_of(found.taco, row)]
        split = 1 - counts[0] / sum(counts) if found.reason(row).kind == "disagreement" else 0
        steady = found.taco.codes[-1, row] == found.taco.last_codes[row] == found.taco.codes[-2:, row][0]
        return float((1 + steady) * split * (1 - found.voices[0][row]))

    candidates = found.muted[:_CANDIDATES].tolist()
    return int(candidates[np.argmax([merit(row) for row in candidates])])


def _votes(found: Findings, row: int) -> str:
    project, votes = found.runs.project, votes_of(found.taco, row)
    degree, names = project.graph.degrees[row], [f"“{shortened(project.classes[number], 20)}”" for number, _ in votes]
    if len(votes) == 1 and votes[0][1] == degree:
        return f"all its {degree:,} neighbours say {names[0]}"
    told = [f"{count:,} {'say ' * (not at)}{names[at]}" for at, (_, count) in enumerate(votes[:3])]
    return f"of its {degree:,} neighbours, {', '.join(told) or 'none has a label'}"
