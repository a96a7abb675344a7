import copy
import json
import pickle
from bisect import bisect_right
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flipsheet import Animation, Player

from support.playback import (
    Edited,
    milliseconds,
    names,
    operate,
    ruled_operations,
    ruled_sheets,
    sheets,
    state,
)
from support.sheets import TICKS_PER_MS, sheet_of, steps

scripts = st.lists(ruled_operations, min_size=3, max_size=12)
reloads = st.tuples(st.just("reload"), names)
edited_scripts = st.lists(
    st.one_of(ruled_operations, ruled_operations, reloads), min_size=4, max_size=14
)


class Game:
    """Players of a sheet in which a reload swaps one animation for its other version."""

    def __init__(self, sheet, other, script, count=1):
        self.versions, self.art = (sheet, other), Edited(sheet)
        self.players = [Player(self.art, seed=3) for _ in range(count)]
        for operation in script:
            self.apply(operation)

    def apply(self, operation):
        kind, name = operation
        if kind == "reload":
            first, second = (each.animations[name] for each in self.versions)
            self.art.replace(second if self.art.animations[name] is first else first)
            return [[] for _ in self.players]
        return [operate(player, operation) for player in self.players]


def by_name(told):
    """A pickle has textures of its own, so its frames equal no others."""
    return [each if isinstance(each, bool) else (each.name, each.step.frame.name) for each in told]


@given(
    ruled_sheets,
    ruled_sheets,
    edited_scripts,
    st.lists(st.integers(0, 70), min_size=1, max_size=30),
)
def test_splitting_an_update_changes_nothing(sheet, other, script, parts):
    whole, split = Game(sheet, other, script, count=2).players
    whole.speed = split.speed = 1
    events = [event for ms in parts for event in split.update(ms / 1000)]
    assert list(whole.update(sum(parts) / 1000)) == events
    assert state(whole) == state(split)
    assert whole.snapshot() == split.snapshot()


@given(ruled_sheets, ruled_sheets, edited_scripts, edited_scripts)
def test_twins_and_restored_players_go_on_as_the_original(sheet, other, past, future):
    game = Game(sheet, other, past)
    original, restored = game.players[0], Player(game.art, seed=99)
    restored.restore(json.loads(json.dumps(original.snapshot())))
    game.players += [restored, copy.copy(original), copy.deepcopy(original)]
    pickled = pickle.loads(pickle.dumps(original))
    for operation in [("update", 0), *future]:
        assert all(state(each) == state(original) for each in game.players)
        told = game.apply(operation)
        assert told == [told[0]] * 4
        if operation[0] == "reload":
            pickled = pickle.loads(pickle.dumps(original))
        else:
            assert by_name(operate(pickled, operation)) == by_name(told[0])
        assert pickled.snapshot() == original.snapshot()


@settings(max_examples=25)
@given(ruled_sheets, scripts, st.sampled_from([0.15, 1e200]))
def test_a_huge_update_ends_whatever_waits(sheet, script, buffer):
    (player,) = Game(replace(sheet, buffer=buffer), None, script).players
    assert len(player.update(1e300)) <= 10_000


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
