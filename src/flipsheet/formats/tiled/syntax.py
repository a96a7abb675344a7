"""A tileset in one shape, whether it was written in XML or in JSON."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.sources.tree import Node
from flipsheet.sources.xml_tree import XmlDocument, children


class Picture(NamedTuple):
    """An image, as the tileset describes it."""

    path: Node
    width: Node | None
    height: Node | None
    color_key: Node | None


class Tile(NamedTuple):
    id: int
    fields: Node
    picture: Picture | None
    animation: list[Node]


class Tileset(NamedTuple):
    source: Source
    fields: Node
    picture: Picture | None
    """None for a collection, where each tile has its own."""
    offset: Node | None
    tiles: list[Tile]


def tilesets_in(source: Source) -> list[Tileset]:
    """A tileset file's one, or a map's. Of one in another file, a map has only `fields`."""
    if source.is_json:
        root = source.json
        listed = root.get("tilesets")
        nodes = listed.within(limits.TILESETS).elements() if listed else [root]
        return [_from_json(source, each) for each in nodes]
    document = source.xml
    is_map = source.xml_root_tag == "map"
    elements = children(document.root, "tileset") if is_map else [document.root]
    source.at().check(limits.TILESETS, len(elements), "this map")
    return [_from_xml(source, each) for each in elements]


def _from_xml(source: Source, element: Element) -> Tileset:
    document = source.xml
    tiles = []
    elements = children(element, "tile")
    source.at().check(limits.FRAMES, len(elements), "this tileset")
    for tile in elements:
        fields = document.attributes(tile)
        tile_id = fields["id"].integer(least=0)
        entries = [e for listed in children(tile, "animation") for e in children(listed, "frame")]
        fields.spend(limits.STEPS, len(entries))
        frames = [document.attributes(each, str(tile_id)) for each in entries]
        tiles.append(Tile(tile_id, fields, _xml_picture(document, tile), frames))
    offset = next(iter(children(element, "tileoffset")), None)
    return Tileset(
        source,
        document.attributes(element),
        _xml_picture(document, element),
        None if offset is None else document.attributes(offset),
        tiles,
    )


def _xml_picture(document: XmlDocument, owner: Element) -> Picture | None:
    image = next(iter(children(owner, "image")), None)
    if image is None:
        return None
    fields = document.attributes(image)
    if "source" not in fields and children(image, "data"):
        raise fields.error("an image held inside the tileset is not read; save it as a file")
    return Picture(fields["source"], *map(fields.get, ("width", "height", "trans")))


def _from_json(source: Source, fields: Node) -> Tileset:
    listed = fields.optional("tiles", ()).within(limits.FRAMES)
    if listed.is_list:
        numbered = [(tile["id"], tile) for tile in listed.elements()]
    else:  # Before Tiled 1.2, the ids were the keys.
        numbered = [(Node(tile.tree, key, listed, key, None), tile) for key, tile in listed.items()]
    tiles = []
    for number, tile in numbered:
        tile_id = number.integer(least=0)
        frames = tile.about(str(tile_id)).optional("animation", ()).elements()
        tile.spend(limits.STEPS, len(frames))
        tiles.append(Tile(tile_id, tile, _json_picture(tile), frames))
    return Tileset(source, fields, _json_picture(fields), fields.get("tileoffset"), tiles)


def _json_picture(owner: Node) -> Picture | None:
    path = owner.get("image")
    if path is None or path.value == "":
        return None
    return Picture(path, *map(owner.get, ("imagewidth", "imageheight", "transparentcolor")))
