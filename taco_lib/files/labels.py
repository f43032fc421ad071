"""Labels as people write them. Only a blank is unlabelled."""

import ast
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from warnings import catch_warnings

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CLASSES
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.cells import as_text
from taco_lib.files.delimited import SEPARATORS

_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufeff"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_PLACEHOLDERS = {"na", "n/a", "#n/a", "nan", "none", "null", "?", "unknown", "unlabelled", "unlabeled"}
_CODES = {"-1", "-1.0", "-", "-9", "-99", "-999", "99", "999", "todo", "tbd", "unsup"}  # blank only if they are many


@dataclass(frozen=True)
class LabelStyle:
    """How the user says that labels are written. A `separator` of None is guessed."""

    multilabel: bool = False
    separator: str | None = None
    blank: tuple[str, ...] = ()

    @classmethod
    def of(cls, multilabel: bool, separator: str | None, blank: str | Sequence[str] | None) -> "LabelStyle":
        """To give a separator is to say that a cell may hold several labels."""
        named = SEPARATORS.get(separator or "none", separator) or None
        return cls(
            multilabel or bool(named), named, (blank,) if isinstance(blank, str) else tuple(map(str, blank or ()))
        )


def plain_labels(cells: Sequence[str], style: LabelStyle, notes: list[str]) -> list[str]:
    """The cells as `clean_labels` takes them: with `|` between labels, and empty where there is none.

    >>> plain_labels(["a#b", "['a', 'c']", "-1"], LabelStyle(True, "#", ("-1",)), [])
    ['a|b', 'a|c', '']
    """
    counts = Counter(cells)
    plain = {cell: _unlisted(cell) for cell in counts}
    separator = style.separator or guess_label_separator(set(plain.values()))
    if style.multilabel and separator:
        if not style.separator and separator != "|":
            notes.append(
                f"Took {separator!r} to separate a row's labels. If it does not, set `label_separator` to '|'."
            )
        plain = {cell: label.replace(separator, "|") for cell, label in plain.items()}
    elif separator:
        joined = [cell for cell, label in plain.items() if separator in label]
        notes.append(
            f"{counted(sum(counts[cell] for cell in joined), 'row')} may hold several labels, as "
            f"{quoted(plain[joined[0]])} does, which was taken for one class. To read them apart, set `multilabel`."
        )
    blank = {label_key(value).removesuffix(".0") for value in style.blank}
    plain = {cell: "" if label_key(label).removesuffix(".0") in blank else label for cell, label in plain.items()}
    for cell, label in plain.items():
        if counts[cell] >= len(cells) / 2 and len(counts) > 2 and _is_a_code(label, set(plain.values())):
            notes.append(
                f"{quoted(label)} stands in {counts[cell]:,} of {len(cells):,} rows, and was taken for a class. If it "
                f"means that a row has no label, set `blank` to {quoted(label)}."
            )
    return [plain[cell] for cell in cells]


def is_placeholder(label: str) -> bool:
    return label_key(label) in _PLACEHOLDERS | _CODES


def _is_a_code(label: str, labels: set[str]) -> bool:
    """A usual one, or a lone sign such as `0` or `_` among words."""
    lone = len(label.strip()) == 1 and label.isascii() and label_key(label) not in _PLACEHOLDERS
    return label_key(label) in _CODES or (lone and all(len(other) > 2 for other in labels - {label, ""}))


def _unlisted(cell: str) -> str:
    """A list as pandas writes it, Label Studio's `{"choices": …}`, doccano's annotations, or spaCy's `{"a": 1.0}`."""
    if cell[:1] + cell[-1:] not in ("[]", "{}") or len(cell) > 5000:
        return cell
    if re.fullmatch(r"\[(?:'[^']*'\s+)+'[^']*'\]", cell):  # NumPy leaves out the commas
        return "|".join(re.findall("'([^']*)'", cell))
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, KeyError, RecursionError), catch_warnings(action="ignore"):
            value = parse(cell)
            if isinstance(value, dict):
                value = value["choices"] if "choices" in value else [name for name in value if value[name] >= 0.5]
            labels = [each["label"] if isinstance(each, dict) else each for each in value]
            return cell if any(isinstance(each, list | dict) for each in labels) else as_text(labels)
    return cell


