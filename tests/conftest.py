from unittest.mock import patch

import pytest
from hypothesis import settings

from taco_lib.methods import METHODS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--late-frames", action="store_true", help="draw 8 frames a second, to find tests that don't wait")


@pytest.fixture(autouse=True)
def forget_registered_methods():
    with patch.dict(METHODS):
        yield
