"""Writes a slot's options as files beside the definition, for a format that names them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flipsheet.formats.writing.export import Export
from flipsheet.formats.writing.pages import Placed, add_texture
from flipsheet.formats.writing.standalone import standalone
from flipsheet.model.animation import with_steps
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Texture
from flipsheet.model.frozen import EMPTY
from flipsheet.model.sheet import Sheet, textures_of, with_frames

_LONGEST_WORD = 32


def part_tail(slot: str, option: str) -> str:
    """What follows the definition's stem in the names of an option's files."""
    words = (re.sub(r"\W+", "_", name)[:_LONGEST_WORD] for name in (slot, option))
    return "-part-" + "-".join(words)


def add_option(
    export: Export, placed: Placed, slot: str, option: str, write: Callable[[Export], None]
) -> str:
    """Add an option's files, and return the name of the one that stands for it.

    A skin stays an image while the body keeps its layout. Otherwise `write` writes a sheet.
    """
    part, tail = export.sheet.parts[slot].options[option], part_tail(slot, option)
    if isinstance(part, Texture):
        if _keeps_layout(export.sheet, placed):
            return add_texture(export, f"{tail}.png", part, as_is=True).path
        part = _skin_as_sheet(export.sheet, part)
    sheet, original_names = standalone(part)
    inner = replace(
        export,
        sheet=sheet,
        name_companion=lambda end, data: export.name_companion(tail + end, data),
        files={},
        losses=[],
        original_names=original_names,
    )
    write(inner)
    for loss in inner.losses:
        export.lose(f"part {quoted(option)} of {quoted(slot)}: {loss.message}")
    definition = inner.files.pop(export.name)
    export.files |= inner.files
    return export.add_companion(f"{tail}.toml", definition)


def _keeps_layout(body: Sheet, placed: Placed) -> bool:
    return len(textures_of(body)) == 1 and all(
        replace(frame, texture=body.frames[name].texture) == body.frames[name]
        for name, frame in placed.sheet.frames.items()
    )


def _skin_as_sheet(body: Sheet, skin: Texture) -> Sheet:
    """The body's frames and steps over the skin, without what would then count twice."""
    sheet = with_frames(body, lambda frame: replace(frame, texture=skin))
    bare = partial(replace, marks=(), boxes=EMPTY, points=EMPTY, angles=EMPTY, depth=EMPTY)
    return Sheet(sheet.frames, {n: with_steps(each, bare) for n, each in sheet.animations.items()})
