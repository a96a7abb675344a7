"""Keeps an assembly up to date with its files, and as it last was when they are broken."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from flipsheet.loading.assembly import Assembly, Change
from flipsheet.loading.entry import Entry, Question
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Texture
from flipsheet.sources.files import Files
from flipsheet.sources.watching import Watch, Watcher

# A file that is cut short may still parse, so a save that loses animations must first stand still.
_SECONDS_TO_BELIEVE_A_LOSS = 0.2


class Reloader:
    def __init__(self, assembly: Assembly) -> None:
        self.assembly = assembly
        self.watcher = Watcher()
        self.watches: dict[str, Watch] = {}
        self.refused: dict[str, Watch] = {}
        """The sources whose files, as they are now, cannot replace their entries."""
        self._keys: dict[Watch, str] = {}
        self.watch(assembly.entries)

    def add(self, entries: Mapping[str, Entry]) -> Change:
        """If one is refused, that is raised, and nothing changes."""
        change = self.assembly.put(entries)
        for key in entries:
            if refusal := self.assembly.entries[key].refusal():
                self.assembly.put(change.replaced)
                raise refusal
        self.watch(entries)
        return change

    def remove(self, key: str) -> Change:
        self._unwatch(key)
        return self.assembly.put({key: None})

    def reload(self, due: Iterable[Watch], *, is_whole: bool = False) -> Change | None:
        """Swap in those of the `due` sources that are sound.

        is_whole: the caller knows that no file is half-written, so a loss is believed at once.
        """
        keys = [self._keys[watch] for watch in due if watch in self._keys]
        fresh = {}
        # A source that was refused for another's sake may be healed by this change.
        for key in dict.fromkeys([*keys, *self.refused] if keys else ()):
            watch = self.refused[key] = self.watches[key]
            if entry := watch.read_again(partial(self._read, key)):
                fresh[key] = entry
            elif not watch.refusal:
                del self.refused[key]
        while fresh:
            change = self.assembly.put(fresh)
            refuses = partial(self._refuses, change, is_whole)
            # Refuse changed files that are broken themselves first, and only then those that break
            # another source.
            refused = [key for key in fresh if refuses(key, [key])] or [
                key for key, hurt in self._harm(change, fresh).items() if refuses(key, hurt)
            ]
            if not refused:
                for key, entry in fresh.items():
                    self.refused.pop(key).accept(entry.source.files)
                return change
            self.assembly.put(change.replaced)
            for key in refused:
                del fresh[key]
        return None

    def _read(self, key: str, files: Files) -> Entry:
        entry = self.assembly.read(self.assembly.entries[key].source.again(files))
        # Unless it asked for frames that another change may bring, there is no need to try it.
        if not entry.answers and (errors := entry.contents.errors):
            raise FlipsheetError(*errors, warnings=entry.contents.warnings)
        return entry

    def _harm(self, change: Change, changed: Iterable[str]) -> dict[str, list[str]]:
        """For each changed source, those that asked for its frames and have lost animations."""
        entries, losers = self.assembly.entries, defaultdict[Question, list[str]](list)
        for key, before in change.animations_before.items():
            if before.keys() - entries[key].animations:
                for question in (change.replaced.get(key) or entries[key]).answers:
                    losers[question].append(key)
        harm = {}
        for key in changed if losers else ():
            offers = (q for e in (change.replaced[key], entries[key]) if e for q in e.offers())
            if hurt := dict.fromkeys(loser for each in offers for loser in losers.get(each, ())):
                harm[key] = list(hurt)
        return harm

    def _refuses(self, change: Change, is_whole: bool, key: str, affected: Collection[str]) -> bool:
        entries, watch = self.assembly.entries, self.watches[key]
        try:
            if refusal := entries[key].refusal():
                raise refusal
            old, faults = change.replaced[key], entries[key].contents.lost_parts
            if faults and old and old.contents.parts:
                raise FlipsheetError(*faults)
            for other in affected:
                if change.animations_before[other] and self.assembly.is_emptied(entries[other]):
                    raise _emptied(entries[key], entries[other], change.problems_before[other])
            decode_textures(_textures(entries[key]) - _textures(old))
        except FlipsheetError as error:
            watch.refuse(error)
            return True
        loses = any(change.animations_before[k].keys() - entries[k].animations for k in affected)
        return loses and not is_whole and watch.holds_back(_SECONDS_TO_BELIEVE_A_LOSS)

    def watch(self, entries: Mapping[str, Entry]) -> None:
        for key, entry in entries.items():
            self._unwatch(key)
            watch = self.watches[key] = Watch(entry.source.files)
            self._keys[watch] = key
            self.watcher.add(watch)

    def _unwatch(self, key: str) -> None:
        if watch := self.watches.pop(key, None):
            del self._keys[watch]
            self.refused.pop(key, None)


def decode_textures(textures: Iterable[Texture]) -> None:
    """Raise now for an image that is half-written, and not later in the game's drawing."""
    for texture in textures:
        from flipsheet.images.decoding import texture_image

        texture_image(texture)


def _textures(entry: Entry | None) -> set[Texture]:
    return entry.contents.textures() if entry else set()


def _emptied(changed: Entry, emptied: Entry, problems_before: list[Diagnostic]) -> FlipsheetError:
    """The first new warning is most often the cause, such as a misspelt atlas."""
    warnings = [each for each in changed.warnings + emptied.warnings if each not in problems_before]
    cause = next(iter(warnings), None)
    message = "no animations are left" + (f": {cause.message}" if cause else "")
    place = (cause.path, cause.line) if cause else (changed.source.path, None)
    return FlipsheetError(Diagnostic(message, *place), warnings=warnings[1:])
