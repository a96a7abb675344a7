"""Animations for files that define none: `walk_1.png`, `walk_2.png`... become `walk`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from flipsheet.model.animation import Animation, Step
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame, Size

Warn = Callable[[str], object]

_SUFFIX = re.compile(r"a?png|gif|jpe?g|webp|bmp|tga|tiff?|psd|svg|pvr|ase|aseprite", re.IGNORECASE)
_SCALE = re.compile(r"@\d(?:\.\d+)?x\Z", re.IGNORECASE)
# A side is 4 to 9999, because `walk_1x3` more likely gives a row and a column.
_SIDE = r"(?:[1-9]\d{1,3}|[4-9])"
_SIZE = rf"{_SIDE} ?[xX\u00d7] ?{_SIDE}(?!\d)"
_SIZE_TAG = re.compile(rf"[ _.-]?[(\[]?(?<!\d)({_SIZE})(?: ?px)?[)\]]?")
# As GIMP and tools that split a GIF put it into names.
_DURATION = r"\d++(?:\.\d++s| ?ms|(?<=delay-\d)s)(?![A-Za-z])"
# The first choice only saves time: it takes a number that can be neither a size nor a duration.
_NUMERAL = re.compile(rf"(\d++(?![ .ms\u00d7xX])|(?=\d)(?:{_SIZE}|{_DURATION}|\d++))")
# What file managers add: ` - Copy` in any language, ` copy 2`, or ` (2)` after a number.
_COPY = re.compile(r"(?<=\d) - \D| (?:- )?[Cc]opy\b|(?<=\d) \(\d++\)\Z")
_DIGITS = re.compile(r"([0-9]{1,18})")
_WORD = re.compile(r"[ _.-]([^\W\d_]{3,})")
DIRECTION = re.compile(r"left|right|up|down|front|back|side|north|south|east|west", re.IGNORECASE)
SEPARATORS = " _-./\\:#(["
_MOST_DIGITS = 18
_MOST_NUMBERS = 4
_ADVICE = "; rename the frames, or list them in a flipsheet file"


class SizeTag(NamedTuple):
    size: Size
    rest: str
    """The name without the tag."""


def size_tag(name: str) -> SizeTag | None:
    """The last size in a name such as `Run (32x32)` or `run_16x24.png`."""
    if not (tags := list(_SIZE_TAG.finditer(name))):
        return None
    tag = tags[-1]
    before, after = name[: tag.start()], name[tag.end() :]
    width, height = map(int, re.findall(r"\d+", tag[1]))
    return SizeTag((width, height), before + after if before else after.lstrip(" _-"))


def natural_order(name: str) -> list[str | int]:
    """A key that sorts `2` before `10`."""
    parts = _DIGITS.split(name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


_Pieces = tuple[str, ...]
"""A name as text and numerals by turns: `("fox", "1", "_walk", "2", "")`."""


class _Family(NamedTuple):
    """Names that differ only in their numerals."""

    names: list[str]
    pieces: list[_Pieces]
    columns: list[int]
    """The pieces that might count frames: numbers, but not sizes or durations."""

    def starts(self, column: int) -> set[_Pieces]:
        return {each[: column + 1] for each in self.pieces}

    def is_told_apart_by(self, column: int) -> bool:
        return len(self.starts(column)) == len(self.names)

    def ends_a_word(self, column: int) -> bool:
        return self.pieces[0][column - 1][-1:].isalpha()

    def tail(self, column: int) -> str:
        return "".join(self.pieces[0][column + 1 :])


def numbered_animations(
    frames: Mapping[str, Frame],
    ticks: int,
    unnamed: str,
    digits: int | None = None,
    warn: Warn | None = None,
) -> list[Animation]:
    return [
        Animation(name, tuple(Step(frames[member], ticks) for member in members))
        for name, members in numbered_groups(frames, unnamed, digits, warn).items()
    ]


def numbered_groups(
    names: Iterable[str], unnamed: str, digits: int | None = None, warn: Warn | None = None
) -> dict[str, list[str]]:
    """Numbered names in numeric order, under the text before their frame number.

    Bare numbers go under `unnamed`. With `digits`, that many at the end of the last number count
    the frames. `warn` is given a message for each grouping that is in doubt.
    """
    warn = warn or (lambda _: None)
    bare = {name: _undecorated(name) for name in names}
    copies = set() if digits else _copies(bare, warn)
    families = [(each, _frame_column(each, warn)) for each in _families(bare, digits)]
    # The `fox1` of `fox1_walk2`: its number says which fox, so it counts no frames in `fox1_jump`.
    subjects = {
        start
        for family, counter in families
        for column in family.columns
        if column < counter and family.names[0] not in copies
        for start in family.starts(column)
    }
    runs: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    for family, column in families:
        tail = family.tail(column)
        if tail and not digits and not subjects.isdisjoint(family.starts(column)):
            for name in family.names:
                runs[bare[name], ""].append((0, name))
            continue
        _warn_of_poses(family, column, warn)
        # What follows the number, such as each frame's delay, matters only if numbers repeat.
        has_own_tails = tail and not family.is_told_apart_by(column)
        length = digits or _MOST_DIGITS
        for name, pieces in zip(family.names, family.pieces, strict=True):
            number = pieces[column]
            before = "".join(pieces[:column]) + number[:-length]
            # Animate puts no separator before its number, so the `-` of `-0000` is a name.
            head = before.rstrip(SEPARATORS) or (before if digits else "")
            tail = "".join(pieces[column + 1 :]) if has_own_tails else tail
            runs[head or unnamed, tail].append((int(number[-length:]), name))

    heads, groups = Counter(head for head, _ in runs), {}
    # In the order of their first frames in the file, which decides the initial animation.
    places = {name: place for place, name in enumerate(bare)}
    for (head, tail), run in sorted(
        runs.items(), key=lambda each: min(places[n] for _, n in each[1])
    ):
        run.sort()
        # `walk_1_left` and `walk_1_right` are two animations.
        groups[head + tail * (heads[head] > 1)] = [name for _, name in run]
        if twins := next(((a, b) for (m, a), (n, b) in pairwise(run) if m == n), None):
            warn(f"{_both(*twins)} have the same frame number, and both are played{_ADVICE}")
    return groups


def _undecorated(name: str) -> str:
    """An image's suffix and scale are no part of a name, and the 2 of `@2x` is no frame number."""
    stem, dot, suffix = name.rpartition(".")
    bare = stem if dot and _SUFFIX.fullmatch(suffix) else name
    return _SCALE.sub("", bare) if "@" in bare else bare


