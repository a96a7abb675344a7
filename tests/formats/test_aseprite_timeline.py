"""An .aseprite file's tags, slices and user data."""

import pytest

import flipsheet
from flipsheet import Mark

from support import aseprite as ase
from support.pictures import noise
from support.sheets import played

DOT = noise((1, 1))


def five_frames(*chunks, **options):
    return flipsheet.loads(ase.sprite((16, 16), list(chunks), [], [], [], [], **options))


def order(sheet, name=None):
    return "".join(frame.name[-1] for frame, _ in played(sheet, name))


def test_an_untagged_file_loops_under_its_stem(tmp_path):
    path = tmp_path / "coin.data"
    path.write_bytes(ase.sprite((2, 2), [], [], ms=[30, 0], usual_ms=70))
    sheet = flipsheet.load(path)
    assert list(sheet.animations) == ["coin"]
    shown = [(frame.name, ms) for frame, ms in played(sheet, most=3)]
    assert shown == [("coin_0", 30), ("coin_1", 70), ("coin_0", 30)]


@pytest.mark.parametrize(
    ("direction", "orders"),
    [
        ("forward", ["123123123123", "123", "123123", "123123123", "123123123123"]),
        ("reverse", ["321321321321", "321", "321321", "321321321", "321321321321"]),
        ("pingpong", ["123212321232", "123", "12321", "1232123", "123212321"]),
        ("pingpong_reverse", ["321232123212", "321", "32123", "3212321", "321232123"]),
        (9, ["123123123123", "123"]),
    ],
)
def test_directions_and_repeats(direction, orders):
    tags = [ase.tag(str(repeat), 1, 3, direction, repeat) for repeat in range(len(orders))]
    sheet = five_frames(ase.tags(*tags))
    assert [order(sheet, name) for name in sheet.animations] == orders


@pytest.mark.parametrize("direction", ase.DIRECTIONS)
def test_a_tag_of_one_frame_shows_it_once_a_pass(direction):
    assert order(five_frames(ase.tags(ase.tag("a", 2, 2, direction, 3)))) == "222"


def test_a_repeated_name_means_the_earliest_tag():
    sheet = five_frames(ase.tags(ase.tag("a", 3, 4, repeat=1), ase.tag("a", 0, 1, repeat=1)))
    assert order(sheet) == "01"
    assert [warning.animation for warning in sheet.warnings] == ["a"]


def test_tags_past_the_end_are_cut_short_or_dropped():
    sheet = five_frames(ase.tags(ase.tag("a", 3, 8, repeat=1), ase.tag("b", 7, 8)))
    assert (list(sheet.animations), order(sheet)) == (["a"], "34")
    assert [warning.animation for warning in sheet.warnings] == ["a", "b"]


def test_a_slice_key_holds_until_the_next():
    hit = ase.slice_("hit", {1: (-1, 2, 3, 4), 3: (0, 0, 0, 0)}, nine_patch=True)
    steps = five_frames(hit, ase.slice_("hit", {2: (5, 5, 1, 1)})).animations["animation"].steps
    first, second = (-1, 2, 3, 4), (5, 5, 1, 1)
    boxes = [step.boxes.get("hit") for step in steps]
    assert boxes == [None, (first,), (first, second), (second,), (second,)]


def test_the_pivot_is_that_of_the_slice_so_named_or_else_the_first():
    hand = ase.slice_("hand", {1: (4, 4, 2, 2, 1, 1)})
    pivot = ase.slice_("Pivot", {2: (0, 10, 16, 6, 8, 6), 4: (0, 0, 0, 0)})
    sheet = five_frames(hand, pivot)
    steps = sheet.animations["animation"].steps
    assert [step.pivot for step in steps] == [(0, 0), (5, 5), (8, 16), (8, 16), (5, 5)]
    assert [step.frame.pivot for step in steps] == [step.pivot for step in steps]
    assert steps[2].points == {"hand": (5, 5), "Pivot": (8, 16)}


def test_a_cels_text_is_a_mark_and_linked_cels_share_it():
    first = [ase.layer("a"), ase.user_data("of the layer"), ase.layer("b", visible=False)]
    first += [ase.cel(0, DOT), ase.chunk(0x2006, bytes(36)), ase.user_data("step", {"loud": True})]
    first += [ase.tags(ase.tag("walk", 0, 2)), ase.user_data("of the tag")]
    second = [ase.cel(0, DOT), ase.user_data("", {"armor": 2})]
    second += [ase.cel(1, DOT), ase.user_data("hidden")]
    sheet = flipsheet.loads(ase.sprite((1, 1), first, second, [ase.linked_cel(0, 0)]))
    steps, mark = sheet.animations["walk"].steps, Mark("step", {"loud": True})
    assert [step.marks for step in steps] == [(mark,), (), (mark,)]
    assert [step.data for step in steps] == [{}, {"armor": 2}, {}]


def data_of(*chunks):
    sheet = five_frames(ase.external_names("us/tool"), ase.layer("a"), ase.cel(0, DOT), *chunks)
    return sheet.animations["animation"].steps[0].marks[0].data


@pytest.mark.parametrize(
    ("stored", "value"),
    [
        ({"list": [1, "é", 0.5], "on": False}, {"list": [1, "é", 0.5], "on": False}),
        ((2, b"\xff"), -1),
        ((9, b"\xff" * 8), 2**64 - 1),
        ((10, ase.pack("i", -0x18000)), -1.5),
        ((11, ase.pack("f", 0.25)), 0.25),
        ((14, ase.pack("ii", 1, -2)), {"x": 1, "y": -2}),
        ((16, ase.pack("4i", 1, 2, 3, 4)), {"x": 1, "y": 2, "width": 3, "height": 4}),
        ((17, ase.pack("IHBB", 2, 3, 7, 8)), [7, 8]),
        ((19, bytes(range(16))), "00010203-0405-0607-0809-0a0b0c0d0e0f"),
    ],
)
def test_typed_properties(stored, value):
    assert data_of(ase.user_data("m", {"key": stored, "after": 1})) == {"key": value, "after": 1}


def test_an_extensions_properties_lie_under_its_name():
    assert data_of(ase.user_data("m", {"a": 1}, extension=1)) == {"us/tool": {"a": 1}}