def guess_label_separator(labels: set[str]) -> str | None:
    """A bar, or another mark that mostly stands between labels which also stand alone."""
    alone = {label_key(label) for label in labels}
    for mark in "|#;,/+\n":
        joined = [parts for label in labels if len(parts := [label_key(part) for part in label.split(mark)]) > 1]
        known = sum(
            all(parts) and (mark == "|" or sum(part in alone for part in parts) > (mark not in "#;"))
            for parts in joined
        )
        if known and known >= len(joined) / 2:
            return mark
    return None


def clean_labels(cells: Sequence[str], *, multilabel: bool = False) -> tuple[list[Any], list[str]]:
    """Each cell's class, or None if it is blank, and notes. With `multilabel`, `a|b` gives the tuple of its classes.

    Spellings that differ only in case or in spaces are one class, named by the commonest of them.

    >>> clean_labels(["Cat", "cat ", "cat", "", "NA"])[0]
    ['cat', 'cat', 'cat', None, 'NA']
    """
    counts = Counter(cells)
    parts = {cell: [part for part in (cell.split("|") if multilabel else [cell]) if _tidy(part)] for cell in counts}
    groups: dict[str, Counter[str]] = {}
    for cell, spellings in parts.items():
        for spelling in spellings:
            groups.setdefault(label_key(spelling), Counter())[spelling] += counts[cell]
        if len(groups) > MAX_CLASSES:
            raise InputError(
                f"There are more than {MAX_CLASSES} different labels ({listed(groups, most=3)}), and that is the limit "
                "of classes. Check that these are labels and not names or texts, or merge rare classes."
            )
    names = {group: _commonest(spellings) for group, spellings in groups.items()}
    classes = {cell: tuple(dict.fromkeys(names[label_key(part)] for part in parts[cell])) for cell in parts}
    label = {cell: (found if multilabel else found[0]) if found else None for cell, found in classes.items()}
    return [label[cell] for cell in cells], _notes(groups, names)


def label_key(label: str) -> str:
    """What the spellings of one class have in common. A full stop after a word, and full-width letters, are slips."""
    return re.sub(r"(?<=[^\W\d]{3})\.$", "", _tidy(label.translate(_FULL_WIDTH))).casefold()


def classes_of(labels: Iterable[Any]) -> list[str]:
    """The classes in cleaned labels, sorted."""
    distinct = set(labels) - {None}
    return sorted({name for label in distinct for name in (label if isinstance(label, tuple) else [label])})


def _tidy(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label.translate(_INVISIBLE)).split())


def _commonest(spellings: Counter[str]) -> str:
    """Ties go by the alphabet, lower case first, so that the order of the rows does not matter."""
    tidied: Counter[str] = Counter()
    for spelling, count in spellings.items():
        tidied[_tidy(spelling)] += count
    return max(tidied, key=lambda name: (tidied[name], name.casefold() == label_key(name), name))


def _notes(groups: dict[str, Counter[str]], names: dict[str, str]) -> list[str]:
    merged = [f"{listed(sorted(found))} as {quoted(names[group])}" for group, found in groups.items() if len(found) > 1]
    notes = []
    if merged:
        more = f"; and {len(merged) - 5} more" if len(merged) > 5 else ""
        notes.append(f"Merged labels that differ only in case, spaces or a full stop: {'; '.join(merged[:5])}{more}.")
    if suspects := [names[group] for group in groups if group in _PLACEHOLDERS]:
        notes.append(
            f"Took {listed(suspects)} for a class. Only a blank cell means unlabelled, unless you set `blank`."
        )
    spaced = [name for found in groups.values() for name in found if name.startswith(" ")]
    if len(spaced) < len(groups) and (tails := [name for name in spaced if groups[label_key(name)].total() == 1]):
        notes.append(f"Check {listed(tails)}: a label that starts with a space may be the end of a text with a comma.")
    loose: dict[str, list[str]] = {}
    for group, name in names.items():
        loose.setdefault(group.removesuffix(".0").rstrip(",;"), []).append(name)
    alike = [similar for similar in loose.values() if len(similar) > 1]
    return notes + [f"{listed(similar)} look alike, but are kept as separate classes." for similar in alike[:5]]
