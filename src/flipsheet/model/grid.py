"""A grid of equal cells, as a flipsheet file's `[grid]` describes one."""

from typing import NamedTuple

from flipsheet.model.frame import Rect, Size


class Axis(NamedTuple):
    """How cells lie across, or down, a picture."""

    cells: int
    cell: int
    margin: int = 0
    spacing: int = 0

    @staticmethod
    def filling(length: int, cell: int, margin: int = 0, spacing: int = 0) -> "Axis":
        """As many cells as fit."""
        return Axis(max(0, (length - margin + spacing) // (cell + spacing)), cell, margin, spacing)

    @property
    def pitch(self) -> int:
        """From the start of one cell to the start of the next."""
        return self.cell + self.spacing

    @property
    def starts(self) -> range:
        return range(self.margin, self.margin + self.cells * self.pitch, self.pitch)

    @property
    def end(self) -> int:
        return self.margin + self.cells * self.pitch - self.spacing

    def cell_at(self, position: int) -> int:
        return (position - self.margin) // self.pitch

    def fills(self, length: int) -> bool:
        """Whether no more is left over than a border would explain."""
        return length - self.end in (0, self.margin, self.spacing)


class Grid(NamedTuple):
    across: Axis
    down: Axis

    @staticmethod
    def filling(picture: Size, cell: Size, margin: Size = (0, 0), spacing: Size = (0, 0)) -> "Grid":
        """As many cells as fit a picture of that size."""
        return Grid(*map(Axis.filling, picture, cell, margin, spacing))

    @property
    def cell(self) -> Size:
        return self.across.cell, self.down.cell

    @property
    def margin(self) -> Size:
        return self.across.margin, self.down.margin

    @property
    def spacing(self) -> Size:
        return self.across.spacing, self.down.spacing

    @property
    def cells(self) -> int:
        return self.across.cells * self.down.cells

    def divides(self, picture: Size) -> bool:
        """Whether its cells cover the picture, with no gap and nothing over."""
        return (self.across.cells * self.across.cell, self.down.cells * self.down.cell) == picture

    def rect(self, row: int, column: int) -> Rect:
        return (self.across.starts[column], self.down.starts[row], *self.cell)

    def number_at(self, rect: Rect) -> int:
        """Cells count from 0, left to right, row after row."""
        return self.down.cell_at(rect[1]) * self.across.cells + self.across.cell_at(rect[0])

    def __str__(self) -> str:
        gaps = [
            f"{name} {x}" if x == y else f"{name} {x} x {y}"
            for name, (x, y) in (("margin", self.margin), ("spacing", self.spacing))
            if x or y
        ]
        return "{} x {}".format(*self.cell) + f" ({' and '.join(gaps)})" * bool(gaps)
