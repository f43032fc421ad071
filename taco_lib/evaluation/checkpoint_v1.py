"""Reading a checkpoint of version 1. Its digest held the stopping rule, and its runs named a method by its class."""

import hashlib
import re
from itertools import product

from taco_lib.core.limits import MAX_STEPS
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.protocol import AUTHORS_STOP, Protocol

_RUN = re.compile(
    r"(?P<kind>\S+?)\((?P<values>.*)\)(?P<own> \[(?P<name>\S+) \w+\])? (?P<draw>k=\S+ seeds=\d+ draw=\S+)"
)
_NAMES = {"RandomWalk": "walk", "NbEm": "nb-em"}  # Every other built-in method's name is its class's, in lower case.
_WITHOUT_STEPS = {"poisson", "mincut", "sgt", "eigenmap", "diffusion", "tsvm", "cotrain", "svm", "nb"}


def stopping_rule(digest: object, data: Dataset, protocol: Protocol) -> str | None:
    """The rule that is hidden in a digest of these data and settings, or None if the digest is of anything else."""
    for stop_below, steps in product({0.0, AUTHORS_STOP, protocol.stop_below}, range(1, MAX_STEPS + 1)):
        settings = [protocol.features, steps, stop_below, protocol.balance, protocol.random_seed]
        if hashlib.sha256(f"{data.fingerprint} {settings}".encode()).hexdigest() == digest:
            return f"steps={steps} stop_below={stop_below} mean_of_two=False"
    return None


def upgraded_key(key: str, rule: str) -> str:
    """A run's key as `Task.key` writes it. One that is not of version 1 stays as it is."""
    run = _RUN.fullmatch(key)
    if run is None:
        return key
    name = run["name"] or _NAMES.get(run["kind"], run["kind"].lower())
    values = dict(re.findall(r"(\w+)=(.*?)(?=, \w+=|$)", run["values"]))
    if "hold_sigma" in values:  # TACO and its variants left this default out.
        values.setdefault("solver", "'jacobi'")
    method = " ".join([name, *(f"{parameter}={value}" for parameter, value in sorted(values.items()))])
    return f"{method}{run['own'] or ''} | {run['draw']} | {'' if name in _WITHOUT_STEPS else rule}"
