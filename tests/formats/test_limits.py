import pytest

from fastsolve import parse, read

from .oversized import OVERSIZED, refusal


@pytest.mark.parametrize("name", OVERSIZED)
def test_input_past_a_limit_is_refused_in_bounded_memory(name, tmp_path):
    make, word = OVERSIZED[name]
    text = make()
    path = tmp_path / "input"
    path.write_text(text)
    for call in (lambda: parse(text), lambda: next(read(path))):
        message, peak = refusal(call)
        assert word in message.removeprefix(str(path))
        assert len(message) < len(str(path)) + 200
        assert peak < 100e6
