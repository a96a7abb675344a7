"""The values in a frame's entry, most of which are numbers within text.

An atlas has thousands of entries, so these read bare values, and make a Node only to refuse one.
"""

from contextlib import suppress
from functools import lru_cache

from flipsheet.model import limits
from flipsheet.model.frame import Point
from flipsheet.sources.tree import Node

_SHAPES = {2: "{x,y}", 4: "{{x,y},{width,height}}"}
_LONGEST_RECTANGLE = 200
_FARTHEST = limits.COORDINATE.most


def flag(entry: Node, key: str) -> bool:
    value = entry.value.get(key)
    return value if type(value) is bool else entry.optional(key, False).flag()


def pair(entry: Node, key: str) -> tuple[float, ...]:
    return braced(entry, key, 2) if key in entry.value or key in entry else (0, 0)


def braced(entry: Node, key: str, count: int) -> tuple[float, ...]:
    """The numbers of `{x,y}` or `{{x,y},{width,height}}`."""
    numbers = parse_braced(entry.value.get(key) or entry[key].value)
    if len(numbers) != count:
        raise entry[key].expected(
            f"{_SHAPES[count]}, with no decimal commas and within {limits.COORDINATE}"
        )
    return numbers


def parse_braced(value: object) -> tuple[float, ...]:
    """Empty for anything but numbers within the limit."""
    return _parse(value) if isinstance(value, str) and len(value) <= _LONGEST_RECTANGLE else ()


def spaced(node: Node, group: int) -> list[float]:
    with suppress(ValueError):
        numbers = list(map(float, node.text().split()))
        if len(numbers) % group == 0 and all(abs(number) <= _FARTHEST for number in numbers):
            return numbers
    raise node.expected(f"numbers between spaces, in groups of {group}")


def spaced_points(node: Node) -> list[Point]:
    numbers = spaced(node, 2)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


@lru_cache(maxsize=512)  # Sizes and offsets recur from frame to frame.
def _parse(text: str) -> tuple[float, ...]:
    try:
        numbers = tuple(map(float, text.replace("{", " ").replace("}", " ").split(",")))
    except ValueError:
        return ()
    for number in numbers:
        if not -_FARTHEST <= number <= _FARTHEST:
            return ()
    return numbers
