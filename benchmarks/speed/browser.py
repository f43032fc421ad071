"""Explore in Chromium: opening, a step, a drag, an edit, the inspector, and loading a graph."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.serving import Server
from benchmarks.speed import driving
from benchmarks.speed.driving import PICTURE, against, answer, app, chromium, in_frames, memory, peer, shown, visit
from benchmarks.speed.inputs import COMMUNITIES, planted_edges
from benchmarks.speed.measure import Line, Setting, duration, run_python
from taco_lib.project.generators import planted_communities
from taco_lib.storage.project_file import write_project

_EMPTY = ".stMarkdown"
_VISITORS = ("from the command to", "from a later visit to")
_ALL_AHEAD = "part => part.dataset.ahead == part.querySelectorAll('.columns [type=range]').length"
_RERUN = "a lone button's rerun"

# A held slider goes to and fro over all its stops, and waits at each until the player's part `%s` shows it.
_DRAG = """
  const [part, last] = [element.closest(".player").querySelector("%s"), Number(element.max)];
  const before = [element.value, part.textContent];
  element.value = Math.abs((i %% (2 * last)) - last);
  element.dispatchEvent(new Event("input", {bubbles: true}));
  do await frame(); while (element.value !== before[0] && part.textContent === before[1]);"""
_CUT_AN_EDGE = """() => {
  const store = tacoLabConnection.players.explore;
  const {names, ends} = store.scene.graph;
  store.edit("set_edge", [names[ends[0]], names[ends[1]], 0]);
}"""
# Find chooses a vertex that has not been inspected before.
_FIND = """{
  const field = find("[placeholder='Find a vertex']");
  field.value = tacoLabConnection.players.explore.scene.graph.names[turn];
  field.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
}"""


def opening(setting: Setting) -> Iterator[Line]:
    """Each visit is by a browser with an empty cache."""
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    with chromium() as browser:
        for _ in range(7):
            for starting, sign in [(app(), PICTURE), (peer("empty"), _EMPTY)]:
                start = time.time()
                with starting as server:
                    for visitor in _VISITORS:
                        page = visit(browser, server.address, sign)
                        times[visitor, sign].append(page.evaluate("shownAt") - start)
                        page.close()
                        time.sleep(0.5)
                        start = time.time()
                    if sign == PICTURE:
                        peak = memory(server)
    for visitor in _VISITORS:
        ours, empty = (statistics.median(times[visitor, sign]) for sign in (PICTURE, _EMPTY))
        work, baseline = f"{visitor} the first picture", f"an empty page, {duration(empty)}"
        yield Line(work, "app", duration(ours), baseline, ours / empty, "× the time", at_most=1.5, peak=peak)


def step(setting: Setting) -> Iterator[Line]:
    with chromium() as browser, app() as server:
        for size in (5_000, 2_000):
            file = _communities(setting, size)
            player = _open_project(browser, server, file)
            work = f"one step of both panels, {setting.scaled(size):,} vertices"
            yield replace(in_frames(work, player, at_most=1.1 if size == 2_000 else None), peak=memory(server))
        with peer("pyvis", str(file)) as other:
            page, steps = visit(browser, other.address, "iframe"), count()

            def pyvis() -> float:
                start = time.perf_counter()
                if number := next(steps):
                    page.get_by_role("slider").press("ArrowRight")
                page.wait_for_function(f"window.drawn0 === {number} && window.drawn1 === {number}")
                return time.perf_counter() - start

            theirs, ours = driving.medians(pyvis, driving.sixty(player), repeats=3)
    baseline = f"pyvis with a slider, {duration(theirs)}"
    yield Line(work, "app", duration(ours), baseline, theirs / ours, "× faster", at_least=50)


def drag(setting: Setting) -> Iterator[Line]:
    """Each is timed once Python has sent its runs ahead."""
    with chromium() as browser, app() as server:
        for name, opened in _two_sizes(setting, browser, server, 200):
            page = opened.page
            page.get_by_role("button", name="Parameters").click()
            page.wait_for_function(_ALL_AHEAD, arg=page.locator(".parameters").element_handle())
            slider = page.get_by_role("slider", name="β", exact=True)
            yield in_frames(f"one stop of a drag of β, {name}", slider, _DRAG % ".settings")
        page = visit(browser, server.address)
        page.get_by_role("button", name="Examples").click()
        page.get_by_role("button", name="Two dials", exact=True).click()
        shown(page, ".dials[data-ready]")
        for name in ("The hub’s neighbours", "How many of them disagree"):
            slider = page.get_by_role("slider", name=name)
            yield in_frames(f"one stop of the dial “{name}”", slider, _DRAG % ".dials")


def edit(setting: Setting) -> Iterator[Line]:
    """The edit is the undo or redo of a cut edge, until both new runs are painted."""
    with chromium() as browser, app() as server, peer("button") as other:
        rerun = driving.rerun(browser, other)
        for (name, player), at_most in zip(_two_sizes(setting, browser, server, 2_000), (3, None), strict=False):
            player.evaluate(_CUT_AN_EDGE)
            turn_back = answer(player, "find('[aria-label=Undo]:enabled, [aria-label=Redo]:enabled').click()")
            yield against(f"an edit to its repaint, {name}", turn_back, _RERUN, rerun, 11, at_most)

            player.get_by_role("button", name="More", exact=True).click()
            inspect = answer(player, _FIND, "tacoLabConnection.players.explore.payload.view.selected")
            yield against(f"the inspector opens, {name}", inspect, _RERUN, rerun, 7, at_most)


def load(setting: Setting) -> Iterator[Line]:
    """From choosing an edge list and its seeds to the picture, which also takes a layout and a second method."""
    edges, seeds = setting.scratch / "edges.csv", setting.scratch / "seeds.csv"

    def loading() -> float:
        page = visit(browser, server.address)
        dialog = _load_dialog(page)
        page.wait_for_timeout(1500)  # A person is choosing the files.
        start = time.time()
        dialog.locator("input[type=file]").nth(0).set_input_files(edges)
        shown(page, "[role=dialog] strong", "vertices")
        dialog.locator("input[type=file]").nth(1).set_input_files(seeds)
        shown(page, "[role=dialog] p", f"{COMMUNITIES} classes")
        shown(page, "[role=dialog] .stButton button", "Open").click()
        shown(page, PICTURE, edges.name)
        seconds = float(page.evaluate("shownAt")) - start
        page.close()
        return seconds

    command = partial(run_python, "-m", "taco_lib", "label", edges, "--seeds", seeds, "-o", setting.scratch / "out.csv")
    with chromium() as browser, app() as server:
        for size in (300, setting.scaled(20_000)):
            (table := planted_edges(size)).to_csv(edges, index=False)
            chosen = np.arange(max(size // 100, COMMUNITIES))
            pd.DataFrame({"id": chosen, "label": chosen % COMMUNITIES}).to_csv(seeds, index=False)
            work = f"from the upload of {size:,} vertices and {len(table):,} edges to the picture"
            line = against(work, loading, "taco-lab label", lambda: command().seconds, 3)
            yield replace(line, peak=memory(server))


def _two_sizes(setting: Setting, browser: Any, server: Server, size: int) -> Iterator[tuple[str, Any]]:
    """Players at their last step, with their names."""
    (player := visit(browser, server.address).locator(PICTURE)).press("End")
    yield "Figure 1", player
    yield f"{setting.scaled(size):,} vertices", _open_project(browser, server, _communities(setting, size))


def _communities(setting: Setting, size: int) -> Path:
    file = setting.scratch / "project.json"
    file.write_bytes(write_project(replace(planted_communities(setting.scaled(size)), steps=10)))
    return file


def _load_dialog(page: Any) -> Any:
    page.locator(PICTURE).press("End")
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("button", name="Load", exact=True).click()
    shown(page, "[role=dialog] input[type=file]")
    return page.get_by_role("dialog")


def _open_project(browser: Any, server: Server, file: Path) -> Any:
    page = visit(browser, server.address)
    _load_dialog(page).get_by_text("A saved project").click()
    page.get_by_test_id("stFileUploader").filter(has_text=".json").locator("input").set_input_files(file)
    shown(page, ".player[data-step='10']")
    page.wait_for_timeout(1500)
    return page.locator(PICTURE)
