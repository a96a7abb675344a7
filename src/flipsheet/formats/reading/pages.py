"""Puts pictures that a reader drew onto textures. Import it only where Pillow is needed anyway."""

from collections.abc import Iterable

from PIL import Image

from flipsheet.images.atlas import Layout, Placement, build_atlas
from flipsheet.images.decoding import pixel_bytes
from flipsheet.model.diagnostics import FlipsheetError
from flipsheet.model.frame import Texture
from flipsheet.sources.report import Line
from flipsheet.sources.textures import shared_texture


def packed_textures(
    pictures: Iterable[Image.Image], layout: Layout, file: Line
) -> tuple[list[Texture], list[Placement]]:
    try:
        pages, placements = build_atlas(pictures, layout)
    except FlipsheetError as error:
        raise error if error.diagnostic.path else file.error(error.diagnostic.message) from None
    names = [f"{file.path}#{number}" for number in range(len(pages))] if pages[1:] else [file.path]
    textures = []
    for name in names:  # One at a time, so that the pixels are never all held twice.
        page = pages.pop(0)
        textures.append(shared_texture(name, pixel_bytes(page), page.size))
    return textures, placements
