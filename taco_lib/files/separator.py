"""What separates the cells of delimited text."""

import re
from collections import Counter
from itertools import islice

from taco_lib.core.wording import quoted
from taco_lib.files.delimited import SAMPLE_ROWS, SEPARATORS, is_padded, sample
from taco_lib.files.messages import Question
from taco_lib.files.vocabulary import KNOWN, Profile, is_number, key, known_names

SEPARATOR_NAMES = {character: name for name, character in SEPARATORS.items()}
_MARKS = "\t;,|"
_DECIMAL_COMMA = re.compile(r"^((?:[^\s;|,]++[\t;| ]++){2,}+\d+),\d+ *$")  # in the third cell or later


def stated_separator(text: str, given: str | None) -> tuple[str, str | None]:
    """The text without Excel's `sep=` line, and the separator that the caller or that line gives."""
    stated = None
    if hint := re.match(r'"?sep=([^\r\n"])"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
        text, stated = text[hint.end() :], hint[1]
    if given is not None:
        stated = SEPARATORS.get(given.lower(), "\t" if given == "\\t" else given)
        if len(stated) > 1 or stated in ('"', "\n", "\r"):
            raise Question(f"{quoted(given)} cannot separate columns.", "separator", SEPARATORS)
    return text, stated


def separator_of_texts(text: str, suffix: str) -> str:
    """The first rule that some mark meets decides. If none does, each line is one text, and the answer is ""."""
    if re.match(r'"[^"\n]*"( "[^"\n]*")+\r?\n"', text):  # R's write.table
        return " "
    cut = {mark: _uncommented(sample(text, mark)) for mark in _MARKS if mark in text}
    cut = {mark: rows for mark, rows in cut.items() if max(map(len, rows), default=0) > 1}
    if found := [mark for mark, rows in cut.items() if _has_known_names(rows)]:
        return max(found, key=lambda mark: sum(len(cells) > 1 for cells in cut[mark]))
    if text[:1] != "#" and key(text[:100].strip().partition("\n")[0]) in KNOWN:  # the header of the only column
        return "\t" * ("\t" in cut)
    tight = [mark for mark, rows in cut.items() if mark == "\t" or not (is_padded(text, mark) or _punctuates(rows))]
    found = (
        [mark for mark in tight if _share(cut[mark]) == 1]
        or [mark for mark in tight if _share(cut[mark]) >= 0.6]
        or [mark for mark in cut if _share(cut[mark]) >= 0.9 and _has_values(cut[mark], lone_words=True)]
        # Unlabelled rows often lack the last separator.
        or [mark for mark in tight if _has_values(cut[mark], lone_words=suffix in (".csv", ".tsv"))]
    )
    if len(found) > 1 and "\t" not in found:
        names = [SEPARATOR_NAMES[mark] for mark in found]
        raise Question("More than one character could separate the columns.", "separator", names)
    return found[0] if found else "," * (not text.strip(",\r\n "))


def separator_of_names(text: str) -> str:
    """For rows of names and numbers: the first mark that most lines have, or else " " for any white space."""
    head = re.sub(r'"[^"\n]*"', "q", text.lstrip()[:100_000])  # A quoted name is one word, whatever it holds.
    lines = [_DECIMAL_COMMA.sub(r"\1", line) for line in islice(filter(str.strip, head.splitlines()), SAMPLE_ROWS)]
    counts = {mark: sum(mark in line for line in lines) for mark in _MARKS}
    mark = next(mark for mark in _MARKS if counts[mark] >= 0.8 * max(counts.values()))
    cells = {cell for line in lines if mark in line for cell in line.split(mark)}
    unmarked = [line for line in lines[1:] if mark not in line and " " in line.strip() and line not in cells]
    if counts[mark] <= len(unmarked):
        return " "
    if mark == "\t" and len({len(line.split()) for line in lines}) == 1 and any(" " in line for line in lines):
        spaced = unmarked or "  " in lines[0] or all(is_number(word) for line in lines for word in line.split())
        return " " if spaced else mark
    return mark


def _uncommented(rows: list[list[str]]) -> list[list[str]]:
    return [cells for cells in rows if len(cells) > 1 or not cells[0].startswith(("#", "%"))]


def _has_known_names(rows: list[list[str]]) -> bool:
    """Whether one of the first rows has two usual names of columns, or the very first has one and is no sentence."""
    known = [known_names(cells) for cells in rows[:20] if len(cells) > 1]
    names = _share(rows) > 0.5 or not any(" " in cell for cell in rows[0])
    return max(known[:3], default=0) > 1 or (len(rows[0]) > 1 and known[0] > 0 and names)


def _even_rows(rows: list[list[str]]) -> list[list[str]]:
    """Those of the commonest width, among the rows that are cut at all."""
    width = Counter(len(cells) for cells in rows if len(cells) > 1).most_common(1)[0][0]
    return [cells for cells in rows if len(cells) == width]


def _share(rows: list[list[str]]) -> float:
    return len(_even_rows(rows)) / len(rows)


def _punctuates(rows: list[list[str]]) -> bool:
    """In a sentence, a mark has a space after it, or stands within a number."""
    ends = [f"{cells[-2][-1:]}\n{cells[-1][:5]}" for cells in _even_rows(rows)]
    return 2 * sum(bool(re.search(r"\n |\d\n\d{3}[^\w.]|\d\n\d{3}\.$", end)) for end in ends) >= len(ends)


def _has_values(rows: list[list[str]], lone_words: bool) -> bool:
    """Whether a column is blank, or holds numbers or repeated labels. With `lone_words`, they need not repeat."""
    even = _even_rows(rows)
    columns = [Profile.of(column) for column in list(zip(*even, strict=True))[:50]]
    return len(even) > 1 and (
        (lone_words and columns[-1].words < 2)
        or any(not each.filled or each.figures > 0.9 or (each.repeats and each.words <= 3) for each in columns)
    )
