"""Which columns hold the texts, the labels and the numbers, where the user has not said."""

import re
from collections.abc import Callable, Collection

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CLASSES
from taco_lib.core.numbers import MISSING
from taco_lib.core.wording import listed, quoted
from taco_lib.files import vocabulary
from taco_lib.files.labels import unlisted
from taco_lib.files.messages import Question
from taco_lib.files.tables.given import are_ticks, has_verdicts
from taco_lib.files.tables.results import agreeing_column
from taco_lib.files.tables.table import Table
from taco_lib.files.vocabulary import Profile, is_number, key, likeness

_HINTS = vocabulary.LABEL | vocabulary.CATEGORY | {"annotations", "gold"}
_NEVER_LABELS = vocabulary.ID | vocabulary.ASIDE
_TRUTH = re.compile(
    r"(ground)?truth|gold(standard)?|y(true|gold)|(true|truth|gold|groundtruth)(label|class|category)s?"
)
_SEVERAL = "More than one column could hold the labels."
_FEW_COLUMNS = 3  # Among more than these, only its name can show that a column holds the labels.

Profiles = dict[str, Profile]


def guess_text_columns(table: Table, taken: Collection[str], notes: list[str]) -> list[str]:
    """The column `text`, or else the longest of varied prose, and its title if it has one."""
    profiles = _profiles(table, taken)
    if blank := [name for name, each in profiles.items() if key(name) == "text" and not each.filled]:
        raise Question(f"The column {blank[0]!r} is empty. Which one holds the texts?", "text_column", table.names)
    wordy = {name: each for name, each in profiles.items() if each.filled and each.figures < 0.9 and not each.nested}
    titles = [
        name for name, each in wordy.items() if likeness(name, vocabulary.TITLE) and each.distinct > 0.4 * each.filled
    ]
    named = [name for name in wordy if likeness(name, vocabulary.TEXT) and 5 * wordy[name].distinct > len(table)]
    varied = [name for name in wordy if 2 * wordy[name].distinct > len(table)]
    found = _prefer(
        [name for name in wordy if wordy[name].is_prose or not likeness(name, vocabulary.LABEL | vocabulary.ID)],
        lambda name: name in named and key(name) in ("text", "texts"),
        lambda name: wordy[name].is_prose,
        lambda name: name in named or name in varied,
        lambda name: name not in titles,
    )
    found = _prefer(_longest(found, wordy, 3), named.__contains__, varied.__contains__)
    found = _longest(found, wordy, 1.5)
    if len(found) > 1:
        raise Question("More than one column could hold the texts.", "text_column", found)
    if not found or not (wordy[found[0]].words > 1 or len(table.own) <= 2 or likeness(found[0], vocabulary.TEXT)):
        if nested := [name for name, each in profiles.items() if each.nested]:
            raise InputError(
                f"No column holds plain texts, and {quoted(nested[0])} holds nested JSON, which cannot be read. "
                "Export a flat table with a column of texts and one of labels, as CSV or JSON Lines."
            )
        raise Question("No column looks as if it holds texts.", "text_column", table.names)
    title = [name for name in titles if name not in found and wordy[name].words >= 2 and not likeness(name, _HINTS)]
    chosen = [name for name in table.names if name in (*title[:1], *found)]
    notes.append(f"Took the texts from the column{'s' * (len(chosen) > 1)} {listed(chosen)}.")
    if others := [name for name in varied if name not in chosen and (wordy[name].is_prose or name in titles)]:
        notes.append(f"To use {listed(others, 'or')} as well, set `text_column` to each column.")
    return chosen


def guess_label_columns(table: Table, taken: Collection[str], multilabel: bool, notes: list[str]) -> list[str]:
    """The columns of a table of texts that hold its given labels: one, none, or with `multilabel` a set of them."""
    profiles = _profiles(table, taken)
    possible = [name for name, each in profiles.items() if _could_be_labels(name, each)]
    stated = [name for name in _stated(table) if name in profiles]
    # A full column is data that came with the texts, if its name says so or if a run's labels came from elsewhere.
    elsewhere = "given" in table.results.get("source", ())
    data = [name for name in possible if elsewhere or likeness(name, vocabulary.CIRCUMSTANCES)]
    data = [name for name in data if not _has_room(profiles[name]) and not likeness(name, _HINTS)]
    data = [name for name in data if not (multilabel and are_ticks(table.column(name)))]
    best = stated or _likeliest([name for name in possible if name not in data], profiles)
    family = _family(best[0], table, profiles) if best else []
    if multilabel and set(best) <= set(family):
        return family
    if len(best) > 1:
        together = " To use them all, set `multilabel`." * (len(family) > 1)
        raise Question(_SEVERAL + together, "label_column", [*best, "none"])
    others = [name for name in possible if name not in best and profiles[name].filled]
    if best and not stated and not likeness(best[0], _HINTS):
        used = [name for name, each in profiles.items() if each.filled and not likeness(name, _NEVER_LABELS)]
        has_rival = len({*possible} - {*data}) > 1 and not _has_room(profiles[best[0]])
        if has_rival or len({*used} - {*data}) > _FEW_COLUMNS:
            choices = dict.fromkeys([*best, *possible, "none"])
            raise Question("No column's name says that it holds labels. Does one?", "label_column", choices)
    if more := [name for name in others if name in family]:
        notes.append(f"To use the labels in {listed(more)} as well, set `multilabel`.")
    elif others and not stated and not (best and key(best[0]) in vocabulary.LABEL):
        notes.append(f"If the labels are in {listed(others, 'or')}, set `label_column`.")
    return best


