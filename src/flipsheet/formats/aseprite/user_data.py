"""Reads a user data chunk: text, and typed properties as plain values."""

from collections.abc import Mapping
from typing import Any

from flipsheet.formats.aseprite.cursor import Cursor
from flipsheet.formats.aseprite.timeline import UserData
from flipsheet.model import limits

_HAS_TEXT, _HAS_COLOR, _HAS_PROPERTIES = 1, 2, 4
_FIXED, _TEXT, _VECTOR, _MAP, _UUID = 10, 13, 17, 18, 19
_SCALARS = {
    1: "?",
    2: "b",
    3: "B",
    4: "h",
    5: "H",
    6: "i",
    7: "I",
    8: "q",
    9: "Q",
    11: "f",
    12: "d",
}
_RECORDS = {14: ("x", "y"), 15: ("width", "height"), 16: ("x", "y", "width", "height")}


class _UnknownTypeError(Exception):
    """Nothing after such a value can be read, since its length is unknown too."""


def read_user_data(chunk: Cursor, extensions: Mapping[int, str]) -> UserData:
    """As in Aseprite's JSON, an extension's properties are a table under its name."""
    flags = chunk.integer("I")
    text = chunk.text() if flags & _HAS_TEXT else ""
    if flags & _HAS_COLOR:
        chunk.take(4)
    properties: dict[str, Any] = {}
    try:
        for _ in range(chunk.integer("4xI") if flags & _HAS_PROPERTIES else 0):
            owner, table = chunk.integer("I"), _value(chunk, _MAP, 0)
            properties |= {extensions.get(owner, str(owner)): table} if owner else table
    except _UnknownTypeError as error:
        chunk.place.warn(f"{chunk.label} has a property of unknown type {error}; some are left out")
    return UserData(text, properties)


def _value(chunk: Cursor, kind: int, depth: int) -> Any:
    chunk.place.spend(limits.ASEPRITE_PARTS)
    chunk.place.check(limits.NESTING, depth, "a cel's user data")
    if kind in _SCALARS:
        return chunk.fields(_SCALARS[kind])[0]
    if kind in _RECORDS:
        return {key: chunk.integer("i") for key in _RECORDS[kind]}
    if kind == _FIXED:
        return chunk.integer("i") / 0x10000
    if kind == _TEXT:
        return chunk.text()
    if kind == _UUID:
        return "-".join(chunk.take(count).hex() for count in (4, 2, 2, 2, 6))
    if kind == _VECTOR:
        count, common_kind = chunk.fields("IH")
        return [_value(chunk, common_kind or chunk.integer("H"), depth + 1) for _ in range(count)]
    if kind == _MAP:
        count = chunk.integer("I")
        return {chunk.text(): _value(chunk, chunk.integer("H"), depth + 1) for _ in range(count)}
    raise _UnknownTypeError(kind)
