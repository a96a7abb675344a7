"""Reads the lists under `meta`: tags, slices and layers."""

import re
from collections import defaultdict
from typing import NamedTuple

from flipsheet.formats.aseprite.timeline import (
    DIRECTIONS,
    Slice,
    SliceKey,
    Tag,
    UserData,
    slice_key,
)
from flipsheet.model import limits
from flipsheet.model.diagnostics import did_you_mean, quoted
from flipsheet.model.frame import Box
from flipsheet.sources.tree import Node

_VERSION = re.compile(r"v?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?")
_FIRST_TO_KEEP_TAGS = (1, 2, 35)


class Layers(NamedTuple):
    groups: dict[str, str | None]
    """Each layer's group."""
    cels: dict[int, list[tuple[str, UserData]]]
    """By frame number: the layer's name and the user data of each cel that has any."""


def shifts_tags(meta: Node) -> bool:
    value = meta.optional("version", "").value
    version = _VERSION.match(value) if isinstance(value, str) else None
    return bool(version and tuple(map(int, version.groups("0"))) < _FIRST_TO_KEEP_TAGS)


def read_tags(meta: Node) -> list[Tag]:
    tags = []
    for node in meta.optional("frameTags", []).within(limits.ANIMATIONS).elements():
        with meta.report.attempt():
            name = node["name"].text()
            tags.append(_tag(name, node.about(name)))
    return tags


def read_slices(meta: Node) -> list[Slice]:
    """A slice's `only` property makes it a point or the pivot, and no box."""
    slices = []
    for node in meta.optional("slices", []).elements():
        with meta.report.attempt():
            keys = [_slice_key(key) for key in node.optional("keys", []).elements()]
            only = node.optional("properties", {}).optional("only", "").value
            if only in ("point", "pivot"):
                keys = [key._replace(box=None) for key in keys]
            slices.append(Slice(node["name"].text(), keys, only != "pivot", only != "point"))
    return slices


def read_layers(meta: Node) -> Layers:
    layers = Layers({}, defaultdict(list))
    for node in meta.optional("layers", []).elements():
        with meta.report.attempt():
            name, group = node["name"].text(), node.get("group")
            layers.groups[name] = group.text() if group else None
            for cel in node.optional("cels", []).elements():
                properties = {
                    key: each.data() for key, each in cel.optional("properties", {}).items()
                }
                user_data = UserData(cel.optional("data", "").text(), properties)
                layers.cels[cel["frame"].integer(least=0)].append((name, user_data))
    return layers


def _tag(name: str, node: Node) -> Tag:
    first, last = (node[key].integer(least=0) for key in ("from", "to"))
    node.check(limits.FRAMES, max(first, last), "the tag")
    passes = node.optional("repeat", 0).integer(least=0)
    node.check(limits.REPEATS, passes, '"repeat"')
    place = node.optional("direction", "forward")
    direction = place.text().strip().lower()
    if direction not in DIRECTIONS:
        hint = did_you_mean(direction, DIRECTIONS)
        place.warn(f"the unknown direction {quoted(direction)} plays forward{hint}")
        direction = "forward"
    node.warn_of_typos(("name", "from", "to", "direction", "repeat", "color", "data", "properties"))
    return Tag(name, first, last, node, direction, passes)


def _slice_key(node: Node) -> SliceKey:
    bounds, pivot = node["bounds"], node.get("pivot")
    return slice_key(
        node["frame"].integer(least=0),
        Box(*(bounds[key].coordinate() for key in "xywh")),
        (pivot["x"].coordinate(), pivot["y"].coordinate()) if pivot else None,
    )
