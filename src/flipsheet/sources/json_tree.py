"""JSON text to a tree that keeps repeated keys and can find a value's line."""

import json
import re
from functools import cache
from typing import Any

from flipsheet.model import limits
from flipsheet.sources.report import Line
from flipsheet.sources.text import LineIndex, plain_slashes, plain_spaces, syntax_hint
from flipsheet.sources.tree import Address, Node, RepeatedKeys, Tree

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\],]|[^\s{}\[\],:"]+', re.DOTALL)
_WINDOWS_PATH = re.compile(r'(?<=")(?=[^"\\]*+\\)[^"]*\.\w{2,8}(?=")')
_DECIMAL_COMMA = re.compile(r"\d,\d")
# Ten times a large atlas. Past it, lines would cost more time and memory than loading does.
_MOST_VALUES_LOCATED = 600_000


def parse_json(text: str, file: Line) -> Node:
    file.spend(limits.CONTAINERS, text.count("{") + text.count("["))
    text = plain_spaces(text)
    try:
        value = _parse(text)
    except json.JSONDecodeError as error:
        cause = _cause(error)
        raise Line(file.report, file.path, error.lineno).error(
            f"this is not valid JSON: {cause} at column {error.colno}"
            + syntax_hint(text, error.lineno)
        ) from None
    except RecursionError:
        raise file.error(f"this file is past {limits.NESTING}") from None
    except ValueError:
        raise file.error("this is not valid JSON: a number has too many digits") from None

    offsets, lines = cache(lambda: _offsets(text)), LineIndex(text)

    def locate(address: Address) -> tuple[str, int | None]:
        if not offsets():
            return file.path, None
        while address and address not in offsets():
            address = address[:-1]
        return file.path, lines.line_at(offsets().get(address, 0))

    return Tree(file.report, locate).root(value)


def _parse(text: str) -> Any:
    # Not strict, because Aseprite writes tabs and newlines into strings as they are.
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_table)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if "escape" not in error.msg:
            raise
    return decoder.decode(_WINDOWS_PATH.sub(lambda path: plain_slashes(path[0]), text))


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and after.startswith(("]", "}")):
        return "a trailing comma before the bracket"
    if _DECIMAL_COMMA.match(before[-2:] + after[:1]):
        return "a decimal comma, where a point is needed,"
    if after.startswith(("//", "/*")):
        return "a comment, which JSON does not have,"
    return f"{error.msg[0].lower()}{error.msg[1:]}".removesuffix(" at")


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    return table if len(table) == len(pairs) else RepeatedKeys(pairs)


def _offsets(text: str) -> dict[Address, int]:
    """Where each key and list item starts in valid JSON. Only a message needs this second pass."""
    if text.count(",") + text.count("[") + text.count("{") > _MOST_VALUES_LOCATED:
        return {}
    deepest = 8  # No format's messages point deeper, and long addresses cost memory.
    offsets: dict[Address, int] = {}
    address: list[str | int] = []
    starts_member = False
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token in "}]":
            address.pop()
        elif token == ",":
            if isinstance(address[-1], int):
                address[-1] += 1
        elif starts_member or not address:
            if address and isinstance(address[-1], str):
                address[-1] = json.loads(token, strict=False) if "\\" in token else token[1:-1]
            if len(address) <= deepest:
                offsets[tuple(address)] = match.start()
        if token in "{[":
            address.append("" if token == "{" else 0)
        starts_member = token in "{[,"
    return offsets
