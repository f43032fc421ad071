"""The controlled random walk behind MAD and Adsorption: at each vertex it injects, continues or abandons."""

from dataclasses import dataclass

import numpy as np

from taco_lib.arrays import Floats
from taco_lib.methods.parameters import parameter
from taco_lib.problem import Problem
from taco_lib.sums import entropies


@dataclass(frozen=True, eq=False)
class Walk:
    """(n,) arrays: the entropy of each vertex's edges, and three probabilities that sum to 1."""

    entropy: Floats
    inject: Floats
    proceed: Floats
    abandon: Floats

    def facts(self, vertex: int) -> dict[str, float]:
        """One vertex's numbers, for an explanation."""
        return {
            "entropy": self.entropy[vertex],
            "inject": self.inject[vertex],
            "continue": self.proceed[vertex],
            "abandon": self.abandon[vertex],
        }


def beta_parameter() -> float:
    return parameter(
        2.0, "β of the walk", "A larger β mutes vertices with many edges less.", legal=(1.001, 1e6), slider=(1.1, 10)
    )


def variant_parameter() -> str:
    return parameter(
        "junto",
        "Variant",
        "Whose walk probabilities: the Junto toolkit's, Orbach's code's or the MAD paper's.",
        choices=("junto", "orbach", "paper"),
    )


def walk_probabilities(problem: Problem, beta: float, variant: str) -> Walk:
    """With H the entropy of a vertex's edge weights: c = ln β / ln(β + g(H)), and on seeds d = (1 − c)·√H.

    Junto takes H in bits and g(H) = H; Orbach's code, H in bits and g(H) = e^H; the paper, H in nats and e^H.
    A seed with one neighbour has H = 0, so it would never inject: Junto gives it c = 0.01 and d = 0.99.
    """
    entropy = entropies(problem.graph.adjacency) / (1.0 if variant == "paper" else np.log(2))
    proceed = np.log(beta) / np.log(beta + (entropy if variant == "junto" else np.exp(entropy)))
    inject = problem.seeded * (1 - proceed) * np.sqrt(entropy)
    if variant == "junto":
        lone = problem.seeded & (problem.graph.degrees <= 1)
        proceed[lone], inject[lone] = 0.01, 0.99
    total = np.maximum(proceed + inject, 1.0)
    proceed, inject = proceed / total, inject / total
    return Walk(entropy, inject, proceed, np.maximum(1 - proceed - inject, 0.0))
