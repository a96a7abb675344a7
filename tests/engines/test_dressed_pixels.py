"""Parts, palettes and flashes show alike in every engine, in any pose and after a reload."""

from dataclasses import replace

import pytest
from PIL import Image, ImageOps

import flipsheet
from flipsheet import FlipsheetError, Frame, Library, Step, Texture

from support.files import soon
from support.pictures import noise, png
from support.reference import CENTRE, art, awkward_sheet, expected, wrong_pixels
from support.stages import only_on

POSES = {
    "as is": {},
    "flipped": {"flip_x": True},
    "turned": {"rotation": 90, "scale": (2, 2), "flip_y": True},
}
in_each_pose = pytest.mark.parametrize("pose", POSES.values(), ids=POSES)

KNIGHT = """
version = 1
image = "body.png"
grid.size = 8
pivot = [4, 8]
ms = 100

[animations.walk]
frames = [0, 1]
at.0.points.hand = [7, 3]
at.1.points.hand = [6, 2]
at.1.angles.hand = 90
at.1.depth.cape = 5

[animations.sit]
frames = [2]

[parts.hair]
depth = 2
options = { red = "red.png", grey = "grey.png" }
wear = "red"

[parts.cape]
depth = -1
options.long = "cape.toml"

[parts.weapon]
depth = 9
point = "hand"
options.axe = "axe.toml"

[palettes.rival]
"#a02020" = "#2040c0"
"""
CAPE = """
version = 1
image = "cape.png"
grid.size = 16
pivot = [9, 11]
animations.walk = { frames = [0, 1], at.1 = { events = "flap", boxes.cloth = [9, 0, 7, 4] } }
"""
AXE = """
version = 1
image = "axe.png"
grid.size = [10, 4]
pivot = [2, 1]
animations.held.frames = [0]
"""
RED, BLUE = (160, 32, 32, 255), (32, 64, 192, 255)


class Wardrobe:
    """The knight's files, and his pictures as Pillow alone puts them together."""

    def __init__(self, folder):
        self.folder = folder
        for seed, name in enumerate(["body", "red", "grey", "cape", "axe"]):
            self.paint(name, 10 * seed)
        for name, text in {"knight": KNIGHT, "cape": CAPE, "axe": AXE}.items():
            (folder / f"{name}.toml").write_text(text)
        self.path = folder / "knight.toml"

    def paint(self, name, seed):
        image = art(seed).crop((0, 0, 40 if name == "axe" else 48, 32))
        if name != "body":
            alpha = noise(image.size, seed + 2).getchannel("R")
            image.putalpha(alpha.point(lambda level: 255 * (level > 128)))
        image.paste(RED, (2, 2, 5, 4))
        image.save(self.folder / f"{name}.png")

    def step(self, index, *names):
        """Those images at a step of "walk", bottom first, about a pivot at 32, 32."""
        whole = Image.new("RGBA", (64, 64))
        for name in names:
            with Image.open(self.folder / f"{name}.png") as file:
                image, layer = file.convert("RGBA"), Image.new("RGBA", whole.size)
            if name == "axe":
                x, y = [(35, 27), (34, 26)][index]
                layer.paste(image.crop((0, 0, 10, 4)), (x - 2, y - 1))
                layer = layer.rotate(-90 * index, center=(x, y))
            else:
                side, corner = (16, (23, 21)) if name == "cape" else (8, (28, 24))
                layer.paste(image.crop((side * index, 0, side * index + side, side)), corner)
            whole.alpha_composite(layer)
        return step_of(whole)


def step_of(image, pivot=(32, 32)):
    frame = Frame("", Texture("", png(image)), (0, 0, *image.size), image.size)
    return Step(frame, 1, pivot=pivot)


def repainted(step, change):
    image = flipsheet.images.frame_image(step.frame)
    image.putdata([change(image.getpixel((x, y))) for y in range(64) for x in range(64)])
    return step_of(image)


