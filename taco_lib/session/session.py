"""All of one visitor's open work, and the way to and from the copy that their browser keeps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, convert, field, structs

from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.core.wording import counted
from taco_lib.evaluation import Protocol
from taco_lib.lessons.course import Course, Place
from taco_lib.lessons.draft import Draft
from taco_lib.project.model import Project, job_of
from taco_lib.session.experiment import Experiment
from taco_lib.session.history import History, Step
from taco_lib.session.uploads import Upload
from taco_lib.session.workspace import Workspace
from taco_lib.storage.browser_copy import BrowserCopy, Records, read_copy, write_copy

_SPARE_TABLES = 3  # on offer besides those that a loader shows


class Session(Struct):
    explore: Workspace = field(default_factory=Workspace)
    texts: Workspace = field(default_factory=Workspace)
    learn: Workspace = field(default_factory=Workspace)  # It shows a stage of `course`, and is not saved.
    course: Course = field(default_factory=Course)
    draft: Draft = field(default_factory=Draft)  # the lesson that is being written
    other_drafts: list[Draft] = []  # those that were put aside for it, the latest first
    uploads: dict[str, Upload] = {}  # by id, the latest last
    loaders: dict[str, str] = {}  # the id of the upload that each loader shows
    settings: dict[str, Any] = {}  # the choices on a page that are no part of a project
    experiments: list[Experiment] = []  # the latest, after the one before it if that has results to show meanwhile
    choosing_texts: bool = False  # whether Texts shows its loader, although it has work open
    set_aside: int = 0  # When this rises, the browser leaves its last copy as a separate work.

    @property
    def tables(self) -> list[Upload]:
        """Those that were brought to any page, the latest first."""
        by_file = {upload.files["table"][1]: upload for upload in self.uploads.values() if "table" in upload.files}
        return list(by_file.values())[::-1]

    def workspace(self, page: str) -> Workspace:
        return {"explore": self.explore, "texts": self.texts, "learn": self.learn}[page]

    def open(self, project: Project) -> None:
        """On Texts if it has a table, which the other pages are then offered, or else on Explore."""
        if project.job is None:
            self.explore.open(project)
            return
        self.open_texts(project)
        self.put("texts", Upload.of_texts(project.job.loaded, project.title))
        self.settings |= {"texts.k": project.job.k, "texts.features": project.job.feature_kind}

    def open_texts(self, project: Project, *, again: bool = False, play: bool = False) -> None:
        """Unless these are the same rows `again`, undo does not lead back: a key too many would swap the tables."""
        with self.texts.lock:
            self.set_aside += not again and self.texts.is_open and bool(job_of(self.texts.project).relabelled)
            self.texts.open(project, play=play, undoable=again)
        self.choose_texts(False)

    def show_stage(self) -> None:
        """Have Learn's workspace open where the reader is in the course."""
        course, self.learn.exercising = self.course, True  # A stage's question may be an exercise.
        if not self.learn.is_open or self.learn.opened is not course.project:
            self.learn.open(course.project, undoable=False, id=f"{course.chosen} {course.place.at} {course.asking}")

    def write_lesson(self, draft: Draft) -> None:
        """Go on with this draft, and keep the one before."""
        self.other_drafts = [each for each in (self.draft, *self.other_drafts) if each.stages and each is not draft]
        self.draft = draft

    def choose_texts(self, choosing: bool = True) -> None:
        self.choosing_texts = choosing

    def start_experiment(self, source: str | Upload, protocol: Protocol) -> None:
        latest = self.experiments[-1] if self.experiments else None
        finished = [each for each in self.experiments if each.job.results]
        if latest and latest.job.running:
            latest.stop()
        self.experiments = [*finished[-1:], Experiment.start(source, protocol, latest)]

    def upload(self, loader: str) -> Upload:
        return self.uploads.get(self.loaders.get(loader, "")) or Upload(id="none")

    def put(self, loader: str, upload: Upload) -> None:
        self.uploads, self.loaders = self.uploads | {upload.id: upload}, self.loaders | {loader: upload.id}
        shown = set(self.loaders.values())
        kept = shown | set([table.id for table in self.tables if table.id not in shown][:_SPARE_TABLES])
        self.uploads = {id: each for id, each in self.uploads.items() if id in kept}

    def summary(self) -> list[str]:
        """A line for each piece of work that someone would want back."""
        lines = []
        if self.texts.is_open:
            project = self.texts.project
            lines.append(f"Texts: {project.title}, {counted(len(job_of(project).relabelled), 'label')} given")
        if any(
            step.opening is None or step.lines.data or not step.opening.example for step in self.explore.history.steps
        ):
            project = self.explore.project
            lines.append(f"Explore: {project.title}, {counted(len(project.graph), 'vertex', 'vertices')}")
        if self.experiments:
            job = self.experiments[-1].job
            lines.append(f"Experiments: {job.data.title}, {'finished' if job.results else 'not finished'}")
        if begun := sum(place != Place() for place in self.course.places.values()) or bool(self.course.own):
            lines.append(f"Learn: {counted(int(begun), 'lesson')} begun")
        drafts = [draft for draft in (self.draft, *self.other_drafts) if draft.stages]
        lines += [f"Your lesson: {draft.title}, {counted(len(draft.stages), 'stage')}" for draft in drafts]
        return lines or [f"A file: {upload.title}" for upload in self.tables[:1]]

    def save(self) -> tuple[bytes, Records]:
        for experiment in self.experiments:
            experiment.poll()
        with self.texts.lock, self.explore.lock:
            parts = structs.asdict(self) | {"explore": self.explore.history, "texts": self.texts.history}
            copy = convert(parts, BrowserCopy, from_attributes=True)
        return write_copy(copy)

    @classmethod
    def restore(cls, document: bytes, records: Mapping[str, memoryview], progress: Progress | None = None) -> Session:
        """What `save` gave, with its projects opened and its experiment under way again."""

        def revive(kind: type, saved: Any) -> Any:
            if kind is not Workspace:
                return saved
            return Workspace(History(convert(saved.steps, list[Step], from_attributes=True), saved.at))

        try:
            session = convert(read_copy(document, records), cls, from_attributes=True, dec_hook=revive)
            for workspace in (session.explore, session.texts):
                if workspace.history.at >= 0:
                    workspace.history.project(progress)
                    workspace.start_afresh()
            for experiment in list(session.experiments):
                try:
                    experiment.poll()
                except InputError:  # Its file is read otherwise now, and its loader says how. The rest must still open.
                    session.experiments.remove(experiment)
            for finished in session.experiments[:-1]:
                finished.job.wait()  # It has every run, and only adds them up.
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
            raise InputError(f"It is damaged ({error!r:.200}).") from None
        return session
