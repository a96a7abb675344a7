import base64
import subprocess
import sys

import pytest
from PIL import Image

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.images import frame_image
from flipsheet.sources.report import UnknownFormatError

from support.consumers import looks, on_canvas
from support.pictures import noise, visible
from support.sheets import played

IMAGE = noise((16, 8))
TEXTURES = """
[ext_resource type="Script" path="res://absent.gd" id="script"]
[ext_resource type="Texture2D" uid="uid://b1" path="res://art/hero.png" id="1"]
[sub_resource type="AtlasTexture" id="1"]
atlas = ExtResource("1")
region = Rect2(0, 0, 4, 4)
[sub_resource type="AtlasTexture" id="2"]
atlas = ExtResource("1")
region = Rect2(4, 0, 4, 4)
margin = Rect2(1, 2, 2, 4)
"""
GODOT_3 = """[gd_resource type="SpriteFrames" load_steps=3 format=2]

[ext_resource path="../../art/hero.png" type="Texture" id=1]

[sub_resource type="AtlasTexture" id=1]
flags = 4
atlas = ExtResource( 1 )
region = Rect2( 4, 0, 4, 4 )

[resource]
animations = [ {
"frames": [ SubResource( 1 ), ExtResource( 1 ) ],
"loop": false,
"name": "go",
"speed": 12.5
} ]
"""


def entry(frames='SubResource("1"), SubResource("2")', name="go", speed=10, loop="false"):
    return f'{{"frames": [{frames}], "loop": {loop}, "name": &"{name}", "speed": {speed}}}'


def resource(*entries, more=""):
    animations = ", ".join(entries or [entry()])
    header = '[gd_resource type="SpriteFrames" format=3]'
    return f"{header}{TEXTURES}{more}\n[resource]\nanimations = [{animations}]\n"


def sprite(name, *entries, settings=""):
    return (
        f'[sub_resource type="SpriteFrames" id="{name}"]\nanimations = [{", ".join(entries)}]\n'
        f'[node name="{name}" type="AnimatedSprite2D" parent="." groups=["a", "b"] unique_id=7]\n'
        f'sprite_frames = SubResource("{name}")\n{settings}\n'
    )


def scene(*parts):
    return f"[gd_scene format=3]{TEXTURES}{''.join(parts)}"


@pytest.fixture
def write(tmp_path):
    """Writes a file two folders down in a project."""
    (tmp_path / "project.godot").touch()
    (tmp_path / "art").mkdir()
    IMAGE.save(tmp_path / "art" / "hero.png")
    (tmp_path / "actors" / "hero").mkdir(parents=True)

    def write(text, name="hero.tres"):
        (tmp_path / "actors" / "hero" / name).write_text(text, "utf-8")
        return tmp_path / "actors" / "hero" / name

    return write


@pytest.fixture
def load(write):
    return lambda text, **options: flipsheet.load(write(text), **options)


def shown(sheet, most=12):
    return [(frame.rect[0], ms) for frame, ms in played(sheet, most=most)]


def frame_of(load, more):
    return load(resource(entry('SubResource("x")'), more=more), strict=True).frames["go_0"]


def test_godot_3(load):
    assert [(looks(frame), ms) for frame, ms in played(load(GODOT_3, strict=True))] == [
        (visible(IMAGE.crop((4, 0, 8, 4))), 80),
        (visible(IMAGE), 80),
    ]


def test_godot_2_has_one_bare_list(load):
    text = GODOT_3.split("animations =")[0] + "frames = [ SubResource( 1 ) ]"
    sheet = load(text)
    assert (sheet.initial, shown(sheet, most=2)) == ("default", [(4, 200), (4, 200)])


def test_durations_multiply_the_beat(load):
    frames = ", ".join(f'{{"duration": {d}, "texture": SubResource("1")}}' for d in (2.5, 0, 1e1))
    sheet = load(resource(entry(frames)))
    assert (shown(sheet), list(sheet.frames)) == ([(0, 250), (0, 1), (0, 1000)], ["go_0"])


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ({"loop": "false"}, "ABC"),
        ({"loop": 0}, "ABC"),
        ({"loop": "true"}, "ABCABC"),
        ({"loop": 1}, "ABCABC"),
        ({"loop": 2}, "ABCBAB"),
        ({"speed": 0.0}, "AAAAAA"),
    ],
)
def test_loop_modes(load, keys, order):
    sheet = load(resource(entry('SubResource("1"), SubResource("2"), ExtResource("1")', **keys)))
    assert "".join("ABC"[int(frame.name[-1])] for frame, _ in played(sheet, most=6)) == order


