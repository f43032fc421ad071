"""A server and a Chromium for the browser tests. `page` fails its test on a script error or an outside request."""

import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import launch_chromium, serve
from tests.browser.player import Player

expect.set_options(timeout=30_000)

LATE_FRAMES = """{
  const [onTime, waiting] = [requestAnimationFrame, new Map()];
  let count = 0;
  window.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
  window.cancelAnimationFrame = (number) => waiting.delete(number);
  setInterval(() => onTime((time) => {
    for (const [number, callback] of [...waiting]) if (waiting.delete(number)) callback(time);
  }), 125);
}"""


@pytest.fixture(scope="session")
def server():
    """The address of `streamlit run app.py`, without a closing slash."""
    with serve([sys.executable, "-m", "streamlit", "run", "app.py"]) as running:
        yield running.address


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop, which other modules' tests need."""
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, request):
    """It asks for less motion, so that nothing plays by itself. An indirect parameter changes its options."""
    options = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
    context = browser.new_context(**options | getattr(request, "param", {}))
    context.set_default_timeout(30_000)
    if request.config.getoption("late_frames"):
        context.add_init_script(LATE_FRAMES)
    faults = []

    def note_outside(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            faults.append(f"outside request: {request.url}")

    context.on("request", note_outside)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    tab = context.new_page()
    yield tab
    faults += [text for each in context.pages for text in each.get_by_test_id("stException").all_inner_texts()]
    context.close()
    assert not faults


@pytest.fixture
def explore(page, server):
    """The player on the Explore page, showing the end of Figure 1, with the sidebar open."""
    page.goto(server)
    player = Player(page).settle()
    player.open_sidebar()
    player.root.press("End")
    return player.settle()
