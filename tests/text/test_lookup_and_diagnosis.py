import numpy as np
import pytest

import taco_lib as tl
from taco_lib.text import class_shares, collapse, diagnose, nearest_known, nearest_texts, shared_words
from tests.helpers import path_graph
from tests.text.samples import KINDS, PETS, topical_texts


def test_shared_words_come_rarest_first_with_their_forms():
    graph = tl.text_graph(PETS)
    assert shared_words(graph, 1, 2) == ["purrs/purr", "cat", "the"]
    assert shared_words(graph, 0, 1, limit=1) == ["sleeps"]
    assert shared_words(graph, 0, 4) == shared_words(path_graph(3), 0, 1) == []


def test_nearest_texts_come_nearest_first():
    graph = tl.Graph.from_edges([(0, 1, 0.2), (0, 2, 0.9), (0, 3, 0.5)])
    assert nearest_texts(graph, 0, limit=2) == [(2, 0.9), (3, 0.5)]


@pytest.mark.parametrize("kind", KINDS)
def test_new_texts_find_their_own_kind(kind):
    texts, _ = topical_texts([60, 60], 60, on_topic=0.8, topic_words=20)
    graph = tl.text_graph(texts[5:115], **kind)
    weights = nearest_known(graph, [texts[0], texts[119], texts[50], None, texts[0]], 4).toarray()
    assert (weights > 0).sum(axis=1).tolist() == [4, 4, 4, 0, 4]
    assert not weights[0, 55:].any() and not weights[1, :55].any() and weights[2].argmax() == 45
    np.testing.assert_allclose(nearest_known(graph, texts[:1], 4).toarray()[0], weights[4], atol=1e-5)


def test_a_new_text_needs_a_known_word_in_some_form():
    weights = nearest_known(tl.text_graph(PETS), ["kittens", "unknown asleep", ""], 1)
    assert weights.nonzero()[0].tolist() == [0] and weights.nonzero()[1].tolist() == [2]
    assert nearest_known(tl.text_graph(PETS), []).shape == (0, 6)
    with pytest.raises(tl.InputError, match="made of texts"):
        nearest_known(path_graph(3), ["a"])


def test_a_new_text_hears_all_copies_alike():
    assert nearest_known(tl.text_graph(["cat", "dog", "cat"]), ["a cat"]).toarray().tolist() == [[0.5, 0, 0.5]]


def test_the_diagnosis_names_every_text_out_of_reach():
    graph = tl.text_graph(["cat purrs", "cat naps", "cat eats", "bank rates", "bank loans", "", "zebra", "quartz"])
    diagnosis = diagnose(graph, {0: "cat", 7: "rock"})
    found = {finding.kind: finding.rows.tolist() for finding in diagnosis.findings}
    assert found == {"blank": [5], "isolated": [6], "idle seeds": [7], "out of reach": [3, 4]}
    assert all(finding.remedy for finding in diagnosis.findings)
    assert diagnosis.component_sizes.tolist() == [3, 2, 1, 1, 1]
    assert diagnosis.summary.startswith("8 vertices and 4 edges in 5 components. Degrees run from 0 to 2")
    assert [finding.rows.tolist() for finding in diagnose(graph).findings if finding.kind == "components"] == [[3, 4]]


def test_a_sound_graph_has_no_finding():
    assert diagnose(path_graph(5), {0: "a"}).findings == []
    assert diagnose(tl.Graph.from_edges([])).summary == "0 vertices and 0 edges in 0 components."


def test_a_collapse_is_reported_but_an_uneven_truth_is_not():
    assert "'a' took 98%" in collapse(["a", "a", "b"], ["a"] * 49 + ["b", None]).message
    assert collapse(["a"] * 19 + ["b"], ["a"] * 47 + ["b"] * 3) is None
    assert collapse(["a", "b"], ["a"] * 3) is None
    assert collapse(["a"], ["a"] * 50) is None
    assert class_shares(["a", "b"], ["a", "a", "a", "b", None]) == {"a": (0.5, 0.75), "b": (0.5, 0.25)}
