"""What confidence did on a crowded graph, as short ranked lists. It is `Findings` in js/findings/types.js."""

from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.wording import counted
from taco_lib.numerics.arrays import Floats, Ints, Mask
from taco_lib.numerics.sums import trusted_sums
from taco_lib.player.confidence import with_and_without_sigma
from taco_lib.player.names import title_of
from taco_lib.player.reasons import Reason, why_muted
from taco_lib.project.runs import PanelRun, Runs

CROWDED_FROM = 61  # vertices. A smaller picture explains itself.
NOTABLY = 0.03  # how far from 1 a voice must be to count as muted or as trusted
_LISTED = 8
_TITLE_LENGTH = 90


def is_crowded(runs: Runs) -> bool:
    return len(runs.project.graph) >= CROWDED_FROM and any(trace.method.needs == "graph" for _, _, trace in runs.ran)


@dataclass(frozen=True, eq=False)
class Findings:
    """The lists hold rows of the graph, the best first. They are about the first TACO panel, with confidence on."""

    runs: Runs
    taco: PanelRun
    held: PanelRun
    rival: PanelRun | None  # the other panel
    titles: tuple[str, ...]  # of TACO's panel and the other

    @classmethod
    def of(cls, runs: Runs) -> "Findings | None":
        for number, panel_run in enumerate(runs.panels if is_crowded(runs) else ()):
            if pair := with_and_without_sigma(panel_run):
                others = [(title, each) for title, each, _ in runs.ran if each is not panel_run]
                rival = others[0][1] if others and others[0][1].method.name != panel_run.method.name else None
                return cls(runs, *pair, rival, (runs.titles[number], *(title for title, _ in others if rival)))
        return None

    @cached_property
    def compared(self) -> list[PanelRun]:
        return [self.taco, *([self.rival] if self.rival else [])]

    @cached_property
    def voices(self) -> list[Floats]:
        return [each.trace.voice() for each in self.compared if each.trace]

    @cached_property
    def unlabelled(self) -> Mask:
        seeds, names = self.runs.project.seeds, self.runs.project.graph.names
        assert self.taco.trace is not None
        return ~self.taco.trace.problem.seeded & np.array([name not in seeds for name in names])

    @cached_property
    def hubs(self) -> Ints:
        """The unlabelled vertices in the top tenth by degree."""
        degrees = self.runs.project.graph.degrees
        return np.flatnonzero(self.unlabelled & (degrees >= max(np.quantile(degrees, 0.9), 3)))

    @cached_property
    def truth(self) -> Ints:
        """(n,) the number of the true class, or -1 where it is not known."""
        truth = np.full(len(self.unlabelled), -1)
        truth[self.runs.hidden[0]] = self.runs.hidden[1]
        return truth

    @cached_property
    def muted(self) -> Ints:
        voice = self.voices[0][self.hubs]
        return _ranked(self.hubs, -voice, voice < 1 - NOTABLY)

    @cached_property
    def trusted(self) -> Ints:
        """Louder than usual under TACO, and quieter than usual under the other method, if that has trust."""
        own, other = self.voices[0][self.hubs], self.voices[-1][self.hubs] if self.rival_has_trust else 0
        return _ranked(self.hubs, own - other, (own > 1 + NOTABLY) & (other < 1))

    @cached_property
    def rival_has_trust(self) -> bool:
        return bool(self.rival and self.rival.method.size_name)

    @cached_property
    def changed(self) -> Ints:
        return self._differing(self.held)

    @cached_property
    def differing(self) -> Ints:
        return self._differing(self.rival) if self.rival else np.zeros(0, int)

    def right(self, panel_run: PanelRun, rows: Ints) -> Mask:
        return (panel_run.last_codes[rows] == self.truth[rows]) & (self.truth[rows] >= 0)

    def reason(self, row: int) -> Reason:
        """Why TACO mutes it, at the last step."""
        assert self.taco.trace is not None
        return why_muted(self.taco, row, self.taco.trace.steps)

    def _differing(self, other: PanelRun) -> Ints:
        """The firmest first. Where the truth is known, those that each side gets right take turns."""
        assert self.taco.trace is not None and other.trace is not None
        own, theirs = self.taco.last_codes, other.last_codes
        rows = np.flatnonzero(self.unlabelled & (own != theirs) & (own >= 0) & (theirs >= 0))
        firmness = np.minimum(self.taco.trace.margins(self.taco.balance), other.trace.margins(other.balance))
        rows = rows[np.argsort(-firmness[rows], kind="stable")]
        ours, others = self.right(self.taco, rows), self.right(other, rows)
        in_turn = [row for row in chain(*zip_longest(rows[ours], rows[others])) if row is not None]
        return np.array([*in_turn, *rows[~ours & ~others]], dtype=int)

    @property
    def summary(self) -> str:
        """It is said also when confidence did harm, or nothing."""
        with_it, without = (self.unlabelled & (each.last_codes >= 0) for each in (self.taco, self.held))
        both = int((with_it & without).sum())
        said = [self._changes(both)] if both else []
        for rows, state in ((with_it & ~without, "on"), (without & ~with_it, "off")):
            if count := int(rows.sum()):
                said.append(f"{count:,} {'gets' if count == 1 else 'get'} a label only with confidence {state}.")
        return " ".join(said) or "No unlabelled vertex gets a label, with confidence or without."

    def _changes(self, whole: int) -> str:
        """Among the `whole` number that get a label with confidence and without."""
        rows = self.changed
        if not len(rows):
            return f"Confidence changes none of the {counted(whole, 'answer')} here."
        said = f"Confidence changes {len(rows):,} of {counted(whole, 'answer')}"
        if not (known := int((self.truth[rows] >= 0).sum())):
            return f"{said}. Without their true labels, there is no telling whether it helps."
        fixed, broken = (int(self.right(each, rows).sum()) for each in (self.taco, self.held))
        among = "" if known == len(rows) else f"of the {known:,} whose truth is known, "
        net = "a gain" if fixed > broken else "a loss"
        outcome = "no gain" if fixed == broken else f"{net} of {abs(fixed - broken):,}"
        still = (
            f" ({wrong:,} more {'stays' if wrong == 1 else 'stay'} wrong)" if (wrong := known - fixed - broken) else ""
        )
        return f"{said}: {among}it fixes {fixed:,} and breaks {broken:,}{still}, {outcome}."


