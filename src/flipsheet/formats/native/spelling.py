"""Keys and values as tomlkit spells them, and long lists wrapped over several lines."""

from collections.abc import Mapping
from typing import Any

import tomlkit

_LINE_WIDTH = 100
_INDENT = "    "


def key(name: str) -> str:
    return tomlkit.key(name).as_string()


def value(data: Any) -> str:
    """On one line. Raises TypeError for what TOML has no type for."""
    if isinstance(data, dict) and data:  # tomlkit would put no space after the commas.
        pairs = ", ".join(f"{key(name)} = {value(each)}" for name, each in data.items())
        return f"{{ {pairs} }}"
    # Within a list, tomlkit writes every table inline.
    holder = tomlkit.array()
    holder.append(data)
    return holder.as_string()[1:-1]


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


def entries(table: Mapping[str, Any]) -> list[str]:
    """None stands for a key that is left out."""
    return [entry(path, data) for path, data in table.items() if data is not None]
