"""The first stage: texts to features."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.arrays import Ints
from taco_lib.errors import InputError
from taco_lib.graph import Features
from taco_lib.text.embeddings import Model
from taco_lib.text.progress import Progress, stage
from taco_lib.text.words import as_texts, count_words, wording

FEATURE_KINDS = ("tfidf", "paper", "embeddings")


@dataclass(frozen=True, eq=False, kw_only=True)
class TextFeatures(Features):
    words: list[str]
    distinct: Ints


def text_features(
    texts: Iterable[Any],
    *,
    features: str = "tfidf",
    second: Iterable[Any] | None = None,
    model: Model = None,
    progress: Progress | None = None,
) -> TextFeatures:
    from sklearn.feature_extraction.text import TfidfTransformer

    if features not in FEATURE_KINDS:
        raise InputError("Unknown features.")
    columns = [[wording(t) for t in as_texts(c)] for c in (texts, second) if c is not None]
    both = [" ".join(filter(None, row)) for row in zip(*columns)]
    counts, words = count_words(both)
    number = {w: i for i, w in enumerate(sorted(set(both) - {""}))}
    stage(progress)(1, "Counting words")
    vectors = sparse.csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(counts))
    views = tuple(count_words(c)[0] for c in columns) if second is not None else ()
    return TextFeatures(vectors, counts, views, words=words, distinct=np.array([number.get(w, -1) for w in both]))
