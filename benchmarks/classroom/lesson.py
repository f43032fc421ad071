"""The timetable: one pupil alone, then the class, and from a third of the way on, the teacher's experiment too."""

import asyncio
import time
from collections import Counter
from collections.abc import Coroutine
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.classroom import pages
from benchmarks.classroom.pupil import ACTS, Pupil
from benchmarks.classroom.server import class_server, megabytes, tracebacks
from benchmarks.classroom.tab import Fault
from benchmarks.serving import Server

PAUSE_SECONDS = (2, 8)
_LONE_ROUNDS = 5
_LONE_PAUSE_SECONDS = 0.5


@dataclass
class Record:
    """Edits' waits are in seconds. `memory` has the megabytes at each second of the class."""

    alone: list[float] = field(default_factory=list)
    in_class: list[float] = field(default_factory=list)
    with_experiment: list[float] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)
    acts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


def run_class(clients: int, minutes: float) -> Record:
    """On a server of its own. A traceback in its log is a fault."""
    with TemporaryDirectory() as folder, class_server(log := Path(folder) / "server.log") as server:
        record = asyncio.run(hold_lesson(server, clients, 60 * minutes))
        record.faults += tracebacks(log)
    return record


async def hold_lesson(server: Server, clients: int, seconds: float) -> Record:
    """`clients` pupils work for `seconds`. The lone pupil before them and the teacher are not counted."""
    record = Record()
    lone, teacher, *pupils = (Pupil(server, number) for number in range(clients + 2))
    await _noting_faults(record, lone, _work_alone(lone, record))
    if record.faults:
        return record
    start = time.monotonic()
    end, spells = start + seconds, list[tuple[float, float]]()
    await asyncio.gather(
        *(_noting_faults(record, pupil, _attend(pupil, end)) for pupil in pupils),
        _noting_faults(record, teacher, _experiment(teacher, start + seconds / 3, end, spells)),
        _watch_memory(server, end, record),
    )
    for pupil in pupils:
        record.acts += pupil.done
        for made, wait in pupil.waits:
            if made < start + seconds / 3:
                record.in_class.append(wait)
            elif any(began <= made <= ended for began, ended in spells):
                record.with_experiment.append(wait)
    return record


async def _noting_faults(record: Record, pupil: Pupil, work: Coroutine[Any, Any, None]) -> None:
    try:
        await work
    except Exception as error:
        record.faults.append(f"{pupil.marker}: {error if isinstance(error, Fault) else repr(error)}")
    finally:
        pupil.tab.drop()


async def _work_alone(pupil: Pupil, record: Record) -> None:
    """Every act once, so that nothing is left to import or compile. Then edits, mixed as in the class."""
    await pupil.arrive()
    for act in ACTS:
        await pupil.do(act)
    pupil.waits.clear()
    for act in (["edit"] * (ACTS["edit"] // ACTS["burst"]) + ["burst"]) * _LONE_ROUNDS:
        await asyncio.sleep(_LONE_PAUSE_SECONDS)
        await pupil.do(act)
    record.alone = [wait for _, wait in pupil.waits]


async def _attend(pupil: Pupil, end: float) -> None:
    await asyncio.sleep(pupil.random.uniform(0, PAUSE_SECONDS[1]))
    await pupil.arrive()
    while time.monotonic() + (pause := pupil.random.uniform(*PAUSE_SECONDS)) < end:
        await asyncio.sleep(pause)
        await pupil.do(pupil.random.choices(list(ACTS), list(ACTS.values()))[0])
    await pupil.do("edit")


async def _experiment(teacher: Pupil, start: float, end: float, spells: list[tuple[float, float]]) -> None:
    """Keep one running until the end, and note in `spells` when one was."""
    await asyncio.sleep(start - time.monotonic())
    await teacher.arrive()
    for random_seed in count(1):
        await pages.start_experiment(teacher.tab, random_seed)
        began = time.monotonic()
        while pages.experiment_is_running(teacher.tab) and time.monotonic() < end:
            await asyncio.sleep(0.25)
            teacher.tab.raise_fault()
        spells.append((began, time.monotonic()))
        if time.monotonic() >= end:
            return


async def _watch_memory(server: Server, end: float, record: Record) -> None:
    while time.monotonic() < end:
        record.memory.append(megabytes(server))
        await asyncio.sleep(1)
