"""Friday Night Funkin' characters, in Psych Engine's form and the base game's."""

import json

import pytest
from PIL import Image, ImageOps

import flipsheet
from flipsheet import FlipsheetError
from flipsheet.images import frame_image

from support.pictures import noise, visible

IMAGE = noise((64, 4))
NAMES = ["hop0002", "hop0000", "hop0010", "hop0001", "hop high0000", "idle0000", "idle0000"]


def write_atlas(path, names=NAMES, attributes=""):
    entries = (
        f'<SubTexture name="{name}" x="{4 * i}" y="0" width="4" height="4" {attributes}/>'
        for i, name in enumerate(names)
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'<TextureAtlas imagePath="stale.png">{"".join(entries)}</TextureAtlas>')
    IMAGE.save(path.with_suffix(".png"))
    return path


def write(path, root):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(root, indent=1))
    return path


@pytest.fixture(params=["psych", "base"])
def load(request, tmp_path):
    """Takes the base game's keys, and writes either form."""
    keys = {"assetPath": "image", "flipX": "flip_x", "isPixel": "no_antialiasing"}
    inner = {"name": "anim", "prefix": "name", "frameIndices": "indices"}
    inner |= {"frameRate": "fps", "looped": "loop"}

    def load(*animations, attributes="", **root):
        write_atlas(tmp_path / "shared/images/characters/frog.xml", attributes=attributes)
        root |= {"assetPath": "characters/frog"}
        if request.param == "psych":
            root = {keys.get(key, key): value for key, value in root.items()}
            animations = [{inner.get(k, k): v for k, v in each.items()} for each in animations]
        path = write(tmp_path / "data/characters/frog.json", root | {"animations": animations})
        return flipsheet.load(path)

    load.form = request.param
    return load


def clip(name, prefix, **others):
    return {"name": name, "prefix": prefix, **others}


def shown(sheet, name):
    return [step.frame.name for step in sheet.animations[name].steps]


def drawn(step):
    """The step on a stage, with its pivot at 20, 20."""
    picture, (x, y) = frame_image(step.frame), step.pivot
    if step.flip_x:
        picture, x = ImageOps.mirror(picture), picture.width - x
    return staged(picture, 20 - x, 20 - y)


def staged(picture, x, y):
    stage = Image.new("RGBA", (40, 40))
    stage.paste(picture, (round(x), round(y)))
    return visible(stage)


def test_prefixes_indices_rates_and_loops(load):
    sheet = load(
        clip("singUP", "hop0", frameRate=10, looped=True),
        clip("idle", "idle", frameIndices=[]),
        clip("back", "hop", frameIndices=[10, 1, 1], frameRate=20, looped=False),
    )
    assert (list(sheet.animations), sheet.initial) == (["singUP", "idle", "back"], "idle")
    assert shown(sheet, "singUP") == ["hop0000", "hop0001", "hop0002", "hop0010"]
    assert shown(sheet, "idle") == ["idle0000"]
    assert shown(sheet, "back") == ["hop0010", "hop0001", "hop0001"]
    timing = [(1 / each.steps[0].duration, each.repeat) for each in sheet.animations.values()]
    assert timing == [(10, None), (24, 1), (20, 1)]
    assert sheet.warnings == ()


@pytest.mark.parametrize(
    ("animation", "names", "said"),
    [
        (clip("a", "hop", frameIndices=[0, 7]), ["hop0000"], "the first is 7"),
        (clip("a", "hopp"), None, 'did you mean "hop"'),
        (
            clip("a", "hop"),
            ["hop0000", "hop high0000", "hop0001", "hop0002", "hop0010"],
            'both "hop" and "hop high"',
        ),
    ],
)
def test_what_the_game_does_in_silence_gets_a_warning(load, animation, names, said):
    sheet = load(animation, clip("idle", "idle"))
    assert (shown(sheet, "a") if "a" in sheet.animations else None) == names
    assert [(each.animation, said in each.message) for each in sheet.warnings] == [("a", True)]


