"""A crowd and as many players show the same frames and send the same events."""

import copy

from hypothesis import given, settings
from hypothesis import strategies as st

from flipsheet import Crowd, Player
from flipsheet.playback.crowd.crowd import shown_pictures

from support.playback import Edited, names, operate, operations, sheets, state

COUNT = 3
subsets = st.lists(st.integers(0, COUNT - 1), min_size=1, max_size=COUNT, unique=True)


def apply_to_both(crowd, players, ids, operation):
    kind, value = operation
    if kind == "update":
        expected = [(n, e) for n, each in enumerate(players) for e in operate(each, operation)]
        assert list(crowd.update(value / 1000)) == expected
    else:
        for member in ids:
            operate(players[member], operation)
    if kind == "play":
        crowd.play(ids, value[0], **value[1])
    elif kind == "seek":
        crowd.seek(ids, value / 1000)
    elif kind == "finish":
        crowd.finish(ids)
    elif kind == "face":
        crowd.face(ids, value)
    elif kind == "next":
        crowd.queue(ids, value)
    elif kind in ("speed", "paused"):
        getattr(crowd, kind)[ids] = value


def crowd_and_players(sheet):
    crowd = Crowd(sheet, seed=7)
    return crowd, [Player(sheet, seed=7 + int(member)) for member in crowd.spawn(COUNT)]


def picture(step):
    return step.frame, step.flip_x


@settings(max_examples=120)
@given(
    sheets,
    sheets,
    st.lists(
        st.tuples(subsets, operations | st.tuples(st.just("reload"), names)),
        min_size=10,
        max_size=30,
    ),
)
def test_under_random_operations_and_reloads(sheet, other, script):
    art = Edited(sheet)
    crowd, players = crowd_and_players(art)
    for ids, (kind, value) in script:
        if kind == "reload":
            is_first = art.animations[value] is sheet.animations[value]
            crowd = copy.deepcopy(crowd)  # A twin must follow, and go on the same.
            art.replace((other if is_first else sheet).animations[value])
        else:
            apply_to_both(crowd, players, ids, (kind, value))
        assert [state(crowd[n]) for n in range(COUNT)] == list(map(state, players))
        pictures, shown = shown_pictures(crowd)
        assert [picture(pictures[n]) for n in shown] == [picture(each.step) for each in players]


@settings(max_examples=25)
@given(
    sheets,
    st.lists(st.tuples(subsets, operations), max_size=6),
    st.sampled_from([3.6e6, 1e13, 1e303]),
)
def test_after_a_long_jump(sheet, script, milliseconds):
    crowd, players = crowd_and_players(sheet)
    for ids, operation in [*script, ([], ("update", milliseconds)), ([], ("update", 15))]:
        apply_to_both(crowd, players, ids, operation)
    assert [state(crowd[n])[:5] for n in range(COUNT)] == [state(each)[:5] for each in players]
