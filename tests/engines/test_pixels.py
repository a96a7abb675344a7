"""Every engine draws what the one Pillow reference does."""

from dataclasses import replace

import pytest
from PIL import Image

from flipsheet import Animation, Frame, Look, Sheet, Step, Texture

from support.pictures import noise, png
from support.reference import CENTRE, art, awkward_sheet, expected, wrong_pixels
from support.stages import only_on

SHEET = awkward_sheet()
POSES = {
    "as is": {},
    "flip x": {"flip_x": True},
    "flip y": {"flip_y": True},
    "both flips": {"flip_x": True, "flip_y": True},
    "scaled": {"scale": (3, 3)},
    "stretched and flipped": {"scale": (2, 3), "flip_x": True},
    "negative scale": {"scale": (-2, 1)},
    "quarter turn": {"rotation": 90},
    "half turn": {"rotation": 180},
    "quarter turn back": {"rotation": -90},
    "everything": {"scale": (3, 2), "rotation": 270, "flip_x": True},
    "off the edge": {"position": (-1, 3), "scale": (2, 2)},
}


def one_step(step, **options):
    return Sheet({step.frame.name: step.frame}, {"only": Animation("only", (step,))}, **options)


def wrong_in_each_frame(stage, sheet, pose, tolerance=0):
    sprite = stage.pose(stage.add(sheet, "all"), **{"position": CENTRE, **pose})
    counts = {}
    for step in sheet.animations["all"].steps:
        counts[step.frame.name] = wrong_pixels(stage.shoot(), expected(step, **pose), tolerance)
        sprite.animate(0.1)
    return {name: count for name, count in counts.items() if count}


@pytest.mark.parametrize("pose", POSES)
def test_each_kind_of_frame_in_each_pose(stage, pose):
    assert wrong_in_each_frame(stage, SHEET, POSES[pose]) == {}


@pytest.mark.parametrize(
    "pose", [{"tint": (255, 128, 30)}, {"opacity": 100}, {"opacity": 200, "tint": (0, 90, 255)}]
)
def test_tint_and_opacity(stage, pose):
    assert wrong_in_each_frame(stage, SHEET, pose, tolerance=2) == {}


def test_soft_edges_blend(stage):
    image = art()
    image.putalpha(noise(image.size, 9).getchannel("G"))
    assert wrong_in_each_frame(stage, awkward_sheet(image=image), {}, tolerance=2) == {}


def test_any_angle_turns_clockwise_about_the_pivot(stage):
    pose = {"rotation": 33, "scale": (4, 4), "flip_x": True}
    sprite = stage.pose(stage.add(SHEET, "trimmed"), CENTRE, **pose)
    # Of some 500 pixels, a few have their centres right on the edge between two of the art's.
    assert wrong_pixels(stage.shoot(), expected(sprite.player.step, **pose)) < 10


def test_a_pose_can_change_and_change_back_between_steps(stage):
    sprite = stage.pose(stage.add(SHEET, "turned_90"), CENTRE)
    for pose in ({"flip_x": True}, {"flip_y": True}, {"rotation": 90}, {"scale": (2, 2)}, {}):
        stage.pose(sprite, **{"flip_x": 0, "flip_y": 0, "rotation": 0, "scale": (1, 1), **pose})
        assert wrong_pixels(stage.shoot(), expected(sprite.player.step, **pose)) == 0


@pytest.mark.parametrize("pose", [{"scale": (0, 1)}, {"opacity": 0}])
def test_a_sprite_can_vanish(stage, pose):
    stage.pose(stage.add(SHEET), CENTRE, **pose)
    assert wrong_pixels(stage.shoot(), expected()) == 0


def test_the_steps_pivot_outranks_the_frames(stage):
    step = Step(SHEET.frames["trimmed"], 1, pivot=(12, 3))
    stage.pose(stage.add(one_step(step)), CENTRE, flip_x=True)
    assert wrong_pixels(stage.shoot(), expected(step, flip_x=True)) == 0


