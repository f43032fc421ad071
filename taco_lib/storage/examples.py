"""The examples in sample_data, which are ordinary project files."""

from functools import cache

from taco_lib.core.errors import InputError
from taco_lib.project.model import Project
from taco_lib.storage.paths import SAMPLE_FOLDER
from taco_lib.storage.project_file import read_project

EXAMPLES = {
    "figure1": "Figure 1",
    "torn_hub": "Torn hub",
    "dials": "Two dials",
    "two_hubs": "Two hubs",
    "karate": "Karate club",
    "two_moons": "Two moons",
}
FIRST_EXAMPLE = "figure1"


@cache
def example(name: str) -> Project:
    """One of EXAMPLES. Projects are never changed in place, so all visitors can share it."""
    if name not in EXAMPLES:
        raise InputError(f"There is no example {name!r}. Choose one of {', '.join(EXAMPLES)}.")
    return read_project((SAMPLE_FOLDER / f"{name}.json").read_bytes())
