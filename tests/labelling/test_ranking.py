"""With labels of one class, the ranking is cut about where the class ends, or not at all."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import taco_lib as tl
from taco_lib.core.review import NO_CUT, UNLIKE
from taco_lib.labelling import label
from taco_lib.player.final_map import map_labels
from taco_lib.project.runs import REASONS
from tests.labelling.test_page import opened


@pytest.mark.parametrize("topic", ["computers", "cooking", "gardening", "travel"])
def test_ten_examples_find_about_the_rest_of_their_class(sample, graph, topic):
    own, vectors, records = np.equal(sample.labels, topic), graph.features.vectors, []
    for draw in range(10):
        examples = np.random.default_rng(draw).choice(np.flatnonzero(own), 10, replace=False)
        answers = label(graph, dict.fromkeys(examples.tolist(), topic)).answers
        blank, kept, cosines = ~answers.given, answers.inferred, vectors @ vectors[examples].sum(axis=0)
        ours, centroid = (average_precision_score(own[blank], each[blank]) for each in (answers.margins, cosines))
        assert ours > 0.75
        if kept.any():
            records.append((kept.sum(), own[kept].mean(), kept[own & blank].mean(), ours - centroid))
            assert answers.margins[kept].min() > answers.margins[answers.missing].max()
            assert set(answers.reviews) == {"", UNLIKE}
    assert len(records) >= 9
    kept, precision, recall, lead = np.mean(records, axis=0)
    assert 50 < kept < 80 and precision > 0.8 and recall > 0.75 and lead > 0  # 65 are right.


def test_examples_with_nothing_in_common_give_no_row_their_class():
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{word}" for word in rng.integers(100, size=8)) for _ in range(400)]
    result = label(tl.text_graph(texts), dict.fromkeys(range(10), "any"))
    assert result.answers.reasons[10:] == result.answers.reviews[10:] == [NO_CUT] * 390
    assert result.answers.gaps() == [f"390 rows were left blank ({NO_CUT})."]
    assert result.label_new(texts[10:20]).labels == [None] * 10
    assert "No other row got it" in result.findings()[0].message
    assert result.audit(dict.fromkeys(result.sample(20), "other")).summary


@pytest.mark.parametrize("copies", [0, 3])
def test_a_single_example_ranks_the_rows_and_claims_no_cut(sample, copies):
    texts = [*sample.texts, *[sample.texts[1]] * copies]
    answers = label(tl.text_graph(texts), dict.fromkeys([1, *range(300, len(texts))], "cooking")).answers
    assert not answers.inferred.any()
    assert np.equal(sample.labels, "cooking")[np.argsort(-answers.margins[:300])[:30]].mean() > 0.8


def test_the_map_says_why_a_ranking_without_a_cut_is_blank(rows):
    runs = opened([rows[0], *((text, "cooking" * (row == 1)) for row, (text, _) in enumerate(rows[1:]))]).runs
    codes = map_labels(runs)["answers"].tolist()
    assert [REASONS[-code][0] if code < 0 else None for code in codes] == runs.answers.reasons


@pytest.mark.parametrize("examples", [[0], [0, 1], [6], [0, 6], range(7)])
def test_examples_on_an_island_or_without_a_word_give_finite_margins(examples):
    texts = ["cats purr", "cats nap", "cats purr loudly", "dogs bark", "dogs fetch", "young dogs bark", ""]
    answers = label(tl.text_graph(texts), dict.fromkeys(examples, "cats")).answers
    assert ((answers.margins >= 0) & (answers.margins <= 1)).all() and not answers.inferred[3:].any()
