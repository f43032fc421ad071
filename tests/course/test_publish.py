import json
import re

import pytest

from taco_lib.cli import main
from taco_lib.project.model import blank_project
from taco_lib.storage.project_file import write_project
from tests.course.samples import GRAPH, QUESTION, lesson_file

QUICK = {"graph": GRAPH | {"methods": [{"name": "lp"}] * 2}, "cues": []}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def publish(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return main(["publish", *files, "-o", "site"])


def site_files(folder):
    return {path.name: path.read_bytes() for path in (folder / "site").rglob("*") if path.is_file()}


def test_addresses_come_from_the_files_names_and_titles_stay_text(tmp_path):
    title = "</script><!-- & co"
    project = json.dumps({"version": 1, **QUICK["graph"]}).encode()
    files = {"Week 1.json": lesson_file(QUICK, title=title), "b/week_1.json": project, "b/Week 1.json": project}
    assert publish(tmp_path, files) == 0
    page = site_files(tmp_path)["index.html"].decode()
    contents = json.loads(re.search('id="contents".*?>(.*?)</script>', page)[1])
    assert [item["name"] for item in contents] == ["week-1", "week_1", "week-1-2"]
    assert contents[0]["title"] == title and title not in page


def test_publishing_again_gives_the_same_bytes_and_removes_only_its_own_old_files(tmp_path):
    publish(tmp_path, {"a.json": lesson_file(QUICK)})
    (tmp_path / "site" / "taco-lab-data" / "mine.js").write_text("mine")
    first = site_files(tmp_path)
    publish(tmp_path, {"a.json": lesson_file(QUICK | {"steps": 3, "question": QUESTION})})
    assert first.keys() - site_files(tmp_path).keys() and "mine.js" in site_files(tmp_path)
    publish(tmp_path, {"a.json": lesson_file(QUICK)})
    assert site_files(tmp_path) == first


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lesson_file(QUICK)[:-9], "a.json: The lesson file is damaged"),
        (lesson_file(QUICK | {"step": 99}), "a.json: Stage 1: "),
        (b"a,b\n", "a.csv is no lesson or project file"),
        (write_project(blank_project()), "a.json: It has no vertex"),
    ],
)
def test_a_bad_file_gets_one_message_and_nothing_is_written(tmp_path, capsys, data, message):
    assert publish(tmp_path, {message.split()[0].rstrip(":"): data}) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "site").exists()


def test_a_panel_that_will_be_empty_is_warned_of(tmp_path, capsys):
    assert publish(tmp_path, {"a.json": json.dumps({"version": 1, **QUICK["graph"], "seeds": {}}).encode()}) == 0
    assert capsys.readouterr().err.count("Warning: a.json: There are no seeds") == 1


def test_an_unknown_name_is_told_the_known_ones(capsys):
    assert main(["publish", "figure2", "-o", "site"]) == 2
    assert "figure1" in capsys.readouterr().err


def test_another_sites_page_is_not_replaced(tmp_path, capsys):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("mine")
    assert publish(tmp_path, {"a.json": lesson_file(QUICK)}) == 2
    assert "not from TACO Lab" in capsys.readouterr().err and site_files(tmp_path) == {"index.html": b"mine"}
