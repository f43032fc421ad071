"""Exports and replays hold the very figures of the results, and a user's text stays text."""

import csv
import io
import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import stats

from taco_lib.evaluation.experiment import run_experiment
from taco_lib.evaluation.exports import comparison_rows, to_csv, to_json, to_latex
from taco_lib.evaluation.protocol import PRESETS, Protocol
from taco_lib.project.from_experiment import replay
from taco_lib.project.runs import run_project
from taco_lib.ui.experiments import charts

PROTOCOL = Protocol(("mad", "am"), seeds_per_run=6, curve=(3,), draws=4, ks=(3, 8))


@pytest.fixture(scope="module")
def results(pets):
    return run_experiment(pets, PROTOCOL, workers=1)


def test_json_is_consistent_in_itself(results):
    document = json.loads(to_json(results))
    mad, am = document["results"]["mad"], document["results"]["am"]
    confusion = np.array(mad["confusion"])
    assert mad["acc"] == pytest.approx(np.mean(mad["draws"]["acc"]))
    assert mad["acc"] == pytest.approx(100 * confusion.trace() / confusion.sum())
    assert mad["prbep"] == pytest.approx(np.mean(mad["class_prbep"]))
    assert confusion.sum() == 4 * document["data"]["test_size"] == 4 * 45
    assert mad["chosen"] == max(mad["grid"], key=lambda cell: cell["m_acc"])["setting"]
    assert list(document["curve"]) == ["3", "6"] and document["curve"]["6"]["am"]["mrr"] == am["mrr"]
    (pair,) = document["paired_tests"]["acc"]
    assert pair["p"] == pytest.approx(stats.ttest_rel(mad["draws"]["acc"], am["draws"]["acc"]).pvalue)
    assert pair["difference"] == pytest.approx(mad["acc"] - am["acc"])
    assert document["data"]["classes"] == results.data.classes


def test_the_verdict_names_the_better_method(results):
    mad = results.main["mad"]
    worse = [replace(run, metrics={"acc": run.metrics["acc"] - 0.2 - n / 100}) for n, run in enumerate(mad.runs)]
    for runs, verdict in ((worse, "AM is better"), (mad.runs, "no clear difference")):
        outcomes = {"mad": replace(mad, runs=runs), "am": replace(results.main["am"], runs=mad.runs)}
        assert comparison_rows(replace(results, outcomes={6: outcomes}), "acc")[1][-1] == verdict


def test_csv_has_every_draw(results):
    rows = list(csv.DictReader(io.StringIO(to_csv(results))))
    assert len(rows) == 2 * 2 * 6
    row = next(row for row in rows if (row["seeds"], row["method"], row["metric"]) == ("3", "am", "m_mrr"))
    assert float(row["draw_4"]) == pytest.approx(results.outcomes[3]["am"].values("m_mrr")[3], abs=1e-4)


def test_latex_keeps_names_as_text(results):
    table = to_latex(results)
    assert r"PRBEP of \$x\$ \& \textless{}b\textgreater{} & " in table
    assert "PRBEP of {*}{*}a{*}{*} {[}b{]} & " in table
    assert r"\caption{50\% of \textbackslash{}input\{a\}\_\#: " in table and r"95\% intervals" in table
    assert f"${results.main['am'].mean('acc'):.1f} \\pm " in table


def test_a_class_that_is_never_scored_has_no_figure(pets):
    lone = replace(pets, labels=["lone", *pets.labels[1:]])
    results = run_experiment(lone, replace(PROTOCOL, curve=(), tune_by="none", ks=(8,)), workers=1)
    assert json.loads(to_json(results))["results"]["am"]["class_prbep"][3] is None
    assert r"PRBEP of lone & -- & -- \\" in to_latex(results)
    assert np.isnan(charts.confusion_chart(results.main["am"], lone.classes).data[0].z[3]).all()


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", ["pets", "karate"])
def test_a_replay_has_the_score_of_its_draw(request, name, preset):
    data = request.getfixturevalue(name)
    protocol = replace(PRESETS[preset], methods=("taco", "am"), seeds_per_run=6, draws=3, ks=(8,))
    results = run_experiment(data, protocol, workers=1)
    for method, number in product(protocol.methods, (1, 2, 3)):
        runs = run_project(project := replay(results, method, 6, number))
        played, score = runs.traces[0], results.main[method].values("acc")[number - 1]
        labels = played.labels(runs.balance, step=None if protocol.mean_of_two else -1)
        found = dict(zip(project.graph.names, labels, strict=True))
        assert 100 * np.mean([found[vertex] == label for vertex, label in project.truth.items()]) == pytest.approx(
            score
        )
        assert f"{score:.1f}% right" in project.note and played.method == results.main[method].setting.method


def test_charts_show_the_results_and_names_as_text(results):
    am = results.main["am"]
    assert charts.means_chart(results).data[1].y[2] == am.mean("m_acc")
    assert charts.curve_chart(results, "mrr").data[1].y == (results.outcomes[3]["am"].mean("mrr"), am.mean("mrr"))
    confusion = charts.confusion_chart(am, results.data.classes)
    assert np.sum(confusion.data[0].z, axis=1) == pytest.approx(100)
    assert "<b>" not in "".join(confusion.layout.yaxis.ticktext)
    for up, rows in (("K", 2), (None, 1)):
        grid = charts.grid_chart(am, "m_acc", "μ", up)
        values, frame = np.array(grid.data[0].z), grid.layout.shapes[0]
        assert values.shape == (rows, 7)
        assert values[round(frame.y0 + 0.5), round(frame.x0 + 0.5)] == values.max() == am.grid[am.setting]["m_acc"]
