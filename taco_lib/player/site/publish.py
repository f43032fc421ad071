"""From lessons and projects to a site. Its shapes are described in js/site/types.js and js/precomputed/types.js."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from taco_lib.core.progress import Progress, stage
from taco_lib.lessons.course import Course, Place
from taco_lib.lessons.lesson_file import Lesson
from taco_lib.player.dial_stops import add_stops
from taco_lib.player.guide import answer_sheet, lesson_stage
from taco_lib.player.precomputed import PAGES, picture, plan, working
from taco_lib.player.site.folder import SiteFolder, data_file, site_page
from taco_lib.player.site.sliders import FEWEST_STOPS, runs_at_stops, site_controls
from taco_lib.project.dials import dials_of
from taco_lib.project.model import Project, View
from taco_lib.project.runs import Runs, run_project
from taco_lib.storage.project_file import write_project

# A site shares the budgets of so many offline players among its stages and graphs, but none gets next to nothing.
_BUDGETS, _LEAST_SHARE = 3, 1 / 18
# A slider's stops, at the least and with a whole budget. A stage that opens with the parameters has the most of all.
_STOPS_ON_A_GRAPH, _STOPS_ON_A_STAGE = (5, 30), (FEWEST_STOPS, 9)
_LARGE = 200  # vertices
_NUMBERS = ("answer", "bestClass", "bestScore", "bestBalanced", "size", "strength", "used")  # of a run


def publish(items: Mapping[str, Lesson | Project], path: Path, progress: Progress | None = None) -> int:
    """Write the site, with each item at the address of its name, and return its size in bytes."""
    (folder := SiteFolder(path)).prepare()
    return folder.finish(_contents(items, folder.add, progress))


def lesson_page(name: str, lesson: Lesson) -> str:
    """The site of one lesson, as one page with its data files in it."""
    files: list[tuple[str, str]] = []

    def add(data: dict[str, Any]) -> str:
        files.append(data_file(data))
        return files[-1][0]

    return site_page(_contents({name: lesson}, add), dict(files))


def _contents(
    items: Mapping[str, Lesson | Project], add: Callable[[dict[str, Any]], str], progress: Progress | None = None
) -> list[dict[str, Any]]:
    total = sum(len(item.stages) if isinstance(item, Lesson) else 1 for item in items.values())
    site, course = _Site(add, min(max(_BUDGETS / total, _LEAST_SHARE), 1)), Course()
    course.offer({name: item for name, item in items.items() if isinstance(item, Lesson)})
    contents = []
    for done, (name, item) in enumerate(items.items()):
        stage(progress, 0, 1)(done / len(items), "Computing what the inspector and the sliders show")
        entry = (
            site.lesson(course, name) if isinstance(item, Lesson) else {"stages": [{"file": site.picture_file(item)}]}
        )
        contents.append({"name": name, "title": item.title, **entry})
    return contents


@dataclass(frozen=True)
class _Site:
    """Its methods write files, and return their names. Stages that share a run share its files."""

    add: Callable[[dict[str, Any]], str]
    share: float  # of a budget, for each stage or graph
    working: dict[str, str] = field(default_factory=dict)  # each by all that it depends on
    stops: dict[str, list[str]] = field(default_factory=dict)

    def lesson(self, course: Course, name: str) -> dict[str, Any]:
        """Its stages are what the app would send a reader who went through it."""
        course.chosen, stages = name, []
        for at in range(len(course.lesson.stages)):
            course.places[name], files = Place(at), {}
            if course.asking:
                files["asking"] = self.picture_file(course.project, lesson_stage(course))
                course.forward()
            stages.append(files | {"file": self.picture_file(course.project, lesson_stage(course))})
        edition = sha256(repr(answer_sheet(course.lesson, {})).encode()).hexdigest()[:12]
        return {"stages": stages, "lesson": {"following": course.following, "edition": edition}}

    def picture_file(self, project: Project, lesson: dict[str, Any] | None = None) -> str:
        runs, shown = run_project(project), 2 if lesson is None or "second panel" in lesson["cues"] else 1
        if dials_of(project) or (lesson and lesson["question"] and lesson["question"]["answer"] is None):
            controls = None  # A moved parameter would leave the dials' maps stale, or give an answer away.
        elif lesson and lesson["opens"] == "parameters":
            controls = site_controls(runs, shown, max(_STOPS_ON_A_GRAPH))
        else:
            least, most = _STOPS_ON_A_STAGE if lesson else _STOPS_ON_A_GRAPH
            controls = site_controls(runs, shown, max(least, int(most * self.share)))
        # Every stage repeats its graph, so a large one has only the findings' close-ups and the watched vertices.
        budget = 0 if lesson and len(project.graph) > _LARGE else int(PAGES * self.share)
        files = [self._panel(runs, n, controls["panels"][n] if controls else [], budget) for n in range(shown)]
        first = picture(runs, budget, findings=lesson is None or lesson["opens"] == "findings")
        add_stops(first["scene"], project, self.add)
        if len(project.graph) > _LARGE:
            for panel in first["scene"]["panels"]:
                self._share_numbers([panel])
            [first["scene"]["graph"]] = self._shared([first["scene"]["graph"]])
            first["closeUps"] = self._shared(first["closeUps"])
        return self.add(first | {"lesson": lesson, "controls": controls, "files": files})

    def _panel(self, runs: Runs, number: int, controls: list[dict[str, Any]], budget: int) -> dict[str, Any]:
        project, view, method = runs.project, runs.project.view, runs.project.methods[number]
        alone = replace(project, title="", note="", methods=(method, method), view=View(focus=view.focus))
        run = sha256(write_project(alone)).hexdigest()
        # The other panel matters only if it has the same method, since their headings then tell them apart.
        twins = project.methods[0].name == project.methods[1].name
        seen = replace(view, camera=None), twins and (number, project.methods)
        parts, stops = [], {}
        for part in plan(runs, number, budget):
            if (key := repr((run, part))) not in self.working:
                self._share_templates([worked := working(runs, number, part)])
                self.working[key] = self.add(worked)
            parts.append((list(part), self.working[key]))
        for control in controls:
            if (key := repr((run, seen, control))) not in self.stops:
                moved, worked = runs_at_stops(runs, number, control)
                self._share_numbers(moved["panels"])
                self._share_templates([each for parts in worked["working"] for each in parts])
                self.stops[key] = [self.add(moved), self.add(worked)]
            stops[control["name"]] = self.stops[key]
        return {"working": parts, "stops": stops}

    def _shared(self, parts: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Stand-ins for parts that go into a file of their own, which is then written once for all who need it."""
        name = self.add({"parts": parts}) if parts else ""
        return [{"$with": [name, at]} for at in range(len(parts))]

    def _share_numbers(self, panels: list[dict[str, Any]]) -> None:
        """Stages that show one run in several ways differ in little but its words."""
        runs = [panel["run"] for panel in panels if panel["run"]]
        numbers = [{name: run.pop(name) for name in _NUMBERS if name in run} for run in runs]
        for run, stand_in in zip(runs, self._shared(numbers), strict=True):
            run |= stand_in

    def _share_templates(self, workings: list[dict[str, Any]]) -> None:
        templates = {str(number): text for each in workings for number, text in each["templates"].items()}
        for stand_in in self._shared([dict(sorted(templates.items()))] if workings else []):
            for each in workings:
                each["templates"] = stand_in
