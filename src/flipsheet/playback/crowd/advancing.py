"""Moves members on: most by a subtraction, some by a plain move, a few by the full rules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flipsheet.model.time import TICKS_PER_SECOND, to_ticks
from flipsheet.playback.chance import MASK
from flipsheet.playback.crowd.events import Notes
from flipsheet.playback.crowd.playheads import Playheads
from flipsheet.playback.crowd.tables import NONE, Ints
from flipsheet.playback.trail import MOST_EVENTS

# Members are taken this many at a time, so that every pass over them finds them in the cache.
_BLOCK = 32_768
_EXACT_IN_A_FLOAT = 2**51

Ticks = NDArray[Any]
"""int64; or Python's integers, after an update of more than a month."""


def update(heads: Playheads, seconds: float, slowest: float, fastest: float, notes: Notes) -> None:
    members = heads.members
    any_paused = bool(members.paused.any())
    if heads.any_unsent:
        waiting = np.flatnonzero(members.unsent != NONE)
        send_unsent(heads, waiting[~members.paused[waiting]], notes)
        heads.any_unsent = bool(members.paused[waiting].any())
    if to_ticks(seconds, fastest) >= _EXACT_IN_A_FLOAT or fastest >= _EXACT_IN_A_FLOAT:
        ids = np.flatnonzero(np.isfinite(members.left) & ~members.paused)
        advance(heads, ids, whole_ticks(seconds, members.speed[ids]), notes)
        return

    overdue = []
    for start in range(0, len(members.left), _BLOCK):
        block = slice(start, start + _BLOCK)
        ticks: Any = float(to_ticks(seconds, fastest))
        if slowest != fastest:
            ticks = members.speed[block] * TICKS_PER_SECOND
            ticks *= seconds
            np.rint(ticks, out=ticks)
        members.left[block] -= ticks * ~members.paused[block] if any_paused else ticks
        overdue += _make_plain_moves(heads, block, any_paused, notes)
    if overdue:
        ids = np.concatenate(overdue)
        advance(heads, ids, np.zeros(len(ids), np.int64), notes)
        heads.any_finishing = heads.any_finishing and bool(members.finishing.any())


def whole_ticks(seconds: NDArray[np.float64] | float, speeds: NDArray[np.float64] | float) -> Ticks:
    with np.errstate(over="ignore", invalid="ignore"):
        ticks = np.rint(np.multiply(seconds, speeds * TICKS_PER_SECOND))
    if (ticks < _EXACT_IN_A_FLOAT).all():
        return np.asarray(ticks, np.int64)
    pairs = zip(*(each.tolist() for each in np.broadcast_arrays(seconds, speeds)), strict=True)
    return np.array([to_ticks(*pair) for pair in pairs], object)


def send_unsent(heads: Playheads, ids: Ints, notes: Notes) -> None:
    members, node = heads.members, heads.tables.node
    notes.add(ids, node["marks_start"][members.unsent[ids]], node["marks_end"][members.node[ids]])
    members.unsent[ids] = NONE


def advance(heads: Playheads, ids: Ints, ticks: Ticks, notes: Notes) -> None:
    """The full rules, a step at a time, except that whole passes and laps are skipped at once."""
    members = heads.members
    while len(ids):
        spare = ticks - members.left[ids].astype(np.int64)
        due = np.asarray(spare >= 0, bool)
        members.left[ids[~due]] = -spare[~due]
        ids, ticks = _leave_step(heads, ids[due], spare[due], notes)


def _make_plain_moves(heads: Playheads, block: slice, any_paused: bool, notes: Notes) -> list[Ints]:
    """Returns the members that need more than that."""
    members, tables = heads.members, heads.tables
    left, node = members.left[block], members.node[block]
    is_due = left <= 0
    if any_paused:
        is_due &= ~members.paused[block]
    due = is_due.nonzero()[0]
    # The indices are always in range; mode="wrap" skips NumPy's slower bounds check.
    was = node.take(due, mode="wrap")
    new_left = left.take(due, mode="wrap")
    new_left += tables.move_ticks.take(was, mode="wrap")
    plain = new_left > 0
    if heads.any_finishing:
        plain &= ~members.finishing[block].take(due)
    overdue = []
    if not plain.all():
        overdue.append(due[~plain] + block.start)
        due, was, new_left = due[plain], was[plain], new_left[plain]
    left[due] = new_left
    node[due] = tables.node["move_node"].take(was, mode="wrap")
    members.passes[block][due.compress(tables.move_wraps.take(was, mode="wrap"))] += 1
    notes.moves.append((block.start, due, was))
    return overdue


