"""Experiments behind a server."""

import os
import threading
from dataclasses import replace

import pytest

from taco_lib.core.errors import InputError
from taco_lib.evaluation import background
from taco_lib.evaluation.background import Job
from taco_lib.evaluation.experiment import run_experiment
from taco_lib.evaluation.exports import to_json
from taco_lib.evaluation.protocol import Protocol
from taco_lib.evaluation.workers import Workers
from tests.helpers import until

SHORT = Protocol(("am",), draws=3)
ENDLESS = Protocol(("taco",), tuning_draws=200, steps=500)


def test_a_long_experiment_holds_up_no_other_and_ends_with_its_visitor(karate, monkeypatch):
    long, short = Job(karate, ENDLESS).start(), Job(karate, SHORT).start()
    until(lambda: not short.running and len(long.checkpoint))
    assert to_json(short.results) == to_json(run_experiment(karate, SHORT, workers=1))
    assert long.running
    monkeypatch.setattr(background, "UNWATCHED_SECONDS", 0.1)
    until(lambda: not long.running)
    assert long.abandoned and long.results is None and not long.error and len(long.checkpoint) > 0


def test_one_experiment_too_many_waits_its_turn(karate, monkeypatch):
    monkeypatch.setattr(background, "_free_slots", threading.BoundedSemaphore(1))
    first = Job(karate, ENDLESS).start()
    until(lambda: len(first.checkpoint))
    second = Job(karate, SHORT).start()
    until(lambda: second.progress[1].startswith("Waiting"))
    first.stop()
    until(lambda: second.results)


def test_a_refusal_in_a_worker_reaches_the_visitor(karate):
    job = Job(karate, replace(SHORT, methods=("svm",))).start()
    until(lambda: not job.running)
    assert "learns from features" in job.error


@pytest.mark.skipif(not hasattr(os, "nice"), reason="no priorities")
def test_workers_have_low_priority_and_one_that_dies_is_replaced():
    workers = Workers(1, background=True)
    with pytest.raises(InputError, match="worker was ended"):
        list(workers.map(os._exit, [(1,)], lambda: None))
    assert list(workers.map(os.nice, [(0,)], lambda: None)) == [((0,), min(os.nice(0) + 10, 19))]
    workers.close()
