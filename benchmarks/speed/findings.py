"""Texts in Chromium: from an upload to Watch, its findings and close-ups, a label in Label, and the download."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.corpora import load_corpus
from benchmarks.serving import Server
from benchmarks.speed import driving
from benchmarks.speed.driving import PICTURE, against, answer, app, chromium, in_frames, memory, peer, shown, visit
from benchmarks.speed.measure import Line, Setting, duration, median_times, run_python
from taco_lib.files import read_table, texts_from, to_csv
from taco_lib.files.tables.table import Table
from taco_lib.player.findings import Findings
from taco_lib.player.scene import build_scene
from taco_lib.project.model import LabellingJob
from taco_lib.project.runs import run_project
from taco_lib.project.texts import table_project

_LABELS = 50
_KEY = "element.dispatchEvent(new KeyboardEvent('keydown', {key: `${1 + turn % 3}`, bubbles: true, composed: true}))"


def texts(setting: Setting) -> Iterator[Line]:
    corpus, file = load_corpus(setting.data, "amazon3"), setting.scratch / "texts.csv"
    out = setting.scratch / "out.csv"
    with chromium() as browser, app() as server, peer("button") as button:
        rerun = driving.rerun(browser, button)
        for count in (300, setting.scaled(5_000)):
            labels = [label * (row % (count // _LABELS) == 0) for row, label in enumerate(corpus.labels[:count])]
            file.write_bytes(to_csv(Table(["text", "label"], [corpus.texts[:count], labels])))
            size, pages = f"{count:,} texts", list[Any]()
            line = against(
                f"from the upload of {size} to the moving picture",
                lambda pages=pages: _upload(browser, server, file, pages),  # type: ignore[misc]
                "taco-lab label",
                lambda: run_python("-m", "taco_lib", "label", file, "-o", out).seconds,
                repeats=3,
                at_most=1.5,
            )
            yield replace(line, peak=memory(server))
            yield _findings(file, size)
            player = pages[0].locator(PICTURE)
            yield from _close_up(player, size)

            player.get_by_role("button", name="Label", exact=True).click()
            shown(player.page, "[data-testid=stSidebar] button", "CSV")
            player.page.wait_for_timeout(1000)
            label = answer(player, _KEY)
            yield against(f"a label in Label to the new answers, {size}", label, "a lone button's rerun", rerun, 7)
            yield _downloads(browser, player.page, out, size)
            player.page.close()


def _upload(browser: Any, server: Server, file: Path, pages: list[Any]) -> float:
    """It leaves its page in `pages`, in place of the one before."""
    while pages:
        pages.pop().close()
    pages.append(page := visit(browser, f"{server.address}/texts", "[type=file]"))
    page.wait_for_timeout(1500)  # A person is choosing the file.
    start = time.time()
    page.locator("[type=file]").first.set_input_files(file)
    shown(page, "button", "Build the graph").click()
    shown(page, PICTURE)
    seconds = float(page.evaluate("shownAt")) - start
    page.locator(PICTURE).press("End")
    return seconds


def _findings(file: Path, size: str) -> Line:
    project = table_project(LabellingJob(texts_from(read_table(file)), 25, "tfidf"), file.name)

    def picture() -> None:
        build_scene(run_project(replace(project, positions=project.positions.copy())))

    def without_findings() -> None:
        with patch.object(Findings, "of", return_value=None):
            picture()

    ours, plain = median_times(picture, without_findings, repeats=7)
    work, baseline = f"from the graph of {size} to its picture", f"without findings, {duration(plain)}"
    return Line(work, "app", duration(ours), baseline, ours / plain, "× the time", at_most=1.5)


def _close_up(player: Any, size: str) -> Iterator[Line]:
    switch = answer(player, "find('[role=switch][aria-label=Confidence]').click()")
    row = answer(player, "element.querySelectorAll('.lists li button')[turn].click()", "find('.story p').textContent")
    (edit,), (opening,) = driving.medians(switch, repeats=5), driving.medians(row, repeats=5)
    baseline = f"an edit's repaint, {duration(edit)}"
    yield Line(f"a close-up opens, {size}", "app", duration(opening), baseline, opening / edit, "× the time", at_most=2)
    yield in_frames(f"a step in a close-up, {size}", player)


def _downloads(browser: Any, page: Any, file: Path, size: str) -> Line:
    def saving(button: Any) -> float:
        start = time.perf_counter()
        with button.page.expect_download() as download:
            button.click()
        download.value.path()
        return time.perf_counter() - start

    ours = page.get_by_test_id("stSidebar").get_by_role("button", name="CSV")
    with peer("download", str(file)) as server:
        ready = visit(browser, server.address, ".stDownloadButton").locator(".stDownloadButton button")
        work = f"a download of the labelled CSV, {size}"
        return against(work, lambda: saving(ours), "Streamlit's of a ready file", lambda: saving(ready), 5)
