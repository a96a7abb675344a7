"""Property lists, XML or binary, as a tree of plain values."""

import io
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.model.diagnostics import FlipsheetError, did_you_mean, quoted
from flipsheet.sources.report import Place
from flipsheet.sources.tree import Address, Node, Tree

_BINARY_MAGIC = b"bplist0"
_TAGS = ("dict", "array", "string", "integer", "real", "true", "false", "date", "data")
_NUMBER_TAGS = ("integer", "real", "int", "float", "double", "number")
# With the `f` of a C literal, which people paste from their code.
_NUMBER = re.compile(r"([-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)[fF]?")
_INTEGER = re.compile(r"[-+]?\d{1,20}")
_OLD_STYLE = re.compile(r'(?://.*+|\s)*+\{\s*+[\w"]++\s*+=')
_XML_BYTES_PER_VALUE = 16


class UnreadableNumber(str):
    """The text of a number such as `0,5`. It is refused where it is used, which names its key."""

    __slots__ = ()


def is_plist(source: Source) -> bool:
    return source.data.startswith(_BINARY_MAGIC) or source.xml_root_tag == "plist"


def parse_plist(source: Source) -> Node:
    """The root value. A dictionary given in place of a file, or its JSON, passes too."""
    if source.data.startswith(_BINARY_MAGIC):
        return source.tree(_parse_binary(source.data, source.at()))
    if source.xml_root_tag is not None:
        return _XmlPlist(source).root()
    if _OLD_STYLE.match(source.text):
        raise source.at().error(
            "this is an old-style text property list; convert it with `plutil -convert xml1`"
        )
    if source.is_json:
        return source.json
    raise source.at().error("this is not a property list, XML or binary")


class _XmlPlist:
    """Stands in for plistlib, which keeps no lines and refuses faults that engines overlook."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._entries: dict[Element, dict[str, tuple[Element, Element]]] = {}

    def root(self) -> Node:
        value = self._value(self._top, 0)
        self._source.xml.release()
        return Tree(self._source.report, self._locate).root(value)

    @property
    def _top(self) -> Element:
        top = self._source.xml.root
        if top.tag.lower() != "plist":
            return top
        if len(top) != 1:
            raise self._at(top).error(f"<plist> must hold one value, not {len(top)}")
        return top[0]

    def _value(self, element: Element, depth: int) -> Any:
        tag = element.tag.lower()
        if tag in ("dict", "array"):
            if depth >= limits.NESTING.most:
                raise self._at(element).error(f"this file is past {limits.NESTING}")
            if tag == "dict":
                return self._table(element, depth + 1)
            return [self._value(child, depth + 1) for child in element]
        if tag in ("true", "false"):
            return tag == "true"
        if tag == "string":
            return element.text or ""
        if tag in _NUMBER_TAGS:
            return self._number(element)
        if tag in ("date", "data"):
            return "".join((element.text or "").split())
        cause = f"<{element.tag}> is not a property list's value"
        raise self._at(element).error(cause + did_you_mean(tag, _TAGS))

    def _table(self, element: Element, depth: int) -> dict[str, Any]:
        table: dict[str, Any] = {}
        key = None
        for child in element:
            tag = child.tag
            if tag == "string" and key is not None:  # Most values are, and a call costs time.
                table[key.text or ""] = child.text or ""
                key = None
            elif tag == "key" or tag.lower() == "key":
                if key is not None:
                    self._warn_of_lone_key(key)
                key = child
            elif key is not None:
                table[key.text or ""] = self._value(child, depth)
                key = None
            else:
                self._at(child).warn(f"this <{child.tag}> has no <key> before it, and is ignored")
        if key is not None:
            self._warn_of_lone_key(key)
        return table

    def _number(self, element: Element) -> float | str:
        text = (element.text or "").strip()
        if not text:
            self._at(element).warn(f"an empty <{element.tag}> is read as 0")
            return 0
        if _INTEGER.fullmatch(text):
            return float(text) if element.tag == "real" else int(text)
        match = _NUMBER.fullmatch(text)
        return float(match[1]) if match else UnreadableNumber(text)

    def _warn_of_lone_key(self, key: Element) -> None:
        self._at(key).warn(f"the key {quoted(key.text or '')} has no value, and is ignored")

    def _at(self, element: Element) -> Place:
        return self._source.at(self._source.xml.line(element))

    def _locate(self, address: Address) -> tuple[str, int | None]:
        """The line of a scalar itself, or of the key that opens a table or a list."""
        shown = element = self._top
        for part in address:
            if isinstance(part, int) and part < len(element):
                shown = element = element[part]
            elif isinstance(part, str) and (entry := self._entries_of(element).get(part)):
                key, element = entry
                shown = key if len(element) else element
            else:
                break
        return self._source.path, self._source.xml.line(shown)

    def _entries_of(self, table: Element) -> Mapping[str, tuple[Element, Element]]:
        if table not in self._entries:
            self._entries[table] = {
                key.text or "": (key, value)
                for key, value in pairwise(table)
                if key.tag.lower() == "key" and value.tag.lower() != "key"
            }
        return self._entries[table]


class _MeteredBytes(io.BytesIO):
    """A sound file is read once through. One whose objects overlap could be read for hours."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._allowance = 2 * len(data)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._allowance -= len(data)
        if self._allowance < 0:
            raise ValueError("overlapping objects")
        return data


def _parse_binary(data: bytes, file: Place) -> Any:
    import plistlib  # Few programs need it.

    file.spend(limits.TEXT_BYTES, len(data))
    try:
        value = plistlib.load(_MeteredBytes(data), fmt=plistlib.FMT_BINARY)
    except RecursionError:
        raise _too_deep(file) from None
    except Exception:  # Damage raises half a dozen unrelated types.
        raise file.error("this binary property list is damaged") from None
    _check_expansion(value, file)
    return value


def _check_expansion(root: Any, file: Place) -> None:
    """Binary objects can be shared, or hold themselves, so a small file may mean a vast one."""
    level, size = [root], 0
    for _ in range(limits.NESTING.most + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict | list):
                below += [*value, *value.values()] if isinstance(value, dict) else value
                size += len(value) * _XML_BYTES_PER_VALUE
            elif isinstance(value, str | bytes):
                size += len(value)
            if size > limits.TEXT_BYTES.most:
                raise file.error(f"this file, written out in full, is past {limits.TEXT_BYTES}")
        if not below:
            return
        level = below
    raise _too_deep(file)


def _too_deep(file: Place) -> FlipsheetError:
    return file.error(f"this file is past {limits.NESTING}")
