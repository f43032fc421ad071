"""The inspector where there is no Python to ask: in the offline player, in a notebook and on a published site.

A page is the working of one vertex for one class at one step. Each panel has a budget of pages. Every vertex gets its
chart, its arrows and the pages of the step on show. What is left goes to the selected and pinned vertices, then to
those that are named or among the findings, and then to the others, in equal shares.
"""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

import numpy as np

from taco_lib.core.method import Trace
from taco_lib.player.close_up import close_ups
from taco_lib.player.findings import Findings, found_vertices, is_crowded
from taco_lib.player.inspector import CLASSES_EXPLAINED, course
from taco_lib.player.mathml import Typesetter
from taco_lib.player.packing import packed_panel, packed_steps, short_numbers
from taco_lib.player.sample import drawn_sample
from taco_lib.player.scene import build_scene
from taco_lib.player.watch import leading_classes, watch
from taco_lib.project.runs import PanelRun, Runs

PAGES = 6_000  # A page takes about half a millisecond and, packed, 100 to 800 bytes.
_STEPS_AS_A_PAGE = 33  # So many steps of a vertex's chart and arrows count as one page, where that is more than two.
_VERTICES_A_CLOSE_UP = 15  # One in so many has a close-up.
_PAGES_IN_A_PART = 400
_MOST_NAMED = 10
_USUAL_DEGREE = 5  # Where pages have more rows, the vertices that are not singled out get fewer.
_ROWS_ON_REQUEST = 16
_STEPS_EXERCISED = 5  # and the last, which is where a lesson's question stops the run
_SMALL_GRAPH = 40  # In a larger one, only the vertices that are singled out have exercises.

Page = tuple[str, int]  # a class and a step
Part = dict[str, list[Page]]  # by vertex: what is packed, and later unpacked, together


def picture(runs: Runs, budget: int, findings: bool = True) -> dict[str, Any]:
    """What the page shows at once: `Picture` in js/precomputed/types.js, but for its files."""
    scene, close = build_scene(runs), []
    scene["panels"] = list(map(packed_panel, scene["panels"]))
    if not findings:
        scene["findings"] = None
    elif is_crowded(runs):
        close = close_ups(runs, tuple(_most_disputed(runs)[: _room(runs.last_step, budget) // _VERTICES_A_CLOSE_UP]))
    return {"scene": scene, "view": asdict(runs.project.view), "inspections": [], "closeUps": close}


def plan(runs: Runs, number: int, budget: int) -> list[Part]:
    """One panel's pages. Even with no budget, the selected and pinned vertices have those of the step on show."""
    project, view, panel_run = runs.project, runs.project.view, runs.panels[number]
    if (trace := panel_run.trace) is None:
        return []
    watched = [name for name in dict.fromkeys([view.selected, *view.pinned]) if name is not None]
    names = singled_out = watched
    if (room := _room(trace.steps, budget)) > len(watched):
        listed = found_vertices(Findings.of(runs))
        singled_out = list(dict.fromkeys([*watched, *(project.named or ())[:_MOST_NAMED], *listed]))
        names = list(dict.fromkeys([*singled_out, *_most_disputed(runs)]))[:room]

    chosen, waiting = dict[str, list[Page]](), dict[str, Iterator[Page]]()
    for name in names:
        chosen[name], waiting[name] = _pages(runs, panel_run, trace, name)
    left, parts = budget - sum(map(len, chosen.values())), list[Part]()
    length = max(project.graph.degrees.mean() / _USUAL_DEGREE, 1)
    for group in (names[: len(watched)], names[len(watched) : len(singled_out)], names[len(singled_out) :]):
        own_parts = not group or group[0] in singled_out  # so that stages can share them
        share, pages = int(max(left, 0) / max(len(group), 1) / (1 if own_parts else length)), []
        for name in sorted(group, key=project.graph.index.__getitem__):
            more = list(islice(waiting[name], share))
            pages.append((name, sorted(chosen[name] + more)))
            left -= len(more)
        together = 1 if own_parts else 1 + _PAGES_IN_A_PART // max(len(each) for _, each in pages)
        parts += [dict(pages[start : start + together]) for start in range(0, len(pages), together)]
    return parts


def working(runs: Runs, number: int, part: Part, exercises: bool = True) -> dict[str, Any]:
    """It is `Working` in js/precomputed/types.js."""
    project, panel_run, typesetter, vertices = runs.project, runs.panels[number], Typesetter(), []
    assert panel_run.trace is not None
    worth_it = exercises and (len(part) == 1 or len(project.graph) <= _SMALL_GRAPH)
    exercised = {*range(_STEPS_EXERCISED + 1), panel_run.trace.steps} if worth_it else ()
    for name, pages in part.items():
        row, classes = project.graph.index[name], {}
        for label in dict(pages):
            steps = {step for other, step in pages if other == label}
            classes[project.classes.index(label)] = course(
                panel_run.trace, row, label, steps, typesetter, _ROWS_ON_REQUEST, exercised
            )
        worded = {step for _, step in pages}
        seen = watch(project, panel_run, name, worded=worded)
        assert seen is not None
        seen |= {key: packed_steps(seen[key], 2) for key in ("shares", "pulls") if seen[key] is not None}
        vertices.append({"name": name, "classes": short_numbers(classes), "watch": seen})
    return {"vertices": vertices, "templates": typesetter.templates}


def _room(steps: int, budget: int) -> int:
    """For how many vertices."""
    return int(budget / max(2, (steps + 1) / _STEPS_AS_A_PAGE))


def _pages(runs: Runs, panel_run: PanelRun, trace: Trace, name: str) -> tuple[list[Page], Iterator[Page]]:
    """The pages that a vertex must have, and the others, of which the leading class's come first."""
    project, row, last = runs.project, runs.project.graph.index[name], trace.steps
    shown = last if project.view.step is None else min(project.view.step, last)
    leaders = [project.classes[number] for number in leading_classes(project, panel_run, row).tolist()]
    best = [trace.classes[column] for column in np.argsort(-trace.scores[-1, row], kind="stable")[:CLASSES_EXPLAINED]]
    answers = [project.classes[other.history.winner[-1, row]] for _, other, _ in runs.ran]
    wanted = dict.fromkeys([*leaders, *best[: 1 if is_crowded(runs) else 2], *answers, project.truth.get(name)])
    labels = [label for label in wanted if isinstance(label, str) and label in trace.classes]

    def others() -> Iterator[Page]:
        # The answer is made of the last two steps, and most happens in the first.
        steps = [step for step in dict.fromkeys([last, max(last - 1, 0), *range(last)]) if step != shown]
        yield from ((leaders[step], step) for step in steps)
        yield from ((label, shown) for label in best if label not in labels)
        yield from ((label, step) for step in steps for label in dict.fromkeys(labels + best) if label != leaders[step])

    return [(label, shown) for label in labels], others()


def _most_disputed(runs: Runs) -> list[str]:
    """The drawn vertices: first those on which the panels or the truth disagree, and then the closest calls."""
    rows, first, last = drawn_sample(runs.project, runs.last_step).rows, runs.ran[0][1], runs.ran[-1][1]
    (hidden, truth), disputed = runs.hidden, first.last_codes != last.last_codes
    disputed[hidden] |= first.last_codes[hidden] != truth
    return [
        runs.project.graph.names[row] for row in rows[np.lexsort((first.history.margin[-1, rows], ~disputed[rows]))]
    ]
