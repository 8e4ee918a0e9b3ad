"""The results as Markdown, for the terminal and for docs/performance.md."""

import re
import textwrap

import numpy as np

from .solvers import OURS
from .targets import verdicts
from .units import duration, times

_BEGIN, _END = (
    "<!-- figures: written by `python -m bench --write-docs` -->",
    "<!-- end of figures -->",
)
_SET_COLUMNS = (
    *("Set", "Solver", "Puzzles", "Settled", "Cap"),
    *("Median", "99th", "Total", "Conflicts", "Lead: median", "total"),
)


def _table(header, rows):
    rows = [header, *rows]
    widths = [max(len(row[column]) for row in rows) for column in range(len(header))]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def _items(items):
    wrap = textwrap.TextWrapper(100, "- ", "  ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(wrap.fill, items))


def _conditions(results):
    for run in results.runs:
        machine, ours = run["machine_info"], run["fastsolve"]
        cpu, system = machine["cpu"], f"{machine['system']} {machine['machine']}"
        yield f"{cpu.get('brand_raw', 'Unknown CPU')}, {cpu.get('count')} cores, {system}"
        yield ours["build"]
        yield from ours["notes"]
        if ours["scale"] < 1:
            yield f"**Only {ours['scale']:g} of each count was run: the verdicts are only a guide**"
    for rows in results.sets.values():
        yield from (f"{name}: {row['version']}" for name, row in rows.items() if row["version"])
    for run in results.runs:
        yield f"`{run['fastsolve']['command']}`"


def _set_rows(results):
    for name, rows in results.sets.items():
        ours = results.sheet(OURS, name)
        label = name if results.from_corpus[name] else f"{name} (made)"
        for solver, row in rows.items():
            sheet = results.sheet(solver, name)
            same = ours.on(sheet)
            conflicts = [
                p["conflicts"] for p in sheet.puzzles.values() if p["conflicts"] is not None
            ]
            leads = (times(sheet.median / same.median), times(sheet.total / same.total))
            yield (
                label if solver == OURS else "",
                solver,
                str(len(sheet.puzzles)),
                str(len(sheet.settled_within())),
                duration(row["cap"]),
                *map(duration, (sheet.median, np.percentile(sheet.seconds, 99), sheet.total)),
                f"{sum(conflicts):,}" if conflicts else "",
                *(leads if row["is_peer"] else ("", "")),
            )


def _wins(results):
    for name in results.sets:
        ours = results.sheet(OURS, name).puzzles
        for peer in results.peers(name):
            theirs = results.sheet(peer, name)
            for id in sorted(theirs.settled_within()):
                seconds = theirs.puzzles[id]["seconds"]
                if seconds < ours[id]["seconds"]:
                    mine = (
                        "not settled"
                        if ours[id]["status"] == "unknown"
                        else duration(ours[id]["seconds"])
                    )
                    yield name, id, peer, duration(seconds), mine


def markdown(results, baseline=None, picture=None):
    parts = ["### Conditions", _items(dict.fromkeys(_conditions(results)))]
    parts += ["### Targets", _table(("Target", "Measured", "Verdict"), verdicts(results, baseline))]
    if results.sets:
        parts += ["### Sets", *[f"![Puzzles settled against time]({picture})"] * bool(picture)]
        parts += [_table(_SET_COLUMNS, _set_rows(results)), "### Puzzles on which a peer wins"]
        wins = list(_wins(results))
        parts += [_table(("Set", "Puzzle", "Peer", "Its time", OURS), wins) if wins else "None."]
    faults = [f"{solver} on {id}: {fault}" for solver, id, fault in results.faults()]
    faults += [f"{name} failed" for name in results.failed]
    return "\n\n".join([*parts, "### Wrong answers and failures", _items(faults) or "None."])


def rewrite_figures(page, figures):
    text = page.read_text(encoding="utf-8")
    pattern = f"(?s){re.escape(_BEGIN)}.*{re.escape(_END)}"
    text, found = re.subn(pattern, lambda _: f"{_BEGIN}\n\n{figures}\n\n{_END}", text)
    if not found:
        raise ValueError(f"{page} has lost the lines {_BEGIN} and {_END}")
    page.write_text(text, encoding="utf-8")
