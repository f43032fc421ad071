"""What the pyvis view draws, and what its legend says of it."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.player.colours import class_colour
from taco_lib.player.pyvis_view import pyvis_html
from taco_lib.project.drawing import redraw
from taco_lib.project.edits import add_class
from taco_lib.project.generators import planted_communities
from taco_lib.project.runs import run_project

PROJECT = planted_communities(30)
ALONE = {"added": [("alone", 0, 0)]}


def view(project):
    """The runs, the vertices by name, and the legend's entries."""
    runs = run_project(project)
    page = pyvis_html(runs).decode()
    vertices = json.loads(re.search(r"nodes = new vis.DataSet\((\[.*\])\);", page)[1])
    legend = re.search(r'<ul class="legend".*?</ul>', page)[0]
    entries = [re.sub("<.*?>", "", entry) for entry in re.findall("<li>(.*?)</li>", legend)]
    return runs, {vertex["title"].split("\n")[0]: vertex for vertex in vertices}, entries


def test_an_overruled_seed_keeps_its_given_class_and_its_title_gives_the_new_one():
    wrong = next(name for name, label in PROJECT.truth.items() if label == "A" and name not in PROJECT.seeds)
    project = replace(PROJECT, seeds=PROJECT.truth, methods=(tl.Taco(beta=0.1, gamma=100), tl.Mad()))
    runs, vertices, _ = view(redraw(project, {"seeds": [(wrong, "B")]}))
    assert runs.traces[0].labels()[project.graph.index[wrong]] == "A"
    seed = vertices[wrong]
    assert (seed["shape"], seed["color"]) == ("square", class_colour(1)) and "a seed of B\nTACO: A," in seed["title"]


def test_colour_follows_the_label_and_size_follows_sigma_and_seeds_are_smallest():
    runs, vertices, _ = view(PROJECT)
    trace = runs.traces[0]
    rows = [row for row, label in enumerate(trace.labels()) if label == "A" and not trace.problem.seeded[row]]
    drawn = [vertices[PROJECT.graph.names[row]] for row in rows]
    sizes = np.array([vertex["size"] for vertex in drawn])
    by_sigma = np.argsort(trace.sigma[-1, rows].mean(axis=1))
    assert {vertex["color"] for vertex in drawn} == {class_colour(0)}
    assert (np.diff(sizes[by_sigma]) > 0).all() and all(vertices[name]["size"] < sizes.min() for name in PROJECT.seeds)


def test_the_legend_has_only_what_is_drawn():
    always = ["● A", "● B", "● C", "■ a seed, in its given class"]
    assert view(add_class(PROJECT, "unused"))[2] == [*always, "larger: trusted less (σ)"]
    assert view(replace(PROJECT, methods=(tl.Taco(hold_sigma=True), tl.Mad())))[2] == always
    assert "● no label" in view(redraw(PROJECT, ALONE))[2]


@pytest.mark.parametrize("name", ["taco", "mad", "lp", "poisson"])
def test_signed_scores_and_a_lone_vertex_get_colours_and_sizes_that_can_be_drawn(name):
    seeds = {vertex: label for vertex, label in PROJECT.seeds.items() if label != "C"}
    project = redraw(replace(PROJECT, seeds=seeds, steps=3, methods=(tl.make_method(name),) * 2), ALONE)
    for vertex in view(project)[1].values():
        assert re.fullmatch("#[0-9a-f]{6}", vertex["color"]) and 0 < vertex["size"] < 30
