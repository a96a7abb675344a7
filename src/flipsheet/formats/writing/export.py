"""A save as a writer sees it: the sheet, the files made so far, and what was lost."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from flipsheet.model.animation import Step
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, quoted
from flipsheet.model.frame import Point, Rect, Size, Texture
from flipsheet.model.sheet import Sheet

if TYPE_CHECKING:
    from flipsheet.images.atlas import Layout


class Placed(NamedTuple):
    """A sheet over the written images. A texture's `path` is its file name."""

    sheet: Sheet
    pages: dict[Texture, Size]


class Rows(NamedTuple):
    """One written image, with a row of equal cells, side by side, for each run of steps."""

    image: str
    pivot: Point
    """Where every step's pivot lies in its cell."""
    first_cells: list[Rect]


def shift_to(pivot: Point, step: Step) -> tuple[int, int]:
    """Where the step's canvas starts in a cell of `Rows`. Its boxes move by as much."""
    return math.floor(pivot[0] - step.pivot[0]), math.floor(pivot[1] - step.pivot[1])


@dataclass(slots=True)
class Export:
    """Writers add files here and touch no disk, so a save that fails has changed nothing."""

    sheet: Sheet
    """Self-contained: each step's frame is in `frames`, and each successor in `animations`."""
    name: str
    """The definition's file name."""
    format: str
    godot_version: int = 4
    layout: Layout | None = None
    """Set when the frames are to be packed anew, whatever the format needs."""
    would_replace_input: Callable[[str, bytes], bool] = lambda name, data: False
    files: dict[str, bytes] = field(default_factory=dict)
    losses: list[Diagnostic] = field(default_factory=list)
    original_names: dict[str, str] = field(default_factory=dict)
    """For animations that had to be renamed to make the sheet self-contained."""

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    def add_text(self, name: str, text: str) -> None:
        self.files[name] = text.encode("utf-8", "replace")

    def lose(self, message: str, animation: str | None = None) -> None:
        """Report what the format cannot express. `animation` is its name in `sheet`."""
        if animation is not None:
            animation = self.original_names.get(animation, animation)
            message = f"animation {quoted(animation)}: {message}"
        self.losses.append(Diagnostic(message, self.name, animation=animation))

    def error(self, message: str) -> FlipsheetError:
        return FlipsheetError(Diagnostic(message, self.name))

    def place_frames(
        self,
        *,
        rotations: Collection[int] = (),
        one_page: bool = False,
        as_is: bool = False,
    ) -> Placed:
        """Write the images for a format of trimmed atlas frames, keeping their layout if it can.

        rotations: the stored turns, besides none, that the format can express.
        one_page: the format names a single image.
        as_is: the format can express every Frame and Texture, so no image is altered. Otherwise
            images are plain PNG, with colour key and premultiplied alpha worked in, and each frame
            has pixels, no mesh, and lies within both its image and its canvas.
        """
        from flipsheet.formats.writing.pages import place_frames

        return place_frames(self, (0, *rotations), one_page=one_page, as_is=as_is)

    def place_rows(self, runs: Sequence[Sequence[Step]], *, one_size: bool) -> Rows:
        """Write the image for a format of rows. With `one_size`, all rows' cells are equal."""
        from flipsheet.formats.writing.rows import place_rows

        return place_rows(self, runs, one_size)

    def add_image(self, tail: str, data: bytes) -> str:
        """Add an image named after the definition, and return that name."""
        name = self.stem + tail
        if name == self.name or self.would_replace_input(name, data):
            name = f"{self.stem}-{self.format}{tail}"
        self.files[name] = data
        return name
