"""The eight ways to face."""

import math
from collections.abc import Collection

# Clockwise on the screen, 45 degrees apart.
FACINGS = ("right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right")


def opposite(facing: str) -> str:
    """What a facing looks like in a mirror. Up and down stay as they are."""
    return FACINGS[(4 - FACINGS.index(facing)) % len(FACINGS)]


def vector(facing: str) -> tuple[float, float]:
    """One unit that way, with y running down."""
    dx, dy = ("right" in facing) - ("left" in facing), ("down" in facing) - ("up" in facing)
    return dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)


def starting_facing(drawn: Collection[str]) -> str:
    return "down" if "down" in drawn else next(iter(drawn), "right")
