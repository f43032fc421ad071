"""The server's end of a tab's messages, which can be lost, repeated or late."""

import json
from dataclasses import replace

from benchmarks.classroom.browser import decode
from taco_lib.project.model import blank_project
from taco_lib.session.session import Session
from taco_lib.storage.examples import example
from taco_lib.storage.project_file import write_project
from taco_lib.ui.connection import Connection


class Tab:
    def __init__(self):
        self.connection, self.edits = Connection(), []
        self.workspace = self.connection.session.explore
        self.workspace.open(blank_project())

    def make(self, kind, *values):
        number = len(self.edits) + 1
        place = {"number": number, "page": "explore", "opening": self.workspace.opening_id, "step": f"step {number}"}
        self.edits.append(place | {"kind": kind, "values": values})

    def post(self, count=None, **mail):
        usual = {"edits": self.edits[:count], "views": {}, "keys": [], "player": "explore", "drawn": ""}
        return decode(self.connection.reply(usual | mail))


def copy_of(session):
    document, records = session.save()
    sizes = [[key, len(record)] for key, record in records.items()]
    header = {"document": document.decode(), "keys": list(records), "sizes": sizes, "acknowledged": 7}
    return b"".join([json.dumps(header).encode(), b"\n", *records.values()])


def test_each_edit_is_applied_once_however_often_it_is_sent():
    tab = Tab()
    for place, name in enumerate("abac"):
        tab.make("add_vertex", name, place, 0)
    for count in (1, 3, 3, 2, 4):
        answer = tab.post(count)
    assert answer["scene"]["graph"]["names"] == list("abc") and answer["copy"]["acknowledged"] == 4
    assert "already a vertex called 'a'" in answer["workspace"]["refusal"][1]


def test_the_undo_of_a_refused_edit_takes_nothing_else_back():
    tab = Tab()
    tab.make("add_vertex", "a", 0, 0), tab.make("add_vertex", "a", 0, 0), tab.make("undo", "step 2")
    assert tab.post()["scene"]["graph"]["names"] == ["a"]


def test_an_edit_never_reaches_the_rows_of_another_project():
    tab = Tab()
    tab.workspace.open(example("karate"))
    tab.make("set_seed", "5", None)
    tab.workspace.open(replace(example("karate"), seeds={"5": example("karate").classes[0]}))
    tab.post()
    assert "5" in tab.workspace.project.seeds and "no longer open" in tab.connection.refusal[1]


def test_only_the_picture_and_records_that_the_tab_lacks_are_sent():
    tab = Tab()
    tab.workspace.open(replace(example("karate"), title="Mine"))
    first = tab.post()
    again = tab.post(drawn=first["drawn"], keys=list(first["records"]))
    assert "scene" in first and first["records"]
    assert "scene" not in again and not again["records"]


def test_slices_that_are_repeated_or_come_early_do_not_damage_the_copy():
    connection, session = Connection(), Session()
    session.explore.open(project := replace(example("karate"), title="Mine"))
    copy = copy_of(session)
    for start in (0, 0, 400, *range(200, len(copy), 200)):
        answer = decode(connection.restore(copy[start : start + 200], start, len(copy)))
    assert answer == {"restored": True} and connection.acknowledged == 7
    late = copy_of(Session())
    connection.restore(late, 0, len(late))
    assert write_project(connection.session.explore.project) == write_project(project)


def test_a_copy_that_cannot_be_opened_is_refused_with_its_cause():
    copy = json.dumps({"document": '{"version": 999}', "sizes": [], "acknowledged": 0}).encode() + b"\n"
    assert "newer TACO Lab" in decode(Connection().restore(copy, 0, len(copy)))["refusal"]
    assert "the limit" in decode(Connection().restore(b"", 0, 10**10))["refusal"]
