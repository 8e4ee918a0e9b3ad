"""Runs every example in README.md and docs/.

A page's blocks run in order, in one namespace and in one folder that has a copy of examples/.
In expected output, `...` stands for any text.
"""

import doctest
import inspect
import json
import os
import re
import shutil
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

import pytest

import fastsolve

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^( *)```(\S*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
NOT_RUN = {"sh", "text", "cython"}
STATUS_MARK = "\x1e"


@dataclass
class Block:
    page: str
    line: int
    language: str
    text: str

    @property
    def place(self):
        return f"{self.page}:{self.line}"


def blocks(text, page):
    for found in FENCE.finditer(text):
        indent, language, body = found.groups()
        body = re.sub(f"(?m)^{indent}", "", body)
        yield Block(page, text.count("\n", 0, found.start()) + 1, language, body)


def run_python(block, namespace):
    # The padding makes a traceback give the page's own line numbers.
    exec(compile("\n" * block.line + block.text, block.page, "exec"), namespace)


def run_pycon(block, namespace):
    test = doctest.DocTestParser().get_doctest(block.text, {}, "example", block.page, block.line)
    assert test.examples, f"{block.place}: no >>> line"
    test.globs = namespace
    report = []
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    runner = doctest.DocTestRunner(verbose=False, optionflags=flags)
    failed = runner.run(test, out=report.append, clear_globs=False).failed
    assert not failed, "".join(report)


def commands(block):
    """Each `$ command`, with its `> ` or backslash continuation lines, and the output shown."""
    before, *parts = re.split(r"(?m)^\$ ", block.text)
    assert parts and not before, f"{block.place}: a console block starts with `$ `"
    for part in parts:
        command = re.match(r"(?:.*\\\n)*.*\n(?:>(?: .*)?\n)*", part).group()
        yield re.sub(r"(?m)^> ?", "", command), part[len(command) :]


def matches(expected, output):
    def tidy(text):
        return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())

    pattern = ".*".join(re.escape(piece) for piece in tidy(expected).split("..."))
    return re.fullmatch(pattern, tidy(output), re.DOTALL) is not None


def run_console(block, namespace):
    """One shell a block, so that `echo $?` works. Both streams are compared, as one."""
    bash = shutil.which("bash") or pytest.skip("the console examples need bash")
    steps = list(commands(block))
    report = f'status=$?; printf "{STATUS_MARK}%d{STATUS_MARK}" $status; (exit $status)\n'
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    printed = subprocess.run(
        [bash, "-c", "".join(command + report for command, _ in steps)],
        env=os.environ | {"PATH": path, "COLUMNS": "80", "NO_COLOR": "1", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout.split(STATUS_MARK)
    assert len(printed) == 2 * len(steps) + 1, f"{block.place}: the shell stopped: {printed[-1]}"
    for index, (command, expected) in enumerate(steps):
        output, status = printed[2 * index : 2 * index + 2]
        detail = f"{block.place}\n$ {command}expected:\n{expected}got (status {status}):\n{output}"
        assert matches(expected, output) and "Traceback" not in output, detail
        # A command may fail only where the page shows that it does.
        status_shown = any("$?" in later for later, _ in steps[index + 1 : index + 2])
        assert status == "0" or expected.strip(".\n") or status_shown, detail


def run_puzzle(block, namespace):
    try:
        fastsolve.parse(block.text)
    except fastsolve.PuzzleError as error:
        raise AssertionError(f"{block.place}: {error}") from None


def run_json(block, namespace):
    try:
        json.loads(block.text)
    except ValueError:
        for line in block.text.splitlines():
            json.loads(line)


RUNNERS = {
    "python": run_python,
    "pycon": run_pycon,
    "console": run_console,
    "puzzle": run_puzzle,
    "json": run_json,
}


def run_page(text, page):
    namespace = {"__name__": "__main__"}
    for block in blocks(text, page):
        if block.language not in NOT_RUN:
            known = ", ".join([*RUNNERS, *sorted(NOT_RUN)])
            assert block.language in RUNNERS, f"{block.place}: mark the block as one of {known}"
            RUNNERS[block.language](block, namespace)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_examples(page, folder):
    run_page(page.read_text(encoding="utf-8"), str(page))


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_runner_accepts_right_examples(folder):
    page = [
        "```python\nn = 2\n```",
        "```pycon\n>>> n + 1\n3\n```",
        "```console\n$ cat > a <<END\n> one\n> two\n> END\n$ cat \\\n  a\no...\ntwo\n```",
        "```console\n$ test -e b\n$ echo $?\n1\n```",
    ]
    run_page("\n".join(page), "page")
    assert Path("a").read_text() == "one\ntwo\n"


@pytest.mark.parametrize(
    "block",
    [
        "python\nassert 1 == 2",
        "pycon\n>>> 1 + 1\n3",
        "console\n$ echo one\ntwo",
        "console\n$ echo one",
        "console\n$ echo one; false\n...",
        "console\n$ exit\n$ true",
        "puzzle\nnot a puzzle",
        "json\n{",
        "pyhton\npass",
    ],
)
def test_the_runner_refuses_wrong_examples(block, folder):
    with pytest.raises((AssertionError, json.JSONDecodeError)):
        run_page(f"```{block}\n```\n", "page")


def test_the_library_page_has_every_public_name():
    code = " ".join(re.findall(r"`([^`]+)`", prose(ROOT / "docs" / "library.md")))
    assert set(fastsolve.__all__) <= set(re.findall(r"\w+", code))


def test_the_library_page_has_the_real_signatures():
    page = prose(ROOT / "docs" / "library.md")
    functions = [name for name in fastsolve.__all__ if name.islower() and name != "rules"]
    for name in [*functions, "Puzzle", "Geometry", "Solver"]:
        written = re.search(rf"`{name}\((.*?)\)`", page)[1]
        written = written.replace("**limits", "timeout, budget, cancel")
        parameters = inspect.signature(getattr(fastsolve, name)).parameters
        assert re.findall(r"(?:^|, )(\w+)", written) == list(parameters), name
