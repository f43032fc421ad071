"""Letting only a fair number of a class's labels teach, where it was labelled far more thickly than the others.

After a search or the lasso, one class is known in all its variety and the others are not, so the graph and the
classifier both hand it too many of the blank rows. Many labels alone do not show this, since a large class has many.
What shows it is that the labelled rows have more neighbours with that label than the blank rows have, which cannot be
so of a random sample.
"""

import numpy as np

from taco_lib.core.problem import Problem
from taco_lib.labelling.held_out import text_numbers
from taco_lib.numerics.arrays import Floats, Ints, Mask

_FEWEST_LABELS = 11  # More than stand in for a class's keywords.
_FEWEST_TEACHERS = 3
_LOPSIDED = 2  # times the labels that the class should have
_BEYOND_CHANCE = 2  # standard errors
_OUTSIDE = 0.15  # A label lies outside its class's crowd with this share of the usual labelled neighbours.


def evened(problem: Problem) -> Problem:
    """The problem with a fair number of seeds in each crowded class; the same object if no class is crowded."""
    graph, sizes = problem.graph, problem.given.sum(axis=0)
    lopsided, strengths = _lopsided(problem), np.maximum(graph.strengths, 1e-30)
    thin = np.delete(problem.given, lopsided, axis=1).sum(axis=1) > 0
    # For each vertex, the share of its edge weight that leads to the seeds of the class.
    near = {column: graph.adjacency @ problem.given[:, column] / strengths for column in lopsided}
    fair = {column: _fair_number(problem, column, near[column], thin) for column in lopsided}
    crowded = [column for column, number in fair.items() if _LOPSIDED * number < sizes[column]]
    if not crowded:
        return problem
    teaches = np.delete(problem.given, crowded, axis=1).sum(axis=1) > 0
    others = np.delete(sizes, crowded)
    for column in crowded:
        rows = np.flatnonzero(problem.given[:, column])
        # The fair number was found beside all other seeds, of which those of crowded classes will go.
        wanted = fair[column] * others.sum() / (sizes.sum() - sizes[column])
        # A crowd in one corner hides how much of the class is left, so it keeps a usual number unless it is used up.
        usual = others.mean() * (1 - near[column][rows].mean())
        count = round(max(min(max(wanted, usual), others.max()), _FEWEST_TEACHERS))
        teaches[_teachers(problem, rows, near[column][rows], count)] = True
    if teaches.sum() == problem.seeded.sum():
        return problem
    # One crowd can hide a smaller one.
    return evened(Problem(graph, problem.classes, problem.given * teaches[:, None]))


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


def _fair_number(problem: Problem, column: int, near: Floats, thin: Mask) -> float:
    """How many seeds would give the class the share that it has of the blank rows; infinite if its own may be random.

    The blank rows are a mixture of this class and the rest, so their mean of `near` tells that share. `thin`
    marks the seeds of the classes that have few.
    """
    linked = problem.graph.degrees > 0  # An empty row has no neighbours, and is seldom labelled.
    seeded, blank, own = problem.seeded & linked, ~problem.seeded & linked, (problem.given[:, column] > 0) & linked
    rest = seeded & ~own
    if not (own.any() and rest.any() and blank.any()):
        return np.inf
    error = near[linked].std() * np.sqrt(2 / seeded.sum() + 2 / blank.sum())  # Edges count at both ends.
    if near[seeded].mean() - near[blank].mean() <= _BEYOND_CHANCE * error:
        return np.inf
    if np.median(near[own]) <= near[blank].mean():  # Most of its seeds stand alone.
        return np.inf
    lead, noise = near[thin].mean() - near[blank].mean(), near[thin].std() / thin.sum() ** 0.5
    if lead > max(near[blank].mean(), _BEYOND_CHANCE * noise):  # A whole region was labelled, in all its classes.
        return np.inf
    above, below = near[blank].mean() - near[rest].mean(), near[own].mean() - near[blank].mean()
    return float(rest.sum() * max(above, 0) / below) if below > 0 else np.inf


def _teachers(problem: Problem, rows: Ints, near: Floats, count: int) -> Ints:
    """Some of a class's seeds, at random. Up to half lie outside its crowd, where they stand for the rest of it."""
    graph = problem.graph
    order = np.argsort(np.random.RandomState(0).permutation(2 * len(graph))[text_numbers(graph)[rows]], kind="stable")
    rows, outside = rows[order], near[order] < _OUTSIDE * near.mean()
    first = outside & (np.cumsum(outside) <= count / 2)
    return np.concatenate([rows[first], rows[~first]])[:count]
