"""What an analyst should be told of a result unasked, each thing with its rows and its remedy."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from taco_lib.core.decision import Status
from taco_lib.core.method import Trace
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.groups import groups_among
from taco_lib.labelling.likeness import Likeness
from taco_lib.text import Finding
from taco_lib.text.lookup import typical_words

_MOST_OF_A_KIND = 3
_NOTICEABLE = 0.02  # the share of the rows from which a region that hangs on one label is worth a warning
_FEWEST_TIES = 5


def findings(trace: Trace, answers: Answers, likeness: Likeness | None, named: Sequence[Any]) -> Iterator[Finding]:
    """`named` are the classes that were given by name or keywords."""
    graph, classes, none = trace.graph, trace.classes, np.zeros(0, dtype=np.int64)
    if absent := [str(name) for name in named if name not in classes]:
        message = f"No blank text holds a word of {listed(absent, 'or')}, so no row could get that class."
        yield Finding("no words", message, "Give keywords that the texts use, or label a row.", none)
    tied = answers.missing & (answers.decision.status == Status.TIE)
    if tied.sum() >= max((~answers.given).sum() / 2, _FEWEST_TIES) and trace.method.name != "taco":
        message = f"{trace.method.title} left {tied.sum():,} of {(~answers.given).sum():,} blank rows in a tie."
        yield Finding("ties", message, "It does not suit this graph: use another method, such as TACO.", none)
    if len(classes) == 1:
        if answers.close.any():
            message = (
                f"The only class is {quoted(str(classes[0]))}, and its examples are too few or too ordinary to show "
                "where it ends. No other row got it, but the margin ranks the rows by likeness to them."
            )
            yield Finding("weak ranking", message, "Read from the top of the ranking, or label another class.", none)
        if answers.inferred.any():
            what = "the margin ranks the rows by likeness to its examples" if answers.ranked else "all in reach got it"
            message = f"The only class is {quoted(str(classes[0]))}, so {what}."
            yield Finding("one class", message, "Label another class for a decision and an estimate.", none)
        return
    if likeness is None:
        return
    for rows in groups_among(graph, answers.unlike)[:_MOST_OF_A_KIND]:
        words = typical_words(graph, rows, 4)
        about = f" Their typical words are {listed(words)}." * bool(words)
        message = f"{len(rows):,} rows are like one another and unlike every labelled row.{about}"
        yield Finding("new class", message, "They may be a new class: read a few, and label them.", rows)
    for seed, rows in likeness.regions[:_MOST_OF_A_KIND]:
        if len(rows) >= _NOTICEABLE * len(graph) and answers.given[seed]:
            label = quoted(answers.written(answers.labels[seed]))
            message = f"A region of {counted(len(rows) + 1, 'row')} hangs on one label, {label}."
            yield Finding("one label", message, "Label a few more rows there.", rows)
