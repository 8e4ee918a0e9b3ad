"""A model behind the line protocol: `python -m bench.peers.serve clingo_model`."""

import dataclasses
import importlib
import json
import sys
import time

from . import grids
from .answers import Answer


def serve(model):
    print(json.dumps({"version": model.VERSION}), flush=True)
    for request in map(json.loads, sys.stdin):
        start = time.perf_counter()
        grid = grids.read(request["puzzle"])
        answer = model.solve(grid, request["timeout"]) if grid else Answer("unsupported")
        seconds = time.perf_counter() - start
        print(json.dumps(dataclasses.asdict(answer) | {"seconds": seconds}), flush=True)


if __name__ == "__main__":
    serve(importlib.import_module(f"{__package__}.{sys.argv[1]}"))
