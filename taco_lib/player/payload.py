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
from taco_lib.player.wire import encode
from taco_lib.session.workspace import Workspace


def payload(workspace: Workspace) -> bytes:
    with workspace.lock:
        runs, project, view, change = workspace.runs, workspace.project, workspace.view, workspace.change
        chosen = (view.selected, view.pinned)
        sampled = len(project.graph) > vertex_budget(runs.last_step)
        moving = workspace.explain_more[:2] == (project, view.selected)

        def inspections() -> list[dict[str, Any]]:
            also = () if view.focus is None else (view.focus,)
            found = {}
            if view.selected is not None:
                steps = steps_in_sight(runs, moving)
                found[view.selected] = inspect_vertex(runs, view.selected, steps=steps, also=also)
                also = tuple(project.classes[number] for number in found[view.selected]["classes"])
            for name in set(view.pinned) - set(found):
                found[name] = inspect_vertex(runs, name, steps=range(0), also=also)
            return [found[name] for name in sorted(found)]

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
            part("inspections", inspections, runs.panels, project.named, view.focus, chosen, workspace.explain_more),
            part("closeUps", close_ups, runs.panels, project, view.focus, view.selected, view.alone),
            encode({"view": asdict(view), "controls": build_controls(workspace)}),
        ]
        if project.job:
            parts.append(part("card", lambda: build_card(workspace), project, replace(view, step=None, camera=None)))
        return b"".join(parts)
