"""The words under the picture, computed from the runs: where the panels disagree, and who has no label and why."""

import numpy as np

from taco_lib.core.wording import shortened
from taco_lib.numerics.arrays import Ints, Mask
from taco_lib.player.findings import CROWDED_FROM
from taco_lib.player.names import called
from taco_lib.project.runs import REASONS, PanelRun, Runs, settings_text
from taco_lib.text import collapse

_LISTED = 4
_MANY = 30  # Among fewer unlabelled vertices, one class can well deserve nearly all.


def at_every_step(panel_run: PanelRun, last_step: int) -> Ints:
    """(last_step + 1, n) answers. A run with fewer steps stays at its last."""
    return panel_run.codes[np.minimum(np.arange(last_step + 1), len(panel_run.codes) - 1)]


def disagreements(runs: Runs) -> Mask:
    """(last_step + 1, n) True where both panels give a label, and not the same one."""
    if len(runs.ran) < 2:
        return np.zeros((runs.last_step + 1, len(runs.project.graph)), dtype=bool)
    left, right = (at_every_step(panel_run, runs.last_step) for panel_run in runs.panels)
    return (left != right) & (left >= 0) & (right >= 0)


def captions(runs: Runs) -> list[str]:
    """One for each step."""
    if not runs.ran:
        return [""]
    codes = [(title, at_every_step(panel_run, runs.last_step)) for title, panel_run, _ in runs.ran]
    said: dict[bytes, str] = {}  # Most steps of a long run have the labels of an earlier one.
    lines = ["Step 0: only the seeds have a label."]
    for step, row in list(enumerate(disagreements(runs)))[1:]:
        if (key := b"".join(values[step].tobytes() for _, values in codes)) not in said:
            said[key] = _disagreement(runs, codes, row.nonzero()[0], step)
        lines.append(said[key] and f"Step {step}: {said[key]}")
    return lines


def panel_notes(runs: Runs, panel_run: PanelRun) -> list[str]:
    """For each step of one run: what it did, its accuracy if the truth is known, and who has no label."""
    assert panel_run.trace is not None
    accuracy, done = runs.accuracy(panel_run), panel_run.trace.run.captions
    status = panel_run.history.status[:, ~panel_run.trace.problem.seeded]
    counts = {why: (status == code).sum(axis=1) for code, (why, _) in enumerate(REASONS) if code}
    notes = []
    for step in range(panel_run.trace.steps + 1):
        parts = [done[step]] if step < len(done) else []
        if accuracy is not None:
            parts.append(f"{accuracy[step]:.0%} of {len(runs.hidden[0]):,} hidden labels right")
            final = f"{(panel_run.last_codes[runs.hidden[0]] == runs.hidden[1]).mean():.0%}"
            if step == panel_run.trace.steps and final != f"{accuracy[step]:.0%}":
                parts[-1] += f" ({final} of the answers)"
        missing = [f"{count[step]:,} {why}" for why, count in counts.items() if count[step]]
        notes.append(" · ".join(filter(None, [*parts, "No label: " + ", ".join(missing) if missing else ""])))
    return notes


def panel_settings(runs: Runs, number: int) -> str:
    """Class prior normalisation can turn an answer, so it is said whenever it is on."""
    method = runs.panels[number].method
    words = settings_text(method, runs.panels[-1 - number].method)
    said = getattr(method, "cpn", False) and "Class prior normalisation" not in words
    return words + ", Class prior normalisation: on" * said


def collapse_warning(runs: Runs, panel_run: PanelRun) -> str:
    """If one class has taken nearly everything by the last step. The card says this for a table."""
    project, trace = runs.project, panel_run.trace
    if trace is None or project.job or len(project.graph) - len(project.seeds) < _MANY:
        return ""
    inferred = [project.classes[code] for code in panel_run.last_codes[~trace.problem.seeded].tolist() if code >= 0]
    accuracy = runs.accuracy(panel_run)
    if not (found := collapse(project.seeds.values(), inferred)) or (accuracy is not None and accuracy[-1] > 0.9):
        return ""
    winner, share = shortened(inferred[found.rows[0]], 20), len(found.rows) / len(inferred)
    taken = f"“{winner}” takes {share:.0%} of the unlabelled vertices"
    remedies = ["a larger β"] * (getattr(trace.method, "beta", 1) < 0.1) + ["fewer steps"] * trace.method.follows_steps
    remedies += ["balancing the classes"] * (not panel_run.balance and not trace.method.signed)
    either = " or ".join(filter(None, [", ".join(remedies[:-1]), *remedies[-1:]])) or "more seeds"
    return f"By step {trace.steps}, {taken}. If that is wrong, try {either}."


def vertex_list(runs: Runs, rows: Ints) -> str:
    """A few of these vertices, the named ones first: such as "B, 11, 13 and 4 more"."""
    shown = [called(runs.project, row, 20).removeprefix("vertex ") for row in _named_first(runs, rows)[:_LISTED]]
    if len(rows) > len(shown):
        shown.append(f"{len(rows) - len(shown):,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _named_first(runs: Runs, rows: Ints) -> list[int]:
    index = runs.project.graph.index
    named = {index[name] for name in runs.project.named or ()}
    return sorted(rows.tolist(), key=lambda row: row not in named)


def _disagreement(runs: Runs, codes: list[tuple[str, Ints]], rows: Ints, step: int) -> str:
    if len(codes) < 2:
        return ""
    (left, left_answers), (right, right_answers) = codes
    if not len(rows):
        both = (left_answers[step] >= 0) & (right_answers[step] >= 0)
        if not both.any():
            return "no vertex has a label in both panels yet."
        return f"{left} and {right} agree on every vertex{'' if both.all() else ' that both label'}."
    first, classes = _named_first(runs, rows)[0], runs.project.classes
    calls = f"{left} says “{classes[left_answers[step, first]]}”, {right} says “{classes[right_answers[step, first]]}”"
    example = called(runs.project, first)
    if len(rows) == 1:
        return f"they disagree on {example}. {calls}."
    if len(runs.project.graph) >= CROWDED_FROM:
        return f"they disagree on {len(rows):,} vertices."
    return f"they disagree on {len(rows):,} vertices: {vertex_list(runs, rows)}. At {example}, {calls}."