def guess_label_column(table: Table, taken: Collection[str], option: str) -> str | None:
    """The one column of a table of vertices that holds classes, if any. `taken` names those that hold other things."""
    profiles = _profiles(table, taken)
    if table.copied_column in profiles:
        return table.copied_column
    best = _likeliest([name for name, each in profiles.items() if _could_be_labels(name, each)], profiles)
    if len(best) > 1:
        raise Question(_SEVERAL, option, [*best, "none"])
    return best[0] if best else None


def guess_truth_column(table: Table, unused: Collection[str]) -> str | None:
    """The one column whose name says that it holds the true labels."""
    named = [name for name in unused if _TRUTH.fullmatch(key(name))]
    fitting = [name for name in named if 0 < Profile.of(table.column(name)).distinct <= MAX_CLASSES]
    return fitting[0] if len(fitting) == 1 else None


def guess_numeric_columns(table: Table, taken: Collection[str] = ()) -> list[str]:
    """The columns of numbers that could serve as features. Identifiers are not among them."""
    varied = [name for name, profile in _profiles(table, taken).items() if profile.distinct > 1]
    return [name for name in varied if not likeness(name, vocabulary.ID) and _are_numbers(table.column(name))]


def _stated(table: Table) -> list[str]:
    """The label columns that our own output or a labelling tool's format names."""
    if earlier := table.results and (table.copied_column or agreeing_column(table.own, table.results)):
        return [earlier]
    if has_verdicts(table):
        return [name for name in ("accept", "label") if any(table.own.get(name, ()))][:1]
    return list(table.label_columns)


def _could_be_labels(name: str, column: Profile) -> bool:
    """Whether it has few and short values. One that is named like labels may also be empty, or have longer ones."""
    if column.nested:
        return False
    few = column.repeats or (_has_room(column) and column.filled <= 50)
    if key(name) in vocabulary.LABEL:
        return few or _has_room(column) or column.rows < 20
    varied = column.distinct > 1 or _has_room(column)
    if likeness(name, _HINTS):
        return varied and (few or column.rows < 20) and column.words <= 8
    most = 20 if column.figures > 0.9 else MAX_CLASSES
    return varied and few and 0 < column.distinct <= most and column.words <= 4 and not likeness(name, _NEVER_LABELS)


def _likeliest(names: list[str], profiles: Profiles) -> list[str]:
    """A name such as `label` decides. Else one such as `topic` counts, then room for more labels, then words."""
    seeds = [name for name in names if not _TRUTH.fullmatch(key(name))]
    if any(key(name) in vocabulary.LABEL or (profiles[name].filled and _has_room(profiles[name])) for name in seeds):
        names = seeds
    best = _prefer(
        names,
        lambda name: key(name) in vocabulary.LABEL,
        lambda name: profiles[name].filled,
        lambda name: key(name) in _HINTS,
        lambda name: likeness(name, _HINTS),
        lambda name: _has_room(profiles[name]),
        lambda name: profiles[name].commonest <= 0.97 * profiles[name].rows,
        lambda name: key(name) == "value",  # where graphs in GML keep their classes
        lambda name: likeness(name, _HINTS) or profiles[name].figures < 0.9,
    )
    if len(best) != 1 or key(best[0]) in vocabulary.LABEL or not likeness(best[0], _HINTS):
        return best
    # Such a name does not outweigh a column that someone has begun to fill in with words, unless it has got further.
    first = profiles[best[0]]
    begun = [
        name
        for name, each in profiles.items()
        if name in names and 1 < each.distinct < each.filled < each.rows / 2 and each.figures < 0.9
        if each.filled > first.filled or not _has_room(first)
    ]
    return begun if begun and first.distinct < 2 else [*best, *begun]


def _prefer(names: list[str], *tests: Callable[[str], object]) -> list[str]:
    """Those that pass each test in turn. A test that none passes is skipped."""
    for test in tests:
        names = list(filter(test, names)) or names
    return names


def _longest(names: list[str], profiles: Profiles, within: float) -> list[str]:
    return [name for name in names if all(within * profiles[name].words > profiles[other].words for other in names)]


def _has_room(column: Profile) -> bool:
    return column.filled < 0.8 * column.rows


def _family(name: str, table: Table, profiles: Profiles) -> list[str]:
    """The columns that together hold a row's labels: `Code 1`, `Code 2` and so on, or one of ticks for each class."""
    if profiles[name].filled and are_ticks(table.column(name)):
        return [other for other, each in profiles.items() if each.filled and are_ticks(table.column(other))]
    if name == table.copied_column:
        return [name]
    stems = {other: re.sub(r" - .*|[\W_]*\d+\)?$", "", other).casefold() for other in profiles}
    return [other for other in profiles if stems[other] == stems[name]]


def _are_numbers(cells: list[str]) -> bool:
    values = [cell for cell in map(str.strip, cells) if cell and cell.lower() not in MISSING]
    return bool(values) and all(map(is_number, values[:200] + values[:: len(values) // 200 + 1]))


def _profiles(table: Table, taken: Collection[str]) -> Profiles:
    """What a tool has recorded or predicted, and what an earlier run has added, is no candidate for anything."""
    profiles = {}
    for name, cells in table.own.items():
        is_a_tools = key(name) in vocabulary.BOOKKEEPING or re.search(r"^predicted_label|\.suggestion", name)
        if name not in taken and not is_a_tools and not (name == "answer" and has_verdicts(table)):
            profiles[name] = Profile.of(cells)
            if profiles[name].nested and likeness(name, _HINTS):
                profiles[name] = Profile.of(list(map(unlisted, cells)))
    return profiles
