"""Reads Sparrow and Starling XML, as TexturePacker, ShoeBox and Adobe Animate write it."""

import re
from dataclasses import replace

from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.formats.sparrow.flipping import Flipper
from flipsheet.formats.sparrow.pivots import with_shared_pivots
from flipsheet.model import limits
from flipsheet.model.frame import Frame, Point, Texture
from flipsheet.sources.report import UnknownFormatError
from flipsheet.sources.tree import Node
from flipsheet.sources.xml_tree import children

_ANIMATE_DIGITS = 4
_ANIMATE_CREDIT = re.compile(r"<!--\s*+Created with Adobe")


def recognise(source: Source) -> bool:
    return source.xml_root_tag == "textureatlas"


def read(source: Source) -> Contents:
    document = source.xml
    atlas = document.attributes(document.root)
    elements = children(document.root, "subtexture")
    atlas.check(limits.FRAMES, len(elements), "this atlas")
    entries = [document.attributes(each) for each in elements]
    if not entries and len(document.root):
        raise UnknownFormatError(
            atlas.diagnostic(
                f"this atlas lists <{document.root[0].tag}> and no <SubTexture>;"
                " export it as Sparrow or Starling"
            )
        )
    contents = Contents()
    if not entries:
        atlas.warn("this atlas has no frames")
        return contents
    if "w" in entries[0] and "width" not in entries[0]:
        raise entries[0].error("this is Animate's Sparrow v1; export it as Sparrow v2 or Starling")
    texture = source.texture(atlas.optional("imagePath", "").text() or None, atlas)

    flipper, pivoted = Flipper(texture, atlas), []
    for entry in entries:
        with source.report.attempt():
            frame = _frame(contents.free_name(entry["name"].text()), entry, texture)
            if "pivotX" in entry or "pivotY" in entry:
                frame = replace(frame, pivot=_pivot(entry))
                pivoted.append(frame.name)
            across, down = (entry.optional(key, False).flag() for key in ("flipX", "flipY"))
            contents.add_frame(flipper.flipped(frame, across=across, down=down), entry)
    if _has_animate_numbers([entry.optional("name", "").text() for entry in entries], source.text):
        contents.number_digits = _ANIMATE_DIGITS
    contents.frames = with_shared_pivots(contents.frames, pivoted, contents.number_digits)
    return contents


def _frame(name: str, entry: Node, texture: Texture) -> Frame:
    if "width" not in entry or "height" not in entry:
        entry.warn('"width" or "height" is missing, so this frame is blank')
    x, y = (_number(entry, key).pixels() for key in ("x", "y"))
    width, height = (_number(entry, key).pixels(least=0) for key in ("width", "height"))
    rotated = entry.optional("rotated", False).flag()
    size = (_number(entry, "frameWidth").pixels(), _number(entry, "frameHeight").pixels())
    offset = (-_number(entry, "frameX").pixels(), -_number(entry, "frameY").pixels())
    if min(size) <= 0:
        upright = (height, width) if rotated else (width, height)
        # Animate's blank frames have no size, but take their share of the time.
        size, offset = upright if width and height else (1, 1), (0, 0)
    return Frame(name, texture, (x, y, width, height), size, offset, rotation=90 * rotated)


def _pivot(entry: Node) -> Point:
    return _number(entry, "pivotX").coordinate(), _number(entry, "pivotY").coordinate()


def _number(entry: Node, key: str) -> Node:
    return entry.optional(key, 0)


def _has_animate_numbers(names: list[str], text: str) -> bool:
    """Animate appends four digits with no separator: `Clip 10000` is frame 0 of `Clip 1`."""
    numbers = [name[len(name.rstrip("0123456789")) :] for name in names]
    if any(len(number) < _ANIMATE_DIGITS for number in numbers):
        return False
    # Other tools drop its credit line, but a number such as 00012 is only padded further.
    is_padded = all(len(each) > _ANIMATE_DIGITS and each.startswith("0") for each in numbers)
    return not is_padded or _ANIMATE_CREDIT.search(text) is not None
