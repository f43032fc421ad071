"""Watch, on 5,000 texts: what the findings add to the first picture, and a close-up against an edit and a frame."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import patch

from benchmarks.corpora import load_corpus
from benchmarks.serving import serve
from benchmarks.speed.browser import APP, FRAMES, PICTURE, chromium, visit
from benchmarks.speed.measure import Line, Setting, duration, run_python
from taco_lib.files import read_table, texts_from, to_csv
from taco_lib.files.tables.table import Table
from taco_lib.player.findings import Findings
from taco_lib.player.scene import build_scene
from taco_lib.project.model import LabellingJob
from taco_lib.project.runs import run_project
from taco_lib.project.texts import table_project

_LABELLED_EVERY = 100

# From a click to the frame after the one that shows Python's answer: a close-up of that row, or the switch's new run.
_ANSWERED = """async (player, turn) => {
  const frame = () => new Promise(requestAnimationFrame);
  const [story, start] = [player.querySelector(".story p"), performance.now()];
  const before = story.textContent;
  if (turn === null) player.querySelector("[role=switch][aria-label=Confidence]").click();
  else player.querySelectorAll(".lists li button")[turn].click();
  do await frame(); while (turn === null ? player.dataset.pending !== "0" : story.textContent === before);
  await frame();
  return (performance.now() - start) / 1000;
}"""


def watch(setting: Setting) -> Iterator[Line]:
    corpus, count, file = load_corpus(setting.data, "amazon3"), setting.scaled(5_000), setting.scratch / "texts.csv"
    labels = [label if row % _LABELLED_EVERY == 0 else "" for row, label in enumerate(corpus.labels[:count])]
    file.write_bytes(to_csv(Table(["text", "label"], [corpus.texts[:count], labels])))
    project = table_project(LabellingJob(texts_from(read_table(file)), 25, "tfidf"), file.name)

    def first_picture() -> float:
        start = time.perf_counter()
        build_scene(run_project(replace(project, positions=project.positions.copy())))
        return time.perf_counter() - start

    def without_findings() -> float:
        with patch.object(Findings, "of", return_value=None):
            return first_picture()

    ours, plain = map(statistics.median, zip(*((first_picture(), without_findings()) for _ in range(7)), strict=True))
    work, against = f"from a built graph of {count:,} texts to its picture", f"without findings, {duration(plain)}"
    yield Line(work, "app", duration(ours), against, ours / plain, "× the time", at_most=1.5)

    uploads, commands = [], []
    with chromium() as browser, serve(APP) as server:
        for _ in range(3):
            commands.append(run_python("-m", "taco_lib", "label", file, "-o", setting.scratch / "out.csv").seconds)
            page = visit(browser, f"{server.address}/texts", "[type=file]")
            page.wait_for_timeout(3000)  # A person is choosing the file.
            start = time.perf_counter()
            page.locator("[type=file]").first.set_input_files(file)
            page.get_by_role("button", name="Build the graph").click()
            page.locator(PICTURE).wait_for()
            uploads.append(time.perf_counter() - start)
            page.locator(".player[data-step='10']").wait_for()
        player = page.locator(PICTURE)

        def median_of(turns: list[int | None]) -> float:
            return statistics.median(page.wait_for_timeout(900) or player.evaluate(_ANSWERED, turn) for turn in turns)

        edit, opening = median_of([None] * 8), median_of(list(range(8)))
        page.wait_for_timeout(900)
        idle, step = (statistics.median(player.evaluate(FRAMES, on) for _ in range(3)) for on in (False, True))
    upload, command = statistics.median(uploads), statistics.median(commands)
    work, against = "from their upload to the moving picture", f"taco-lab label, {duration(command)}"
    yield Line(work, "app", duration(upload), against, upload / command, "× the time", at_most=1.5)
    against = f"an edit's repaint, {duration(edit)}"
    yield Line("a close-up opens", "app", duration(opening), against, opening / edit, "× the time", at_most=2)
    yield Line(
        "a step in it", "app", duration(step), f"an idle frame, {duration(idle)}", step / idle, " frames", at_most=1.1
    )
