"""From lessons and projects to a site. Its shapes are described in js/site/types.js."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from joblib import Parallel, cpu_count, delayed

from taco_lib.core.errors import InputError
from taco_lib.core.method import Method
from taco_lib.core.progress import Progress, stage
from taco_lib.lessons.course import Course, Place
from taco_lib.lessons.lesson_file import Lesson
from taco_lib.methods.registry import is_own
from taco_lib.player.controls import is_small, method_controls
from taco_lib.player.guide import answer_sheet, lesson_stage
from taco_lib.player.scene import build_scene
from taco_lib.player.site.ahead import Stops, Working, is_explained_whole
from taco_lib.player.site.folder import SiteFolder
from taco_lib.project.model import Project
from taco_lib.project.runs import run_project
from taco_lib.storage.paths import APP_FOLDER

_CONFIDENCE = "hold_sigma"
# A slider's stops: where a stage invites the reader to drag it, and elsewhere.
_MANY_STOPS, _FEW_STOPS = 30, 9
_JOBS_A_WORKER = 20  # Fewer are done sooner than a worker can start.
_ONE_AT_A_TIME = "These runs were computed ahead, so one parameter moves at a time, and the others go back."
_TOO_LARGE = "This graph is too large for runs computed ahead. Its parameters move in the app."

Job = Working | Stops


def publish(items: Mapping[str, Lesson | Project], path: Path, progress: Progress | None = None) -> int:
    """Write the site, with each item at the address of its name, and return its size in bytes."""
    folder, plan = SiteFolder(path), _Plan()
    folder.prepare()
    course = Course()
    course.offer({name: item for name, item in items.items() if isinstance(item, Lesson)})
    contents = []
    for done, (name, item) in enumerate(items.items()):
        stage(progress, 0, 0.05)(done / len(items), "Running the stages")
        entry = plan.lesson(course, name) if isinstance(item, Lesson) else {"stages": [{"file": plan.picture(item)}]}
        contents.append({"name": name, "title": item.title, **entry})

    written = _do(plan.jobs, folder, stage(progress, 0.05, 1))
    used = {name for each in written.values() for name in each.values()}
    for entry in contents:
        for files in entry["stages"]:
            files |= {key: folder.add(finish(written)) for key, finish in files.items()}
            used |= set(files.values())
    return folder.finish(contents, (APP_FOLDER / "pages" / "icon.svg").read_bytes(), used)


class _Plan:
    """The jobs that the pictures need, each once. A picture can be finished when the jobs' files have their names."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}

    def lesson(self, course: Course, name: str) -> dict[str, Any]:
        """Its stages are what the app would send a reader who went through it."""
        course.chosen, stages = name, []
        for at in range(len(course.lesson.stages)):
            course.places[name], files = Place(at), {}
            if course.asking:
                files["asking"] = self.picture(course.project, lesson_stage(course))
                course.forward()
            stages.append(files | {"file": self.picture(course.project, lesson_stage(course))})
        edition = sha256(repr(answer_sheet(course.lesson, {})).encode()).hexdigest()[:12]
        return {"stages": stages, "lesson": {"following": course.following, "edition": edition}}

    def picture(
        self, project: Project, lesson: dict[str, Any] | None = None
    ) -> Callable[[dict[str, Any]], dict[str, Any]]:
        runs = run_project(project)
        payload: dict[str, Any] = {"scene": build_scene(runs), "view": asdict(project.view), "lesson": lesson}
        shown = range(2 if lesson is None or "second panel" in lesson["cues"] else 1)
        whole = is_explained_whole(runs)
        working = [self._need(Working(project, number, whole)) for number in shown]
        stops: list[dict[str, str]] = [{} for _ in shown]
        if not (lesson and lesson["question"] and lesson["question"]["answer"] is None):
            most = _MANY_STOPS if lesson is None or lesson["opens"] == "parameters" else _FEW_STOPS
            payload["controls"] = controls = _controls(project, len(shown), most, is_small(runs))
            for number in shown:
                for control in controls["panels"][number]:
                    name, others = control["name"], tuple(each for each in control["stops"] if each != control["value"])
                    stops[number][name] = self._need(Stops(project, number, name, others))

        def finish(written: dict[str, Any]) -> dict[str, Any]:
            files = [
                {
                    "working": list(written[working[number]].items()),
                    "stops": {name: written[key] for name, key in stops[number].items()},
                }
                for number in shown
            ]
            return payload | {"inspections": [], "files": files}

        return finish

    def _need(self, job: Job) -> str:
        self.jobs.setdefault(key := job.key, job)
        return key


def _controls(project: Project, shown: int, most: int, small: bool) -> dict[str, Any]:
    """A large graph has only the confidence switch."""
    panels = [
        [
            control | {"stops": stops}
            for control in (method_controls(method) if number < shown else ())
            if (small or control["name"] == _CONFIDENCE) and len(stops := _kept_stops(method, control, most)) > 1
        ]
        for number, method in enumerate(project.methods)
    ]
    return {
        "methods": list({method.name: method.title for method in project.methods}.items()),
        "panels": panels,
        "steps": project.steps,
        "stepStops": [project.steps],
        "followsSteps": False,
        "balance": None,
        "problem": None,
        "limits": _ONE_AT_A_TIME if small else _TOO_LARGE,
    }


def _kept_stops(method: Method, control: dict[str, Any], most: int) -> list[Any]:
    """About `most` that the method allows: the powers of ten or an even choice, the ends, its own and its usual."""
    stops, name = control["stops"], control["name"]
    if len(stops) > most:
        decades = [each for each in stops if each > 0 and math.log10(each) % 1 == 0]
        spread = decades if len(decades) > 4 else stops[:: math.ceil(len(stops) / most)]
        stops = sorted({*spread, stops[0], stops[-1], control["value"], getattr(type(method), name)} - {None})
    allowed = []
    for value in stops:
        with suppress(InputError):
            allowed.append(getattr(replace(method, **{name: value}), name))
    return allowed


def _do(jobs: dict[str, Job], folder: SiteFolder, progress: Progress) -> dict[str, Any]:
    """On every core, unless a method is the user's own, which a worker would not know."""
    own = any(is_own(method) for job in jobs.values() for method in job.project.methods)
    workers = 1 if own else max(min(cpu_count(), len(jobs) // _JOBS_A_WORKER), 1)
    results = Parallel(workers, return_as="generator")(delayed(job.write)(folder) for job in jobs.values())
    written: dict[str, Any] = {}
    for result, key in zip(results, jobs, strict=True):
        written[key] = result
        progress(len(written) / len(jobs), "Computing what the inspector and the sliders show")
    return written
