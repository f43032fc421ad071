"""The columns that a run adds to a table: finding them again, and seeing what the user has changed in them.

The last of them copies each label as it was written, so whatever differs from it is the user's. In a given row it
copies the cell of the label column, after "(given)". Its name says which column that is: `topic_as_written`.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import isfinite

from taco_lib.core.review import REVIEW_REASONS
from taco_lib.core.wording import counted, quoted
from taco_lib.files.cells import as_text
from taco_lib.files.labels import is_placeholder, unlisted, value_key
from taco_lib.files.vocabulary import key

COPY = "as_written"
RESULTS = ("predicted_label", "source", "margin", "sigma", "review", COPY)
_SOURCES = {"given", "inferred", "none"}
_GIVEN = "(given)"

Columns = Mapping[str, Sequence[str]]


def find_results(header: Sequence[str], columns: Sequence[Sequence[str]]) -> dict[str, int]:
    """The positions of an earlier run's columns, by their names in RESULTS.

    Both name and cells must fit, so that a user's own `source` or `review` is never taken for ours.
    """
    found = {}
    for at, name in enumerate(header):
        role = re.sub(rf"^.*_(?={COPY})|_\d+$", "", "_".join(name.lower().split()))
        if role in RESULTS and _fits(role, columns[at]):
            found[role] = at
    if COPY in found and not any(cell.startswith(_GIVEN) for cell in columns[found[COPY]]):
        predicted = columns[found["predicted_label"]] if "predicted_label" in found else ()
        if "source" not in found or set(predicted).isdisjoint(filter(None, columns[found[COPY]])):
            del found[COPY]
    if not (COPY in found or found.keys() >= {"predicted_label", "source"} or found.keys() >= {*RESULTS[1:4]}):
        return {}
    # Numbers and blanks do not show whose they are, so those count only to the right of where we wrote them.
    start = found.get("source", found.get("predicted_label", len(header)))
    return {role: at for role, at in found.items() if at > start or role not in ("margin", "sigma", "review")}


def _fits(role: str, cells: Sequence[str]) -> bool:
    filled = Counter(filter(str.strip, cells))
    if role == "source":  # The user may have marked some rows with words of their own.
        return 2 * sum(count for cell, count in filled.items() if key(cell) in _SOURCES) > filled.total()
    if role == "review":
        return all(REVIEW_REASONS.issuperset(cell.split("; ")) for cell in filled)
    return role not in ("margin", "sigma") or all(_number(cell) >= 0 for cell in filled)


def completed(found: dict[str, list[str]]) -> dict[str, list[str]]:
    """A run's columns, with labels and sources also if the user has deleted them."""
    sources = found.get("source") or ["given" if cell.startswith(_GIVEN) else "inferred" for cell in found[COPY]]
    spelt = {cell: key(cell) for cell in set(sources)}  # A spreadsheet makes `Given` of `given`.
    labels = [_without_mark(cell) for cell in found.get(COPY, [""] * len(sources))]
    return {"predicted_label": labels} | found | {"source": [spelt[cell] for cell in sources]}


def copy_column(results: Columns, label_cells: Sequence[str] | None) -> list[str]:
    """The cells of the last column. `label_cells` are those of the label column, if there is just one."""
    labels = results["predicted_label"]
    cells = _respelt(label_cells or labels, labels)
    return [
        f"{_GIVEN} {_as_label(cell, label)}".strip() if source == "given" else label
        for label, source, cell in zip(labels, results["source"], cells, strict=True)
    ]


def agreeing_column(own: Columns, results: Columns) -> str | None:
    """The column that holds the labels which a run calls given. Of two that do, the fuller one is other data."""
    given = {row: label for row, label in enumerate(results["predicted_label"]) if results["source"][row] == "given"}
    fits = {}
    for name, cells in own.items():
        pairs = Counter((cells[row], label) for row, label in given.items() if len(cells[row]) < 30 + 2 * len(label))
        agreed = sum(count for (cell, label), count in pairs.items() if _same(_as_label(cell, label), label))
        if 2 * agreed > min(len(given), filled := sum(map(bool, cells))):
            fits[name] = agreed, -filled
    return max(reversed(fits), key=fits.__getitem__, default=None)


