import json
from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate, count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipsheet import Animation, Player

from support.playback import milliseconds, names, operate, operations, sheets, state
from support.sheets import TICKS_PER_MS, sheet_of, steps

scripts = st.lists(operations, max_size=10)


def after(script, sheet):
    player = Player(sheet, seed=3)
    for operation in script:
        operate(player, operation)
    return player


@given(sheets, scripts, st.lists(st.integers(0, 70), min_size=1, max_size=30))
def test_splitting_an_update_changes_neither_frame_nor_events(sheet, script, parts):
    whole, split = after(script, sheet), after(script, sheet)
    whole.speed = split.speed = 1
    events = [event for ms in parts for event in split.update(ms / 1000)]
    assert list(whole.update(sum(parts) / 1000)) == events
    assert state(whole) == state(split)
    assert whole.snapshot() == split.snapshot()


@given(sheets, scripts, scripts)
def test_a_restored_player_goes_on_as_the_original(sheet, past, future):
    original, copy = after(past, sheet), Player(sheet, seed=99)
    copy.restore(json.loads(json.dumps(original.snapshot())))
    for operation in [("update", 0), *future]:
        assert operate(copy, operation) == operate(original, operation)
        assert state(copy) == state(original)


def spelled_out(sheet, name):
    """Every step and event in turn, with no arithmetic: (events on entering, animation, step)."""
    events = []
    while name:
        animation = sheet.animations[name]
        passes = count() if animation.repeat is None else range(animation.repeat)
        cycles = ((["looped"] * bool(number), animation.cycle) for number in passes)
        for parts in ([([], animation.intro)], cycles, [([], animation.outro)]):
            for start, run in parts:
                events += start
                for step in run:
                    yield events + [mark.name for mark in step.marks], name, step
                    events = []
        events, name = ["finished"], animation.next
    yield events, None, None


@given(sheets, names, milliseconds)
def test_an_update_matches_walking_every_step(sheet, name, ms):
    player = Player(sheet, name)
    told = [event.name for event in player.update(ms / 1000)]
    expected, ticks = [], ms * TICKS_PER_MS
    for events, animation, step in spelled_out(sheet, name):
        expected += events
        if step is None or (ticks := ticks - step.ticks) < 0:
            assert player.finished == (step is None)
            assert step is None or player.animation == animation
            assert step is None or player.frame in (step.choices or [step.frame])
            break
    assert told == expected


@pytest.mark.parametrize("hertz", [60, 144])
def test_an_hour_shows_no_wrong_frame(hertz):
    lengths = [Fraction(ms, 1000) for ms in (60, 125, 100, 137)] + [
        Fraction(1, n) for n in (12, 24)
    ]
    cycle = sum((steps(x, float(t * 1000)) for x, t in zip("ABCDEF", lengths, strict=True)), ())
    player = Player(sheet_of(Animation("it", cycle)))
    # Exact: in units of 1 / (3000 * hertz) s, every time here is a whole number.
    ends = [int(end * 3000 * hertz) for end in accumulate(lengths)]
    wrong = 0
    for tick in range(1, 3600 * hertz + 1):
        player.update(1 / hertz)
        wrong += player.frame.name != "ABCDEF"[bisect_right(ends, tick * 3000 % ends[-1])]
    assert (wrong, player.time) == (0, 3600)
