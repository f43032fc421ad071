"""The protocol against a literal version of it, and its checkpoint."""

import json
from dataclasses import replace
from itertools import product

import networkx as nx
import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import balanced_accuracy_score

import taco_lib as tl
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.experiment import run_experiment
from taco_lib.evaluation.exports import to_json
from taco_lib.evaluation.metrics import measure_run
from taco_lib.evaluation.protocol import PRESETS, Protocol, Setting, Task
from taco_lib.evaluation.statistics import half_width, holm, paired_p
from taco_lib.evaluation.time_left import TimeLeft
from taco_lib.methods import METHODS
from taco_lib.project.from_experiment import replay

SMALL = Protocol(("mad", "am"), seeds_per_run=4, draws=4, ks=(3, 8))


def test_the_defaults_are_the_papers(pets):
    paper = Protocol()
    assert paper == PRESETS["paper"]
    assert (paper.draws, paper.tuning_draws, paper.features, paper.balance) == (20, 1, "paper", False)
    assert (paper.steps, paper.stop_below, paper.mean_of_two) == (9, 1e-4, False)
    assert [len(paper.grid(name, pets)) for name in ("taco", "mad", "am")] == [4 * 108, 4 * 49, 4 * 35]
    assert {setting.k for setting in paper.grid("taco", pets)} == {100, 500, 1000, 2000}
    assert paper.fitted(pets).ks == (65,)


@pytest.mark.parametrize("tuning_draws", [1, 2])
def test_it_equals_the_protocol_written_out(pets, tuning_draws):
    graphs = {k: tl.text_graph(pets.texts, k, features="paper") for k in (3, 8)}

    def score(k, mu, nu, number):
        draw = pets.draw(4, number, 0)
        assert not set(draw.seeds) & set(draw.rows) and min(*draw.seeds, *draw.rows) >= 6 and len(draw.rows) == 45
        trace = tl.propagate(graphs[k], draw.seeds, tl.make_method("am", mu=mu, nu=nu), 9)
        settled = (step for step in range(2, 9) if ((trace.scores[step] - trace.scores[step - 1]) ** 2).sum() < 1e-4)
        found = trace.labels(step=next(settled, 9))
        right = [pets.labels[row] if found[row] == pets.labels[row] else "wrong" for row in draw.rows]
        with pytest.warns(UserWarning, match="not in y_true"):
            return 100 * balanced_accuracy_score([pets.labels[row] for row in draw.rows], right)

    grid = product((3, 8), (1e-8, 1e-4, 0.01, 0.1, 1, 10, 100), (1e-8, 1e-6, 1e-4, 0.01, 0.1))
    best = max(grid, key=lambda cell: round(sum(score(*cell, -number) for number in range(tuning_draws)), 9))
    outcome = run_experiment(pets, replace(SMALL, methods=("am",), tuning_draws=tuning_draws), workers=1).main["am"]
    assert outcome.setting.values == dict(zip(("k", "mu", "nu"), best, strict=True))
    assert outcome.values("m_acc") == pytest.approx([score(*best, number) for number in (1, 2, 3, 4)])


def test_stopping_early_scores_the_first_step_that_changes_little(karate):
    protocol = Protocol(("taco", "am"), seeds_per_run=2, tune_by="none", draws=2, steps=60, stop_below=1e-2)
    results, draw = run_experiment(karate, protocol, workers=1), karate.draw(2, 1, 0)
    for name, outcome in results.main.items():
        trace = tl.propagate(karate.graph, draw.seeds, tl.make_method(name), 60)
        changes = (np.diff(trace.scores, axis=0) ** 2).sum(axis=(1, 2))
        step = 2 + int(np.argmax(changes[1:] < 1e-2))
        assert 2 < step < 60 and replay(results, name, 2, 1).steps == step
        assert outcome.runs[0].metrics == measure_run(trace, draw.rows, draw.truth, step=step).metrics
    first = run_experiment(karate, replace(protocol, stop_below=1, methods=("taco",)), workers=1)
    assert first.main["taco"].mean("coverage") < results.main["taco"].mean("coverage")


