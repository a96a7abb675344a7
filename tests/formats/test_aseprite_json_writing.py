"""Writing Aseprite JSON."""

import datetime
import json
import math
from dataclasses import replace

import pytest

import flipsheet
from flipsheet import Animation, Box, Mark
from flipsheet.images import frame_image

from support import aseprite as ase
from support.pictures import visible
from support.sheets import FRAMES, animation, played, sheet_of, steps


@pytest.fixture
def convert(tmp_path):
    def convert(sheet):
        """The losses, the document, and the sheet that it loads as."""
        path = tmp_path / "out.json"
        losses = flipsheet.save(sheet, path, format="aseprite-json")
        return losses, json.loads(path.read_text()), flipsheet.load(path, strict=True)

    return convert


def shown(sheet, name=None):
    return [(frame.name, visible(frame_image(frame)), ms) for frame, ms in played(sheet, name, 30)]


@pytest.mark.parametrize(
    ("cycle", "others", "letters", "direction", "repeat"),
    [
        ("ABC", {}, "ABC", "forward", None),
        ("ACA", {"repeat": 4}, "ACA", "forward", "4"),
        ("CBA", {"repeat": 1}, "ABC", "reverse", "1"),
        ("ABCB", {"outro": "A"}, "ABC", "pingpong", None),
        ("CBAB", {"outro": "C", "repeat": 2}, "CBA", "pingpong", "4"),
        ("ABCB", {"outro": "ABC", "repeat": 1}, "ABC", "pingpong", "3"),
        ("B", {"intro": "A", "outro": "C", "repeat": 2}, "ABBC", "forward", "1"),
    ],
)
def test_directions_and_repeats(convert, cycle, others, letters, direction, repeat):
    sheet = sheet_of(animation("first", "XY"), animation('a "b"\né', cycle, **others))
    losses, document, again = convert(sheet)
    tag = document["meta"]["frameTags"][1]
    # Phaser looks each frame up by its number.
    entries = [document["frames"][str(number)] for number in range(tag["from"], tag["to"] + 1)]
    assert "".join(entry["name"] for entry in entries) == letters
    assert (tag["direction"], tag.get("repeat"), losses) == (direction, repeat, [])
    assert shown(again, tag["name"]) == shown(sheet, tag["name"])
    assert sorted(again.frames) == sorted(FRAMES)


def test_rounding_to_milliseconds_does_not_add_up(convert):
    _, _, again = convert(sheet_of(animation("a", "ABCDEF", ms=1000 / 60, repeat=1)))
    assert [ms for _, ms in played(again)] == [17, 16, 17, 17, 16, 17]


def test_boxes_pivots_points_marks_and_data_survive(convert):
    a, b, c = steps("ABA")
    hits = (Box(0, 1, 2, 3), Box(-1.5, 0, 1, 1))
    cycle = (
        replace(a, pivot=(2, 4), boxes={"hit": hits}, points={"origin": (1, 1)}),
        replace(b, marks=(Mark("step", {"foot": ["left", 1]}), Mark("dust")), data={"armor": 2}),
        replace(c, pivot=(0.5, 1), boxes={"hit": hits[1:]}),
    )
    losses, document, again = convert(sheet_of(Animation("a", cycle), animation("plain", "A")))
    assert losses == []
    assert [replace(step, frame=a.frame) for step in again.animations["a"].cycle] == [
        replace(step, frame=a.frame) for step in cycle
    ]
    (plain,) = again.animations["plain"].cycle
    assert (plain.boxes, plain.pivot) == ({}, (0, 0))
    assert document["frames"]["0"]["anchor"] == {"x": 0.5, "y": 1}


@pytest.mark.parametrize(
    ("changes", "lost"),
    [
        ({"boxes": {"hit": (Box(1, 1, 0, 2),)}}, "boxes of no size"),
        ({"marks": (Mark(""),)}, "events with no name"),
        ({"data": {"day": datetime.date(2020, 1, 2)}}, "dates"),
        ({"marks": (Mark("m", {"far": [math.inf]}),)}, "so they are text"),
        ({"ticks": 0, "marks": (Mark("m"),)}, "steps that take no time"),
    ],
)
def test_what_does_not_fit_is_reported(convert, changes, lost):
    a, b = steps("AB")
    (loss,), _, _ = convert(sheet_of(Animation("odd", (replace(a, **changes), b))))
    assert loss.animation == "odd"
    assert lost in loss.message


def test_turned_frames_are_written_upright(convert):
    turned = replace(FRAMES["A"], rect=(0, 0, 4, 2), size=(2, 4), rotation=90)
    _, document, again = convert(flipsheet.Sheet({"A": turned}, {}))
    assert document["frames"]["0"]["rotated"] is False
    assert visible(frame_image(again.frames["A"])) == visible(frame_image(turned))


def test_an_aseprite_file_exports_without_loss(convert):
    sheet = flipsheet.loads(ase.walker(8, (16, 22)))
    losses, _, again = convert(sheet)
    assert losses == []
    assert all(shown(again, name) == shown(sheet, name) for name in sheet.animations)
