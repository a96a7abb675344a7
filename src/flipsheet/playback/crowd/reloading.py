"""Carries members over to a reloaded sheet, as `snapshot.carry_over` does one playhead."""

import numpy as np

from flipsheet.model.diagnostics import Diagnostic
from flipsheet.model.sheet import Sheet, require_animation
from flipsheet.playback.crowd.rules import Playheads
from flipsheet.playback.crowd.tables import NONE, Ints, Tables
from flipsheet.playback.snapshot import gone, same_track
from flipsheet.playback.track import track_of


def carry_over(heads: Playheads, sheet: Sheet) -> list[Diagnostic]:
    members, old = heads.members, heads.tables
    ids = np.flatnonzero(members.node != NONE)
    new = Tables(sheet)
    new_tracks, new_nodes = _renumbering(old, new)
    nodes = new_nodes[members.node[ids]]
    lost = np.unique(old.node["track"][members.node[ids[nodes == NONE]]])
    warnings = [gone(old.tracks[number], sheet) for number in lost.tolist()]
    if sheet.initial is None:
        return warnings

    heads.tables = new
    heads.start(ids[nodes == NONE], new.number(track_of(sheet, require_animation(sheet, None))))
    ids, nodes = ids[nodes != NONE], nodes[nodes != NONE]
    tracks = new.node["track"][nodes]
    held = (new.track["repeat"][tracks] == 0) & ~members.finishing[ids]
    nodes[held] = np.minimum(nodes, new.track["cycle_end"][tracks] - 1)[held]
    was, unsent, ticks = members.node[ids], members.unsent[ids], new.node["ticks"][nodes]
    members.node[ids] = nodes
    members.next[ids] = new_tracks[members.next[ids]]
    members.before[ids] = new_nodes[members.before[ids]]
    first_unsent = np.maximum(heads.of_track("base", ids), nodes - (was - unsent))
    members.unsent[ids] = np.where(unsent == NONE, NONE, first_unsent)
    into_step = old.node["ticks"][was] - members.left[ids]
    members.left[ids] = np.maximum(np.minimum(1, ticks), ticks - into_step)
    _resume_if_longer(heads, ids[members.finished[ids]])
    return warnings


def _renumbering(old: Tables, new: Tables) -> tuple[Ints, Ints]:
    """What each old track and each old node has become, or NONE."""
    tracks = [same_track(track, old.sheet, new.sheet) for track in old.tracks]
    new.add(filter(None, tracks))
    nodes: list[int] = []
    for before, after in zip(old.tracks, tracks, strict=True):
        indexes = map(before.file_index, range(len(before.steps)))
        if after is None:
            nodes += (NONE for _ in indexes)
        else:
            base, last = int(new.track["base"][new.number(after)]), len(after.steps) - 1
            nodes += (base + after.file_index(min(index, last)) for index in indexes)
    numbers = [new.number(track) if track else NONE for track in tracks]
    return np.array([*numbers, NONE]), np.array([*nodes, NONE])


def _resume_if_longer(heads: Playheads, finished: Ints) -> None:
    members = heads.members
    nodes, repeat = members.node[finished], heads.of_track("repeat", finished)
    more_passes = (repeat == 0) | (members.passes[finished] + 1 < repeat)
    goes_on = nodes + 1 < heads.of_track("end", finished)
    goes_on |= (nodes < heads.of_track("cycle_end", finished)) & more_passes
    resumes = heads.of_track("successor", finished) != NONE
    resumes |= goes_on & ~members.finishing[finished]
    members.finished[finished[resumes]], members.left[finished[resumes]] = False, 0
