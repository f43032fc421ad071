"""The three orders in which rows are offered for labelling: Label next, the rows to check, and the audit's sample."""

from collections.abc import Container

import numpy as np

from taco_lib.labelling import label_next
from taco_lib.labelling.audit import random_rows
from taco_lib.project.model import Project, job_of
from taco_lib.session.workspace import Workspace

_OFFERED = 60


def offers(workspace: Workspace) -> list[str]:
    """The next rows of the view's queue. The one on show stays first until it is dealt with."""
    project, queue, labelling = workspace.project, workspace.view.queue, workspace.runs.labelling
    choose = {"next": _most_helpful, "check": _most_doubtful, "audit": _sampled}[queue]
    rows = workspace.cache.get(f"offers {queue}", lambda: choose(workspace), labelling, *_done(project))
    held = workspace.offered
    if queue == "audit" or held not in project.graph.index or any(held in each for each in _done(project)):
        return rows
    return [str(held), *(name for name in rows if name != held)]


def _most_doubtful(workspace: Workspace) -> list[str]:
    """Those with a reason in the review column, the smallest margin first."""
    answers, names = workspace.runs.answers, workspace.project.graph.names
    if answers is None:
        return []
    rows = np.flatnonzero(answers.to_read)
    rows = rows[np.argsort(answers.margins[rows] * (-1 if answers.ranked else 1), stable=True)]
    return [names[row] for row in rows if names[row] not in job_of(workspace.project).skipped][:_OFFERED]


def _done(project: Project) -> tuple[Container[object], ...]:
    return project.seeds, job_of(project).skipped, job_of(project).audit


def _most_helpful(workspace: Workspace) -> list[str]:
    project, labelling = workspace.project, workspace.runs.labelling
    # Without a run there are no margins, and `label_next` must not make a run of its own.
    seeds = project.seeds if labelling else {}
    skip = job_of(project).skipped.union(job_of(project).audit, project.seeds.keys() - seeds.keys())
    return label_next(project.graph, seeds, _OFFERED, skip=skip, answers=labelling.answers if labelling else None)


def _sampled(workspace: Workspace) -> list[str]:
    project, graph = workspace.project, workspace.project.graph
    read = np.zeros(len(graph), dtype=bool)
    read[[graph.index[name] for name in (*project.seeds, *job_of(project).audit)]] = True
    return [graph.names[row] for row in random_rows(graph, read, _OFFERED)]
