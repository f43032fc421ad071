import csv

import pytest

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.evaluation.draws import draw_seeds
from taco_lib.files import read_table, texts_from
from taco_lib.storage.paths import SAMPLE_FOLDER


@pytest.fixture(scope="session")
def sample():
    return texts_from(read_table(SAMPLE_FOLDER / "texts.csv"))


@pytest.fixture(scope="session")
def graph(sample):
    return tl.text_graph(sample.texts)


@pytest.fixture
def seeds(sample):
    return draw_seeds(sample.seeds, 40)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run `taco-lab label in.csv -o out.csv` on these rows. Gives the rows written, or None, and standard error."""
    monkeypatch.chdir(tmp_path)

    def run(rows, *options, code=0):
        with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(rows)
        assert main(["label", "in.csv", "-o", "out.csv", *options]) == code
        said = capsys.readouterr().err
        if code:
            return None, said
        with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as stream:
            return list(csv.DictReader(stream)), said

    return run


@pytest.fixture
def rows(sample, seeds):
    """The sample as a table in which only the seeds have a label."""
    return [("text", "label"), *((text, seeds.get(row, "")) for row, text in enumerate(sample.texts))]
