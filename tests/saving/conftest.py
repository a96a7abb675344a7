import pytest

import flipsheet

from support.samples import WRITTEN


@pytest.fixture
def via(tmp_path):
    def save_and_load(sheet, format):
        path = tmp_path / format / f"hero{WRITTEN[format]}"
        lost = flipsheet.save(sheet, path, format)
        return flipsheet.load(path, root=path.parent, strict=True), lost

    return save_and_load
