"""Writes a LibLapin sprite in Dabsic, and an image with a row for each animation."""

from collections.abc import Iterator

from flipsheet.formats.lapin.closets_writer import describe_dressed
from flipsheet.formats.lapin.description import Fields, plain_word
from flipsheet.formats.writing.export import Export


def write(export: Export) -> None:
    export.add_text(export.name, "".join(_lines(describe_dressed(export, _spell, write, ".dab"))))


def _spell(name: str) -> str:
    word = plain_word(name)
    return f"_{word}" if word[0].isdigit() else word


def _lines(fields: Fields, margin: str = "") -> Iterator[str]:
    for name, value in fields.items():
        if value is None:
            yield f"{margin}{name}\n"
        elif isinstance(value, str):
            yield f"{margin}{name} = {value}\n"
        elif isinstance(value, dict):
            yield "\n" * (not margin) + f"{margin}[{name}\n"
            yield from _lines(value, margin + "  ")
            yield f"{margin}]\n"
        elif isinstance(value, tuple):
            items = ",\n".join(f"{margin}  {{{each}}}" for each in value)
            yield f"{margin}{{{name}\n{items}\n{margin}}}\n"
        else:
            groups = (",\n".join(f"    {_shape(shape)}" for shape in group) for group in value)
            yield f"\n{{{name}\n" + ",\n".join(f"  {{\n{each}\n  }}" for each in groups) + "\n}\n"


def _shape(fields: Fields) -> str:
    # Without its space, the first key would name the item.
    return f"[ {'  '.join(f'{name} = {value}' for name, value in fields.items())} ]"
