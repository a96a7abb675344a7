"""Picks frames by number, range, name or row, and an animation's steps by position."""

import re
from collections.abc import Iterator, Mapping, Sequence

from flipsheet.formats.native import values
from flipsheet.formats.native.facings import filled
from flipsheet.formats.native.grids import Cells
from flipsheet.formats.reading.neighbours import FrameIndex
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame
from flipsheet.model.limits import Limit
from flipsheet.sources.tree import Node

_NUMBER = r"\s*+(\d{1,18}+(?:\.0++)?+|last)\s*+"
_RANGE = re.compile(rf"{_NUMBER}(?:[-\u2013]{_NUMBER})?", re.IGNORECASE)
_NUMBERED_NAMES = re.compile(r"\{(\d{1,18})-(\d{1,18})\}")


def is_ranges(text: str) -> bool:
    return all(_RANGE.fullmatch(part) for part in text.split(","))


def ranges(text: str, count: int, place: Node, things: str) -> Iterator[range]:
    """The runs, up or down, that text such as "0-3, 7, last" picks from `count` things."""
    for part in text.split(","):
        match = _RANGE.fullmatch(part)
        if match is None:
            raise place.error(f'{quoted(text)} must be a number or a range such as "2-5"')
        first, last = (
            count - 1 if end.isalpha() else int(end.partition(".")[0])
            for end in (match[1], match[2] or match[1])
        )
        if not 0 <= max(first, last) < count:
            span = f"are numbered 0 to {count - 1}" if count else "are missing"
            raise place.error(f"there is no number {max(first, last, 0)}: {things} {span}")
        yield _from_to(first, last)


def positions(text: str, count: int, place: Node) -> Iterator[range]:
    return ranges(text, count, place, "within this animation, its frames")


def spelled_out(text: str) -> tuple[int, Iterator[str]] | None:
    """How many names a pattern such as "walk_{01-12}.png" stands for, and those names."""
    match = _NUMBERED_NAMES.search(text)
    if match is None:
        return None
    head, tail = text[: match.start()], text[match.end() :]
    digits = max((len(end) for end in match.groups() if end.startswith("0")), default=1)
    numbers = _from_to(int(match[1]), int(match[2]))
    return len(numbers), (f"{head}{number:0{digits}}{tail}" for number in numbers)


def line_of(grid: Cells, node: Node, further: int = 0) -> Sequence[Frame]:
    """The cells of a `row` or a `column`, or of the one that lies `further` on."""
    columns, rows, cells = grid
    if not cells:
        raise node.error(f"{node.label} needs a [grid], and an image for it")
    is_row = str(node.key).casefold() == "row"
    number, count = node.integer(least=0), rows if is_row else columns
    if number >= count:
        raise node.expected(f"from 0 to {count - 1}")
    if (number := number + further) >= count:
        line = "row" if is_row else "column"
        raise node.error(
            f"each facing takes a {line}, and there is no {line} {number};"
            " if only one is drawn, say facings = false"
        )
    return grid.row(number) if is_row else cells[number::columns]


class Selector:
    def __init__(self, own: Mapping[str, Frame], everywhere: FrameIndex) -> None:
        self._own = own
        self._numbered = list(own.values())
        self._everywhere = everywhere

    def owns(self, frame: Frame) -> bool:
        """Whether it is this file's, and not that of a file loaded beside it."""
        return frame.name in self._own

    def frames(
        self, node: Node, limit: Limit, line: Sequence[Frame] = (), word: str | None = None
    ) -> list[Frame]:
        """What a value of `frames` picks, with `word` in place of `{facing}`.

        Numbers count along `line`, if there is one.
        """
        items = values.one_or_more(filled(node, word, self._exists))
        return [frame for item in items for frame in self._item(item, limit, line)]

    def _exists(self, text: str) -> Frame | None:
        _, names = spelled_out(text) or (1, iter([text]))
        return self._everywhere.get(text) or self._everywhere.get(next(names))

    def _item(self, node: Node, limit: Limit, line: Sequence[Frame]) -> Iterator[Frame]:
        if node.is_table or node.is_list:
            raise node.expected("a number, a range or a name")
        if not isinstance(node.value, str):
            yield from self._by_number(str(node.integer(least=0)), node, limit, line)
        elif self._own and node.value not in self._own and is_ranges(node.value):
            yield from self._by_number(node.value, node, limit, line)
        else:
            yield from self._by_name(node.value, node, limit)

    def _by_number(
        self, text: str, node: Node, limit: Limit, line: Sequence[Frame]
    ) -> Iterator[Frame]:
        numbered = line or self._numbered
        things = "the cells of this row, column or image" if line else "this file's frames"
        for run in ranges(text, len(numbered), node, things):
            node.spend(limit, len(run))
            yield from (numbered[number] for number in run)

    def _by_name(self, text: str, node: Node, limit: Limit) -> Iterator[Frame]:
        pattern = None if self._everywhere.get(text) else spelled_out(text)
        count, names = pattern or (1, [text])
        node.spend(limit, count)
        for name in names:
            if frame := self._everywhere.get(name):
                yield frame
            elif not self._own and is_ranges(name):
                raise node.error('frame numbers need a [grid], [frames] or a "source" to count in')
            else:
                raise node.error(self._everywhere.why_missing(name, node))


def _from_to(first: int, last: int) -> range:
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)
