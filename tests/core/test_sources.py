"""What the core's sources must keep to, where no result shows it."""

import re
from pathlib import Path

import pytest

SOURCES = sorted((Path(__file__).parents[2] / "csrc").rglob("*.pxi"))
# Such a function takes the GIL to look for an exception even after it has gone well, and worker
# threads then wait for each other.
MAY_HAVE_RAISED = re.compile(r"except ?[?*].*nogil")


@pytest.mark.skipif(not SOURCES, reason="the core's sources are not beside the tests")
def test_no_search_takes_the_gil_to_ask_whether_it_has_failed():
    assert [path.name for path in SOURCES if MAY_HAVE_RAISED.search(path.read_text("utf-8"))] == []
