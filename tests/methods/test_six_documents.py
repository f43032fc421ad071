"""Joachims's six documents, of which the first and the last are labelled, under four weightings of their words."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfTransformer

from tests.methods.problems import run, text_like, unit_rows

# nuclear, physics, atom, pepper, basil, salt, and
COUNTS = np.array([list(row) for row in ("1000001", "1110001", "0010001", "0001101", "0001011", "0000111")], float)
VECTORS = {
    "counts": COUNTS,
    "unit": unit_rows(COUNTS),
    "idf": unit_rows(COUNTS * np.log(6 / COUNTS.sum(axis=0))),
    "smooth idf": TfidfTransformer().fit_transform(COUNTS).toarray(),
}
SEEDS = {0: "+", 5: "-"}


def signs(trace):
    return "".join(label or "0" for label in trace.labels())


@pytest.mark.parametrize(
    ("weighting", "svm", "mincut", "cut", "harmonic", "tsvm_objective"),
    [
        ("counts", "+++---", "+-----", 6, "++----", 1.090909),
        ("unit", "+++---", "+-----", 2.4319, "+++---", 2.811828),
        ("idf", "++0---", "+++---", 0, "+++---", 1.717754),
        ("smooth idf", "+++---", "+++---", 1.3197, "+++---", 2.036215),
    ],
)
def test_the_table(weighting, svm, mincut, cut, harmonic, tsvm_objective):
    graph = text_like(COUNTS, VECTORS[weighting])
    assert signs(run("svm", graph, SEEDS)) == svm
    assert signs(run("lp", graph, SEEDS, 200)) == harmonic
    cutting, transductive = run("mincut", graph, SEEDS), run("tsvm", graph, SEEDS)
    assert (signs(cutting), cutting.objective[-1]) == (mincut, pytest.approx(cut, abs=5e-5))
    assert (signs(transductive), transductive.objective[-1]) == ("+++---", pytest.approx(tsvm_objective, abs=1e-6))
    assert signs(run("sgt", graph, SEEDS)) == "+++---"


@pytest.mark.parametrize("weighting", ["unit", "idf", "smooth idf"])
@pytest.mark.parametrize("name", ["mincut", "lp", "sgt"])
def test_two_neighbours_each_give_the_intended_answer(name, weighting):
    likeness = VECTORS[weighting] @ VECTORS[weighting].T * (1 - np.eye(6))
    chosen = likeness * (likeness >= np.sort(likeness, axis=1)[:, [-2]])
    assert signs(run(name, np.maximum(chosen, chosen.T), SEEDS, 200)) == "+++---"
