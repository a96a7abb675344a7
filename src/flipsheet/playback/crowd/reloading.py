"""Carries members over to a reloaded sheet, as `snapshot.carry_over` does one playhead."""

import numpy as np

from flipsheet.model.diagnostics import Diagnostic
from flipsheet.model.sheet import Sheet, require_animation
from flipsheet.playback.crowd.playheads import Playheads
from flipsheet.playback.crowd.tables import NONE, Ints, Tables
from flipsheet.playback.snapshot import gone, same_animation
from flipsheet.playback.track import Track, successor_of, track_of


def carry_over(heads: Playheads, sheet: Sheet) -> list[Diagnostic]:
    members, old = heads.members, heads.tables
    if all(_is_untouched(track, old.sheet, sheet) for track in old.tracks):
        old.sheet = sheet
        return []
    ids = np.flatnonzero(members.node != NONE)
    was, before = old.node["track"][members.node[ids]], members.before[ids]
    new = Tables(sheet)
    renumbered = _renumbering(old, new, [was, old.node["track"][before], members.next[ids]])
    tracks = renumbered[was]
    lost = tracks == NONE
    warnings = [gone(old.tracks[each], sheet.initial) for each in np.unique(was[lost]).tolist()]
    if sheet.initial is None:
        return warnings

    kept, before = ids[~lost], before[~lost]
    place = heads.place_of(kept)
    heads.tables = new
    if lost.any():
        heads.start(ids[lost], new.number(track_of(sheet, require_animation(sheet, None))))
    heads.put(kept, heads.faced(kept, tracks[~lost]), place)
    members.next[kept] = renumbered[members.next[kept]]
    tracks_before = renumbered[old.node["track"][before]]
    nodes_before = new.nodes_at(tracks_before, old.node["file_index"][before])
    members.before[kept] = np.where(tracks_before == NONE, NONE, nodes_before)
    _resume_if_longer(heads, kept[members.finished[kept]])
    return list(dict.fromkeys(warnings))


def _is_untouched(track: Track, old: Sheet, new: Sheet) -> bool:
    is_same = same_animation(track.animation, old, new) is track.animation
    return is_same and successor_of(new, track) is successor_of(old, track)


def _renumbering(old: Tables, new: Tables, in_use: list[Ints]) -> Ints:
    """What each old track that is in use has become, in its own facing; else NONE."""
    tracks = {}
    for number in np.unique(np.concatenate(in_use)).tolist():
        if number != NONE:
            track = old.tracks[number]
            if animation := same_animation(track.animation, old.sheet, new.sheet):
                tracks[number] = track_of(new.sheet, animation, track.loop, track.reverse)
    new.add(tracks.values())
    numbers = np.full(len(old.tracks) + 1, NONE)
    numbers[list(tracks)] = [new.number(track) for track in tracks.values()]
    return numbers


def _resume_if_longer(heads: Playheads, finished: Ints) -> None:
    members = heads.members
    nodes, repeat = members.node[finished], heads.of_track("repeat", finished)
    more_passes = (repeat == 0) | (members.passes[finished] + 1 < repeat)
    goes_on = nodes + 1 < heads.of_track("end", finished)
    goes_on |= (nodes < heads.of_track("cycle_end", finished)) & more_passes
    resumes = heads.of_track("successor", finished) != NONE
    resumes |= goes_on & ~members.finishing[finished]
    members.finished[finished[resumes]], members.left[finished[resumes]] = False, 0
