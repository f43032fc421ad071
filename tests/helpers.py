"""Graphs and reference scores that several test files use."""

import json
import time
from pathlib import Path

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.storage.paths import APP_FOLDER


def page_test(name):
    """One of the app's pages under Streamlit's AppTest, once it has run."""
    from streamlit.testing.v1 import AppTest

    from taco_lib.ui.server import SCRIPT

    app = AppTest.from_file(str(SCRIPT), default_timeout=120)
    return app.switch_page(str(APP_FOLDER / "pages" / f"{name}.py")).run()


def reference_runs(program, *algorithms):
    """(graph, seeds, run) cases from the scores that the methods' authors' programs gave; each file credits its own."""
    data = json.loads((Path(__file__).parent / "reference" / f"{program}.json").read_text(encoding="utf-8"))
    cases = []
    for run in data["runs"]:
        if run["algorithm"] in algorithms:
            spec = data["graphs"][run["graph"]]
            graph = tl.Graph.from_edges(map(tuple, spec["edges"]), range(spec["n"]))
            cases.append(pytest.param(graph, dict(spec["seeds"]), run, id=f"{run['algorithm']}-{run['graph']}"))
    assert cases
    return cases


def random_problem(seed, n=14, classes=3, density=0.3):
    """A dense weight matrix, perhaps with isolated vertices and several components, and seeds of every class."""
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.uniform(0.1, 2, (n, n)) * (rng.random((n, n)) < density), 1)
    chosen = rng.choice(n, classes + 2, replace=False).tolist()
    return upper + upper.T, {vertex: i % classes for i, vertex in enumerate(chosen)}


def until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def path_graph(n):
    return tl.Graph.from_edges([(i, i + 1) for i in range(n - 1)])


AWKWARD = ["<img src=x onerror=window.attacked=1>", "=1+1", "$x$", "**a**"]


def awkward_project(full=False):
    """A project file whose every name, class and text would do something if it were not kept as text."""
    places = [(0, 0), (-100, -80), (100, -80), (0, 80)]
    document = {
        "version": 1,
        "title": AWKWARD[0],
        "note": " ".join(AWKWARD[1:]),
        "vertices": [
            {"name": name, "x": x, "y": y, "text": name} for name, (x, y) in zip(AWKWARD, places, strict=True)
        ],
        "edges": [[AWKWARD[0], other, weight] for weight, other in enumerate(AWKWARD[1:], 1)],
        "seeds": {"=1+1": "$x$", "**a**": "**a**"},
        "named": AWKWARD,
        "methods": [{"name": "taco", "full": full}, {"name": "mad"}],
        "steps": 4,
    }
    return json.dumps(document).encode()
