"""Notices that the files of a load have changed, by asking the disk from the game's own loop."""

import time
from collections.abc import Mapping
from pathlib import Path

from flipsheet.sources.files import Sighting, stamp_of

# A few files are looked at on every call; all of them, this often.
_SWEEP_SECONDS = 0.2
_FEW_FILES = 8
_SMALL_BYTES = 64 * 1024
# Disks keep times coarsely (FAT to 2 s), so a save this soon after the last may leave no trace but
# the bytes.
_UNSETTLED_NS = 2_000_000_000


class Watch:
    def __init__(self, sightings: Mapping[Path, Sighting]) -> None:
        self.sightings = dict(sightings)
        self._few = sorted(sightings, key=lambda path: sightings[path].digest is None)[:_FEW_FILES]
        self._next_sweep = 0.0

    @property
    def digests(self) -> dict[Path, int]:
        """What was read."""
        return {
            path: seen.digest for path, seen in self.sightings.items() if seen.digest is not None
        }

    def changed(self) -> bool:
        now = time.monotonic()
        sweeping = now >= self._next_sweep
        if sweeping:
            self._next_sweep = now + _SWEEP_SECONDS
        return any(
            self._differs(path, sweeping) for path in (self.sightings if sweeping else self._few)
        )

    def _differs(self, path: Path, sweeping: bool) -> bool:
        then, stamp = self.sightings[path], stamp_of(path)
        if then.digest is None or stamp is None or then.stamp is None:
            return stamp != then.stamp
        modified_ns, _, size, _ = stamp
        if size != then.stamp[2] or (stamp != then.stamp and not path.is_file()):
            return True
        unsettled = abs(then.time_ns - modified_ns) < _UNSETTLED_NS
        if stamp == then.stamp and not (unsettled and (sweeping or size <= _SMALL_BYTES)):
            return False
        now = Sighting(stamp, time.time_ns(), then.digest)
        try:
            same = hash(path.read_bytes()) == then.digest
        except OSError:
            return True
        if same:
            self.sightings[path] = now
        return not same
