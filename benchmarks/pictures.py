"""The README's animation and the picture of a close-up, taken from the app: python -m benchmarks.pictures"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

from benchmarks.serving import ROOT, launch_chromium, serve

SIZE, GIF_SIZE = (1366, 768), (1024, 576)
STEPS = 10


class Film:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def take(self, milliseconds: int, pressing: Locator | None = None) -> None:
        """One frame, once the page is at rest. What is about to be pressed is outlined in it, and then pressed."""
        if pressing:
            pressing.evaluate("element => element.scrollIntoView({ block: 'nearest' })")
            pressing.evaluate("element => element.style.cssText = 'outline: 4px solid #f5a000; outline-offset: -4px'")
        self.page.wait_for_timeout(800)
        shot = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        self.frames.append(shot.resize(GIF_SIZE, Image.Resampling.LANCZOS).quantize(255, Image.Quantize.FASTOCTREE))
        self.milliseconds.append(milliseconds)
        if pressing:
            pressing.evaluate("element => element.style.cssText = ''")
            pressing.click()
            self.page.mouse.move(0, 0)

    def save(self, path: Path) -> None:
        self.frames[0].save(path, save_all=True, append_images=self.frames[1:], duration=self.milliseconds, loop=0)


def record(page: Page) -> None:
    film, player = Film(page), page.locator(".player")
    upload = page.get_by_test_id("stFileUploader").filter(has_text="A table").locator("input")
    upload.wait_for(state="attached")
    film.take(1200)
    upload.set_input_files(ROOT / "sample_data" / "texts.csv")
    page.get_by_test_id("stDataFrame").locator("canvas").first.wait_for()
    film.take(2500, page.get_by_role("button", name="Build the graph"))
    hub = page.locator(".lists li button").first
    hub.wait_for()
    player.press("Home")
    for step in range(STEPS):
        expect(player).to_have_attribute("data-step", str(step))
        film.take(1200 if step == 0 else 600 if step < 5 else 250)
        player.press("ArrowRight")
    film.take(2200, hub)
    expect(page.locator(".callout").first).to_contain_text("its neighbours disagree")
    film.take(8000)
    page.screenshot(path=ROOT / "docs" / "close-up.png")
    film.save(ROOT / "docs" / "texts.gif")


def main() -> None:
    with (
        serve([sys.executable, "-m", "streamlit", "run", "app.py"]) as server,
        sync_playwright() as playwright,
    ):
        viewport = {"width": SIZE[0], "height": SIZE[1]}
        page = launch_chromium(playwright).new_page(viewport=viewport, reduced_motion="reduce")
        page.set_default_timeout(90_000)
        page.goto(f"{server.address}/texts")
        record(page)


if __name__ == "__main__":
    main()
