"""The built-in site's cost and size, and what its first page loads: `python -m benchmarks.published_site`.

It also opens every stage and answer with the network off, and exits with 1 at a fault or a missed limit.
"""

import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.serving import launch_chromium
from taco_lib.cli import main as taco_lab
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.storage.examples import EXAMPLES

_MOST_IN_ALL, _MOST_ON_A_PAGE = 10.5e6, 2e6


def _settle(page: Page) -> None:
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator(".player")).to_have_attribute("data-pending", "0")
    expect(page.locator(".trouble")).to_be_empty()


def measure(folder: Path) -> bool:
    addresses = [*EXAMPLES]
    for name, path in lesson_files().items():
        addresses += [f"{name}/{at + 1}" for at in range(len(lesson_at(path).stages))]
    faults: list[object] = []
    asked_for: set[str] = set()
    loaded = {}
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(offline=True, reduced_motion="reduce")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("request", lambda request: asked_for.add(request.url))
        for address in ["", *addresses]:
            page.goto("about:blank")
            asked_for.clear()
            page.goto(f"{(folder / 'index.html').as_uri()}#{address}")
            _settle(page)
            files = [Path(url2pathname(urlsplit(url).path)) for url in asked_for if url.startswith("file:")]
            loaded[address] = sum(file.stat().st_size for file in files)
            if (reveal := page.get_by_role("button", name="Reveal")).is_visible():
                reveal.click()
                _settle(page)
    total = sum(file.stat().st_size for file in folder.rglob("*.*"))
    heaviest = max(loaded, key=loaded.__getitem__)
    print(f"site {total / 1e6:.1f} MB; first page {loaded[''] / 1e6:.2f} MB")
    print(f"heaviest of {len(addresses)} addresses: {heaviest}, {loaded[heaviest] / 1e6:.2f} MB", *faults, sep="\n")
    return total < _MOST_IN_ALL and loaded[""] < _MOST_ON_A_PAGE and not faults


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        start = time.process_time()
        failed = taco_lab(["publish", "-o", name])
        print(f"published in {time.process_time() - start:.0f} s of CPU time")
        sys.exit(failed or not measure(Path(name)))
