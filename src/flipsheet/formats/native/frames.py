"""Cuts a file's own frames: the cells of `[grid]`, and those that `[frames]` lists."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import PurePosixPath
from typing import NamedTuple

from flipsheet.formats.native import keys, values
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.model.diagnostics import FlipsheetError, did_you_mean, quoted
from flipsheet.model.frame import Color, Frame, Point, Texture, Triangle
from flipsheet.model.skin import image_name
from flipsheet.sources.search import path_as_meant
from flipsheet.sources.textures import image_size
from flipsheet.sources.tree import Node

_ROTATIONS = (0, 90, 180, 270)


class Grid(NamedTuple):
    columns: int = 0
    rows: int = 0
    cells: Sequence[Frame] = ()


class _Axis(NamedTuple):
    """How cells lie across, or down, the image."""

    cells: int
    cell: int
    margin: int
    spacing: int

    def start(self, index: int) -> int:
        return self.margin + index * (self.cell + self.spacing)


class Cutter:
    def __init__(self, source: Source, root: Node) -> None:
        self._source = source
        self._root = root
        self._textures: dict[str | None, Texture] = {}
        self._settings: dict[str | None, Node] = {}
        for name, settings in root.optional("images", {}).items():
            keys.check_keys(settings, keys.IMAGE)
            self._settings[path_as_meant(name)] = settings
        self.pivot = values.pivot(root["pivot"]) if "pivot" in root else None
        self._grids: dict[str | None, Grid] = {}
        tables = root.optional("animations", {}).within(limits.ANIMATIONS).items()
        self._strips = {
            name: table.about(name)["image"]
            for name, table in tables
            if table.is_table and "image" in table
        }

    def add_grid(self, contents: Contents) -> Grid:
        """The cells of the file's image. A file of strips need have none."""
        image = self._root.get("image")
        if "grid" not in self._root or (self._strips and not image):
            return Grid()
        return self._grid_of(image, contents)

    def add_strips(self, contents: Contents) -> dict[str, Grid]:
        """The cells of each animation that has an image of its own."""
        strips = {}
        for name, image in self._strips.items():
            with image.report.attempt():
                if "grid" not in self._root:
                    raise image.error(f"{image.label} needs a [grid] that says how to cut it")
                strips[name] = self._grid_of(image, contents)
        return strips

    def _grid_of(self, image: Node | None, contents: Contents) -> Grid:
        name = path_as_meant(image.text()) if image else None
        if name not in self._grids:
            self._grids[name] = self._cut(self._root["grid"], image, contents)
        return self._grids[name]

    def _cut(self, grid: Node, image: Node | None, contents: Contents) -> Grid:
        keys.check_keys(grid, keys.GRID)
        if not any(key in grid for key in ("size", "columns", "rows")):
            raise grid.error('[grid] needs a cell "size", or "columns" and "rows"')
        texture = self._texture(image, grid, _color_key(grid))
        across, down = (_axis(grid, texture, index) for index in (0, 1))
        grid.spend(limits.FRAMES, across.cells * down.cells)
        size = grid.check_size((across.cell, down.cell))
        grid.check(limits.COORDINATE, max(a.start(a.cells - 1) for a in (across, down)), "a cell")
        pivot = self.pivot(size) if self.pivot else (0, 0)
        # Named after the image, so that two characters' frames can share a library.
        stem = PurePosixPath(path_as_meant(image.text())).stem if image else self._source.stem
        cells = []
        for number, (row, column) in enumerate(product(range(down.cells), range(across.cells))):
            rect = (across.start(column), down.start(row), *size)
            name = contents.free_name(f"{stem}_{number}")
            cells.append(contents.add_frame(Frame(name, texture, rect, size, pivot=pivot), grid))
        return Grid(across.cells, down.cells, cells)

    def add_listed(self, listed: Node, contents: Contents) -> None:
        for name, node in listed.items():
            with node.report.attempt():
                if not isinstance(node.value, str):
                    contents.add_frame(self._frame(name, node), node)
                elif node.value in contents.frames:
                    contents.add_frame(replace(contents.frames[node.value], name=name), node)
                else:
                    raise node.error(
                        f"{node.label} is an alias of {quoted(node.value)}, which is no frame"
                        f" above it{did_you_mean(node.value, contents.frames)}"
                    )

    def _frame(self, name: str, node: Node) -> Frame:
        """From a table, or a bare rectangle."""
        table = node.tree.root({}) if node.is_list else node
        keys.check_keys(table, keys.FRAME)
        x, y, width, height = (node if node.is_list else node["rect"]).elements(4)
        stored = node.check_size((values.whole_pixels(width, 0), values.whole_pixels(height, 0)))
        rotation = table.optional("rotation", 0).integer()
        if rotation not in _ROTATIONS:
            raise table["rotation"].expected("0, 90, 180 or 270")
        offset = (0, 0)
        if given := table.get("offset"):
            left, top = given.elements(2)
            offset = (values.whole_pixels(left), values.whole_pixels(top))
        upright = stored[::-1] if rotation % 180 else stored
        size = (max(0, offset[0] + upright[0]), max(0, offset[1] + upright[1]))
        size = node.check_size(values.size(table["size"]) if "size" in table else size)
        if 0 in size:
            raise node.error(f"frame {quoted(name)} has no width or no height")
        pivot = values.pivot(table["pivot"]) if "pivot" in table else self.pivot
        return Frame(
            name,
            self._texture(table.get("image") or self._root.get("image"), node),
            (values.whole_pixels(x), values.whole_pixels(y), *stored),
            size,
            offset,
            pivot(size) if pivot else (0, 0),
            rotation,
            tuple(map(_triangle, table.optional("mesh", ()).elements())),
        )

    def warn_of_unused_images(self) -> None:
        used = [name for name in self._textures if name]
        for name, settings in self._settings.items():
            if name and name not in self._textures and not settings.report.is_full:
                hint = did_you_mean(name, used)
                settings.warn(f"no frame of this file is cut from {quoted(name)}{hint}")

    def _texture(self, image: Node | None, user: Node, color_key: Color | None = None) -> Texture:
        name = path_as_meant(image.text()) if image else None
        if name not in self._textures:
            settings = self._settings.get(name) or user.tree.root({})
            self._textures[name] = self._source.texture(
                name,
                image or user,
                color_key=color_key or _color_key(settings),
                premultiplied=settings.optional("premultiplied", False).flag(),
            )
        return self._textures[name]


