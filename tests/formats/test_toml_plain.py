"""A table that only picks frames and a rate is read by a shorter way, with the same result."""

from itertools import product

import pytest

import flipsheet
from flipsheet import FlipsheetError

from support.pictures import noise

TOPS = ["", "loop = false", 'fps = 7\npivot = "bottom"', "facings = false", "ms = 5e-324"]
PICKS = ["row = 1", "column = 2", 'frames = "5-2"', "row = 1\nframes = [3, 0]", 'frames = "far"']
FAULTY_PICKS = ["row = 2", "frames = []", "row = 0\ncolumn = 0", ""]
RATES = ["", "fps = 30", "ms = 45", "ms = 0", "ms = [10, 20]", "fps = 0", "fps = 1\nms = 1"]


@pytest.mark.parametrize("top", TOPS)
def test_saying_the_default_direction_changes_nothing(tmp_path, top):
    noise((32, 16)).save(tmp_path / "hero.png")
    far = {"version": 1, "image": str(tmp_path / "hero.png"), "frames": {"far": [0, 0, 4, 6]}}

    def outcome(table):
        path = tmp_path / "hero.toml"
        path.write_text(f'version = 1\nimage = "hero.png"\ngrid.size = 8\n{top}\n{table}', "utf-8")
        try:
            sheet = flipsheet.load(far, path)
        except FlipsheetError as error:
            return str(error)
        return sheet.animations["run"], sheet.animations["run"].source, sheet.warnings

    for pick, rate in [*product(PICKS, RATES), *product(FAULTY_PICKS, RATES[:2])]:
        table = f"[animations.run]\n{pick}\n{rate}\n"
        assert outcome(table) == outcome(table + 'direction = "forward"'), table


def test_steps_and_cells_stay_frozen_and_of_their_own_class(tmp_path):
    noise((32, 16)).save(tmp_path / "hero.png")
    text = 'version = 1\nimage = "hero.png"\ngrid.size = 8\nanimations.run.row = 1'
    step = flipsheet.loads(text, base=tmp_path).animations["run"].cycle[2]
    frame = flipsheet.Frame("hero_6", step.frame.texture, (16, 8, 8, 8), (8, 8))
    assert step == flipsheet.Step(frame, step.ticks)
    for made, field in ((step, "ticks"), (step.frame, "name")):
        with pytest.raises(AttributeError):
            setattr(made, field, 1)


def test_a_cell_whose_name_is_taken_gets_a_suffix(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        noise((16, 8)).save(tmp_path / folder / "hero.png")
    text = 'version = 1\nimage = "a/hero.png"\ngrid.size = 8\nanimations.run.image = "b/hero.png"'
    sheet = flipsheet.loads(text, base=tmp_path)
    assert list(sheet.frames) == ["hero_0", "hero_1", "hero_0~2", "hero_1~3"]
    assert [step.frame.name for step in sheet.animations["run"].cycle] == ["hero_0~2", "hero_1~3"]
