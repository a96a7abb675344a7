import json

import pytest

import flipsheet
from flipsheet import FlipsheetError

from support.pictures import noise
from support.sheets import played


@pytest.fixture
def atlas(tmp_path):
    def atlas(stem="hero", names="ABC"):
        noise((16, 4)).save(tmp_path / f"{stem}.png")
        frames = {n: {"frame": {"x": 4 * i, "y": 0, "w": 4, "h": 4}} for i, n in enumerate(names)}
        (tmp_path / f"{stem}.json").write_text(json.dumps({"frames": frames}))
        return tmp_path / f"{stem}.json"

    return atlas


def anim(frames="ABC", texture="hero", **keys):
    return {"key": "go", "frames": [{"key": texture, "frame": each} for each in frames], **keys}


def load(*sources, **keys):
    return flipsheet.load(*sources, {"anims": [anim(**keys)]})


def shown(sheet, most=12):
    return " ".join(f"{frame.name}{ms:g}" for frame, ms in played(sheet, most=most))


def only_warning(sheet):
    (warning,) = sheet.warnings
    return warning.message


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "A41.667 B41.667 C41.667"),
        ({"duration": 600}, "A200 B200 C200"),
        ({"frameRate": 10, "duration": 1.5}, "A100 B100 C100"),
        ({"FrameRate": "10", "repeat": 1.0}, "A100 B100 C100 A100 B100 C100"),
        ({"frameRate": 10, "yoyo": True}, "A100 B100 C100 B100 A100"),
        ({"frameRate": 10, "delay": 30}, "A30 A100 B100 C100"),
        ({"frameRate": 10, "repeat": 1, "repeatDelay": 500}, "A100 B100 C700 A100 B100 C100"),
    ],
)
def test_timing(atlas, keys, expected):
    assert shown(load(atlas(), **keys)) == expected


def test_a_single_animation_with_its_own_times_and_default_texture(atlas):
    frames = [{"frame": "B", "duration": 250}, {"frame": "A", "duration": 0, "visible": False}]
    single = {"key": "go", "type": "frame", "defaultTextureKey": "hero", "frames": frames}
    sheet = flipsheet.load({**single, "frameRate": 10, "repeat": -1}, atlas(), strict=True)
    assert shown(sheet, most=3) == "B250 A100 B250"


def test_the_global_time_scale(atlas):
    content = {"anims": [anim("A", frameRate=10, delay=60)], "globalTimeScale": 2}
    assert shown(flipsheet.load(atlas(), content)) == "A30 A50"


def test_the_atlas_with_the_keys_stem_comes_first_then_any(atlas):
    sheet = load(atlas("hero", "A"), atlas("orc", "AB"), frames="AB")
    assert [f.texture.path.endswith("hero.png") for f, _ in played(sheet)] == [True, False]


@pytest.mark.parametrize(("is_sorted", "expected"), [(True, ["b2", "a10"]), (False, ["a10", "b2"])])
def test_a_texture_key_stands_for_all_its_frames(atlas, is_sorted, expected):
    content = {"anims": [{"key": "go", "frames": "hero", "sortFrames": is_sorted}]}
    sheet = flipsheet.load(atlas(names=["a10", "b2"]), content)
    assert [frame.name for frame, _ in played(sheet)] == expected


def test_an_unknown_frame_is_dropped(atlas):
    sheet = load(atlas(), frames=["A", "BB", "C"], frameRate=10)
    assert shown(sheet) == "A100 C100"
    assert only_warning(sheet).endswith('no frame named "BB"; did you mean "B"?')


def test_a_library_binds_an_atlas_that_comes_later(atlas):
    library = flipsheet.Library({"anims": [anim()]})
    assert "load its atlas along with this file" in only_warning(library)
    library.add(atlas())
    assert (list(library.animations), library.warnings) == (["go"], ())


@pytest.mark.parametrize(
    ("stem", "names"),
    [("hero", "ABC"), ("orc", "012"), ("hero", ["hero_1", "hero_2"])],
)
def test_a_number_is_never_guessed_at(atlas, stem, names):
    sheet = load(atlas(stem, names), frames=[1, 0])
    assert set(sheet.animations) <= {stem}  # The atlas's own numbered frames.
    assert 'frame 1 of "hero" is only a number' in only_warning(sheet)


def test_a_number_names_a_frame_of_its_own_atlas(atlas):
    assert [f.name for f, _ in played(load(atlas(names="012"), frames=[2, 0]))] == ["2", "0"]


def test_the_way_out_for_numbers_is_a_grid(tmp_path):
    noise((8, 8)).save(tmp_path / "hero.png")
    assert '[grid] of "hero.png"' in only_warning(load(tmp_path / "hero.png", frames=[0]))
    (tmp_path / "grid.toml").write_text('version = 1\nimage = "hero.png"\n[grid]\nsize = [4, 4]\n')
    sheet = load(tmp_path / "grid.toml", frames=[3, 0])
    assert [frame.rect for frame, _ in played(sheet, "go")] == [(4, 4, 4, 4), (0, 0, 4, 4)]


def test_a_key_with_no_frame_is_a_whole_image_unless_it_is_a_grid(tmp_path):
    noise((8, 8)).save(tmp_path / "hero.png")
    assert played(load(tmp_path / "hero.png", frames=[None]), "go")[0][0].size == (8, 8)
    assert "go" not in load(tmp_path / "hero.png", frames=[None, 1]).animations


@pytest.mark.parametrize(
    ("anims", "warning"),
    [
        ([anim(hideOnComplete=True)], '"hideOnComplete" is ignored'),
        ([anim(frameRat=5)], 'did you mean "frameRate"?'),
        ([anim(), anim("A")], "an earlier one has this key"),
        ([anim(), anim(key="")], 'no "key"'),
        ([anim(), anim("", key="empty")], "it has no frames"),
        ([anim(), {"key": "made", "frames": {"start": 0, "end": 3}}], '"frames" is a table'),
        ([anim(), {"key": "all", "frames": "orc"}], 'every frame of the texture "orc"'),
    ],
)
def test_what_is_skipped_is_a_warning(atlas, anims, warning):
    sheet = flipsheet.load(atlas(), {"anims": anims})
    assert warning in only_warning(sheet)
    assert (list(sheet.animations), len(played(sheet))) == (["go"], 3)


@pytest.mark.parametrize(
    "keys",
    [{"frameRate": -1}, {"frameRate": 1e-300}, {"repeat": 10**9}, {"repeat": -2}, {"delay": "2,5"}],
)
def test_a_refusal_names_the_line_and_the_animation(atlas, tmp_path, keys):
    (tmp_path / "anims.json").write_text('{"anims": [\n' + json.dumps(anim(**keys)) + "]}")
    with pytest.raises(FlipsheetError, match=r'anims\.json:2: animation "go": '):
        flipsheet.load(atlas(), tmp_path / "anims.json")
