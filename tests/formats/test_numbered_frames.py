"""Which number in a name counts the frames, in an atlas and in a folder."""

import json

import pytest

import flipsheet

from support.pictures import noise


@pytest.fixture(params=["atlas", "folder"])
def load(request, tmp_path):
    def load(names):
        (folder := tmp_path / "hero").mkdir()
        for name in names if request.param == "folder" else ["hero"]:
            noise((4, 4)).save(folder / f"{name}.png")
        if request.param == "folder":
            return flipsheet.load(folder)
        frames = {f"{name}.png": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}} for name in names}
        (folder / "hero.json").write_text(json.dumps({"frames": frames}))
        return flipsheet.load(folder / "hero.json")

    return load


def runs(sheet):
    return {
        name: [step.frame.name.removesuffix(".png") for step in animation.steps]
        for name, animation in sheet.animations.items()
    }


def members(animations):
    return sorted(name for run in animations.values() for name in run)


@pytest.mark.parametrize(
    "animations",
    [
        {"frame": ["frame_08_delay-0.1s", "frame_09_delay-0.04s", "frame_10_delay-1s"]},
        {"Frame": ["Frame 1 (100ms)", "Frame 2 (40ms)"]},
        {"run": ["run_1_8x8", "run_2_8x8"], "idle": ["idle_1_8x8"]},
        {"run": ["run_1_30x32", "run_2_31x32"]},
        {"run_8x8": ["run_1_8x8", "run_2_8x8"], "run_16x16": ["run_1_16x16", "run_2_16x16"]},
        {"run": ["run_9_v3", "run_10_v3"]},
        {"run2": ["run2_1_v3", "run2_2_v3"], "run3": ["run3_1_v3", "run3_2_v3"]},
        {"hit1": ["hit1_0", "hit1_1"], "hit2": ["hit2_0"]},
        {"hit1": ["hit1_0", "hit1_1"], "hit2": ["hit2_2", "hit2_3"]},
        {"hit_1": ["hit_1_0000"], "hit_2": ["hit_2_0000"]},
        {"go_left": ["go1_left", "go2_left"], "go_up": ["go1_up", "go2_up"]},
        {"fox1_walk": ["fox1_walk2"], "fox1_jump": ["fox1_jump"], "fox2_jump": ["fox2_jump"]},
        {"a_1_go": ["a_1_go_1", "a_1_go_2"], "a_1_hit": ["a_1_hit"], "a_2_hit": ["a_2_hit"]},
    ],
)
def test_the_frame_number_is_the_one_that_varies(load, animations):
    sheet = load(members(animations))
    assert (runs(sheet), sheet.warnings) == (animations, ())


def test_animations_are_in_the_order_of_their_first_frames(load):
    sheet = load(["fly1_l0", "fly1_r0", "fly2_l0", "fly2_l1", "fly2_r0", "fly2_r1"])
    assert list(sheet.animations) == ["fly1_l", "fly1_r", "fly2_l", "fly2_r"]


def test_a_size_is_no_frame_number(load):
    assert runs(load(["Run (32x32)", "icon_16x16", "icon_32x32", "a1"])) == {"a": ["a1"]}


@pytest.mark.parametrize(
    ("animations", "doubt"),
    [
        ({"p": ["p1_jump", "p2_jump"]}, "may be two characters"),
        ({"run": ["run_01", "run_1", "run_2"]}, "the same frame number"),
        ({"run": ["run_1_1", "run_2_1"]}, "which number counts"),
        ({"hero": ["_0000_Layer 5", "_0001_Layer 4"]}, "which number counts"),
        ({"fox1_go": ["fox1_go1"], "fox2_go": ["fox2_go1"]}, "which number counts"),
        ({"go": ["go_1", "go_2"], "go_2 - Copie": ["go_2 - Copie (2)"]}, "looks like a copy"),
        ({"go": ["go_1", "go_2"], "go_1": ["go_1 (1)"]}, "looks like a copy"),
    ],
)
def test_a_doubtful_grouping_gets_a_warning(load, animations, doubt):
    sheet = load(members(animations))
    assert runs(sheet) == animations
    assert [doubt in warning.message for warning in sheet.warnings] == [True]


def test_a_folder_whose_frames_are_all_damaged_is_not_called_empty(tmp_path):
    (tmp_path / "run_1.png").write_bytes(b"no picture")
    with pytest.raises(flipsheet.FlipsheetError) as refusal:
        flipsheet.load(tmp_path)
    assert [error.path[-9:] for error in refusal.value.errors] == ["run_1.png"]


@pytest.mark.parametrize(
    ("names", "size"),
    [(["Idle", "Run"], (96, 32)), (["Idle (32x32)"], (64, 32)), (["Idle"], (300, 40))],
)
def test_a_folder_of_strips_points_to_cutting(tmp_path, names, size):
    for name in names:
        noise(size).save(tmp_path / f"{name}.png")
    sheet = flipsheet.load(tmp_path)
    (warning,) = sheet.warnings
    assert not sheet.animations
    assert "flipsheet init" in warning.message
    assert "cell=" in warning.message
