"""Made-up texts whose right labels are known."""

import numpy as np

PETS = [
    "my cat sleeps on the sofa",
    "the cat purrs when it sleeps",
    "a cat and a kitten purr on the sofa",
    "the bank raised interest rates",
    "interest rates hit bank shares",
    "shares fell as the bank cut rates",
]


def topical_texts(sizes, length=12, seed=0, on_topic=0.5, topic_words=60):
    """(texts, labels): each class draws some words from a list of its own, and the rest from a common list."""
    rng = np.random.default_rng(seed)
    letters = np.array(list("abcdefghijklmnopqrtuvwxyz"))
    words = np.array(["".join(row) for row in rng.choice(letters, ((len(sizes) + 3) * topic_words, 6))])
    labels = np.repeat(np.arange(len(sizes)), sizes)
    shape = len(labels), length
    own = (labels[:, None] + 3) * topic_words + rng.integers(topic_words, size=shape)
    common = (3 * topic_words * rng.random(shape) ** 3).astype(int)
    return [" ".join(row) for row in words[np.where(rng.random(shape) < on_topic, own, common)]], labels.tolist()


def first_of_each(labels, count=1):
    return {row: label for row, label in enumerate(labels) if labels[:row].count(label) < count}


def share_right(labels, predicted):
    return np.mean([a == b for a, b in zip(labels, predicted, strict=True)])


def letter_embedder(texts):
    """A stand-in for a model: how often each of 64 hashed pairs of letters occurs."""
    vectors = np.zeros((len(texts), 64))
    for row, text in enumerate(texts):
        for a, b in zip(text, text[1:] + " ", strict=True):
            vectors[row, (31 * ord(a) + ord(b)) % 64] += 1
    return vectors


KINDS = [{}, {"features": "paper"}, {"features": "embeddings", "model": letter_embedder}]
