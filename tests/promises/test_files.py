"""What users stored with a release opens, whole."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.lessons.lesson_file import read_lesson
from taco_lib.project.runs import run_project
from taco_lib.storage.link import read_link
from taco_lib.storage.project_file import read_project, write_project

RELEASED = Path(__file__).parent / "released"
PROJECT = (RELEASED / "project.json").read_bytes()


@pytest.mark.parametrize(
    "read",
    [lambda: read_project(PROJECT), lambda: read_link((RELEASED / "link.txt").read_text().strip())],
    ids=["file", "link"],
)
def test_a_project_opens_with_every_key_and_the_same_scores(read):
    project = read()
    assert json.loads(write_project(project)) == json.loads(PROJECT)
    scores = json.loads((RELEASED / "project-scores.json").read_bytes())
    for trace, released in zip(run_project(project).traces, scores, strict=True):
        assert np.allclose(trace.scores[-1], released, atol=1e-6)


def test_a_lesson_opens_with_its_words_question_and_settings():
    data = (RELEASED / "lesson.json").read_bytes()
    stages = read_lesson(data).stages
    assert [stage.text for stage in stages] == [stage["text"] for stage in json.loads(data)["stages"]]
    assert (stages[0].question.answer, stages[0].question.revealed.steps) == ("TACO only", 100)
    assert [stage.project.view.selected for stage in stages] == [None, None, "B", None, "B"]
    assert stages[-1].project.methods == (tl.Taco(hold_sigma=True), tl.Mad())


def same(now, released):
    """Equal but for rounding, and for keys that were added."""
    if isinstance(released, dict):
        return all(same(now[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(now) == len(released) and all(map(same, now, released))
    return now == (pytest.approx(released) if isinstance(released, float) else released)


def test_a_checkpoint_spares_every_run_and_gives_the_same_json(tmp_path):
    checkpoint = Path(shutil.copy(RELEASED / "checkpoint.jsonl", tmp_path))
    options = ["--k=5", "--draws=3", "--seeds-per-run=8", "--methods=taco,mad", "--workers=1"]
    files = [f"--checkpoint={checkpoint}", "-o", str(tmp_path / "out.json")]
    assert main(["experiment", str(RELEASED / "experiment-texts.csv"), *options, *files]) == 0
    assert checkpoint.read_bytes() == (RELEASED / "checkpoint.jsonl").read_bytes()
    assert same(*(json.loads(path.read_bytes()) for path in (tmp_path / "out.json", RELEASED / "experiment.json")))