def _leave_step(heads: Playheads, ids: Ints, spare: Ticks, notes: Notes) -> tuple[Ints, Ticks]:
    """Begin each member's next step. Returns those that play on, and their time to spare."""
    members, node = heads.members, heads.tables.node
    cycle_start, cycle_end = heads.of_track("cycle_start", ids), heads.of_track("cycle_end", ids)
    repeat, finishing = heads.of_track("repeat", ids), members.finishing[ids]
    following = members.node[ids] + 1
    ends_pass = following == cycle_end
    again = ends_pass & ~finishing & ((repeat == 0) | (members.passes[ids] + 1 < repeat))
    following = np.select(
        [again, finishing & (following == cycle_start)], [cycle_start, cycle_end], following
    )
    goes_on = following < heads.of_track("end", ids)
    members.passes[ids] += ends_pass & goes_on
    spare[again] = _loop(heads, ids[again], spare[again], notes)

    moving, following = ids[goes_on], following[goes_on]
    members.node[moving] = following
    members.left[moving] = node["ticks"][following]
    notes.add(moving, node["marks_start"][following], node["marks_end"][following])
    if goes_on.all():
        return ids, spare
    succeeding, their_spare = _end(heads, ids[~goes_on], spare[~goes_on], notes)
    return np.concatenate([moving, succeeding]), np.concatenate([spare[goes_on], their_spare])


def _loop(heads: Playheads, ids: Ints, spare: Ticks, notes: Notes) -> Ticks:
    """The cycle begins again, after any whole passes that fit."""
    repeat, cycle_ticks = heads.of_track("repeat", ids), heads.of_track("cycle_ticks", ids)
    passes = spare // cycle_ticks
    passes = np.where(
        repeat > 0, np.minimum(passes, repeat - 1 - heads.members.passes[ids]), passes
    )
    heads.members.passes[ids] += _countable(passes)
    start = heads.of_track("pass_start", ids)
    notes.add(ids, start, heads.of_track("pass_end", ids), _times(passes))
    notes.add(ids, start, start + 1)
    return spare - passes * cycle_ticks  # type: ignore[no-any-return]


def _end(heads: Playheads, ids: Ints, spare: Ticks, notes: Notes) -> tuple[Ints, Ticks]:
    members, tables = heads.members, heads.tables
    finished = tables.node["finished"][members.node[ids]]
    notes.add(ids, finished, finished + 1)
    queued = members.next[ids]
    successors = np.where(queued == NONE, heads.of_track("successor", ids), queued)
    members.next[ids] = NONE
    stops = successors == NONE
    members.finished[ids[stops]], members.left[ids[stops]] = True, np.inf

    ids, spare, successors = ids[~stops], spare[~stops], successors[~stops]
    had_unsent = heads.any_unsent
    heads.begin(ids, successors)
    send_unsent(heads, ids, notes)
    heads.any_unsent = had_unsent
    far = np.flatnonzero(np.asarray(spare > heads.of_track("cycle_ticks", ids), bool))
    if len(far):
        _skip_laps(heads, ids, spare, far, notes)
    return ids, spare


def _skip_laps(heads: Playheads, ids: Ints, spare: Ticks, far: Ints, notes: Notes) -> None:
    """Take whole laps of a circle of successors off `spare`, at the indexes `far`."""
    members, tables = heads.members, heads.tables
    tracks = tables.node["track"][members.node[ids[far]]]
    states = np.stack([tracks, members.heading[ids[far]], members.facing[ids[far]]])
    keys = (tracks * 64 + states[1]) * 8 + states[2]  # One number for each state.
    for first in np.unique(keys, return_index=True)[1]:
        if (lap := tables.lap(*states[:, first].tolist())) and spare.max() >= lap.ticks:
            # One lap is left to walk, since what showed before a track depends on it.
            chosen = far[keys == keys[first]]
            laps = np.maximum(0, spare[chosen] // lap.ticks - 1)
            spare[chosen] -= laps * lap.ticks
            members.steps_before[ids[chosen]] += (_countable(laps) * lap.steps & MASK).astype(
                np.uint32
            )
            notes.add(ids[chosen], lap.events_start, lap.events_end, _times(laps))


def _times(count: Ticks) -> Ints:
    return np.minimum(count, MOST_EVENTS).astype(np.int64)


def _countable(count: Ticks) -> Ints:
    """Cut to 64 bits, keeping the low ones, which random picks depend on."""
    return np.where(count < 2**52, count, 2**52 + count % 2**32).astype(np.int64)
