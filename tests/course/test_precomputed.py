"""What the inspector has in the offline player, in a notebook and on a site."""

import json
import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Context

import numpy as np
import pytest
from numpy.testing import assert_allclose

import taco_lib as tl
from taco_lib.player.findings import Findings, found_vertices
from taco_lib.player.packing import coarse, pack, short_numbers
from taco_lib.player.precomputed import PAGES, picture, plan, working
from taco_lib.player.site.publish import publish
from taco_lib.project.model import View
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example
from tests.course.samples import EDGES, SEEDS, STEPS, lesson, small_project
from tests.helpers import path_graph, random_problem
from tests.packed import site_file, unpack


def pages_of(runs, budget=PAGES):
    return {name: pages for part in plan(runs, 0, budget) for name, pages in part.items()}


def test_a_graph_like_figure_1_has_every_class_at_every_step():
    runs = run_project(example("figure1"))
    whole = sorted((label, step) for label in runs.project.classes for step in range(101))
    assert pages_of(runs) == dict.fromkeys(runs.project.graph.names, whole)


@pytest.mark.parametrize("budget", [200, 1000, 2000])
def test_the_budget_is_kept_and_goes_first_to_the_step_on_show_and_then_to_the_chosen_vertex(budget):
    runs = run_project(replace(example("figure1"), view=View(selected="7", step=56)))
    pages, (trace, _) = pages_of(runs, budget), runs.traces
    assert budget - 29 < sum(map(len, pages.values())) <= budget
    assert len(pages) == 29 and all({("+", 56), ("−", 56)} <= set(each) for each in pages.values())
    assert all((trace.labels(step=step)[trace.graph.index["7"]], step) in pages["7"] for step in range(10, 101))


def test_with_no_budget_only_the_watched_vertices_are_explained():
    runs = run_project(replace(example("figure1"), view=View(selected="7", pinned=("B",))))
    assert pages_of(runs, 0) == dict.fromkeys(["7", "B"], [("+", 100), ("−", 100)])  # noqa: RUF024


def test_3000_vertices_of_a_notebook_have_their_last_step():
    traces = [tl.propagate(path_graph(3100), {0: "a", 3099: "b"}, tl.Mad(), 30)]
    pages = pages_of(tl.compare(*traces, positions=np.zeros((3100, 2)))._runs)
    assert len(pages) == 3000 and all(30 in {step for _, step in each} for each in pages.values())
    assert ("a", 30) in pages["31"] and sum(map(len, pages.values())) <= PAGES


@pytest.mark.parametrize("name", ["taco", "mad", "lp", "spreading", "poisson", "mincut"])
def test_each_page_chart_and_arrow_has_the_librarys_numbers(name):
    weights, seeds = random_problem(0, density=0.7)
    trace = tl.propagate(tl.Graph.from_adjacency(np.pad(weights, (0, 1))), seeds, tl.make_method(name), 4)
    runs = tl.compare(trace, positions=np.zeros((15, 2)))._runs
    vertices = [each for part in plan(runs, 0, 75) for each in unpack(pack(working(runs, 0, part)))["vertices"]]
    assert sorted(int(vertex["name"]) for vertex in vertices) == list(range(15))
    for vertex in vertices:
        row, watch = int(vertex["name"]), vertex["watch"]
        for column, course in ((int(number), course) for number, course in vertex["classes"].items()):
            assert_allclose(course["scores"], trace.scores[:, row, column], rtol=5e-4)
            for step, page in ((step, page) for step, page in enumerate(course["pages"]) if page):
                explanation = trace.explain(row, trace.classes[column], step=step)
                assert page["sentence"] == explanation.sentence
                assert_allclose([t["total"] for t in page["tables"]], [t.total for t in explanation.tables], rtol=5e-4)
        last = vertex["classes"][str(watch["leaders"][-1])]["pages"][-1]
        for table in (table for table in last["tables"][:1] if "share" in table["columns"]):
            arrows = dict(zip(watch["sources"], watch["shares"][-1], strict=True))
            for line in (line for line in table["rows"] if line["vertex"]):
                assert_allclose(arrows[line["name"]], line["values"][table["columns"].index("share")], rtol=1e-2)


def test_a_crowded_graph_has_the_close_ups_and_every_step_of_its_findings():
    runs = run_project(example("two_moons"))
    found, pages = found_vertices(Findings.of(runs)), pages_of(runs, 2500)
    assert found and all({step for _, step in pages[name]} == set(range(runs.last_step + 1)) for name in found)
    assert {each["name"] for each in picture(runs, 100)["closeUps"]} >= set(found)
    assert picture(runs, 100, findings=False)["closeUps"] == []


def pictures(items, folder):
    publish(items, folder)
    contents = json.loads(re.search('id="contents".*?>(.*?)</script>', (folder / "index.html").read_text("utf-8"))[1])
    return [site_file(folder, stage["file"]) for item in contents for stage in item["stages"]]


def beta_stops(shown):
    return next(control["stops"] for control in shown["controls"]["panels"][0] if control["name"] == "beta")


def test_a_large_site_keeps_a_sliders_stops_only_where_the_stage_opens_with_it(tmp_path):
    stages = [{"cues": []}] * 17 + [{"cues": [], "opens": "parameters"}]
    first, *_, later, inviting = pictures({"a": lesson(*stages)}, tmp_path)
    assert beta_stops(first) == [0.01, 0.1, 1] and len(beta_stops(inviting)) > 20
    assert first["files"] == later["files"]


def test_each_stop_is_the_run_at_that_value(tmp_path):
    [shown] = pictures({"a": replace(small_project(), view=View(selected="b"))}, tmp_path)
    stops, explained = (site_file(tmp_path, name) for name in shown["files"][0]["stops"]["beta"])
    assert sorted([0.1, *stops["values"]]) == beta_stops(shown)
    for value, panel, parts in zip(stops["values"], stops["panels"], explained["working"], strict=True):
        trace = tl.propagate(graph := tl.Graph.from_edges(EDGES), SEEDS, tl.Taco(beta=value), STEPS)
        best = panel["run"]["bestScore"].reshape(trace.scores.shape)[:, :, 0]
        assert_allclose(best, trace.scores.max(axis=2), rtol=1e-4)
        [[vertex]] = [part["vertices"] for part in parts]
        totals = [course["pages"][STEPS]["tables"][0]["total"] for course in vertex["classes"].values()]
        assert_allclose(sorted(totals), sorted(trace.scores[STEPS, graph.index["b"]]), rtol=5e-4)


def test_packing_changes_no_digit_that_is_shown():
    def shown(values, digits):
        return list(map(Context(digits, ROUND_HALF_UP).create_decimal, values))  # as JavaScript's toPrecision

    random = np.random.default_rng(0)
    values = random.normal(size=5000) * 10.0 ** random.integers(-12, 12, 5000)
    values = np.array([*values, *np.arange(2000) / 2000, *np.arange(128) / 128, 0.99995, 1000.01], np.float32)
    for digits in (2, 3, 4):
        exact = shown(values.tolist(), digits)
        assert shown(coarse(values, 4).tolist(), digits) == exact
        assert shown(short_numbers(random_ones := values[:5000].tolist()), digits) == shown(random_ones, digits)
    assert not (coarse(values, 4).view(np.int32) & 0xFF).any()
