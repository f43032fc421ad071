"""A visitor's experiment: what was asked and the runs made so far, from which its job is found again or resumed."""

from __future__ import annotations

from functools import cache
from secrets import token_hex
from weakref import WeakValueDictionary

from msgspec import Struct, field

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.evaluation import Dataset, Protocol
from taco_lib.evaluation.background import Job
from taco_lib.evaluation.checkpoint import Checkpoint, checkpoint_key
from taco_lib.evaluation.protocol import MAX_RUNS
from taco_lib.files import read_table, texts_from
from taco_lib.session.uploads import Upload
from taco_lib.storage.examples import example
from taco_lib.storage.paths import SAMPLE_FOLDER
from taco_lib.storage.stored import Stored

SAMPLES = ("Sample texts", "Karate club")
_jobs: WeakValueDictionary[str, Job] = WeakValueDictionary()  # A job lives while it runs, or a session holds it.


class Experiment(Struct, dict=True):
    """`runs` holds the lines of its checkpoint, in the batches in which they were sent to the browser."""

    sample: str
    upload: Upload | None
    protocol: Protocol
    key: str = ""
    runs: list[Stored] = []
    stopped: bool = False
    id: str = field(default_factory=lambda: token_hex(16))

    @classmethod
    def start(cls, source: str | Upload, protocol: Protocol, earlier: Experiment | None) -> Experiment:
        """It takes over those of an earlier one's runs that still apply."""
        data = dataset(source)
        upload = None if isinstance(source, str) else source.copy()
        started = cls("" if upload else str(source), upload, protocol, checkpoint_key(data, protocol))
        if earlier is not None and earlier.key == started.key and len(earlier.job.checkpoint) <= MAX_RUNS:
            earlier.poll()
            started.runs = list(earlier.runs)
        started.job = started._new_job(data)
        return started

    @cached_property
    def job(self) -> Job:
        return _jobs.get(self.id) or self._new_job(dataset(self.upload or self.sample))

    def stop(self) -> None:
        if self.job.results:
            return
        self.stopped = True
        self.job.stop()
        self.poll()
        self.job.abandoned = True  # A copy of this work in another tab may share the job, and then starts it again.
        self.id = token_hex(16)
        self.job = self._new_job(self.job.data)

    def poll(self) -> None:
        """Keep the job going while its visitor is there, and take note of its new runs."""
        if self.job.abandoned and not self.stopped:
            self.job.start()
        self.job.watch()
        if lines := self.job.checkpoint.lines(sum(batch.data.count(b"\n") for batch in self.runs)):
            self.runs = [*self.runs, Stored(lines)]

    def _new_job(self, data: Dataset) -> Job:
        checkpoint = Checkpoint.of_lines(self.key, b"".join(batch.data for batch in self.runs))
        job = _jobs[self.id] = Job(data, self.protocol, checkpoint)
        if job.checkpoint.key != self.key:  # It was upgraded, or its data are read otherwise now.
            self.key, self.runs = job.checkpoint.key, []
        if not self.stopped:
            job.start()
        return job


def dataset(source: str | Upload) -> Dataset:
    """One of SAMPLES, or a user's table or graph with its true labels."""
    if isinstance(source, str):
        return _sample(source)
    loaded = source.texts() if "table" in source.files else source.graph()
    if isinstance(loaded, InputError):
        raise loaded
    return source.cache.get("dataset", lambda: Dataset.from_loaded(loaded, source.title), loaded)


@cache
def _sample(name: str) -> Dataset:
    if name == "Sample texts":
        return Dataset.from_loaded(texts_from(read_table(SAMPLE_FOLDER / "texts.csv")), name)
    club = example("karate")
    return Dataset([club.truth.get(member) for member in club.graph.names], graph=club.graph, title=club.title)
