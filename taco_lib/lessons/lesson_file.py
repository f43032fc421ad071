"""Lessons from JSON. The format is described in docs/teaching.md. Nothing in a file is trusted."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from taco_lib.core.errors import InputError
from taco_lib.lessons.lesson_errors import check_exercise, check_names, check_settings
from taco_lib.lessons.markup import Node, marked_up, unmarked
from taco_lib.lessons.migrations import lesson_2, lesson_3
from taco_lib.lessons.text_graphs import sample_texts, with_word_features
from taco_lib.project.edits import SIDES
from taco_lib.project.model import Project
from taco_lib.storage.documents import Number, checked, read_document
from taco_lib.storage.examples import example
from taco_lib.storage.migrations import project_4
from taco_lib.storage.project_file import project_from_json, settings_to_json

VERSION = 3
FORMAT = "taco-lab lesson"
MAX_BYTES = 50_000_000
MAX_STAGES = 30
MAX_CHOICES = 5
# In characters. A choice has as many as an answer.
LONGEST = {"title": 80, "text": 1000, "note": 300, "ask": 200, "answer": 80, "explanation": 1000}

PROJECT_KEYS = ("methods", "seeds", "steps", "balance", "features", "named", "view")
_VIEW_KEYS = ("step", "selected", "pinned", "focus")
_SETTINGS = ("graph", *PROJECT_KEYS, *_VIEW_KEYS)

Cue = Literal["second panel", "size", "thickness", "arrows", "votes", "callout", "timeline", "wrong", "disagreement"]
Opened = Literal["parameters", "step by step", "score", "trust", "course", "findings"]


# Lessons are typed by hand, where a misspelt key would otherwise do nothing.
class _SavedLesson(Struct, forbid_unknown_fields=True):
    version: int
    title: str
    stages: Annotated[list[dict[str, Any]], Meta(max_length=MAX_STAGES)]
    format: str = FORMAT
    markup: bool = False
    strict: bool = True  # whether `check_settings` applies


class _SavedQuestion(Struct, forbid_unknown_fields=True):
    ask: str
    answer: str | Number
    explanation: str
    choices: Annotated[list[str], Meta(max_length=MAX_CHOICES)] | None = None
    within: Annotated[float, Meta(ge=0, le=1e100)] | None = None
    reveal: dict[str, Any] | None = None


class _SavedStage(Struct):
    """Its other keys are settings, which the project that they make checks."""

    text: str
    note: str | None = None
    question: _SavedQuestion | None = None
    exercise: str | None = None


class _Viewed(Struct):
    view: dict[str, Any] | None = None


class Staging(Struct, frozen=True):
    """How a stage is shown: the picture's cues, the part of the player that is open, and whether it plays."""

    cues: tuple[Cue, ...] = get_args(Cue)
    opens: Opened | None = None
    plays: bool = False


@dataclass(frozen=True)
class Quiz:
    """`answer` is one of `choices`, or else a number. `revealed` is the picture that goes with `explanation`."""

    ask: str
    choices: tuple[str, ...]
    answer: str
    explanation: str
    revealed: Project
    staging: Staging
    steps: int  # of the run that the question cuts short
    within: float | None = None  # how far from a number a right answer may be
    exercise: int | None = None  # the panel whose update is to be worked out; `answer` is then empty


@dataclass(frozen=True)
class Stage:
    """`project` is the picture that goes with `text`. If there is a question, its run ends at the step shown."""

    text: str
    note: str
    project: Project
    staging: Staging
    question: Quiz | None = None


@dataclass(frozen=True)
class Lesson:
    """`source` is the file that it was read from."""

    title: str
    stages: tuple[Stage, ...]
    source: bytes
    markup: bool = False

    @property
    def pictures(self) -> list[Project]:
        revealed = [stage.question.revealed for stage in self.stages if stage.question]
        return [stage.project for stage in self.stages] + revealed

    def with_pictures(self, change: Callable[[Project], Project]) -> "Lesson":
        stages = []
        for stage in self.stages:
            question = stage.question and replace(stage.question, revealed=change(stage.question.revealed))
            stages.append(replace(stage, project=change(stage.project), question=question))
        return replace(self, stages=tuple(stages))

    def words(self, text: str) -> list[Node]:
        """One of its texts, as it is shown."""
        return marked_up(text) if self.markup else [text]


