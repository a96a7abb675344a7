"""A crowd and as many players show the same frames and send the same events."""

from hypothesis import given, settings
from hypothesis import strategies as st

from flipsheet import Crowd, Player

from support.playback import operate, operations, sheets, state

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
    elif kind == "next":
        crowd.queue(ids, value)
    elif kind in ("speed", "paused"):
        getattr(crowd, kind)[ids] = value


def crowd_and_players(sheet):
    crowd = Crowd(sheet, seed=7)
    return crowd, [Player(sheet, seed=7 + int(member)) for member in crowd.spawn(COUNT)]


@settings(max_examples=300)
@given(sheets, st.lists(st.tuples(subsets, operations), min_size=10, max_size=30))
def test_under_random_operations(sheet, script):
    crowd, players = crowd_and_players(sheet)
    for ids, operation in script:
        apply_to_both(crowd, players, ids, operation)
        assert [state(crowd[n]) for n in range(COUNT)] == list(map(state, players))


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
    assert [state(crowd[n])[:4] for n in range(COUNT)] == [state(each)[:4] for each in players]