def test_a_margin_is_trim(load):
    frame = load(resource()).frames["go_1"]
    assert looks(frame) == on_canvas(IMAGE.crop((4, 0, 8, 4)), (6, 8), (1, 2))


def test_a_region_side_of_zero_is_the_images(load):
    more = '[sub_resource type="AtlasTexture" id="x"]\natlas = ExtResource("1")\n'
    frame = frame_of(load, more + "region = Rect2(2, 0, 3.9, 0)")
    assert looks(frame) == visible(IMAGE.crop((2, 0, 5, 8)))


def test_a_region_of_a_region(load):
    more = '[sub_resource type="AtlasTexture" id="x"]\natlas = SubResource("2")\n'
    frame = frame_of(load, more + "region = Rect2(2, 1, 4, 3)\nmargin = Rect2(1, 0, 1, 1)")
    outer = frame_image(load(resource()).frames["go_1"])
    assert looks(frame) == on_canvas(outer.crop((2, 1, 6, 4)), (5, 4), (1, 0))


def test_a_texture_in_its_own_file_under_a_canvas_texture(load, write):
    main = '[resource]\natlas = ExtResource("1")\nregion = Rect2(8, 0, 2, 2)'
    write(f'[gd_resource type="AtlasTexture" format=3]{TEXTURES}{main}', "part.tres")
    more = (
        '[ext_resource type="Texture2D" path="part.tres" id="part"]\n'
        '[sub_resource type="CanvasTexture" id="x"]\ndiffuse_texture = ExtResource("part")'
    )
    assert frame_of(load, more).rect == (8, 0, 2, 2)


@pytest.mark.parametrize(
    ("pixel_format", "data"),
    [
        ("RGBA8", "PoolByteArray( 9, 9, 9, 255, 7, 7, 7, 255 )"),
        ("RGB8", f'PackedByteArray("{base64.b64encode(bytes([9, 9, 9, 7, 7, 7])).decode()}")'),
        ("Lum8", "PackedByteArray(9, 7, 8)"),
    ],
)
def test_an_embedded_image(load, pixel_format, data):
    more = (
        '[sub_resource type="Image" id="pixels"]\n'
        f'data = {{"data": {data}, "format": "{pixel_format}", "height": 1, "width": 2}}\n'
        '[sub_resource type="ImageTexture" id="x"]\nimage = SubResource("pixels")'
    )
    assert looks(frame_of(load, more)) == visible(Image.frombytes("L", (2, 1), bytes([9, 7])))


@pytest.mark.parametrize("others", ["", ', SubResource("1")'])
def test_a_null_texture_is_a_blank_step(load, others):
    frame, ms = played(load(resource(entry('{"duration": 2.0, "texture": null}' + others))))[0]
    assert (frame_image(frame).getbbox(), ms) == (None, 200)


def test_res_is_found_without_a_project_file(load, tmp_path):
    (tmp_path / "project.godot").unlink()
    assert shown(load(resource(), strict=True)) == [(0, 100), (4, 100)]


def test_regions_load_without_pillow(write):
    program = "import sys, flipsheet; flipsheet.load(sys.argv[1]); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program, write(resource())]).returncode == 0


@pytest.mark.parametrize(
    ("settings", "initial"),
    [("", "default"), ('animation = &"b"', "b"), ('animation = &"a"\nautoplay = "b"', "b")],
)
def test_the_node_chooses_the_initial_animation(load, settings, initial):
    entries = (entry(name=name) for name in ("a", "b", "default"))
    assert load(scene(sprite("Body", *entries, settings=settings))).initial == initial


@pytest.mark.parametrize(
    ("settings", "pivots"),
    [
        ("", [(2, 2), (3, 4)]),
        ("offset = Vector2(0, -2)", [(2, 4), (3, 6)]),
        ("centered = false\noffset = Vector2(-1, 0)", [(1, 0), (1, 0)]),
    ],
)
def test_the_node_gives_steps_their_pivot(load, settings, pivots):
    sheet = load(scene(sprite("Body", entry(), settings=settings)))
    assert [step.pivot for step in sheet.animations["go"].steps] == pivots


