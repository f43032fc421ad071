"""`--method`, and an option for each parameter that some method has."""

import argparse

from taco_lib.core.errors import InputError
from taco_lib.core.method import Method
from taco_lib.core.parameters import Parameter, parameters
from taco_lib.methods import METHODS, make_method

# A parameter whose name the command already uses, such as k, is offered as --method-k.
_PREFIX = "method_"


def add_method_options(parser: argparse.ArgumentParser) -> None:
    """Add `--method` and the parameters. Call it last, so that it knows which options the command has taken."""
    group = parser.add_argument_group("the method and its parameters")
    default = next(iter(METHODS))
    group.add_argument(
        "--method", choices=METHODS, default=default, metavar="NAME", help=f"{', '.join(METHODS)} (default: {default})"
    )
    for name, owners in _owners().items():
        flag = isinstance(next(iter(owners.values())).default, bool)
        kind: dict = {"action": argparse.BooleanOptionalAction} if flag else {"metavar": "X"}
        for option in (name, _PREFIX + name):
            try:
                group.add_argument(_option(option), dest=_PREFIX + name, help=_help(owners), **kind)
                break
            except argparse.ArgumentError:
                continue


def chosen_method(arguments: argparse.Namespace) -> Method:
    """The method that the options describe. A parameter that it lacks is an error."""
    settings = {}
    for name, owners in _owners().items():
        value = getattr(arguments, _PREFIX + name)
        if value is None:
            continue
        if arguments.method not in owners:
            raise InputError(
                f"{METHODS[arguments.method].title} has no parameter {name!r}. "
                f"Leave the option out, or choose a --method that has it: {', '.join(owners)}."
            )
        settings[name] = _typed(value, owners[arguments.method])
    return make_method(arguments.method, **settings)


def _owners() -> dict[str, dict[str, Parameter]]:
    """For each parameter's name, the methods that have it."""
    owners: dict[str, dict[str, Parameter]] = {}
    for name, method in METHODS.items():
        for entry in parameters(method):
            owners.setdefault(entry.name, {})[name] = entry
    return owners


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _help(owners: dict[str, Parameter]) -> str:
    alike: dict[str, list[str]] = {}
    for name, entry in owners.items():
        choices = f" One of {', '.join(entry.choices)}." if entry.choices else ""
        default = "chosen from the graph" if entry.default is None else entry.default
        alike.setdefault(f"{entry.help}{choices} (default: {default})", []).append(name)
    return "; ".join(f"{', '.join(names)}: {text}" for text, names in alike.items()).replace("%", "%%")


def _typed(value: str | bool, entry: Parameter) -> object:
    """The value as the parameter's type. One that is not is left as it came, for the method to refuse by name."""
    try:
        return entry.kind(value)
    except ValueError:
        return value
