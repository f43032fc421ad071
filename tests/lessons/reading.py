"""What a reader can read off one picture of a lesson: what the player is sent, written as the player writes it.

Text is on the screen as it stands here, and asking for text that the stage does not show is an error.
A whole number is a count of things that are drawn.
"""

import re
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from taco_lib.lessons.course import Course
from taco_lib.player.close_up import close_up
from taco_lib.player.guide import lesson_stage
from taco_lib.player.inspector import inspect_vertex
from taco_lib.player.scene import build_scene
from taco_lib.project.runs import run_project

LEFT, RIGHT = 0, 1
FIGURE = re.compile(r"(?<![\w.])\d+(?:\.\d+)?%?")
NAMES = re.compile(r"Figure 1|[Mm]ember 8|Zachary, 1977|1/σ")
NUMBERS_ON_ARROWS = 8


class NotShownError(LookupError):
    pass


def figures_in(words):
    return FIGURE.findall(NAMES.sub(" ", words))


def number_text(value, digits=3):
    """As `numberText` in js/format.js, from 0.0001 up."""
    exact = Decimal(float(value))
    return f"{exact.quantize(Decimal(10) ** (exact.adjusted() - digits + 1), ROUND_HALF_UP).normalize():f}"


def percent_text(share):
    return f"{share:.1%}" if share < 0.0095 else f"{int(100 * float(share) + 0.5)}%"


def pictures_of(lesson):
    """Every picture that Next leads through, with each answer as a picture of its own."""
    course = Course()
    course.offer({"lesson": lesson})
    pictures = [Picture(course)]
    while not course.finished:
        course.forward()
        pictures.append(Picture(course))
        pictures[-1].before, pictures[-2].after = pictures[-2:]
    return pictures


