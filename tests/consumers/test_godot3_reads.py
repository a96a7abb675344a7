"""Godot 3 reads what we write as `godot` with `godot_version=3`."""

from dataclasses import replace

from PIL import Image

import flipsheet
from flipsheet import Animation

from support.consumers import (
    ELSEWHERE,
    PLAIN,
    SCRIPTS,
    TRIMMED,
    TURNED,
    awkward_sheet,
    looks,
    on_canvas,
    sheet_showing,
    timed,
)
from support.godot import run_godot


def in_godot(sheet, project, file="hero.tres"):
    """Each animation's speed, loop flag and pictures."""
    art = project / "art" / "hero"
    art.mkdir(parents=True)
    flipsheet.save(sheet, art / file, godot_version=3)
    images = [f"res://art/hero/{path.name}" for path in art.glob("*.png")]
    job = {"resource": f"res://art/hero/{file}", "images": images}
    result = run_godot(SCRIPTS / "godot3.gd", project, job)

    def picture(frame):
        with Image.open(project / frame["image"].removeprefix("res://")) as image:
            return on_canvas(image.crop(frame["region"]), frame["size"], frame["offset"])

    return {
        bytes(each["name"]).decode(): (each["speed"], each["loop"], [*map(picture, each["frames"])])
        for each in result
    }


def test_pictures_order_and_timing(tmp_path):
    frames = PLAIN, TRIMMED, TURNED
    a, b, c = timed(*frames, ms=125)
    plain, trimmed, turned = map(looks, frames)
    sheet = sheet_showing(
        Animation("walk", (c, b, a)),
        Animation("limp", timed(PLAIN, TRIMMED, ms=[80, 120]), repeat=1),
        Animation("twice", (a, b), repeat=2),
        Animation("bounce", (a, b, c, b), outro=(a,)),
    )
    assert in_godot(sheet, tmp_path) == {
        "walk": (8, True, [turned, trimmed, plain]),
        "limp": (25, False, [plain, plain, trimmed, trimmed, trimmed]),
        "twice": (8, False, [plain, trimmed, plain, trimmed]),
        "bounce": (8, True, [plain, trimmed, turned, trimmed]),
    }


def test_several_images_under_an_awkward_file_name(tmp_path):
    sheet = sheet_showing(Animation("walk", timed(TRIMMED, ELSEWHERE)))
    assert in_godot(sheet, tmp_path, "le héros [2].tres") == {
        "walk": (10, True, [looks(TRIMMED), looks(ELSEWHERE)])
    }


def test_margins_bring_pivots_together(tmp_path):
    sheet = sheet_showing(Animation("walk", timed(replace(TRIMMED, pivot=(4, 9)), PLAIN)))
    moved = replace(PLAIN, offset=(4, 9), size=(10, 13))
    assert in_godot(sheet, tmp_path)["walk"][2] == [looks(TRIMMED), looks(moved)]


def test_awkward_names(tmp_path):
    sheet = awkward_sheet()
    assert in_godot(sheet, tmp_path) == {
        name: (10, True, [looks(frame)]) for name, frame in sheet.frames.items()
    }
