"""What leads a reader on: the first screen's way to the next example, and a lesson's words and moves."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from taco_lib.lessons.course import Course
from taco_lib.lessons.lesson_file import Lesson, Quiz
from taco_lib.lessons.markup import unmarked
from taco_lib.session.session import Session
from taco_lib.storage.examples import EXAMPLES, FIRST_EXAMPLE

# Where Next leads. The last is opened by js/examples.js.
_TOUR = {name: EXAMPLES[name] for name in (FIRST_EXAMPLE, "torn_hub", "dials")}
_TOUR["texts"] = "Sample texts"


def guide(session: Session, page: str) -> dict[str, Any]:
    """Its parts are `Tour` and `LessonStage` in js/types.js."""
    if page == "learn" and session.course.lessons:
        return {"lesson": lesson_stage(session.course)}
    if page == "explore":
        example = session.explore.opening.example
        following = next(((to, _TOUR[to]) for name, to in pairwise(_TOUR) if name == example), None)
        fresh = example == FIRST_EXAMPLE and len(session.explore.history.steps) == 1
        return {"tour": {"examples": list(EXAMPLES.items()), "next": following, "fresh": fresh}}
    return {}


def lesson_stage(course: Course) -> dict[str, Any]:
    """While a question is open, its answer is not sent."""
    lesson, stage, place, question = course.lesson, course.stage, course.place, course.stage.question
    forward = "Reveal" if course.asking else "Next lesson" if course.finished else "Next"
    staging = question.staging if question and not course.asking else stage.staging
    return {
        "title": lesson.title,
        "at": place.at,
        "stages": len(lesson.stages),
        "text": lesson.words(stage.text),
        "note": lesson.words("" if course.asking else stage.note),
        "question": question and _question(lesson, question, course.asking, place.guesses.get(place.at)),
        "answers": answer_sheet(lesson, place.guesses) if course.finished else [],
        "canGoBack": place.at > 0 or place.guesses.get(0, "") is None,
        "forward": None if course.finished and course.following is None else forward,
        "finished": course.finished,
        "cues": staging.cues,
        "opens": staging.opens,
        "plays": staging.plays,
    }


def answer_sheet(lesson: Lesson, guesses: Mapping[int, str | None]) -> list[dict[str, Any]]:
    """Each question in plain words, with what the reader said."""
    return [
        {
            "at": at,
            "ask": unmarked(lesson.words(question.ask)),
            "answer": question.answer,
            "within": question.within,
            "guess": guesses.get(at),
        }
        for at, stage in enumerate(lesson.stages)
        if (question := stage.question)
    ]


def _question(lesson: Lesson, question: Quiz, asking: bool, guess: str | None) -> dict[str, Any]:
    choices = [(choice, lesson.words(choice)) for choice in question.choices]
    asked: dict[str, Any] = {
        "ask": lesson.words(question.ask),
        "choices": choices,
        "within": question.within,
        "answer": None,
    }
    asked["exercise"] = question.exercise
    told = {"answer": question.answer, "guess": guess, "explanation": lesson.words(question.explanation)}
    return asked if asking else asked | told
