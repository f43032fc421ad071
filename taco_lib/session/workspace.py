"""One page's open work: a history of projects, the view, and what is derived from them."""

from dataclasses import replace
from secrets import token_hex
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.method import Method
from taco_lib.methods import make_method
from taco_lib.project.edits import SIDES, Edit, apply, method_from
from taco_lib.project.model import Project, View, known_view
from taco_lib.project.runs import Runs, run_project
from taco_lib.project.what_if import Change
from taco_lib.session.cache import Cache
from taco_lib.session.history import History, Opening
from taco_lib.storage.migrations import current_edit


class Workspace:
    """The project changes only through `open`, `edit`, `undo` and `redo`. Nothing that is derived writes back."""

    def __init__(self, history: History | None = None) -> None:
        self.history = history or History()
        self.cache = Cache()
        self.lock = self.cache.lock
        self.view = View()
        self.view_id = ""  # It changes when the view is set from here, so that the player follows.
        self.offered: str | None = None  # the row that the card shows for Label next
        self.opened: Project | None = None  # the last that `open` was given
        self.autoplay = False
        self.explain_more: tuple[Any, ...] = ()  # the project, vertex and number of the inspector's last request
        self.exercising = False  # whether the inspector is sent exercises, which cost as much as the rest of it
        self._runs: tuple[str, Runs] | None = None
        self._change: Change | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.history.steps)

    @property
    def project(self) -> Project:
        with self.lock:
            return self.history.project()

    @property
    def opening_id(self) -> str:
        """The same for a project and all that edits make of it."""
        return self.history.since_opening[0].id

    @property
    def opening(self) -> Opening:
        opening = self.history.since_opening[0].opening
        assert opening is not None
        return opening

    @property
    def shown(self) -> Project:
        """The project with the present view, as it is drawn and saved."""
        with self.lock:
            return self.cache.get("shown", lambda: replace(self.project, view=self.view), self.project, self.view)

    @property
    def runs(self) -> Runs:
        """Computed when first asked for, from whatever the last ones can give."""
        with self.lock:
            step, (since, earlier) = self.history.done[-1].id, self._runs or ("", None)
            if earlier is not None and earlier.project is self.shown:
                return earlier
            runs = run_project(self.shown, earlier)
            if earlier is not None and not runs.same_answers(earlier) and since != step:
                self._change = Change.after(earlier, since, step)
            self._runs = step, runs
            return runs

    @property
    def change(self) -> Change | None:
        """The last edits that changed the runs, unless they were undone."""
        with self.lock:
            change, ids = self.runs and self._change, [step.id for step in self.history.since_opening]
            return change if change and change.until in ids and change.since in ids[: ids.index(change.until)] else None

    def open(self, project: Project, *, play: bool = False, undoable: bool = True, **names: str) -> None:
        """`names` are those of `History.open`."""
        with self.lock:
            self.history.open(project, undoable=undoable, **names)
            self.start_afresh()
            self.opened, self.autoplay = project, play

    def edit(self, edit: Edit, step: str = "") -> None:
        """An edit that changes nothing is a step too, so that the browser can tell what an undo will take back."""
        edit = current_edit(edit)
        with self.lock:
            project = apply(self.shown, edit)
            self.history.add(edit, project, step)
            self._show(project.view)

    def undo(self, step: str | None = None) -> None:
        """Take back the last step. If `step` names one that is not done, having been refused, do nothing."""
        with self.lock:
            if self.history.at > 0 and (step is None or any(step == each.id for each in self.history.done)):
                self._go(self.history.at - 1)

    def redo(self) -> None:
        with self.lock:
            self._go(min(self.history.at + 1, len(self.history.steps) - 1))

    def last_used(self, panel: int, name: str) -> Method:
        """The method of this name, with the parameters that it last had in this panel, or else in the other."""
        used = [self.opening.settings]
        used += [edit[1] for step in self.history.since_opening for edit in step.edits if edit[0] == "configure"]
        found = (each.get(side) for side in (SIDES[panel], SIDES[1 - panel]) for each in reversed(used))
        return next((method_from(each) for each in found if each and each["name"] == name), None) or make_method(name)

    def set_view(self, **fields: Any) -> None:
        """Set fields of the view, and have the player follow."""
        with self.lock:
            self.view, self.view_id = known_view(self.project, replace(self.view, **fields)), token_hex(4)

    def note_view(self, view: View, offered: str | None) -> None:
        """Record where the player is looking already."""
        with self.lock:
            self.view, self.offered, self.autoplay = known_view(self.project, view), offered, False

    def start_afresh(self) -> None:
        """Forget what was derived from another project, and take the view that this one opens with."""
        self.cache.clear()
        self._runs, self._change, self.offered, self.autoplay = None, None, None, False
        self.set_view(**vars(self.project.view))

    def _go(self, place: int) -> None:
        opening, was, known = self.opening_id, self.history.at, self.project.graph.index
        self.history.at = place
        try:
            self.history.project()
        except InputError:
            self.history.at = was
            raise
        if self.opening_id == opening:
            back = [name for name in self.project.view.pinned if name not in known]  # with a vertex that was erased
            self._show(replace(self.view, pinned=(*back, *self.view.pinned)))
        else:
            self.start_afresh()

    def _show(self, view: View) -> None:
        if known_view(self.project, view) != self.view:
            self.set_view(**vars(view))
