"""A subclass that replaces one of TACO's equations must not show the paper's words and working as its own."""

from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.explanation import Explanation
from taco_lib.core.method import Method, Trace
from taco_lib.core.problem import Problem
from taco_lib.methods import taco_explanation


def disown_the_paper(variant: type[Method], taco: type[Method]) -> None:
    """Give the variant neutral members in place of those that it inherits and that are no longer true of it."""

    def inherits(name: str) -> bool:
        return getattr(variant, name) is getattr(taco, name)

    if inherits("run") and inherits("update") and inherits("uncertainty"):
        return
    neutral: dict[str, Any] = {
        "title": variant.__name__,
        "summary": "is a variant of TACO",
        "citation": f"A variant of {taco.citation}",
        "equation": r"(\mu,\sigma)\gets\mathrm{update}(\mu,\sigma)",
        "has_equation_13": False,
        "describe": _describe,
        "objective": Method.objective,
    }
    if not (inherits("run") and inherits("update")):  # It may do anything in a step.
        neutral |= {"explain": _explain, "shares": Method.shares, "heeds_trust": False}
    if not inherits("update"):
        neutral["check"] = _check
    for name in filter(inherits, neutral):
        setattr(variant, name, neutral[name])


def _describe(method: Any) -> str:
    return "with σ held at 1, trusts every vertex alike" if method.hold_sigma else str(method.summary)


def _explain(method: Method, trace: Trace, vertex: int, step: int, column: int) -> Explanation:
    return taco_explanation.of_own_update(trace, (vertex, step, column))


def _check(method: Any, problem: Problem) -> None:
    if method.full or method.solver != "jacobi":
        raise InputError(
            f"{method.title} has an update of its own, which full covariance and the alternating solver would "
            "not use. Turn those off."
        )
