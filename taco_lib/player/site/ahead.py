"""What the app computes when it is asked, computed ahead: a run's working for each vertex, and a parameter's runs.

Each job is for one panel, so that stages which share a run share its files.
"""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any
from zlib import crc32

from taco_lib.player.controls import with_parameter
from taco_lib.player.inspector import ROWS_SHOWN, inspect_vertex, page
from taco_lib.player.mathml import Typesetter
from taco_lib.player.panel import build_panel
from taco_lib.player.sample import drawn_sample
from taco_lib.player.site.folder import SiteFolder
from taco_lib.player.site.packing import by_column, packed_panel, short_numbers
from taco_lib.player.watch import watch
from taco_lib.project.model import Project, View
from taco_lib.project.runs import Runs, run_method, run_project
from taco_lib.storage.project_file import write_project

# An explanation takes about half a millisecond and, packed, two hundred bytes.
_MOST_EXPLANATIONS = 15_000
_EXPLANATIONS_IN_A_FILE = 1_500
_MOST_VERTICES = 2_000
_MOST_VERTICES_AT_A_STOP = 80


def is_explained_whole(runs: Runs) -> bool:
    """Whether a site has the working of every vertex at every step."""
    return len(runs.project.graph) * _explanations_a_vertex(runs) <= _MOST_EXPLANATIONS


@dataclass(frozen=True, eq=False)
class Working:
    """A panel's inspections. Unless it is `whole`, those of the vertices that are not watched have one step alone."""

    project: Project
    number: int
    whole: bool

    @property
    def key(self) -> str:
        method, view = self.project.methods[self.number], self.project.view
        alone = replace(self.project, methods=(method, method), view=View(focus=view.focus))
        return _digest(alone, self.whole or (_watched(view), view.step))

    def write(self, folder: SiteFolder) -> dict[str, str]:
        """By vertex, the file that holds its inspection."""
        project, watched = self.project, _watched(self.project.view)
        runs = Runs(project, (run_method(project, project.methods[self.number]),))
        if not runs.ran:
            return {}
        names, step = project.graph.names, _shown_step(runs)
        if len(names) > _MOST_VERTICES:
            names = list(dict.fromkeys([*watched, *(project.named or ())[:_MOST_VERTICES]]))
        together, files = 1 + _EXPLANATIONS_IN_A_FILE // _explanations_a_vertex(runs), dict[str, str]()
        for some in (names[start : start + together] for start in range(0, len(names), together)):
            found = [_inspection(runs, name, None if self.whole or name in watched else step) for name in some]
            for course in (course for each in found for course in each["panels"][0]["classes"].values()):
                course["pages"] = by_column(course["pages"])
            files |= dict.fromkeys(some, folder.add({"inspections": found}))
        return files


@dataclass(frozen=True, eq=False)
class Stops:
    """A panel at some values of one parameter, with its working at the step that is shown."""

    project: Project
    number: int
    name: str
    values: tuple[Any, ...]

    @property
    def key(self) -> str:
        """The other panel matters only if it has the same method, since their headings then tell them apart."""
        project, method = self.project, self.project.methods[self.number]
        twins = project.methods[0].name == project.methods[1].name
        alone = replace(
            project, view=replace(project.view, camera=None), methods=project.methods if twins else (method,) * 2
        )
        return _digest(alone, twins and self.number + 1, self.name, self.values)

    def write(self, folder: SiteFolder) -> dict[str, str]:
        """It is `StopFiles` in js/site/types.js. Only one of them depends on which vertices are watched."""
        project, runs = self.project, run_project(self.project)
        sample, names = drawn_sample(project, runs.last_step), project.graph.names
        if len(names) > _MOST_VERTICES_AT_A_STOP:
            names = list(project.named or ())[:_MOST_VERTICES_AT_A_STOP]
        panels, watched, glances = [], [], []
        at_end = _shown_step(runs) == runs.last_step  # The player then stays at the end, which a value may move.
        for value in self.values:
            tried = run_project(with_parameter(project, self.number, self.name, value), runs)
            alone = Runs(tried.project, (tried.panels[self.number],))
            step = alone.last_step if at_end else _shown_step(alone)
            panels.append(packed_panel(build_panel(tried, self.number, sample)))
            watched.append([_inspection(alone, name, step) for name in _watched(project.view) if alone.ran])
            glances.append([_glance(alone, name, step) for name in names if alone.ran])
        templates = {
            number: text for stop in glances for each in stop for number, text in each.pop("templates").items()
        }
        return {
            "panels": folder.add({"values": self.values, "panels": panels}),
            "watched": folder.add({"inspections": watched}),
            "glances": folder.add({"inspections": by_column(glances), "templates": templates}),
        }


def _explanations_a_vertex(runs: Runs) -> int:
    return (runs.last_step + 1) * min(max(len(runs.project.classes), 1), 4)


def _watched(view: View) -> list[str]:
    return [name for name in dict.fromkeys([view.selected, *view.pinned]) if name is not None]


def _shown_step(runs: Runs) -> int:
    step = runs.project.view.step
    return runs.last_step if step is None else min(step, runs.last_step)


def _inspection(runs: Runs, name: str, step: int | None) -> dict[str, Any]:
    """With the working of one step, or of all."""
    focus, steps = runs.project.view.focus, None if step is None else range(step, step + 1)
    return _for_a_file(inspect_vertex(runs, name, steps=steps, also=() if focus is None else (focus,)))


def _glance(runs: Runs, name: str, step: int) -> dict[str, Any]:
    """The least inspection: one step of the class that leads there, and no course over the steps."""
    [(_, panel_run, trace)], project, typesetter = runs.ran, runs.project, Typesetter()
    seen = watch(project, panel_run, name, brief=True, step=step)
    assert seen is not None
    leader = int(seen["leaders"][step])
    column = trace.classes.index(project.classes[leader])
    working = page(trace.method.explain(trace, project.graph.index[name], step, column), trace, typesetter, ROWS_SHOWN)
    course = {"scores": [], "sizes": None, "pages": [working if at == step else None for at in range(trace.steps + 1)]}
    panel = {"classes": {leader: course}, "watch": seen}
    return _for_a_file({"name": name, "classes": [leader], "panels": [panel], "templates": typesetter.templates})


def _for_a_file(inspection: dict[str, Any]) -> dict[str, Any]:
    """Its templates are numbered by their checksums, so that the browser can join it with any other panel's."""
    [panel], numbers = inspection["panels"], [crc32(each.encode()) >> 1 for each in inspection["templates"]]
    for course in panel["classes"].values():
        course["pages"] = short_numbers(course["pages"])
        for working in filter(None, course["pages"]):
            for equation in filter(None, [*working["equations"], *(line["formula"] for line in working["pseudocode"])]):
                equation["template"] = numbers[equation["template"]]
        course |= {key: [float(f"{each:.7g}") for each in course[key]] for key in ("scores", "sizes") if course[key]}
    return inspection | {"templates": dict(zip(numbers, inspection["templates"], strict=True))}


def _digest(project: Project, *more: Any) -> str:
    return sha256(write_project(replace(project, title="", note="")) + repr(more).encode()).hexdigest()
