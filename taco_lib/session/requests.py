"""What the player asks for that is no plain edit of a project. Browsers store these by name and values too."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from taco_lib.core.parameters import parameters
from taco_lib.project.drawing import tidied
from taco_lib.project.edits import SIDES, Edit, method_to_json
from taco_lib.session.session import Session
from taco_lib.session.workspace import Workspace
from taco_lib.storage.examples import FIRST_EXAMPLE, example


def set_parameter(workspace: Workspace, panel: int, method: str, name: str, value: Any) -> Edit:
    """It changes nothing if the panel has another method by now."""
    now = workspace.project.methods[panel]
    if now.name == method and any(entry.name == name for entry in parameters(now)):
        now = replace(now, **{name: value})
    return ["configure", {SIDES[panel]: method_to_json(now)}]


def set_method(workspace: Workspace, panel: int, method: str) -> Edit:
    return ["configure", {SIDES[panel]: method_to_json(workspace.last_used(panel, method))}]


def reset_settings(workspace: Workspace) -> Edit:
    return ["configure", workspace.opening.settings]


def tidy(workspace: Workspace) -> Edit:
    return ["redraw", tidied(workspace.project)]


def open_example(session: Session, name: str) -> None:
    session.explore.open(example(name), example=name, play=True)


def open_first_example(session: Session) -> None:
    """Unless Explore has something open."""
    if not session.explore.is_open:
        open_example(session, FIRST_EXAMPLE)


def move_in_lesson(session: Session, move: str, *values: Any) -> None:
    course = session.course
    if course.lessons:
        moves: dict[str, Callable[..., None]] = {
            "forward": course.forward,
            "back": course.back,
            "go": course.go,
            "guess": course.guess,
            "ask_again": course.ask_again,
            "restart": course.restart,
        }
        moves[move](*values)
        session.show_stage()


# Each of these gives the edit to make.
SETTINGS: dict[str, Callable[..., Edit]] = {
    "set_parameter": set_parameter,
    "set_method": set_method,
    "reset_settings": reset_settings,
    "tidy": tidy,
}
# These open something else, so it does not matter what was open.
MOVES: dict[str, Callable[..., None]] = {"open_example": open_example, "move_in_lesson": move_in_lesson}