def _copies(bare: Mapping[str, str], warn: Warn) -> set[str]:
    """The names that are another's with a mark such as ` - Copy (2)`, which gives no order."""
    marks = {name: _COPY.search(each) for name, each in bare.items() if " " in each}
    written = {each: name for name, each in bare.items()} if marks else {}
    originals = {
        name: original
        for name, mark in marks.items()
        if mark and (original := written.get(bare[name][: mark.start()]))
    }
    if copy := next((name for name in originals if _NUMERAL.search(bare[name])), None):
        warn(
            f"{quoted(copy)} looks like a copy of {quoted(originals[copy])},"
            f" and is not played with it{_ADVICE}"
        )
    return set(originals)


def _families(bare: Mapping[str, str], digits: int | None) -> list[_Family]:
    families: dict[object, _Family] = {}
    for name, text in bare.items():
        pieces = tuple(_NUMERAL.split(text))
        numerals = pieces[1::2]
        shape = pieces[::2], "".join(numerals).isdecimal() or tuple(map(str.isdecimal, numerals))
        if (family := families.get(shape)) is None:
            columns = [i for i in range(1, len(pieces), 2) if pieces[i].isdecimal()]
            family = families[shape] = _Family([], [], columns[-1 if digits else -_MOST_NUMBERS :])
        family.names.append(name)
        family.pieces.append(pieces)
    return [
        each
        for each in families.values()
        # `~7` marks a repeated name.
        if each.columns and not each.pieces[0][each.columns[-1] - 1].endswith("~")
    ]


def _frame_column(family: _Family, warn: Warn) -> int:
    """Which number counts the frames: the last that is needed to tell the names apart."""
    last, count = family.columns[-1], len(family.names)
    varying = [i for i in family.columns if len({each[i] for each in family.pieces}) > 1]
    if len(family.columns) == 1 or not varying:
        return last
    column = next(filter(family.is_told_apart_by, varying[:-1]), varying[-1])
    endings = {each[last] for each in family.pieces}
    is_padded = all(each.startswith("0") and each != "0" for each in endings)
    are_firsts = all(each.lstrip("0") in ("", "1") for each in endings)
    if column == last:
        # In doubt if nearly every animation would have one frame.
        is_sure = is_padded or 3 * len(family.starts(last - 1)) <= 2 * count
    elif family.tail(last) or not (are_firsts or len(endings) == count):
        is_sure = True
    else:
        # The last number might count frames too, of animations that have one frame each.
        is_sure = is_padded and are_firsts
        column = last if is_sure or family.ends_a_word(column) else column
    if not is_sure:
        warn(
            f"it is not clear which number counts the frames in {_both(*family.names[:2])};"
            f" {'the last' if column == last else family.pieces[0][column]} is taken{_ADVICE}"
        )
    return column


def _warn_of_poses(family: _Family, column: int, warn: Warn) -> None:
    """`p1_jump` and `p2_jump` may be two players, though `walk1_left` is surely a frame."""
    word = _WORD.fullmatch(family.tail(column))
    if word and family.names[1:] and family.ends_a_word(column) and not DIRECTION.match(word[1]):
        warn(
            f"{_both(*family.names[:2])} are taken for frames of one animation,"
            f" but may be two characters{_ADVICE}"
        )


def _both(first: str, second: str) -> str:
    return f"{quoted(first)} and {quoted(second)}"
