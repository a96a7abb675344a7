"""Time is whole ticks, so that it adds up exactly."""

import math

# The "flick": milliseconds and every common frame rate (24, 25, 30, 60, 90, 120, 144...) divide it.
TICKS_PER_SECOND = 705_600_000
TICKS_PER_MILLISECOND = TICKS_PER_SECOND // 1000
# The rate where neither a file nor its format gives one.
DEFAULT_FPS = 12


def to_ticks(seconds: float, speed: float = 1.0) -> int:
    """Round finite `seconds`, played at `speed`, to whole ticks."""
    ticks = seconds * (speed * TICKS_PER_SECOND)
    if math.isfinite(ticks):
        return round(ticks)
    (a, b), (c, d) = seconds.as_integer_ratio(), speed.as_integer_ratio()
    return a * c * TICKS_PER_SECOND // (b * d)


def to_seconds(ticks: int) -> float:
    try:
        return ticks / TICKS_PER_SECOND
    except OverflowError:
        return math.inf


def checked_amount(value: float, name: str) -> float:
    """Return a time or a speed as a float, or raise ValueError if no clock could give it."""
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be finite and not negative, not {value!r}")
    return float(value)
