"""One update of TACO or MAD as an exercise: its givens, the right values, and those of the usual slips.

A seed's label is one more neighbour, at weight 1, as it is in the explanation's table.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from taco_lib.core.explanation import Explanation
from taco_lib.core.method import Method, Trace
from taco_lib.methods.mad import Mad
from taco_lib.methods.taco import Taco
from taco_lib.numerics.arrays import Floats

MOST_NEIGHBOURS = 6
_NO_WEIGHT = "Multiply by the edge's weight w."
_ONE_END = "Both ends of the edge count. You have used only one."
_NO_SEED = "This vertex is a seed, so the row of its own label counts too."


def why_no_exercise(method: Method, neighbours: int) -> str:
    """Empty if there is one."""
    if type(method) not in (Taco, Mad):
        return f"There are exercises for TACO and MAD, but none for {method.title}."
    if isinstance(method, Taco) and (method.full or method.solver != "jacobi"):
        return "An exercise follows equations 12 and 13. Turn off full covariance and the alternating solver."
    if not 0 < neighbours <= MOST_NEIGHBOURS:
        return f"This vertex has {neighbours:,} neighbours. To work by hand, choose one with 1 to {MOST_NEIGHBOURS}."
    return ""


def exercise(trace: Trace, vertex: int, step: int, column: int, explanation: Explanation) -> dict[str, Any]:
    """From step 1 on, unless `why_no_exercise` has a reason. It is `Exercise` in js/exercise/types.js."""
    table = explanation.tables[0]
    names = [str(trace.graph.names[row]) for row in table.rows if not isinstance(row, str)]
    names += ["its label"] * bool(trace.problem.seeded[vertex])
    columns = dict(zip(table.columns, table.values[: len(names)].T, strict=True))
    build = _taco if isinstance(trace.method, Taco) else _mad
    return {"names": names, **build(trace, (step, vertex, column), explanation, columns)}


def _taco(trace: Any, at: tuple[int, int, int], told: Explanation, run: dict[str, Floats]) -> dict[str, Any]:
    step, vertex, column = at
    w, sigma, mu = _rounded([run["weight"], run["σ"], run["score"]])
    own = [told.facts["its μ before"], told.facts["its σ before"], trace.method.alpha, trace.method.beta]
    own_mu, own_sigma, alpha, beta = own = _rounded(own).tolist()
    others, seed = trace.graph.neighbours(vertex)[0], trace.problem.seeded[vertex]
    is_edge, gaps = np.arange(len(w)) < len(others), own_mu - mu
    new_own, new = trace.sigma[at], np.append(trace.sigma[step, others, column], sigma[len(others) :])

    d, k = w @ gaps**2, w * (1 / own_sigma + 1 / sigma)
    d_slips = {
        "Square each difference.": [w @ gaps, -w @ gaps, w @ abs(gaps)],
        _NO_WEIGHT: [gaps @ gaps],
        "Square only the difference, not the weight.": [w**2 @ gaps**2],
        _NO_SEED: [(w * is_edge) @ gaps**2],
    }
    root = np.sqrt(beta**2 + 2 * alpha * d)
    sigma_slips = {
        "Take the square root.": [(beta + root**2) / (2 * alpha)],
        "Under the root, β is squared.": [(beta + np.sqrt(beta + 2 * alpha * d)) / (2 * alpha)],
        "Divide the whole sum by 2α.": [beta + root, beta + root / (2 * alpha), (beta + root) / 2 * alpha],
    }
    k_slips = {
        _NO_WEIGHT: [k / w],
        "Use the old σ, from the table. The new one is for the next step.": [
            w * (1 / new_own + 1 / sigma),
            w * (1 / new_own + 1 / new),
        ],
        _ONE_END: [w / own_sigma, w / sigma],
        "Add the trusts, 1/σ, not the doubts.": [w * (own_sigma + sigma), w / (own_sigma + sigma)],
    }
    total = told.tables[-1].total
    doubts = [new_own, *_carried(Taco(alpha, beta).uncertainty, d, total)]
    parts = [
        _part("disagreement", "D", r"D=\sum_j w_j(\mu-\mu_j)^2", [total, d], d_slips),
        _part("trust", "new σ", r"\sigma^{\mathrm{new}}=(\beta+√(\beta^2+2\alpha D))/2\alpha", doubts, sigma_slips),
        _part("weights", "k", r"k_j=w_j(1/\sigma+1/\sigma_j)", [run["used"], k], k_slips),
        _average("new μ", r"\mu^{\mathrm{new}}=\frac{\sum_j k_j\mu_j}{\sum_j k_j}", trace, at, run, k),
    ]
    return {
        "own": dict(zip("μσαβ", own, strict=True)),
        "columns": {"w": w.tolist(), "μ": mu.tolist(), "σ": sigma.tolist()},
        "remark": "Its own label counts as one more neighbour, whose σ is γ." if seed else "",
        "parts": parts[2:] if trace.method.hold_sigma else parts,
    }


def _mad(trace: Any, at: tuple[int, int, int], told: Explanation, run: dict[str, Floats]) -> dict[str, Any]:
    method, seed = trace.method, trace.problem.seeded[at[1]]
    w, cont, score = _rounded([run["weight"], run["cont"], run["score"]])
    own = [told.facts["continue"], method.mu2, method.mu3, told.facts["inject"], method.mu1]
    own_cont, mu2, mu3, inject, mu1 = own = _rounded(own).tolist()

    def with_seed(edges: Floats) -> Floats:
        return np.where(np.isnan(cont), mu1 * inject, edges)

    k = with_seed(mu2 * w * (own_cont + cont))
    slips = {
        _NO_WEIGHT: [k / w],
        "Multiply by μ2.": [with_seed(w * (own_cont + cont))],
        _ONE_END: [with_seed(mu2 * w * own_cont), with_seed(mu2 * w * cont)],
    }
    return {
        "own": dict(zip(["cont", "μ2", "μ3", *["inj", "μ1"] * bool(seed)], own, strict=False)),
        "columns": {"w": w.tolist(), "F": score.tolist(), "cont": cont[~np.isnan(cont)].tolist()},
        "remark": "Its own label counts as one more neighbour, whose k is μ1 times inj." if seed else "",
        "parts": [
            _part("weights", "k", r"k_j=\mu_2w_j(\mathrm{cont}+\mathrm{cont}_j)", [run["used"], k], slips),
            _average("new F", r"F^{\mathrm{new}}=\frac{\sum_j k_jF_j}{\sum_j k_j+\mu_3}", trace, at, run, k, mu3),
        ],
    }


def _average(
    name: str, formula: str, trace: Trace, at: tuple[int, int, int], run: dict[str, Floats], k: Floats, mu3: float = 0
) -> dict[str, Any]:
    w, scores = _rounded([run["weight"], run["score"]])

    def mean(weights: Floats, more: float = mu3) -> float:
        return float(weights @ scores / (weights.sum() + more or 1))

    slips = {
        "Divide by the sum of the weights k.": [k @ scores, k @ scores / len(k)],
        _NO_SEED: [mean(k * (np.arange(len(k)) < trace.graph.degrees[at[1]]))],
        "Add μ3 to the sum that you divide by.": [mean(k, 0)],
        "Weigh each score by its k.": [mean(w), scores.mean()],
    }
    return _part("scores", name, formula, [trace.scores[at], *_carried(mean, k, run["used"])], slips)


def _carried(work: Callable[[Any], Any], by_hand: Any, of_run: Any) -> list[Any]:
    """A reader goes on with their own result of the part before, perhaps rounded, or with the run's as it is shown."""
    return [work(by_hand), work(_rounded(by_hand, 3)), work(_rounded(of_run))]


def _part(part: str, name: str, formula: str, right: list[Any], slips: dict[str, list[Any]]) -> dict[str, Any]:
    """Each value is a number, or has one for each row. The first of `right` is the run's."""
    hints = [hint for hint, values in slips.items() for _ in values]
    wrong = _rounded([value for values in slips.values() for value in values]).reshape(len(hints), -1).T
    correct = np.vstack([_rounded(right, digits).reshape(len(right), -1) for digits in (4, 3)]).T
    blanks = [
        {
            "right": list(dict.fromkeys(good)),
            "slips": [(value, hint) for value, hint in zip(bad, hints, strict=True) if value not in good],
        }
        for good, bad in zip(correct.tolist(), wrong.tolist(), strict=True)
    ]
    return {"part": part, "name": name, "formula": formula, "blanks": blanks}


def _rounded(values: Any, digits: int = 4) -> Floats:
    """To significant digits. The player shows four."""
    return np.reshape([float(f"{value:.{digits}g}") for value in np.ravel(values).tolist()], np.shape(values))
