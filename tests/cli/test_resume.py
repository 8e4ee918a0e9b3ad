"""-o, --force and --resume."""

import json
import os
import sys

import pytest

from tests.batch.samples import BROKEN, UNIQUE, UNSOLVABLE, eventually, links

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and locks")


def test_a_file_gets_json_lines_and_is_never_overwritten_unasked(cli, tmp_path):
    out = tmp_path / "out"
    assert cli("solve", UNIQUE, "-o", out).out == ""
    written = out.read_text()
    assert written == cli("solve", UNIQUE, "--json", "-o", "-").out
    for command in (["solve", UNSOLVABLE], ["convert", UNIQUE], ["generate", "tapa", "3x3"]):
        ran = cli(*command, "-o", out)
        assert ran.status == 2 and "--force" in ran.err and out.read_text() == written
    cli("count", UNSOLVABLE, "-o", out, "--force")
    assert json.loads(out.read_text())["count"] == 0


def test_force_keeps_the_old_file_until_there_is_something_new(cli, tmp_path):
    (tmp_path / "out.svg").write_text("old")
    assert cli("draw", BROKEN, "-o", "out.svg", "--force").status == 2
    assert (tmp_path / "out.svg").read_text() == "old"


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("corpus.jsonl", "./corpus.jsonl", "part of the input"),
        (".", "out.jsonl", "part of the input"),
        ("corpus.jsonl", "missing/out.jsonl", "cannot write"),
        ("corpus.jsonl", ".", "cannot write"),
        ("corpus.jsonl", "out.jsonl.gz", "not compressed"),
    ],
)
def test_outputs_that_would_do_harm_are_refused(cli, corpus, source, output, message):
    path = corpus([UNIQUE])
    before = path.read_text()
    ran = cli("solve", source, "-o", output, "--force")
    assert ran.status == 2 and message in ran.err
    assert path.read_text() == before and len(os.listdir()) == 1


def test_a_cut_anywhere_is_finished_exactly(cli, corpus, tmp_path):
    path, out = corpus([UNIQUE, BROKEN, UNSOLVABLE, UNIQUE]), tmp_path / "out"
    whole = cli("solve", path, "--json").out.encode()
    ends = [at for at, byte in enumerate(b"\n" + whole) if byte == ord("\n")]
    for length in {
        min(max(end + step, 0), len(whole)) for end in ends for step in (-9, -1, 0, 1, 7, 20)
    }:
        out.write_bytes(whole[:length] + b"\0" * (length % 3))
        ran = cli("solve", path, "-o", out, "--resume")
        assert out.read_bytes() == whole
        assert ran.status == 2 and "4 puzzles: 2 unique, 1 error, 1 unsolvable" in ran.err


def test_resume_answers_only_what_is_missing(cli, corpus, tmp_path):
    path, out = corpus(links(50)), tmp_path / "out"
    cli("count", path, "-o", out, "--resume")
    lines = out.read_text().splitlines(keepends=True)
    lines[0] = '{"id": 0, "status": "unknown", "count": null}\n'
    out.write_text("".join(lines[:20]))
    assert "resumed: 20 were" in cli("count", path, "-o", out, "--resume").err
    assert out.read_text() == "".join(lines)


def test_generate_resumes_with_the_seed_that_it_drew(cli, tmp_path):
    command, out = ["generate", "tapa", "5x5", "--count", 6, "-o", "out"], tmp_path / "out"
    cli(*command)
    whole = out.read_text()
    out.write_text(whole[: len(whole) // 2])
    assert cli(*command, "--resume", "--seed", -1).status == 2
    assert cli(*command, "--resume").status == 0
    assert out.read_text() == whole


def test_resume_refuses_another_runs_file(cli, corpus, tmp_path):
    out = tmp_path / "out"
    (tmp_path / "bare").write_text(f"{UNIQUE}\n{UNSOLVABLE}\n")
    (tmp_path / "shifted").write_text(f"{UNIQUE}\n{UNIQUE}\n{UNSOLVABLE}\n")
    cli("solve", "bare", "-o", out)
    written = out.read_text()
    with_ids = corpus([UNIQUE, UNSOLVABLE])
    for command in (
        ["count", "bare"],
        ["solve", "shifted"],
        ["solve", UNIQUE],
        ["solve", with_ids],
    ):
        ran = cli(*command, "-o", out, "--resume")
        assert ran.status == 2 and "other input" in ran.err and out.read_text() == written


@pytest.mark.parametrize(
    "content",
    ["my notes", "my notes\n", '{"id": 1, "url": "x"}', '{"id": 1, "url": "x"}\n', "[]\n"],
)
def test_resume_leaves_a_foreign_file_alone(cli, tmp_path, content):
    (tmp_path / "out").write_text(content)
    ran = cli("solve", UNIQUE, "-o", "out", "--resume")
    assert ran.status == 2 and "line 1 is not a result" in ran.err
    assert (tmp_path / "out").read_text() == content


@posix
def test_a_kill_and_a_rival_run(cli, spawn, corpus, tmp_path):
    path, out = corpus(links(3000)), tmp_path / "out"
    first = spawn("solve", "-", "-o", out)
    first.stdin.write(path.read_bytes()[:50_000])
    first.stdin.flush()
    eventually(lambda: out.exists() and out.stat().st_size)
    assert "another run" in cli("solve", path, "-o", out, "--resume").err
    first.kill()
    first.wait()
    cli("solve", path, "-o", out, "--resume")
    assert out.read_text() == cli("solve", path, "--json").out


@posix
def test_a_full_disk(cli, spawn, corpus, tmp_path):
    import resource

    path, out = corpus(links(3000)), tmp_path / "out"

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    full = spawn("solve", path, "-o", out, preexec_fn=limit)
    assert full.communicate()[1].decode() == f"error: cannot write to {out}: File too large\n"
    assert full.returncode == 2 and out.read_text().endswith("}\n")
    cli("solve", path, "-o", out, "--resume")
    assert out.read_text() == cli("solve", path, "--json").out
