"""The app is sent only the pages that its inspector can show, and they are those of the whole inspection."""

import pytest

from benchmarks.classroom.browser import decode
from taco_lib.player.inspector import inspect_vertex
from taco_lib.player.payload import payload
from taco_lib.player.wire import encode
from taco_lib.session.workspace import Workspace
from taco_lib.storage.examples import FIRST_EXAMPLE, example


@pytest.fixture
def workspace():
    opened = Workspace()
    opened.open(example(FIRST_EXAMPLE))
    return opened


def sent(workspace, name):
    return next(each for each in decode(payload(workspace))["inspections"] if each["name"] == name)


@pytest.mark.parametrize("exercising", [False, True])
@pytest.mark.parametrize("focus", [None, 0, 1])
def test_the_leading_class_is_explained_around_the_step(workspace, exercising, focus):
    workspace.exercising = exercising
    for name in workspace.project.graph.names[::4]:
        workspace.set_view(selected=name, step=5, focus=None if focus is None else workspace.project.classes[focus])
        whole = decode(encode(inspect_vertex(workspace.runs, name, steps=range(3, 8))))
        for panel, full in zip(sent(workspace, name)["panels"], whole["panels"], strict=True):
            assert panel["watch"]["reasons"] == full["watch"]["reasons"]
            for step in range(3, 8):
                leader = str(full["watch"]["leaders"][step])
                page = full["classes"][leader]["pages"][step]
                assert page["tables"]
                if not exercising:
                    page.pop("exercise", None)
                assert panel["classes"][leader]["pages"][step] == page


def test_the_pinned_vertex_has_its_sentences_whenever_it_is_watched(workspace):
    (pinned,), names = workspace.view.pinned, workspace.project.graph.names

    def reasons():
        return sent(workspace, pinned)["panels"][0]["watch"]["reasons"]

    before = reasons()
    assert any(before)
    workspace.set_view(selected=next(name for name in names if name != pinned))
    assert not any(reasons())
    workspace.set_view(selected=None)
    assert reasons() == before
    neighbour = names[workspace.project.graph.neighbours(names.index(pinned))[0][0]]
    workspace.edit(["set_edge", pinned, neighbour, 9])
    assert reasons() != before