def _color_key(table: Node) -> Color | None:
    return values.color(table["color_key"]) if "color_key" in table else None


def _triangle(node: Node) -> Triangle:
    corners: list[Point] = [values.point(each) for each in node.elements(3)]
    return corners[0], corners[1], corners[2]


def _axis(grid: Node, texture: Texture, index: int) -> _Axis:
    count_key, side = (("columns", "wide"), ("rows", "high"))[index]
    margin, spacing = (
        values.pair(grid.optional(key, 0), lambda each: values.whole_pixels(each, 0))[index]
        for key in ("margin", "spacing")
    )
    count = grid.optional(count_key, 1)
    cells = count.integer(least=1)
    count.check(limits.FRAMES, cells, count.label)
    size = grid.get("size")
    if size and count_key in grid:
        return _Axis(cells, values.size(size)[index], margin, spacing)

    if not texture.data and grid.report.errors:
        raise FlipsheetError(grid.report.errors[-1])  # It is missing; once is enough.
    if not texture.data:
        raise grid.error(
            '[grid] needs its image (base= or image=), or all of "size", "columns" and "rows"'
        )
    length = image_size(texture)[index]
    image = f"the image {quoted(image_name(texture))} is {length} pixels {side}"
    if size is None:
        cell, left_over = divmod(length - 2 * margin - (cells - 1) * spacing, cells)
        if left_over or cell < 1:
            raise count.error(
                f'{image}, which does not make {cells} equal {count_key}; give "size"'
            )
        return _Axis(cells, cell, margin, spacing)
    cell = values.size(size)[index]
    cells, left_over = divmod(length - margin + spacing, cell + spacing)
    if cells < 1:
        raise size.error(f"{image}, too little for a cell of {cell}")
    if left_over > margin + spacing:
        size.warn(
            f"{image}, so {cells} {count_key} of {cell} leave {left_over} over;"
            f" if that is right, say {count_key} = {cells}"
        )
    return _Axis(cells, cell, margin, spacing)
