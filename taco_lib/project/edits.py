"""Edits: functions from project to project that name their targets.

Browsers store edits by the names and values that EDITS lists. To change those, add a migration in storage/.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict

import msgspec
import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CLASSES
from taco_lib.core.method import Method
from taco_lib.core.parameters import parameters
from taco_lib.files.labels import label_key
from taco_lib.labelling.audit import passed_over
from taco_lib.labelling.keywords import typed_keywords
from taco_lib.labelling.label_sets import SEPARATOR
from taco_lib.methods import make_method
from taco_lib.project.class_keys import class_keys, starts_with_number
from taco_lib.project.dials import turn_dials
from taco_lib.project.drawing import Drawing, new_name, redraw, row_of
from taco_lib.project.model import Label, Project, classes_in, colour_numbers, job_of, with_job

Edit = Sequence[Any]  # the name of one of EDITS, and then its values, all fit for JSON
SIDES = ("left", "right")


def rename_vertex(project: Project, name: str, to: str) -> Project:
    row_of(project, name)
    if to.strip() == name:
        return project
    to = new_name(to, project.graph.index, "vertex")

    def new(old: Any) -> Any:
        return to if old == name else old

    view = project.view
    return replace(
        project,
        graph=replace(project.graph, names=list(map(new, project.graph.names))),
        seeds={new(vertex): label for vertex, label in project.seeds.items()},
        truth={new(vertex): label for vertex, label in project.truth.items()},
        named=None if project.named is None else (*(other for other in project.named if other != name), to),
        view=replace(
            view, selected=new(view.selected), pinned=tuple(map(new, view.pinned)), region=tuple(map(new, view.region))
        ),
    )


def add_class(project: Project, label: str) -> Project:
    if len(project.classes) >= MAX_CLASSES:
        raise InputError(f"A project may have {MAX_CLASSES} classes. Rename one that you do not use.")
    return replace(project, classes=(*project.classes, new_name(label, project.classes, "class")))


def rename_class(project: Project, label: str, to: str) -> Project:
    _check_class(project, label)
    if to.strip() == label:
        return project
    to = new_name(to, project.classes, "class")
    if project.job and any(label_key(to) == label_key(other) for other in project.classes if other != label):
        raise InputError(f"A table would not tell {to!r} from another class. Choose another name.")
    if project.multilabel and SEPARATOR in to:
        raise InputError(f"In this table {SEPARATOR} stands between two labels. Choose a name without it.")

    colours = {to if name == label else name: number for name, number in colour_numbers(project).items()}
    renamed = replace(_with_class_as(project, label, to), classes=tuple(colours), colours=colours)
    # A name that is a number chooses its key again, or the key 1 might give the class 0.
    if project.job and (key := class_keys(project)[label]) and not starts_with_number(to):
        return with_job(renamed, keys={**job_of(renamed).keys, to: key})
    return renamed


def merge_class(project: Project, label: str, into: str) -> Project:
    """Its rows and keywords go to the other class, which keeps its own name and key."""
    _check_class(project, label)
    _check_class(project, into)
    if label == into:
        raise InputError("A class cannot be merged into itself. Choose another.")
    merged = _with_class_as(project, label, into)
    if not project.job or label not in project.job.keywords:
        return merged
    words = " ".join([job_of(project).keywords.get(into, ""), label, job_of(project).keywords[label]])
    return with_job(merged, keywords={**job_of(merged).keywords, into: " ".join(words.split())})


def delete_class(project: Project, label: str) -> Project:
    """Its rows lose that label."""
    _check_class(project, label)
    return _with_class_as(project, label, None)


def name_classes(project: Project, typed: str) -> Project:
    """Start classes from their names, given as for `--keywords`, with a semicolon between two entries."""
    found = typed_keywords([typed], project.classes)
    for name, words in found.items():
        project, (name, *_) = _with_classes(project, [name])
        project = set_keywords(project, name, f"{job_of(project).keywords.get(name, '')} {words}")
    return project


def set_keywords(project: Project, label: str, words: str | None) -> Project:
    """Let the texts nearest to the class's name and these words stand in for its first labels; with None, no longer."""
    _check_class(project, label)
    others = {name: each for name, each in job_of(project).keywords.items() if name != label}
    return with_job(project, keywords=others if words is None else others | {label: words.strip()})


