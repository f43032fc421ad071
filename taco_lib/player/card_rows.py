"""The texts that the card may show, each with what is known of it."""

from typing import Any

from taco_lib.project.model import View, classes_in, job_of
from taco_lib.project.runs import Runs
from taco_lib.project.texts import first_hit

MOST_LISTED = 300
_LONGEST_TEXT, _LONGEST_LISTED, _BEFORE_A_HIT = 5_000, 240, 40


def card_rows(runs: Runs, view: View, offered: list[str]) -> dict[str, dict[str, Any]]:
    """`text` is for a row in hand alone, and `line` for one in a list, where it starts near the search's hit."""
    project, rows = runs.project, {}
    whole = {*offered, view.selected}
    for name in filter(None, dict.fromkeys([*offered, view.selected, *view.region[:MOST_LISTED]])):
        row = project.graph.index[name]
        text = (project.texts or ())[row]
        hit = first_hit(text, view.query, view.partial) if view.region else 0
        start = text.rfind(" ", 0, hit - _BEFORE_A_HIT) + 1 if hit > _BEFORE_A_HIT else 0
        line = _excerpt(text, start if hit - start < 2 * _BEFORE_A_HIT else hit - _BEFORE_A_HIT, _LONGEST_LISTED)
        rows[name] = {
            "text": _excerpt(text, 0, _LONGEST_TEXT) if name in whole else line,
            "line": line,
            "given": ", ".join(classes_in(project.seeds.get(name) or job_of(project).audit.get(name))),
            "now": _now(runs, row) if name in whole else "",
        }
    return rows


def _excerpt(text: str, start: int, length: int) -> str:
    return "…" * (start > 0) + " ".join(text[start : start + length].split()) + "…" * (len(text) > start + length)


def _now(runs: Runs, row: int) -> str:
    """The row's label; the method's own answer beside it, where that is another; and any reason to read it."""
    answers, panel = runs.answers, runs.panels[0]
    if answers is None or panel.trace is None:
        return ""
    if answers.missing[row]:
        return f"No label: {answers.review(row)}."
    label, given = answers.labels[row], answers.given[row]
    said = f"“{_excerpt(answers.written(label), 0, 40)}”"
    words = f"Given {said}." if given else f"Now {said}, margin {answers.margins[row]:.3f}."
    if answers.ranked and not given:
        rank, blank = (answers.margins[~answers.given] > answers.margins[row]).sum() + 1, (~answers.given).sum()
        words = f"Ranked {rank:,} of {blank:,} for {said}."
    if (code := panel.last_codes[row]) >= 0 and (own := panel.classes[code]) not in classes_in(label):
        wins = "the given label wins" if given else "the decision rule outweighs it"
        words += f" {panel.method.title} alone says “{_excerpt(own, 0, 40)}”; {wins}."
    return words + (f" To check: {review}." if (review := answers.review(row)) else "")
