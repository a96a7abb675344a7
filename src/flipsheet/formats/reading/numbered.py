"""Animations for files that define none: `walk_1.png`, `walk_2.png`... become `walk`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from flipsheet.model.animation import Animation, Step
from flipsheet.model.frame import Frame

_SUFFIX = re.compile(r"a?png|gif|jpe?g|webp|bmp|tga|tiff?|psd|svg|pvr|ase|aseprite", re.IGNORECASE)
_SCALE = re.compile(r"@\d(?:\.\d+)?x\Z", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(\D*+)(\d++)")  # Matched against the name backwards.
_SEPARATORS = " _-./\\:#(["
_MOST_DIGITS = 18


def numbered_groups(
    names: Iterable[str], unnamed: str, digits: int | None = None
) -> dict[str, list[str]]:
    """Numbered names in numeric order, under the text before their last number.

    Bare numbers go under `unnamed`. With `digits`, only that many make the number.
    """
    groups: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    for name in names:
        bare = _undecorated(name)
        match = _LAST_NUMBER.match(bare[::-1])
        if match and "~" not in bare[-match.end() - 1 :][:1]:  # ~ marks a repeated name.
            tail, number = match[1][::-1], match[2][: digits or _MOST_DIGITS][::-1]
            head = bare[: -len(tail + number)].rstrip(_SEPARATORS)
            groups[head or unnamed, tail].append((int(number), name))
    # `walk_1_left` and `walk_1_right` are two animations.
    heads = Counter(head for head, _ in groups)
    return {
        head + tail * (heads[head] > 1): [name for _, name in sorted(members)]
        for (head, tail), members in groups.items()
    }


def _undecorated(name: str) -> str:
    """An image's suffix and scale are no part of a name, and the 2 of `@2x` is no frame number."""
    stem, dot, suffix = name.rpartition(".")
    bare = stem if dot and _SUFFIX.fullmatch(suffix) else name
    return _SCALE.sub("", bare) if "@" in bare else bare


def numbered_animations(
    frames: Mapping[str, Frame], ticks: int, unnamed: str, digits: int | None = None
) -> list[Animation]:
    return [
        Animation(name, tuple(Step(frames[member], ticks) for member in members))
        for name, members in numbered_groups(frames, unnamed, digits).items()
    ]
