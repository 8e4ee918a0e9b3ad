"""A peer in a process of its own, which speaks the line protocol of docs/performance.md."""

import contextlib
import json
import queue
import subprocess
import threading
import time
from pathlib import Path

import psutil

from .answers import STATUSES, Answer

_ROOT = Path(__file__).parents[2]
_START_SECONDS = 60
# For the pipes, and for a peer that keeps the time-out itself to say so.
_GRACE_SECONDS = 0.25


class ProtocolError(Exception):
    """A peer did not start, or wrote something that is not an answer."""


class Program:
    def __init__(self, command, *, in_checkout=False):
        self._command = command
        self._folder = _ROOT if in_checkout else None
        self._process = None
        self.version = None

    def start(self):
        if self._process:
            return
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, cwd=self._folder
            )
        except OSError as error:
            raise ProtocolError(f"cannot run {self._command[0]}: {error.strerror}") from None
        self._lines = queue.SimpleQueue()
        threading.Thread(
            target=_pump, args=(self._process.stdout, self._lines), daemon=True
        ).start()
        try:
            self.version = str(json.loads(self._lines.get(timeout=_START_SECONDS)[0])["version"])
        except (queue.Empty, ValueError, LookupError, TypeError):
            self.stop()
            raise ProtocolError('its first line must be {"version": ...}') from None

    def ask(self, puzzle, cap):
        """A peer that overruns the cap or dies is started anew for the next puzzle."""
        self.start()
        request = json.dumps({"puzzle": puzzle, "timeout": cap}).encode() + b"\n"
        start = time.perf_counter()
        with contextlib.suppress(OSError):  # A dead peer shows below, as the end of its output.
            self._process.stdin.write(request)
            self._process.stdin.flush()
        try:
            line, arrived = self._lines.get(timeout=cap + _GRACE_SECONDS)
        except queue.Empty:
            self.stop()
            return Answer("unknown", seconds=cap)
        if not line:
            self.stop()
            return Answer("crashed", seconds=arrived - start)
        return _answer(line, arrived - start)

    def stop(self):
        if not self._process:
            return
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                child.kill()
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process = None


def _pump(stream, lines):
    with stream:
        for line in stream:
            lines.put((line, time.perf_counter()))
    lines.put((b"", time.perf_counter()))


def _answer(line, elapsed):
    try:
        reply = json.loads(line)
        boards = [reply.get(key) for key in ("solution", "other")]
        conflicts, seconds = reply.get("conflicts"), reply.get("seconds")
        answer = Answer(
            reply["status"],
            *(None if rows is None else [str(row) for row in rows] for rows in boards),
            None if conflicts is None else int(conflicts),
            elapsed if seconds is None else float(seconds),
        )
        if answer.status in STATUSES and answer.seconds >= 0:
            return answer
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise ProtocolError(f"not an answer: {line[:200]!r}")
