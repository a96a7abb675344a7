import json
from dataclasses import replace

import pytest
from PIL import Image

import flipsheet
from flipsheet import Animation, FlipsheetError
from flipsheet.images import frame_image

from support.consumers import (
    AWKWARD_NAMES,
    ELSEWHERE,
    PLAIN,
    TRIMMED,
    TURNED,
    awkward_sheet,
    looks,
    on_canvas,
    sheet_showing,
    timed,
)
from support.pictures import noise, visible
from support.sheets import played

IMAGE = noise((16, 8))
TRIM = {"spriteSourceSize": {"x": 1, "y": 2, "w": 9, "h": 9}, "sourceSize": {"w": 6, "h": 8}}


def entry(x=0, w=4, h=2, **others):
    return {"frame": {"x": x, "y": 0, "w": w, "h": h}, **others}


@pytest.fixture
def write(tmp_path):
    """Writes an atlas, and an image with its stem."""

    def write(content, stem="atlas"):
        IMAGE.save(tmp_path / f"{stem}.png")
        path = tmp_path / f"{stem}.json"
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
        return path

    return write


def messages(diagnostics):
    return [each.message for each in diagnostics]


@pytest.mark.parametrize(
    "content",
    [
        {"frames": {"a, b/c": entry(3)}},
        {"frames": [entry(3, filename="a, b/c")], "meta": {"image": "atlas.png", "scale": "0.5"}},
        {"textures": [{"image": "atlas.png", "frames": [entry(3, filename="a, b/c")]}]},
    ],
)
def test_hash_array_and_multiatlas(write, content):
    sheet = flipsheet.load(write(content), strict=True)
    assert looks(sheet.frames["a, b/c"]) == visible(IMAGE.crop((3, 0, 7, 2)))


def test_a_dictionary(write, tmp_path):
    write({})
    content = {"frames": (entry(), entry(4)), "meta": {"image": "atlas.png"}}
    frames = flipsheet.loads(content, base=tmp_path).frames
    assert looks(frames["1"]) == visible(IMAGE.crop((4, 0, 8, 2)))


def test_a_cocos2d_dictionary_is_left_to_its_own_reader(write, tmp_path):
    write({})
    frame = {"frame": "{{4,0},{4,2}}", "offset": "{0,0}", "sourceSize": "{4,2}", "rotated": False}
    content = {"frames": {"a": frame}, "metadata": {"format": 2, "textureFileName": "atlas.png"}}
    assert flipsheet.loads(content, base=tmp_path).frames["a"].rect == (4, 0, 4, 2)


def test_a_rotated_and_trimmed_frame(write):
    frame = flipsheet.load(write({"frames": {"a": entry(3, rotated=True, **TRIM)}})).frames["a"]
    upright = IMAGE.crop((3, 0, 5, 4)).transpose(Image.Transpose.ROTATE_90)
    assert looks(frame) == on_canvas(upright, (6, 8), (1, 2))


def test_trim_is_off_only_where_the_flag_says_so(write):
    frame = flipsheet.load(write({"frames": {"a": entry(trimmed=False, **TRIM)}})).frames["a"]
    assert (frame.size, frame.offset) == ((4, 2), (0, 0))


def test_a_frame_of_no_size_is_blank(write):
    frame = flipsheet.load(write({"frames": {"a": entry(w=0, h=0)}})).frames["a"]
    assert frame_image(frame).getbbox() is None


@pytest.mark.parametrize(
    ("keys", "pivot"),
    [
        ({}, (0, 0)),
        ({"pivot": {"x": 0.333333, "y": 1}}, (2, 8)),
        ({"pivot": {"x": 0, "y": 0}, "anchor": {"x": 0.5, "y": -0.25}}, (3, -2)),
    ],
)
def test_anchors_are_fractions_of_the_canvas(write, keys, pivot):
    assert (
        flipsheet.load(write({"frames": {"a": entry(**TRIM, **keys)}})).frames["a"].pivot == pivot
    )


def test_a_polygon_leaves_out_its_neighbours(write):
    polygon = entry(4, 4, 4, verticesUV=[[4, 0], [8, 0], [4, 4]], triangles=[[0, 1, 2]])
    image = frame_image(flipsheet.load(write({"frames": {"a": polygon}})).frames["a"])
    assert image.getpixel((0, 0)) == IMAGE.getpixel((4, 0))
    assert image.getpixel((3, 3))[3] == 0


def test_the_first_frame_keeps_a_repeated_name(write):
    sheet = flipsheet.load(
        write(f'{{"frames": {{"a": {json.dumps(entry())}, "a": {json.dumps(entry(4))}}}}}')
    )
    assert {name: frame.rect[0] for name, frame in sheet.frames.items()} == {"a": 0, "a~1": 4}
    assert messages(sheet.warnings) == ['a second frame named "a" becomes "a~1"']


