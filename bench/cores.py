"""Holding a measurement to one core."""

from contextlib import contextmanager

import psutil


@contextmanager
def on_one_core():
    """This process, and those that it starts meanwhile."""
    process = psutil.Process()
    if not hasattr(process, "cpu_affinity"):  # macOS
        yield
        return
    cores = process.cpu_affinity()
    process.cpu_affinity(cores[-1:])
    try:
        yield
    finally:
        process.cpu_affinity(cores)
