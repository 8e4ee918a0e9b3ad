"""One or more runs, and the sums that the tables, the targets and the plot share."""

from dataclasses import dataclass

import numpy as np

from .peers.answers import SETTLED
from .sets import SET_NAMES
from .solvers import OURS


@dataclass(frozen=True)
class Sheet:
    """What one solver did on some puzzles, by their ids."""

    puzzles: dict

    @property
    def seconds(self):
        return np.array([puzzle["seconds"] for puzzle in self.puzzles.values()])

    @property
    def median(self):
        return float(np.median(self.seconds))

    @property
    def total(self):
        return float(self.seconds.sum())

    def settled_within(self, seconds=np.inf):
        return [
            id
            for id, p in self.puzzles.items()
            if p["status"] in SETTLED and p["seconds"] <= seconds
        ]

    def on(self, other):
        """The same puzzles as another solver had."""
        return Sheet({id: self.puzzles[id] for id in other.puzzles})


class Results:
    def __init__(self, runs):
        """A later run replaces a whole set or part, so that each ratio comes from one run."""
        owners = {group: index for index, run in enumerate(runs) for group in _groups(run)}
        self.runs, self.failed, entries = [], [], []
        for index in sorted(set(owners.values())):
            self.runs.append(run := runs[index])
            entries += [entry for entry in run["benchmarks"] if owners[entry["group"]] == index]
            failed = run["fastsolve"]["failed"]
            self.failed += [name for name, group in failed.items() if owners[group] == index]
        self._by_name = {entry["name"]: entry for entry in entries}
        self.sets, self.from_corpus = {}, {}
        by_group = {entry["group"]: entry["extra_info"] for entry in entries}
        for name in filter(by_group.__contains__, SET_NAMES):
            rows, broken = by_group[name]["solvers"], by_group[name]["broken"]
            self.sets[name] = {solver: row for solver, row in rows.items() if row["puzzles"]}
            self.from_corpus[name] = by_group[name]["from_corpus"]
            self.failed += [f"{solver} on {name} ({why})" for solver, why in broken.items()]

    def figure(self, test, key="median"):
        """A statistic or an extra figure of one benchmark. KeyError if it was not measured."""
        entry = self._by_name[f"test_{test}"]
        return (entry["stats"] | entry["extra_info"])[key]

    def tests(self, prefix):
        names = (name.removeprefix("test_") for name in self._by_name)
        return [name for name in names if name.startswith(prefix)]

    def sheet(self, solver, *set_names):
        """KeyError unless the solver was measured on each of the sets."""
        rows = [self.sets[name][solver]["puzzles"] for name in set_names]
        return Sheet({id: puzzle for row in rows for id, puzzle in row.items()})

    def peers(self, set_name):
        return [name for name, row in self.sets[set_name].items() if row["is_peer"]]

    def faults(self):
        """(solver, puzzle, what is wrong) for each wrong answer, and each that contradicts ours."""
        for rows in self.sets.values():
            for solver, row in rows.items():
                for id, puzzle in row["puzzles"].items():
                    ours = rows[OURS]["puzzles"][id]
                    if puzzle["fault"]:
                        yield solver, id, puzzle["fault"]
                    elif {puzzle["status"], ours["status"]} <= {*SETTLED} and any(
                        puzzle[key] != ours[key] for key in ("status", "board")
                    ):
                        yield OURS, id, f"disagrees with {solver}, and the record does not decide"


def _groups(run):
    return [entry["group"] for entry in run["benchmarks"]] + [*run["fastsolve"]["failed"].values()]
