"""A lesson that is being written in the app. It may be unfinished, and becomes a lesson file when it is asked to."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from secrets import token_hex
from typing import Any

import msgspec
from msgspec import Struct, field

from taco_lib.core.errors import InputError
from taco_lib.core.numbers import parse_numbers
from taco_lib.lessons.lesson_file import (
    FORMAT,
    LONGEST,
    MAX_BYTES,
    MAX_CHOICES,
    MAX_STAGES,
    PROJECT_KEYS,
    VERSION,
    Lesson,
    Stage,
    Staging,
    read_lesson,
)
from taco_lib.lessons.markup import marked_up
from taco_lib.lessons.text_graphs import with_word_features
from taco_lib.project.edits import SIDES
from taco_lib.project.model import Project, View
from taco_lib.project.runs import run_project
from taco_lib.storage.project_file import project_document, project_from_json, project_to_json
from taco_lib.storage.stored import Stored


class Picture(Struct):
    """A project's file, the settings that replace its own, and how a stage shows it. Pictures of one graph share it."""

    file: Stored
    settings: dict[str, Any]
    staging: Staging = field(default_factory=Staging)

    @classmethod
    def of(cls, project: Project, staging: Staging | None = None) -> "Picture":
        document = project_to_json(replace(project, note=""))
        settings = {key: document.pop(key) for key in PROJECT_KEYS}
        return cls(Stored(_json(document)), settings, staging or Staging())

    @property
    def project(self) -> Project:
        project = project_from_json(project_document(self.file.data) | self.settings)
        return with_word_features(project) if self.staging.opens == "findings" else project

    def to_json(self) -> dict[str, Any]:
        return {**self.settings, **msgspec.to_builtins(self.staging), "graph": self.file}


class DraftStage(Struct):
    """Its words are as they were typed. With a question, `picture` goes with the answer.

    The question is asked at the step `ask_at` of that same picture, or of `asked`, if it came from a lesson file.
    """

    picture: Picture
    id: str = field(default_factory=lambda: token_hex(4))
    text: str = ""
    note: str = ""
    kind: str = ""  # of question: "choice", "number", the side of an exercise's panel, or none
    ask: str = ""
    choices: str = ""  # one a line
    answer: str = ""
    number: str = ""
    within: str = ""
    explanation: str = ""
    ask_at: str = "0"
    asked: Picture | None = None

    @property
    def choice_list(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.choices.splitlines()))))

    def to_json(self) -> dict[str, Any]:
        stage: dict[str, Any] = {"note": self.note} if self.note.strip() else {}
        if self.kind in SIDES:
            text = self.text.strip() or "Each part of the picture appears once you have its numbers right."
            return stage | {"text": text, "exercise": self.kind} | self.picture.to_json()
        stage["text"] = _filled(self.text, "Words")
        if not self.kind:
            return stage | self.picture.to_json()
        question = {"ask": _filled(self.ask, "Ask"), **self._answers()}
        question["explanation"] = _filled(self.explanation, "Explanation")
        shown, view, step = self.picture.to_json(), self.picture.settings["view"], self._step_of_asking()
        if self.asked:
            question["reveal"] = shown | {"step": view["step"]}
            return stage | {"step": step} | self.asked.to_json() | {"question": question}
        # The inspector, the sliders and the playing wait for the answer.
        question["reveal"] = {key: view[key] for key in ("step", "selected")}
        question["reveal"] |= {key: shown.pop(key) for key in ("opens", "plays")}
        if view["selected"] is not None and shown["named"] is not None:
            shown["named"] = list(dict.fromkeys([*shown["named"], view["selected"]]))  # It is likely to be asked about.
        return stage | {"question": question, "step": step, "selected": None} | shown

    def _step_of_asking(self) -> int | None:
        if not (typed := self.ask_at.strip()):
            return None
        if not typed.isdecimal():
            raise InputError("“Ask at step” must be a whole number, or blank for the last step. Correct it.")
        step, picture = int(typed), self.asked or self.picture
        if step > picture.settings["steps"] and step > (last := run_project(picture.project).last_step):
            raise InputError(f"“Ask at step” is {step}, but the run ends at step {last}. Lower it.")
        return step

    def _answers(self) -> dict[str, Any]:
        if self.kind == "number":
            answer = _number(_filled(self.number, "Answer"), "Answer")
            return {"answer": answer, "within": abs(_number(self.within, "Give or take"))}
        if not 2 <= len(self.choice_list) <= MAX_CHOICES:
            raise InputError(f"The question needs 2 to {MAX_CHOICES} Choices. Write each on a line of its own.")
        if max(map(len, self.choice_list)) > LONGEST["answer"]:
            raise InputError(f"One of the Choices has over {LONGEST['answer']} characters. Shorten it.")
        if self.answer not in self.choice_list:
            raise InputError("The question has no Right answer. Choose one.")
        return {"choices": self.choice_list, "answer": self.answer}


