"""The one undo: the projects that were opened, and the edits that were made to them.

The steps are the record, and are what the browser keeps. A step's project can always be made again from them, so
projects are held only as far as memory allows.
"""

import json
import math
from secrets import token_hex
from typing import Any

from msgspec import Struct, structs

from taco_lib.core.progress import Progress
from taco_lib.project.edits import Edit, apply, settings_of
from taco_lib.project.model import Project
from taco_lib.session.background import SMALL_FILE_BYTES, in_worker
from taco_lib.storage.project_file import MAX_FILE_WORK, is_large, read_project, write_project
from taco_lib.storage.stored import Stored

UNDO_STEPS = 200
_HELD_BYTES = 200_000_000
_SMALL_GRAPH = 4_000  # entries of its matrix


class Opening(Struct, frozen=True):
    """A project as it was opened. `settings` are for Reset, and `example` names it if it is one."""

    file: Stored
    settings: dict[str, Any]
    example: str = ""


class Step(Struct, frozen=True):
    """What one undo takes back: an opening, or edits. `lines` has the JSON of an edit on each."""

    id: str
    lines: Stored
    opening: Opening | None = None

    @property
    def edits(self) -> list[Edit]:
        return [json.loads(line) for line in self.lines.data.splitlines()]


class History:
    """The first step is an opening. Those up to `at` are done, and the rest can be redone."""

    def __init__(self, steps: list[Step] | None = None, at: int = -1) -> None:
        self.steps, self.at = steps or [], at
        self._held: dict[str, Project] = {}

    @property
    def done(self) -> list[Step]:
        return self.steps[: self.at + 1]

    @property
    def since_opening(self) -> list[Step]:
        """The steps that made the present project, its opening first."""
        return self.steps[self._opened_at(self.at) : self.at + 1]

    def project(self, progress: Progress | None = None) -> Project:
        steps = self.since_opening
        start = max((i for i, step in enumerate(steps) if step.id in self._held), default=-1)
        if start == len(steps) - 1:
            return self._held[steps[start].id]
        project = self._held[steps[start].id] if start >= 0 else None
        for step in steps[start + 1 :]:
            project = load_project(step.opening.file.data, progress, math.inf) if step.opening else project
            assert project is not None
            for edit in step.edits:
                project = apply(project, edit)
            self._hold(step, project)
        assert project is not None
        return project

    def open(self, project: Project, *, undoable: bool, example: str = "", id: str = "") -> None:
        large = project.job is not None or project.graph.adjacency.nnz > _SMALL_GRAPH or is_large(project)
        opening = Opening(Stored(lambda: write_project(project, compress=large)), settings_of(project), example)
        if not undoable:
            self.at = -1
        self._add(Step(id or token_hex(4), Stored(b""), opening), project)
        while len(earlier := self._openings()[:-1]) > 1 and sum(size for _, size in earlier) > _HELD_BYTES:
            self.steps, self.at = self.steps[earlier[1][0] :], self.at - earlier[1][0]

    def add(self, edit: Edit, project: Project, id: str = "") -> None:
        """Record the edit that gave this project. Edits with the same id are one step."""
        line = json.dumps(edit).encode() + b"\n"
        if id == self.steps[self.at].id:
            line, self.at = self.steps[self.at].lines.data + line, self.at - 1
        self._add(Step(id or token_hex(4), Stored(line)), project)

    def _add(self, step: Step, project: Project) -> None:
        self.steps = [*self.done, step]
        if len(self.steps) > 2 * UNDO_STEPS:  # The oldest steps become one.
            first, *later = self.steps[self._opened_at(len(self.steps) - UNDO_STEPS - 1) : -UNDO_STEPS]
            lines = Stored(b"".join(each.lines.data for each in (first, *later)))
            before = self._held.get((later or [first])[-1].id)
            self._held.pop(first.id, None)
            self._held |= {first.id: before} if before else {}
            self.steps = [structs.replace(first, lines=lines), *self.steps[-UNDO_STEPS:]]
        self.at = len(self.steps) - 1
        self._hold(step, project)

    def _hold(self, step: Step, project: Project) -> None:
        """With those of the latest projects that fit. They share whatever an edit left alone."""
        held, sizes = {step.id: project}, _sizes(project)
        room = _HELD_BYTES
        for other in reversed(self.steps):
            if (kept := self._held.get(other.id)) is not None and other.id not in held:
                added = {part: size for part, size in _sizes(kept).items() if part not in sizes}
                sizes |= added
                room -= sum(added.values())
                if room > 0 or other is self.steps[self._opened_at(self.at)]:
                    held[other.id] = kept
        self._held = held

    def _opened_at(self, place: int) -> int:
        return next(i for i in range(place, -1, -1) if self.steps[i].opening)

    def _openings(self) -> list[tuple[int, int]]:
        """The place of each, and for all but the last, the size of its file."""
        last = self._opened_at(self.at)
        return [(i, 0 if i == last else len(s.opening.file.data)) for i, s in enumerate(self.steps) if s.opening]


def load_project(data: bytes, progress: Progress | None = None, max_work: float = MAX_FILE_WORK) -> Project:
    """`read_project`, in a worker unless the file is small and has no graph to build."""
    if len(data) < SMALL_FILE_BYTES and data.startswith(b"{") and b'"table"' not in data:
        return read_project(data, max_work)
    return in_worker(read_project, data, max_work, progress=progress)


def _sizes(project: Project) -> dict[int, int]:
    """Roughly the bytes of each large part, by its identity."""
    weights, positions = project.graph.adjacency.data, project.positions
    return {
        id(weights): 2 * weights.nbytes,
        id(positions): positions.nbytes,
        id(project.seeds): 50 * len(project.seeds),
    }
