"""Animations for files that define none: `walk_1.png`, `walk_2.png`... become `walk`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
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
_SIZE = rf"(?<!\d)({_SIDE}) ?[xX\u00d7] ?({_SIDE})(?!\d)"
_SIZE_TAG = re.compile(rf"[ _.-]?[(\[]?{_SIZE}(?: ?px)?[)\]]?")
# As GIMP and tools that split a GIF put it into names.
_DURATION = r"\d++(?:\.\d++s| ?ms|(?<=delay-\d)s)(?![A-Za-z])"
_NUMERAL = re.compile(rf"(?=\d)(?:{_SIZE}|{_DURATION}|(?P<number>\d++))")
# What file managers add: ` - Copy` in any language, ` copy 2`, or ` (2)` after a number.
_COPY = re.compile(r"(?<=\d) - \D| (?:- )?[Cc]opy\b|(?<=\d) \(\d++\)\Z")
_WORD = re.compile(r"[ _.-]([^\W\d_]{3,})")
_DIRECTION = re.compile(r"left|right|up|down|front|back|side|north|south|east|west", re.IGNORECASE)
_SEPARATORS = " _-./\\:#(["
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
    return SizeTag((int(tag[1]), int(tag[2])), before + after if before else after.lstrip(" _-"))


class _Cut(NamedTuple):
    """A name, cut at one of its numbers."""

    head: str
    number: str
    tail: str

    @property
    def start(self) -> str:
        return self.head + self.number


class _Name(NamedTuple):
    written: str
    cuts: list[_Cut]
    """At each number that might count frames."""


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
    families = [(each, _frame_number(each, warn)) for each in _families(bare, digits)]
    # The `fox1` of `fox1_walk2`: its number says which fox, so it counts no frames in `fox1_jump`.
    subjects = {
        cut.start
        for family, index in families
        for name in family
        if name.written not in copies
        for cut in name.cuts[:index]
    }
    runs: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    for family, index in families:
        cuts = [name.cuts[index] for name in family]
        if cuts[0].tail and any(cut.start in subjects for cut in cuts):
            for name in family:
                runs[bare[name.written], ""].append((0, name.written))
            continue
        _warn_of_poses(family, index, warn)
        # What follows the number, such as each frame's delay, matters only if numbers repeat.
        ignores_tails = _tells_apart(family, index)
        for name, cut in zip(family, cuts, strict=True):
            key = cut.head.rstrip(_SEPARATORS) or unnamed, (cuts[0] if ignores_tails else cut).tail
            runs[key].append((int(cut.number), name.written))

    heads, groups = Counter(head for head, _ in runs), {}
    for (head, tail), run in runs.items():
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
    written = {each: name for name, each in bare.items()}
    originals = {
        name: written[each[: mark.start()]]
        for name, each in bare.items()
        if " " in each and (mark := _COPY.search(each)) and each[: mark.start()] in written
    }
    if copy := next((name for name in originals if _NUMERAL.search(bare[name])), None):
        warn(
            f"{quoted(copy)} looks like a copy of {quoted(originals[copy])},"
            f" and is not played with it{_ADVICE}"
        )
    return set(originals)


def _families(bare: Mapping[str, str], digits: int | None) -> Iterable[list[_Name]]:
    """The numbered names, sorted into lists of those that differ only in their numerals."""
    families: dict[tuple[str, int], list[_Name]] = defaultdict(list)
    for name, text in bare.items():
        cuts = []
        numbers = [each.span() for each in _NUMERAL.finditer(text) if each["number"]]
        for start, end in numbers[-1 if digits else -_MOST_NUMBERS :]:
            first = max(start, end - (digits or _MOST_DIGITS))
            cuts.append(_Cut(text[:first], text[first:end], text[end:]))
        if cuts and not cuts[-1].head.endswith("~"):  # ~ marks a repeated name.
            families[_NUMERAL.sub("0", text), len(cuts)].append(_Name(name, cuts))
    return families.values()


def _frame_number(family: Sequence[_Name], warn: Warn) -> int:
    """Which of their numbers counts the frames: the last that is needed to tell the names apart."""
    last = len(family[0].cuts) - 1
    varying = [i for i in range(last + 1) if len({name.cuts[i].number for name in family}) > 1]
    if not last or not varying:
        return last
    index = next((i for i in varying if _tells_apart(family, i)), varying[-1])
    ends = [name.cuts[last] for name in family]
    numbers = {int(cut.number) for cut in ends}
    is_padded = all(cut.number.startswith("0") and cut.number != "0" for cut in ends)
    if index == last:
        is_sure = is_padded or 3 * len({cut.head for cut in ends}) <= 2 * len(family)
    elif ends[0].tail or (max(numbers) > 1 and len(numbers) < len(family)):
        is_sure = True
    else:
        # The last number might count frames too, of animations that have one frame each.
        is_sure = is_padded and max(numbers) <= 1
        if is_sure or _ends_a_word(family[0].cuts[index]):
            index = last
    if not is_sure:
        which = "the last" if index == last else quoted(family[0].cuts[index].number)
        warn(
            f"it is not clear which number counts the frames in"
            f" {_both(family[0].written, family[1].written)}; {which} is taken{_ADVICE}"
        )
    return index


def _tells_apart(family: Sequence[_Name], index: int) -> bool:
    return len({name.cuts[index].start for name in family}) == len(family)


def _ends_a_word(cut: _Cut) -> bool:
    return cut.head[-1:].isalpha()


def _warn_of_poses(family: Sequence[_Name], index: int, warn: Warn) -> None:
    """`p1_jump` and `p2_jump` may be two players, though `walk1_left` is surely a frame."""
    cut = family[0].cuts[index]
    word = _WORD.fullmatch(cut.tail) if len(family) > 1 and _ends_a_word(cut) else None
    if word and not _DIRECTION.match(word[1]):
        warn(
            f"{_both(family[0].written, family[1].written)} are taken for frames of one"
            f" animation, but may be two characters{_ADVICE}"
        )


def _both(first: str, second: str) -> str:
    return f"{quoted(first)} and {quoted(second)}"
