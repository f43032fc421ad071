"""Counts, lists and quotations in messages."""

from collections.abc import Iterable


def shortened(value: str, most: int) -> str:
    return value if len(value) <= most else value[: most - 1] + "…"


def excerpt(text: str, most: int) -> str:
    """The start of a text, on one line."""
    return shortened(" ".join(text[: 3 * most].split()), most)


def quoted(value: str, most: int = 50) -> str:
    return repr(shortened(value, most))


def listed(values: Iterable[str], word: str = "and", most: int = 5) -> str:
    """
    >>> listed("abcd", most=2)
    "'a', 'b' and 2 more"
    """
    every = list(values)
    shown = [quoted(value) for value in every[:most]] + [f"{len(every) - most:,} more"] * (len(every) > most)
    return f"{', '.join(shown[:-1])} {word} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
