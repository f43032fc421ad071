"""A path or an address that a visitor gives is only ever text. Both are the test's own."""

import io
import json
import socket
import zipfile

import pytest

from taco_lib.core.errors import InputError
from taco_lib.files import File, read_graph, read_table, to_xlsx
from taco_lib.lessons.lesson_file import read_lesson
from taco_lib.session.session import Session
from taco_lib.storage.examples import example
from taco_lib.storage.link import read_link
from taco_lib.storage.project_file import read_project, write_project

PRIVATE = "unshared"


@pytest.fixture(params=["path", "file address", "web address"])
def place(request, tmp_path):
    """Where a private project lies, or where a listener waits that nothing may connect to."""
    path = tmp_path / "kept.json"
    path.write_text(json.dumps({"format": "taco-lab project", "version": 1, "edges": [[PRIVATE, "b"]]}))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        web = f"http://127.0.0.1:{listener.getsockname()[1]}/kept.json"
        yield {"path": path.as_posix(), "file address": path.as_uri(), "web address": web}[request.param]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def outcome(read, *arguments):
    """All that a visitor could come to see."""
    try:
        found = read(*arguments)
    except InputError as error:
        return str(error)
    return repr([getattr(found, "columns", None), getattr(getattr(found, "graph", None), "names", None)])


def doctype(place):
    return f'<?xml version="1.0"?><!DOCTYPE root SYSTEM "{place}" [<!ENTITY e SYSTEM "{place}">]>'


@pytest.mark.parametrize("read", [read_table, read_graph])
def test_a_files_name_and_content_are_not_followed(place, read):
    assert PRIVATE not in outcome(read, File(place.encode(), place))
    assert place in outcome(read, File(f"source,target\n{place},c\n".encode(), place + ".csv"))


@pytest.mark.parametrize(
    "body",
    [
        '<graphml><graph><node id="a"><data key="d">&e;</data></node><node id="&e;"/></graph></graphml>',
        '<gexf><graph><nodes><node id="&e;"/></nodes></graph></gexf>',
    ],
)
def test_entities_in_a_graph_are_not_followed(place, body):
    assert PRIVATE not in outcome(read_graph, File((doctype(place) + body).encode()))


def test_entities_in_a_workbook_are_not_followed(place):
    rows = '<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>&e;</t></is></c></row></sheetData>'
    sheet = f'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{rows}</worksheet>'
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(to_xlsx(read_table(b"a,b\n1,2\n")))) as old, zipfile.ZipFile(packed, "w") as new:
        assert "xl/worksheets/sheet1.xml" in old.namelist()
        for name in old.namelist():
            new.writestr(name, doctype(place) + sheet if name.endswith("sheet1.xml") else old.read(name))
    assert PRIVATE not in outcome(read_table, File(packed.getvalue(), "book.xlsx"))


def test_a_link_or_a_project_cannot_point_elsewhere(place):
    with pytest.raises(InputError):
        read_link(place)
    document = json.loads(write_project(example("figure1")))
    for field in ("vertices", "edges", "seeds", "features", "matrices", "methods"):
        with pytest.raises(InputError):
            read_project(json.dumps(document | {field: place}).encode())


def test_a_lesson_can_name_only_an_example(place):
    lesson = {"format": "taco-lab lesson", "version": 1, "title": "Mine", "stages": [{"text": "See", "graph": place}]}
    with pytest.raises(InputError, match="no example"):
        read_lesson(json.dumps(lesson).encode())


def test_kept_work_cannot_point_elsewhere(place):
    for file in (place, [place]):
        step = {"id": "a", "lines": "", "opening": {"file": file, "settings": {}}}
        with pytest.raises(InputError):
            Session.restore(json.dumps({"version": 1, "explore": [[step], 0]}).encode(), {})
