"""Facings in flipsheet's own format."""

import pytest

import flipsheet
from flipsheet import FlipsheetError

from support.pictures import noise

TOP = "version = 1\nimage = 'hero.png'\ngrid.size = 4\n"
FOUR = TOP + "facings = ['up', 'left', 'down', 'right']\n"
WALK = FOUR + "[animations.walk]\n"  # The next line is number 6.


@pytest.fixture
def load(tmp_path):
    noise((16, 24)).save(tmp_path / "hero.png")  # Four columns, six rows.

    def load(text, images=(), size=(8, 4), strict=True):
        for name in images:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            noise(size).save(tmp_path / name)
        (tmp_path / "hero.toml").write_text(text, "utf-8")
        return flipsheet.load(tmp_path / "hero.toml", strict=strict)

    return load


def shown(animation):
    """For each facing its frames, with < before a mirrored one."""
    return {
        facing: " ".join("<" * step.flip_x + step.frame.name for step in drawn.steps)
        for facing, drawn in animation.facings.items()
    }


def test_each_facing_takes_a_row_and_down_starts(load):
    walk = load(WALK + "row = 1\nframes = '1-2'").animations["walk"]
    assert shown(walk) == {
        "up": "hero_5 hero_6",
        "left": "hero_9 hero_10",
        "down": "hero_13 hero_14",
        "right": "hero_17 hero_18",
    }
    assert walk.steps == walk.facings["down"].steps


def test_or_a_column(load):
    walk = load(WALK + "column = 1\nframes = 'last'\nfacings = ['right', 'up']").animations["walk"]
    assert shown(walk) == {"right": "hero_21", "up": "hero_22"}
    assert walk.steps == walk.facings["right"].steps


def test_an_image_with_a_row_for_each_facing_needs_no_row(load):
    sheet = load(WALK + "image = 'walk.png'\nframes = 1", ["walk.png"], (8, 16))
    assert list(shown(sheet.animations["walk"]).values()) == [f"walk_{n}" for n in (1, 3, 5, 7)]


def test_false_is_the_same_however_it_faces(load):
    assert load(WALK + "row = 5\nfacings = false").animations["walk"].facings is None


def test_without_the_key_nothing_is_drawn_for_a_facing(load):
    assert load(TOP + "[animations.a]\nrow = 0").animations["a"].facings == {}


def test_one_facing_may_differ(load):
    text = """row = 0
        frames = "0-2"
        ms = [10, 20, 30]
        at.1.events = "step"
        points.hand = [1, 1]
        facing.up.depth.weapon = -1
        facing.up.at.1.points.hand = []
        facing.left.row = 5
        facing.right = { frames = "0-3", ms = 5, loop = "1-2" }
    """
    walk = load(WALK + text).animations["walk"]
    up, left, down, right = walk.facings.values()
    assert [each.steps[1].marks[0].name for each in (up, left, down, right)] == ["step"] * 4
    assert (up.steps[0].depth, down.steps[0].depth) == ({"weapon": -1}, {})
    assert [bool(step.points) for step in up.steps] == [True, False, True]
    assert shown(walk)["left"] == "hero_20 hero_21 hero_22"
    assert [len(run) for run in right] == [1, 2, 1]
    assert {step.duration for step in right.steps} == {0.005}


def test_a_mirrored_facing_may_differ_too(load):
    text = "[animations.a]\nframes = '0-1'\nat.1.flip_x = true\nfacing.left.depth.sword = -1"
    animation = load(TOP + text).animations["a"]
    assert shown(animation) == {"right": "hero_0 <hero_1", "left": "<hero_0 hero_1"}
    assert [each.steps[0].depth for each in animation.facings.values()] == [{}, {"sword": -1}]


def test_facings_with_frames_of_their_own_need_no_list(load):
    text = "[animations.a]\nfacing.up.frames = 0\nfacing.left.frames = 1"
    assert shown(load(TOP + text).animations["a"]) == {"up": "hero_0", "left": "hero_1"}


@pytest.mark.parametrize(
    ("facings", "word"),
    [
        ("['down-right']", "down-right"),
        ("['down-right']", "down_right"),
        ("['down-right']", "DownRight"),
        ("['Right_Down']", "Right_Down"),
        ("{ down-right = 'SE' }", "SE"),
    ],
)
@pytest.mark.parametrize(
    "key",
    ["from = 'go_{facing}'", "frames = 'go_{facing}_{1-2}.png'", "image = 'art/go_{facing}_1.png'"],
)
def test_names_are_spelled_as_the_art_spells_them(load, facings, word, key):
    text = f"version = 1\nsource = 'art'\nfacings = {facings}\n[animations.a]\n{key}\n"
    text += "size = 4" * key.startswith("image")
    sheet = load(text, [f"art/go_{word}_{n}.png" for n in (1, 2)])
    (facing, frames), *others = shown(sheet.animations["a"]).items()
    assert (facing, frames.count(f"go_{word}_"), others) == ("down-right", 2, [])


