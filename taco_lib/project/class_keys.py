"""The key that gives each class. A class keeps its key when others are added, renamed, merged or deleted."""

import re

from taco_lib.project.model import Project, job_of

_DIGITS = "1234567890"
KEYS = _DIGITS + "qwertyiopafhjklzxcvbnm"  # The card has other uses for D, G, S and U.


def class_keys(project: Project) -> dict[str, str]:
    """In the order of the classes, with "" once the keys have run out.

    A name that starts with a number gets that digit or else a letter, so that the key 1 never gives the class 0.
    """
    keys = {name: key for name, key in job_of(project).keys.items() if name in project.classes}
    for name in project.classes:
        if name not in keys:
            number = starts_with_number(name)
            wanted = [number, *KEYS.removeprefix(_DIGITS)] if number else KEYS
            taken = set(keys.values())
            keys[name] = next((key for key in wanted if len(key) == 1 and key in KEYS and key not in taken), "")
    return {name: keys[name] for name in project.classes}


def starts_with_number(name: str) -> str:
    """That number, or ""."""
    return found[0] if (found := re.match(r"[-−+]?\d+([.,]\d*[1-9])?", name)) else ""
