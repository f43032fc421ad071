"""Every claim of every lesson: for each picture in order, phrases of its words and where on the screen they are read.

A measure gives truths, which must hold; texts, whose figures must be the phrase's own, digit for digit; and counts,
which must be the numbers that the phrase spells out.
ANSWER gives the choice that the picture shows to be right, and None if the picture does not show it.
"""

import re
from dataclasses import replace

import numpy as np

from taco_lib.methods import make_method
from taco_lib.project.runs import run_project
from taco_lib.text import text_features
from tests.lessons.reading import LEFT as L
from tests.lessons.reading import RIGHT as R

ANSWER = "the answer"
CLUSTER = {"S", *(f"a{i}" for i in range(1, 7))}
D1, D2, D3, D6 = "D1 (nuclear and)", "D2 (nuclear physics atom and)", "D3 (atom and)", "D6 (basil salt and)"
UNREACHED = "not reached yet"
CAKE, CHANGED = "My computer crashed and deleted the file with my cake recipe", "Changed by confidence"

# The words by which each cue is taught, in the first picture that may show it.
TAUGHT = {
    "second panel": "The second panel runs TACO on the same graph",
    "thickness": "A thicker edge counts more",
    "arrows": "Each arrow is as wide as what a neighbour adds to D",
    "callout": "The sentence under the picture gives the answer and its reason",
    "votes": "The ring beside a hub counts its neighbours' votes",
    "size": "A doubtful vertex is drawn large and hazy",
    "timeline": "The timeline under the picture shows B's label at every step",
    "disagreement": "The sign ≠ marks a vertex where the panels disagree",
    "wrong": "A cross marks a wrong answer",
}


def value(text):
    return float(text.rstrip("%"))


def larger(**values):
    first, second = values.values()
    return None if np.isclose(first, second) else max(values, key=values.get)


def after_new_seeds(p, measure):
    if p.asking:
        return None
    return larger(**{"It rises": measure(p), "It falls": measure(p.before)}) or "It stays the same"


def verdict(p, panel, vertex):
    label = p.label(panel, vertex)
    return f"Class {label}" if label in p.classes else {"tie": "A tie", "no usable words": "No label"}.get(label)


def who_calls(p, vertex, label):
    titles = [p.title(panel) for panel in (L, R) if p.label(panel, vertex) == label]
    return {0: None, 1: f"{''.join(titles)} only", 2: "Both"}[len(titles)]


def confident(p, panel):
    return "Hold σ constant: on" not in p.panels[panel]["settings"]


def heard(p, panel, *senders):
    return tuple(p.arrows(panel)[sender] for sender in senders)


def column(p, panel, name, *rows):
    return tuple(p.table(panel)[row][name] for row in rows)


def ranked(p, name):
    """The rows of the left table, by one column, from the least."""
    cells = {row: value(cells[name]) for row, cells in p.table(L).items() if row != "Sum"}
    return sorted(cells, key=cells.get)


def who_mutes_the_text(p):
    titles = [p.title(panel) for panel in (L, R) if "is muted" in p.close_up(panel)["reason"]]
    return {0: None, 1: f"{''.join(titles)} only", 2: "Both"}[len(titles)]


def calm_is_contradicted(p):
    return p.size(L, "Calm") > p.size(L, "Torn hub"), p.label(L, "X") != p.label(L, "Calm")


def who_mutes(p, against):
    titles = [p.title(panel) for panel in (L, R) if value(p.hub_share(panel)) < value(against(panel))]
    return {0: None, 1: f"{''.join(titles)} only", 2: "Both"}[len(titles)]


def turns_at_the_same_share(p):
    cells = [row[3] for row in p.scene["dials"]["maps"][R]]
    return cells[1]["answer"] != cells[2]["answer"], len({cell["share"] for cell in cells}) == 1


def words(p, vertex):
    return set(p.text(vertex).split())


def cosines(p):
    vectors = text_features(p.project.texts, features=p.project.feature_source).vectors.toarray()
    return vectors @ vectors.T


def edges_are_cosines(p):
    return np.allclose(p.project.graph.adjacency.toarray(), cosines(p) - np.diag(cosines(p).diagonal()), atol=5e-4)


