"""What `Playhead` does to change tracks, on arrays of members. The methods share its names."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flipsheet.model.turning import PER_FACING
from flipsheet.playback.chance import MASK, pick
from flipsheet.playback.crowd.members import Members
from flipsheet.playback.crowd.tables import NONE, Ints, Tables
from flipsheet.playback.playhead import Playhead
from flipsheet.playback.track import Track, track_of


class Place(NamedTuple):
    """Where members are, in terms that hold for another facing or another version of the sheet."""

    file_index: Ints
    ticks_into_step: NDArray[np.float64]
    unsent: Ints
    """Counted back from the step."""


class Playheads:
    def __init__(self, tables: Tables, seed: int) -> None:
        self.tables = tables
        self.seed = seed
        self.members = Members()
        # These save looking through every member for what is seldom there.
        self.any_unsent = False
        self.any_finishing = False
        self.any_heading = False

    def of_track(self, column: str, ids: Ints) -> Ints:
        """A column of the tracks' table, for each member's track."""
        return self.tables.track[column][self.tables.node["track"][self.members.node[ids]]]

    def playhead(self, member: int) -> Playhead:
        """A copy of one member."""
        tables, members = self.tables, self.members
        node = members.node[member]
        number = tables.node["track"][node]
        heading, facing = int(members.heading[member]), int(members.facing[member])
        head = tables.playhead(number, heading, facing, (self.seed + member) & MASK)
        head.index = int(node - tables.track["base"][number])
        head.finished = bool(members.finished[member])
        head.left = 0.0 if head.finished else float(members.left[member])
        head.passes = int(members.passes[member])
        head.steps_before = int(members.steps_before[member])
        if members.next[member] != NONE:
            head.next = tables.tracks[members.next[member]]
        if members.before[member] != NONE:
            head.before = tables.shown(members.before[member], int(members.before_choice[member]))
        return head

    def shown(self, ids: Ints) -> tuple[Ints, Ints]:
        """The node and the choice that each member shows."""
        members = self.members
        nodes, choices = members.node[ids], np.zeros(len(ids), np.intp)
        if self.tables.is_plain:
            return nodes, choices
        counts = self.tables.node["choices"][nodes]
        random = counts > 0
        seeds = (self.seed + ids[random].astype(np.int64)) & MASK
        hashed = (seeds, self._step_count(ids[random]), counts[random])
        choices[random] = pick(*(each.astype(np.uint64) for each in hashed))
        back = members.finished[ids] & (members.before[ids] != NONE)
        back &= self.of_track("restore", ids) > 0
        nodes[back], choices[back] = members.before[ids[back]], members.before_choice[ids[back]]
        return nodes, choices

    def drawn(self) -> tuple[Ints, Ints]:
        """As `shown` for every row, with what an ending brought back in the present facing."""
        members, tables = self.members, self.tables
        nodes, choices = self.shown(np.arange(len(members.node)))
        back = np.flatnonzero((nodes == members.before) & members.finished)
        facings = members.facing[back]
        tracks, _, _ = tables.faced(
            tables.node["track"][nodes[back]], facings * PER_FACING, facings
        )
        nodes[back] = tables.nodes_at(tracks, tables.node["file_index"][nodes[back]])
        return nodes, choices

    def start(self, ids: Ints, track: int) -> None:
        """As new playheads, but for where they face."""
        self.members.next[ids] = self.members.before[ids] = NONE
        self.members.steps_before[ids] = self.members.before_choice[ids] = 0
        self.rewind(ids, self.faced(ids, track))

    def play(
        self, ids: Ints, track: Track, *, restart: bool, keep_phase: bool, interrupt: bool
    ) -> None:
        members, number = self.members, self.tables.number(track)
        same_name = self.of_track("name", ids) == self.tables.track["name"][number]
        waits = np.zeros(len(ids), bool)
        if not interrupt:
            waits = ~members.finished[ids] & (
                members.finishing[ids] | (self.of_track("repeat", ids) > 0)
            )
        plays_on = same_name & (waits | (not restart))
        members.next[ids[waits & ~same_name]] = number
        members.next[ids[~waits & ~same_name]] = NONE
        self._change_options(ids[plays_on], track)
        switches = ~plays_on & ~waits
        self._switch(ids[switches], number, ~same_name[switches] & keep_phase)

    def queue(self, ids: Ints, track: int) -> None:
        at_once = self.members.finished[ids] & (track != NONE)
        self.members.next[ids[~at_once]] = track
        self.begin(ids[at_once], track)

    def face(self, ids: Ints, headings: Ints) -> None:
        members = self.members
        self.any_heading = True
        differs = members.heading[ids] != headings
        ids = ids[differs]
        members.heading[ids] = headings[differs]
        old = self.tables.node["track"][members.node[ids]]
        new = self.faced(ids, old)
        ids, new = ids[new != old], new[new != old]
        place = self.place_of(ids)
        at_end = members.finished[ids] & (members.node[ids] == self.of_track("end", ids) - 1)
        ends = self.tables.track["end"][new[at_end]]
        place.file_index[at_end] = self.tables.node["file_index"][ends - 1]
        self.put(ids, new, place)

    def faced(self, ids: Ints, tracks: Ints | int) -> Ints:
        """The tracks as they show for each member's heading. Sets the members' facings."""
        self.any_heading |= self.tables.has_facings
        if not self.any_heading:
            return np.broadcast_to(tracks, ids.shape) if isinstance(tracks, int) else tracks
        members = self.members
        outcome = self.tables.faced(tracks, members.heading[ids], members.facing[ids])
        tracks, members.heading[ids], members.facing[ids] = outcome
        return tracks

    def place_of(self, ids: Ints) -> Place:
        members, node = self.members, self.tables.node
        nodes, unsent = members.node[ids], members.unsent[ids]
        return Place(
            node["file_index"][nodes],
            node["ticks"][nodes] - members.left[ids],
            np.where(unsent == NONE, NONE, nodes - unsent),
        )

    def put(self, ids: Ints, tracks: Ints, place: Place) -> None:
        members, track = self.members, self.tables.track
        nodes = self.tables.nodes_at(tracks, place.file_index)
        held = (track["repeat"][tracks] == 0) & ~members.finishing[ids]
        nodes[held] = np.minimum(nodes, track["cycle_end"][tracks] - 1)[held]
        members.node[ids] = nodes
        first_unsent = np.maximum(track["base"][tracks], nodes - place.unsent)
        members.unsent[ids] = np.where(place.unsent == NONE, NONE, first_unsent)
        ticks = self.tables.node["ticks"][nodes]
        left = ticks - place.ticks_into_step
        members.left[ids] = np.where(left >= 0, left, np.minimum(1, ticks))

    def begin(self, ids: Ints, tracks: Ints | int) -> None:
        members = self.members
        before, members.before_choice[ids] = self.shown(ids)
        members.before[ids] = self.tables.in_own_facing(before)
        members.steps_before[ids] = (self._step_count(ids) + 1) & MASK
        self.rewind(ids, self.faced(ids, tracks))

    def rewind(self, ids: Ints, tracks: Ints | int) -> None:
        members, track = self.members, self.tables.track
        members.passes[ids] = 0
        members.finishing[ids] = members.finished[ids] = False
        members.unsent[ids] = track["first"][tracks]
        members.node[ids] = nodes = track["first_shown"][tracks]
        members.left[ids] = self.tables.node["ticks"][nodes]
        self.any_unsent |= len(ids) > 0

    def time_on_track(self, ids: Ints) -> Ints:
        """Ticks from the first node of each member's track, as if its cycle played once."""
        members, node = self.members, self.tables.node
        left = np.where(members.finished[ids], 0, members.left[ids]).astype(np.int64)
        return node["start"][members.node[ids]] + node["ticks"][members.node[ids]] - left

    def _place(self, ids: Ints, track: int, at: Ints | int) -> None:
        starts = np.array(self.tables.tracks[track].starts, np.int64)
        index = np.searchsorted(starts, at, "right") - 1
        self.members.node[ids] = self.tables.track["base"][track] + index
        self.members.left[ids] = starts[index + 1] - at

    def _switch(self, ids: Ints, number: int, keep_phase: NDArray[np.bool_]) -> None:
        members = self.members
        kept = ids[keep_phase]
        cycle_start, nodes = self.of_track("cycle_start", kept), members.node[kept]
        in_cycle = (cycle_start <= nodes) & (nodes < self.of_track("cycle_end", kept))
        in_cycle &= ~members.finished[kept]
        kept, cycle_start = kept[in_cycle], cycle_start[in_cycle]
        phase = self.time_on_track(kept) - self.tables.node["start"][cycle_start]
        phase %= self.of_track("cycle_ticks", kept)
        old_cycle_ticks = self.of_track("cycle_ticks", kept).astype(object)
        still_unsent = (members.unsent[kept] != NONE) & (phase == 0)

        self.begin(ids, number)
        members.unsent[kept] = np.where(still_unsent, self.of_track("cycle_start", kept), NONE)
        # In Python's integers, since the product passes 64 bits.
        scaled = phase.astype(object) * self.of_track("cycle_ticks", kept) // old_cycle_ticks
        numbers = self.tables.node["track"][members.node[kept]]
        for each in np.unique(numbers).tolist():  # One for each facing.
            track, chosen = self.tables.tracks[each], numbers == each
            at = track.starts[track.cycle_start] + scaled[chosen].astype(np.int64)
            self._place(kept[chosen], each, at)

    def _change_options(self, ids: Ints, wanted: Track) -> None:
        numbers = self.tables.node["track"][self.members.node[ids]]
        differs = numbers != self.tables.number(wanted)
        for number in np.unique(numbers[differs]).tolist():
            old = self.tables.tracks[number]
            new = track_of(
                self.tables.sheet, old.animation, wanted.loop, wanted.reverse, old.facing
            )
            if new is not old:
                self._change_track(ids[numbers == number], old, new)

    def _change_track(self, ids: Ints, old: Track, new: Track) -> None:
        members, number = self.members, self.tables.number(new)
        old_base, base = (self.tables.track["base"][self.tables.number(t)] for t in (old, new))
        if (new.reverse, new.first) != (old.reverse, old.first):
            since_first = self.time_on_track(ids) - old.starts[old.first]
            since_first += self._extra_passes(ids) * old.cycle_ticks
            at_start = (since_first <= 0) & ~members.finished[ids]
            self.rewind(ids[at_start], number)
            ids = ids[~at_start]
        if new.reverse != old.reverse:
            self._turn_round(ids, len(new.steps) - 1 - (members.node[ids] - old_base), number)
            return
        members.node[ids] += base - old_base
        members.unsent[ids[members.unsent[ids] != NONE]] += base - old_base
        if new.repeat != old.repeat:
            self._finish_if_past_endless_cycle(ids)
            members.finishing[ids] |= members.finished[ids]
            if new.repeat is None:
                resumed = ids[members.finished[ids]]
                self.rewind(resumed, number)
                self._place(resumed, number, new.starts[new.cycle_start])
                members.unsent[resumed] = base + new.cycle_start

    def _turn_round(self, ids: Ints, index: Ints, number: int) -> None:
        members, track = self.members, self.tables.tracks[number]
        members.node[ids] = nodes = self.tables.track["base"][number] + index
        members.left[ids] = np.where(
            members.finished[ids], self.tables.node["ticks"][nodes], members.left[ids]
        )
        passes = track.repeat or 1
        members.passes[ids] = np.select(
            [index < track.cycle_start, index >= track.cycle_end],
            [0, passes],
            np.maximum(0, passes - 1 - members.passes[ids]),
        )
        members.finished[ids] = False
        members.unsent[ids] = NONE
        instant = (members.left[ids] == 0) & (self.tables.node["start"][nodes] < track.starts[-1])
        self._place(ids[instant], number, self.tables.node["start"][nodes[instant]])
        self._finish_if_past_endless_cycle(ids)

    def _finish_if_past_endless_cycle(self, ids: Ints) -> None:
        past = self.members.node[ids] >= self.of_track("cycle_end", ids)
        self.members.finishing[ids] = past & (self.of_track("repeat", ids) == 0)

    def _extra_passes(self, ids: Ints) -> Ints:
        return self.members.passes[ids] - (
            self.members.node[ids] >= self.of_track("cycle_end", ids)
        )

    def _step_count(self, ids: Ints) -> Ints:
        index = self.members.node[ids] - self.of_track("base", ids)
        cycle_steps = self.of_track("cycle_end", ids) - self.of_track("cycle_start", ids)
        extra_steps = self._extra_passes(ids) * cycle_steps
        count: Ints = self.members.steps_before[ids] + index + extra_steps
        return count & MASK