@pytest.mark.parametrize("flip_x", [False, True])
def test_a_pivot_in_the_middle_of_a_pixel_is_exact_when_scaled(stage, flip_x):
    step = Step(SHEET.frames["plain"], 1, pivot=(4.5, 6.5))
    stage.pose(stage.add(one_step(step)), CENTRE, scale=(4, 2), flip_x=flip_x)
    assert wrong_pixels(stage.shoot(), expected(step, scale=(4, 2), flip_x=flip_x)) == 0


@only_on("pygame", "pyglet", "sfml")  # arcade rounds the edges of odd sizes by its own rule.
def test_an_odd_width_stays_whole_and_in_place_when_flipped_about_its_middle(stage):
    step = Step(SHEET.frames["plain"], 1, pivot=(4.5, 12))
    sprite = stage.pose(stage.add(one_step(step)), CENTRE)
    assert wrong_pixels(stage.shoot(), expected(replace(step, pivot=(4, 12)))) == 0
    sprite.flip_x = True
    assert wrong_pixels(stage.shoot(), expected(replace(step, pivot=(5, 12)), flip_x=True)) == 0


def test_a_scale_between_whole_numbers_takes_the_nearest_pixel_of_the_art(stage):
    step = Step(SHEET.frames["plain"], 1, pivot=(3, 6))
    stage.pose(stage.add(one_step(step)), CENTRE, scale=(5 / 3, -7 / 3))
    assert wrong_pixels(stage.shoot(), expected(step, scale=(5 / 3, -7 / 3))) == 0


def test_a_position_between_pixels_goes_to_the_nearest(stage):
    sprite = stage.pose(stage.add(SHEET, "trimmed"), (60.3, 49.7))
    assert wrong_pixels(stage.shoot(), expected(sprite.player.step)) == 0


@pytest.mark.parametrize("scale", [(2, 2), (-2, 3)])
def test_a_new_sprite_has_the_sheets_look(stage, scale):
    pose = {"scale": scale, "rotation": 90, "tint": (200, 255, 90), "opacity": 180}
    sprite = stage.add(awkward_sheet(look=Look(position=stage.world(50, 30), **pose)))
    assert (sprite.tint, sprite.opacity) == ((200, 255, 90), 180)
    reference = expected(sprite.player.step, position=(50, 30), **pose)
    assert wrong_pixels(stage.shoot(), reference, tolerance=2) == 0


@only_on("pygame", "pyglet", "sfml")  # arcade leaves this to the caller.
def test_a_smooth_look_blends_the_art_but_not_its_neighbours(stage):
    pixels = [(0, 255, 0), (0, 0, 0), (255, 0, 0), (0, 255, 0)]
    image = Image.new("RGB", (4, 1))
    image.putdata(pixels)
    frame = Frame("ramp", Texture("ramp.png", png(image)), (1, 0, 2, 1), (2, 1))
    stage.pose(stage.add(one_step(Step(frame, 1), look=Look(smooth=True))), (10, 10), (8, 8))
    screen = stage.shoot()
    reds, greens, _ = zip(*(screen.getpixel((x, 14)) for x in range(10, 26)), strict=True)
    assert set(greens) == {0}
    assert list(reds) == sorted(reds)
    assert (reds[0], reds[-1], len(set(reds))) == (0, 255, 10)


def test_an_animation_can_cross_textures(stage):
    steps = tuple(awkward_sheet(seed).animations["trimmed"].steps[0] for seed in (3, 5, 7))
    sheet = Sheet({}, {"pages": Animation("pages", steps)})
    sprite = stage.pose(stage.add(sheet), CENTRE, flip_x=True, scale=(2, 2))
    for step in steps * 2:
        assert wrong_pixels(stage.shoot(), expected(step, flip_x=True, scale=(2, 2))) == 0
        sprite.animate(0.1)


def test_a_skin_shows_beside_its_original(stage):
    stage.pose(stage.add(SHEET, "mesh"), (30, 30))
    stage.pose(stage.add(SHEET.with_image(png(art(4))), "mesh"), CENTRE)
    original = expected(SHEET.animations["mesh"].steps[0], position=(30, 30))
    both = expected(awkward_sheet(4).animations["mesh"].steps[0], over=original)
    assert wrong_pixels(stage.shoot(), both) == 0
