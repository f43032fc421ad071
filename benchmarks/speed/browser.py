"""The app in Chromium: a step and a drag against frames, an edit against a rerun, opening against an empty page."""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.serving import ROOT, launch_chromium, serve
from benchmarks.speed.measure import Line, Setting, duration
from taco_lib.project.generators import planted_communities
from taco_lib.storage.project_file import write_project

_PEERS = Path(__file__).with_name("peer_app.py")
APP = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
PICTURE = ".player[data-step]"
_ALL_AHEAD = "part => part.dataset.ahead == part.querySelectorAll('.columns [type=range]').length"
_EMPTY = ".stMarkdown"
_VISITORS = ("from the command to", "from a later visit to")

FRAMES = """async (player, stepping) => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  const start = performance.now();
  for (let i = 0; i < 60; i++) {
    const key = Math.floor(i / 10) % 2 ? "ArrowRight" : "ArrowLeft";
    if (stepping) player.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, composed: true}));
    await frame();
  }
  return (performance.now() - start) / 60_000;
}"""

# A held slider goes to and fro over all its stops, and waits at each until the panel shows it.
_DRAG = """async (slider) => {
  const frame = () => new Promise(requestAnimationFrame);
  const [settings, last] = [slider.closest(".player").querySelector(".settings"), Number(slider.max)];
  await frame();
  const start = performance.now();
  for (let i = 0; i < 60; i++) {
    const before = [slider.value, settings.textContent];
    slider.value = Math.abs((i % (2 * last)) - last);
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    do await frame(); while (slider.value !== before[0] && settings.textContent === before[1]);
  }
  return (performance.now() - start) / 60_000;
}"""

# From the click to the frame after the one that shows Python's answer.
_EDIT = """async (player) => {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  player.querySelector("[aria-label=Undo]:enabled, [aria-label=Redo]:enabled").click();
  do await frame(); while (player.dataset.pending !== "0");
  await frame();
  return (performance.now() - start) / 1000;
}"""

