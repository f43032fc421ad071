"""Guess what a table's columns hold, from their cells as well as their names."""

import re
from collections.abc import Collection

from taco_lib.core.limits import MAX_CLASSES
from taco_lib.core.numbers import MISSING
from taco_lib.core.wording import listed
from taco_lib.files import vocabulary
from taco_lib.files.labels import LabelStyle, plain_labels
from taco_lib.files.messages import Question
from taco_lib.files.tables.given import are_ticks, has_verdicts
from taco_lib.files.tables.results import agreement
from taco_lib.files.tables.table import Table
from taco_lib.files.vocabulary import Profile, is_number, key, likeness

_NOT_TEXT = vocabulary.LABEL | vocabulary.ID
_TRUTH = re.compile(
    r"(ground)?truth|gold(standard)?|y(true|gold)|(true|truth|gold|groundtruth)(label|class|category)s?"
)
_SEVERAL = "More than one column could hold the labels."


def guess_text_columns(table: Table, taken: Collection[str], notes: list[str]) -> list[str]:
    """The column of texts, and its title if it has one."""
    profiles = {name: profile for name, profile in _profiles(table, taken).items() if profile.filled}
    if blank := [name for name in table.names if key(name) == "text" and name not in profiles and name not in taken]:
        raise Question(f"The column {blank[0]!r} is empty. Which one holds the texts?", "text_column", table.names)
    wordy = {name: profile for name, profile in profiles.items() if profile.figures < 0.9 and not profile.nested}
    titles = [name for name, profile in wordy.items() if _is_title(name, profile)]
    bodies = {name: profile for name, profile in wordy.items() if name not in titles}
    if not any(profile.is_prose and (not profile.repeats or _is_text(name)) for name, profile in bodies.items()):
        titles, bodies = [], wordy
    body = _guess_text_column(table, bodies)
    chosen = [name for name in table.names if name in (*titles[:1], body)]
    varied = [name for name, each in wordy.items() if name not in chosen and not each.repeats]
    others = [name for name in varied if wordy[name].is_prose or key(name) in vocabulary.TITLE]
    notes.append(f"Took the texts from the column{'s' * (len(chosen) > 1)} {listed(chosen)}.")
    if others:
        notes.append(f"To use {listed(others, 'or')} as well, set `text_column` to each column.")
    return chosen


def _is_title(name: str, profile: Profile) -> bool:
    varied = profile.distinct > 0.4 * profile.filled  # a few subjects that recur are classes
    return bool(likeness(name, vocabulary.TITLE)) and profile.words >= 2 and varied and not likeness(name, _NOT_TEXT)


def _is_text(name: str) -> bool:
    return likeness(name, vocabulary.TEXT) > 0


def _guess_text_column(table: Table, wordy: dict[str, Profile]) -> str:
    scores = {}
    for name, profile in wordy.items():
        if key(name) in ("text", "texts") and profile.filled > profile.rows / 2 and not profile.repeats:
            return name
        named = likeness(name, vocabulary.TEXT)
        if named or not likeness(name, _NOT_TEXT) or profile.is_prose:
            variety = (profile.distinct / profile.rows) ** 0.5
            scores[name] = min(profile.words, 40) * variety * (1 + named * profile.is_prose + named / 2)
    close = [name for name, score in scores.items() if score > max(scores.values()) / 1.5]
    own = len(table.names) - sum(map(len, table.runs))
    if len(close) == 1 and (wordy[close[0]].words > 1 or own <= 2 or _is_text(close[0])):
        return close[0]
    if len(close) > 1:
        raise Question("More than one column could hold the texts.", "text_column", close)
    raise Question("No column looks as if it holds texts.", "text_column", table.names)


def guess_label_columns(table: Table, taken: Collection[str], multilabel: bool, notes: list[str]) -> list[str]:
    """The columns of a table of texts that hold its given labels: one, none, or with `multilabel` a set of them."""
    profiles = _profiles(table, taken)
    if table.runs and (before := _labels_of_last_run(table, profiles)):
        return _family(before, table, profiles) if multilabel else [before]
    declared = [name for name in table.label_columns if name in profiles]
    if has_verdicts(table):
        declared = sorted(name for name, each in profiles.items() if name in ("accept", "label") and each.filled)[:1]
    if len(declared) > 1:
        raise Question(_SEVERAL, "label_column", [*declared, "none"])
    if declared:
        return declared
    ranks = _ranks(table, profiles)
    if any(rank[0] >= 5 or rank[1] >= 2 for name, rank in ranks.items() if not _TRUTH.fullmatch(key(name))):
        ranks = {name: rank for name, rank in ranks.items() if not _TRUTH.fullmatch(key(name))}
    given = "given" in table.results.get("source", ())  # by a column that is gone
    aside = [name for name in ranks if _is_circumstance(name, profiles[name], given)]
    best = _best({name: rank for name, rank in ranks.items() if name not in aside}, profiles)
    if best and multilabel and set(best) <= set(family := _family(best[0], table, profiles)):
        return family
    if len(best) > 1:
        together = len(_family(best[0], table, profiles)) > 1
        raise Question(_SEVERAL + " To use them all, set `multilabel`." * together, "label_column", [*best, "none"])
    if (
        more := [name for name in _family(best[0], table, profiles) if name in ranks and name not in best]
        if best
        else []
    ):
        notes.append(f"To use the labels in {listed(more)} as well, set `multilabel`.")
    elif others := [name for name in ranks if name not in best and (not best or ranks[best[0]] < (5, 0))]:
        notes.append(f"If the labels are in {listed(others, 'or')}, set `label_column`.")
    return best