def found_vertices(found: Findings | None) -> list[str]:
    """The names of all that the lists show."""
    if found is None:
        return []
    names, lists = found.runs.project.graph.names, (found.muted, found.trusted, found.changed, found.differing)
    return list(dict.fromkeys(names[row] for rows in lists for row in rows[:_LISTED].tolist()))


def findings_data(found: Findings, drawn: Ints) -> dict[str, Any]:
    """`drawn` are the rows that the picture has, and so the chart."""
    taco, *rival = found.titles
    others = f", and below 100% under {rival[0]}" if found.rival_has_trust else ""

    def hubs_with(rows: Ints, voice: str) -> str:
        if not len(found.hubs):
            return "There is no unlabelled hub."
        if not len(rows):
            return f"No hub has a voice {voice}."
        return (
            f"{len(rows):,} of {counted(len(found.hubs), 'hub')} {'has' if len(rows) == 1 else 'have'} a voice {voice}."
        )

    quiet = f"under {taco} below {1 - NOTABLY:.0%}, where equal trust gives 100%"
    loud = f"above {1 + NOTABLY:.0%} under {taco}{others}"
    changed = f"{_how_many(found.changed)} would get another class with confidence off (σ held at 1)."
    lists = [
        ("Muted hubs", hubs_with(found.muted, quiet), found.muted, _why_muted),
        ("Trusted hubs", hubs_with(found.trusted, loud), found.trusted, _truly),
        ("Changed by confidence", changed, found.changed, _fixed_or_broken),
        *((f"{taco} and {each} differ", _score_line(found), found.differing, _who_is_right) for each in rival),
    ]
    trace = found.taco.trace
    assert trace is not None
    scores = np.ascontiguousarray(trace.scores[max(trace.steps - 2, 0)])
    leading = trace.scores[max(trace.steps - 1, 0), drawn].argmax(axis=1)
    return {
        "summary": found.summary,
        "methods": found.titles,
        "lists": [
            {
                "title": title,
                "about": about,
                "count": len(rows),
                "rows": [_row(found, row) | remark(found, row) for row in rows[:_LISTED].tolist()],
            }
            for title, about, rows, remark in lists
        ],
        "voices": [voice[drawn] for voice in found.voices],
        "disagreement": trusted_sums(trace.graph.adjacency, scores, np.ones_like(scores))[2][drawn, leading],
    }


