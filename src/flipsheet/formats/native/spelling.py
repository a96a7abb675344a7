"""Python values as TOML text. The standard library only reads it."""

import re
from collections.abc import Mapping
from datetime import date, time
from numbers import Integral, Real
from typing import Any

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_LINE_WIDTH = 100
_INDENT = "    "


def key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else value(name)


def value(data: Any) -> str:
    """On one line. Raises TypeError for what TOML has no type for."""
    if isinstance(data, str):
        return f'"{"".join(map(_character, data))}"'
    if isinstance(data, bool):
        return str(data).lower()
    if isinstance(data, Integral):
        return str(int(data))
    if isinstance(data, Real):
        return repr(float(data))
    if isinstance(data, date) or (isinstance(data, time) and data.tzinfo is None):
        return data.isoformat()
    if isinstance(data, list | tuple):
        return f"[{', '.join(map(value, data))}]"
    if isinstance(data, Mapping):
        pairs = ", ".join(f"{key(name)} = {value(each)}" for name, each in data.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    raise TypeError(type(data).__name__)


def entry(path: str, data: Any) -> str:
    """`path = data`, over several lines if it is a long list."""
    line = f"{path} = {value(data)}"
    if len(line) <= _LINE_WIDTH or not isinstance(data, list | tuple):
        return line
    rows: list[str] = []
    for item in map(value, data):
        if rows and len(rows[-1]) + len(item) + 2 <= _LINE_WIDTH:
            rows[-1] += f" {item},"
        else:
            rows.append(f"{_INDENT}{item},")
    return "\n".join([f"{path} = [", *rows, "]"])


def _character(character: str) -> str:
    if character in _SHORT_ESCAPES:
        return _SHORT_ESCAPES[character]
    code = ord(character)
    # Half of a surrogate pair has no escape in TOML; the writer reports it.
    if character.isprintable() or 0xD800 <= code <= 0xDFFF:
        return character
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
