"""What a worker is given, and what it gives back."""

import pickle
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from fastsolve._core import Cancel

Item = TypeVar("Item")
Output = TypeVar("Output", covariant=True)


@dataclass
class Turn:
    """A worker's turn at a chunk. Past the deadline, the rest goes back to be shared out."""

    deadline: float
    cancel: Cancel
    # Processor time spent without the GIL, as far as the job has counted it.
    core_seconds: float = 0.0

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.perf_counter())

    def over(self, items: Sequence[Item]) -> Iterator[Item]:
        """The first item, and those after it for which there is time."""
        for item in items:
            yield item
            if time.perf_counter() >= self.deadline:
                return


class Job(Protocol[Output]):
    """What to do with each chunk. It is pickled for workers in other processes."""

    @property
    def mostly_compiled(self) -> bool:
        """Whether threads are worth a try. If so, the job counts its `core_seconds`."""

    def __call__(self, items: list[Any], turn: Turn) -> tuple[Output, int]:
        """The output for the first one or more items, and how many they are."""


class WorkerLost(RuntimeError):
    """A worker died with a chunk in hand."""


class _Travelling:
    """Pickled by cloudpickle, so that a class of `__main__` or of a function reaches any worker."""

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        # A token means nothing in another process.
        fields = [value for value in vars(self).values() if not isinstance(value, Cancel)]
        return _arrived, (type(self), cloudpickle.dumps(fields))


def _arrived(kind: type, fields: bytes) -> Any:
    return kind(*pickle.loads(fields))


@dataclass
class Report(_Travelling, Generic[Output]):
    output: Output
    taken: int
    seconds: float
    python_seconds: float
    core_seconds: float


@dataclass
class Task(_Travelling, Generic[Output]):
    job: Job[Output]
    items: list[Any]
    seconds: float
    cancel: Cancel = field(default_factory=Cancel)


def perform(task: Task[Output]) -> Report[Output]:
    started, used = time.perf_counter(), time.thread_time()
    turn = Turn(started + task.seconds, task.cancel)
    output, taken = task.job(task.items, turn)
    in_python = time.thread_time() - used - turn.core_seconds
    return Report(output, taken, time.perf_counter() - started, in_python, turn.core_seconds)
