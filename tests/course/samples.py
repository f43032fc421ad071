"""A graph small enough to publish in a moment, and lesson files about it."""

import json

from taco_lib.lessons.lesson_file import read_lesson
from taco_lib.storage.project_file import read_project

EDGES = [["p", "a", 1], ["a", "b", 1.5], ["b", "c", 1], ["c", "n", 2], ["a", "c", 0.5], ["b", "n", 0.25]]
SEEDS = {"p": "+", "n": "−"}
STEPS = 6
GRAPH = {"edges": EDGES, "seeds": SEEDS, "steps": STEPS, "methods": [{"name": "taco", "beta": 0.1}, {"name": "lp"}]}
QUESTION = {"ask": "Which?", "choices": ["+", "−"], "answer": "−", "explanation": "So."}


def small_project():
    return read_project(json.dumps({"version": 1, **GRAPH}).encode())


def lesson_file(*stages, version=3, **keys):
    """The first stage has GRAPH, unless it names its own."""
    first, *later = [{"text": "Words.", **stage} for stage in stages or [{}]]
    return json.dumps(
        {"version": version, "title": "Small", "stages": [{"graph": GRAPH, **first}, *later], **keys}
    ).encode()


def lesson(*stages, **keys):
    return read_lesson(lesson_file(*stages, **keys))