SIDES = """version = 1
image = "hero.png"
grid.size = 4
initial = "up_hit"
[animations]
up_idle.frames = 0
left_idle.frames = 1
up_hit = { frames = 2, next = "up_idle" }
left_hit = { frames = 3, next = "left_idle" }
die.frames = 4
"""
GATHER = """version = 1
source = "sides.toml"
facings = ["up", "left"]
[animations]
idle.from = "{facing}_idle"
hit.from = "{facing}_hit"
"""


def test_a_sources_animations_become_facings_and_go(load, tmp_path):
    (tmp_path / "sides.toml").write_text(SIDES)
    sheet = load(GATHER)
    assert list(sheet.animations) == ["die", "idle", "hit"]
    assert sheet.initial == "hit"
    assert shown(sheet.animations["hit"]) == {"up": "hero_2", "left": "hero_3"}
    assert (sheet.animations["hit"].next, sheet.animations["die"].facings) == ("idle", {})
    assert "left_idle" in load(GATHER + "die.next = 'left_idle'").animations


def test_a_table_over_a_source_keeps_its_facings_and_rules(load, tmp_path):
    (tmp_path / "base.toml").write_text(WALK + "row = 0\npriority = 2\nat.1.cancel = 'walk'")
    before = flipsheet.load(tmp_path / "base.toml").animations["walk"]
    text = "version = 1\nsource = 'base.toml'\n[animations]\nwalk.ms = 5\nrun.from = 'walk'"
    for each in load(text).animations.values():
        assert (shown(each), each.priority) == (shown(before), 2)
        assert each.facings["left"].steps[1].cancel == ("walk",)


def test_facings_that_nothing_has_are_a_warning(load, tmp_path):
    (tmp_path / "sides.toml").write_text(SIDES)
    (warning,) = load(GATHER.partition("[animations]")[0], strict=False).warnings
    assert (warning.line, "no animation has these facings" in warning.message) == (3, True)


def test_a_whole_source_may_face_left(load, tmp_path):
    (tmp_path / "sides.toml").write_text(SIDES)
    sheet = load("version = 1\nsource = 'sides.toml'\nfacings = 'left'\nanimations.die.ms = 5")
    assert all(list(each.facings) == ["left"] for each in sheet.animations.values())


def test_mirroring_a_mirrored_source_turns_it_back(load, tmp_path):
    (tmp_path / "base.toml").write_text(TOP + "[animations.a]\nframes = '0-1'\nat.0.flip_x = true")
    sheet = load("version = 1\nsource = 'base.toml'\nanimations.a.flip_x = true")
    assert [step.flip_x for step in sheet.animations["a"].steps] == [False, True]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("row = 5", 6, "there is no row 6; if only one is drawn, say facings = false"),
        ("frames = '0-3'", 5, "every facing shows the same frames"),
        ("row = 0\nfacings = ['rigth']", 7, 'did you mean "right"'),
        ("row = 0\nfacings = ['front']", 7, 'facings = { down = "front"'),
        ("row = 0\nfacings = ['up', 'Up']", 7, "given twice"),
        ("row = 0\nfacings = []", 7, "is empty"),
        ("row = 0\nfacing = 'left'", 7, 'did you mean "facings"'),
        ("row = 0\nfacing.up-left.ms = 5", 7, "neither drawn nor the mirror"),
        ("row = 0\nfacing.up.next = 'walk'", 7, "belongs to the whole animation"),
        ("row = 0\nfacing.up.loop = false", 7, "must be a range"),
        ("row = 0\nat.3.ms = 1\nfacing.down.frames = 0", 7, "0 to 0 (facing down)"),
        ("row = 0\nfacings = false\nfacing.up.ms = 5", 8, "contradicts"),
        ("facings = false\nframes = '{facing}_0'", 7, 'needs a list of "facings"'),
        ("from = '{facing}_walk'", 6, 'no source has an animation named "up_walk"'),
        ("image = 'walk_{facing}.png'", 6, '"walk_up.png" is missing'),
    ],
)
def test_a_mistake_has_its_line_and_cause(load, text, line, message):
    with pytest.raises(FlipsheetError) as caught:
        load(WALK + text)
    assert message in caught.value.diagnostic.message
    assert caught.value.diagnostic.line == line
