"""Labels as people write them: their spellings, the marks between them, and the words for having none."""

import ast
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any
from warnings import catch_warnings

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CLASSES
from taco_lib.core.wording import listed, quoted
from taco_lib.files.cells import as_text
from taco_lib.files.delimited import SEPARATORS
from taco_lib.files.messages import Question
from taco_lib.files.vocabulary import is_number

_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufeff"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_MISSING = {"na", "n/a", "#n/a", "<na>", "nan", "null", "unlabelled", "unlabeled"}  # no class, unless the user says so
_FILLERS = {"none", "?", "-", "_", "unknown", "todo", "tbd", "unsup", "-9", "-99", "-100", "-999", "99", "999"}


@dataclass(frozen=True)
class LabelStyle:
    """How labels are written. `blank` holds those that mean none. What is None is guessed."""

    multilabel: bool = False
    separator: str | None = None
    blank: tuple[str, ...] | None = None

    @classmethod
    def of(cls, multilabel: bool, separator: str | None, blank: str | Sequence[str] | None) -> "LabelStyle":
        """To give a separator is to say that a cell may hold several labels."""
        named = SEPARATORS.get(separator or "none", separator) or None
        blanks = None if blank is None else (blank,) if isinstance(blank, str) else tuple(map(str, blank))
        return cls(multilabel or bool(named), named, blanks)

    def settled(self, cells: Sequence[str], notes: list[str]) -> "LabelStyle":
        """With what was left open decided from these cells."""
        labels = Counter(map(unlisted, cells))
        blank = _guess_blank(labels) if self.blank is None else self.blank
        if blank and self.blank is None:
            notes.append(f"Took {listed(blank)} to mean no label. If it is a class, set `blank` to 'empty'.")
        if self.blank is None and (fillers := [label for label in labels if value_key(label) in _FILLERS]):
            notes.append(f"Took {listed(fillers)} for a class. If it means that a row has no label, set `blank`.")
        guessed = None if self.separator else guess_label_separator(set(labels).difference(blank))
        if guessed and not self.multilabel:
            example = quoted(next(label for label in labels if guessed in label))
            notes.append(f"Took a label such as {example} for one class. If it holds several, set `multilabel`.")
        elif guessed and guessed != "|":
            notes.append(f"Took {guessed!r} to separate a row's labels. If it does not, set `label_separator` to '|'.")
        return LabelStyle(self.multilabel, self.separator or (guessed if self.multilabel else None), blank)


def plain_labels(cells: Sequence[str], style: LabelStyle) -> list[str]:
    """The cells as `clean_labels` takes them: with `|` between labels, and empty where there is none.

    >>> plain_labels(["a#b", "['a', 'c']", "-1"], LabelStyle(True, "#", ("-1",)))
    ['a|b', 'a|c', '']
    """
    blank = set(map(value_key, style.blank or ()))
    plain = {cell: "" if value_key(unlisted(cell)) in blank else unlisted(cell) for cell in set(cells)}
    if style.separator:
        parts = _split(set(plain.values()), style.separator)
        plain = {cell: "|".join(map(str.strip, parts[label])) for cell, label in plain.items()}
    return [plain[cell] for cell in cells]


def is_missing(label: str) -> bool:
    return label_key(label) in _MISSING


def is_placeholder(label: str) -> bool:
    return value_key(label) in _MISSING | _FILLERS | {"-1"}


def blank_question(label: str) -> Question:
    prompt = f"Does {quoted(label)} mean that a row has no label, or is it a class, and only an empty cell blank?"
    return Question(prompt, "blank", [label.strip(), "empty"])


def _guess_blank(labels: Counter[str]) -> tuple[str, ...]:
    """`NA` and its like are blank. Where no cell is empty, ask about `-1`, and about a filler in most rows."""
    spelt = {value_key(label): label.strip() for label in labels}
    classes, has_empty = spelt.keys() - _MISSING - {""}, "" in spelt
    among_codes = any(len(name) > 1 and spelt[name].isupper() for name in classes) and max(map(len, classes)) < 6
    for label, count in labels.items():
        name = value_key(label)
        if name in ("na", "n/a"):  # North America, or "not applicable"
            doubtful = has_empty or (name == "na" and (among_codes or len(classes) == 1))
        elif name == "-1":
            doubtful = not has_empty and bool(classes - {"-1", "1", "+1"})
        else:
            is_filler = name in _FILLERS or (name == "0" and not any(map(is_number, classes - {"0"})))
            doubtful = not has_empty and is_filler and 2 * count >= labels.total() and len(classes) > 1
        if doubtful:
            raise blank_question(label)
    return tuple(label for name, label in spelt.items() if name in _MISSING)


def _split(labels: set[str], mark: str) -> dict[str, list[str]]:
    """The parts of each. Forms join the ticked answers with commas, and an answer may have commas of its own.

    So a comma does not separate within brackets, nor in a phrase such as `Fees, refunds` that always stands whole.
    """
    if mark != ",":
        return {label: label.split(mark) for label in labels}
    parts = {label: re.split(r",(?![^()\[\]]{0,200}[)\]])", label) for label in labels}
    alone = Counter(label_key(part) for each in parts.values() for part in each)
    pairs = Counter(pair for each in parts.values() for pair in pairwise(map(label_key, each)))
    for each in parts.values():
        for at, (first, second) in reversed(list(enumerate(pairwise(each)))):
            together = pairs[label_key(first), label_key(second)] == alone[label_key(first)] == alone[label_key(second)]
            if together and each[0][:1].isupper() and second[:1] == " " and second[1:2].islower():
                each[at : at + 2] = [f"{first},{each[at + 1]}"]
    return parts


@lru_cache(maxsize=2048)
def unlisted(cell: str) -> str:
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
        joined = [list(map(label_key, parts)) for parts in _split(labels, mark).values() if len(parts) > 1]
        known = sum(
            all(parts) and (mark == "|" or sum(part in alone for part in parts) > (mark not in "#;,"))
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
    tidy = _tidy(label if label.isascii() else label.translate(_FULL_WIDTH))
    return (re.sub(r"(?<=[^\W\d]{3})\.$", "", tidy) if tidy.endswith(".") else tidy).casefold()


def value_key(label: str) -> str:
    """As `label_key`, but `2.0` is `2`, which is how pandas writes it beside blanks."""
    return label_key(label).removesuffix(".0")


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
        notes.append(f"Merged labels that differ only in case, spaces or a full stop, such as {'; '.join(merged[:5])}.")
    spaced = [name for found in groups.values() for name in found if name.startswith(" ")]
    if len(spaced) < len(groups) and (tails := [name for name in spaced if groups[label_key(name)].total() == 1]):
        notes.append(f"Check {listed(tails)}: a label that starts with a space may be the end of a text with a comma.")
    return notes
