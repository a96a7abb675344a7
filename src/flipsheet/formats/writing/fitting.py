"""The first thing that a writer does: bring the sheet down to what its format can say."""

from collections.abc import Collection

from flipsheet.formats.writing.export import Export
from flipsheet.formats.writing.facings import spell_out_facings
from flipsheet.formats.writing.losses import Feature, report_losses


def fit_sheet(export: Export, *, kept: Collection[Feature]) -> None:
    """Report what is not `kept`, and leave `export.sheet` with no facings and no mirrored steps."""
    report_losses(export, kept)
    spell_out_facings(export, kept)
