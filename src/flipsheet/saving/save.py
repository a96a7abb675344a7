"""`save`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from flipsheet.formats.table import written_format
from flipsheet.formats.writing.export import Export
from flipsheet.formats.writing.standalone import standalone
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.live import AnySheet, present
from flipsheet.saving.output import Inputs, write_files

if TYPE_CHECKING:
    from flipsheet.images.atlas import Layout


def save(
    sheet: AnySheet,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    godot_version: int = 4,
    strict: bool = False,
) -> list[Diagnostic]:
    """Write a definition file and its images beside it, and return what the format could not hold.

    format: the format's name; by default the suffix decides.
    godot_version: 4 or 3, for the `godot` format.
    strict: if anything would be lost, write nothing and raise FlipsheetError.

    It replaces other files, but never one that the sheet was loaded from.
    """
    path, inputs = Path(path), Inputs.of(present(sheet))
    output = prepare(sheet, path, format, inputs, godot_version=godot_version, strict=strict)
    write_files(path.parent, output.files, inputs)
    return output.losses


class Output(NamedTuple):
    files: dict[str, bytes]
    """By name, beside the definition."""
    losses: list[Diagnostic]


def prepare(
    sheet: AnySheet,
    path: Path,
    format: str | None,
    inputs: Inputs,
    *,
    godot_version: int = 4,
    strict: bool = False,
    layout: Layout | None = None,
) -> Output:
    """Make the files in memory. With `layout`, the frames are packed anew."""
    if godot_version not in (3, 4):
        raise ValueError(f"godot_version must be 3 or 4, not {godot_version!r}")
    target = written_format(format, path.suffix)
    whole, original_names = standalone(present(sheet))
    if not whole.frames:
        raise FlipsheetError(Diagnostic("there are no frames to write", str(path)))
    export = Export(
        whole,
        path.name,
        target.name,
        godot_version,
        layout,
        would_replace_input=lambda name, data: inputs.would_change(path.parent / name, data),
        original_names=original_names,
    )
    try:
        target.writer().write(export)
    except FlipsheetError as error:
        raise FlipsheetError(*_at(path, error.errors)) from None
    losses = _at(path, dict.fromkeys(export.losses))
    if strict and losses:
        raise FlipsheetError(*losses)
    return Output(export.files, losses)


def _at(path: Path, problems: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Writers know the definition only by its name."""
    return [
        replace(each, path=str(path)) if each.path in (None, path.name) else each
        for each in problems
    ]
