"""`taco-lab publish`: lessons and projects as a static site."""

import argparse
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from taco_lib.cli.terminal import progress_line, say
from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_PROJECT_BYTES
from taco_lib.core.wording import counted
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.lessons.lesson_file import Lesson, is_lesson, read_lesson
from taco_lib.player.site.publish import publish
from taco_lib.project.model import Project
from taco_lib.project.runs import run_project
from taco_lib.project.sharing import SHARED_TITLE, contents, holds_texts, methods_on_texts, without_texts
from taco_lib.project.texts import as_graph
from taco_lib.storage.examples import EXAMPLES, example
from taco_lib.storage.project_file import read_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="LESSON_OR_PROJECT",
        help="a file, or the name of a built-in lesson or example (default: all the built-in ones)",
    )
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="where to write the site")
    parser.add_argument(
        "--with-texts", action="store_true", help="also publish the texts in your files, for anyone to read"
    )


def run(arguments: argparse.Namespace) -> None:
    items: dict[str, Lesson | Project] = {}
    for source in dict.fromkeys(arguments.sources or [*lesson_files(), *EXAMPLES]):
        items[_address(source, items)] = _read(source, not arguments.sources, arguments.with_texts)
    folder = Path(arguments.output)
    with progress_line() as progress:
        size = publish(items, folder, progress)
    lessons = sum(isinstance(item, Lesson) for item in items.values())
    kinds = [counted(number, kind) for kind, number in (("lesson", lessons), ("graph", len(items) - lessons)) if number]
    print(f"Published {' and '.join(kinds)} in {size / 1e6:,.1f} MB.")
    print(f"Open {folder / 'index.html'}, or put the whole folder on any static host.")


def _address(source: str, taken: dict[str, Lesson | Project]) -> str:
    """From the file's name, so that it outlasts changes to the title and the order."""
    stem = "-".join(re.findall(r"\w+", re.sub(r"(\.json)?(\.gz)?$", "", Path(source).name.lower()))) or "lesson"
    return next(name for number in count(1) if (name := f"{stem}-{number}" if number > 1 else stem) not in taken)


def _read(source: str, built_in: bool, with_texts: bool) -> Lesson | Project:
    path = Path(source)
    if built_in or not path.is_file():
        if source in EXAMPLES:
            return example(source)
        if source in lesson_files():
            return lesson_at(lesson_files()[source])
    try:
        with path.open("rb") as file:
            data = file.read(MAX_PROJECT_BYTES + 1)
    except OSError as error:
        known = ", ".join([*lesson_files(), *EXAMPLES])
        raise InputError(
            f"Cannot read {source}: {error.strerror}. Name a lesson or project file, or one of {known}."
        ) from None
    if path.suffix.lower() not in (".json", ".gz", "") and b"{" not in data[:8]:
        raise InputError(f"{source} is no lesson or project file. Load it in the app, and save it as a project.")
    try:
        if is_lesson(data):
            return _public_lesson(read_lesson(data), source, with_texts)
        project = _public_project(read_project(data), source, with_texts)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return replace(project, title=path.stem) if project.title in (Project.title, SHARED_TITLE) else project


def _public_project(project: Project, source: str, with_texts: bool) -> Project:
    if not len(project.graph):
        raise InputError("It has no vertex, so there is nothing to show. Draw some, and save it again.")
    runs = run_project(project)
    say(*dict.fromkeys(f"Warning: {source}: {panel.refusal}" for panel in runs.panels if panel.refusal))
    public = _public(as_graph(project, runs.balance), with_texts)
    say(f"From {source}, the site holds {contents(public)}.{_hint(holds_texts(project), with_texts)}")
    return public


def _public_lesson(lesson: Lesson, source: str, with_texts: bool) -> Lesson:
    """The title and the headlines of its pictures are the lesson's own words."""
    public = lesson.with_pictures(lambda each: replace(_public(each, with_texts), title=each.title, note=each.note))
    held = any(map(holds_texts, lesson.pictures))
    graphs = (
        f"its graphs with their names and labels, and {'every text in full' if held and with_texts else 'no texts'}"
    )
    say(f"From {source}, the site holds its words and answers, {graphs}.{_hint(held, with_texts)}")
    return public


def _public(project: Project, with_texts: bool) -> Project:
    if not with_texts and (methods := methods_on_texts(project)):
        raise InputError(f"{methods[0]} learns from its texts. Add --with-texts if anyone may read them.")
    return project if with_texts else without_texts(project)


def _hint(held: bool, with_texts: bool) -> str:
    return " To publish its texts too, add --with-texts." if held and not with_texts else ""