_RERUN = """async (button) => {
  const [start, before] = [performance.now(), button.textContent];
  button.click();
  do await new Promise(requestAnimationFrame); while (button.textContent === before);
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def step(setting: Setting) -> Iterator[Line]:
    project = replace(planted_communities(setting.scaled(2_000)), steps=10)
    file = setting.scratch / "project.json"
    file.write_bytes(write_project(project))
    with chromium() as browser:
        with serve(APP) as server:
            page = visit(browser, server.address, PICTURE)
            page.get_by_test_id("stExpandSidebarButton").click()
            page.get_by_role("button", name="Load", exact=True).click()
            page.get_by_text("A saved project").click()
            page.get_by_test_id("stFileUploader").filter(has_text=".json").locator("input").set_input_files(file)
            page.locator(".player[data-step='10']").wait_for()
            page.wait_for_timeout(2000)
            idle, ours = (min(page.locator(PICTURE).evaluate(FRAMES, on) for _ in range(3)) for on in (False, True))
            peak = _memory(server.pid)
        with _peer("pyvis", str(file)) as server:
            page = visit(browser, server.address, "iframe")
            times = []
            for number in range(6):
                start = time.perf_counter()
                if number:
                    page.get_by_role("slider").press("ArrowRight")
                page.wait_for_function(f"window.drawn0 === {number} && window.drawn1 === {number}")
                times.append(time.perf_counter() - start)
            peer = statistics.median(times[1:])
    work = f"one step of both panels, {len(project.graph):,} vertices"
    yield Line(
        work, "app", duration(ours), f"an idle frame, {duration(idle)}", ours / idle, " frames", at_most=1.1, peak=peak
    )
    yield Line(
        work, "app", duration(ours), f"pyvis with a slider, {duration(peer)}", peer / ours, "× faster", at_least=50
    )


def drag(setting: Setting) -> Iterator[Line]:
    with chromium() as browser, serve(APP) as server:
        page = visit(browser, server.address, PICTURE)
        page.locator(PICTURE).press("End")
        page.get_by_role("button", name="Parameters").click()
        page.wait_for_function(_ALL_AHEAD, arg=page.locator(".parameters").element_handle())
        idle = min(page.locator(PICTURE).evaluate(FRAMES, False) for _ in range(3))
        ours = min(page.get_by_role("slider", name="β", exact=True).evaluate(_DRAG) for _ in range(3))
        peak = _memory(server.pid)
    work, against = "one stop of a drag of β, Figure 1", f"an idle frame, {duration(idle)}"
    yield Line(work, "app", duration(ours), against, ours / idle, " frames", at_most=1.1, peak=peak)


def edit(setting: Setting) -> Iterator[Line]:
    with chromium() as browser:
        with serve(APP) as server:
            page = visit(browser, server.address, PICTURE)
            page.locator(PICTURE).press("End")
            page.get_by_role("button", name="Draw", exact=True).click()
            page.get_by_role("button", name="As text", exact=True).click()
            lines = page.get_by_label("The graph as text")
            lines.fill(lines.input_value().partition("\n")[2])  # without its first edge
            lines.blur()
            page.locator(PICTURE).locator("[aria-label=Undo]:enabled").wait_for()
            page.get_by_role("button", name="As text", exact=True).click()
            ours, peak = _median_of(page, PICTURE, _EDIT), _memory(server.pid)
        with _peer("button") as server:
            peer = _median_of(visit(browser, server.address, ".stButton"), ".stButton button", _RERUN)
    work, against = "an edit to its repaint, Figure 1", f"a lone button's rerun, {duration(peer)}"
    yield Line(work, "app", duration(ours), against, ours / peer, "× the time", at_most=3, peak=peak)


def opening(setting: Setting) -> Iterator[Line]:
    """Each visit is by a browser with an empty cache."""
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    with chromium() as browser:
        for _ in range(5):
            for starting, sign in [(serve(APP), PICTURE), (_peer("empty"), _EMPTY)]:
                start = time.perf_counter()
                with starting as server:
                    for visitor in _VISITORS:
                        page = visit(browser, server.address, sign)
                        times[visitor, sign].append(time.perf_counter() - start)
                        page.close()
                        time.sleep(1)
                        start = time.perf_counter()
                    if sign == PICTURE:
                        peak = _memory(server.pid)
    for visitor in _VISITORS:
        ours, peer = (statistics.median(times[visitor, sign]) for sign in (PICTURE, _EMPTY))
        work, against = f"{visitor} the first picture", f"an empty page, {duration(peer)}"
        yield Line(work, "app", duration(ours), against, ours / peer, "× the time", at_most=1.5, peak=peak)


@contextmanager
def chromium() -> Iterator[Any]:
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


def _peer(*arguments: str) -> Any:
    settings = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
    command = [sys.executable, "-m", "streamlit", "run", str(_PEERS), *arguments]
    return serve(command, options=[*settings, "--server.port"])


def visit(browser: Any, address: str, sign: str) -> Any:
    """A new page, once it shows `sign`."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    page.goto(address, wait_until="commit")
    _wait_for(page, sign)
    return page


def _wait_for(page: Any, sign: str) -> None:
    """Playwright's own waiting polls too slowly to time with."""
    deadline = time.monotonic() + 120
    while not page.locator(sign).count():
        if time.monotonic() > deadline:
            raise TimeoutError(f"The page never showed {sign}")
        time.sleep(0.02)


def _median_of(page: Any, selector: str, script: str) -> float:
    times = []
    for _ in range(23):
        page.wait_for_timeout(400)
        times.append(page.locator(selector).first.evaluate(script))
    return statistics.median(times[2:])


def _memory(pid: int) -> int:
    return int(psutil.Process(pid).memory_info().rss)
