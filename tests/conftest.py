import gc
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support.circuits", "tests.support.compare")

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True, scope="session")
def hears_ctrl_c():
    """A run in the background inherits a Ctrl-C that is ignored, and would pass that on."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def no_collections():
    """For a test that traces calls: a collection runs Python too, such as Hypothesis's callback."""
    gc.disable()
    yield
    gc.enable()