class Draft(Struct):
    """`at` is the stage that is being edited, and `deleted` the last that was deleted, with its place."""

    title: str = "My lesson"
    markup: bool = False
    stages: list[DraftStage] = []
    at: int = 0
    deleted: tuple[int, DraftStage] | None = None

    @classmethod
    def of(cls, project: Project) -> "Draft":
        return cls(stages=[DraftStage(_checked(project))])

    @classmethod
    def of_tour(cls, project: Project, tour: Iterable[tuple[str, str | None]]) -> "Draft":
        """From each stage's words and its vertex, or None for the map, where the labels are seen to spread."""
        whole = _checked(replace(project, view=View()))
        draft = cls("What confidence did here")  # A site shows it, so it must not be the name of a file of texts.
        for words, name in tour:
            settings = whole.settings | {"view": whole.settings["view"] | {"selected": name}}
            picture = Picture(whole.file, settings, Staging(opens="findings", plays=name is None))
            draft.stages.append(DraftStage(picture, text=words))
        return draft

    @property
    def stage(self) -> DraftStage:
        return self.stages[self.at]

    def add(self, project: Project) -> None:
        """As the last stage."""
        self._insert(len(self.stages), [DraftStage(_checked(project))])

    def add_lesson(self, lesson: Lesson) -> None:
        """After the stages that there are. An empty draft takes its title too."""
        empty = not self.stages
        self._insert(len(self.stages), [_drafted(stage) for stage in lesson.stages])
        if empty:
            self.title, self.markup = lesson.title, lesson.markup

    def retake(self, project: Project, asked: bool = False) -> None:
        """Replace the stage's picture, or the question's own. The other, and the words, stay."""
        picture = self.stage.asked if asked and self.stage.asked else self.stage.picture
        taken = _checked(project)
        picture.file, picture.settings = taken.file, taken.settings

    def move(self, by: int) -> None:
        to = min(max(self.at + by, 0), len(self.stages) - 1)
        self.stages.insert(to, self.stages.pop(self.at))
        self.at = to

    def delete(self) -> None:
        self.deleted = self.at, self.stages.pop(self.at)
        self.at = max(min(self.at, len(self.stages) - 1), 0)

    def undelete(self) -> None:
        if self.deleted:
            self._insert(min(self.deleted[0], len(self.stages)), [self.deleted[1]])
            self.deleted = None

    def markup_remark(self) -> str:
        """Why the stage's marks will not show as they seem to be meant, if so."""
        stage = self.stage
        texts = [stage.text, stage.note, *([stage.ask, stage.explanation, *stage.choice_list] if stage.kind else [])]
        try:
            marked = [node for text in texts for node in marked_up(text) if not isinstance(node, str)]
        except InputError as error:
            return str(error) if self.markup else ""
        return "The marks in these words will show as typed. Tick the box above." if marked and not self.markup else ""

    def lesson(self) -> Lesson:
        """Its `source` is the file to download. What is still lacking is refused with the number of its stage."""
        stages = []
        for number, stage in enumerate(self.stages, 1):
            try:
                stages.append(stage.to_json())
            except InputError as error:
                raise InputError(f"Stage {number}: {error}") from None
        return _read(_filled(self.title, "Title"), self.markup, stages)

    def _insert(self, at: int, stages: list[DraftStage]) -> None:
        if len(self.stages) + len(stages) > MAX_STAGES:
            raise InputError(f"A lesson may have {MAX_STAGES} stages. Delete one, or download this and begin another.")
        self.stages[at:at], self.at = stages, at


def _read(title: str, markup: bool, stages: list[dict[str, Any]]) -> Lesson:
    """The file has a line for each key of a stage, so that its words can still be found in a text editor."""
    written: list[bytes] = []

    def graph(file: Stored) -> Any:
        """Written out the first time, and after that its number."""
        if file.data in written:
            return written.index(file.data) + 1
        written.append(file.data)
        return project_document(file.data)

    def keys(entry: dict[str, Any], indent: bytes) -> bytes:
        return b",\n".join(b'%b"%b": %b' % (indent, key.encode(), _json(value, graph)) for key, value in entry.items())

    head = keys({"format": FORMAT, "version": VERSION, "title": title, "markup": markup}, b"  ")
    body = b",\n".join(b"    {\n%b\n    }" % keys(stage, b"      ") for stage in stages)
    return read_lesson(b'{\n%b,\n  "stages": [\n%b\n  ]\n}\n' % (head, body))


def _json(value: Any, default: Callable[[Any], Any] | None = None) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=default).encode(errors="replace")


def _checked(project: Project) -> Picture:
    """A graph that no lesson can hold is refused before any words are written for it."""
    if not len(project.graph):
        raise InputError("There is no graph to show yet. Draw or open one first.")
    if len((picture := Picture.of(project)).file.data) > MAX_BYTES:
        raise InputError(
            f"This graph takes over {MAX_BYTES // 10**6} MB, which is the limit of a lesson. "
            "Use a smaller one, or publish its project file."
        )
    return picture


def _drafted(stage: Stage) -> DraftStage:
    if (question := stage.question) is None:
        return DraftStage(Picture.of(stage.project, stage.staging), text=stage.text, note=stage.note)
    whole = replace(stage.project, steps=question.steps)
    if question.exercise is not None:
        picture = Picture.of(whole, stage.staging)
        return DraftStage(picture, text=stage.text, note=stage.note, kind=SIDES[question.exercise])
    return DraftStage(
        Picture.of(question.revealed, question.staging),
        text=stage.text,
        note=stage.note,
        kind="choice" if question.within is None else "number",
        ask=question.ask,
        choices="\n".join(question.choices),
        answer=question.answer,
        number="" if question.within is None else question.answer,
        within=f"{question.within:.15g}" if question.within else "",
        explanation=question.explanation,
        ask_at="" if whole.view.step is None else str(whole.view.step),
        asked=Picture.of(whole, stage.staging),
    )


def _filled(text: str, label: str) -> str:
    if not text.strip():
        raise InputError(f"“{label}” is empty. Write something there.")
    return text.strip()


def _number(text: str, label: str) -> float:
    [number] = parse_numbers([text.strip()], 0.0, lambda _: f"“{label}”").tolist()
    if not abs(number) <= 1e100:
        raise InputError(f"“{label}” must be a number, such as 0.25. Correct it.")
    return float(number)
