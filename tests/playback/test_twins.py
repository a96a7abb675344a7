"""Copies, pickles and snapshots, and following a Library."""

import copy
import gc
import pickle
import weakref

import pytest

import flipsheet
from flipsheet import Animation, Crowd, FlipsheetError, Player
from flipsheet.playback.layers import crossed_steps
from flipsheet.playback.player import use_sheet

from support.playback import Edited, cell, write_character
from support.sheets import animation, sheet_of, steps, watch

TEXT = '[animations.run]\nframes = "0-3"\n[animations.jump]\nframes = "4-5"\nloop = false\n'


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


twins = pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, pickled])


class Hero(Player):
    pass


class Army(Crowd):
    pass


@pytest.fixture
def art(tmp_path):
    return flipsheet.Library(write_character(tmp_path, TEXT))


@twins
def test_a_players_twin_is_independent_and_only_a_pickle_stops_following(art, tmp_path, twin_of):
    player = Player(art)
    player.update(0.25)
    twin = twin_of(player)
    assert [cell(step) for step in crossed_steps(twin)] == ["0", "1"]
    twin.play("jump")
    assert (player.animation, player.time) == ("run", 0.25)
    art.add(write_character(tmp_path, TEXT.replace("4-5", "14-15")))
    assert cell(twin) == ("4" if twin_of is pickled else "14")


@twins
def test_a_crowds_twin_is_independent_and_keeps_its_state_through_spawn(art, tmp_path, twin_of):
    crowd = Crowd(art)
    crowd.spawn(3)
    twin = twin_of(crowd)
    twin.position[:] = 5
    twin.play(0, "jump")
    twin.face(1, -1)
    twin.update(0.15)
    twin.spawn(1)
    assert (twin.position[0, 0], twin[0].time, twin[1].step.flip_x) == (5, 0.15, True)
    assert (len(crowd), crowd.position[0, 0], crowd[0].animation, crowd[0].time) == (3, 0, "run", 0)
    art.add(write_character(tmp_path, TEXT.replace("4-5", "14-15")))
    assert cell(twin[0]) == ("5" if twin_of is pickled else "15")


@twins
@pytest.mark.parametrize("kind", [Hero, Army])
def test_a_subclass_keeps_its_attributes(art, twin_of, kind):
    original = kind(art)
    original.bag = ["axe"]
    twin = twin_of(original)
    assert (type(twin), twin.bag) == (kind, ["axe"])
    assert (twin.bag is original.bag) == (twin_of is copy.copy)


def test_copied_with_its_library_a_player_follows_the_copy(art, tmp_path):
    art_twin, twin = copy.deepcopy((art, Player(art)))
    art_twin.add(write_character(tmp_path, TEXT.replace("0-3", "10-13")))
    assert cell(twin) == "10"


def test_finished_stays_finished_through_a_snapshot_and_a_reload():
    art = Edited(sheet_of(animation("blink", "AB", repeat=3)))
    player, crowd, restored = Player(art), Crowd(art), Player(art)
    player.play("blink", loop=False)
    crowd.play(crowd.spawn(1), "blink", loop=False)
    player.update(1), crowd.update(1)
    player.play("blink"), crowd.play(0, "blink")
    restored.restore(player.snapshot())
    art.replace(animation("blink", "CD", repeat=3))
    assert player.finished and restored.finished and crowd[0].finished


def test_a_snapshot_of_an_animation_that_grew_after_its_end_is_no_tick_off():
    art = Edited(sheet_of(animation("die", "AB", repeat=1)))
    player, restored = Player(art), Player(art)
    player.update(1)
    art.replace(animation("die", "ABCDE", repeat=1))
    restored.restore(player.snapshot())
    assert watch(restored, 3) == watch(player, 3) == "BDE"


def test_reversing_on_a_step_that_a_reload_left_with_no_length():
    art = Edited(sheet_of(animation("run", "AB")))
    player, crowd = Player(art), Crowd(art)
    crowd.spawn(1)
    player.update(0.35), crowd.update(0.35)
    art.replace(Animation("run", steps("AB", 0) + steps("C")))
    player.play("run", reverse=True), crowd.play(0, "run", reverse=True)
    player.update(0), crowd.update(0)
    assert player.frame.name == crowd[0].frame.name == "C"


def test_keeping_the_phase_at_the_very_end_of_a_cycle():
    art = Edited(sheet_of(animation("run", "AB", repeat=1), animation("swim", "CD")))
    player, crowd = Player(art), Crowd(art)
    crowd.spawn(1)
    player.update(1), crowd.update(1)
    art.replace(animation("run", "AB"))
    player.play("swim", keep_phase=True), crowd.play(0, "swim", keep_phase=True)
    assert player.frame.name == crowd[0].frame.name == "C"


def test_a_snapshot_without_the_rules_keys_restores_their_defaults(art):
    player = Player(art)
    plain = player.snapshot()
    player.face(-1)
    player.prefer("run")
    player.trigger("jump")
    player.restore(plain)
    assert (player.facing, player.snapshot()) == ("right", plain)


@pytest.mark.parametrize(
    "damage",
    [
        {"heading": "x"},
        {"facing": "sideways"},
        {"waiting": {"name": "run"}},
        {"preferred": []},
        {"destination": 3},
    ],
)
def test_damaged_rules_in_a_snapshot_are_refused(art, damage):
    player = Player(art)
    player.face(-1)
    with pytest.raises(FlipsheetError, match="damaged"):
        player.restore(player.snapshot() | damage)


def test_what_is_only_added_to_a_library_can_be_played_at_once(art, tmp_path):
    player, crowd = Player(art), Crowd(art)
    crowd.spawn(1)
    more = '[animations]\nwave = { frames = "8", next = "bow" }\nbow = { frames = "9" }'
    art.add(write_character(tmp_path, more, "more.toml"))
    player.trigger("wave"), crowd.play(0, "wave")
    player.update(0.1), crowd.update(0.1)
    assert player.animation == crowd[0].animation == "bow"


def test_use_sheet_keeps_the_place_and_follows_only_the_new_sheet():
    old, new = (Edited(sheet_of(animation("run", each))) for each in ("AB", "CD"))
    player = Player(old)
    player.update(0.15)
    use_sheet(player, new)
    old.replace(animation("run", "EF"))
    assert (player.frame.name, player.time) == ("D", 0.15)
    new.replace(animation("run", "GH"))
    assert player.frame.name == "H"


def test_a_replaced_texture_is_freed_without_the_collector(art, tmp_path):
    player, crowd = Player(art), Crowd(art)
    player.face(-1), player.prefer("run"), player.trigger("jump")
    crowd.face(crowd.spawn(1), -1)
    texture = weakref.ref(player.frame.texture)
    (tmp_path / "other.png").write_bytes((tmp_path / "grid.png").read_bytes())
    path = tmp_path / "hero.toml"
    path.write_text(path.read_text().replace("grid.png", "other.png"))
    gc.disable()
    try:
        art.add(path)
        assert texture() is None
    finally:
        gc.enable()
