"""Runs of the `fastsolve solve` command over a long file of links."""

import json
import subprocess
import sys
from itertools import cycle, islice


class LongJob:
    """`count` links, taken in turn from `links`, all of them unique."""

    def __init__(self, folder, links, count):
        self.count = count
        self._input, self._output = folder / "links.txt", folder / "results.jsonl"
        with self._input.open("w", encoding="ascii") as file:
            file.writelines(f"{link}\n" for link in islice(cycle(links), count))

    def start(self, workers):
        arguments = ["solve", "--json", "--workers", str(workers), self._input]
        with self._output.open("wb") as output:
            command = [sys.executable, "-m", "fastsolve", *arguments]
            return subprocess.Popen(command, stdout=output)

    def check(self):
        with self._output.open(encoding="utf-8") as lines:
            unique = sum(json.loads(line)["status"] == "unique" for line in lines)
        self._output.unlink()
        assert unique == self.count, f"{unique} of {self.count} results are unique"
