"""A small class on a real server, and proof that each of the load test's checks can fail."""

import asyncio
import sys

import pytest

from benchmarks.classroom import pages
from benchmarks.classroom.lesson import Record
from benchmarks.classroom.pupil import ACTS, Pupil
from benchmarks.classroom.report import failures, figures
from benchmarks.classroom.server import class_server, tracebacks
from benchmarks.classroom.tab import Fault

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the load test needs sh")


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("classroom") / "server.log"


@pytest.fixture(scope="module")
def server(log):
    with class_server(log) as running:
        yield running


def visit(server, work, count=1):
    async def run():
        pupils = [Pupil(server, number) for number in range(count)]
        try:
            await asyncio.gather(*(pupil.arrive() for pupil in pupils))
            await work(*pupils)
        finally:
            for pupil in pupils:
                pupil.tab.drop()
        return pupils

    return asyncio.run(run())


def test_two_pupils_do_everything_while_an_experiment_runs(server, log):
    async def everything(pupil, acts):
        for act in acts:
            await pupil.do(act)

    async def work(teacher, first, second):
        await pages.start_experiment(teacher.tab, 1)
        assert pages.experiment_is_running(teacher.tab)
        await asyncio.gather(everything(first, [*ACTS, "edit"]), everything(second, ["upload", *reversed(ACTS)]))
        teacher.tab.raise_fault()

    _, *pupils = visit(server, work, 3)
    for pupil in pupils:
        assert any(pupil.marker in name for name in pupil.browser.payload["scene"]["graph"]["names"])
        assert len(pupil.waits) >= 7
    assert tracebacks(log) == []


def test_a_lost_edit_is_noticed(server):
    async def work(pupil):
        pupil.drawing.change()
        await pupil.do("step")

    with pytest.raises(Fault, match="places differ"):
        visit(server, work)


def test_an_edit_applied_twice_is_noticed(server):
    async def work(pupil):
        edit = pupil.drawing.change()
        await pupil.browser.edit(*edit)
        await pupil.browser.edit(*edit)
        await pupil.do("step")

    with pytest.raises(Fault, match="already a vertex"):
        visit(server, work)


def test_a_strangers_marker_is_noticed(server):
    async def work(pupil):
        await pupil.browser.edit("add_vertex", Pupil(server, 7).marker, 0, 0)
        await pupil.browser.settle()

    with pytest.raises(Fault, match="data of pupil7mark"):
        visit(server, work)


def test_an_error_on_the_page_is_noticed(server):
    with pytest.raises(Fault, match="showed an error"):
        visit(server, lambda pupil: pages.build_texts(pupil.tab, "paper.pdf", b"%PDF-1.7"))


def test_a_traceback_in_the_log_is_noticed(tmp_path):
    log = tmp_path / "log"
    log.write_text("Started\nTraceback (most recent call last):\n  File 'a.py'\nKeyError: 'x'\n")
    (found,) = tracebacks(log)
    assert "KeyError" in found


def test_memory_may_rise_at_first_but_not_to_the_end():
    level = Record(with_experiment=[1], memory=[min(300 + 5 * second, 900) for second in range(300)])
    leaking = Record(with_experiment=[1], memory=[600 + second for second in range(300)])
    assert failures(level, 5) == []
    assert failures(leaking, 5) == ["memory did not level off"]


def test_ratios_are_to_the_lone_client():
    lines = figures(Record(alone=[0.1] * 3, in_class=[0.2] * 3, with_experiment=[0.35] * 3), 5)
    assert [line.split()[-1] for line in lines[2:]] == ["1.0×", "2.0×", "3.5×"]
    assert failures(Record(alone=[0.1], in_class=[0.45], with_experiment=[0.45]), 5) == []
    assert "over 5 times" in failures(Record(alone=[0.1], in_class=[0.45], with_experiment=[0.55]), 5)[0]
