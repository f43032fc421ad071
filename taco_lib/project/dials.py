"""X between a calm vertex and a hub, whose number of neighbours and of dissenters two dials set.

Nothing about the dials is stored. A project has them for as long as its drawing is exactly that of one of their stops.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.project.model import Project

DEGREES = (8, 16, 24, 32, 48, 64)
SPLITS = ("none", "1 in 8", "1 in 4", "3 in 8", "half")  # Each one's number is how many eighths disagree.
X, CALM, HUB = NAMED = ("X", "Calm", "Hub")
MINUS, PLUS = CLASSES = ("−", "+")
_CALM_SEEDS = 4


@cache
def hub_drawing(degree: int, dissenters: int) -> Project:
    """All weights are 1. The calm vertex's seeds are “−”, and the hub's are “+” but for the dissenters."""
    calm, leaves = [f"c{i + 1}" for i in range(_CALM_SEEDS)], [f"h{i + 1}" for i in range(degree)]
    edges = [(X, CALM), (X, HUB), *((CALM, name) for name in calm), *((HUB, name) for name in leaves)]
    seeds = dict.fromkeys(calm + leaves[:dissenters], MINUS) | dict.fromkeys(leaves[dissenters:], PLUS)
    around_calm, around_hub = np.linspace(-0.9, 0.9, _CALM_SEEDS), np.linspace(-2.2, 2.2, degree)
    reach = 1 - 0.16 * (np.arange(degree) % 2) * (degree > 32)  # Many leaves stand in two rows.
    positions = [
        np.array([(0.0, 0.0), (-130, 0), (170, 0)]),
        np.column_stack([-130 - 80 * np.cos(around_calm), 80 * np.sin(around_calm)]),
        np.column_stack([170 + 160 * reach * np.cos(around_hub), 105 * reach * np.sin(around_hub)]),
    ]
    return Project(Graph.from_edges(edges), np.vstack(positions).round(1), CLASSES, seeds, named=NAMED)


def turn_dials(project: Project, degree: int, eighths: int) -> Project:
    """The hub gets so many neighbours, of which so many eighths disagree. All else stays."""
    if dials_of(project) is None or degree not in DEGREES or eighths not in range(len(SPLITS)):
        raise InputError("The dials have no such stop on this graph. Open their example again.")
    drawn = hub_drawing(degree, degree * eighths // 8)
    return replace(project, graph=drawn.graph, positions=drawn.positions, seeds=drawn.seeds)


def dials_of(project: Project) -> tuple[int, int] | None:
    """The degree and the eighths at which they stand, if the project has them."""
    degree = len(project.graph) - len(NAMED) - _CALM_SEEDS
    if degree not in DEGREES or project.truth or project.texts or project.named != NAMED:
        return None
    for eighths in range(len(SPLITS)):
        drawn = hub_drawing(degree, degree * eighths // 8)
        if (project.seeds, project.graph.names) == (drawn.seeds, drawn.graph.names):
            same_edges = not (project.graph.adjacency != drawn.graph.adjacency).nnz
            return (degree, eighths) if same_edges and np.array_equal(project.positions, drawn.positions) else None
    return None
