import pytest
from PIL import Image, ImageOps

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.images import frame_image

from support.pictures import noise, png, visible

SHEET = noise((16, 16))
AREA = 'x="2" y="3" width="6" height="4"'
TRIM = 'frameX="-1" frameY="-2" frameWidth="11" frameHeight="9"'


def load(*entries):
    lines = [f"<SubTexture {entry}/>" for entry in entries]
    text = "\n".join(['<TextureAtlas imagePath="a.png">', *lines, "</TextureAtlas>"])
    return flipsheet.loads(text.encode("utf-16"), image=png(SHEET), strict=True)


def picture(attributes):
    return frame_image(load(f'name="a" {AREA} {attributes}').frames["a"])


def test_sizes_are_as_on_the_sheet_and_trim_is_upright():
    upright = SHEET.crop((2, 3, 8, 7)).transpose(Image.Transpose.ROTATE_90)
    assert visible(picture('rotated="true" frameWidth="0"')) == visible(upright)
    assert visible(picture(f'rotated="true" {TRIM}')) == visible(upright.crop((-1, -2, 10, 7)))


def test_pixels_may_stick_out_of_the_canvas():
    trim = 'frameX="2" frameY="-0" frameWidth="4" frameHeight="4"'
    assert visible(picture(trim)) == visible(SHEET.crop((4, 3, 8, 7)))


@pytest.mark.parametrize("rotated", ["true", "false"])
def test_flips_mirror_the_whole_canvas(rotated):
    plain = f'{TRIM} rotated="{rotated}"'
    across, down = ImageOps.mirror(picture(plain)), ImageOps.flip(picture(plain))
    assert visible(picture(f'{plain} flipX="true"')) == visible(across)
    assert visible(picture(f'{plain} flipY="true"')) == visible(down)
    assert visible(picture(f'{plain} flipX="true" flipY="true"')) == visible(ImageOps.flip(across))


def test_animate_numbers_blank_frames_and_pivots():
    sheet = load(
        f'name="Clip 10000" {AREA} pivotX="1.5" pivotY="2"',
        'name="Clip 10001" x="0" y="0" width="0" height="0"',
        f'name="Clip 20000" {AREA} pivotX="3" pivotY="4"',
        f'name="Clip 20001" {AREA}',
    )
    pivots = {name: [step.pivot for step in each.cycle] for name, each in sheet.animations.items()}
    assert pivots == {"Clip 1": [(1.5, 2)] * 2, "Clip 2": [(3, 4)] * 2}
    assert frame_image(sheet.frames["Clip 10001"]).getbbox() is None


def test_longer_padding_is_not_taken_for_animates():
    assert list(load(f'name="run00001" {AREA}', f'name="run00002" {AREA}').animations) == ["run"]


def test_the_first_of_two_frames_keeps_their_name():
    sheet = load(f'name="a" {AREA}', 'name="a" width="1" height="1"')
    assert (len(sheet.frames), sheet.frames["a"].size) == (2, (6, 4))


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (AREA, '"name" is missing'),
        ('name="a" w="1" h="1"', "Sparrow v1"),
        (f'name="a" {AREA} pivotX="1,5"', "no comma"),
        ('name="a" width="-1" height="1"', "at least 0"),
    ],
)
def test_a_bad_entry_is_refused_at_its_line(entry, said):
    with pytest.raises(FlipsheetError, match=f":2: .*{said}"):
        load(entry)


def test_another_kind_of_texture_atlas_is_refused_with_the_way_out():
    with pytest.raises(FlipsheetError, match="export it as Sparrow"):
        flipsheet.loads('<TextureAtlas><sprite n="a"/></TextureAtlas>')
