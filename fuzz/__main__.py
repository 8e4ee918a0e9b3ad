"""Run one target under atheris: `python -m fuzz text -max_total_time=60`."""

import argparse
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fastsolve"]):
    from .targets import TARGETS


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to libFuzzer.")
    parser.add_argument("target", choices=TARGETS)
    options, for_libfuzzer = parser.parse_known_args()
    target = TARGETS[options.target]
    seeds = Path(tempfile.gettempdir(), "fastsolve-fuzz", options.target)
    seeds.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(target.seeds()):
        (seeds / f"seed-{index}").write_bytes(seed)
    defaults = ["-timeout=10", "-max_len=2048", f"-artifact_prefix={seeds}-"]
    atheris.Setup([sys.argv[0], *defaults, *for_libfuzzer, str(seeds)], target.run)
    atheris.Fuzz()


main()