def label_with(p, vertex, **settings):
    """What the reader sees on moving the left panel's sliders."""
    method = replace(p.project.methods[L], **settings)
    trace = run_project(replace(p.project, methods=(method, method))).traces[L]
    return trace.labels()[p.names.index(vertex)]


def evened_out(p):
    """No unlabelled vertex has a best score that is twice another's, or a lead of a third of it."""
    scores = p.panels[L]["run"]["bestScore"][p.step, [name not in p.seeds for name in p.names]]
    return scores[:, 0].max() < 2 * scores[:, 0].min() and np.median(scores[:, 1] / scores[:, 0]) > 2 / 3


def splits_bands(p, panel):
    return all({p.label(panel, name) for name in p.names if name[0] == band} == {"+", "−"} for band in "ab")


def plus_side(p, panel):
    return {frozenset("S"): "S alone", frozenset(CLUSTER): "S and the left cluster"}[frozenset(p.called(panel, "+"))]


def sides(p, side):
    return p.cut(side), len(side), len(p.names) - len(side)


def normalised_cut(p, side):
    edges, inside, outside = sides(p, side)
    return edges / (inside * outside)


def loss(p, panel):
    return value(p.before.accuracy(panel)) - value(p.accuracy(panel))


def misled(p):
    return {name for name in p.called(L, "Officer") - {"8"} if p.before.label(L, name) == "Mr Hi"}


