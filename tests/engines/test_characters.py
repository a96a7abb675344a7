"""Facings and rules reach the screen, and what sprites gained leaves a game's own names alone."""

from dataclasses import replace

import pytest

import flipsheet
from flipsheet import Crowd, Library

from support.pictures import png
from support.reference import CENTRE, art, expected, wrong_pixels
from support.sheets import sheet_of
from support.stages import only_on

KNIGHT = """
version = 1
image = "knight.png"
grid.size = 8
pivot = [3, 8]
ms = 100

[animations]
idle.frames = [0]
rise.frames = [1]
fall.frames = [2]
land = { frames = [3], after = "fall", before = ["idle", "run"] }
run = { frames = [4, 5], points.hand = [7, 2], angles.hand = 30, boxes.hurt = [4, 0, 3, 8] }
attack = { frames = [6, 7], at.last.on.attack = "attack2" }
attack2.frames = [8]
hurt = { frames = [9], priority = 1 }
death = { frames = [10], final = true }
walk = { facings = ["up", "right", "down"], row = 1, frames = [0] }

[parts.weapon]
point = "hand"
options.axe = "axe.png"
"""


@pytest.fixture
def knight(tmp_path):
    (tmp_path / "knight.png").write_bytes(png(art()))
    (tmp_path / "axe.png").write_bytes(png(art(3).crop((0, 0, 5, 2))))
    (tmp_path / "knight.toml").write_text(KNIGHT)
    return tmp_path / "knight.toml"


def drawn(sheet, name, facing=None):
    animation = sheet.animations[name]
    return (animation.facings[facing] if facing else animation).steps[0]


def test_face_takes_the_engines_y(stage, knight):
    sheet = flipsheet.load(knight)
    sprite = stage.pose(stage.add(sheet, "walk"), CENTRE)
    for facing, dy in [("up", -1), ("down", 1)]:
        sprite.face(0, -dy if stage.y_up else dy)
        assert wrong_pixels(stage.shoot(), expected(drawn(sheet, "walk", facing))) == 0
    sprite.face("up")
    assert sprite.player.facing == "up"


@pytest.mark.parametrize("flip_x", [False, True])
def test_a_mirrored_facing_is_mirrored_again_by_the_sprite(stage, knight, flip_x):
    sheet = flipsheet.load(knight)
    sprite = stage.pose(stage.add(sheet, "run"), CENTRE, flip_x=flip_x)
    sprite.face(-1)
    side = 1 if flip_x else -1
    assert wrong_pixels(stage.shoot(), expected(drawn(sheet, "run"), flip_x=not flip_x)) == 0
    assert sprite.point("hand") == stage.world(60 + 4 * side, 44)
    assert sprite.point_angle("hand") == 30 * side
    assert sprite.boxes("hurt")[0].x == (61 if flip_x else 56)
    assert sprite.flip_x == flip_x


def test_a_layer_turns_with_the_body(stage, knight):
    player = flipsheet.Player(flipsheet.load(knight), "walk")
    coat = flipsheet.load(knight).with_image(png(art(8)))
    stage.pose(stage.add(coat, follow=player), CENTRE)
    player.face("left")
    assert wrong_pixels(stage.shoot(), expected(drawn(coat, "walk", "right"), flip_x=True)) == 0


@only_on("pygame", "pyglet", "arcade")
def test_members_of_a_crowd_face_their_own_ways(stage, knight):
    sheet = flipsheet.load(knight)
    crowd = Crowd(sheet)
    ids, renderer = crowd.spawn(4, "walk"), stage.module.CrowdRenderer(crowd)
    stage.shoot(renderer)
    crowd.flip_x[3] = True
    reference = expected()
    for member, facing in zip(ids.tolist(), ["up", "right", "left", "left"], strict=True):
        place = (20 + 20 * member, 40)
        crowd.face(member, facing)
        crowd.position[member] = stage.world(*place)
        step = drawn(sheet, "walk", facing.replace("left", "right"))
        reference = expected(step, over=reference, position=place, flip_x=member == 2)
    assert wrong_pixels(stage.shoot(renderer), reference) == 0


def test_a_platformers_whole_tick(stage, knight):
    art = Library(knight)
    hero = stage.add(art)
    hero.wear("weapon", "axe")

    def tick(seconds, dx=0, dy=0, airborne=False, attack_pressed=False, was_hit=False, health=1):
        art.reload()
        hero.face(dx)
        hero.prefer("rise" if dy < 0 else "fall" if airborne else "run" if dx else "idle")
        if attack_pressed:
            hero.trigger("attack")
        if was_hit:
            hero.trigger("hurt" if health else "death")
            hero.flash("white", 0.1)
        hero.animate(seconds)
        return hero.player.animation

    stage.pose(hero, CENTRE)
    assert tick(0.06, dx=-1) == "run"
    assert wrong_pixels(stage.shoot(), expected(drawn(art, "run"), flip_x=True)) in range(1, 20)
    assert [tick(0.06, dy=-1), tick(0.06, airborne=True)] == ["rise", "fall"]
    assert [tick(0.06), tick(0.06)] == ["land", "idle"]
    assert [tick(0.06, attack_pressed=True) for _ in range(2)] == ["attack", "attack2"]
    assert tick(0.06, was_hit=True) == "hurt"
    assert {color for _, color in stage.shoot().getcolors()} == {(255, 255, 255), (20, 40, 60)}
    assert [tick(0.06, was_hit=True, health=0), tick(9, dx=1)] == ["death", "death"]
    assert wrong_pixels(stage.shoot(), expected(drawn(art, "death"), flip_x=True)) == 0


def test_trigger_says_whether_it_began_and_can_loop(stage, knight):
    sprite = stage.add(flipsheet.load(knight))
    sprite.prefer("idle")
    assert (sprite.trigger("hurt", loop=True), sprite.trigger("attack")) == (True, False)
    sprite.animate(5)
    assert sprite.player.animation == "hurt"


def test_a_games_own_attributes_may_have_the_names_of_our_methods(stage, knight):
    names = ["face", "facing", "flash", "point_angle", "prefer", "state", "trigger", "use", "wear"]
    names += [f"_{name}" for name in [*names, "outfit", "sheet", "show", "spin", "turn"]]

    class Hero(stage.module.AnimatedSprite):
        def __init__(self, sheet):
            vars(self).update(dict.fromkeys(names, "the game's"))
            super().__init__(sheet)

    hero = Hero(flipsheet.load(knight))
    stage.module.AnimatedSprite.flash(hero, "red", 0.1)
    hero.play("run")
    hero.flip_x, hero.rotation = True, 30
    hero.animate(0.1)
    assert {getattr(hero, name) for name in names} == {"the game's"}


def test_an_effect_removes_itself_when_it_finishes(stage, knight):
    sheet = flipsheet.load(knight)
    once = sheet_of(replace(sheet.animations["run"], repeat=1))
    effect = stage.pose(stage.add(once, remove_when_finished=True), CENTRE)
    group = stage.pygame.sprite.Group(effect) if stage.name == "pygame" else None
    effect.animate(0.19)
    assert wrong_pixels(stage.shoot(), expected(effect.player.step)) == 0
    assert [event.kind for event in effect.animate(0.01)] == ["finished"]
    effect.animate(0.1)
    if group is not None:
        stage.sprites = group.sprites()
    assert wrong_pixels(stage.shoot(), expected()) == 0