def test_the_table_depends_on_the_random_seed_and_not_on_the_workers(pets):
    alone = to_json(run_experiment(pets, SMALL, workers=1))
    assert alone == to_json(run_experiment(pets, SMALL, workers=2))
    other = to_json(run_experiment(pets, replace(SMALL, random_seed=1), workers=1))
    assert json.loads(alone)["results"] != json.loads(other)["results"]


def test_the_products_defaults_are_those_of_the_library(pets, karate):
    product_defaults = replace(PRESETS["product"], methods=("taco",), seeds_per_run=4, draws=2)
    for data, graph, balance in ((pets, tl.text_graph(pets.texts), True), (karate, karate.graph, False)):
        draw = data.draw(4, 1, 0)
        found = tl.propagate(graph, draw.seeds).labels(balance)
        expected = 100 * np.mean([found[row] == data.labels[row] for row in draw.rows])
        results = run_experiment(data, product_defaults, workers=1)
        assert results.protocol.balance is balance and not results.main["taco"].grid
        assert results.main["taco"].values("acc")[0] == pytest.approx(expected)
        assert results.main["taco"].setting.values["beta"] == tl.propagate(graph, draw.seeds).method.beta


@pytest.mark.parametrize("preset", ["quick", "product"])
def test_only_the_papers_protocol_depends_on_whether_the_last_step_is_odd(preset):
    two_mode = nx.disjoint_union(*[nx.complete_bipartite_graph(6, 6)] * 2)
    two_mode.add_edges_from([(0, 18), (6, 12)])
    data = Dataset(list("a" * 12 + "b" * 12), graph=tl.Graph.from_networkx(two_mode))

    def worst_draws(preset):
        protocol = replace(PRESETS[preset], methods=("spreading",), seeds_per_run=2, tune_by="none", stop_below=0)
        runs = (run_experiment(data, replace(protocol, steps=steps), workers=1) for steps in (5, 6))
        return [results.main["spreading"].values("acc").min() for results in runs]

    assert worst_draws(preset) == [100, 100] and min(worst_draws("paper")) < 100


def test_the_mean_of_two_steps_is_taken_where_the_run_stops(karate):
    protocol = Protocol(("taco",), 2, tune_by="none", draws=2, steps=60, stop_below=1e-2, mean_of_two=True)
    results, draw = run_experiment(karate, protocol, workers=1), karate.draw(2, 1, 0)
    steps = replay(results, "taco", 2, 1).steps
    expected = measure_run(tl.propagate(karate.graph, draw.seeds, steps=steps), draw.rows, draw.truth)
    assert steps < 60 and results.main["taco"].runs[0].metrics == expected.metrics


def test_every_method_runs_and_every_cell_of_its_grid_is_legal(pets):
    two_views = replace(pets, second=[text[::-1] for text in pets.texts])
    protocol = Protocol(tuple(METHODS), seeds_per_run=9, tune_by="none", ks=(8,), draws=2)
    assert all(outcome.mean("coverage") > 0 for outcome in run_experiment(two_views, protocol, workers=1).main.values())
    for name, method in METHODS.items():
        ks = {setting.k for setting in SMALL.grid(name, pets)}
        assert ks == ({3, 8} if method.needs == "graph" else {3})


def test_a_method_that_cannot_run_is_refused_before_any_work(karate, runs):
    needy = next(name for name, method in METHODS.items() if method.needs != "graph")
    with pytest.raises(tl.InputError, match="choose a method that works on the graph"):
        run_experiment(karate, Protocol(("taco", needy)), workers=1)
    assert not runs


def test_a_stopped_run_resumes_even_after_a_torn_line(karate, tmp_path, runs):
    path = tmp_path / "runs.jsonl"

    def stop(share, doing):
        if len(runs) == 30:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_experiment(karate, SMALL, workers=1, checkpoint=path, progress=stop)
    path.write_bytes(path.read_bytes()[:-20])
    shares = []
    resumed = run_experiment(karate, SMALL, workers=1, checkpoint=path, progress=lambda share, _: shares.append(share))
    assert len(runs) == 49 + 35 + 8 + 1
    assert shares == sorted(shares) and shares[0] == 29 / 92 and shares[-1] == 1
    runs.clear()
    run_experiment(karate, replace(SMALL, tune_by="prbep"), workers=1, checkpoint=path)
    assert len(runs) <= 8, "the two tuning metrics share their tuning runs"
    assert to_json(resumed) == to_json(run_experiment(karate, SMALL, workers=1))


