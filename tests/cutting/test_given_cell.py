"""`load(cell=SIZE)`."""

import pytest
from PIL import Image

import flipsheet
from flipsheet import FlipsheetError

from support.figures import MAGENTA, lengths, saved, seen, sheet_of, shown, walk, walker
from support.files import soon
from support.pictures import png

BLANK = Image.new("RGBA", (32, 32))


def test_a_strip_is_named_after_its_file_less_the_tag(tmp_path):
    frames = walk(5, cell=(24, 40))
    path = saved(sheet_of([frames]), tmp_path / "Run (24x40).png")
    sheet = flipsheet.load(path, cell=(24, 40), fps=10, strict=True)
    assert (lengths(sheet), shown(sheet)) == ({"Run": 5}, seen([frames]))
    assert sheet.animations["Run"].steps[0].duration == 0.1


def test_a_grid_gives_an_animation_for_each_row_less_its_blank_end(tmp_path):
    rows = [walk(4), [BLANK], [walker(), BLANK, walker(2)]]
    sheet = flipsheet.load(saved(sheet_of(rows), tmp_path / "hero.png"), cell=32, strict=True)
    assert lengths(sheet) == {"hero_row0": 4, "hero_row2": 3}
    assert shown(sheet) == seen([rows[0], rows[2]])
    assert sheet.animations["hero_row2"].steps[0].frame.name == "hero_8"


def test_a_column_is_one_animation():
    sheet = flipsheet.loads(png(sheet_of([[each] for each in (*walk(3), BLANK)])), cell=32)
    assert shown(sheet) == seen([walk(3)])


def test_a_given_size_clears_no_colour():
    picture = sheet_of([walk(2)], background=MAGENTA)
    halves = [picture.crop((x, 0, x + 32, 32)) for x in (0, 32)]
    assert shown(flipsheet.loads(png(picture), cell=32)) == seen([halves])


@pytest.mark.parametrize(
    ("cell", "words"), [((50, 32), "leave some of it out"), (64, "too little")]
)
def test_a_size_that_does_not_fit_is_warned_of(cell, words):
    [warning] = flipsheet.loads(png(sheet_of([walk(4)])), cell=cell).warnings
    assert words in warning.message


def test_too_many_cells_are_refused():
    with pytest.raises(FlipsheetError, match="100,000 frames"):
        flipsheet.loads(png(Image.new("RGBA", (400, 400))), cell=1)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ("Orc_attack1 Orc_attack2 Orc_run", "attack1 attack2 run"),
        ("attack1 attack2", "attack1 attack2"),
        ("_Idle _Run", "Idle Run"),
        ("OrcIdle-Sheet OrcRun-Sheet", "Idle Run"),
        ("roll run", "roll run"),
        ("orc_idle_strip3 orc_run_32x32", "idle run"),
        ("run_16x16 run_32x32", "run_16x16 run_32x32"),
        ("elf/elf_idle elf/elf_run orc/idle", "elf/idle elf/run orc/idle"),
    ],
)
def test_a_folder_s_strips_lose_what_their_names_share(tmp_path, files, names):
    for file in files.split():
        saved(sheet_of([walk(3)]), tmp_path / f"{file}.png")
    assert lengths(flipsheet.load(tmp_path, cell=32, strict=True)) == dict.fromkeys(
        names.split(), 3
    )


@pytest.mark.parametrize("cell", [32, "auto"])
def test_a_folder_may_mix_strips_poses_numbered_frames_and_films(tmp_path, cell):
    saved(sheet_of([walk(4)]), tmp_path / "orc_run.png")
    saved(sheet_of([walk(2)]), tmp_path / "orc_idle.png")
    saved(walker(), tmp_path / "orc_jump.png")
    for number, frame in enumerate(walk(3)):
        saved(frame, tmp_path / "climb" / f"{number}.png")
    walker().save(tmp_path / "spin.gif", save_all=True, append_images=[walker(2)])
    expected = {"run": 4, "idle": 2, "jump": 1, "climb": 3, "spin": 2}
    assert lengths(flipsheet.load(tmp_path, cell=cell, strict=True)) == expected


def test_a_library_cuts_a_changed_strip_again(tmp_path):
    path = saved(sheet_of([walk(3)]), tmp_path / "run.png")
    library = flipsheet.Library(path, cell=32)
    saved(sheet_of([walk(5)]), path)
    assert soon(library)
    assert lengths(library) == {"run": 5}
