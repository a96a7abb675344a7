"""The eight ways to face."""

from collections.abc import Collection

# Clockwise on the screen, 45 degrees apart.
FACINGS = ("right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right")


def opposite(facing: str) -> str:
    """What a facing looks like in a mirror. Up and down stay as they are."""
    return FACINGS[(4 - FACINGS.index(facing)) % len(FACINGS)]


def starting_facing(drawn: Collection[str]) -> str:
    return "down" if "down" in drawn else next(iter(drawn), "right")