CLAIMS = {
    "01-spreading": [
        {"A is given “−” and G is given “+”": lambda p: p.seeds == {"A": "−", "G": "+"}},
        {
            "At step 2": lambda p: p.counter[0],
            "reached C and E": lambda p: (p.label(L, "C") == "−", p.label(L, "E") == "+"),
            "D has heard nothing": lambda p: p.label(L, "D") == UNREACHED,
            "one edge a step": lambda p: (p.label(L, "B", 1) == "−", p.label(L, "C", 1) == UNREACHED),
            "a step behind": lambda p: p.labels(R) == p.labels(L, 1),
            "its seeds start at zero": lambda p: not p.panels[R]["run"]["bestScore"][0].any(),
        },
        {"all edges weigh the same": lambda p: len(set(p.weights.values())) == 1},
        {ANSWER: lambda p: verdict(p, L, "D"), "equal in both panels": lambda p: p.label(R, "D") == "tie"},
        {
            "from D to E weighs 3": lambda p: (p.weight("D", "E"), p.thickest(L) == {"D", "E"}),
            "every other edge 1": lambda p: tuple({p.weight(*ends) for ends in p.weights if ends != {"D", "E"}}),
        },
        {ANSWER: lambda p: verdict(p, L, "D"), "75% to E, and 25% to C": lambda p: heard(p, L, "E", "C")},
        {
            "its reason": lambda p: "heavier" in p.callout(L),
            "E adds 0.4311 of D's 0.5148": lambda p: column(p, L, "adds", "E", "Sum"),
        },
    ],
    "02-sigma": [
        {
            "At P, all 4 say “−”": lambda p: (p.votes(L, "P")["−"], len(p.votes(L, "P")) == 1),
            "At Q, 3 say “+” and 1 says “−”": lambda p: (p.votes(L, "Q")["+"], p.votes(L, "Q")["−"]),
        },
        {ANSWER: lambda p: larger(P=p.size(L, "P"), Q=p.size(L, "Q"))},
        {
            "for Q: 0.7841, of which 0.7558 is from q2": lambda p: column(p, L, "w·difference²", "Sum", "q2"),
            "σ = 0.6781": lambda p: (p.sigma(L), p.watched == "Q"),
        },
        {
            "its own σ is large": lambda p: p.size(L, "q2") > 3 * p.size(L, "q1"),
            "less: 10%": lambda p: heard(p, L, "q2"),
            "holds every σ at 1": lambda p: p.summary(R),
            "q2 gets 25% like the others": lambda p: tuple(set(p.arrows(R).values())),
        },
        {"its σ is only 0.1": lambda p: (p.sigma(L), p.watched == "P")},
        {
            ANSWER: lambda p: after_new_seeds(p, lambda each: each.size(L, "P")),
            "P changes its label": lambda p: p.label(L, "P") != p.before.label(L, "P"),
            "still 0.1": lambda p: p.sigma(L),
        },
        {"at step 4": lambda p: (p.counter[0], p.watched == "Q")},
        {"at step 4": lambda p: p.counter[0], "shows the whole update": lambda p: bool(p.pseudocode(L))},
    ],
    "03-figure-1": [
        {"touches A, whose seeds disagree": lambda p: ("A" in p.neighbours("B"), len({*p.seeds_around("A")}) > 1)},
        {
            ANSWER: lambda p: who_calls(p, "B", "−"),
            "MAD loses it to A": lambda p: p.label(R, "B") == p.label(R, "A"),
        },
        {
            "TACO distrusts A": lambda p: "A is trusted less, because its neighbours disagree" in p.callout(L),
            "MAD distrusts C": lambda p: "C is trusted less, because it has more edges" in p.callout(R),
            "more to C (25%) than to A (19%)": lambda p: heard(p, L, "C", "A"),
            "more to A (20%) than to C (18%)": lambda p: heard(p, R, "A", "C"),
        },
        {
            "At step 56, TACO too calls B “+”": lambda p: (p.counter[0], who_calls(p, "B", "+") == "Both"),
            "Go a step on, and it flips": lambda p: p.flips(L) == [p.step + 1],
            "not converged even at step 100": lambda p: (not p.converged(L), p.counter[1]),
        },
        {
            "B's score for “+” at step 56": lambda p: (p.explained(L) == "+", p.counter[0]),
            "smallest share, 14.3%": lambda p: (ranked(p, "share")[0] == "A", p.table(L)["A"]["share"]),
            "adds the most, 0.05029": lambda p: (ranked(p, "adds")[-1] == "A", p.table(L)["A"]["adds"]),
        },
        {
            "confidence off also calls B “−”": lambda p: (not confident(p, L), who_calls(p, "B", "−") == "Both"),
            "MAD at its default settings": lambda p: p.project.methods[R] == make_method("mad"),
            "0.0795 against 0.07305": lambda p: (p.scores(R)["−"], p.scores(R)["+"]),
            "still trusts C less than A": lambda p: p.size(R, "C") > p.size(R, "A"),
        },
    ],
    "04-two-hubs": [
        {
            "eleven edges each": lambda p: tuple({len(p.neighbours(hub)) for hub in p.neighbours("X")}),
            "four seeds, all “−”": lambda p: (len(p.seeds_around("calm hub")), "+" not in p.seeds_around("calm hub")),
            "seven “+” seeds and three “−”": lambda p: tuple(map(p.seeds_around("torn hub").count, "+−")),
        },
        {
            ANSWER: lambda p: who_calls(p, "X", "−"),
            "loses X to the torn one": lambda p: p.label(R, "X") == p.label(R, "torn hub") == "+",
            "34% to each": lambda p: tuple(set(p.arrows(R).values())),
            "has more seeds": lambda p: len(p.seeds_around("torn hub")) > len(p.seeds_around("calm hub")),
            "61% to the calm hub and 39%": lambda p: heard(p, L, "calm hub", "torn hub"),
        },
        {
            "for the class “−”": lambda p: p.explained(L) == "−",
            "calm hub has 0.2493 and the torn hub 0.6099": lambda p: column(p, L, "σ", "calm hub", "torn hub"),
            "the weight 1": lambda p: tuple(set(column(p, L, "weight", "calm hub", "torn hub"))),
            "as 6.507 and 4.135": lambda p: column(p, L, "used", "calm hub", "torn hub"),
        },
        {},
        {
            ANSWER: lambda p: None if confident(p, -1) else verdict(p, R, "X"),
            "leads by 0.6575 to 0.3403": lambda p: (p.scores(L)["−"], p.scores(L)["+"]),
            "by 0.6111 to 0.3889": lambda p: (p.scores(R)["−"], p.scores(R)["+"]),
        },
    ],
    "04a-torn-hub": [
        {
            "With confidence off": lambda p: not confident(p, L),
            "weighs 1.5, and its edge to Calm 1": lambda p: (p.weight("X", "Torn hub"), p.weight("X", "Calm")),
            "60% to the hub and 40% to Calm": lambda p: heard(p, L, "Torn hub", "Calm"),
            "follows the hub to “+”": lambda p: p.label(L, "X") == p.label(L, "Torn hub") == "+",
        },
        {
            "15 of its seeds say “+”, and 3": lambda p: (p.votes(L, "Torn hub")["+"], p.votes(L, "Torn hub")["−"]),
            "all 4 agree": lambda p: tuple(p.votes(L, "Calm").values()),
        },
        {
            ANSWER: lambda p: verdict(p, L, "X") if confident(p, L) else None,
            "The hub swells": lambda p: p.size(L, "Torn hub") > 3 * p.size(L, "Calm"),
            "55% from Calm, and 45%": lambda p: heard(p, L, "Calm", "Torn hub"),
        },
        {
            "0.3457 at Calm and 1.264 at the hub": lambda p: column(p, L, "σ", "Calm", "Torn hub"),
            "4.66 for Calm's, and only 3.839": lambda p: column(p, L, "used", "Calm", "Torn hub"),
        },
        {"four parts": lambda p: len({line["part"] for line in p.pseudocode(L) if line["inLoop"]})},
        {"MAD also trusts the hub less": lambda p: p.after.size(R, "Torn hub") > p.after.size(R, "Calm")},
        {
            ANSWER: lambda p: verdict(p, R, "X") if p.title(R) == "MAD" else None,
            "42% to the hub and 31% to Calm": lambda p: heard(p, R, "Torn hub", "Calm"),
            "The rest goes to “no label”": lambda p: "no label" in p.inspection["panels"][R]["watch"]["rest"],
        },
        {
            "three “−” seeds": lambda p: p.seeds_around("Torn hub").count("−"),
            "Every edge stays": lambda p: p.weights == p.after.weights,
        },
        {
            ANSWER: lambda p: None if "−" in p.seeds_around("Torn hub") else verdict(p, L, "X"),
            "65% to it": lambda p: heard(p, L, "Torn hub"),
            "Calm is the hazy one, since X disagrees": calm_is_contradicted,
        },
    ],
    "04b-dials": [
        {
            "all weights are equal": lambda p: len(set(p.weights.values())) == 1,
            "All the hub's seeds agree": lambda p: set(p.seeds_around("Hub")) == {"+"},
        },
        {
            ANSWER: lambda p: who_mutes(p, lambda _: "50%"),
            "TACO's stays at 50%": lambda p: tuple(set(p.dial_map(L)[0])),
            "from 49% to 47%": lambda p: (p.dial_map(R)[0][0], p.dial_map(R)[0][-1]),
        },
        {"Every edge stays": lambda p: p.weights == p.before.weights},
        {
            ANSWER: lambda p: who_mutes(p, lambda panel: p.dial_map(panel)[0][3]),
            "from 50% to 31%": lambda p: (p.before.before.hub_share(L), p.hub_share(L)),
            "stays at 47%": lambda p: tuple({p.before.before.hub_share(R), p.hub_share(R)}),
        },
        {
            "from 37% to 28%": lambda p: (p.dial_map(L)[1][0], p.dial_map(L)[1][-1]),
            "X changes its mind under MAD too: the hub is heard as before": turns_at_the_same_share,
        },
    ],
    "05-mad-walk": [
        {
            "the ring's seed": lambda p: (p.watched in p.seeds, "C" in p.neighbours(p.watched)),
            "injects with 0.5146 and continues with 0.4854": lambda p: (p.facts(L)["inject"], p.facts(L)["continue"]),
            "Only seeds inject": lambda p: p.after.facts(L)["inject"] == "0",
        },
        {
            "At A, which has four edges": lambda p: (p.watched == "A", len(p.neighbours("A"))),
            "continues with 0.5 and abandons with 0.5": lambda p: (p.facts(L)["continue"], p.facts(L)["abandon"]),
        },
        {
            ANSWER: lambda p: larger(**{f"At {name}": p.size(L, name) for name in "AC"}),
            "entropy of 4.585 bits": lambda p: (p.watched == "C", p.facts(L)["entropy"]),
            "abandons with 0.6322": lambda p: p.facts(L)["abandon"],
            "trusts C less than A": lambda p: p.size(L, "C") > p.size(L, "A"),
        },
        {
            "σ is 1.264, and MAD continues with 0.3786": lambda p: (p.sigma(L), p.facts(R)["continue"]),
            "three “−” seeds": lambda p: p.seeds_around(p.watched).count("−"),
        },
        {
            ANSWER: lambda p: after_new_seeds(p, lambda each: value(each.facts(R)["continue"])),
            "still continues with 0.3786": lambda p: p.facts(R)["continue"],
            "σ falls to 0.3384": lambda p: (p.sigma(L), value(p.sigma(L)) < value(p.before.sigma(L))),
            "the seeds agree": lambda p: set(p.seeds_around(p.watched)) == {"+"},
            "Calm's rises": lambda p: p.size(L, "Calm") > p.before.size(L, "Calm"),
            "X has left its side": calm_is_contradicted,
        },
        {
            "μ3 = 1, on the left": lambda p: p.setting(L, "μ3"),
            "the colour fades": lambda p: all(p.strength(L, end) < p.strength(R, end) / 2 for end in ("a6", "b6")),
            "a6 scores only 0.005304": lambda p: (p.watched == "a6", p.scores(L)["−"]),
            "μ3 = 0.0001, on the right, it scores 0.8926": lambda p: (p.setting(R, "μ3"), p.scores(R)["−"]),
        },
    ],
    "06-parameters": [
        {
            "α = 1, on the left, Q's σ is 0.6781": lambda p: (p.setting(L, "α"), p.watched == "Q", p.sigma(L)),
            "α = 10, on the right, it is 0.1917": lambda p: (p.setting(R, "α"), p.sigma(R)),
            "No label changes": lambda p: p.labels(L) == p.labels(R),
        },
        {
            "β = 0.1, Q's σ is far larger": lambda p: (p.setting(L, "β"), p.size(L, "Q") > 5 * p.size(L, "P")),
            "10% to q2": lambda p: heard(p, L, "q2"),
        },
        {
            ANSWER: lambda p: "Nearly equal" if abs(p.size(R, "Q") / p.size(R, "P") - 1) < 0.02 else None,
            "β/α is the floor": lambda p: all(
                np.isclose(p.size(side, p.by_size(side)[-1]), value(p.setting(side, "β"))) for side in (L, R)
            ),
            "β = 10": lambda p: p.setting(R, "β"),
            "25% to each seed": lambda p: tuple(set(p.arrows(R).values())),
        },
        {
            "γ = 1": lambda p: p.setting(L, "γ"),
            "the “−” seed q2 into “+”": lambda p: (p.seeds["q2"] == "−", p.label(L, "q2") == "+"),
        },
        {
            ANSWER: lambda p: verdict(p, R, "q2"),
            "35.1% on the left, and 97.2%": lambda p: tuple(p.table(side)["its own seed"]["share"] for side in (L, R)),
            "γ = 0.01": lambda p: p.setting(R, "γ"),
        },
        {"raise β until X gives in": lambda p: (p.label(L, "X") == "−", label_with(p, "X", beta=10) == "+")},
    ],
    "07-wrong-seed": [
        {"q2 was given “−”": lambda p: p.seeds["q2"] == "−"},
        {ANSWER: lambda p: who_calls(p, "q2", "+"), "MAD holds q2": lambda p: p.label(R, "q2") == "−"},
        {
            "only the leaders as seeds": lambda p: set(p.seeds) == {"Mr Hi", "Officer"},
            "97% of the other members right, and MAD 97%": lambda p: (p.accuracy(L), p.accuracy(R)),
        },
        {"a friend of Mr Hi": lambda p: ("Mr Hi" in p.neighbours("8"), p.project.truth["8"] != p.after.seeds["8"])},
        {
            ANSWER: lambda p: larger(TACO=loss(p, L), MAD=loss(p, R)) if "8" in p.seeds else None,
            "falls to 77%, while MAD stays at 97%": lambda p: (p.accuracy(L), p.accuracy(R)),
            "spreading to Mr Hi's other friends": lambda p: set() < misled(p) <= p.neighbours("Mr Hi"),
        },
        {
            "still labelled wrongly": lambda p: p.seeds["8"] != p.project.truth["8"],
            "three true seeds": lambda p: tuple(
                {sum(p.seeds[name] == p.project.truth[name] == side for name in p.seeds) for side in p.classes}
            ),
            "back at 96%, and MAD has 96%": lambda p: (p.accuracy(L), p.accuracy(R)),
        },
    ],
    "07a-when-taco-fails": [
        {
            "between odd and even steps": lambda p: set(range(p.step, p.step + 10)) <= set(p.flips(L)),
            "β = 0.001, on the left": lambda p: p.setting(L, "β"),
            "flips 23 times": lambda p: p.flip_count(L),
            "β = 0.1 it flips once": lambda p: (p.setting(R, "β"), len(p.flips(R)) == 1),
        },
        {
            "σ drops to its floor": lambda p: value(p.table(L)["11"]["σ"]) < 1.01 * value(p.setting(L, "β")),
            "C's σ is 0.001651": lambda p: column(p, L, "σ", "C"),
            "stays faint": lambda p: p.strength(L, "C") < p.strength(R, "C") / 2,
            "only 0.004294, against 0.1486": lambda p: tuple(p.scores(side)[p.label(side, "B")] for side in (L, R)),
        },
        {
            "Three communities have two seeds each": lambda p: (
                len(p.classes),
                *{list(p.seeds.values()).count(label) for label in p.classes},
            ),
            "three hubs touch them all": lambda p: sum(
                {p.project.truth.get(other) for other in p.neighbours(name)} == {*p.classes} for name in p.names
            ),
            "β = 0.001, TACO has 97% right at step 10": lambda p: (p.setting(L, "β"), p.accuracy(L), p.counter[0]),
        },
        {
            ANSWER: lambda p: "Ruin the answer" if p.step > 10 and loss(p, L) > 50 else None,
            "even out the scores": evened_out,
            "At step 30 only 33%": lambda p: (p.counter[0], p.accuracy(L)),
            "wins everywhere": lambda p: "takes 100% of the unlabelled" in p.warning(L),
        },
        {
            "β = 0.1, on the right, 100% are right": lambda p: (p.setting(R, "β"), p.accuracy(R), not p.warning(R)),
            "at step 30": lambda p: p.counter[0],
        },
        {
            "β = 0.001": lambda p: (p.setting(L, "β"), p.scene["balanced"]),
            "100% are right again": lambda p: p.accuracy(L),
        },
    ],
    "08-texts": [
        {"eight tiny texts": lambda p: len(p.names), "the cosine of the texts' TF-IDF vectors": edges_are_cosines},
        {"shares no word with either": lambda p: not any(words(p, "injured striker") & words(p, s) for s in p.seeds)},
        {
            ANSWER: lambda p: who_calls(p, "injured striker", "sport"),
            "through “keeper injured”": lambda p: "one neighbour, keeper injured" in p.callout(L),
            "gives no label": lambda p: verdict(p, R, "injured striker") == "No label",
        },
        {CAKE: lambda p: CAKE in p.after.text(p.after.watched)},
        {
            ANSWER: who_mutes_the_text,
            "can become a hub whose neighbours disagree": lambda p: (
                p.listed("Muted hubs")["place"] == 1,
                "because its neighbours disagree" in p.close_up(L)["reason"],
            ),
            "25 say “cooking” and 23 say “computers”": lambda p: (p.close_up(L)["cooking"], p.close_up(L)["computers"]),
            "67% of the usual under TACO, and 98% under MAD": lambda p: (
                p.close_up(L)["voice"],
                p.close_up(R)["voice"],
            ),
        },
        {
            "is torn too": lambda p: p.listed("Muted hubs")["votes"][1][1] > p.listed("Muted hubs")["degree"] / 4,
            "its voice is 76%": lambda p: p.close_up(L)["voice"],
            "from a single neighbour": lambda p: bool(
                re.search("(seed beside it|one neighbour) has", p.close_up(L)["reason"])
            ),
        },
        {
            "about an apple tree": lambda p: "apple tree" in p.text(p.watched),
            "would be “cooking”": lambda p: bool(re.match("Fixed.*“cooking”", p.listed(CHANGED)["remark"])),
            "it is “gardening”": lambda p: p.label(L, p.watched) == "gardening",
        },
        {
            "is about travel": lambda p: bool(re.match("Broken.*“travel”", p.listed(CHANGED)["remark"])),
            "makes it “computers”": lambda p: p.label(L, p.watched) == "computers",
            "fixes 12 and breaks 4": lambda p: re.search(r"fixes \d+ and breaks \d+", p.findings["summary"])[0],
        },
    ],
    "09-six-documents": [
        {
            "D1 is “+”, and D6 is “−”": lambda p: p.seeds == {D1: "+", D6: "−"},
            "Documents that share a word": lambda p: all(name[4:-1] == p.text(name) for name in p.names),
            "“and” is in all six": lambda p: sum("and" in words(p, name) for name in p.names),
            "gives it no weight": lambda p: (edges_are_cosines(p), D6 not in p.neighbours(D1)),
        },
        {"D1 and D6 alone": lambda p: set(p.seeds) == {D1, D6}},
        {
            ANSWER: lambda p: verdict(p, L, D3) if p.title(L) == "SVM" else None,
            "“atom” is in neither seed": lambda p: not any("atom" in words(p, seed) for seed in p.seeds),
            "reaches it through D2": lambda p: (p.label(R, D3) == "+", "one neighbour, D2" in p.callout(R)),
        },
        {"both “nuclear” and “atom”": lambda p: {"nuclear", "atom"} <= words(p, D2)},
        {
            ANSWER: lambda p: verdict(p, R, D3) if p.title(R) == "TSVM" else None,
            "D2 and D3 on the side of D1": lambda p: p.called(R, "+") == {D1, D2, D3},
            "it adds 0.8548": lambda p: column(p, R, "adds", "“atom”"),
        },
        {
            "weighs more in the short D1": lambda p: cosines(p)[2, 0] > cosines(p)[2, 5] > 0,
            "only 0.06802, all from “and”": lambda p: tuple({p.scores(L)["+"], *column(p, L, "adds", "“and”")}),
            "TSVM's score is 1": lambda p: p.scores(R)["+"],
        },
    ],
    "10-tsvm-margin": [
        {"slants through both bands": lambda p: splits_bands(p, L), "86%": lambda p: p.accuracy(L)},
        {"starts from that SVM": lambda p: p.after.labels(R, 0) == p.labels(L)},
        {
            ANSWER: lambda p: None if splits_bands(p, R) else "In the gap between the bands",
            "no point is wrong": lambda p: p.labels(R) == p.project.truth,
        },
        {
            "ends across the bands": lambda p: splits_bands(p, R),
            "73% right, and TSVM only 45%": lambda p: (p.accuracy(L), p.accuracy(R)),
        },
    ],
    "11-cuts": [
        {"the dashed bridge, which weighs 3": lambda p: (p.called(L, "+") == CLUSTER, p.status(L))},
        {
            ANSWER: lambda p: plus_side(p, L) if len(p.seeds) == 2 else None,
            "Cutting S off weighs 2": lambda p: p.status(L),
            "other twelve vertices": lambda p: len(p.called(L, "−")),
        },
        {},
        {
            ANSWER: lambda p: plus_side(p, R),
            "two edges, for sides of one and twelve": lambda p: sides(p, {"S"})[::2],
            "three, for sides of seven and six": lambda p: sides(p, CLUSTER),
            "less than half as much": lambda p: normalised_cut(p, CLUSTER) < normalised_cut(p, {"S"}) / 2,
        },
        {
            "the lightest cut weighs 3": lambda p: (p.status(L), p.called(L, "+") == CLUSTER),
            "the methods agree": lambda p: p.labels(L) == p.labels(R),
        },
    ],
}
