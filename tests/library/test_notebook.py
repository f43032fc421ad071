"""`compare`, and the example notebook."""

import base64
import html
import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

import taco_lib as tl
from taco_lib.player import notebook, offline
from taco_lib.player.findings import Findings, found_vertices
from taco_lib.player.thumbnails import thumbnails
from tests.helpers import path_graph
from tests.packed import offline_files

PATH, ENDS = path_graph(4), {0: 3, 3: 7}
TACO, MAD = (tl.propagate(PATH, ENDS, method, 2) for method in (tl.Taco(), tl.Mad()))


def payload(view):
    return offline_files(html.unescape(view._repr_html_()))["picture"]


def pixels(url):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))))


def test_the_example_notebook_runs(monkeypatch, capsys):
    monkeypatch.setattr(offline, "PAGES", 80)  # Each vertex takes as long as any other.
    monkeypatch.setattr(notebook, "layout", lambda graph: np.zeros((len(graph), 2)))  # It has tests of its own.
    cells = json.loads((Path(__file__).parents[2] / "examples" / "digits.ipynb").read_bytes())["cells"]
    names = {"__name__": "__main__"}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    jacobi, alternating, ours, theirs, variant = map(float, re.findall(r"([\d.]+)% right", capsys.readouterr().out))
    assert ours > theirs + 5 and min(jacobi, alternating, variant) > theirs
    shown = payload(names["view"])
    assert_array_equal(pixels(shown["scene"]["graph"]["images"][5]).ravel(), np.rint(names["X"][5] * 255 / 16))
    explained = {name for vertices, _ in shown["files"][0]["working"] for name in vertices}
    disputed = [int(name) for name in explained - set(found_vertices(Findings.of(names["view"]._runs)))]
    assert len(explained) == 40 and disputed
    assert all(
        len({names[key].labels()[row] for key in ("taco", "mad")} | {names["truth"][row]}) > 1 for row in disputed
    )


@pytest.mark.parametrize("truth", [[3, -1, 9, None], {0: 3, 2: 9}, pd.Series({2: 9, 1: None, 0: 3}, dtype="Int64")])
def test_it_shows_the_users_positions_and_truth(truth, tmp_path):
    view = tl.compare(TACO, MAD, {3: (6, 7), 2: (4, 5), 1: (2, 3), 0: (0, 1)}, truth)
    scene = payload(view)["scene"]
    assert [panel["title"] for panel in scene["panels"]] == ["TACO", "MAD"]
    assert scene["graph"]["xy"] == [0, -1, 2, -3, 4, -5, 6, -7] and scene["graph"]["truth"] == ["3", None, "9", None]
    view.save(tmp_path / "view.html")
    assert (tmp_path / "view.html").read_text(encoding="utf-8") in html.unescape(view._repr_html_())


def test_thumbnails_of_every_kind():
    colour = np.random.default_rng(0).integers(0, 200, (5, 6, 3), dtype=np.uint8)
    for images in ([colour], [colour / 255], {"a": colour.transpose(2, 0, 1)}, [Image.fromarray(colour)]):
        assert_array_equal(pixels(thumbnails(images, ["a"])(0)), colour)
    assert pixels(thumbnails(pd.DataFrame([[-2, 0, 0, 3], [0, 0, 0, 8]]), "ab")(0)).tolist() == [[0, 51], [51, 128]]
    assert pixels(thumbnails(np.ones((1, 1, 300, 150)), "a")(0)).shape == (64, 32)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"trace_b": tl.Mad()}, "what propagate returns"),
        ({"trace_b": tl.propagate(PATH, ENDS, keep="last")}, 'keep="all"'),
        ({"trace_b": tl.propagate(path_graph(5), ENDS)}, "different graphs"),
        ({"trace_b": tl.propagate(PATH, {0: 3, 2: 7})}, "different seeds"),
        ({"positions": np.zeros((4, 3))}, r"\(4, 2\)"),
        ({"positions": np.full((4, 2), np.nan)}, "finite"),
        ({"positions": {0: (0, 0)}}, "1 has no position"),
        ({"truth": [3, 7]}, "2 labels for 4"),
        ({"truth": {"0": 3}}, "not a vertex"),
        ({"truth": list("3377")}, "Write both alike"),
        ({"truth": np.eye(4)}, "one label"),
        ({"images": np.zeros((3, 8, 8))}, "each of the 4"),
        ({"images": np.zeros((4, 10))}, r"shape \(10,\)"),
        ({"images": ["a.png"] * 4}, "Pillow image"),
        ({"images": np.full((4, 4), np.nan)}, "NaN"),
    ],
)
def test_bad_input_is_named(wrong, message):
    with pytest.raises(tl.InputError, match=message):
        tl.compare(TACO, **wrong)
