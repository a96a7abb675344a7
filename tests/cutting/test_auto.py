"""`load(cell="auto")`."""

import random

import pytest
from PIL import Image, ImageDraw, ImageFont

import flipsheet
from flipsheet.images import frame_image

from support.figures import MAGENTA, lengths, saved, scattered, seen, sheet_of, shown, walk, walker
from support.pictures import noise, png, visible


def cut(picture, **options):
    return flipsheet.loads(png(picture), cell="auto", **options)


def frames_of(sheet):
    return [frame_image(step.frame) for each in sheet.animations.values() for step in each.steps]


def with_sparks(frame, seed):
    chance, draw = random.Random(seed), ImageDraw.Draw(frame)
    for x in (frame.width // 2 - 10, frame.width // 2 + 9):
        y = frame.height - chance.randint(6, 24)
        draw.rectangle((x, y, x + 1, y + 1), "yellow")
    return frame


@pytest.mark.parametrize(
    ("cell", "counts"),
    [((32, 32), [2]), ((32, 32), [8]), ((120, 80), [3]), ((14, 26), [6]), ((48, 40), [6, 2, 4])],
)
def test_the_cell_is_found(cell, counts):
    rows = [walk(count, cell=cell) for count in counts]
    assert shown(cut(sheet_of(rows), strict=True)) == seen(rows)


@pytest.mark.parametrize("background", [None, MAGENTA])
@pytest.mark.parametrize(("margin", "spacing"), [(0, 0), (1, 1), (0, 2), (4, 2), (3, 0), (10, 6)])
def test_margin_spacing_and_background_are_found(margin, spacing, background):
    rows = [walk(6), walk(4, shirt="red"), walk(5, shirt="green")]
    assert shown(cut(sheet_of(rows, margin, spacing, background), strict=True)) == seen(rows)


def test_ruled_lines_are_left_out():
    rows = [walk(5), walk(5, shirt="red")]
    cells = [[sheet_of([[frame]], background=MAGENTA) for frame in row] for row in rows]
    assert shown(cut(sheet_of(cells, 1, 1, background="black"), strict=True)) == seen(rows)


@pytest.mark.parametrize(("margin", "spacing"), [(0, 1), (2, 2)])
def test_frames_that_fill_their_cells_leave_only_gutters(margin, spacing):
    rows = [[Image.new("RGBA", (48, 48), (40 * x, 90 * y, 90)) for x in range(5)] for y in range(2)]
    assert shown(cut(sheet_of(rows, margin, spacing, MAGENTA), strict=True)) == seen(rows)


def test_a_canvas_may_be_larger_than_the_grid():
    rows = [walk(5, cell=(30, 30)), walk(5, cell=(30, 30))]
    assert shown(cut(sheet_of(rows, canvas=(256, 128)))) == seen(rows)


def test_particles_are_no_frames():
    frames = [with_sparks(frame, seed) for seed, frame in enumerate(walk(6, cell=(48, 48)))]
    assert shown(cut(sheet_of([frames]), strict=True)) == seen([frames])


def test_frames_that_touch_are_parted():
    frames = [sheet_of([[frame]], background="gray") for frame in walk(4)]
    for frame in frames:
        frame.paste(Image.linear_gradient("L").rotate(90).resize((32, 8)))
        frame.paste(Image.linear_gradient("L").rotate(90).resize((32, 4)), (0, 28))
    assert shown(cut(sheet_of([frames]))) == seen([frames])


def title():
    picture = Image.new("RGBA", (240, 60))
    ImageDraw.Draw(picture).text((8, 4), "VICTORY", "gold", ImageFont.load_default(48))
    return picture


def backdrop():
    picture = Image.new("RGBA", (320, 160), "skyblue")
    ImageDraw.Draw(picture).polygon(
        [(0, 160), (90, 70), (170, 130), (320, 110), (320, 160)], "green"
    )
    return picture


@pytest.mark.parametrize(
    "picture",
    [walker(), walker(cell=(128, 64)), title(), backdrop(), noise((64, 32)), noise((1, 1)),
     Image.new("RGBA", (64, 16)), Image.new("RGBA", (64, 16), "red")],
)  # fmt: skip
def test_a_still_stays_whole(picture):
    assert shown(cut(picture)) == seen([[picture]])


def test_a_tile_with_a_pattern_stays_whole():
    spikes = Image.new("RGBA", (32, 32))
    for x in range(0, 32, 8):
        ImageDraw.Draw(spikes).polygon([(x, 31), (x + 3, 4), (x + 6, 31)], "silver", "black")
    sheet = cut(spikes)
    assert (shown(sheet), "8 x 32" in sheet.warnings[0].message) == (seen([[spikes]]), True)


def test_a_single_pose_loses_its_background_only_among_strips(tmp_path):
    pose = sheet_of([[walker()]], background=MAGENTA)
    assert shown(cut(pose)) == seen([[pose]])
    saved(pose, tmp_path / "jump.png")
    saved(sheet_of([walk(3)], background=MAGENTA), tmp_path / "run.png")
    assert shown(flipsheet.load(tmp_path, cell="auto")) == seen([[walker()], walk(3)])


def puffs():
    """Two frames of two puffs each, or four frames of one: only the artist knows."""
    picture = Image.new("RGBA", (100, 32))
    boxes = [(6, 10, 24, 28), (27, 4, 44, 21), (56, 8, 74, 26), (77, 6, 94, 23)]
    for box, color in zip(boxes, ("orange", "red", "orange", "red"), strict=True):
        ImageDraw.Draw(picture).ellipse(box, color)
    return picture


def test_doubt_is_a_warning_that_a_name_settles(tmp_path):
    [warning] = cut(puffs()).warnings
    assert all(words in warning.message for words in ("guess", "25 x 32", "50 x 32"))
    for file, count in (("puff (50x32).png", 2), ("puff_strip4.png", 4)):
        sheet = flipsheet.load(saved(puffs(), tmp_path / file), cell="auto", strict=True)
        assert lengths(sheet) == {"puff": count}


def test_the_pixels_overrule_a_wrong_name(tmp_path):
    path = saved(sheet_of([walk(6)]), tmp_path / "run (16x16).png")
    assert shown(flipsheet.load(path, cell="auto")) == seen([walk(6)])


@pytest.mark.parametrize("width", [25, 50])
def test_a_folder_s_strips_are_evidence_for_each_other(tmp_path, width):
    saved(puffs(), tmp_path / "puff.png")
    for name, count in (("idle", 3), ("run", 5)):
        saved(sheet_of([walk(count, cell=(width, 32))]), tmp_path / f"{name}.png")
    assert lengths(flipsheet.load(tmp_path, cell="auto"))["puff"] == 100 // width


def test_a_single_pose_shows_that_two_heaps_of_ink_are_one_frame(tmp_path):
    def torch(flame=None):
        picture = Image.new("RGBA", (16, 32))
        ImageDraw.Draw(picture).rectangle((2, 18, 13, 30), "brown", "black")
        if flame is not None:
            ImageDraw.Draw(picture).ellipse((3, 2 + flame, 12, 13), "orange", "red")
        return picture

    saved(sheet_of([[torch(flame) for flame in range(3)]]), tmp_path / "on.png")
    saved(torch(), tmp_path / "off.png")
    assert lengths(flipsheet.load(tmp_path, cell="auto")) == {"off": 1, "on": 3}


def test_numbered_pictures_of_one_size_are_frames_though_most_fall_apart(tmp_path):
    for number, frame in enumerate([walker(cell=(100, 32)), puffs(), puffs()]):
        saved(frame, tmp_path / "burst" / f"{number}.png")
    assert lengths(flipsheet.load(tmp_path, cell="auto", strict=True)) == {"burst": 3}


@pytest.mark.parametrize("background", [None, MAGENTA])
def test_with_no_grid_frames_are_found_row_by_row_and_do_not_jitter(background):
    rows = [walk(6, cell=(64, 32)), walk(4, cell=(64, 32)), walk(5, cell=(64, 32))]
    for reach, frame in zip((6, 20, 12, 28), rows[1], strict=True):
        ImageDraw.Draw(frame).line((32, 17, 32 + reach, 17), "silver")  # A sword.
    sheet = cut(scattered(rows, background=background))
    assert list(lengths(sheet).values()) == [6, 4, 5]
    assert "guess" in sheet.warnings[0].message
    # One shift turns every frame that was drawn into the frame that was found.
    drawn, found = [frame for row in rows for frame in row], frames_of(sheet)
    x, y = (a - b for a, b in zip(drawn[0].getbbox()[:2], found[0].getbbox()[:2], strict=True))
    box = (x, y, x + found[0].width, y + found[0].height)
    assert seen([found]) == seen([[frame.crop(box) for frame in drawn]])


def test_with_no_grid_particles_stay_with_their_frame_and_labels_go():
    frames = [with_sparks(frame, seed) for seed, frame in enumerate(walk(5))]
    figures = scattered([frames], gaps=(12, 40, 19, 31))
    picture = Image.new("RGBA", (figures.width, figures.height + 40))
    picture.paste(figures, (0, 40))
    ImageDraw.Draw(picture).text((4, 2), "run", "black", ImageFont.load_default(9))
    trimmed = [
        [visible(f.crop(f.getbbox())) for f in row] for row in (frames_of(cut(picture)), frames)
    ]
    assert trimmed[0] == trimmed[1]


def test_a_picture_too_long_to_search_is_refused():
    with pytest.raises(flipsheet.FlipsheetError, match="65,536 pixels"):
        cut(Image.new("RGBA", (65_537, 1)))


@pytest.mark.parametrize("seed", range(40))
def test_any_scribble_loses_no_ink_in_silence(seed):
    chance = random.Random(seed)
    picture = Image.new("RGBA", (chance.randint(1, 150), chance.randint(1, 90)))
    for _ in range(chance.randint(1, 12)):
        x, y = chance.randrange(picture.width), chance.randrange(picture.height)
        box = (x, y, x + chance.randint(0, 14), y + chance.randint(0, 14))
        ImageDraw.Draw(picture).rectangle(box, chance.choice(["red", "black", "white"]))
    sheet = cut(picture)
    ink = [
        sum(each.getchannel("A").histogram()[255] for each in frames)
        for frames in (frames_of(sheet), [picture])
    ]
    assert sheet.warnings or ink[0] == ink[1]
