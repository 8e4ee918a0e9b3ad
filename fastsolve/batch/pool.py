"""The workers of one batch: this machine's cores, or the caller's executor."""

import atexit
import contextlib
import os
import queue
import sys
import threading
import time
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING, Any, TypeAlias

from fastsolve.batch.task import Report, Task, perform
from fastsolve.model.errors import whole_number

if TYPE_CHECKING:
    from fastsolve.batch.child import Child

Pending: TypeAlias = Future[Report[Any]]

# About what it costs to start a process, so a shorter job starts none.
_PROCESS_SECONDS = 0.25
# Ample for a search that was cancelled to stop.
_PARTING_SECONDS = 0.5


def worker_count(workers: int | None) -> int:
    """The number asked for, or that of the cores which this process may use."""
    if workers is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    count = whole_number(workers, 1, 2**31)
    if count is None:
        raise ValueError(f"workers must be a whole number from 1 up, not {workers!r}")
    return count


class LocalPool:
    """Threads, which hand their tasks on to processes once the GIL holds them up.

    Threads start at once and copy nothing, so they win while the time goes to the core. Python's
    share of the work, times the number of threads, says when that is no longer so.
    """

    chunk_seconds = 0.02
    largest_chunk = 1024

    def __init__(self, workers: int, mostly_compiled: bool) -> None:
        self.workers = workers
        self._mostly_compiled = mostly_compiled
        self._started = time.perf_counter()
        self._python_seconds = self._core_seconds = 0.0
        self._queue: queue.SimpleQueue[tuple[Task[Any], Pending] | None] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._children: dict[int, Child] = {}
        self._may_spawn = workers > 1 and bool(sys.executable) and not hasattr(sys, "frozen")
        self._closed = threading.Event()

    def _wants_processes(self) -> bool:
        if not self._may_spawn:
            return False
        if not self._mostly_compiled:
            return time.perf_counter() - self._started > _PROCESS_SECONDS
        python, core = self._python_seconds, self._core_seconds
        return bool(self._children) or (
            python > _PROCESS_SECONDS and python * self.workers > python + core
        )

    def submit(self, task: Task[Any]) -> Pending:
        future: Pending = Future()
        self._queue.put((task, future))
        if (number := len(self._threads) + 1) <= self.workers:
            # A ThreadPoolExecutor would hold up the exit of a caller that drops its iterator,
            # and refuse the tasks of a thread that outlives the main one.
            thread = threading.Thread(None, self._serve, "fastsolve", [number], daemon=True)
            self._threads.append(thread)
            thread.start()
        return future

    def _serve(self, number: int) -> None:
        if number > 1 and not self._mostly_compiled:
            # Until there are processes, it would only fight the first thread for the GIL.
            self._closed.wait(self._started + _PROCESS_SECONDS - time.perf_counter())
        while entry := self._queue.get():
            task, future = entry
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._in_process(task, number) or self._in_thread(task))
                except BaseException as error:
                    future.set_exception(error)

    def _in_thread(self, task: Task[Any]) -> Report[Any]:
        """Here a task needs no pickling, and an exception has its traceback."""
        report = perform(task)
        self._python_seconds += report.python_seconds
        self._core_seconds += report.core_seconds
        return report

    def _in_process(self, task: Task[Any], number: int) -> Report[Any] | None:
        if not self._wants_processes():
            return None
        if number not in self._children:
            from fastsolve.batch.child import Child  # Slow to load, and most runs do without it.

            self._children[number] = Child(self._closed)
            atexit.register(self.close)  # Or the worker that execnet ends then would be replaced.
        try:
            return self._children[number].perform(task)
        except OSError:
            self._may_spawn = False  # Threads are slower, and give the same answers.
            return None

    def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            for _ in self._threads:
                self._queue.put(None)
            for child in list(self._children.values()):
                child.end()
            atexit.unregister(self.close)
            self._await_threads()

    def _await_threads(self) -> None:
        """A search that stops after Python has shut down crashes as it asks for the GIL."""
        deadline = time.perf_counter() + _PARTING_SECONDS
        for thread in self._threads:
            if thread.is_alive() and thread is not threading.current_thread():
                thread.join(max(deadline - time.perf_counter(), 0))


class BorrowedPool:
    """The caller's executor, which stays open. Its tasks may cross a network, so are larger."""

    chunk_seconds = 0.1
    largest_chunk = 2048

    def __init__(self, executor: Executor, workers: int | None) -> None:
        self._executor = executor
        self.workers = worker_count(workers or _width(executor))

    def submit(self, task: Task[Any]) -> Pending:
        return self._executor.submit(perform, task)

    def close(self) -> None:
        """Nothing here is the batch's own."""


def _width(executor: Executor) -> int | None:
    """Executors have no public size. This reads that of the standard ones, and of Dask's."""
    if client := getattr(executor, "_client", None):
        with contextlib.suppress(AttributeError):
            return max(sum(client.nthreads().values()), worker_count(None))
    return getattr(executor, "_max_workers", None)