def is_lesson(data: bytes) -> bool:
    """Whether a file is meant as a lesson and not as a project, even if it is damaged."""
    return re.search(rb'"stages"\s*:\s*\[|"taco-lab lesson"', data[:1_000_000].replace(b"\0", b"")) is not None


def read_lesson(data: bytes) -> Lesson:
    """The lesson in a file's bytes, with every stage checked."""
    if len(data) > MAX_BYTES:
        raise InputError(f"The lesson file is over {MAX_BYTES // 10**6} MB, which is the limit. Use smaller graphs.")
    document = read_document(data, "lesson", FORMAT, VERSION)
    for migrate in (lesson_2, lesson_3)[document["version"] - 1 :]:
        document = migrate(document)
    saved = checked(document, _SavedLesson, "The lesson")
    title = _words(saved.title, "title")
    if not saved.stages:
        raise InputError('The lesson has no "stages". Add at least one.')
    setting, stages = _SettingsSoFar(title, saved.strict, saved.markup), []
    for number, entry in enumerate(saved.stages, 1):
        try:
            stages.append(_stage(entry, setting))
        except InputError as error:
            raise InputError(f"Stage {number}: {error}") from None
    return Lesson(title, tuple(stages), data, saved.markup)


class _SettingsSoFar:
    """What the stages so far have set, as the document of a project."""

    def __init__(self, title: str, strict: bool, markup: bool) -> None:
        self._title, self._strict, self._markup = title, strict, markup
        self._cues = Staging().cues
        self._document: dict[str, Any] = {}
        self._graph_of: Project | None = None
        self._written: list[Project] = []  # the graphs that were written out, each read once

    def update(self, entry: dict[str, Any], note: str) -> Project:
        """The project once these settings are applied. A new graph starts afresh."""
        if entry.get("graph") is not None:
            self._graph_of, self._document = self._graph(entry["graph"])
        if not self._document:
            raise InputError('There is no "graph" yet. Name an example, such as "figure1", or write a graph out.')
        self._document |= {key: entry[key] for key in PROJECT_KEYS if key in entry}
        view = checked(self._document, _Viewed, "The stage").view or {}
        view = self._document["view"] = view | {key: entry[key] for key in _VIEW_KEYS if key in entry}
        project = project_from_json(self._document, graph_of=self._graph_of)
        if self._graph_of is None:
            project = with_word_features(project) if entry.get("opens") == "findings" else project
            self._written.append(project)
        for name in filter(None, [view.get("selected"), *(view.get("pinned") or ())]):
            if name not in project.graph.index:
                raise InputError(f"{name!r} is selected or pinned, but is not a vertex. Correct its name.")
        if view.get("focus") not in (None, *project.classes):
            raise InputError(f'"focus" must be one of the classes: {", ".join(project.classes)}. Correct it.')
        if self._strict:
            check_settings(entry, self._document, project)
        self._graph_of, self._document = project, settings_to_json(project) | {"view": view}
        return replace(project, title=self._title, note=note)

    def _graph(self, graph: Any) -> tuple[Project | None, dict[str, Any]]:
        """The project whose graph this is, unless it has yet to be read, and its document."""
        if isinstance(graph, str):
            project = sample_texts() if graph == "sample_texts" else example(graph)
        elif isinstance(graph, int):
            if not 1 <= graph <= len(self._written):
                raise InputError(f'"graph" must be the number of one of the {len(self._written)} written out before.')
            project = self._written[graph - 1]
        else:
            checked(graph, _Viewed, 'The "graph"')
            pasted_from_old_file = graph.get("version") in (1, 2, 3)
            return None, (project_4(graph) if pasted_from_old_file else graph) | {"table": None}
        return project, settings_to_json(project)

    def plain(self, text: str) -> str:
        """Without its markup, which must be sound."""
        return unmarked(marked_up(text)) if self._markup else text

    def staging(self, entry: dict[str, Any]) -> Staging:
        """The cues stay until a later stage lists others."""
        cues, opens = entry.get("cues"), entry.get("opens")
        check_names(cues if isinstance(cues, list) else [], '"cues"', get_args(Cue), "name")
        check_names([] if opens is None else [opens], '"opens"', get_args(Opened), "name")
        staging = checked({"cues": self._cues} | entry, Staging, "The stage")
        self._cues = staging.cues
        return staging


