"""PixiJS reads what we write as `texturepacker`."""

from dataclasses import replace

import flipsheet
from flipsheet import Animation

from support.consumers import (
    AWKWARD_NAMES,
    ELSEWHERE,
    PLAIN,
    TRIMMED,
    TURNED,
    awkward_sheet,
    looks,
    run_node,
    sampled,
    sheet_showing,
    timed,
)


def in_pixi(sheet, folder):
    flipsheet.save(sheet, folder / "out.json", "texturepacker")
    return run_node("pixi.mjs", "pixi.js", folder / "out.json")


def pictures(seen):
    return {name: sampled(frame) for name, frame in seen["frames"].items()}


def test_pictures_anchors_and_order(tmp_path):
    frames = [PLAIN, replace(TRIMMED, pivot=(2, 9)), replace(TURNED, pivot=(-5, 2.5))]
    plain, trimmed, turned = (frame.name for frame in frames)
    seen = in_pixi(
        sheet_showing(
            Animation("walk", timed(*frames[::-1])),
            Animation("limp", timed(*frames[:2], ms=[100, 300])),
            Animation("twice", timed(*frames[1:]), repeat=2),
        ),
        tmp_path,
    )
    assert pictures(seen) == {frame.name: looks(frame) for frame in frames}
    assert [seen["frames"][each.name]["rotated"] for each in frames] == [False, False, True]
    assert [seen["frames"][each.name]["anchor"] for each in frames] == [
        [0, 0],
        [0.25, 1],
        [-1, 0.25],
    ]
    assert seen["animations"] == {
        "walk": [turned, trimmed, plain],
        "limp": [plain, trimmed, trimmed, trimmed],
        "twice": [trimmed, turned, trimmed, turned],
    }


def test_frames_that_had_to_be_packed_anew(tmp_path):
    frames = [replace(TURNED, rotation=270), replace(TRIMMED, offset=(-1, 6)), ELSEWHERE]
    seen = in_pixi(sheet_showing(Animation("walk", timed(*frames))), tmp_path)
    assert pictures(seen) == {frame.name: looks(frame) for frame in frames}


def test_a_multipack(tmp_path):
    seen = in_pixi(sheet_showing(Animation("walk", timed(PLAIN, ELSEWHERE))), tmp_path)
    assert pictures(seen) == {frame.name: looks(frame) for frame in (PLAIN, ELSEWHERE)}
    # The hole that the save reports, and the way round it that it gives.
    assert seen["animations"] == {"walk": [PLAIN.name, None]}
    assert seen["fromFrames"] == {"walk": [PLAIN.name, ELSEWHERE.name]}


def test_awkward_names(tmp_path):
    sheet = awkward_sheet()
    seen = in_pixi(sheet, tmp_path)
    assert seen["animations"] == {name: [name] for name in AWKWARD_NAMES}
    assert pictures(seen) == {name: looks(frame) for name, frame in sheet.frames.items()}


def test_a_name_that_javascript_reserves(tmp_path):
    sheet = sheet_showing(Animation("__proto__", timed(replace(PLAIN, name="__proto__"))))
    assert in_pixi(sheet, tmp_path)["animations"] == {"_proto_": ["_proto_"]}