def test_the_engine_s_own_successor(load):
    suffix = {"psych": "-loop", "base": "-hold"}[load.form]
    sheet = load(*(clip(name, "idle") for name in ("idle", "idle-loop", "idle-hold")))
    assert sheet.animations["idle"].next == f"idle{suffix}"


def test_scale_and_offsets(load):
    sheet = load(clip("idle", "idle", offsets=[12, -6]), scale=6, isPixel=True)
    assert (sheet.look.scale, sheet.look.smooth) == ((6, 6), False)
    pivot = {"psych": (2, -1), "base": (12, -6)}[load.form]
    assert sheet.animations["idle"].steps[0].pivot == pivot


@pytest.mark.parametrize("across", [False, True])
@pytest.mark.parametrize("down", [False, True])
def test_art_is_flipped_within_its_canvas_and_then_offset(load, across, down):
    """Here it starts at -1, 2 on a canvas of 9 x 5, and so reaches out at two sides."""
    trim = 'frameX="1" frameY="-2" frameWidth="9" frameHeight="5" pivotX="3" pivotY="3"'
    idle = clip("idle", "idle", offsets=[5, -3], flipY=down)
    (step,) = load(idle, attributes=trim, flipX=across).animations["idle"].steps
    art = IMAGE.crop((20, 0, 24, 4))
    art, x = (ImageOps.mirror(art), 6) if across else (art, -1)
    art, y = (ImageOps.flip(art), -1) if down else (art, 2)
    assert drawn(step) == staged(art, 20 + x - 5, 20 + y + 3)


def test_a_player_is_shown_as_on_the_player_s_side(load):
    def is_mirrored(name, **root):
        return load(clip(name, "idle"), **root).animations[name].steps[0].flip_x

    assert not is_mirrored("singUPmiss", flipX=True)
    assert is_mirrored("singUPmiss", flipX=True, _editor_isPlayer=False)
    assert is_mirrored("singUP", flipX=False, _editor_isPlayer=True)
    swapped = load(clip("singUPmiss", "idle"), clip("singLEFT", "Note Right"), flipX=True)
    assert swapped.animations["singUPmiss"].steps[0].flip_x


def test_several_atlases_and_libraries(tmp_path):
    write_atlas(tmp_path / "images/a.xml", ["idle0000"])
    write_atlas(tmp_path / "week2/images/b.xml", ["die0000", "idle0000"])
    psych = {"image": "a, week2:b", "animations": [{"anim": "die", "name": "die"}]}
    base = {"assetPath": "a", "animations": [clip("die", "die", assetPath="week2:b")]}
    for root in (psych, base):
        sheet = flipsheet.load(write(tmp_path / "characters/c.json", root), strict=True)
        assert shown(sheet, "die") == ["die0000"]
        assert sheet.frames["idle0000"].texture.path.endswith("a.png")


def test_the_atlas_may_be_loaded_along_with_it(tmp_path):
    root = {"image": "characters/frog", "animations": [{"anim": "idle", "name": "idle"}]}
    character = write(tmp_path / "frog.json", root)
    atlas = write_atlas(tmp_path / "elsewhere/frog.xml")
    with pytest.raises(FlipsheetError, match=r'json:2: .*"images/characters/frog.xml" is missing'):
        flipsheet.load(character)
    assert list(flipsheet.load(character, atlas).animations) == ["idle"]


@pytest.mark.parametrize(
    ("root", "said"),
    [
        ({"assetPath": "a", "renderType": "animateatlas"}, "not from a Sparrow atlas"),
        ({"image": "a", "sing_duration": 4}, "Adobe Animate texture atlas"),
    ],
)
def test_other_kinds_of_art_are_refused_by_name(tmp_path, root, said):
    write(tmp_path / "images/a/Animation.json", {})
    with pytest.raises(FlipsheetError, match=said):
        flipsheet.load(write(tmp_path / "characters/a.json", root | {"animations": []}))
