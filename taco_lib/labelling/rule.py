"""Which decision rule turns scores into labels, and why."""

from dataclasses import dataclass

from taco_lib.core.errors import InputError
from taco_lib.core.method import Trace
from taco_lib.core.progress import Progress
from taco_lib.labelling.held_out import HeldOut

RULES = ("auto", "balance", "argmax")

# Balance presumes that the blank rows hold every class, which so few may well not.
_FEWEST_BLANK = 30
_FEWEST_BLANK_A_CLASS = 5
# A clear lead is this many standard deviations of a sign test.
_CLEAR_LEAD = 2.0


@dataclass(frozen=True)
class Rule:
    """How the graph's scores are read, and why. With a `graph_share` below 1, a linear classifier has the rest."""

    balance: bool
    why: str
    graph_share: float = 1.0

    @property
    def name(self) -> str:
        return "balance" if self.balance else "argmax"

    def __str__(self) -> str:
        return f"Decision rule: {self.name}, {self.why}."


def choose_rule(trace: Trace, held_out: HeldOut, asked: str = "auto", progress: Progress | None = None) -> Rule:
    """The rule that was asked for; for "auto", balance on a neighbour graph unless something speaks against it."""
    if asked not in RULES:
        raise InputError(f"There is no rule {asked!r}. Choose one of {', '.join(RULES)}.")
    problem, method = trace.problem, trace.method
    if method.signed:
        return Rule(False, f"because {method.title}'s scores can be negative, and cannot be balanced")
    if asked != "auto":
        return Rule(asked == "balance", "as you chose")
    if problem.graph.features is None:
        return Rule(False, "the default for a graph")
    if len(problem.classes) == 1:
        return Rule(False, "because there is only one class")
    in_reach = problem.reachable if method.needs == "graph" else True
    blank = int((in_reach & ~problem.seeded).sum())
    if blank < max(_FEWEST_BLANK, _FEWEST_BLANK_A_CLASS * len(problem.classes)):
        return Rule(False, f"because balance needs many blank rows, and there are too few ({blank:,})")

    mostly_labelled = blank < problem.seeded.sum()
    if not held_out.affordable:
        return Rule(True, "which was not tested against argmax on so large a graph")
    argmax, balance = (held_out.under(each, held_out.affordable, progress).right for each in (False, True))
    lead, spread = argmax.sum() - balance.sum(), (argmax != balance).sum() ** 0.5
    if lead > _CLEAR_LEAD * spread:
        return Rule(False, "because it did clearly better than balance on the given labels, when they were hidden")
    if mostly_labelled and lead >= -_CLEAR_LEAD * spread:
        return Rule(False, "because most rows have a label, and balance did not do clearly better on them")
    return Rule(True, "which keeps one class from taking everything")
