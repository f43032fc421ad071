"""Checkpoints and results that the release bf5bf5f wrote."""

import json
import shutil
from pathlib import Path

import pytest

from taco_lib.cli import main
from taco_lib.evaluation import Dataset, Protocol
from taco_lib.evaluation.background import Job
from taco_lib.evaluation.checkpoint import Checkpoint, checkpoint_key
from taco_lib.evaluation.protocol import Setting
from taco_lib.files import read_table, texts_from
from taco_lib.methods import METHODS, make_method, registry

RELEASED = Path(__file__).parent / "bf5bf5f"
OPTIONS = "--text-column start --text-column end --label-column label --k 5 --draws 2 --seeds-per-run 8 --workers 1"
TEN_STEPS = "--methods am,sgt --steps 10 --stop-below 0"


@pytest.fixture(autouse=True)
def among_copies(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "copies"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.fixture
def data():
    table = read_table("texts.csv")
    return Dataset.from_loaded(texts_from(table, text_column=["start", "end"], label_column="label"), "texts.csv")


def command(options):
    return main(f"experiment texts.csv {OPTIONS} {options} -o out.json".split())


def rounded(path):
    return json.loads(Path(path).read_bytes(), parse_float=lambda number: round(float(number), 8))


@pytest.mark.parametrize(("name", "options"), [("ten-steps", TEN_STEPS), ("stopped", "--methods taco")])
def test_the_same_protocol_gives_the_same_json_with_no_run_or_afresh(runs, name, options):
    expected = rounded(f"{name}.json")
    expected["protocol"] |= {"mean_of_two": False, "beta": None}
    assert command(f"{options} --checkpoint {name}.jsonl") == 0
    assert rounded("out.json") == expected and not runs
    assert Path(f"{name}.jsonl").read_bytes() == (RELEASED / f"{name}.jsonl").read_bytes()
    assert command(options) == 0
    assert rounded("out.json") == expected and runs


def test_runs_of_another_rule_are_not_used_and_not_lost(runs, capsys):
    assert command("--methods am,sgt --checkpoint ten-steps.jsonl") == 0
    assert [method.name for _, _, method, _ in runs] == ["am"] * 37
    assert "keeps 37 runs of other methods, steps" in capsys.readouterr().err
    assert json.loads(Path("ten-steps.jsonl").read_text().splitlines()[0])["version"] == 2
    runs.clear()
    assert command(f"{TEN_STEPS} --checkpoint ten-steps.jsonl") == 0
    assert rounded("out.json")["results"] == rounded("ten-steps.json")["results"] and not runs


def test_the_mean_of_two_steps_takes_up_the_runs_of_methods_that_cannot_swing(runs):
    assert command("--preset quick --methods am,sgt --checkpoint ten-steps.jsonl") == 0
    assert not runs
    assert command("--preset quick --methods am,sgt") == 0
    assert rounded("out.json")["results"] == rounded("ten-steps.json")["results"]


def test_a_checkpoint_of_other_settings_is_refused_and_kept(capsys):
    assert command(f"{TEN_STEPS} --random-seed 1 --checkpoint ten-steps.jsonl") == 2
    assert "checkpoint of other data" in capsys.readouterr().err
    assert Path("ten-steps.jsonl").read_bytes() == (RELEASED / "ten-steps.jsonl").read_bytes()


def test_every_method_and_a_plugin_finds_its_runs(data, monkeypatch):
    monkeypatch.setattr(registry, "_plugins", {})
    monkeypatch.setitem(METHODS, "linear", None)  # so that it goes again
    registry.load_plugin("plugin.txt")
    protocol, checkpoint = Protocol(steps=7, stop_below=0.02), Checkpoint("every-method.jsonl")
    checkpoint.open(data, protocol)

    def held(method):
        return sum(task in checkpoint for task in protocol.scoring_tasks(Setting(method, 5), 8))

    old_defaults = {"taco": {"beta": 0.001}, "linear": {"beta": 0.001}}
    assert sum(held(make_method(name, **old_defaults.get(name, {}))) for name in METHODS) == len(checkpoint) == 36
    assert not held(make_method("taco", beta=0.001, solver="alternating"))


def test_untuned_runs_are_taken_up_only_under_their_own_beta(runs):
    options = "--methods taco,mad --tune-by none --steps 7 --stop-below 0.02 --checkpoint every-method.jsonl"
    assert command(f"{options} --beta 0.001") == 0 and not runs
    assert command(options) == 0 and [method.name for _, _, method, _ in runs] == ["taco"] * 2


def test_lines_that_a_browser_kept_resume(data):
    header, lines = Path("ten-steps.jsonl").read_bytes().split(b"\n", 1)
    protocol = Protocol(("am", "sgt"), 8, ks=(5,), draws=2, steps=10, stop_below=0.0)
    job = Job(data, protocol, Checkpoint.of_lines(json.loads(header)["key"], lines))
    assert job.checkpoint.key == checkpoint_key(data, protocol)
    assert job.checkpoint.count(protocol) == len(job.checkpoint) == job.protocol.runs(data)
    assert all(task in job.checkpoint for task in protocol.tuning_tasks(protocol.grid("am", data)[0], 8))
