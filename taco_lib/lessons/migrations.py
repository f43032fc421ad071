"""Lesson files of earlier releases, as the JSON of the newest version. What has the wrong shape is left as it is."""

from collections.abc import Iterator
from typing import Any

from taco_lib.project.edits import method_to_json
from taco_lib.storage.examples import EXAMPLES, example
from taco_lib.storage.migrations import OLD_BETA, project_4, with_old_betas


def lesson_2(document: dict[str, Any]) -> dict[str, Any]:
    """Version 1 was checked less, and was written for the examples as they were: with a tiny β, and nothing pinned."""
    for settings in _settings(document):
        if settings.get("graph") in list(EXAMPLES):
            left, right = map(method_to_json, example(settings["graph"]).methods)
            settings.setdefault("methods", [left | {"beta": OLD_BETA}, right])
            settings.setdefault("pinned", [])
    return document | {"version": 2, "strict": False}


def lesson_3(document: dict[str, Any]) -> dict[str, Any]:
    """In version 2 a missing β was a fixed number."""
    for settings in _settings(document):
        if isinstance(settings.get("graph"), dict):
            settings["graph"] = project_4(settings["graph"])
        if "methods" in settings:
            settings["methods"] = with_old_betas(settings["methods"])
    return document | {"version": 3}


def _settings(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each stage, and each question's reveal."""
    for stage in document["stages"] if isinstance(document.get("stages"), list) else ():
        match stage:
            case {"question": {"reveal": dict(reveal)}}:
                yield from (stage, reveal)
            case dict():
                yield stage
