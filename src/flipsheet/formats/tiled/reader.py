"""Reads Tiled tilesets (.tsx, .tsj), and those of a map (.tmx, .tmj)."""

import re
from collections.abc import Iterator, Mapping

from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.formats.tiled.syntax import Tile, Tileset, tilesets_in
from flipsheet.formats.tiled.tiles import cuts_of
from flipsheet.model.animation import Animation, Step
from flipsheet.model.diagnostics import FlipsheetError, quoted
from flipsheet.model.frame import Frame
from flipsheet.sources.report import UnknownFormatError
from flipsheet.sources.search import why_missing

_MAP_SIGN = re.compile(r"<tileset\b|\btilewidth\b")


def recognise(source: Source) -> bool:
    if source.is_json:
        root = source.json_object
        return root.get("type") == "tileset" or "tilesets" in root or "tilewidth" in root
    tag = source.xml_root_tag
    return tag == "tileset" or (tag == "map" and _MAP_SIGN.search(source.text) is not None)


def read(source: Source) -> Contents:
    if not recognise(source):
        raise UnknownFormatError(source.at().diagnostic("this is no Tiled tileset or map"))
    warned_before = len(source.report.warnings)
    tilesets = list(_with_named_ones(source))
    if not tilesets:
        if causes := source.report.warnings[warned_before:]:  # Those that it names are missing.
            del source.report.warnings[warned_before:]
            raise FlipsheetError(*causes)
        raise UnknownFormatError(source.at().diagnostic("this map has no tileset"))
    # A map's scenery is large, and its images need not even be there.
    animated = [each for each in tilesets if any(tile.animation for tile in each.tiles)]
    contents = Contents()
    names: set[str] = set()
    for tileset in animated or tilesets:
        set_name = tileset.fields.optional("name", "").text() or tileset.source.stem
        frames = _add_frames(tileset, set_name, contents)
        for tile in tileset.tiles:
            # Each tileset of a map numbers its tiles from 0.
            name = f"{set_name}/{tile.id}" if str(tile.id) in names else str(tile.id)
            with source.report.attempt():
                if animation := _animation(name, tile, frames, source):
                    if name in names:
                        tile.fields.warn(f"{quoted(name)} replaces an animation of that name")
                    names.add(name)
                    contents.add_animation(animation, tile.fields.about(name))
    if not contents.frames:
        raise source.at().error("there are no tiles: the tileset has no image")
    return contents


def _with_named_ones(source: Source) -> Iterator[Tileset]:
    seen = set()
    for tileset in tilesets_in(source):
        named = tileset.fields.get("source")
        if named is None:
            yield tileset
        elif source.folder is None:
            named.warn(f"the tileset {quoted(named.text())} cannot be found without base=")
        elif (location := source.find(named.text(), named)) is None:
            named.warn(why_missing(source.files, named.text(), source.folder, "the tileset"))
        elif location not in seen:
            seen.add(location)
            opened = source.open_found(location, named)
            if not recognise(opened):
                raise named.error(f"{quoted(named.text())} is not a Tiled tileset")
            yield from tilesets_in(opened)


def _add_frames(tileset: Tileset, set_name: str, contents: Contents) -> dict[int, Frame]:
    """Returns the frames by tile id."""
    offset = tileset.offset
    x, y = (-offset.optional(key, 0).coordinate() if offset else 0 for key in "xy")
    frames = {}
    for tile_id, texture, rect, place in cuts_of(tileset):
        name = contents.free_name(f"{set_name}_{tile_id}")
        frames[tile_id] = contents.add_frame(
            Frame(name, texture, rect, rect[2:], pivot=(x, y)), place
        )
    return frames


def _animation(
    name: str, tile: Tile, frames: Mapping[int, Frame], source: Source
) -> Animation | None:
    shown: list[tuple[Frame, int]] = []
    for entry in (each.about(name) for each in tile.animation):
        tile_id = entry["tileid"].integer()
        ticks = entry.ticks(entry["duration"].number(least=0) / 1000)
        if tile_id not in frames:
            entry.warn(f"the tileset has no tile {tile_id}, so that frame is left out")
            continue
        shown.append((frames[tile_id], ticks))
        if not ticks:  # Tiled stops on such a frame for good.
            break
    if not shown:
        return None
    repeat = None if shown[-1][1] else 1
    if not shown[0][1]:
        shown = [(shown[0][0], source.default_ticks)]
    # Tiled stands tiles of unequal height on their bottom edge.
    tallest = max(frame.size[1] for frame, _ in shown)
    steps = (
        Step(frame, ticks, pivot=(frame.pivot[0], frame.pivot[1] + frame.size[1] - tallest))
        for frame, ticks in shown
    )
    return Animation(name, tuple(steps), repeat=repeat)
