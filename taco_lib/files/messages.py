"""What the readers say: questions and refusals. A note or message names an option in backticks."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from taco_lib.core.errors import InputError
from taco_lib.core.wording import listed


class Question(InputError):
    """A choice that the file does not settle. Read it again with the keyword `option` set to one of `choices`."""

    def __init__(self, prompt: str, option: str, choices: Iterable[str]) -> None:
        self.prompt, self.option, self.choices = prompt, option, tuple(choices)
        super().__init__(self.naming(option))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """An exception is otherwise unpickled from its message alone."""
        return type(self), (self.prompt, self.option, self.choices)

    def naming(self, option: str) -> str:
        """The whole message, with the option spelt as the caller's user would type it."""
        return f"{self.prompt} Set {option} to {listed(self.choices, 'or', most=12)}."


def naming_options(message: str, spelt: Callable[[str], str]) -> str:
    """The message, with each option as the caller's user knows it.

    >>> naming_options("To read them, set `label_separator`.", str.upper)
    'To read them, set LABEL_SEPARATOR.'
    """
    return re.sub(r"(?<=[sS]et )`(\w+)`", lambda option: spelt(option[1]), message)


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The file has more than {limit:,} {what}, which is the limit. Split it, or take a sample.")


def check_count(text: str, mark: str, limit: int, what: str) -> None:
    if len(text) > limit:
        check_limit(text.count(mark), limit, what)


@contextmanager
def within(part: str) -> Iterator[None]:
    """Say which of several files is at fault."""
    try:
        yield
    except Question as question:
        raise Question(f"In {part}: {question.prompt}", question.option, question.choices) from None
    except InputError as error:
        raise InputError(f"In {part}: {error}") from None


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """Report whatever another library's parser raises on a damaged file as bad input."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise InputError(f"The file cannot be read as {kind} ({cause}). Save or download it again.") from error
