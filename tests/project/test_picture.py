"""What the picture is sent: sizes, colours, arrows, callouts and pseudocode, against the runs and the equations."""

import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import taco_lib as tl
from taco_lib.core.method import Method
from taco_lib.methods import METHODS
from taco_lib.player.controls import build_controls, panel_at_stops
from taco_lib.player.inspector import inspect_vertex
from taco_lib.player.mathml import mathml
from taco_lib.player.scene import build_scene
from taco_lib.player.watch import watch
from taco_lib.project.model import Project, View, blank_project
from taco_lib.project.runs import run_project
from taco_lib.session.workspace import Workspace
from taco_lib.storage.examples import EXAMPLES, example

FIGURE_1 = run_project(example("figure1"))


def watched(project, name, *methods):
    runs = run_project(replace(project, methods=methods or project.methods))
    return [watch(runs.project, panel_run, name) for panel_run in runs.panels]


def heard(project, seen):
    """The last label, and the arrows' percentages."""
    shares = zip(seen["sources"], seen["shares"][-1], strict=True)
    return project.classes[seen["leaders"][-1]], {name: round(100 * share) for name, share in shares}


def test_in_torn_hub_confidence_alone_turns_the_arrows_and_the_answer():
    project = example("torn_hub")
    on, mad = watched(project, "X")
    off, _ = watched(project, "X", replace(project.methods[0], hold_sigma=True), tl.Mad())
    assert heard(project, on) == ("−", {"Calm": 55, "Torn hub": 45})
    assert heard(project, off) == ("+", {"Calm": 40, "Torn hub": 60})  # 1 and 1.5 out of 2.5
    assert heard(project, mad) == ("+", {"Calm": 31, "Torn hub": 42}) and mad["rest"] == "“no label”"
    assert "Torn hub is trusted less, because its neighbours disagree, although" in on["reasons"][-1]
    assert off["reasons"][-1].endswith("edge is heavier (1.5 against 1), and both are trusted alike.")
    assert mad["reasons"][-1].endswith("which outweighs its lower trust.")
    assert on["tags"][-1] == [("Torn hub", "trusted less", "its neighbours disagree")] and not off["tags"][-1]
    assert mad["tags"][-1] == [("Torn hub", "trusted less", "it has more edges")]
    assert not any(kind == "flipped" for seen in (on, off, mad) for _, kind in seen["events"])


def test_in_figure_1_each_method_distrusts_another_neighbour_of_b():
    taco, mad = watched(FIGURE_1.project, "B")
    assert taco["reasons"][-1].endswith("A is trusted less, because its neighbours disagree.")
    a, c = (FIGURE_1.traces[1].scores[-2, FIGURE_1.project.graph.index[name]].max() for name in "AC")
    assert mad["reasons"][-1].endswith(
        f"C is trusted less, because it has more edges. "
        f"Yet A wins: its score is {a / c:.1f}× as strong as any against it."
    )
    assert mad["tags"][-1][1] == ("A", f"score {a / c:.1f}× as strong", "")
    labels = [FIGURE_1.traces[0].labels(step=step)[FIGURE_1.project.graph.index["B"]] for step in range(101)]
    assert taco["events"] == [(labels.index("+"), "reached"), (labels.index("−"), "flipped")]
    assert [FIGURE_1.project.classes[number] for number in taco["leaders"][3:]] == labels[3:]
    assert [kind for _, kind in mad["events"]] == ["reached", "settled"]
    assert [panel["run"]["converged"] for panel in build_scene(FIGURE_1)["panels"]] == [False, True]

    swinging, _ = watched(FIGURE_1.project, "B", tl.Taco(beta=0.001), tl.Mad())
    assert sum(kind == "flipped" for _, kind in swinging["events"]) == 23


def test_examples_and_new_graphs_start_with_a_beta_that_suits_them():
    assert {project.methods[0].beta for project in (*map(example, EXAMPLES), blank_project())} == {0.1}