def votes_of(panel_run: PanelRun, row: int, step: int = -1) -> list[tuple[int, int]]:
    """(class number, how many neighbours have it), the most first."""
    assert panel_run.trace is not None
    codes = panel_run.codes[step, panel_run.trace.graph.neighbours(row)[0]]
    counts = np.bincount(codes[codes >= 0])
    return [(number, int(counts[number])) for number in np.argsort(-counts, kind="stable").tolist() if counts[number]]


def _ranked(rows: Ints, merit: Floats, wanted: Mask) -> Ints:
    return rows[wanted][np.argsort(-merit[wanted], kind="stable")]


def _row(found: Findings, row: int) -> dict[str, Any]:
    project = found.runs.project
    return {
        "name": project.graph.names[row],
        "title": title_of(project, row, _TITLE_LENGTH),
        "xy": project.positions[row].tolist(),
        "degree": int(project.graph.degrees[row]),
        "votes": votes_of(found.taco, row),
        "voices": [float(voice[row]) for voice in found.voices],
        "answers": [int(each.last_codes[row]) for each in found.compared],
    }


def _how_many(rows: Ints) -> str:
    return f"{len(rows):,}" if len(rows) else "None"


def _score_line(found: Findings) -> str:
    rows = found.differing
    said = f"{_how_many(rows)} {'gets' if len(rows) < 2 else 'get'} a different class from each"
    if not (found.truth[rows] >= 0).any():
        return f"{said}."
    ours, theirs = (int(found.right(each, rows).sum()) for each in found.compared)
    return f"{said}: {found.titles[0]} is right on {ours:,}, and {found.titles[1]} on {theirs:,}."


def _why_muted(found: Findings, row: int) -> dict[str, Any]:
    words = found.reason(row).words
    return {"remark": words and f"Muted because {words}."}


def _truly(found: Findings, row: int) -> dict[str, Any]:
    truth = found.runs.project.truth.get(found.runs.project.graph.names[row]) if found.truth[row] >= 0 else None
    return {"remark": "" if truth is None else f"It is truly “{truth}”."}


def _fixed_or_broken(found: Findings, row: int) -> dict[str, Any]:
    without, truth = f"it would be “{found.held.words(found.held.last_codes[row])}”.", found.truth[row]
    if truth == found.taco.last_codes[row]:
        return {"remark": f"Fixed: with confidence off {without}", "good": True}
    if truth == found.held.last_codes[row]:
        return {"remark": f"Broken: with confidence off {without}", "good": False}
    return {"remark": f"With confidence off {without} {_truly(found, row)['remark']}".strip()}


def _who_is_right(found: Findings, row: int) -> dict[str, Any]:
    for title, each in zip(found.titles, found.compared, strict=True):
        if each.last_codes[row] == found.truth[row]:
            return {"remark": f"{title} is right.", "good": each is found.taco}
    return _truly(found, row)
