"""A workspace as the bytes that its player is sent. A part that has not changed is not made again."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from taco_lib.player.card import build_card
from taco_lib.player.close_up import close_up
from taco_lib.player.controls import build_controls
from taco_lib.player.findings import is_crowded
from taco_lib.player.inspector import inspect_vertex, steps_in_sight
from taco_lib.player.sample import vertex_budget
from taco_lib.player.scene import build_scene
from taco_lib.player.watch import watch
from taco_lib.player.wire import encode
from taco_lib.session.workspace import Workspace

_MOST_WATCHES = 16


def payload(workspace: Workspace) -> bytes:
    with workspace.lock:
        runs, project, view, change = workspace.runs, workspace.project, workspace.view, workspace.change
        chosen = (view.selected, view.pinned)
        asked = (workspace.explain_more, workspace.exercising)
        sampled = len(project.graph) > vertex_budget(runs.last_step)

        def close_ups() -> list[dict[str, Any]]:
            wanted = view.selected is not None and is_crowded(runs) and not view.alone
            return [close_up(runs, str(view.selected))] if wanted else []

        def part(name: str, build: Callable[[], Any], *depends_on: Any) -> bytes:
            return workspace.cache.get(f"sent {name}", lambda: encode({name: build()}), *depends_on)

        parts = [
            part(
                "scene",
                lambda: build_scene(runs, change),
                project,
                view.focus,
                view.part,
                view.pinned,
                view.alone,
                sampled and chosen,
            ),
            part("inspections", lambda: _inspections(workspace), *_watch_inputs(workspace), chosen, asked),
            part("closeUps", close_ups, runs.panels, project, view.focus, view.selected, view.alone),
            encode({"view": asdict(view), "controls": build_controls(workspace)}),
        ]
        if project.job:
            parts.append(part("card", lambda: build_card(workspace), project, replace(view, step=None, camera=None)))
        return b"".join(parts)


def _inspections(workspace: Workspace) -> list[dict[str, Any]]:
    """The selected vertex is explained around the player's step. Only the watched one is put into words."""
    runs, project, view = workspace.runs, workspace.project, workspace.view

    kept: dict[tuple[str, bool], Any] = workspace.cache.get("watches", dict, *_watch_inputs(workspace))
    if len(kept) > _MOST_WATCHES:
        kept.clear()

    def watches(name: str, worded: bool) -> Any:
        if (name, worded) not in kept:
            kept[name, worded] = [watch(runs.project, run, name, worded=None if worded else ()) for run in runs.panels]
        return kept[name, worded]

    also, found = () if view.focus is None else (view.focus,), {}
    if (name := view.selected) is not None:
        steps = steps_in_sight(runs, moving=workspace.explain_more[:2] == (project, name))
        found[name] = inspect_vertex(
            runs, name, steps=steps, also=also, watches=watches(name, True), exercises=workspace.exercising
        )
        also = tuple(project.classes[number] for number in found[name]["classes"])
    for name in set(view.pinned) - set(found):
        watched = view.selected is None and name == view.pinned[0]
        found[name] = inspect_vertex(runs, name, steps=range(0), also=also, watches=watches(name, watched))
    return [found[name] for name in sorted(found)]


def _watch_inputs(workspace: Workspace) -> tuple[Any, ...]:
    return workspace.runs.panels, workspace.project.named, workspace.view.focus
