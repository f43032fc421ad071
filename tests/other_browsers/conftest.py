"""One server, and one browser at a time. `tab` fails its test on a script error, and leaves a screenshot."""

import sys

import pytest

from benchmarks.serving import ROOT, serve
from tests.other_browsers.engines import ENGINES
from tests.other_browsers.tab import Tab

SCREENSHOTS = ROOT / "build" / "screenshots"


@pytest.fixture(scope="session")
def server():
    with serve([sys.executable, "-m", "streamlit", "run", "app.py"]) as running:
        yield running.address


@pytest.fixture(params=ENGINES)
def tab(request, tmp_path_factory):
    """A new browser, which has no stored work."""
    with ENGINES[request.param](tmp_path_factory.mktemp("home")) as send:
        tab = Tab(send)
        tab.resize(1366, 768)
        yield tab
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        (SCREENSHOTS / f"{request.node.name}.png").write_bytes(tab.screenshot())
        assert not tab.faults()
