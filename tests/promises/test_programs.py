"""A program that follows a release's docs keeps working, unless the changelog says how to upgrade it."""

import importlib
import json
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from taco_lib.cli import main

ROOT, RELEASE = Path(__file__).parents[2], Path(__file__).parent / "bf5bf5f"
DOCUMENTED = json.loads((RELEASE / "documented.json").read_bytes())


def unannounced(names):
    changelog = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("CHANGELOG.md"))
    return [name for name in names if f"`{name}`" not in changelog]


@pytest.mark.parametrize("page", sorted((RELEASE / "examples").iterdir()), ids=lambda page: page.stem)
def test_the_releases_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    program = page.read_text(encoding="utf-8")
    exec(compile(program, str(page), "exec"), {"__name__": "__main__"})
    printed = capsys.readouterr().out.splitlines()
    assert [line for line in re.findall(r"# → (.*)", program) if line not in printed] == []


@pytest.mark.parametrize("module", DOCUMENTED["names"])
def test_documented_names_are_still_there(module):
    found = importlib.import_module(module)
    assert unannounced(name for name in DOCUMENTED["names"][module] if not hasattr(found, name)) == []


@pytest.mark.parametrize("command", ["", "label", "experiment"])
def test_documented_options_are_still_there(command, capsys):
    with suppress(SystemExit):
        main([*command.split(), "--help"])
    offered = re.findall(r"--[\w-]+", capsys.readouterr().out)
    assert unannounced(flag for flag in DOCUMENTED["flags"][command] if flag not in offered) == []


def test_the_manual_lists_every_public_name():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    for module in DOCUMENTED["names"]:
        assert [name for name in getattr(importlib.import_module(module), "__all__", ()) if name not in page] == []
