"""A method's parameters as data. Checks, widgets, command-line options and tuning grids all come from here."""

from dataclasses import dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from taco_lib.core.errors import InputError

T = TypeVar("T", bool, int, float, str, None)


@dataclass(frozen=True)
class Parameter:
    """One field of a method. Its type is that of its default: bool, int, float, or str with `choices`.

    The default None stands for a float that `Method.for_graph` chooses.
    """

    name: str
    default: Any
    label: str
    help: str
    legal: tuple[float, float] = (0, 0)
    slider: tuple[float, float] = (0, 0)
    log: bool = False
    choices: tuple[str, ...] = ()
    grid: tuple[Any, ...] = ()

    @property
    def kind(self) -> type:
        return float if self.default is None else type(self.default)

    def checked(self, value: Any, owner: str) -> Any:
        """The value as the default's type, or an error that names the parameter and its range."""
        if value is None and self.default is None:
            return None
        low, high = self.legal
        is_flag = isinstance(value, bool | np.bool_)
        if isinstance(self.default, bool):
            fits, wanted = is_flag or (isinstance(value, Integral) and value in (0, 1)), "true or false"
        elif self.choices:
            fits, wanted = isinstance(value, str) and value in self.choices, "one of " + ", ".join(self.choices)
        else:
            whole = isinstance(self.default, int)
            kind: Any = Integral if whole else Real
            fits = not is_flag and isinstance(value, kind) and low <= value <= high
            wanted = f"a {'whole ' if whole else ''}number from {low:g} to {high:g}"
        if not fits:
            raise InputError(f"{owner}'s {self.name} must be {wanted}, not {value!r}.")
        return self.kind(value)


def parameter(
    default: T,
    label: str,
    help: str,
    *,
    legal: tuple[float, float] = (0, 0),
    slider: tuple[float, float] | None = None,
    log: bool = False,
    choices: tuple[str, ...] = (),
    grid: tuple[Any, ...] = (),
) -> T:
    """Declare a field. `legal` is inclusive; `slider` is the useful part of it; `grid` is what experiments try."""
    details = {"label": label, "help": help, "legal": legal, "slider": slider or legal}
    return field(default=default, metadata={**details, "log": log, "choices": choices, "grid": grid})


def parameters(method: Any) -> list[Parameter]:
    """The parameters of a method or of its class, in order."""
    return list(_of_class(method if isinstance(method, type) else type(method)))


@cache
def _of_class(kind: type) -> tuple[Parameter, ...]:
    return tuple(Parameter(entry.name, entry.default, **entry.metadata) for entry in fields(kind))


def cpn_parameter() -> bool:
    """The field for class prior normalisation."""
    return parameter(True, "Class prior normalisation", "Scale up the seeds of rare classes, so that all start level.")