@pytest.mark.parametrize("change", [{"random_seed": 1}, {"balance": True}, {"features": "tfidf"}, {}])
def test_a_checkpoint_of_anything_else_is_refused_and_kept(pets, tmp_path, change):
    path, quick = tmp_path / "runs.jsonl", replace(SMALL, tune_by="none", ks=(3,))
    run_experiment(pets, quick, workers=1, checkpoint=path)
    before = path.read_bytes()
    data = pets if change else replace(pets, texts=["other words", *pets.texts[1:]])
    with pytest.raises(tl.InputError, match="checkpoint of other data"):
        run_experiment(data, replace(quick, **change), workers=1, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("change", [{"steps": 3}, {"stop_below": 0.1}, {"mean_of_two": True}])
def test_stopping_rules_share_a_checkpoint_and_only_the_runs_that_ignore_them(karate, tmp_path, runs, change):
    path, first = tmp_path / "runs.jsonl", Protocol(("lp", "poisson"), seeds_per_run=2, draws=2)
    for protocol in (first, replace(first, **change), first):
        shared = run_experiment(karate, protocol, workers=1, checkpoint=path)
    assert sorted(method.name for _, _, method, _ in runs) == ["lp"] * 4 + ["poisson"] * 2
    assert to_json(shared) == to_json(run_experiment(karate, first, workers=1))


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"id,text\n\xff", "is not a checkpoint"), (b'{"format":"taco-lab checkpoint","version":3}', "another version")],
)
def test_another_file_is_not_taken_for_a_checkpoint(karate, tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(tl.InputError, match=message):
        run_experiment(karate, SMALL, workers=1, checkpoint=tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == content


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"methods": ()}, "No method"),
        ({"methods": ("tacos",)}, "no method 'tacos'"),
        ({"seeds_per_run": 2}, "from 3 to 59, not 2"),
        ({"curve": (60,)}, "from 3 to 59, not 60"),
        ({"ks": (0,)}, "K must be"),
        ({"stop_below": float("nan")}, "stop below"),
        ({"beta": 1}, "chooses β itself"),
        ({"methods": ("taco",), "tune_by": "none", "ks": (3,), "beta": -1}, "beta must be"),
        ({"draws": 1}, "scored draws"),
        ({"random_seed": -1}, "random seed"),
        ({"tune_by": "luck"}, "no tuning by"),
        ({"tune_by": "none"}, "several values of K"),
    ],
)
def test_bad_settings_are_named(pets, change, message):
    with pytest.raises(tl.InputError, match=message):
        replace(SMALL, **change).fitted(pets)


@pytest.mark.parametrize(("labels", "message"), [("aaa", "have 1"), ([None] * 3, "have 0"), ("abc", "single label")])
def test_data_with_nothing_to_score_are_refused(labels, message):
    with pytest.raises(tl.InputError, match=message):
        Dataset(labels, ["one", "two", "three"])


def test_statistics_equal_scipys():
    a, b = np.random.default_rng(0).normal([[0.0], [0.4]], size=(2, 20))
    test = stats.ttest_rel(a, b)
    assert paired_p(a - b) == pytest.approx(test.pvalue)
    assert half_width(a - b) == pytest.approx(np.ptp(test.confidence_interval()) / 2)
    assert (paired_p(np.zeros(5)), paired_p(np.ones(5))) == (1, stats.binomtest(5, 5).pvalue)
    assert holm([0.03, 0.01, 0.04, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_time_left_allows_for_larger_graphs_and_not_for_starting_up(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("taco_lib.evaluation.time_left.time.monotonic", lambda: clock[0])
    small, large = (Task(Setting(tl.Mad(), k), 4, 0, "") for k in (75, 275))
    pace = TimeLeft(5)
    pace.plan([small] * 4 + [large])
    for seconds in (30, 2, 4):
        clock[0] += seconds
        pace.finished(small)
    assert pace.report("Tuning") == (3 / 5, "Tuning: 3 of 5 runs, about 12 s left")
