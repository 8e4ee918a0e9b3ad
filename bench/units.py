"""Figures as the report spells them."""


def figure(value):
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds * 1e6)} µs"


def times(ratio):
    return f"{figure(ratio)}×"


def megabytes(size):
    return f"{size / 1e6:.1f} MB"
