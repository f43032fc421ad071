"""What the labelling card is sent: the classes, the progress, the map's colours, and the texts that it may have to
show before Python can answer again. Its JavaScript type is `LabellingCard` in js/card/types.js."""

from collections import Counter
from typing import Any

import numpy as np

from taco_lib.core.wording import counted
from taco_lib.player.card_rows import card_rows
from taco_lib.player.final_map import map_labels
from taco_lib.project.class_keys import KEYS, class_keys
from taco_lib.project.model import classes_in, job_of
from taco_lib.project.runs import Runs
from taco_lib.session.queues import offers
from taco_lib.session.workspace import Workspace

_USUAL_AUDIT, _FEW_A_CLASS = 100, 5
_MOST_SHOWN = 2_000


def build_card(workspace: Workspace) -> dict[str, Any]:
    project, view, runs = workspace.project, workspace.view, workspace.runs
    offered, keys = offers(workspace) if view.alone else [], class_keys(project)

    card = {
        "alone": view.alone,
        "queue": view.queue,
        "offers": offered,
        "rows": card_rows(runs, view, offered),
        "multilabel": project.multilabel,
        "hasWords": job_of(project).loaded.numbers is None,
        "keys": [key.upper() for key in keys.values()],
        "spareKeys": [key.upper() for key in KEYS if key not in keys.values()],
        "keywords": [job_of(project).keywords.get(name) for name in project.classes],
    }
    return card | workspace.cache.get("card's result", lambda: _result(runs), project)


def _result(runs: Runs) -> dict[str, Any]:
    project, labelling, answers = runs.project, runs.labelling, runs.answers
    job, size = job_of(project), len(project.graph)
    given = {**project.seeds, **job.audit}
    counts = Counter(name for label in given.values() for name in classes_in(label))
    has_label = np.zeros(size, dtype=bool)
    has_label[[project.graph.index[name] for name in given]] = True
    progress = {"rows": size, "given": len(given), "inferred": 0, "toCheck": 0, "audited": len(job.audit)}
    goal = min(_USUAL_AUDIT, size - len(project.seeds))
    if runs.audit and runs.audit.flaw:
        goal = max(goal, len(job.audit) + len(runs.audit.passed))
    result = {
        "progress": progress,
        "auditGoal": goal,
        "counts": [counts[name] for name in project.classes],
        "hasLabel": has_label,
        "verdict": _verdict(runs),
        "advice": _advice(runs, goal),
    }
    if labelling is None or answers is None:
        refusal = runs.panels[0].refusal if project.seeds or job.keywords else ""
        return result | {"notices": [{"text": refusal, "rows": []}] * bool(refusal)}

    progress |= {"inferred": int(answers.inferred.sum()), "toCheck": int(answers.to_read.sum())}
    names = project.graph.names
    return {
        **result,
        **map_labels(runs),
        "notices": [
            {"text": str(finding), "rows": [names[row] for row in finding.rows[:_MOST_SHOWN]]}
            for finding in labelling.findings()
        ],
    }


def _verdict(runs: Runs) -> str:
    """One line, from what is known without another run. The Accuracy tab has the rest."""
    if runs.labelling is None:
        return "Audited rows test a result, and there is none yet." * bool(job_of(runs.project).audit)
    if checked := runs.audit or runs.against_truth or runs.labelling.ready_estimate():
        return f"{checked.summary} {checked.standing}"
    ranking = "A ranking: the stronger the colour, the higher the rank. Predictions has it in order."
    answers = runs.labelling.answers
    return ranking * bool(answers.ranked and answers.inferred.any())


def _advice(runs: Runs, audit_goal: int) -> str:
    """What to do next."""
    project, answers = runs.project, runs.answers
    if answers is None and job_of(project).audit:
        return "Choose Label next to start one, or press Learn from the audited rows on the Accuracy tab."
    if answers is None:
        names = ", or type all the names under Start from names" * (job_of(project).loaded.numbers is None)
        return f"Give this text a class{names}. A search or the lasso labels many texts at once."
    if answers.given.all():
        return "Every row has its label. The downloads are in the sidebar."
    if runs.audit and runs.audit.flaw:
        return f"Audit offers the rows that it lacks first. {runs.audit.advice}"
    if runs.audit:
        if (left := audit_goal - runs.audit.size) > 0:
            return f"Audit {counted(left, 'more row')} for narrower intervals. The Accuracy tab has them so far."
        return runs.audit.advice
    if len(project.seeds) < _FEW_A_CLASS * len(answers.classes):
        return "Go on with Label next: it offers the texts whose labels help most."
    return f"When the map looks right, audit {audit_goal} random rows for figures that you can report."
