"""What earlier releases stored, as the JSON of the newest version. No other code of storage knows an old format.

A document is not checked yet when it comes here. Whatever has the wrong shape is left for its schema to refuse.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from taco_lib.methods import METHODS

OLD_BETA = 0.001  # what a missing β meant, before it was chosen from the graph
# These ended the headlines of a table, of Blank and of a loaded graph. They are untrue outside the app's own pages.
_OLD_INSTRUCTIONS = (
    " Scroll down for the predictions.",
    "Click to add vertices, join them with Edge, then paint a Seed of each class.",
    " Draw adds and erases seeds.",
)
_OLD_DRAWING = {"add_vertex": "added", "move_vertex": "moved", "set_edge": "edges", "set_seed": "seeds"}


def project_4(document: dict[str, Any]) -> dict[str, Any]:
    """From versions 1 to 3, each of which only added keys."""
    document = document | {"version": 4, "methods": with_old_betas(document.get("methods"))}
    if isinstance(document.get("note"), str):
        for instruction in _OLD_INSTRUCTIONS:
            document["note"] = document["note"].removesuffix(instruction)
    if isinstance(table := document.get("table"), dict) and table.get("label_columns") is None:
        document["table"] = table | {"label_columns": [table.get("label_column") or ""]}
    return document


def with_old_betas(methods: Any) -> Any:
    """A list of methods, or the absence of one, with the β that it stood for written out."""
    methods = methods or [{"name": "taco"}, {"name": "mad"}]
    return list(map(_with_old_beta, methods)) if isinstance(methods, list) else methods


def current_edit(edit: Sequence[Any]) -> Sequence[Any]:
    """An edit that a browser sends has no version. Those of the copy's version 1 drew one thing each, and gave
    `label_rows` a third value."""
    kind, *values = edit
    if kind == "delete_vertex":
        return ["redraw", {"deleted": values}]
    if kind in _OLD_DRAWING:
        return ["redraw", {_OLD_DRAWING[kind]: [values]}]
    return edit[:3] if kind == "label_rows" else edit


def browser_copy_2(document: dict[str, Any], read: Callable[[Any], bytes]) -> dict[str, Any]:
    """From version 1. The project and lesson files in it have versions of their own. `read` gives a file's bytes."""
    for page in ("explore", "texts"):
        steps, at = document[page]
        document[page] = {"steps": steps, "at": at}
        for step in steps:
            edits = [current_edit(json.loads(line)) for line in read(step["lines"]).splitlines()]
            for settings in (edit[1] for edit in edits if edit[0] == "configure"):
                settings |= {side: _with_old_beta(settings[side]) for side in ("left", "right") if side in settings}
            step["lines"] = "".join(json.dumps(edit) + "\n" for edit in edits)
    draft = document.get("draft", {})
    for stage in [*draft.get("stages", ()), *(draft.get("deleted") or ())[1:]]:
        for picture in filter(None, [stage["picture"], stage["asked"]]):
            file = json.loads(read(picture["file"]))
            picture["settings"] = {key: file[key] for key in ("steps", "named", "view")}
    for upload in filter(None, [*document["uploads"].values(), *(each["upload"] for each in document["experiments"])]):
        if "table" in upload["files"]:  # These were neither guessed nor asked about.
            upload["choices"] = {"blank": [], "truth_column": "", "decimal": ""} | upload["choices"]
    for protocol in (experiment["protocol"] for experiment in document["experiments"]):
        if protocol["tune_by"] == "none":
            protocol["beta"] = OLD_BETA
    return document | {"version": 2}


def _with_old_beta(method: Any) -> Any:
    """TACO's variants inherit its β."""
    if isinstance(method, dict) and getattr(METHODS.get(str(method.get("name"))), "beta", 0) is None:
        return {"beta": OLD_BETA} | method
    return method
