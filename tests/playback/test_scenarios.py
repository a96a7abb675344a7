"""Faults that other engines' players have had. Frames last 100 ms unless a test says otherwise."""

from flipsheet import Player

from support.sheets import animation, sheet_of, watch


def playing(cycle, **options):
    return Player(sheet_of(animation("it", cycle, **options)))


def names(events):
    return [event.name for event in events]


def test_the_last_frame_gets_its_full_time():
    player = playing("ABC", repeat=1)
    player.update(0.299)
    assert (player.frame.name, player.finished) == ("C", False)
    player.update(0.001)
    assert (player.frame.name, player.finished) == ("C", True)


def test_lag_does_not_leave_a_one_shot_short_of_its_end():
    player = playing("ABCD", repeat=1)
    player.update(1)
    assert (player.frame.name, player.finished) == ("D", True)


def test_lag_does_not_repeat_the_end_event():
    player = playing("ABCD", repeat=1, ms=1)
    assert names([*player.update(0.05), *player.update(0.05)]) == ["finished"]


def test_skipped_frames_keep_their_events():
    player = playing("AbCd")
    assert names(player.update(0.55)) == ["b", "d", "looped", "b"]
    assert player.frame.name == "B"


def test_spare_time_is_not_dropped():
    player = playing("ABCDE" * 6, ms=1000 / 30)
    assert names(event for _ in range(625) for event in player.update(0.016)) == ["looped"] * 10


def test_an_exact_boundary_shows_the_later_frame():
    player = playing("ABCD")
    player.seek(0.2)
    assert player.frame.name == "C"
    player.update(0)
    assert player.frame.name == "C"


def test_a_restart_on_the_end_event_gives_the_first_frame_its_full_time():
    player = playing("ABC", repeat=1)
    for _ in player.update(0.35):
        player.play("it", restart=True)
    player.update(0.099)
    assert player.frame.name == "A"
    player.update(0.001)
    assert player.frame.name == "B"


def test_starting_another_animation_does_not_end_the_first_again():
    player = Player(sheet_of(animation("ab", "AB", repeat=1), animation("xy", "XY")))
    assert names(player.update(0.2)) == ["finished"]
    player.play("xy")
    assert names(player.update(0.1)) == []


def test_a_first_frames_event_fires_once_when_both_are_at_their_start():
    player = Player(sheet_of(animation("idle", "AB"), animation("attack", "xY")))
    player.play("attack")
    assert names([*player.update(0.01), *player.update(0.01)]) == ["x"]


def test_seeking_while_paused_shows_at_once_and_stays():
    player = playing("ABCD")
    player.paused = True
    player.seek(0.25)
    assert watch(player, 3) == "CCC"


def test_a_reversed_one_shot_holds_its_first_frame():
    player = playing("ABCD", repeat=1)
    player.play("it", reverse=True)
    shown, events = "", []
    for _ in range(6):
        shown += player.frame.name
        events += player.update(0.1)
    assert (shown, names(events)) == ("DCBAAA", ["finished"])


def test_a_bounce_doubles_no_end():
    player = playing("ABCB", outro="A")
    assert watch(player, 8) == "ABCBABCB"
    player.play("it", loop=False, restart=True)
    assert (watch(player, 5), player.finished) == ("ABCBA", True)


def test_a_finished_animation_can_be_restarted():
    player = playing("AB", repeat=1)
    player.update(1)
    player.play("it", restart=True)
    assert (player.frame.name, player.finished) == ("A", False)
    assert names(player.update(0.199)) == []
    assert names(player.update(0.001)) == ["finished"]
