"""Work in other processes, and how those end."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

import taco_lib as tl
from taco_lib.evaluation.workers import Workers, _ctrl_c_held
from taco_lib.numerics.compiled import thread_count
from taco_lib.storage.paths import APP_FOLDER

posix = pytest.mark.skipif(sys.platform == "win32", reason="signals")
ENDLESS = ["--methods=taco", "--tuning-draws=20", "--steps=500", "--seeds-per-run=2", "--workers=2"]
BUSY_SERVER = """
import sys, threading, time
from streamlit.web.cli import main
from taco_lib.evaluation.workers import Workers

def work():
    Workers(1, background=True).call(lambda progress: time.sleep(600), progress=lambda *_: None)

threading.excepthook = lambda _: None
threading.Thread(target=work, daemon=True).start()
main(["run", sys.argv[1], "--server.headless=true", "--server.address=127.0.0.1", "--server.port=0"])
"""


def until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture(scope="module")
def workers():
    with closing(Workers(1, threads=True)) as workers:
        yield workers


def test_a_call_returns_its_result_or_raises_its_refusal(workers):
    workers.warm("wave")
    assert workers.call(lambda: "wave" in sys.modules)
    assert workers.call(os.getpid) != os.getpid()
    assert workers.call(thread_count) == thread_count()
    assert workers.call(tl.make_method, "taco", alpha=2) == tl.Taco(alpha=2)
    with pytest.raises(tl.InputError, match="no method 'x'"):
        workers.call(tl.make_method, "x")


def test_every_report_reaches_the_caller(workers):
    here, there, graph = [], [], tl.Graph.from_edges(["ab"])
    tl.propagate(graph, {"a": 1}, progress=lambda *report: here.append(report))
    workers.call(tl.propagate, graph, {"a": 1}, progress=lambda *report: there.append(report))
    assert len(here) == 10 and set(there) - {(0, "Starting")} == set(here)


def test_an_abandoned_call_frees_its_worker(workers):
    def slow(progress):
        for _ in range(6000):
            progress(0.5, "Working")
            time.sleep(0.01)

    def give_up(share, doing):
        if share:
            raise TimeoutError

    start = time.monotonic()
    with pytest.raises(TimeoutError):
        workers.call(slow, progress=give_up)
    assert workers.call(abs, -1) == 1 and time.monotonic() - start < 50


def test_a_worker_keeps_to_one_thread_and_ends_when_idle():
    with closing(Workers(1, idle=1)) as workers:
        threads, pid = workers.call(lambda: (thread_count(), os.getpid()))
        until(lambda: not psutil.pid_exists(pid))
        assert threads == workers.call(thread_count) == 1


@contextmanager
def started(folder, *arguments):
    """Python in a process group of its own, with its temporary files and its output in `folder`."""
    environment = {
        "TMPDIR": str(folder),
        "XDG_CACHE_HOME": str(folder),
        "PYTHONPATH": str(Path(tl.__file__).parents[1]),
    }
    with (folder / "log").open("w") as log:
        process = psutil.Popen(
            [sys.executable, *arguments],
            env=os.environ | environment,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def experiment_on_a_path(folder):
    edges, labels = folder / "edges.csv", folder / "labels.csv"
    edges.write_text("source,target\n" + "".join(f"v{i},v{i + 1}\n" for i in range(11)))
    labels.write_text("vertex,label\n" + "".join(f"v{i},{'ab'[i // 6]}\n" for i in range(12)))
    return ["experiment", edges, "--seeds", labels]


def workers_of(process):
    with suppress(psutil.Error):
        return [child for child in process.children() if "--process-name" in child.cmdline()]


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@posix
@pytest.mark.skipif(Workers().count < 2, reason="on one core an experiment has no workers")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_a_stopped_experiment_leaves_no_workers(tmp_path, name):
    number = getattr(signal, name)
    with started(tmp_path, "-m", "taco_lib", *experiment_on_a_path(tmp_path), *ENDLESS) as command:
        children = until(lambda: workers_of(command))
        assert list(tmp_path.glob("taco-lab-*"))
        if name != "SIGINT":  # Ctrl-C goes to the workers too, and comes while they are still importing.
            until(lambda: "Took 12 seeds" in (tmp_path / "log").read_text())
            children = command.children()
        (os.killpg if name == "SIGINT" else os.kill)(command.pid, number)
        code = command.wait(60)
        until(lambda: all(map(ended, children)))
    if name != "SIGKILL":
        assert code == 128 + number and not list(tmp_path.glob("taco-lab-*"))
        assert (tmp_path / "log").read_text().endswith("resumes.\ntaco-lab: stopped.\n")
        assert "Traceback" not in (tmp_path / "log").read_text()


@posix
def test_closing_the_terminal_leaves_no_temporary_folder(tmp_path):
    script = (
        "import os, pty, sys, glob\n"
        "child, terminal = pty.fork()\n"
        "if not child: os.execv(sys.executable, [sys.executable, '-m', 'taco_lib', *sys.argv[1:]])\n"
        "while b'Took' not in os.read(terminal, 10_000): pass\n"
        "assert glob.glob(os.environ['TMPDIR'] + '/taco-lab-*/graph*')\n"
        "os.close(terminal)\n"
        "os.waitpid(child, 0)"
    )
    hang_up = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"  # also under nohup
    with started(tmp_path, "-c", hang_up + script, *experiment_on_a_path(tmp_path), *ENDLESS) as terminal:
        assert terminal.wait(90) == 0
    assert not list(tmp_path.glob("taco-lab-*"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
def test_printing_to_a_full_disk_gets_one_message_and_keeps_the_runs(tmp_path):
    script = (
        "import os, sys; os.dup2(os.open('/dev/full', os.O_WRONLY), 1); from taco_lib.cli import main; sys.exit(main())"
    )
    options = ["--methods=lp", "--draws=2", "--workers=1", "--json"]
    with started(tmp_path, "-c", script, *experiment_on_a_path(tmp_path), *options) as command:
        assert command.wait(60) == 2
    assert (tmp_path / "log").read_text().splitlines()[-1].startswith("taco-lab: Cannot print the results: No space")
    assert len(next(tmp_path.rglob("*.jsonl")).read_text().splitlines()) == 3


@posix
def test_a_stopped_server_does_not_wait_for_its_workers(tmp_path):
    with started(tmp_path, "-u", "-c", BUSY_SERVER, APP_FOLDER / "app.py") as server:
        children = until(lambda: "TACO Lab is at" in (tmp_path / "log").read_text() and workers_of(server))
        assert list(tmp_path.glob("taco-lab-*"))
        server.terminate()
        server.wait(60)
        until(lambda: all(map(ended, children)))
    assert not list(tmp_path.glob("taco-lab-*"))


@posix
def test_ctrl_c_that_another_thread_takes_waits_until_a_worker_has_started():
    before, reached = signal.signal(signal.SIGINT, signal.default_int_handler), False
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()  # Its thread begins without the mask.
        with pytest.raises(KeyboardInterrupt), _ctrl_c_held():
            other.submit(signal.raise_signal, signal.SIGINT).result()
            time.sleep(0.01)
            reached = True
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler and reached


@posix
def test_ctrl_c_during_the_imports_prints_one_line(tmp_path):
    script = (
        "import os, sys; "
        "sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'numpy' and os.kill(os.getpid(), 2)); "
        "from taco_lib.cli import main; sys.exit(main(['label', 'a.csv']))"
    )
    with started(tmp_path, "-c", script) as command:
        assert command.wait(60) == 130
    assert (tmp_path / "log").read_text() == "taco-lab: stopped.\n"
