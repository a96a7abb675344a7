"""Random sheets and operations, for the playback properties."""

from dataclasses import replace

from hypothesis import strategies as st

from flipsheet import Animation, Mark, Step

from support.sheets import FRAMES, TICKS_PER_MS, sheet_of

NAMES = ("a", "b", "c")
_CHOICES = tuple(FRAMES.values())[:5]

_steps = st.builds(
    lambda frame, ms, marks, random: Step(
        frame, ms * TICKS_PER_MS, marks=tuple(map(Mark, marks)), choices=_CHOICES * random
    ),
    st.sampled_from(list(FRAMES.values())),
    st.sampled_from([10, 20, 30, 0]),
    st.sampled_from(["", "x", "yz"]),
    st.sampled_from([False, False, False, True]),
)


@st.composite
def _animations(draw, name):
    cycle = draw(st.lists(_steps, min_size=1, max_size=3))
    if not any(step.ticks for step in cycle):
        cycle[0] = replace(cycle[0], ticks=10 * TICKS_PER_MS)
    return Animation(
        name,
        tuple(cycle),
        intro=tuple(draw(st.lists(_steps, max_size=2))),
        outro=tuple(draw(st.lists(_steps, max_size=2))),
        repeat=draw(st.sampled_from([1, None, 2, 3])),
        next=draw(st.sampled_from([None, None, *NAMES])),
        restore=draw(st.sampled_from([False, False, True])),
    )


sheets = st.tuples(*map(_animations, NAMES)).map(lambda animations: sheet_of(*animations))
names = st.sampled_from(NAMES)
milliseconds = st.sampled_from([0, 5, 10, 15, 20, 30, 45, 100, 1000])
play_options = st.fixed_dictionaries(
    {},
    optional={
        "loop": st.booleans(),
        "reverse": st.booleans(),
        "restart": st.booleans(),
        "keep_phase": st.booleans(),
        "interrupt": st.booleans(),
    },
)
operations = st.one_of(
    st.tuples(st.just("update"), milliseconds),
    st.tuples(st.just("update"), milliseconds),
    st.tuples(st.just("play"), st.tuples(names, play_options)),
    st.tuples(st.just("play"), st.tuples(names, play_options)),
    st.tuples(st.just("seek"), milliseconds),
    st.tuples(st.just("finish"), st.none()),
    st.tuples(st.just("next"), st.none() | names),
    st.tuples(st.just("speed"), st.sampled_from([1, 0, 0.5, 1.37, 3])),
    st.tuples(st.just("paused"), st.booleans()),
)


def operate(player, operation):
    """Apply one of `operations`, and return the events."""
    kind, value = operation
    if kind == "update":
        return list(player.update(value / 1000))
    if kind == "play":
        player.play(value[0], **value[1])
    elif kind == "seek":
        player.seek(value / 1000)
    elif kind == "finish":
        player.finish()
    else:
        setattr(player, kind, value)
    return []


def state(player):
    return player.animation, player.frame, player.step, player.finished, player.time, player.next