def corrections(own: Sequence[str], results: Columns, copied: bool, notes: list[str]) -> dict[int, str]:
    """The labels that the user has put among the results, by row. `own` are the labels in the user's columns.

    `copied` says that those are in the column that the run copied, so that a cell which is now blank was cleared.
    """
    classes = [_without_mark(copy) for copy in results[COPY] if copy.startswith(_GIVEN)] if COPY in results else own
    cells, labels = _respelt(own, classes), _respelt(results["predicted_label"], classes)
    copies = _respelt(results.get(COPY) or _likely_copy(own, labels, results["source"], notes), classes)
    if not copied and sum(map(bool, own)) > 3 and _classes(cells).isdisjoint(_classes(labels)):
        return {}  # The run was about another column.
    taken, twice = {}, []
    for row, (cell, label, copy, source) in enumerate(zip(cells, labels, copies, results["source"], strict=True)):
        if not label.strip() or _same(cell, label):
            continue
        was_given = copy.startswith(_GIVEN) and copy != label
        written = _without_mark(copy) if was_given else copy
        if cell.strip() and not (was_given and _same(cell, written)):
            twice += [row] * (bool(written) and not _same(label, written))
        elif not _same(label, written) or not (source in ("inferred", "none", "") or (was_given and copied)):
            taken[row] = label
    if taken:
        notes.append(
            f"Took {counted(len(taken), 'label')} of yours from {quoted(RESULTS[0])}, first in row {min(taken) + 1:,}."
        )
    if twice:
        notes.append(
            f"You corrected {counted(len(twice), 'row')} in both columns and in different ways, first row "
            f"{twice[0] + 1:,}. The label column counts."
        )
    return {row: cell for row, cell in enumerate(cells) if cell != own[row]} | taken


def _likely_copy(own: Sequence[str], labels: Sequence[str], sources: Sequence[str], notes: list[str]) -> list[str]:
    """For a file without one. A given row's predicted label counts, and so does a class that is new in its column."""
    rows, predicted = list(zip(own, labels, sources, strict=True)), _classes(labels)
    known = _classes([*own, *(label for _, label, source in rows if source == "given")])
    notes.append(
        "The file has no copy of the labels as they were written. To correct one, set its predicted_label, and set "
        "its source to 'given'."
    )
    return [
        f"{_GIVEN} {cell if _classes_of(cell) <= predicted else label}"
        if source == "given"
        else label * (_classes_of(label) <= known)
        for cell, label, source in rows
    ]


def taken_for_blank(cells: Sequence[str], results: Columns) -> list[str]:
    """The labels that the run was probably told mean none: no row got such a class, and they look like no new one."""
    rest = Counter(cell for cell, source in zip(cells, results["source"], strict=True) if source != "given")
    classes, most = _classes(results["predicted_label"]), max(2, 0.9 * rest.total())
    unused = [cell for cell in rest if cell.strip() and classes.isdisjoint(_classes_of(cell))]
    return [cell for cell in unused if is_placeholder(cell) or rest[cell] > most]


def _respelt(cells: Sequence[str], classes: Sequence[str]) -> list[str]:
    """With the classes that a spreadsheet or pandas has taken for numbers spelt as before: `01` for `1` or `1.0`."""
    numbers = {name: number for name in sorted(set(classes)) if isfinite(number := _number(name))}
    forms = {form: name for name, number in numbers.items() for form in (repr(number), as_text(number))}
    forms |= {form.replace(".", ","): name for form, name in forms.items()} | {name: name for name in numbers}
    return [forms.get(cell, cell) for cell in cells]


def _without_mark(copy: str) -> str:
    return copy.removeprefix(_GIVEN).strip()


def _as_label(cell: str, label: str) -> str:
    """A cell of the label column as a run writes labels. If it is the set `label`, any mark may separate its parts."""
    is_that_set = "|" in label and set(re.findall(r"\w+", cell.lower())) == set(re.findall(r"\w+", label.lower()))
    return label if is_that_set else unlisted(cell)


def _same(label: str, other: str) -> bool:
    return label == other or _classes_of(label) == _classes_of(other)


def _classes(cells: Sequence[str]) -> set[str]:
    return {name for cell in set(cells) for name in _classes_of(cell)}


@lru_cache(maxsize=2048)
def _classes_of(cell: str) -> frozenset[str]:
    return frozenset(value_key(part) for part in cell.split("|") if part.strip())


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", ".").removesuffix("%"))
    except ValueError:
        return float("nan")
