"""Letting only a fair number of a class's labels teach, where it was labelled far more thickly than the others.

After a search or the lasso, one class is known in all its variety and the others are not, so the graph and the
classifier both hand it too many of the blank rows. Many labels alone do not show this, since a large class has many.
What shows it is that the labelled rows are more like that class than the blank rows are, which cannot be so of a random
sample. Texts are compared by their words, which tell a class even where its rows are seldom neighbours.
"""

import numpy as np

from taco_lib.core.problem import Problem
from taco_lib.labelling.held_out import text_numbers
from taco_lib.labelling.scales import reference_rows
from taco_lib.numerics.arrays import Floats, Ints, Mask
from taco_lib.text import TextFeatures

_FEWEST_LABELS = 11  # More than stand in for a class's keywords.
_FEWEST_TEACHERS = 3
_LOPSIDED = 2  # times the labels that the class should have
_BEYOND_CHANCE = 2  # standard errors
_OUTSIDE = 0.15  # A label lies outside its class's crowd with this share of the usual labelled neighbours.


def evened(problem: Problem, blank: Ints | None = None) -> Problem:
    """The problem with a fair number of seeds in each crowded class; the same object if no class is crowded.

    The seeds are compared with the `blank` rows, by default an even spread of those without a label.
    """
    graph, sizes = problem.graph, problem.given.sum(axis=0)
    if not (lopsided := _lopsided(problem)):
        return problem
    blank = reference_rows(problem) if blank is None else blank
    rows = np.union1d(np.flatnonzero(problem.seeded), blank)
    given, thin = problem.given[rows], np.delete(problem.given[rows], lopsided, axis=1).any(axis=1)
    # For each of these rows, the share of its edge weight that leads to the seeds of each class.
    near = graph.adjacency[rows] @ problem.given / np.maximum(graph.strengths[rows, None], 1e-30)
    like = _by_words(graph.features, rows, given) if isinstance(graph.features, TextFeatures) else near
    linked = graph.degrees[rows] > 0  # An empty row has no neighbours, and is seldom labelled.
    fair = {c: _fair_number(given[linked], c, near[linked, c], like[linked, c], thin[linked]) for c in lopsided}
    crowded = [column for column, number in fair.items() if _LOPSIDED * number < sizes[column]]
    if not crowded:
        return problem
    teaches = np.delete(problem.given, crowded, axis=1).sum(axis=1) > 0
    others = np.delete(sizes, crowded)
    for column in crowded:
        own = given[:, column] > 0
        # The fair number was found beside all other seeds, of which those of crowded classes will go.
        wanted = fair[column] * others.sum() / (sizes.sum() - sizes[column])
        # A crowd in one corner hides how much of the class is left, so it keeps a usual number unless it is used up.
        usual = others.mean() * (1 - near[own, column].mean())
        count = round(max(min(max(wanted, usual), others.max()), _FEWEST_TEACHERS))
        teaches[_teachers(problem, rows[own], near[own, column], like[own, column], count)] = True
    if teaches.sum() == problem.seeded.sum():
        return problem
    # One crowd can hide a smaller one.
    return evened(Problem(graph, problem.classes, problem.given * teaches[:, None]), blank)


def _lopsided(problem: Problem) -> list[int]:
    """The classes with far more seeds than the median of the others, or than any other if most rows have a label."""
    sizes, seeded = problem.given.sum(axis=0), problem.seeded
    if len(sizes) < 2:
        return []
    usual = 0.0 if seeded.mean() > 0.5 else 0.5
    return [
        column
        for column, size in enumerate(sizes)
        if size >= _FEWEST_LABELS and size > _LOPSIDED * np.quantile(np.delete(sizes, column), usual, method="lower")
    ]


def _by_words(features: TextFeatures, rows: Ints, given: Floats) -> Floats:
    """(rows, m) how much more like each class's seeds each row is than like the blank rows, leaving itself out."""
    vectors, texts = features.classifier_features, features.distinct[rows]
    assert vectors.terms is not None
    sets = (np.column_stack([given, ~given.any(axis=1)]) * (texts >= 0)[:, None]).astype(np.float32)
    sums = np.zeros(sets.shape)
    for part in (part[texts] for part in (vectors.terms, vectors.dense) if part is not None):
        sums += part @ (part.T @ sets) - (part * part).sum(axis=1)[:, None] * sets
    means = sums / np.maximum(sets.sum(axis=0) - sets, 1)
    return means[:, :-1] - means[:, -1:]


def _fair_number(given: Floats, column: int, near: Floats, like: Floats, thin: Mask) -> float:
    """How many seeds would give the class the share that it has of the blank rows; infinite if its own may be random.

    The blank rows are a mixture of this class and the rest, so their mean of `like` tells that share. `thin`
    marks the seeds of the classes that have few.
    """
    seeded, own = given.any(axis=1), given[:, column] > 0
    blank, rest = ~seeded, seeded & ~own
    if not (own.any() and rest.any() and blank.any()):
        return np.inf
    error = like.std() * np.sqrt(2 / seeded.sum() + 2 / blank.sum())  # A pair counts at both ends.
    if like[seeded].mean() - like[blank].mean() <= _BEYOND_CHANCE * error:
        return np.inf
    if np.median(like[own]) <= like[blank].mean():  # Most of its seeds stand alone.
        return np.inf
    lead, noise = near[thin].mean() - near[blank].mean(), near[thin].std() / thin.sum() ** 0.5
    if lead > max(near[blank].mean(), _BEYOND_CHANCE * noise):  # A whole region was labelled, in all its classes.
        return np.inf
    above, below = like[blank].mean() - like[rest].mean(), like[own].mean() - like[blank].mean()
    return float(rest.sum() * max(above, 0) / below) if below > 0 else np.inf


def _teachers(problem: Problem, rows: Ints, near: Floats, like: Floats, count: int) -> Ints:
    """Some of a class's seeds, at random from its more typical half.

    Up to half lie outside its crowd, where they stand for the rest of it.
    """
    graph = problem.graph
    chance = np.random.RandomState(0).permutation(2 * len(graph))[text_numbers(graph)[rows]]
    order = np.lexsort((chance, like < np.median(like)))
    rows, outside = rows[order], near[order] < _OUTSIDE * near.mean()
    first = outside & (np.cumsum(outside) <= count / 2)
    return np.concatenate([rows[first], rows[~first]])[:count]