def test_animations_loop_at_the_given_rate(write):
    content = {"frames": {"a1": entry(), "a2": entry(4)}, "animations": {"go": ["a2", "a11", "a1"]}}
    sheet = flipsheet.load(write(content), fps=20)
    assert list(sheet.animations) == ["go"]
    assert [(f.name, ms) for f, ms in played(sheet, most=3)] == [("a2", 50), ("a1", 50), ("a2", 50)]
    assert messages(sheet.warnings) == [
        'animation "go": there is no frame named "a11"; did you mean "a1"?'
    ]


def test_adobe_animate_numbers_frames_with_four_digits(write):
    content = {"frames": {"Clip 10000": entry()}, "meta": {"app": "Adobe Animate"}}
    assert list(flipsheet.load(write(content)).animations) == ["Clip 1"]


def multipack(write):
    return [
        write(
            {
                "frames": {own: entry()},
                "animations": {"go": ["one", "two"]},
                "meta": {"image": f"{own}.png", "related_multi_packs": [f"{other}.json"]},
            },
            own,
        )
        for own, other in (("one", "two"), ("two", "one"))
    ]


@pytest.mark.parametrize("count", [1, 2])
def test_a_multipack_is_read_whole_and_once(write, count):
    sheet = flipsheet.load(*multipack(write)[:count], strict=True)
    assert list(sheet.frames) == ["one", "two"]
    assert [s.frame.texture.path[-7:] for s in sheet.animations["go"].cycle] == [
        "one.png",
        "two.png",
    ]


def test_a_multipack_needs_all_its_pages_and_their_own_images(write, tmp_path):
    one, two = multipack(write)
    with pytest.raises(FlipsheetError, match="multipack, so image="):
        flipsheet.load(one, image=tmp_path / "one.png")
    two.unlink()
    with pytest.raises(FlipsheetError, match=r'the file "two\.json" is missing'):
        flipsheet.load(one)


def test_every_faulty_frame_is_refused_with_its_line(write):
    entries = [
        entry(w=-1),
        {"frame": {"x": 0, "y": 0, "w": 1}},
        entry(verticesUV=[[0, 0]], triangles=[[0, 0, 1]]),
        entry(w=100_000, h=100_000),
        entry(anchor={"x": 1e308, "y": 0}),
    ]
    with pytest.raises(FlipsheetError) as refusal:
        flipsheet.load(write('{"frames": [\n' + ",\n".join(map(json.dumps, entries)) + "]}"))
    causes = ["at least 0", '"h" is missing', "number of vertices", "limit", "limit"]
    for line, (error, cause) in enumerate(zip(refusal.value.errors, causes, strict=True), 2):
        assert (error.line, cause in error.message) == (line, True)


def round_trip(sheet, folder):
    losses = flipsheet.save(sheet, folder / "out.json", "texturepacker")
    return flipsheet.load(folder / "out.json", strict=True), messages(losses)


def test_a_loop_at_the_implied_rate_loses_nothing(tmp_path):
    steps = timed(PLAIN, replace(TRIMMED, pivot=(1, 3)), TURNED, ms=1000 / 12)
    sheet, losses = round_trip(sheet_showing(Animation("go", steps)), tmp_path)
    assert [(looks(s.frame), s.pivot, s.ticks) for s in sheet.animations["go"].cycle] == [
        (looks(s.frame), s.pivot, s.ticks) for s in steps
    ]
    assert losses == []


def test_writing_says_how_to_play_what_it_cannot_time(tmp_path):
    limp = Animation("limp", timed(PLAIN, TRIMMED, ms=[50, 100]), repeat=1)
    _, losses = round_trip(sheet_showing(limp), tmp_path)
    assert losses == [
        'animation "limp": texturepacker cannot hold its timing;'
        " play it once, at 20 frames a second"
    ]


def test_a_steps_pivot_becomes_the_anchor_unless_steps_disagree(tmp_path):
    a, b = timed(PLAIN, TRIMMED, ms=1000 / 12)
    animations = (
        Animation("own", (replace(a, pivot=(3, 4)), b)),
        Animation("shared", (replace(b, pivot=(1, 1)),)),
    )
    sheet, losses = round_trip(sheet_showing(*animations), tmp_path)
    assert [frame.pivot for frame in sheet.frames.values()] == [(3, 4), (0, 0)]
    assert [loss.split(":")[0] for loss in losses] == ['animation "shared"']


def test_several_pages_come_back_as_one_sheet(tmp_path):
    steps = timed(PLAIN, ELSEWHERE, ms=1000 / 12)
    sheet, (loss,) = round_trip(sheet_showing(Animation("go", steps)), tmp_path)
    assert [looks(s.frame) for s in sheet.animations["go"].cycle] == [looks(s.frame) for s in steps]
    assert "AnimatedSprite.fromFrames" in loss


def test_awkward_names_survive(tmp_path):
    sheet, _ = round_trip(awkward_sheet(), tmp_path)
    assert list(sheet.frames) == list(sheet.animations) == AWKWARD_NAMES
