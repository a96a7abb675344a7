import gc
import os
import time
import tracemalloc
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flipsheet import Crowd, Library, Player
from flipsheet.images import frame_image

from support.files import sfml, toml, write
from support.pictures import noise, png
from support.playback import state


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "hero.txt", sfml("walk", 4, 100, "loop") + sfml("jump", row=1))


def corner_of(seed):
    return noise((16, 16), seed).crop((0, 0, 4, 4))


def test_nothing_changes_until_the_content_does(path):
    library = Library(path)
    path.write_bytes(path.read_bytes())
    assert [library.reload(), library.reload()] == [False, False]


def test_a_player_keeps_its_step_and_the_time_into_it(path):
    library = Library(path)
    player = Player(library)
    player.update(0.05)
    path.write_text(sfml("walk", 4, 1000, "loop"))
    assert [library.reload(), library.reload()] == [True, False]
    player.update(0.949)
    assert player.frame.name == "walk_0"
    player.update(0.001)
    assert player.frame.name == "walk_1"


def test_a_place_past_the_new_end_is_clamped_even_while_paused(path):
    library = Library(path)
    player = Player(library[path])
    player.update(0.39)
    player.paused = True
    path.write_text(sfml("walk", 2, 50, "loop"))
    library.reload()
    assert player.frame is library.frames["walk_1"]


def test_an_edit_that_keeps_size_and_time_is_seen(path):
    library, before = Library(path), path.stat()
    path.write_text(path.read_text().replace("100", "200"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert library.reload()


def test_images_are_followed_and_unchanged_ones_are_kept(path):
    library = Library(path)
    player = Player(library)
    texture = player.frame.texture
    path.write_text(sfml())
    assert library.reload()
    assert player.frame.texture is texture
    noise((16, 16), 1).save(path.with_suffix(".png"))
    assert library.reload()
    assert frame_image(player.frame) == corner_of(1)


def test_pulled_in_files_are_followed_however_many(tmp_path):
    inserts = "".join(f'@insert "{number}.dab"\n' for number in range(20))
    for number in range(20):
        (tmp_path / f"{number}.dab").write_text("Frequency = 10")
    body = 'RessourceFile = "hero.png" InitialAnimation = "a" [Clip Size = 4, 4]\n'
    body += "[Animations [a Frame = 1 Position = 0, 0]]\n"
    library = Library(write(tmp_path / "hero.dab", body + inserts))
    library.reload()
    (tmp_path / "19.dab").write_text("Frequency = 2")
    time.sleep(0.25)
    assert library.reload()
    assert library.animations["a"].cycle[0].duration == 0.5


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        (".txt", lambda file: file.write_text("animation walk\nframe-size 4")),
        (".txt", lambda file: file.write_text("")),
        (".txt", lambda file: file.unlink()),
        (".png", lambda file: file.write_bytes(png(noise((16, 16), 9))[:200])),
        (".png", lambda file: file.unlink()),
    ],
)
def test_a_bad_save_is_one_warning_until_a_good_one(path, caplog, suffix, damage):
    library = Library(path)
    player, file = Player(library), path.with_suffix(suffix)
    good = file.read_bytes()
    damage(file)
    assert not any(library.reload() for _ in range(5))
    assert frame_image(player.frame) == corner_of(0)
    assert caplog.messages == [str(each) for each in library.warnings]
    assert len(library.warnings) == len(library[path].warnings) == 1
    file.write_bytes(good)
    assert library.reload()
    assert library.warnings == library[path].warnings == ()


def test_a_briefly_absent_image_is_not_replaced_by_a_look_alike(tmp_path):
    noise((16, 16), 1).save(tmp_path / "art.png")
    library = Library(write(tmp_path / "hero.toml", toml("", "art.png")))
    (tmp_path / "art.png").unlink()
    assert not library.reload()
    assert frame_image(Player(library).frame) == corner_of(1)


