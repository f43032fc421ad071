"""What `taco-lab label` says of its result: warnings, the checks of --check, and the accuracy where it is known."""

from taco_lib.core.graph import Graph
from taco_lib.core.progress import Progress
from taco_lib.core.wording import counted, quoted
from taco_lib.files import LoadedGraph, LoadedTexts
from taco_lib.labelling import Labelling
from taco_lib.labelling.accuracy import Accuracy
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.audit import Audit
from taco_lib.text import diagnose

Loaded = LoadedTexts | LoadedGraph
_MOST_LISTED, _MOST_EXAMPLES = 20, 5


def warnings(labelling: Labelling, loaded: Loaded) -> list[str]:
    """What `Answers.gaps` does not say already, and the accuracy if the table has a column of truth."""
    graph, lines = labelling.trace.graph, []
    for finding in diagnose(graph, loaded.seeds).findings:
        if finding.kind in ("conflicts", "idle seeds"):
            lines.append(f"{finding}{_see(loaded, graph, finding.rows.tolist(), _MOST_LISTED)}")
    lines.append(str(labelling.rule))
    for finding in labelling.findings():
        rows = finding.rows.tolist()
        lines.append(f"Warning: {finding}{_see(loaded, graph, rows, _MOST_EXAMPLES)}")
    if isinstance(loaded, LoadedTexts) and (scored := labelling.score(loaded.truth)):
        lines += _in_full(scored)
    return lines


def checks(labelling: Labelling, loaded: Loaded, progress: Progress, audited: bool) -> list[str]:
    verdict, graph = labelling.verdict(progress), labelling.trace.graph
    if verdict is None:
        return ["To check the given labels, give two classes or more, and two labels in one. Or audit a --sample."]
    contradicted, lines = labelling.contradicted(), _in_full(verdict)
    lines[0] += " Draw one with --sample 100." * (not audited)
    lines.append(f"The others contradict {counted(len(contradicted), 'given label')}.")
    for name, other, margin in contradicted[:_MOST_LISTED]:
        given = labelling.answers.written(labelling.answers.labels[graph.index[name]])
        lines.append(
            f"  {_named(loaded, name)}: given {quoted(given)}, but {quoted(other)} by a margin of {margin:.3f}"
        )
    return lines


def audited(audit: Audit, loaded: Loaded, graph: Graph) -> list[str]:
    if audit.flaw:
        restore = " If they were deleted from its file, --sample with --audit puts them back." * bool(len(audit.passed))
        return [f"Warning: {audit}{_see(loaded, graph, audit.passed.tolist(), _MOST_EXAMPLES)}{restore}"]
    return _in_full(audit)


def written(path: str, answers: Answers) -> list[str]:
    to_read = f" The review column marks {counted(int(answers.to_read.sum()), 'row')} to read."
    return [*answers.gaps(), f"Wrote {path}: {answers.summary()}.{to_read * bool(answers.to_read.any())}"]


def described(loaded: Loaded, graph: Graph, name: int | str) -> str:
    """A row's number from 1 or a vertex's id, a tab, and the start of its text or its display name."""
    row = graph.index[name]
    first, text = (row + 1, loaded.texts[row]) if isinstance(loaded, LoadedTexts) else (name, loaded.display_names[row])
    return "\t".join("".join(c if c.isprintable() else " " for c in str(part)[:200]) for part in (first, text))


def _in_full(checked: Accuracy) -> list[str]:
    lines = [str(checked)]
    for name, (right, tested) in checked.by_class.items():
        count = f"{checked.counts[name]}; " if checked.counts else ""
        lines.append(f"  {quoted(str(name))}: {count}" + (f"{right:,} of {tested:,} right" if tested else "not tested"))
    return lines


def _see(loaded: Loaded, graph: Graph, rows: list[int], most: int) -> str:
    shown = ", ".join(_named(loaded, graph.names[row]) for row in rows[:most])
    return f" See {shown}{', …' if len(rows) > most else '.'}" if rows else ""


def _named(loaded: Loaded, name: int | str) -> str:
    if isinstance(loaded, LoadedTexts):
        return f"row {int(name) + 1}"
    shown = loaded.display_names[loaded.graph.index[name]]
    return quoted(shown) + f" (id {quoted(str(name))})" * (shown != str(name))