@pytest.mark.parametrize("method", [tl.Taco(beta=0.05), tl.Taco(hold_sigma=True), tl.Taco(full=True), tl.Mad()])
def test_the_arrows_have_the_shares_of_the_inspectors_table(method):
    rng = np.random.default_rng(0)
    edges = [(a, b, rng.uniform(0.2, 3)) for a, b in nx.gnm_random_graph(12, 22, seed=0).edges]
    trace = tl.propagate(tl.Graph.from_edges(edges, range(13)), {0: "a", 1: "b", 2: "c"}, method, 6)
    for row in range(13):
        columns = rng.integers(3, size=7)
        assert_allclose(method.shares(trace, row, columns), Method.shares(method, trace, row, columns), atol=1e-12)
    assert method.shares(trace, 5, np.zeros(7, int))[1:].min() > 0


@pytest.mark.parametrize("focus", [None, "+"])
def test_colour_is_mu_size_is_sigma_and_thickness_is_the_weight_really_used(focus):
    project = replace(example("figure1"), view=View(focus=focus))
    scene, index = build_scene(run_project(project)), project.graph.index
    taco, mad = (panel["run"] for panel in scene["panels"])
    trace, a, b = FIGURE_1.traces[0], index["A"], index["B"]
    columns = [trace.classes.index("+")] if focus else [0, 1]
    edge = scene["graph"]["ends"].tolist().index([b, a])
    assert_allclose(taco["strength"][20, b] ** 2 * taco["full"], trace.scores[20, b, columns].max())
    assert_allclose(taco["size"][50, a], trace.sigma[50, a, columns].mean())
    used = 1 / trace.sigma[49, a, columns] + 1 / trace.sigma[49, b, columns]
    assert_allclose(taco["used"][50, edge], used.prod() ** (1 / len(columns)))
    assert mad["size"][0, [a, index["C"]]].round(1).tolist() == [2.0, 2.7]
    assert taco["sizeRange"][1] < 1, "step 0 must not set the scale"


def test_the_margin_is_a_choice_and_a_hub_shows_its_neighbours_votes():
    project = replace(example("torn_hub"), view=View(part="margin"))
    runs = run_project(project)
    run = build_scene(runs)["panels"][0]["run"]
    assert_allclose(run["strength"][-1] ** 2 * run["full"], runs.traces[0].margins(step=-1))
    votes = {
        project.graph.names[row]: counts.tolist() for row, counts in zip(run["hubs"], run["votes"][-1], strict=True)
    }
    assert votes == {"Torn hub": [4, 15], "Calm": [5, 0]}  # with X, which is −


def test_class_prior_normalisation_is_said_when_it_is_on():
    for name, said in (("figure1", "on"), ("torn_hub", "off")):
        for panel in build_scene(run_project(example(name)))["panels"]:
            assert panel["settings"].endswith(f"Class prior normalisation: {said}")


@pytest.mark.parametrize("name", ["B", "a1"])
def test_the_pseudocodes_numbers_follow_from_the_step_before(name):
    trace, graph, step = FIGURE_1.traces[0], FIGURE_1.project.graph, 6
    row, column = graph.index[name], trace.classes.index("+")
    mu, sigma, (others, w) = trace.scores[step - 1, :, column], trace.sigma[step - 1, :, column], graph.neighbours(row)
    lines = {line.part: line for line in trace.explain(name, "+", step=step).pseudocode}

    def result(part):
        digits, exponent = re.search(r"=([\d.]+)(?:\\times 10\^\{(-\d+)\})?$", lines[part].formula).groups()
        return float(f"{digits}e{exponent or 0}")

    seed = name == "a1"  # of the class −, so its label for + is 0
    d = w @ (mu[row] - mu[others]) ** 2 + seed * mu[row] ** 2
    k, p = w * (1 / sigma[row] + 1 / sigma[others]), seed * (1 / sigma[row] + 1)
    expected = [d, (0.1 + np.sqrt(0.01 + 2 * d)) / 2, k @ mu[others] / (k.sum() + p)]
    assert_allclose([result(part) for part in ("disagreement", "trust", "scores")], expected, rtol=1e-3)
    assert_allclose([lines["weights"].on_edges[other] for other in others], k)
    assert {line.part for line in FIGURE_1.traces[1].explain(name, "+").pseudocode} >= {"trust", "weights", "scores"}


