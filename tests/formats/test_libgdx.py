import pytest
from PIL import Image

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.images import frame_image

from support.pictures import noise, visible

SHEET = noise((16, 16))
OLD = """
one.png
format: RGBA8888
a
  rotate: {rotate}
  xy: 2, 3
  size: 6, 4
  split: 1, 1, 1, 1
  orig: 11, 9
  offset: 1, 3
  index: -1
"""
NEW = "hash:1\none.png\nsize:16,16\na\noffsets:1,3,11,9\nrotate:{rotate}\nbounds:2,3,6,4"


@pytest.fixture
def load(tmp_path):
    SHEET.save(tmp_path / "one.png")
    Image.new("RGBA", (2, 2), (17, 0, 0, 51)).save(tmp_path / "two.png")

    def load_text(text):
        (tmp_path / "pack.txt").write_text(text)
        return flipsheet.load(tmp_path / "pack.txt", strict=True)

    return load_text


@pytest.mark.parametrize("text", [OLD, NEW, OLD.replace("\n", " \r\n\r\n")])
@pytest.mark.parametrize(
    ("rotate", "degrees"), [("false", 0), ("true", 90), (90, 90), (180, 180), (270, 270)]
)
def test_turns_are_anticlockwise_and_offsets_count_from_the_bottom(load, text, rotate, degrees):
    stored = SHEET.crop((2, 3, 6, 9) if degrees % 180 else (2, 3, 8, 7))
    expected = stored.rotate(-degrees, expand=True).crop((-1, -2, 10, 7))
    assert visible(frame_image(load(text.format(rotate=rotate)).frames["a"])) == visible(expected)


@pytest.mark.parametrize("gap", ["\n", ""])
def test_indexes_order_an_animation_across_pages(load, gap):
    sheet = load(
        "one.png\nrun\nindex:10\nbounds:0,0,2,2\n"
        f"{gap}two.png\npma:true\nrun\nindex:2\nbounds:0,0,2,2\n"
    )
    first, second = (step.frame for step in sheet.animations["run"].cycle)
    assert (first.name, second.name) == ("run_2", "run_10")
    assert frame_image(first).getpixel((0, 0)) == (85, 0, 0, 51)
    assert frame_image(second).getpixel((0, 0)) == SHEET.getpixel((0, 0))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("6, 4", "6", ':7: "size" must be 2 whole numbers'),
        ("11, 9", "11, nine", ':9: "orig" must be a number'),
        ("  size: 6, 4\n", "", ':4: "size" is missing from "a"'),
        ("false", "45", ':5: "rotate" must be'),
        ("-1\n", "-1\nb:c\nxy: 0, 0\n", ":13: .*does it have a colon"),
        ("one.png\nformat: RGBA8888\n", "", ":2: the name of an image"),
    ],
)
def test_a_fault_is_refused_at_its_line(load, old, new, said):
    with pytest.raises(FlipsheetError, match=said):
        load(OLD.format(rotate="false").replace(old, new))


def test_another_engines_atlas_is_refused(tmp_path):
    (tmp_path / "other.atlas").write_text('images {\n  image: "/a.png"\n}\n')
    with pytest.raises(FlipsheetError, match="not a libGDX atlas"):
        flipsheet.load(tmp_path / "other.atlas")
