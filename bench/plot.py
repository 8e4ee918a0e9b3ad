"""Puzzles settled against time, for each solver and set."""

import math

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from .units import duration

_COLUMNS = 4
_POINTS = 128  # From this many on, Matplotlib leaves out those on a straight stretch.
_COLORS = ("#0072b2", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#d55e00", "#555555")
# Text as text keeps the file small, and the salt keeps its ids the same from run to run.
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "bench", "font.size": 9}


def draw(results, path):
    solvers = list(dict.fromkeys(solver for rows in results.sets.values() for solver in rows))
    colors = {solver: _COLORS[index % len(_COLORS)] for index, solver in enumerate(solvers)}
    columns = min(_COLUMNS, len(results.sets))
    rows = math.ceil(len(results.sets) / columns)
    with matplotlib.rc_context(_STYLE):
        figure = Figure((max(2.4 * columns, 6), 1.8 * rows + 0.8), layout="constrained")
        lines = {}
        for index, name in enumerate(results.sets):
            axes = figure.add_subplot(rows, columns, index + 1)
            for solver, row in results.sets[name].items():
                sheet = results.sheet(solver, name)
                limits = np.geomspace(1e-6, row["cap"], _POINTS)
                shares = [100 * len(sheet.settled_within(t)) / len(sheet.puzzles) for t in limits]
                (lines[solver],) = axes.plot(limits, shares, color=colors[solver])
            _style(axes, name)
            axes.tick_params(left=index % columns == 0, labelleft=index % columns == 0)
        figure.legend(lines.values(), lines, loc="outside upper center", ncols=6, frameon=False)
        figure.supxlabel("time allowed for one puzzle")
        figure.supylabel("puzzles settled, %")
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def _style(axes, title):
    ticks = (1e-5, 1e-3, 1e-1)
    axes.set(title=title, xscale="log", xlim=(2e-6, 10), ylim=(-2, 102), yticks=(0, 50, 100))
    axes.set_xticks(ticks, map(duration, ticks))
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
