"""Notices that files have changed, by asking the disk from the game's own loop."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar
from weakref import ref

from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.sources.files import Files, Sighting, stamp_of

_Made = TypeVar("_Made")

# Every file is looked at this often. A few files of a few sources are looked at on every call.
_SWEEP_SECONDS = 0.24
_FEW_SOURCES = 16
_FEW_FILES = 8
_SMALL_BYTES = 64 * 1024
# Disks keep times coarsely (FAT to 2 s), so two saves within this time may have the same stamp.
_UNSETTLED_NS = 2_000_000_000
# Editors save by deleting and renaming, and a look-alike that a search finds meanwhile is wrong.
_SECONDS_TO_BELIEVE_A_MOVE = 2.0


class Watch:
    """The files behind the last good version of something, and why they cannot replace it."""

    def __init__(self, files: Files) -> None:
        self.refusal: FlipsheetError | None = None
        self._good = files
        self._changed_at = 0.0
        self._retry_at: float | None = None
        self._look_at(files)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        return self.refusal.errors if self.refusal else ()

    def read_again(self, read: Callable[[Files], _Made]) -> _Made | None:
        """A new version, to `accept` or `refuse`; None if it is broken, or nothing has changed."""
        was_settled, digests = not self.refusal and self._retry_at is None, self._digests()
        files, self._retry_at = self._good.anew(), None
        try:
            made = read(files)
            for file in files.missed.intersection(self._good.read_so_far):
                if file not in files.read_so_far and self.holds_back(_SECONDS_TO_BELIEVE_A_MOVE):
                    raise FlipsheetError(Diagnostic("there is no such file", file.path))
        except FlipsheetError as error:
            self.refuse(error)
            return None
        finally:
            self._look_at(files)
        return None if was_settled and self._digests() == digests else made

    def accept(self, files: Files) -> None:
        self._good, self.refusal = files, None

    def refuse(self, error: FlipsheetError) -> None:
        # A copy, since a traceback would keep the refused version's images alive.
        self.refusal = FlipsheetError(*error.errors, warnings=error.warnings)

    def holds_back(self, seconds: float) -> bool:
        """Whether the last change is newer than that. If so, it falls due again when it is not."""
        if time.monotonic() < self._changed_at + seconds:
            self._retry_at = self._changed_at + seconds
        return self._retry_at is not None

    def is_due(self, *, sweeping: bool) -> bool:
        """Whether to read again. Unless `sweeping`, only the first few files are looked at."""
        for path in self.sightings if sweeping else self._few:
            if self._differs(path, sweeping):
                self._changed_at = time.monotonic()
                return True
        return self._retry_at is not None and time.monotonic() >= self._retry_at

    def _look_at(self, files: Files) -> None:
        self.sightings = seen = dict(files.sightings)
        self._few = sorted(seen, key=lambda path: seen[path].digest is None)[:_FEW_FILES]

    def _digests(self) -> dict[Path, int]:
        return {p: seen.digest for p, seen in self.sightings.items() if seen.digest is not None}

    def _differs(self, path: Path, sweeping: bool) -> bool:
        (old, seen_ns, digest), stamp = self.sightings[path], stamp_of(path)
        if digest is None or stamp is None or old is None:
            return stamp != old
        modified_ns, _, size, _ = stamp
        if stamp == old:
            unsettled = abs(seen_ns - modified_ns) < _UNSETTLED_NS
            if not (unsettled and (sweeping or size <= _SMALL_BYTES)):
                return False
        elif size != old[2] or not path.is_file():
            return True
        now = Sighting(stamp, time.time_ns(), digest)
        try:
            same = hash(path.read_bytes()) == digest
        except OSError:
            return True
        if same:
            self.sightings[path] = now
        return not same


class Watcher:
    """Looks at many watches in turn, so that each call bears only its share of a sweep."""

    def __init__(self) -> None:
        self._turns: deque[ref[Watch]] = deque()
        self._owed = 0.0
        self._last_call = 0.0

    def add(self, watch: Watch) -> None:
        """It is watched for as long as something else keeps it alive."""
        self._turns.append(ref(watch))

    def due(self, *, sweep_all: bool = False) -> Iterable[Watch]:
        turns, now = self._turns, time.monotonic()
        share = 1 if sweep_all else (now - self._last_call) / _SWEEP_SECONDS
        self._owed, self._last_call = min(self._owed + share * len(turns), len(turns)), now
        due: dict[Watch, None] = {}
        while self._owed >= 1 and turns:
            self._owed -= 1
            if watch := (turn := turns.popleft())():
                turns.append(turn)
                if watch.is_due(sweeping=True):
                    due[watch] = None
        for turn in turns if len(turns) <= _FEW_SOURCES else ():
            if (watch := turn()) and watch not in due and watch.is_due(sweeping=False):
                due[watch] = None
        return due
