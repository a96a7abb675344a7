"""A copied or pickled sprite is an independent twin, or the error says what to do instead."""

import copy
import pickle

import pytest

import flipsheet
from flipsheet import Library

from support.pictures import png
from support.reference import CENTRE, art, awkward_sheet, expected, wrong_pixels
from support.stages import only_on


def pickled(value):
    return pickle.loads(pickle.dumps(value))


each_way = pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, pickled])
HERO = """
version = 1
image = "hero.png"
grid.size = 8
animations.walk = { frames = "0-5", ms = 100, at.1.events = "step" }
parts.hair = { options = { red = "red.png", grey = "grey.png" } }
"""


def alone(stage, sprite):
    stage.sprites = [sprite]
    return stage.shoot()


@only_on("pygame")
@each_way
@pytest.mark.parametrize("load", [flipsheet.load, Library])
def test_a_twin_goes_on_as_the_original_would(stage, tmp_path, twin_of, load):
    for seed, name in enumerate(["hero", "red", "grey"]):
        (tmp_path / f"{name}.png").write_bytes(png(art(3 * seed)))
    (tmp_path / "hero.toml").write_text(HERO)
    pose = {"scale": (3, 2), "rotation": 20, "flip_x": True, "tint": "pink", "health": 3}
    sprite = stage.pose(stage.add(load(tmp_path / "hero.toml")), (60.25, 50), **pose)
    sprite.wear("hair", "red")
    sprite.flash("white", 0.2)
    sprite.animate(0.15)
    twin = twin_of(sprite)
    assert (twin.position, twin.health, twin.events[0].name) == ((60.25, 50), 3, "step")

    def go_on(one):
        screens = [alone(stage, one)]
        for seconds in (0.04, 0.01, 0.3):
            one.animate(seconds)
            one.rect.x += 2
            screens.append(alone(stage, one))
        one.wear("hair", "grey")
        one.flip_x = False
        return [*screens, alone(stage, one)]

    assert go_on(twin) == go_on(sprite)


@only_on("pygame")
@each_way
def test_killing_a_twin_leaves_the_original_in_its_group(stage, twin_of):
    group = stage.pygame.sprite.Group()
    sprite = stage.add(awkward_sheet(), groups=group)
    twin_of(sprite).kill()
    assert (group.sprites(), sprite.groups()) == ([sprite], [group])


@only_on("pygame")
@pytest.mark.parametrize("twin_of", [copy.deepcopy, pickled])
def test_a_group_with_a_body_and_its_layer_stays_linked(stage, twin_of):
    group, coat = stage.pygame.sprite.Group(), awkward_sheet(6)
    body = stage.add(awkward_sheet(), "all", group)
    layer = stage.pose(stage.add(coat, groups=[group], follow=body.player), CENTRE)
    twin_layer, twin_body, twin_group = twin_of([layer, body, group])
    twin_body.animate(0.1)
    first, second, *_ = coat.animations["all"].steps
    assert wrong_pixels(alone(stage, twin_layer), expected(second)) == 0
    assert wrong_pixels(alone(stage, layer), expected(first)) == 0
    twin_body.kill()
    assert twin_group.sprites() == [twin_layer]


@only_on("pyglet", "arcade", "sfml")
@each_way
def test_a_sprite_on_the_graphics_card_says_to_use_a_snapshot(stage, twin_of):
    with pytest.raises(TypeError, match=r"player\.snapshot"):
        twin_of(stage.add(awkward_sheet()))
