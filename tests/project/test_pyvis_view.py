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


def view(project):
    """The runs, the vertices by name, and the legend's entries."""
    runs = run_project(project)
    page = pyvis_html(runs).decode()
    vertices = json.loads(re.search(r"nodes = new vis.DataSet\((\[.*\])\);", page)[1])
    legend = re.search(r'<ul class="legend".*?</ul>', page)[0]
    entries = [re.sub("<.*?>", "", entry) for entry in re.findall("<li>(.*?)</li>", legend)]
    return runs, {vertex["title"].split("\n")[0]: vertex for vertex in vertices}, entries


def test_an_overruled_seed_keeps_its_given_class_and_its_rim_shows_the_new_one():
    wrong = next(name for name, label in PROJECT.truth.items() if label == "A" and name not in PROJECT.seeds)
    project = replace(PROJECT, seeds=PROJECT.truth, methods=(tl.Taco(beta=0.1, gamma=100), tl.Mad()))
    runs, vertices, legend = view(redraw(project, {"seeds": [(wrong, "B")]}))
    assert runs.traces[0].labels()[project.graph.index[wrong]] == "A"
    seed = vertices[wrong]
    assert (seed["shape"], seed["color"]["background"], seed["color"]["border"]) == (
        "square",
        *map(class_colour, (1, 0)),
    )
    assert "a seed of B, overruled" in seed["title"] and "overruled: the rim is its new class" in legend


def test_colour_follows_mu_and_size_follows_sigma_and_seeds_are_smallest():
    runs, vertices, _ = view(PROJECT)
    trace = runs.traces[0]
    rows = [row for row, label in enumerate(trace.labels()) if label == "A" and not trace.problem.seeded[row]]
    drawn = [vertices[PROJECT.graph.names[row]] for row in rows]
    paleness = np.array([sum(bytes.fromhex(vertex["color"]["background"][1:])) for vertex in drawn])
    sizes = np.array([vertex["size"] for vertex in drawn])
    by_mu, by_sigma = np.argsort(trace.scores[-1, rows].max(axis=1)), np.argsort(trace.sigma[-1, rows].mean(axis=1))
    assert (np.diff(paleness[by_mu]) <= 0).all() and np.ptp(paleness) > 0
    assert (np.diff(sizes[by_sigma]) > 0).all() and all(vertices[name]["size"] < sizes.min() for name in PROJECT.seeds)


def test_the_legend_has_only_what_is_drawn():
    always = ["A", "B", "C", "a seed, in its given class", "weak score strong score (μ)"]
    assert view(add_class(PROJECT, "unused"))[2] == [*always, "trusted more trusted less (σ)"]
    assert view(replace(PROJECT, methods=(tl.Taco(hold_sigma=True), tl.Mad())))[2] == always
    assert "no label" in view(redraw(PROJECT, {"added": [("alone", 0, 0)]}))[2]


@pytest.mark.parametrize("name", ["taco", "mad", "lp", "poisson"])
def test_signed_scores_and_a_lone_vertex_get_colours_and_sizes_that_can_be_drawn(name):
    seeds = {vertex: label for vertex, label in PROJECT.seeds.items() if label != "C"}
    project = redraw(
        replace(PROJECT, seeds=seeds, steps=3, methods=(tl.make_method(name),) * 2), {"added": [("alone", 0, 0)]}
    )
    for vertex in view(project)[1].values():
        assert re.fullmatch("#[0-9a-f]{6}", vertex["color"]["background"]) and 0 < vertex["size"] < 30


def test_of_two_names_in_one_place_the_seed_s_is_written():
    seed = next(iter(PROJECT.seeds))
    other = next(name for name in PROJECT.graph.names if name not in PROJECT.seeds)
    positions = 100.0 * np.column_stack(np.divmod(np.arange(30), 6))
    positions[PROJECT.graph.index[other]] = positions[PROJECT.graph.index[seed]] + 1
    _, vertices, _ = view(replace(PROJECT, positions=positions))
    assert [name for name, vertex in vertices.items() if vertex["label"] != name] == [other]
