"""What happens to one source of a Library, or on one thread, leaves the others alone."""

import logging
import plistlib
import sys
import threading

import pytest

import flipsheet
from flipsheet import Library, Player
from flipsheet.images import frame_image

from support.files import atlas, soon, toml, write
from support.pictures import noise


def plist(path, table):
    return write(path, plistlib.dumps(table).decode())


def listing(**animations):
    return {"animations": {n: {"frames": list(f), "delay": 0.1} for n, f in animations.items()}}


def hero(path, frames=0):
    return write(path, toml(f"[animations.idle]\nframes = {frames}"))


def test_a_refused_atlas_does_not_hold_up_an_edit_of_another_file(tmp_path):
    lamp = plist(tmp_path / "lamp.plist", atlas("glow_1", "glow_2"))
    shine = plist(tmp_path / "shine.plist", listing(shine=["glow_1"]))
    library = Library(lamp, shine, hero(tmp_path / "hero.toml"))
    plist(lamp, atlas("light_1", "light_2"))
    assert not library.reload()
    hero(tmp_path / "hero.toml", 3)
    assert library.reload()
    assert library.animations["idle"].steps[0].frame.name == "hero_3"
    assert {each.path for each in library.warnings} == {str(shine)}


@pytest.mark.parametrize("both_saved", [False, True])
def test_a_list_may_begin_to_animate_another_atlas(tmp_path, both_saved):
    lamp = plist(tmp_path / "lamp.plist", atlas("glow_1", "glow_2"))
    fire = plist(tmp_path / "fire.plist", atlas("burn_1", "burn_2"))
    shine = plist(tmp_path / "shine.plist", listing(shine=["glow_1"]))
    library = Library(lamp, fire, shine)
    plist(shine, listing(shine=["glow_1"], blaze=["burn_2"]))
    if both_saved:
        plist(fire, atlas("burn_2", "burn_1"))
    assert soon(library)
    assert (list(library.animations), library.warnings) == (["blaze", "shine"], ())


def test_an_atlas_that_gains_a_later_ones_names_plays_its_own_frames(tmp_path):
    knight = plist(tmp_path / "knight.plist", atlas("idle_1", "idle_2"))
    library = Library(knight, plist(tmp_path / "orc.plist", atlas("walk_1", "walk_2")))
    plist(knight, atlas("idle_1", "idle_2", "walk_1", "walk_2"))
    assert library.reload()
    walk = library[knight].animations["walk"]
    assert [step.frame for step in walk.steps] == [*library[knight].frames.values()][2:]


@pytest.mark.parametrize("order", [1, -1])
def test_a_numbered_namesake_does_not_fail_a_strict_load(tmp_path, order):
    props = plist(tmp_path / "props.plist", atlas("idle_1", "idle_2"))
    knight, orc = hero(tmp_path / "knight.toml"), hero(tmp_path / "orc.toml", 1)
    sheet = flipsheet.load(*[props, knight][::order], strict=True)
    assert sheet.animations["idle"].source == str(knight)
    warnings = flipsheet.load(knight, props, orc).warnings
    assert [each.path for each in warnings if each.animation == "idle"] == [str(orc)]


def test_a_dictionary_may_be_used_again_for_another_source(tmp_path):
    lamp = plist(tmp_path / "lamp.plist", atlas("glow_1", "glow_2"))
    library, table = Library(lamp), listing(shine=["glow_1"])
    key = library.add(table)
    table["animations"]["shine"]["frames"][0] = "glow_2"
    noise((16, 16), 9).save(tmp_path / "lamp.png")
    assert library.reload()
    assert library[key].animations["shine"].steps[0].frame is library.frames["glow_1"]


def test_a_folder_of_skins_is_followed_when_it_gains_an_image(tmp_path, caplog):
    library = Library(hero(tmp_path / "knight.toml"), plist(tmp_path / "fx.plist", atlas("fx_1")))
    (tmp_path / "red").mkdir()
    noise((16, 16), 5).save(tmp_path / "red" / "knight.png")
    with caplog.at_level(logging.WARNING, "flipsheet"):
        skin = library.with_image(tmp_path / "red")
    assert 'there is no "fx.png" here' in caplog.text
    noise((16, 16), 6).save(tmp_path / "red" / "fx.png")
    assert library.reload()
    assert frame_image(skin.frames["fx_1"]) == noise((16, 16), 6).crop((0, 0, 4, 4))
    assert skin.warnings == ()


def test_threads_may_make_players_and_skins_while_the_game_reloads(tmp_path):
    path = hero(tmp_path / "hero.toml")
    library, done = Library(path), threading.Event()
    skin = library[path].with_palette({"#000000": "#ffffff"})
    early = [Player(each) for each in (library, skin) for _ in range(300)]

    def spawn():
        made = []
        while not done.is_set():
            made = [*made[-20:], Player(library), Player(skin)]

    interval, loader = sys.getswitchinterval(), threading.Thread(target=spawn)
    sys.setswitchinterval(1e-5)
    loader.start()
    try:
        for frame in range(1, 16):
            hero(path, frame)
            assert library.reload()
            assert {player.frame.name for player in early} == {f"hero_{frame}"}
    finally:
        done.set()
        loader.join()
        sys.setswitchinterval(interval)
