"""Findings, close-ups, chains and reasons on random graphs, each against a plain computation of what it says."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import taco_lib as tl
from taco_lib.player.chain import strongest_chain
from taco_lib.player.close_up import close_up, close_ups
from taco_lib.player.findings import Findings
from taco_lib.player.reasons import why_distrusted
from taco_lib.player.scene import build_scene
from taco_lib.player.watch import watch
from taco_lib.project.model import Project
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example


def random_runs(seed, size=90, **settings):
    """Three noisy communities with weights, whose truth is known."""
    rng = np.random.default_rng(seed)
    blocks = nx.planted_partition_graph(3, size // 3, min(18 / size, 0.8), 4 / size, seed=seed)
    edges = [(f"v{a}", f"v{b}", rng.uniform(0.3, 2)) for a, b in blocks.edges]
    graph = tl.Graph.from_edges(edges, [f"v{row}" for row in range(size)])
    truth = {name: "abc"[3 * row // size] for row, name in enumerate(graph.names)}
    seeds = {name: truth[name] for name in graph.names[:: size // 6]}
    methods = tl.Taco(beta=[0.1, 0.01, 0.001][seed % 3]), tl.Mad()
    settings = {"methods": methods, "truth": truth, "rule": ["argmax", "balance"][seed % 2]} | settings
    return run_project(Project(graph, rng.random((size, 2)), tuple("abc"), seeds, **settings))


def check_reason(words, panel_run, row, step, column, listener=-1):
    """TACO's reason, against the inspector's own table of D and the votes that are drawn."""
    trace = panel_run.trace
    table = trace.method.explain(trace, row, step - 1, column).tables[1]
    part = dict(zip(table.rows, table.values[:, -1] / table.total, strict=True))
    gap = dict(zip(table.rows, table.values[:, 1], strict=True))
    labels = trace.labels(panel_run.balance, step=step)
    votes = {other: labels[other] for other in trace.graph.neighbours(row)[0] if other != listener and labels[other]}
    top = max(part, key=part.get)
    if words == "its neighbours disagree":
        assert len(set(votes.values())) > 1
        assert sum(part[other] for other, vote in votes.items() if vote != labels[row]) >= 0.5 - 1e-9
    elif words.startswith("it is a seed"):
        assert part["its own seed"] >= 0.5 - 1e-9
    elif found := re.fullmatch(r"(a seed beside it|one neighbour) has a (much stronger|higher|lower) score", words):
        own = trace.scores[step - 2, row, column]
        assert part[top] >= 0.5 - 1e-9 and trace.problem.seeded[top] == (found[1] != "one neighbour")
        assert {"much stronger": -gap[top] > own / 2, "higher": gap[top] < 0, "lower": gap[top] > 0}[found[2]]
    elif words.startswith("a few neighbours"):
        few = sorted(part.keys() - {"its own seed"}, key=part.get)[-3:]
        assert part[top] < 0.5 + 1e-9 <= sum(part[other] for other in few) + 2e-9
        assert ("stronger" in words) == all(-gap[other] > trace.scores[step - 2, row, column] / 2 for other in few)
    else:
        degree = trace.graph.degrees[row]
        assert part[top] < 0.5 + 1e-9
        assert words in (
            f"differences in score add up over its {degree} edges",
            "its score differs from its neighbours’",
        )
    return words.split()[1]


@pytest.mark.parametrize("seed", range(6))
def test_every_callout_agrees_with_the_numbers_and_the_votes(seed):
    runs, checked = random_runs(seed, size=18, steps=6), 0
    graph = runs.project.graph
    for panel_run in runs.panels:
        trace = panel_run.trace
        for row, name in enumerate(graph.names):
            seen = watch(runs.project, panel_run, name)
            for step, (said, tags) in list(enumerate(zip(seen["reasons"], seen["tags"], strict=True)))[1:]:
                column = int(seen["leaders"][step])
                share = dict(zip(seen["sources"], seen["shares"][step], strict=True))
                told = re.findall(r"(v\d+) \(([\d.]+)%\)", said)
                assert all(abs(100 * share[other] - float(number)) <= 0.5 for other, number in told)
                assert len({number for _, number in told}) == len(told)
                for other, tag, cause in tags:
                    if tag != "trusted less":
                        continue
                    rival = graph.index[next(each for each, _ in told if each != other)]
                    distrust = trace.method.distrust(trace, step - 1)[:, column if trace.sigma is not None else 0]
                    assert distrust[graph.index[other]] > distrust[rival]
                    if cause == "it has more edges":
                        assert graph.degrees[graph.index[other]] > graph.degrees[rival]
                    elif cause and trace.sigma is not None:
                        checked += bool(check_reason(cause, panel_run, graph.index[other], step, column, row))
    assert checked


def test_each_kind_of_reason_occurs_and_is_true():
    kinds = Counter()
    for seed in range(3):
        taco = random_runs(seed).panels[0]
        for row in range(90):
            for step in (4, 10):
                column = int(taco.trace.scores[step - 1, row].argmax())
                if words := why_distrusted(taco, row, step, column).words:
                    kinds[check_reason(words, taco, row, step, column)] += 1
    assert kinds.keys() >= {"neighbours", "is", "seed", "neighbour", "few", "in"}


def test_nobody_in_figure_1_says_that_the_neighbours_of_c_disagree():
    runs = run_project(example("figure1"))
    for name in runs.project.graph.names:
        seen = watch(runs.project, runs.panels[0], name, worded=[100])
        assert all(other == "A" for other, _, cause in seen["tags"][-1] if cause == "its neighbours disagree")
    assert (
        watch(runs.project, runs.panels[0], "B")["withoutSigma"] == "With confidence off it would get the same answer."
    )
    torn = run_project(example("torn_hub"))
    assert watch(torn.project, torn.panels[0], "X")["withoutSigma"] == "With confidence off it would be “+”."


@pytest.mark.parametrize("seed", range(4))
def test_the_heavier_side_wins(seed):
    for runs in (random_runs(seed, size=18), run_project(example("figure1"))):
        for panel_run in runs.panels:
            for name in runs.project.graph.names[seed::4]:
                row, seen = runs.project.graph.index[name], watch(runs.project, panel_run, name, worded=())
                for step in np.flatnonzero(panel_run.codes[:, row] >= 0) if name not in runs.project.seeds else ():
                    assert seen["leaders"][step] == panel_run.codes[step, row] and seen["pulls"][step].sum() > 0


@pytest.mark.parametrize("seed", range(4))
def test_the_lists_and_the_summary_are_what_two_more_runs_say(seed):
    runs = random_runs(seed)
    project, balance, found = runs.project, runs.balance, build_scene(runs)["findings"]
    graph, taco = project.graph, project.methods[0]
    traces = [tl.propagate(graph, project.seeds, each) for each in (taco, tl.Mad(), replace(taco, hold_sigma=True))]
    own, mad, held = (dict(zip(graph.names, trace.labels(balance), strict=True)) for trace in traces)
    voice, mad_voice = (dict(zip(graph.names, trace.voice(), strict=True)) for trace in traces[:2])
    blank = [name for name in graph.names if name not in project.seeds]
    hubs = [name for name in blank if graph.degrees[graph.index[name]] >= np.quantile(graph.degrees, 0.9)]
    muted, trusted, changed, differing = found["lists"]

    assert [row["name"] for row in muted["rows"]] == sorted((h for h in hubs if voice[h] < 0.97), key=voice.get)[:8]
    assert all(row["name"] in hubs and voice[row["name"]] > 1 > mad_voice[row["name"]] for row in trusted["rows"])
    for listed, other in ((changed, held), (differing, mad)):
        names = [name for name in blank if own[name] and other[name] and own[name] != other[name]]
        assert listed["count"] == len(names) and {row["name"] for row in listed["rows"]} <= set(names)
        for row in listed["rows"]:
            truth = project.truth[row["name"]]
            assert row.get("good") == {own[row["name"]]: True, other[row["name"]]: False}.get(truth)
    fixed, broken = (
        sum(a[n] == project.truth[n] != b[n] for n in blank if b[n]) for a, b in ((own, held), (held, own))
    )
    assert f"it fixes {fixed} and breaks {broken}" in found["summary"] or "none of the" in found["summary"]
    last = traces[0].labels(balance, step=-1)
    for row in (row for each in found["lists"] for row in each["rows"]):
        name, others = row["name"], graph.neighbours(graph.index[row["name"]])[0]
        assert {"abc"[number]: count for number, count in row["votes"]} == Counter(last[other] for other in others)
        assert ["abc"[number] for number in row["answers"]] == [own[name], mad[name]]
        assert_allclose(row["voices"], [voice[name], mad_voice[name]])


def test_the_summary_says_when_confidence_did_nothing_or_cannot_be_judged():
    assert "no telling" in Findings.of(random_runs(2, truth={})).summary
    assert (
        "none of the 84 answers"
        in Findings.of(random_runs(0, methods=(tl.Taco(beta=1e6, alpha=1e6), tl.Mad()))).summary
    )
    assert Findings.of(random_runs(0, methods=(tl.Mad(), tl.Mad()))) is None
    assert Findings.of(run_project(example("figure1"))) is None


def test_the_findings_stay_when_confidence_is_switched_off():
    on = random_runs(1)
    off = random_runs(1, methods=(replace(on.project.methods[0], hold_sigma=True), tl.Mad()))
    assert build_scene(on)["findings"]["lists"] == build_scene(off)["findings"]["lists"]
    assert_allclose(close_up(off, "v7")["panels"][0]["voices"], 1)


@pytest.mark.parametrize("seed", range(4))
def test_a_close_up_shows_the_run(seed):
    runs = random_runs(seed)
    for shown in close_ups(runs)[:6]:
        row = runs.project.graph.index[shown["name"]]
        for panel, panel_run in zip(shown["panels"], runs.panels, strict=True):
            trace, steps = panel_run.trace, np.flatnonzero(panel["answers"] >= 0)
            assert_allclose(panel["voices"], [trace.voice(step)[row] for step in range(11)])
            assert (panel["counts"].sum(axis=1) == shown["degree"]).all()
            assert (panel["added"][steps].argmax(axis=1) == panel["answers"][steps]).all()
            for voice, said in zip(panel["voices"], panel["reasons"], strict=True):
                assert ("muted" in said, "trusted more" in said) == (voice < 0.97, voice > 1.03)
            chain = [runs.project.graph.index[link["name"]] for link in panel["chain"]]
            assert chain[-1] == row and panel["chain"][0]["seed"] == panel["final"]
            assert all(trace.graph.adjacency[a, b] for a, b in pairwise(chain))


@pytest.mark.parametrize("seed", range(4))
def test_no_chain_is_stronger_than_the_strongest(seed):
    for trace in random_runs(seed, size=12, steps=4).traces:

        def chains(row, step, trace=trace):
            """Every way back to a seed of the first class, with its part of the score, by the inspector's tables."""
            if trace.problem.given[row, 0]:
                return [(1.0, [(row, step)])]
            table = trace.method.explain(trace, row, step, 0).tables[0] if step else None
            adds = zip(table.rows, table.values[:, -1], strict=True) if table else ()
            return [
                (part * added / table.total, [*chain, (row, step)])
                for other, added in adds
                if added > 0
                for part, chain in chains(other, step - 1)
            ]

        for row in range(12):
            assert strongest_chain(trace, row, 4, 0) == max(chains(row, 4), default=(0, []))[1]


