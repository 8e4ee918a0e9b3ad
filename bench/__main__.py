"""Measure, print the tables, draw the plot, and on request put both into the manual."""

import json
import sys
from pathlib import Path

from . import plot, report
from .options import parse_options
from .results import Results
from .runner import measure

_DOCS = Path(__file__).parents[1] / "docs"
_PICTURE = "images/solved.svg"


def _saved(path):
    try:
        run = json.loads(path.read_text(encoding="utf-8"))
        Results([run])
    except (ValueError, LookupError, TypeError):
        sys.exit(f"{path} is not a run that --save wrote")
    return run


def main():
    options = parse_options()
    runs = [_saved(path) for path in options.load]
    baseline = options.baseline and Results([_saved(options.baseline)])
    if options.parts:
        runs.append(measure(options))
    if not runs or runs[-1] is None:
        sys.exit("nothing was measured")
    if options.save:
        options.save.parent.mkdir(parents=True, exist_ok=True)
        options.save.write_text(json.dumps(runs[-1]), encoding="utf-8")
    results = Results(runs)
    sys.stdout.reconfigure(errors="replace")
    print("\n" + report.markdown(results, baseline))
    if results.sets:
        picture = options.plot or Path(".benchmarks", "solved.svg")
        plot.draw(results, picture)
        print(f"\nThe plot is in {picture}")
    if results.failed or any(solver.startswith("fastsolve") for solver, *_ in results.faults()):
        sys.exit("a check failed: see the end of the report")
    if options.write_docs:
        if results.sets:
            plot.draw(results, _DOCS / _PICTURE)
        figures = report.markdown(results, baseline, _PICTURE)
        report.rewrite_figures(_DOCS / "performance.md", figures)


if __name__ == "__main__":
    main()
