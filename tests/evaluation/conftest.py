import networkx as nx
import numpy as np
import pytest

import taco_lib as tl
from taco_lib.evaluation import experiment
from taco_lib.evaluation.dataset import Dataset

WORDS = {
    "=1+1": "cat purr fur milk paw",
    "$x$ & <b>": "dog bark bone leash tail",
    "**a**\n[b]": "fish fin sea gill net",
}


@pytest.fixture
def runs(monkeypatch):
    """The runs that are really made, as they are made."""
    made, real = [], experiment.propagate
    monkeypatch.setattr(experiment, "propagate", lambda *arguments: made.append(arguments) or real(*arguments))
    return made


@pytest.fixture(scope="session")
def karate():
    club = nx.karate_club_graph()
    return Dataset([club.nodes[member]["club"] for member in club], graph=tl.Graph.from_networkx(club), title="Karate")


@pytest.fixture(scope="session")
def pets():
    """60 texts of three awkwardly named classes, with words of all three in each, and 6 more without a label."""
    rng, every = np.random.default_rng(0), " ".join(WORDS.values()).split()
    labels = [list(WORDS)[row % 3] for row in range(66)]
    texts = [" ".join([*rng.choice(WORDS[label].split(), 3), *rng.choice(every, 4)]) for label in labels]
    return Dataset([None] * 6 + labels[6:], texts, title=r"50% of \input{a}_#")