def _stage(entry: dict[str, Any], setting: _SettingsSoFar) -> Stage:
    check_names(entry, "The stage", (*_SavedStage.__struct_fields__, *_SETTINGS, *Staging.__struct_fields__))
    saved = checked(entry, _SavedStage, "The stage")
    text = _words(saved.text, "text")
    note = "" if saved.note is None else _words(saved.note, "note")
    told, noted = setting.plain(text), setting.plain(note)
    if saved.exercise is not None:
        if saved.question or saved.exercise not in SIDES:
            raise InputError('"exercise" is "left" or "right", and takes the place of "question". Correct it.')
        project = setting.update(entry, noted or told)
        return _exercise(Stage(text, note, project, setting.staging(entry)), SIDES.index(saved.exercise))
    if (asked := saved.question) is None:
        return Stage(text, note, setting.update(entry, noted or told), setting.staging(entry))

    ask, explanation = _words(asked.ask, "ask"), _words(asked.explanation, "explanation")
    choices, answer, within = _answers(asked)
    posed = f"{setting.plain(ask)} {' · '.join(map(setting.plain, choices))}".strip()
    explained = setting.plain(explanation)
    reveal = asked.reveal or {}
    check_names(reveal, "The reveal", (*_SETTINGS, *Staging.__struct_fields__))
    before, staging = setting.update(entry, posed), setting.staging(entry)
    steps = before.steps
    if before.view.step is not None:
        before = replace(before, steps=min(before.view.step, before.steps))
    revealed = setting.update({"step": None} | reveal, noted or explained)
    quiz = Quiz(ask, choices, answer, explanation, revealed, setting.staging(reveal), steps, within)
    return Stage(text, note, before, staging, quiz)


def _exercise(stage: Stage, panel: int) -> Stage:
    """The stage with a question that asks for the update of its chosen vertex at its step."""
    check_exercise(whole := stage.project, panel)
    step = min(whole.view.step or whole.steps, whole.steps)
    whole = replace(whole, view=replace(whole.view, step=step))
    cues = tuple(cue for cue in get_args(Cue) if cue in (*stage.staging.cues, "arrows", *["second panel"] * panel))
    ask = f"Work out {whole.methods[panel].title}'s update at step {step}, in the inspector."
    explanation = "The inspector now shows the whole update, with its numbers."
    quiz = Quiz(ask, (), "", explanation, whole, Staging(cues, "step by step"), whole.steps, exercise=panel)
    return replace(stage, project=replace(whole, steps=step), staging=Staging(cues), question=quiz)


def _answers(asked: _SavedQuestion) -> tuple[tuple[str, ...], str, float | None]:
    """The choices, the right answer, and for a number how far from it one may be."""
    if not isinstance(asked.answer, str):
        if asked.choices:
            raise InputError(
                'An "answer" that is a number has no "choices". Remove them, or put it in quotation marks.'
            )
        return (), f"{asked.answer:.15g}", asked.within or 0.0
    if asked.within is not None:
        raise InputError('"within" goes with an "answer" that is a number. Write that without quotation marks.')
    answer, choices = _words(asked.answer, "answer"), tuple(choice.strip() for choice in asked.choices or ())
    if len(set(choices)) < max(len(choices), 2) or not all(0 < len(each) <= LONGEST["answer"] for each in choices):
        raise InputError('The question needs two or more different "choices", of 1 to 80 characters. Correct them.')
    if answer not in choices:
        raise InputError(f'The "answer" {answer!r} is not one of the "choices". Spell it as it is spelt there.')
    return choices, answer, None


def _words(text: str, key: str) -> str:
    text, longest = text.strip(), LONGEST[key]
    if not 0 < len(text) <= longest:
        raise InputError(f'"{key}" must have from 1 to {longest:,} characters, and has {len(text):,}. Reword it.')
    return text
