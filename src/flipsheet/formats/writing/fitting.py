"""The first thing that a writer does: bring the sheet down to what its format can say."""

from collections.abc import Collection
from dataclasses import replace

from flipsheet.formats.writing.export import Export
from flipsheet.formats.writing.facings import spell_out_facings
from flipsheet.formats.writing.losses import Feature, report_losses
from flipsheet.formats.writing.standalone import standalone


def fit_sheet(export: Export, *, kept: Collection[Feature]) -> None:
    """Report what is not `kept`, and leave `export.sheet` with no facings and no mirrored steps."""
    sheet = export.sheet
    if "parts" not in kept and any(slot.wear is not None for slot in sheet.parts.values()):
        # Before reporting, since the parts' marks and boxes may be lost too.
        dressed = sheet.with_parts({})
        frames = {**sheet.frames, **dressed.frames}  # With those that no animation shows.
        export.sheet = standalone(replace(dressed, frames=frames, parts=sheet.parts))[0]
    report_losses(export, kept)
    spell_out_facings(export, kept)
