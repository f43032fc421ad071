from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from taco_lib.core.errors import InputError
from taco_lib.methods import METHODS, make_method
from taco_lib.player.dial_stops import add_stops
from taco_lib.player.dials import build_dials, hub_share
from taco_lib.player.packing import packed_panel
from taco_lib.player.scene import build_scene
from taco_lib.player.wire import encode
from taco_lib.project.dials import DEGREES, dials_of, hub_drawing, turn_dials
from taco_lib.project.edits import apply
from taco_lib.project.runs import run_method, run_project
from taco_lib.storage.examples import EXAMPLES, example
from taco_lib.storage.project_file import read_project, write_project

DIALS = example("dials")
TACO, MAD = DIALS.methods


def shares_of(method):
    return np.array([[cell["share"] for cell in row] for row in maps_of(method)])


def maps_of(method, **settings):
    return build_dials(replace(DIALS, methods=(method, method), **settings))["maps"][0]


@pytest.mark.parametrize(
    ("degree", "taco", "mad"), [(4, [50, 37, 33], 50), (16, [50, 31, 29], 48), (64, [50, 26, 26], 47)]
)
def test_the_hubs_share_when_none_a_quarter_and_half_disagree(degree, taco, mad):
    drawings = [replace(hub_drawing(degree, degree * quarters // 4), steps=40) for quarters in range(3)]
    assert [hub_share(run_method(each, TACO)) for each in drawings] == taco
    assert {hub_share(run_method(each, method)) for each in drawings for method in (MAD, make_method("mad"))} == {mad}
    if degree in DEGREES:
        assert shares_of(TACO)[::2, DEGREES.index(degree)].tolist() == taco


def test_tacos_map_is_what_equation_12_makes_of_the_sigmas():
    for (column, degree), eighths in product(enumerate(DEGREES), range(5)):
        trace = run_project(apply(DIALS, ["turn_dials", degree, eighths])).traces[0]
        x, calm, hub = 1 / trace.sigma[-2, :3, trace.classes.index("+")]
        cell = maps_of(TACO)[eighths][column]
        assert cell["share"] == round(100 * (x + hub) / (2 * x + calm + hub))
        assert DIALS.classes[cell["answer"]] == trace.labels()[0]


def test_the_maps_follow_the_methods_and_the_steps():
    assert (shares_of(replace(TACO, hold_sigma=True)) == 50).all()
    assert (shares_of(MAD) == shares_of(MAD)[0]).all()
    assert {(cell["share"], cell["answer"]) for row in maps_of(TACO, steps=0) for cell in row} == {(None, -1)}


@pytest.mark.parametrize("name", METHODS)
def test_every_method_has_a_map(name):
    shares = [cell["share"] for row in maps_of(make_method(name), steps=3) for cell in row]
    assert len(shares) == 30
    assert all(share is None or 0 <= share <= 100 for share in shares)


def test_a_saved_project_is_the_graph_at_its_stop_and_keeps_its_dials():
    saved = read_project(write_project(turn_dials(DIALS, 48, 3)))
    assert dials_of(saved) == (48, 3)
    assert saved.graph.degrees[saved.graph.index["Hub"]] == 49
    assert list(saved.seeds.values()).count("−") == 4 + 18
    assert [name for name in EXAMPLES if dials_of(example(name))] == ["dials"]


@pytest.mark.parametrize(
    "edit",
    [
        ["redraw", {"edges": [["X", "Hub", 2]]}],
        ["redraw", {"seeds": [["h9", "−"]]}],
        ["redraw", {"moved": [["X", 1, 1]]}],
        ["rename_vertex", "Hub", "H"],
    ],
)
def test_an_edit_by_hand_takes_the_dials_away_and_they_cannot_overwrite_it(edit):
    edited = apply(DIALS, edit)
    assert build_scene(run_project(edited))["dials"] is None
    with pytest.raises(InputError, match="no such stop"):
        turn_dials(edited, 8, 0)


def test_a_stop_that_is_sent_ahead_is_the_picture_that_python_would_answer_with():
    files, scene = [], build_scene(run_project(DIALS))
    add_stops(scene, DIALS, files.append)
    ahead, real = files[0]["stops"]["64,2"]["scene"], build_scene(run_project(turn_dials(DIALS, 64, 2)))
    real["panels"] = list(map(packed_panel, real["panels"]))
    assert encode(ahead) == encode({key: real[key] for key in ahead})
    assert files[0]["key"] == real["dials"]["key"]
    assert not real["crowded"]
