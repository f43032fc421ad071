"""The lessons in sample_data/lessons, which are ordinary lesson files."""

from functools import lru_cache
from pathlib import Path

from taco_lib.lessons.lesson_file import Lesson, read_lesson
from taco_lib.storage.paths import SAMPLE_FOLDER

LESSON_FOLDER = SAMPLE_FOLDER / "lessons"


def lesson_files() -> dict[str, Path]:
    """By name, in the order of their names."""
    return {path.stem: path for path in sorted(LESSON_FOLDER.glob("*.json"))}


def lesson_at(path: Path) -> Lesson:
    """The lesson as it is on disk now. Lessons are never changed in place, so all visitors can share it."""
    return _read_once(path.read_bytes())


_read_once = lru_cache(maxsize=64)(read_lesson)