def label_rows(project: Project, names: list[str], classes: list[str]) -> Project:
    """Give these rows a label, or with no classes remove theirs. A class that is not known in any spelling is added.

    Rows of the audit's sample, with a label or passed over, are corrected where they are if they are most of these:
    if the wrong ones left the audit, it would be too kind. A search that merely meets some takes them out with the
    rows that they stood for.
    """
    for name in names:
        row_of(project, name)
    if job_of(project).audit and 2 * len(sampled := _in_sample(project, names)) > len(names):
        for name in sampled:
            project = audit_row(project, name, classes)
        names = [name for name in names if name not in job_of(project).audit]
    project, chosen = _with_classes(project, classes)
    seeds, audit = (
        _labelled(project, project.seeds, names, chosen),
        _labelled(project, job_of(project).audit, names, []),
    )
    return with_job(replace(project, seeds=seeds), audit=audit, relabelled=job_of(project).relabelled.union(names))


def audit_row(project: Project, name: str, classes: list[str]) -> Project:
    """Label a row of the random sample. Nothing learns from it, so that it can test the result."""
    row_of(project, name)
    project, chosen = _with_classes(project, classes)
    audit = _labelled(project, job_of(project).audit, [name], chosen)
    seeds = _labelled(project, project.seeds, [name], []) if name in project.seeds else project.seeds
    return with_job(replace(project, seeds=seeds), audit=audit, relabelled=job_of(project).relabelled | {name})


def spend_audit(project: Project) -> Project:
    """Let the methods learn from the audited rows. A new audit then goes on with other rows."""
    return with_job(replace(project, seeds={**project.seeds, **job_of(project).audit}), audit={})


def skip_row(project: Project, name: str) -> Project:
    row_of(project, name)
    return with_job(project, skipped=job_of(project).skipped | {name})


def keep_labels(project: Project, names: list[str]) -> Project:
    """Of the file's labels, leave only those of these rows in sight. The user's own stay."""
    relabelled = project.job.relabelled if project.job else ()
    own = {name: label for name, label in project.seeds.items() if name in relabelled}
    return replace(project, seeds={name: project.truth[name] for name in names if name not in relabelled} | own)


def configure(project: Project, settings: dict[str, Any]) -> Project:
    """Set any of `_Settings`."""
    pairs = zip(SIDES, project.methods, strict=True)
    left, right = (method_from(settings[side]) if side in settings else method for side, method in pairs)
    others = {name: settings[name] for name in ("steps", "rule", "title", "note") if name in settings}
    if "blank_unlike" in settings:
        project = with_job(project, blank_unlike=settings["blank_unlike"])
    return replace(project, methods=(left, right), **others)


class _Settings(TypedDict, total=False):
    left: dict[str, Any]
    right: dict[str, Any]
    steps: int
    rule: str
    title: str
    note: str
    blank_unlike: bool


# By its stored name, each edit's function and the schema of its values.
EDITS: dict[str, tuple[Callable[..., Project], Any]] = {
    "redraw": (redraw, tuple[Drawing]),
    "rename_vertex": (rename_vertex, tuple[str, str]),
    "turn_dials": (turn_dials, tuple[int, int]),
    "add_class": (add_class, tuple[str]),
    "rename_class": (rename_class, tuple[str, str]),
    "merge_class": (merge_class, tuple[str, str]),
    "delete_class": (delete_class, tuple[str]),
    "name_classes": (name_classes, tuple[str]),
    "set_keywords": (set_keywords, tuple[str, str | None]),
    "label_rows": (label_rows, tuple[list[str], list[str]]),
    "audit_row": (audit_row, tuple[str, list[str]]),
    "spend_audit": (spend_audit, tuple[()]),
    "skip_row": (skip_row, tuple[str]),
    "keep_labels": (keep_labels, tuple[list[str]]),
    "configure": (configure, tuple[_Settings]),
}


