"""Inputs past each limit. `python -m tests.formats.oversized` measures their refusal."""

import base64
import gzip
import json
import tempfile
import time
import tracemalloc
import zlib
from pathlib import Path

from fastsolve import PuzzleError, parse, read

MIB = 2**20
LOGIC_PAD = "https://logic-pad.com/solve?d=dfl_"
PENPA = "https://swaroopg92.github.io/penpa-edit/#m=edit&p="


def _inflating(site, mebibytes):
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(b"n" * MIB) + packer.flush(zlib.Z_FULL_FLUSH)
    return site + base64.b64encode(block * mebibytes + packer.flush()).decode()


def _packed(site, text):
    return site + base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def _logic_pad(grid):
    return _packed(LOGIC_PAD, json.dumps({"grid": grid}))


# For each input, how to make it and a word of the message that refuses it.
OVERSIZED = {
    "puzz.link 99999x99999": (lambda: "https://puzz.link/p?tapa/99999/99999/zz", "limits"),
    "puzz.link endless size": (lambda: "https://puzz.link/p?tapa/3/" + "9" * 15 * MIB, "rows"),
    "Logic Pad 99999x99999": (lambda: _logic_pad("99999x99999"), "limits"),
    "Logic Pad many cells": (lambda: _logic_pad("T4000:" + "n" * 15 * MIB), "limits"),
    "Logic Pad 4 GiB": (lambda: _inflating(LOGIC_PAD, 4096), "16 MiB"),
    "Penpa+ 99999x99999": (lambda: _packed(PENPA, "square,99999,99999"), "limits"),
    "Penpa+ many cells": (
        lambda: _packed(PENPA, f"square,3,3\n\n\n\n\n[{'1,' * 7 * MIB}1]"),
        "cells",
    ),
    "Penpa+ 4 GiB": (lambda: _inflating(PENPA, 4096), "16 MiB"),
    "pzprv3 99999x99999": (lambda: "pzprv3\ntapa\n99999\n99999\n" + ". " * 7 * MIB, "limits"),
    "janko 99999x99999": (lambda: "begin\nsize 99999\nproblem\n" + "-\n" * 7 * MIB, "limit"),
    "JSON nested": (lambda: "[" * 15 * MIB, "nested"),
    "JSON nested record": (lambda: '{"id":' * 2 * MIB, "nested"),
    "JSON 2000x2000": (lambda: json.dumps({"grid": [[""] * 2000] * 2000}), "limit"),
    "JSON many rows": (lambda: '{"grid":[' + "[]," * 5 * MIB + "[]]}", "limit"),
    "text 2700x2700": (lambda: (". " * 2700 + "\n") * 2700, "limit"),
    "text one wide row": (lambda: "1," * 7 * MIB, "limit"),
    "text many rows": (lambda: ".\n" * 7 * MIB, "limit"),
    "text large pattern": (lambda: "rules: forbid " + "#/" * 7 * MIB + "#\n. .", "limit"),
    "text large solution": (lambda: ". .\nsolution: " + "#/" * 7 * MIB, "limit"),
    "text 17 MiB": (lambda: "\n" * 17 * MIB + "1 .", "16 MiB"),
}


def refusal(call):
    """The message, and the most memory that was taken on the way to it."""
    tracemalloc.start()
    try:
        call()
    except PuzzleError as error:
        return str(error), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    raise AssertionError("the input was accepted")


def _report(name, call):
    start = time.process_time()
    try:
        call()
    except PuzzleError:
        print(
            f"{name:34}{time.process_time() - start:6.2f} s{refusal(call)[1] / 1e6:6.0f} MB",
            flush=True,
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, (make, _) in OVERSIZED.items():
            text = make()
            path.write_text(text)
            _report(name, lambda text=text: parse(text))
            _report(f"{name}, in a file", lambda: next(read(path)))
        path.write_bytes(gzip.compress(b"g" * 16 * MIB) * 256)
        _report("gzip file of one 4 GiB line", lambda: next(read(path)))


if __name__ == "__main__":
    main()