def test_the_inspector_can_open_on_the_class_that_leads_at_any_step():
    project = example("karate")
    seeds = {name: name for name in project.graph.names[::5]}
    runs = run_project(replace(project, seeds=seeds, classes=tuple(seeds), truth={}, steps=8))
    for name in project.graph.names[1::4]:
        for panel in inspect_vertex(runs, name)["panels"]:
            assert all(panel["classes"][number]["pages"][step] for step, number in enumerate(panel["watch"]["leaders"]))


def test_the_runs_sent_ahead_are_those_that_the_edit_would_give():
    project = example("torn_hub")
    stops = panel_at_stops(run_project(project), 0, "gamma")
    assert len(stops) > 10
    for stop in stops[::5]:
        trace = tl.propagate(project.graph, project.seeds, replace(project.methods[0], gamma=stop["value"]), 40)
        assert_allclose(stop["panel"]["run"]["bestScore"][:, :, 0], trace.scores.max(axis=2))
        assert f"γ={stop['value']:g}," in stop["panel"]["settings"] and stop["watch"]["sources"]


def test_runs_sent_ahead_are_dropped_when_the_problem_changes():
    workspace = Workspace()
    workspace.open(example("torn_hub"))
    ids = [build_controls(workspace)["problem"]]
    for edit in (["configure", {"left": {"name": "taco", "alpha": 2}}], ["set_edge", "X", "Calm", 2]):
        workspace.edit(edit)
        ids.append(build_controls(workspace)["problem"])
    assert ids[0] == ids[1] != ids[2]


def test_a_panel_warns_when_one_class_takes_nearly_everything():
    graph = tl.Graph.from_edges([("hub", str(i)) for i in range(40)] + [("0", "far")])
    project = Project(
        graph, np.zeros((42, 2)), ("big", "small"), {"hub": "big", "far": "small"}, (tl.Taco(beta=0.001), tl.Mad())
    )
    warnings = [panel["run"]["warning"] for panel in build_scene(run_project(project))["panels"]]
    assert re.match(r"By step 10, “big” takes (98|100)% of the unlabelled vertices. .* try a larger β", warnings[0])
    assert "β" not in warnings[1] and "balancing" in warnings[1]
    deserved = replace(project, truth=dict.fromkeys(graph.names, "big"))
    for runs in (run_project(deserved), FIGURE_1):
        assert not any(panel["run"]["warning"] for panel in build_scene(runs)["panels"])


@pytest.mark.parametrize("name", METHODS)
def test_an_equation_loses_nothing_by_being_cut_into_pieces(name):
    from latex2mathml.converter import convert

    latex = METHODS[name].equation
    assert re.sub("<.*?>", "", mathml(latex)) == re.sub("<.*?>", "", convert(latex.replace(r"\bar", r"\overline")))


def test_no_sentence_on_torn_hub_leaves_the_answer_against_the_wider_arrow_unexplained():
    seen, _ = watched(example("torn_hub"), "X")
    against = [sentence for sentence in seen["reasons"][seen["events"][0][0] :] if "more to Torn hub" in sentence]
    assert against and all("Calm wins" in sentence for sentence in against)
    assert not any("51% each" in sentence for sentence in seen["reasons"])


def test_undo_brings_an_erased_vertex_back_with_its_pin():
    workspace = Workspace()
    workspace.open(example("torn_hub"))
    workspace.edit(["delete_vertex", "X"])
    assert workspace.view.pinned == ()
    workspace.undo()
    assert workspace.view.pinned == ("X",)
