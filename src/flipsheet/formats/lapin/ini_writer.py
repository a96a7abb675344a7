"""Writes a LibLapin sprite in INI, and an image with a row for each animation."""

from collections.abc import Iterator

from flipsheet.formats.lapin.closets_writer import describe_dressed
from flipsheet.formats.lapin.description import Fields, plain_word
from flipsheet.formats.writing.export import Export


def write(export: Export) -> None:
    sprite = describe_dressed(export, plain_word, write, ".ini")
    export.add_text(export.name, "\n".join(_sections(sprite)))


def _sections(fields: Fields, address: str = "") -> Iterator[str]:
    keys = "".join(
        f"{name}={1 if value is None else value}\n"
        for name, value in fields.items()
        if value is None or isinstance(value, str)
    )
    keys += "".join(
        f"{name}[{index}]={each}\n"
        for name, value in fields.items()
        if isinstance(value, tuple)
        for index, each in enumerate(value)
    )
    if keys:
        yield f"[{address}]\n{keys}" if address else keys
    for name, value in fields.items():
        inner = f"{address}.{name}" if address else name
        if isinstance(value, dict):
            yield from _sections(value, inner)
        elif isinstance(value, list):
            for group, shapes in enumerate(value):
                for index, shape in enumerate(shapes):
                    yield from _sections(shape, f"{inner}[{group}][{index}]")