def test_a_file_is_healed_by_a_change_to_another(tmp_path):
    first = write(tmp_path / "a.toml", toml("[animations.a]\nframes = 0"))
    second = write(tmp_path / "b.txt", sfml("b"))
    library = Library(first, second)
    first.write_text(toml("[animations.a]\nframes = 0\nnext = 'c'"))
    assert not library.reload()
    second.write_text(sfml("c"))
    assert library.reload()
    assert (library.animations["a"].next, library.warnings) == ("c", ())


def test_a_removed_animation_falls_back_on_the_initial_one(path):
    library = Library(path)
    player, crowd = Player(library, "jump"), Crowd(library)
    crowd.spawn(1, "jump")
    path.write_text(sfml())
    library.reload()
    assert player.animation == crowd[0].animation == "walk"
    assert [each.message for each in library.warnings] == [
        'animation "jump" is gone; playing "walk" instead'
    ]


def test_a_skin_follows_the_definition_and_its_own_image(path):
    library, red = Library(path), path.with_name("red.png")
    noise((16, 16), 1).save(red)
    skin = library.with_image(red)
    player = Player(skin)
    path.write_text(sfml("walk", 4, 500))
    library.reload()
    assert (player.step.duration, frame_image(player.frame)) == (0.5, corner_of(1))
    red.write_bytes(b"half")
    assert (library.reload(), [each.path for each in skin.warnings]) == (False, [str(red)])
    noise((16, 16), 2).save(red)
    assert (library.reload(), skin.warnings, frame_image(player.frame)) == (True, (), corner_of(2))


def test_memory_is_flat_over_a_thousand_reloads(path):
    library = Library(path)
    player, crowd = Player(library), Crowd(library)
    crowd.spawn(3)
    first = weakref.ref(player.frame.texture)

    def used_after(reloads):
        for number in reloads:
            path.with_suffix(".png").write_bytes(png(noise((16, 16), number)))
            assert library.reload()
            player.update(0.15)
            frame_image(player.frame)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    gc.disable()  # Pixels must go at once, and not wait for the collector.
    tracemalloc.start()
    try:
        path.with_suffix(".png").write_bytes(png(noise((16, 16), 1)))
        assert library.reload()
        assert first() is None
        early = used_after(range(2, 100))
        assert used_after(range(100, 1100)) - early < 50_000
    finally:
        tracemalloc.stop()
        gc.enable()


versions = st.builds(
    lambda name, count, ms, loop, rest: toml(
        f"[animations.other]\nframes = 9\n"
        f"[animations.{name}]\nframes = '0-{count}'\nms = {ms}\nat.0.events = 'x'\n{loop}\n{rest}"
    ),
    st.sampled_from(["a", "a", "a", "b"]),
    st.integers(1, 3),
    st.sampled_from([10, 30]),
    st.sampled_from(["", "loop = false", "repeat = 2", "loop = '1-1'"]),
    st.sampled_from(["", "next = 'other'", "restore = true"]),
)


@settings(max_examples=60)
@given(versions, versions, st.booleans(), st.booleans())
def test_a_crowd_reloads_as_players_do(tmp_path_factory, before, after, reverse, finish):
    path = write(tmp_path_factory.mktemp("reload") / "hero.toml", before)
    library = Library(path)
    name, times = list(library.animations)[1], [0, 0.005, 0.025, 0.07, 1]
    crowd, players = Crowd(library), [Player(library) for _ in times]
    ids = crowd.spawn(len(times))
    crowd.play(ids, name, reverse=reverse)
    crowd.finish(ids[:finish])
    crowd.seek(ids, times)
    for player, seconds in zip(players, times, strict=True):
        player.play(name, reverse=reverse)
        if finish and not seconds:
            player.finish()
        player.seek(seconds)
    path.write_text(after)
    library.reload()
    for seconds in (0, 0.004, 0.05):
        assert [state(crowd[member]) for member in ids] == list(map(state, players))
        events = [(n, event) for n, each in enumerate(players) for event in each.update(seconds)]
        assert list(crowd.update(seconds)) == events