def guess_truth_column(table: Table, unused: Collection[str]) -> str | None:
    """The one column whose name says that it holds the true labels."""
    named = [name for name in unused if _TRUTH.fullmatch(key(name))]
    fitting = [name for name in named if 0 < Profile.of(table.column(name)).distinct <= MAX_CLASSES]
    return fitting[0] if len(fitting) == 1 else None


def guess_label_column(table: Table, taken: Collection[str], option: str) -> str | None:
    """The one column of a table of vertices that holds classes, if any. `taken` names those that hold other things."""
    profiles = _profiles(table, taken)
    best = _best(_ranks(table, profiles), profiles)
    if len(best) > 1:
        raise Question(_SEVERAL, option, [*best, "none"])
    return best[0] if best else None


def _labels_of_last_run(table: Table, profiles: dict[str, Profile]) -> str | None:
    """The column that held the labels which the run calls given. Of two that did, a full one is other data."""
    given = table.results["source"].count("given")
    fits = {name: agreement(table.column(name), table.results) for name in profiles}
    ranked = sorted(profiles, key=lambda name: (fits[name], -profiles[name].filled))
    return ranked[-1] if ranked and 2 * fits[ranked[-1]] > min(given, profiles[ranked[-1]].filled) else None


def _ranks(table: Table, profiles: dict[str, Profile]) -> dict[str, tuple[int, int]]:
    ranks = {}
    for name, profile in profiles.items():
        if profile.nested and likeness(name, vocabulary.LABEL | vocabulary.CATEGORY | {"annotations"}):
            profile = Profile.of(plain_labels(table.column(name), LabelStyle(), []))
        if not profile.nested and (rank := _label_rank(name, profile)) > (0, 0):
            ranks[name] = rank
    return ranks


def _best(ranks: dict[str, tuple[int, int]], profiles: dict[str, Profile]) -> list[str]:
    """Those of the top rank. A name that only hints at labels does not outweigh a column that someone has begun."""
    best = [name for name, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) != 1 or ranks[best[0]][0] >= 5:
        return best
    first = profiles[best[0]]
    begun = [
        name
        for name, each in ((name, profiles[name]) for name in ranks if name not in best)
        if 1 < each.distinct < each.filled < 0.5 * each.rows and each.figures < 0.9
        if each.filled > first.filled or first.filled == first.rows
    ]
    return begun if begun and first.distinct < 2 else [*best, *begun]


def _is_circumstance(name: str, profile: Profile, any_name: bool) -> bool:
    hinted = likeness(name, vocabulary.LABEL | vocabulary.CATEGORY)
    return (
        bool(any_name or likeness(name, vocabulary.CIRCUMSTANCES))
        and not hinted
        and profile.filled >= 0.8 * profile.rows
    )


def _family(name: str, table: Table, profiles: dict[str, Profile]) -> list[str]:
    """The columns that together hold a row's labels: `Code 1`, `Code 2` and so on, or one of ticks for each class."""
    if profiles[name].filled and are_ticks(table.column(name)):
        return [other for other, each in profiles.items() if each.filled and are_ticks(table.column(other))]
    stems = {other: re.sub(r" - .*|[\W_]*\d+\)?$", "", other).casefold() for other in profiles}
    return [other for other in profiles if stems[other] == stems[name]]


def _label_rank(name: str, profile: Profile) -> tuple[int, int]:
    """A telling name counts for most; then a column that is partly blank; then words before numbers."""
    named = likeness(name, vocabulary.LABEL)
    partial = profile.filled < 0.8 * profile.rows
    if named == 2 and (profile.repeats or partial or profile.rows < 20):
        return 5 + bool(profile.filled), partial
    hint = max(named, likeness(name, vocabulary.CATEGORY))
    if not profile.filled:
        return int(hint == 2), 0
    few = profile.repeats or (partial and profile.filled <= 50) or (hint and profile.rows < 20)
    if not few or profile.words > (8 if hint else 4) or (profile.distinct > MAX_CLASSES and not hint):
        return 0, 0
    if hint:
        return (2 + hint if profile.distinct > 1 or partial else 1), partial
    aside = likeness(name, vocabulary.ID | vocabulary.ASIDE)
    if aside or (profile.distinct < 2 and not partial) or (profile.figures > 0.9 and profile.distinct > 20):
        return 0, 0
    if profile.commonest > 0.97 * profile.rows:
        return 1, 0
    return 2, 2 * partial + (profile.figures < 0.9 or key(name) == "value") + (key(name) == "value")


def guess_numeric_columns(table: Table, taken: Collection[str] = ()) -> list[str]:
    """The columns of numbers that could serve as features. Identifiers are not among them."""
    varied = [name for name, profile in _profiles(table, taken).items() if profile.distinct > 1]
    return [name for name in varied if not likeness(name, vocabulary.ID) and _are_numbers(table.column(name))]


def _are_numbers(cells: list[str]) -> bool:
    values = [cell for cell in map(str.strip, cells) if cell and cell.lower() not in MISSING]
    return bool(values) and all(map(is_number, values[:200] + values[:: len(values) // 200 + 1]))


def _profiles(table: Table, taken: Collection[str]) -> dict[str, Profile]:
    """What a tool has recorded, and what an earlier run has added, is no candidate for anything."""
    added = {at for run in table.runs for at in run.values()}
    return {
        name: Profile.of(cells)
        for at, (name, cells) in enumerate(zip(table.names, table.columns, strict=True))
        if name not in taken and at not in added and key(name) not in vocabulary.BOOKKEEPING
        if not name.startswith("predicted_label") and not (name == "answer" and has_verdicts(table))
    }