class Picture:
    """`before` and `after` are its neighbours in its lesson."""

    before = after = None

    def __init__(self, course):
        self.project, stage, sent = course.project, course.stage, lesson_stage(course)
        runs, view = run_project(self.project), self.project.view
        self.runs = runs
        self.scene, self.cues, self.opens = build_scene(runs), set(sent["cues"]), sent["opens"]
        self.question, self.asking = stage.question, course.asking
        told = stage.question.explanation if stage.question else stage.text
        self.told = stage.text if self.asking else f"{stage.note} {told}"
        self.words = " ".join([self.told, *([stage.question.ask, *stage.question.choices] if stage.question else [])])
        self.step = self.scene["lastStep"] if view.step is None else view.step
        self.counter = str(self.step), str(self.scene["lastStep"])
        self.panels = self.scene["panels"][: 1 + ("second panel" in self.cues)]
        self.watched = view.selected or next(iter(view.pinned), None)
        self.tab = (
            view.selected
            and self.opens != "findings"
            and ("score" if self.opens in (None, "parameters") else self.opens)
        )
        self.inspection = self.watched and inspect_vertex(
            runs,
            self.watched,
            steps=range(self.step, self.step + 1) if self.tab else range(0),
            also=(view.focus,) if view.focus else (),
        )
        graph = self.scene["graph"]
        self.names, self.classes = graph["names"], [each["name"] for each in self.scene["classes"]]
        self.seeds = {name: self.classes[r] for name, r in zip(self.names, graph["seed"], strict=True) if r >= 0}
        ends = [frozenset(self.names[row] for row in pair) for pair in graph["ends"]]
        self.weights = dict(zip(ends, graph["weight"], strict=True))

    def _needs(self, *shown):
        if not all(shown):
            raise NotShownError

    def _run(self, panel):
        self._needs(panel < len(self.panels))
        return self.panels[panel]["run"]

    def _at(self, panel, steps, step=None):
        """What is the same at every step is sent once."""
        return steps[min(self.step if step is None else step, self._run(panel)["steps"], len(steps) - 1)]

    def _watch(self, panel, cue=None):
        self._needs(self.watched, self._run(panel), cue is None or cue in self.cues)
        return self.inspection["panels"][panel]["watch"]

    # The graph

    def neighbours(self, vertex):
        return {other for ends in self.weights if vertex in ends for other in ends} - {vertex}

    def seeds_around(self, vertex):
        return [self.seeds[name] for name in sorted(self.neighbours(vertex)) if name in self.seeds]

    def cut(self, side):
        return sum(len(ends & set(side)) == 1 for ends in self.weights)

    def text(self, vertex):
        return self.scene["graph"]["texts"][self.names.index(vertex)]

    def weight(self, *ends):
        self._needs(len(set(self.weights.values())) > 1, self.panels[LEFT]["usesEdges"], len(self.weights) < 30)
        return number_text(self.weights[frozenset(ends)])

    # A panel

    def title(self, panel):
        self._run(panel)
        return self.panels[panel]["title"]

    def setting(self, panel, label):
        self._run(panel)
        return dict(re.findall(r"(?:^|, )([^,=:]+)(?:=|: )([^,]+)", self.panels[panel]["settings"]))[label]

    def summary(self, panel):
        self._run(panel)
        return self.panels[panel]["summary"]

    def status(self, panel):
        return self._at(panel, self._run(panel)["notes"])

    def accuracy(self, panel):
        return re.search(r"(\d+%) of \d+ hidden labels right", self.status(panel))[1]

    def warning(self, panel):
        return self._run(panel)["warning"] if self.step >= self._run(panel)["steps"] else ""

    def labels(self, panel, step=None):
        """Each vertex's class, or why it has none."""
        codes = self._at(panel, self._run(panel)["answer"], step)
        said = [self.classes[code] if code >= 0 else self.scene["reasons"][-code]["name"] for code in codes]
        return dict(zip(self.names, said, strict=True))

    def label(self, panel, vertex, step=None):
        return self.labels(panel, step)[vertex]

    def called(self, panel, label):
        return {name for name, given in self.labels(panel).items() if given == label}

    def strength(self, panel, vertex):
        """Of its colour. Panels of one method share the scale."""
        run, kind = self._run(panel), type(self.project.methods[panel])
        fulls = [
            each["run"]["full"] for each, m in zip(self.panels, self.project.methods, strict=False) if type(m) is kind
        ]
        return min(self._at(panel, run["strength"])[self.names.index(vertex)] * np.sqrt(run["full"] / max(fulls)), 1)

    def size(self, panel, vertex):
        """To compare: the number itself is not written."""
        self._needs("size" in self.cues)
        return float(self._at(panel, self._run(panel)["size"])[self.names.index(vertex)])

    def by_size(self, panel):
        return sorted(self.names, key=lambda name: -self.size(panel, name))

    def thickest(self, panel):
        self._needs("thickness" in self.cues)
        return list(self.weights)[self._at(panel, self._run(panel)["used"]).argmax()]

    def arrows(self, panel):
        """The percentage on each sender's arrow."""
        watch = self._watch(panel, "arrows")
        shares = dict(zip(watch["sources"], self._at(panel, watch["shares"]), strict=True))
        loudest = sorted(shares, key=lambda name: -shares[name])[:NUMBERS_ON_ARROWS]
        return {name: percent_text(shares[name]) for name in loudest if shares[name] > 0}

    def votes(self, panel, hub):
        """The count beside a hub for each class. The watched vertex has no vote."""
        run = self._run(panel)
        self._needs("votes" in self.cues, hub != self.watched, self.names.index(hub) in run["hubs"])
        counts = self._at(panel, run["votes"])[run["hubs"].index(self.names.index(hub))]
        own = self.label(panel, self.watched) if self.watched in self.neighbours(hub) else None
        counts = {label: count - (label == own) for label, count in zip(self.classes, counts, strict=True)}
        return {label: str(count) for label, count in counts.items() if count}

    def dial_map(self, panel):
        """The hub's shares, by split and degree."""
        self._needs(self.scene["dials"], self._run(panel), not self.asking)
        return [[f"{cell['share']}%" for cell in row] for row in self.scene["dials"]["maps"][panel]]

    def hub_share(self, panel):
        """The map's marked cell."""
        rows, dials = self.dial_map(panel), self.scene["dials"]
        return rows[dials["at"][1]][dials["degrees"].index(dials["at"][0])]

    def callout(self, panel):
        return self._at(panel, self._watch(panel, "callout")["reasons"])

    def flips(self, panel):
        """The steps that the timeline marks so."""
        return [step for step, kind in self._watch(panel, "timeline")["events"] if kind == "flipped"]

    def flip_count(self, panel):
        self._needs(len(self.flips(panel)) > 2)
        return str(len(self.flips(panel)))

    def converged(self, panel):
        self._needs("timeline" in self.cues)
        return self._run(panel)["converged"]

    # A crowded graph

    @property
    def findings(self):
        self._needs(self.opens == "findings")
        return self.scene["findings"]

    def listed(self, title):
        """The chosen vertex's row in that list, with its place."""
        [rows] = [each["rows"] for each in self.findings["lists"] if each["title"] == title]
        return next(row | {"place": place} for place, row in enumerate(rows, 1) if row["name"] == self.watched)

    def close_up(self, panel):
        """What the panel says of the chosen vertex: its neighbours by class, its voice, and the reason for that."""
        self._needs(self.findings, self.project.view.selected, self._run(panel))
        shown = close_up(self.runs, self.watched)["panels"][panel]
        counts = {label: f"{count:.0f}" for label, count in zip(self.classes, shown["counts"][self.step], strict=False)}
        return counts | {"voice": percent_text(shown["voices"][self.step]), "reason": shown["reasons"][self.step]}

    # The inspector

    def explained(self, panel):
        return self.classes[self._at(panel, self._watch(panel)["leaders"])]

    def _page(self, panel, *tabs):
        self._needs(self.tab in tabs)
        course = self.inspection["panels"][panel]["classes"][self.classes.index(self.explained(panel))]
        return self._at(panel, course["pages"])

    def scores(self, panel):
        self._page(panel, "score")
        run, row = self._run(panel), self.names.index(self.watched)
        best = zip(self._at(panel, run["bestClass"])[row], self._at(panel, run["bestScore"])[row], strict=True)
        return {self.classes[number]: number_text(np.float32(score), 4) for number, score in best}

    def table(self, panel):
        """The open tab's, by row and column. Its column "σ" is the step before's, for the class explained."""
        table = self._page(panel, "score", "trust")["tables"][self.tab == "trust"]

        def cell(column, value):
            return f"{number_text(100 * value)}%" if column == "share" else number_text(value, 4)

        cells = {row["name"]: zip(table["columns"], row["values"], strict=True) for row in table["rows"]}
        rows = {name: {c: cell(c, value) for c, value in row if value is not None} for name, row in cells.items()}
        return rows | {"Sum": {table["columns"][-1]: number_text(table["total"], 4)}}

    def facts(self, panel):
        return {name: number_text(value, 4) for name, value in self._page(panel, "trust")["facts"]}

    def sigma(self, panel):
        """The result of equation 13, under Trust."""
        page = self._page(panel, "trust")
        self._needs(page["aside"], self.panels[panel]["sizeName"] == "σ")
        return page["equations"][-1]["numbers"][-1]

    def pseudocode(self, panel):
        return self._page(panel, "step by step")["pseudocode"]

    def figures(self):
        """The numbers of the headings, the picture, the callouts, the findings, the timeline and the open tab."""
        texts = list(self.counter)
        readers = [self.summary, self.status, self.warning, self.arrows, self.callout, self.flip_count, self.dial_map]
        readers += [self.scores, self.table, self.facts, self.sigma, self.close_up, lambda _: self.findings["summary"]]
        readers += [lambda panel: self.panels[panel]["settings"]]
        readers += [lambda _: [self.weight(*ends) for ends in self.weights]]
        for panel in range(len(self.panels)):
            hubs = [self.names[row] for row in self._run(panel)["hubs"]]
            for read in (*readers, *(lambda panel, hub=hub: self.votes(panel, hub) for hub in hubs)):
                with suppress(LookupError):
                    texts.append(str(read(panel)))
        return set(figures_in(" ".join(texts)))