def shows(stage, step, tolerance=0, **pose):
    return wrong_pixels(stage.shoot(), expected(step, **pose), tolerance) == 0


@pytest.fixture
def knight(tmp_path):
    return Wardrobe(tmp_path)


def in_full_dress(stage, sheet, **pose):
    sprite = stage.pose(stage.add(sheet), CENTRE, **pose)
    sprite.wear("cape", "long")
    sprite.wear("weapon", "axe")
    return sprite


@in_each_pose
def test_parts_by_depth_and_on_turned_points_and_after_a_reload(stage, knight, pose):
    library = Library(knight.path)
    sprite = in_full_dress(stage, library, **pose)
    assert shows(stage, knight.step(0, "cape", "body", "red", "axe"), **pose)
    sprite.animate(0.1)
    assert shows(stage, knight.step(1, "body", "red", "cape", "axe"), **pose)
    for seed, name in enumerate(["axe", "red"]):
        knight.paint(name, 77 + seed)
        assert soon(library)
        assert shows(stage, knight.step(1, "body", "red", "cape", "axe"), **pose)


def test_a_sprite_starts_with_the_slots_wear_and_changes_in_mid_step(stage, knight):
    sprite = stage.pose(stage.add(flipsheet.load(knight.path)), CENTRE)
    player = sprite.player
    assert shows(stage, knight.step(0, "body", "red"))
    sprite.animate(0.15)
    for what, names in [("grey", ["grey"]), (None, [])]:
        sprite.wear("hair", what)
        assert shows(stage, knight.step(1, "body", *names))
    sprite.wear("new slot", flipsheet.load(knight.folder / "cape.toml"))
    assert shows(stage, knight.step(1, "body", "cape"))
    assert (sprite.player, player.time) == (player, 0.15)


def test_a_wrong_option_is_refused_and_changes_nothing(stage, knight):
    sprite = stage.pose(stage.add(flipsheet.load(knight.path)), CENTRE)
    with pytest.raises(FlipsheetError, match="grey"):
        sprite.wear("hair", "gray")
    sprite.wear("weapon", "axe")
    assert shows(stage, knight.step(0, "body", "red", "axe"))


def test_a_parts_marks_and_boxes_are_the_sprites(stage, knight):
    sprite = in_full_dress(stage, flipsheet.load(knight.path), flip_x=True)
    assert [event.name for event in sprite.animate(0.1)] == ["flap"]
    assert sprite.boxes("cloth") == ((*stage.world(53, 43 if stage.y_up else 39), 7, 4),)


def test_a_layer_follows_a_body_that_changes_its_clothes(stage, knight):
    body = stage.pose(stage.add(flipsheet.load(knight.path)), CENTRE)
    stage.pose(stage.add(flipsheet.load(knight.folder / "cape.toml"), follow=body.player), CENTRE)
    body.wear("hair", "grey")
    body.animate(0.1)
    assert shows(stage, knight.step(1, "body", "grey", "cape"))


def test_a_layer_can_be_dressed(stage, knight):
    player = flipsheet.Player(flipsheet.load(knight.folder / "cape.toml"))
    layer = stage.pose(stage.add(flipsheet.load(knight.path), follow=player), CENTRE)
    layer.wear("hair", "grey")
    player.update(0.1)
    assert shows(stage, knight.step(1, "body", "grey"))


@in_each_pose
def test_a_palette_keeps_the_place_and_the_outfit_and_follows_a_reload(stage, knight, pose):
    library = Library(knight.path)
    sprite = stage.pose(stage.add(library), CENTRE, **pose)
    sprite.wear("hair", "grey")
    sprite.use(library.with_palette("rival"))
    for seed in (50, 60):
        swapped = repainted(knight.step(0, "body", "grey"), lambda c: BLUE if c == RED else c)
        assert shows(stage, swapped, **pose)
        knight.paint("body", seed)
        assert soon(library)


