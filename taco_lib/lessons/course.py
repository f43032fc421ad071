"""Where one reader is in each lesson, and what they predicted."""

from itertools import pairwise

from msgspec import Struct

from taco_lib.core.cached import cached_property
from taco_lib.lessons.lesson_file import Lesson, Stage, read_lesson
from taco_lib.project.model import Project
from taco_lib.storage.stored import Stored

OWN_LESSON = "my-lesson"


class Place(Struct):
    """`guesses` has an entry for each stage whose answer is revealed: the choice made, or None if there was none."""

    at: int = 0
    guesses: dict[int, str | None] = {}


class Course(Struct, dict=True):
    """`places` are by lesson name. `own` is the file of a lesson that the reader has loaded."""

    chosen: str = ""
    places: dict[str, Place] = {}
    own: Stored | None = None

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        return {}

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.chosen]

    @property
    def place(self) -> Place:
        return self.places.setdefault(self.chosen, Place())

    @property
    def stage(self) -> Stage:
        return self.lesson.stages[self.place.at]

    @property
    def asking(self) -> bool:
        return self.stage.question is not None and self.place.at not in self.place.guesses

    @property
    def finished(self) -> bool:
        return self.place.at == len(self.lesson.stages) - 1 and not self.asking

    @property
    def project(self) -> Project:
        question = self.stage.question
        return self.stage.project if question is None or self.asking else question.revealed

    @property
    def following(self) -> str | None:
        """The name of the lesson after the chosen one."""
        return dict(pairwise(self.lessons)).get(self.chosen)

    def offer(self, lessons: dict[str, Lesson]) -> None:
        """These are the lessons now, with the reader's own after them. A place past a lesson's end is forgotten."""
        own = self.own and {OWN_LESSON: self.lessons.get(OWN_LESSON) or read_lesson(self.own.data)}
        now = self.lessons = lessons | (own or {})
        self.places = {name: at for name, at in self.places.items() if name not in now or at.at < len(now[name].stages)}
        self.chosen = self.chosen if self.chosen in now else next(iter(now), "")

    def load_own(self, lesson: Lesson) -> None:
        self.lessons[OWN_LESSON] = lesson
        self.own, self.chosen, self.places[OWN_LESSON] = Stored(lesson.source), OWN_LESSON, Place()

    def guess(self, at: int, choice: str) -> None:
        self.place.guesses.setdefault(at, choice)

    def forward(self) -> None:
        """Reveal the answer if it is hidden, or else go to the next stage or lesson."""
        if self.asking:
            self.place.guesses[self.place.at] = None
        elif self.finished:
            self.chosen = self.following or self.chosen
        else:
            self.place.at += 1

    def back(self) -> None:
        """Hide an answer that was only revealed, or else go to the stage before. The reader's own answer is kept."""
        if self.place.guesses.get(self.place.at, "") is None:
            self.ask_again()
        else:
            self.go(self.place.at - 1)

    def go(self, at: int) -> None:
        self.place.at = min(max(at, 0), len(self.lesson.stages) - 1)

    def ask_again(self) -> None:
        self.place.guesses.pop(self.place.at, None)

    def restart(self) -> None:
        self.places[self.chosen] = Place()
