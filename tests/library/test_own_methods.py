"""`register`, `--plugin`, and variants of TACO."""

import json
import sys
from contextlib import closing

import numpy as np
import pytest
from numpy.testing import assert_allclose

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.evaluation import Dataset, Protocol, run_experiment
from taco_lib.evaluation.workers import Workers
from taco_lib.methods import registry
from taco_lib.methods.base import Method, Run
from taco_lib.methods.parameters import parameter
from taco_lib.project.runs import run_project, settings_text
from taco_lib.storage.project_file import read_project
from tests.helpers import path_graph
from tests.methods.test_contract import check_whole

PLUGIN = """
from __future__ import annotations
import taco_lib as tl
from taco_lib.methods.parameters import parameter

class Damped(tl.Taco):
    name = "damped"
    inertia: float = parameter(0.5, "Inertia", "The share of the old score that stays.", legal=(0, 1))

    def update(self, problem, y, mu, sigma):
        new_mu, new_sigma = super().update(problem, y, mu, sigma)
        return self.inertia * mu + (1 - self.inertia) * new_mu, new_sigma
"""
PATH, ENDS = path_graph(6), {0: "a", 5: "b"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Holds the plugin."""
    (tmp_path / "json.py").write_text(PLUGIN)  # Its name is also that of a module which is in use.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "_plugins", {})
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


def project_naming(name):
    edges = [["a", "b"], ["b", "c"]]
    return json.dumps({"version": 1, "edges": edges, "seeds": {"a": "x"}, "methods": [{"name": name}] * 2}).encode()


def shown(trace):
    explanation = trace.explain(1, "a")
    assert not explanation.pseudocode and not trace.explain(1, "a", step=0).pseudocode
    return " ".join([explanation.sentence, *explanation.equations, trace.method.equation, trace.method.describe()])


@pytest.mark.parametrize("settings", [{}, {"full": True}, {"solver": "alternating"}])
def test_a_variant_of_equation_13_is_used_and_not_shown_as_the_papers(settings):
    @tl.register
    class Linear(tl.Taco):
        name = "linear"

        def uncertainty(self, disagreement):
            return self.beta + disagreement

    trace = tl.propagate(PATH, ENDS, tl.make_method("linear", **settings))
    if not settings:
        assert_allclose(trace.sigma[-1, 1, 0], 0.1 + (np.diff(trace.scores[-2, :3, 0]) ** 2).sum())
    assert not any(words in shown(trace) for words in (r"\beta", "eq. 13", "eq. 11", tl.Taco.equation, tl.Taco.summary))
    assert trace.objective is None and (Linear.title, Linear.citation[:12]) == ("Linear", "A variant of")
    assert (tl.propagate(PATH, ENDS, Linear(hold_sigma=True, **settings)).sigma.round(9) == 1).all()
    check_whole(trace)


def test_a_variant_of_the_whole_update():
    registry.load_plugin("json.py")
    assert_allclose(*(tl.propagate(PATH, ENDS, m).scores for m in (tl.make_method("damped", inertia=0), tl.Taco())))
    trace = tl.propagate(PATH, ENDS, tl.make_method("damped", beta=1), 1000, tol=1e-9)
    assert trace.converged and trace.scores[1, 0, 0] == 0.25 and r"\frac" not in shown(trace)
    check_whole(trace)
    with pytest.raises(tl.InputError, match="would not use"):
        tl.propagate(PATH, ENDS, tl.make_method("damped", full=True))


@pytest.mark.parametrize("place", [0, 2])
def test_a_plugin_brings_its_method_and_options_to_the_command(folder, place):
    (folder / "edges.csv").write_text("source,target\na,b\nb,c\nc,d\n")
    (folder / "seeds.csv").write_text("vertex,label\na,x\nd,y\n")
    for inertia, labels in (("0.5", 4), ("1", 2)):
        words = ["label", "edges.csv", "--seeds=seeds.csv", "--method=damped", "--inertia", inertia, f"-o{labels}.csv"]
        assert main([*words[:place], "--plugin", "json.py", *words[place:]]) == 0
        assert (folder / f"{labels}.csv").read_text(encoding="utf-8").count(",none,") == 4 - labels


def test_a_name_with_capitals_reaches_an_experiment(folder, capsys):
    (folder / "mine.py").write_text(PLUGIN.replace('"damped"', '"myTaco"'))
    (folder / "edges.csv").write_text("source,target\n" + "".join(f"{i},{i + 1}\n" for i in range(11)))
    (folder / "truth.csv").write_text("vertex,label\n" + "".join(f"{i},{'ab'[i // 6]}\n" for i in range(12)))
    options = "--methods=LP,myTaco --seeds-per-run=2 --draws=2 --tune-by=none --workers=1 --checkpoint=runs.jsonl"
    assert main(f"experiment edges.csv --seeds=truth.csv --plugin=mine.py {options}".split()) == 0
    assert "Label propagation − Damped" in capsys.readouterr().out


def test_workers_know_plugins_as_they_were_read_and_classes_that_no_file_holds(folder):
    registry.load_plugin("json.py")
    (folder / "json.py").unlink()
    tl.register(type("Held", (tl.Taco,), {"name": "held", "uncertainty": lambda self, d: 1 + 0 * d}))
    data = Dataset(list("aaaaaabbbbbb"), graph=path_graph(12))
    protocol = Protocol(methods=("damped", "held"), seeds_per_run=2, draws=2, tune_by="none")
    with closing(Workers(1, background=True)) as workers:
        run_experiment(data, protocol, workers=workers, checkpoint="there.jsonl")
        for name in protocol.methods:
            assert workers.call(read_project, project_naming(name)).methods[0].name == name
    run_experiment(data, protocol, workers=1, checkpoint="here.jsonl")
    here, there = (sorted((folder / f"{where}.jsonl").read_text().splitlines()) for where in ("here", "there"))
    assert here == there and len(here) == 5


def test_a_checkpoint_is_not_believed_once_the_code_has_changed(folder):
    data = Dataset(list("aaaaaabbbbbb"), graph=path_graph(12))
    protocol, lines = Protocol(methods=("damped", "lp"), seeds_per_run=2, draws=2, tune_by="none"), []
    for source in (PLUGIN, PLUGIN, PLUGIN.replace(", new_sigma\n", ", 2 * new_sigma\n")):
        (folder / "json.py").write_text(source)
        registry._plugins.clear()
        registry.load_plugin("json.py")
        run_experiment(data, protocol, workers=1, checkpoint="runs.jsonl")
        lines.append((folder / "runs.jsonl").read_text().count("\n"))
    assert lines == [4, 4, 6]


@pytest.mark.parametrize("name", ["damped", "json.py", "json:Damped"])
def test_a_project_loads_no_code(name):
    with pytest.raises(tl.InputError, match="--plugin"):
        read_project(project_naming(name))
    assert not registry._plugins


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "cannot be read"),
        ("import taco_lib", "has no method"),
        ("def (", "SyntaxError"),
        ("\nimport nothing_like_it", "mine.py, line 2: ModuleNotFoundError"),
        (PLUGIN.replace('"damped"', '"mad"'), "a built-in method's"),
        (PLUGIN.replace('"damped"', '"a, b"'), "a name of one word"),
        (PLUGIN.replace("legal=(0, 1)", "legal=(1, 2)"), "inertia must be"),
        (PLUGIN + "    plain: int = 1", "plain is no parameter"),
        (PLUGIN.replace("tl.Taco", "tl.Taco.__base__"), "lacks explain and run"),
    ],
    ids=range(9),
)
def test_a_slip_in_a_plugin_gets_one_message(folder, capsys, source, message):
    if source:
        (folder / "mine.py").write_text(source)
    assert main(["--plugin=mine.py", "label", "--help"]) == 2
    assert message in (said := capsys.readouterr().err) and said.count("\n") == 1


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (lambda given: given.nothing, "test_own_methods.py, line"),
        (lambda given: Run(given), "(steps + 1, 3, 1)"),
        (lambda given: Run(given[None] * np.nan), "NaN"),
        (lambda given: Run(-given[None]), "signed = True"),
    ],
)
def test_a_slip_in_a_run_is_told_in_its_panel(run, message):
    @tl.register
    class Slip(Method):
        name, explain = "slip", None
        size: int = parameter(1, "Size", "Unused.", legal=(0, 1))

        def run(self, problem, steps):
            return run(problem.given)

    assert message in run_project(read_project(project_naming("slip"))).panels[0].refusal


def test_a_heading_gives_a_variant_s_own_number():
    registry.load_plugin("json.py")
    assert settings_text(tl.make_method("damped", beta=1)).endswith("γ=1, Inertia=0.5")
