"""How an image is divided into equal cells: by `[grid]`, or as an animation says."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from flipsheet.formats.native import keys, values
from flipsheet.model import limits
from flipsheet.model.diagnostics import FlipsheetError, quoted
from flipsheet.model.frame import Frame, Texture, image_name
from flipsheet.model.grid import Axis
from flipsheet.sources.textures import image_size
from flipsheet.sources.tree import Node

_EXTENT = ("size", "columns", "rows")


class Cells(NamedTuple):
    columns: int = 0
    rows: int = 0
    cells: Sequence[Frame] = ()

    def row(self, number: int) -> Sequence[Frame]:
        return self.cells[number * self.columns : (number + 1) * self.columns]


Strips: TypeAlias = Mapping[tuple[str, str | None], Cells]
"""The cells that animations cut for themselves, by name and facing."""


class Cut:
    """The keys of `[grid]`, with those of an animation's `size` or `grid` in their place."""

    def __init__(self, root: Node, tables: Sequence[Node] = ()) -> None:
        self._settings: dict[str, Node] = {}
        self.place = tables[0] if tables else root
        self.is_own = False
        """Whether the animation has a say in it."""
        for table in (root, *tables):
            node = root.get("grid") if table is root else keys.only_one(table, "grid", "size")
            if node is None:
                continue
            given = {"size": node}
            if str(node.key).casefold() == "grid":
                given = keys.checked(node, keys.GRID).given
            if not given.keys().isdisjoint(_EXTENT):
                # Another image's counts would be wrong for this size, and the reverse.
                self._settings = {k: v for k, v in self._settings.items() if k not in _EXTENT}
            self._settings |= given
            self.place, self.is_own = node, table is not root

    @property
    def has_extent(self) -> bool:
        return not self._settings.keys().isdisjoint(_EXTENT)

    @property
    def is_meant(self) -> bool:
        """Whether it was given so exactly that an image's name or ink cannot put it in doubt."""
        return "size" in self._settings and "columns" in self._settings

    def get(self, key: str) -> Node | None:
        return self._settings.get(key)


def axis(cut: Cut, texture: Texture, index: int) -> Axis:
    count_key, side = (("columns", "wide"), ("rows", "high"))[index]
    margin, spacing = _gap(cut.get("margin"), index), _gap(cut.get("spacing"), index)
    size, count, cells = cut.get("size"), cut.get(count_key), 1
    if count:
        count.check(limits.FRAMES, cells := count.integer(least=1), count.label)
    if size and count:
        return Axis(cells, values.size(size)[index], margin, spacing)

    if not texture.data and cut.place.report.errors:
        raise FlipsheetError(cut.place.report.errors[-1])  # It is missing; once is enough.
    if not texture.data:
        raise cut.place.error(
            '[grid] needs its image (base= or image=), or all of "size", "columns" and "rows"'
        )
    length = image_size(texture)[index]
    image = f"the image {quoted(image_name(texture))} is {length} pixels {side}"
    if size is None:
        cell, left_over = divmod(length - 2 * margin - (cells - 1) * spacing, cells)
        if left_over or cell < 1:
            raise (count or cut.place).error(
                f'{image}, which does not make {cells} equal {count_key}; give "size"'
            )
        return Axis(cells, cell, margin, spacing)
    cell = values.size(size)[index]
    cells, left_over = divmod(length - margin + spacing, cell + spacing)
    if cells < 1:
        raise size.error(f"{image}, too little for a cell of {cell}")
    if left_over > margin + spacing:
        size.warn(
            f"{image}, so {cells} {count_key} of {cell} leave {left_over} over;"
            f" if that is right, say {count_key} = {cells}"
        )
    return Axis(cells, cell, margin, spacing)


def _gap(node: Node | None, index: int) -> int:
    return values.pair(node, lambda each: values.whole_pixels(each, 0))[index] if node else 0
