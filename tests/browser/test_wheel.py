"""The built wheel and a git URL, each installed apart from this checkout, run from another folder."""

import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT, serve
from tests.browser.player import Player

ESTIMATE = """
from taco_lib.storage.paths import SAMPLE_FOLDER
from taco_lib.sklearn import GraphClassifier
print(SAMPLE_FOLDER, GraphClassifier(k=2).fit([[0], [1], [2], [8], [9], [10]], [3, -1, -1, -1, -1, 7]).transduction_)
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command, folder=None):
    done = subprocess.run([*map(str, command)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(source, home):
    """Into a new environment. Returns its `taco-lab`."""
    venv.create(home, symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": home})
    python, command = (Path(paths["scripts"]) / name for name in ("python", "taco-lab"))
    # The dependencies are borrowed. Their folder's own .pth files, which lead to this checkout, are not read.
    (Path(paths["purelib"]) / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    alone = ["--no-deps", "--no-build-isolation", "--offline", "--no-cache"]
    run(sys.executable, "-m", "uv", "pip", "install", "--python", python, *alone, source)
    return command


def check_the_estimator_and_publish(command, page):
    said = run(command.with_name("python"), "-c", ESTIMATE)
    assert said.startswith(str(command.parents[1])) and said.endswith("[3 3 3 7 7 7]\n")
    Path("path.json").write_text('{"version": 1, "edges": [["a", "b"]], "seeds": {"a": "cats"}, "steps": 2}')
    run(command, "publish", "path.json", "-o", "site")
    page.goto(Path("site/index.html").resolve().as_uri() + "#path")
    expect(Player(page).settle().root.locator(".frame canvas")).to_have_count(2)


def test_the_wheel_runs_the_app_the_commands_and_the_estimator(page, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, folder=ROOT)
    [wheel] = tmp_path.glob("taco_lab-*-py3-none-any.whl")
    command = install(wheel, tmp_path / "environment")

    with serve([str(command)], folder=Path.cwd(), options=["--no-browser", "--port"]) as server:
        listening = [each for each in psutil.Process(server.pid).net_connections() if each.status == "LISTEN"]
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        page.goto(f"{server.address}/learn")
        expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)
        Player(page).settle()
        page.get_by_role("link", name="Explore", exact=True).click()
        expect(Player(page).root).to_contain_text("Which label should the others get?")
        Player(page).settle().root.press("End")
        expect(Player(page).caption).to_contain_text("they disagree on B")
    assert not list(Path.cwd().iterdir())

    Path("edges.csv").write_text("source,target\na,b\n")
    Path("seeds.csv").write_text("id,label\na,cats\n")
    run(command, "label", "edges.csv", "--seeds", "seeds.csv", "-o", "out.csv")
    assert "cats,inferred" in Path("out.csv").read_text().splitlines()[2]
    check_the_estimator_and_publish(command, page)


def test_a_git_url_runs_publish_and_the_estimator(page, tmp_path):
    """The repository is a new one, so that it holds the files as they are now, less those that git ignores."""
    repository = tmp_path / "taco-lab.git"
    run("git", "init", "--bare", repository)
    git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}", "-c", "user.name=test", "-c", "user.email="]
    run(*git, "add", "--all", folder=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--message=All files", folder=ROOT)
    check_the_estimator_and_publish(install(f"git+{repository.as_uri()}", tmp_path / "environment"), page)