def test_a_text_is_called_by_its_first_words():
    runs = random_runs(1)
    names = [str(row + 1) for row in range(90)]
    seeds = {names[runs.project.graph.index[name]]: label for name, label in runs.project.seeds.items()}
    texts = [f"Words of\ntext {'x' * row}" for row in range(90)]
    project = replace(runs.project, graph=replace(runs.project.graph, names=names), seeds=seeds, truth={}, texts=texts)
    runs = run_project(project)
    scene = build_scene(runs)
    said = [stage["caption"] for stage in scene["findings"]["tour"]] + scene["captions"]
    said += [row["title"] for each in scene["findings"]["lists"] for row in each["rows"]]
    said += watch(project, runs.panels[0], "5")["reasons"]
    assert "Words of text" in said[1] and not re.search(r"[Vv]ertex \d", " ".join(said))


def test_a_swinging_vertex_is_marked_with_its_answer():
    graph = tl.Graph.from_edges(pairwise("abcdef"))
    project = Project(graph, np.zeros((6, 2)), ("r", "b"), {"a": "r", "f": "b"}, (tl.Taco(beta=0.001), tl.Mad()))
    run = build_scene(run_project(project))["panels"][0]["run"]
    assert run["answer"][-1].tolist() == [0, 0, 1, 0, 1, 1] and run["final"].tolist() == [0, 0, 0, 1, 1, 1]
    assert np.flatnonzero(run["swings"]).tolist() == [2, 3]


@pytest.mark.parametrize(
    ("shape", "said"),
    [
        (nx.star_graph(69), "67 get a label only with confidence on."),
        (nx.path_graph(70), "Confidence changes none of the 19 answers here."),  # v0, and nine from each end
    ],
)
def test_the_summary_counts_only_vertices_that_get_a_label(shape, said):
    graph = tl.Graph.from_edges([(f"v{a}", f"v{b}") for a, b in shape.edges])
    project = Project(graph, np.zeros((70, 2)), ("a", "b"), {"v1": "a", "v2": "a", "v69": "b"}, steps=10)
    assert Findings.of(run_project(project)).summary == said
