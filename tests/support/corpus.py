"""Other people's puzzles, read from the folder that FASTSOLVE_CORPUS names."""

import json
import os
from pathlib import Path

import pytest

import fastsolve


def corpus_path(name):
    folder = os.environ.get("FASTSOLVE_CORPUS")
    if not folder:
        pytest.skip("FASTSOLVE_CORPUS does not name a folder of published puzzles")
    return Path(folder) / f"{name}.jsonl"


def records(name):
    with corpus_path(name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def puzzle_of(record):
    return fastsolve.parse(record.get("url") or json.dumps(record))
