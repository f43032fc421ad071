"""`taco-lab experiment`."""

import errno
import json
import os

import pytest

from taco_lib.cli import main
from taco_lib.evaluation import experiment
from taco_lib.storage.paths import SAMPLE_FOLDER

SAMPLE = str(SAMPLE_FOLDER / "texts.csv")
SMALL = ["--methods", "am", "--k", "10", "--draws", "3", "--workers", "1"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("taco_lib.cli.experiment._LOG_SECONDS", float("inf"))


def test_json_alone_goes_to_stdout(capsys, tmp_path):
    flags = "--seeds-per-run 16 --methods taco,mad,am --tune-by prbep --k 10 --random-seed 1 --json --workers 1"
    assert main(["experiment", SAMPLE, *flags.split(), "-o", "a.json", "-o", "a.csv", "-o", "a.TEX"]) == 0
    out, err = capsys.readouterr()
    results = json.loads(out)["results"]
    assert list(results) == ["taco", "mad", "am"] and "Took the labels" in err
    assert all(25 < row[metric] <= 100 for row in results.values() for metric in ("acc", "m_acc"))  # above guessing
    assert all(55 < row[metric] <= 100 for row in results.values() for metric in ("prbep", "mrr", "m_mrr"))
    assert len(results["taco"]["draws"]["acc"]) == 20 and len(results["taco"]["grid"]) == 108
    assert (tmp_path / "a.json").read_text() == out
    assert (tmp_path / "a.csv").read_text().startswith("seeds,method,metric,mean,ci95")
    assert (tmp_path / "a.TEX").read_text(encoding="utf-8").startswith(r"\begin{table}")


def test_a_log_gets_lines_of_progress(capsys, monkeypatch):
    monkeypatch.setattr("taco_lib.cli.experiment._LOG_SECONDS", -1)
    assert main(["experiment", SAMPLE, *SMALL]) == 0
    assert "Tuning: 20 of 38 runs" in capsys.readouterr().err


def test_a_graph_and_its_labels_give_a_table(capsys, tmp_path):
    cliques = [f"{side}{a},{side}{b}" for side in "lr" for a in range(6) for b in range(a)]
    (tmp_path / "edges.csv").write_text("\n".join(["source,target", *cliques]))
    (tmp_path / "nodes.csv").write_text("\n".join(["id,label", *(f"{s}{n},{s}" for s in "lr" for n in range(6))]))
    assert main(["experiment", "edges.csv", "--seeds", "nodes.csv", "--preset", "product", "--workers", "1"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("12 vertices in 2 classes; 2 seeds a run") and out.count("100.0 ± 0.0") == 18
    assert out.count("no clear difference") == 3


def test_the_same_command_resumes_and_then_leaves_nothing_behind(capsys, monkeypatch, tmp_path):
    made, real = [], experiment.propagate

    def interrupted_once(*arguments):
        made.append(arguments)
        if len(made) == 20:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(experiment, "propagate", interrupted_once)
    assert main(["experiment", SAMPLE, *SMALL]) == 130
    assert "19 finished runs are kept" in capsys.readouterr().err
    assert main(["experiment", SAMPLE, *SMALL]) == 0
    resumed = capsys.readouterr()
    assert "Resuming, with 19" in resumed.err and len(made) == 35 + 3 + 1
    assert not list(tmp_path.rglob("*.jsonl"))
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))  # It runs without a cache too.
    assert main(["experiment", SAMPLE, *SMALL]) == 0
    assert capsys.readouterr().out == resumed.out


def test_a_full_temporary_folder_gets_one_message(capsys, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for writer in ("pickle.dump", "tempfile.mkdtemp"):
        monkeypatch.setattr(writer, full)
        assert main(["experiment", SAMPLE, *SMALL]) == 2
        out, err = capsys.readouterr()
        assert not out and "TMPDIR" in err and err.count("\n") == 1


def test_an_output_that_cannot_be_written_is_refused_before_any_run(capsys, tmp_path, runs):
    (tmp_path / "locked").mkdir(0o500)
    (tmp_path / "folder.csv").mkdir()
    for output in ["folder.csv"] if os.access("locked", os.W_OK) else ["folder.csv", "locked/out.csv"]:
        assert main(["experiment", SAMPLE, *SMALL, "-o", output]) == 2
        assert "Cannot write" in capsys.readouterr().err and not runs


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--methods taco,tacos", "no method 'tacos'"),
        ("--methods cotrain", "two"),
        ("--k ten", "list of whole numbers"),
        ("--seeds-per-run 3", "from 4 to 299"),
        ("--workers 0", "1 or more"),
        ("--label-column none", "true labels"),
        ("--multilabel", "one label"),
        ("--methods taco --k 1,2,3,4,5 --tuning-draws 200", "limit is 100,000"),
        ("-o out.pdf", "End it in"),
        ("-o nowhere/out.csv", "Cannot write"),
        ("--checkpoint a.json -o a.json", "would replace"),
        ("--checkpoint nowhere/runs", "cannot be used"),
    ],
)
def test_bad_input_gets_one_message(capsys, flags, message):
    assert main(["experiment", SAMPLE, *SMALL, "--json", *flags.split()]) == 2
    out, err = capsys.readouterr()
    assert not out and message in err and err.count("\n") == 1