def apply(project: Project, edit: Edit) -> Project:
    try:
        function, schema = EDITS[edit[0]]
        values = msgspec.convert(edit[1:], schema)
    except (KeyError, msgspec.ValidationError):
        raise InputError("A change was left out, because it could not be read. Reload the page.") from None
    return function(project, *values)


def settings_of(project: Project) -> dict[str, Any]:
    methods = dict(zip(SIDES, map(method_to_json, project.methods), strict=True))
    return methods | {"steps": project.steps, "rule": project.rule}


def method_to_json(method: Method) -> dict[str, Any]:
    return {"name": method.name, **{entry.name: getattr(method, entry.name) for entry in parameters(method)}}


def method_from(document: Mapping[str, Any]) -> Method:
    return make_method(document["name"], **{key: value for key, value in document.items() if key != "name"})


def _in_sample(project: Project, names: list[str]) -> list[str]:
    graph, given = project.graph, np.zeros(len(project.graph), dtype=bool)
    given[[graph.index[name] for name in project.seeds]] = True
    passed = set(passed_over(graph, given, [graph.index[name] for name in job_of(project).audit]).tolist())
    return [name for name in names if name in job_of(project).audit or graph.index[name] in passed]


def _check_class(project: Project, label: str) -> None:
    if label not in project.classes:
        raise InputError(f"There is no class {label!r}. Add it first.")


def _with_classes(project: Project, typed: list[str]) -> tuple[Project, list[str]]:
    """The project with these classes, and their names as it spells them."""
    spelt = {label_key(known): known for known in project.classes}
    parts = [part for each in typed for part in (each.split(SEPARATOR) if project.multilabel else [each])]
    chosen = [spelt.setdefault(label_key(part), " ".join(part.split())) for part in parts if label_key(part)]
    if typed and not chosen:
        raise InputError("A class needs a name. Type one.")
    if len(every := tuple(dict.fromkeys([*project.classes, *chosen]))) > MAX_CLASSES:
        raise InputError(f"There are {MAX_CLASSES} classes already, which is the limit. Use one of them.")
    return replace(project, classes=every), chosen


def _labelled(project: Project, labels: Mapping[str, Label], names: list[str], classes: list[str]) -> dict[str, Label]:
    if not classes:
        removed = set(names)
        return {name: label for name, label in labels.items() if name not in removed}
    return {**labels, **dict.fromkeys(names, tuple(dict.fromkeys(classes)) if project.multilabel else classes[0])}


def _with_class_as(project: Project, label: str, to: str | None) -> Project:
    """Without this class, and with `to` or nothing wherever it stood."""

    def relabelled(labels: Mapping[str, Label]) -> dict[str, Label]:
        found: dict[str, Label] = {}
        for name, old in labels.items():
            if new := tuple(dict.fromkeys(filter(None, (to if each == label else each for each in classes_in(old))))):
                found[name] = new if isinstance(old, tuple) else new[0]
        return found

    if job := project.job:
        keywords = {to if name == label else name: words for name, words in job.keywords.items()}
        project = with_job(
            project,
            keys={name: key for name, key in class_keys(project).items() if key and name != label},
            keywords={name: words for name, words in keywords.items() if name is not None},
            audit=relabelled(job.audit),
        )
    return replace(
        project,
        classes=tuple(name for name in project.classes if name != label),
        colours={name: number for name, number in colour_numbers(project).items() if name != label},
        seeds=relabelled(project.seeds),
        truth=relabelled(project.truth),
        view=replace(project.view, focus=to if project.view.focus == label else project.view.focus),
    )
