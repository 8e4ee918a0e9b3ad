"""fastsolve and its peers behind one interface.

`prepare` turns a case into what the solver starts from, or None if it has no form for it. `run`
solves and times that, and `answer` reads the outcome, after the clock and the round have stopped.
"""

import importlib.util
import shutil
import sys
import time
from pathlib import Path

import fastsolve

from .cases import rows_of
from .peers.answers import SETTLED, Answer
from .peers.logic_pad import puzzle_data
from .peers.program import Program

OURS = "fastsolve"
OURS_FROM_LINK = "fastsolve, from the link"
# Optimise all the WebAssembly before the first puzzle, or the early ones run at half speed.
_NODE_FLAGS = ("--no-liftoff", "--no-wasm-lazy-compilation")


class Fastsolve:
    """Logic Pad puzzles start parsed, as they do for logic-pad-solver-core."""

    name = OURS
    version = None
    is_peer = False

    def prepare(self, case):
        return case.puzzle if case.is_logic_pad else case.text

    def run(self, puzzle, cap):
        solve, clock = fastsolve.solve, time.perf_counter
        start = clock()
        result = solve(puzzle, timeout=cap)
        seconds = clock() - start
        return seconds, result

    def answer(self, case, result):
        status = str(result.status) if result.status in SETTLED else "unknown"
        if case.puzzle.underclued and status != "unsolvable":
            status = "unknown" if result.forced is None else status
            return Answer(status, rows_of(result.forced), None, result.stats.conflicts)
        return Answer(
            status, rows_of(result.solution), rows_of(result.other), result.stats.conflicts
        )

    def supports(self, result):
        return True

    def close(self):
        pass


class FastsolveFromLink(Fastsolve):
    name = OURS_FROM_LINK

    def prepare(self, case):
        return case.text if case.is_logic_pad else None


class Peer:
    is_peer = True

    def __init__(self, name, program):
        self.name = name
        self._program = program

    @property
    def version(self):
        return self._program.version

    def prepare(self, case):
        return case.text

    def run(self, puzzle, cap):
        answer = self._program.ask(puzzle, cap)
        return answer.seconds, answer

    def answer(self, case, answer):
        return answer

    def supports(self, answer):
        return answer.status != "unsupported"

    def close(self):
        self._program.stop()


class LogicPad(Peer):
    def prepare(self, case):
        return puzzle_data(case.puzzle) if case.is_logic_pad else None


def choose(options):
    """The solvers of a run, and a note on each peer that was asked for and is not installed."""
    solvers, notes = [Fastsolve(), FastsolveFromLink()], []
    for name, package, model in (
        ("clingo", "clingo", "clingo_model"),
        ("cp-sat", "ortools", "cpsat_model"),
    ):
        if name in options.peers and importlib.util.find_spec(package):
            command = [sys.executable, "-m", "bench.peers.serve", model]
            solvers.append(Peer(name, Program(command, in_checkout=True)))
        elif name in options.peers:
            notes.append(f"{name} is left out: it needs `pip install {package}`")
    if "logic-pad" in options.peers:
        folder = options.node_modules.resolve() / "logic-pad-solver-core"
        if folder.is_dir() and (node := shutil.which("node")):
            script = Path(__file__).parent / "peers" / "logic_pad.mjs"
            solvers.append(LogicPad("logic-pad", Program([node, *_NODE_FLAGS, script, folder])))
        else:
            notes.append(
                "logic-pad is left out: it needs node and `npm install logic-pad-solver-core`"
            )
    return solvers + [Peer(name, Program(command)) for name, command in options.peer], notes