def test_a_later_sprite_frames_adds_its_nodes_name_where_names_clash(load):
    sheet = load(scene(sprite("Body", entry()), sprite("Hat", entry(), entry(name="tip"))))
    assert list(sheet.animations) == ["go", "Hat/go", "tip"]


def test_a_scene_that_only_points_to_a_resource(write):
    write(resource())
    pointer = '[ext_resource type="SpriteFrames" path="res://actors/hero/hero.tres" id="f"]'
    assert shown(flipsheet.load(write(scene(pointer), "a.tscn"))) == [(0, 100), (4, 100)]
    with pytest.raises(FlipsheetError, match=r"save it there as a \.tres"):
        flipsheet.load(write(scene(pointer.replace(".tres", ".res")), "a.tscn"))


@pytest.mark.parametrize("text", [scene(), scene('[node name="SpriteFrames"]')])
def test_a_file_with_no_sprite_frames_is_no_sheet(load, text):
    with pytest.raises(UnknownFormatError, match="has no SpriteFrames"):
        load(text)


def test_the_rest_of_a_scene_is_parsed_and_ignored(load):
    settings = r"""
    ; a comment, with a "quote
    script/source = "extends Node
[sub_resource type=\"SpriteFrames\" id=\"no\"]"
    0:0/0 = 0
    "spaced key" = Array[ExtResource("script")]([^"a/b", @"c", -inf, nan, 1e-05, #ff00ff,])
    table = Dictionary[Vector2i, int]({ Vector2i(1, 2): 3, 4: {} })
    event = Object(InputEventKey, "pressed": false, "script": null)
    tile_data = PackedInt32Array(1, 2,
        3)
    names = PackedStringArray("a)", "b")
    """
    name = r"\u00e9\U01f642\ud83d\ude42\"\n"
    sheet = load(scene(sprite("Body", entry(name=name), settings=settings)), strict=True)
    assert list(sheet.animations) == ['é🙂🙂"\n']


@pytest.mark.parametrize(
    ("other", "warning"),
    [
        ('{"frames": [], "name": "x", "speed": 5}', '"loop" is missing'),
        (entry("", "x"), "it has no frames"),
        (entry('SubResource("x")', "x"), 'a texture of the type "GradientTexture2D"'),
        (entry('ExtResource("x")', "x"), 'only Godot can draw "res://icon.svg"'),
        (entry(speed=1), "replaces an earlier one"),
    ],
)
def test_what_is_dropped_is_a_warning(load, other, warning):
    more = (
        '[ext_resource type="Texture2D" path="res://icon.svg" id="x"]\n'
        '[sub_resource type="GradientTexture2D" id="x"]'
    )
    sheet = load(resource(entry("", "default"), other, entry(), more=more))
    assert (list(sheet.animations), shown(sheet)) == (["go"], [(0, 100), (4, 100)])
    assert [warning in each.message for each in sheet.warnings] == [True]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("12.5", "12,5", 16, 'expected ":", not "}"'),
        ("12.5", "-1", 15, 'animation "go": "speed" must be at least 0'),
        ("12.5", "1e-9", 15, "seconds in a step"),
        ("12.5", "[" * 1000, 15, "levels of nesting"),
        ("false", "ture", 13, '"loop" must be true or false'),
        ('"go"', "“go”", 14, "curly quotes"),
        ('"speed"', '"speed', 15, "no closing quote"),
        ("} ]\n", "}", 16, "not the end of the file"),
        ("SubResource( 1 )", "SubResource( 2 )", 12, 'no SubResource has the id "2"'),
        ("4, 0, 4, 4", "4, 0, 4", 8, '"region" must be Rect2(...) with 4 values'),
        ("4, 0, 4, 4", "4, 0, -4, 4", 8, "negative size"),
        ("atlas = Ext", "atlas = Sub", 5, "circle of textures"),
        ("hero.png", "orc.tres", 3, "is missing"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(load, old, new, line, cause):
    with pytest.raises(FlipsheetError) as refusal:
        load(GODOT_3.replace(old, new))
    assert cause in refusal.value.diagnostic.message
    assert refusal.value.diagnostic.line == line


def test_a_flood_of_sections_is_refused(load):
    with pytest.raises(FlipsheetError, match="limit of 100,000 sections"):
        load(GODOT_3 + "[a]" * 100_000)