def test_use_leaves_off_an_option_that_the_new_sheet_lacks(stage, knight):
    sprite = in_full_dress(stage, flipsheet.load(knight.path))
    sprite.animate(0.1)
    sprite.use(flipsheet.load(knight.folder / "cape.toml"))
    assert shows(stage, knight.step(1, "cape"))


@in_each_pose
def test_a_flash_colours_the_whole_through_steps_and_reloads(stage, knight, pose):
    library = Library(knight.path)
    sprite = in_full_dress(stage, library, **pose)
    sprite.flash((255, 200, 7), 0.15)
    sprite.animate(0.1)
    knight.paint("cape", 5)
    assert soon(library)
    whole = knight.step(1, "body", "red", "cape", "axe")
    assert shows(stage, repainted(whole, lambda color: (255, 200, 7, color[3])), **pose)
    sprite.animate(0.05)
    assert shows(stage, whole, **pose)


def test_a_flash_keeps_alpha_outranks_the_tint_and_is_counted_while_paused(stage):
    image = noise((64, 64))
    image.putalpha(ImageOps.mirror(image).getchannel("G"))
    sheet = awkward_sheet(image=image)
    sprite = stage.pose(stage.add(sheet), CENTRE, tint=(9, 90, 200), opacity=200)
    step = sprite.player.step
    white = Image.new("RGBA", image.size, "white")
    white.putalpha(image.getchannel("A"))
    flashing = replace(step, frame=replace(step.frame, texture=Texture("", png(white))))
    sprite.player.paused = True
    sprite.flash("white", 0.1)
    sprite.tint = (200, 90, 9)
    for _ in range(6):
        assert shows(stage, flashing, 2, opacity=200)
        sprite.animate(1 / 60)
    assert shows(stage, step, 2, tint=(200, 90, 9), opacity=200)


@only_on("pyglet", "arcade")
def test_the_engines_own_colour_waits_for_the_flash(stage):
    sprite = stage.pose(stage.add(awkward_sheet()), CENTRE, color=(1, 2, 3, 255))
    sprite.flash("white", 1)
    flashing = stage.shoot()
    assert sprite.color == (1, 2, 3, 255)
    for color in [(255, 255, 255), (255, 0, 255)]:
        sprite.color = color
        assert wrong_pixels(stage.shoot(), flashing) == 0
    sprite.flash("white", 0)
    assert shows(stage, sprite.player.step, tint=(255, 0, 255))


@pytest.mark.parametrize(("color", "seconds"), [("whyte", 1), ("red", -1), ((1, 2), 1)])
def test_a_bad_flash_is_refused(stage, color, seconds):
    sprite = stage.pose(stage.add(awkward_sheet()), CENTRE)
    with pytest.raises(ValueError):
        sprite.flash(color, seconds)
    sprite.animate(0.01)
    assert shows(stage, sprite.player.step)


@pytest.mark.parametrize("flip_x", [False, True])
def test_point_angle_holds_another_sprite_as_a_part_is_held(stage, knight, flip_x):
    pose = {"flip_x": flip_x, "rotation": 90}
    body = stage.pose(stage.add(flipsheet.load(knight.path)), CENTRE, **pose)
    assert body.point_angle("hand") == 90
    body.animate(0.1)
    axe = stage.add(flipsheet.load(knight.folder / "axe.toml"))
    stage.move(axe, *body.point("hand"))
    stage.pose(axe, flip_x=flip_x, rotation=body.point_angle("hand"))
    assert shows(stage, knight.step(1, "body", "red", "axe"), **pose)
    assert body.point_angle("foot") is None


@only_on("pygame", "pyglet", "arcade")
def test_a_crowd_can_be_dressed(stage, knight):
    crowd = flipsheet.Crowd(flipsheet.load(knight.path).with_parts({"weapon": "axe"}))
    crowd.spawn(1)
    crowd.position = stage.world(*CENTRE)
    crowd.update(0.1)
    screen = stage.shoot(stage.module.CrowdRenderer(crowd))
    assert wrong_pixels(screen, expected(knight.step(1, "body", "red", "axe"))) == 0
