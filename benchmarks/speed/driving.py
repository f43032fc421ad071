"""Driving the app and its peers in Chromium, and timing what they show."""

import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.serving import ROOT, Server, launch_chromium, serve
from benchmarks.speed.measure import Line, duration

PICTURE = ".player[data-step]"
Timed = Callable[[], float]  # It does its work once, and gives the seconds that count.

# Playwright's own waiting polls too slowly to time with, and polling from here would take much of a core.
_IS_THERE = """([sign, text]) => {
  const shadows = [...document.querySelectorAll(".stBidiComponent [data-testid]")].map((host) => host.shadowRoot);
  const found = [document, ...shadows].flatMap((root) => [...(root?.querySelectorAll(sign) ?? [])]);
  return found.some((element) => element.textContent.includes(text)) && (globalThis.shownAt = Date.now() / 1000);
}"""
_FRAME = "const frame = () => new Promise(requestAnimationFrame);"
# The mean of 60 turns of `%s`, each of which ends with a frame.
_SIXTY = f"""async (element) => {{
  {_FRAME}
  await frame();
  const start = performance.now();
  for (let i = 0; i < 60; i++) {{ %s }}
  return (performance.now() - start) / 60_000;
}}"""
_STEP = """
  const key = Math.floor(i / 10) % 2 ? "ArrowRight" : "ArrowLeft";
  element.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, composed: true}));
  await frame();"""
# From an act to the frame after the one in which what is watched has changed, and Python has answered every edit.
_ANSWER = f"""async (element, turn) => {{
  {_FRAME}
  const find = (selector) => element.querySelector(selector);
  const [act, watched] = [() => %s, () => %s];
  const [before, start] = [watched(), performance.now()];
  act();
  do await frame(); while (watched() === before || (element.dataset.pending ?? "0") !== "0");
  await frame();
  return (performance.now() - start) / 1000;
}}"""


@contextmanager
def chromium() -> Iterator[Any]:
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


def app() -> AbstractContextManager[Server]:
    return serve([sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")])


def peer(*arguments: str) -> AbstractContextManager[Server]:
    """One of the pages of peer_app.py."""
    settings = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
    command = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("peer_app.py")), *arguments]
    return serve(command, options=[*settings, "--server.port"])


def visit(browser: Any, address: str, sign: str = PICTURE) -> Any:
    """A new page with an empty cache, once it shows `sign`."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    page.goto(address, wait_until="commit")
    shown(page, sign)
    return page


def shown(page: Any, sign: str, text: str = "") -> Any:
    """The first element that matches and holds the text, once it is there. The page's `shownAt` says when that was."""
    page.wait_for_function(_IS_THERE, arg=[sign, text], polling="raf")
    return page.locator(sign).filter(has_text=text).first


def medians(*works: Timed, repeats: int) -> list[float]:
    """They take turns, after one round that is not counted."""
    rounds = [[work() for work in works] for _ in range(repeats + 1)][1:]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def answer(element: Any, act: str, watched: str = "performance.now()") -> Timed:
    """Both are JavaScript, and may use `element`, `find(selector)` within it, and `turn`, which counts up."""
    turns = iter(range(1_000))

    def timed() -> float:
        element.page.wait_for_timeout(250)
        return float(element.evaluate(_ANSWER % (act, watched), next(turns)))

    return timed


def rerun(browser: Any, server: Server) -> Timed:
    """The least that a Streamlit page can take to answer. `server` is that of the peer "button"."""
    button = visit(browser, server.address, ".stButton").locator(".stButton button")
    return answer(button, "element.click()", "element.textContent")


def against(work: str, ours: Timed, name: str, baseline: Timed, repeats: int, at_most: float | None = None) -> Line:
    own, other = medians(ours, baseline, repeats=repeats)
    return Line(work, "app", duration(own), f"{name}, {duration(other)}", own / other, "× the time", at_most=at_most)


def sixty(element: Any, turn: str = _STEP) -> Timed:
    """By default they are steps of the player, back and forth."""
    return lambda: float(element.evaluate(_SIXTY % turn))


def in_frames(work: str, element: Any, turn: str = _STEP, at_most: float | None = 1.1) -> Line:
    own, idle = medians(sixty(element, turn), sixty(element, "await frame();"), repeats=3)
    return Line(work, "app", duration(own), f"an idle frame, {duration(idle)}", own / idle, " frames", at_most=at_most)


def memory(server: Server) -> int:
    return int(psutil.Process(server.pid).memory_info().rss)
