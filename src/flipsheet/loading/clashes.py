"""A source's problems among others: names that none has, and names that two have."""

from collections.abc import Iterator

from flipsheet.loading.entry import Entry, Question, references
from flipsheet.loading.index import Index
from flipsheet.model.diagnostics import Diagnostic, did_you_mean, quoted

_MOST_NAMES_LISTED = 5


def unknown_names(entry: Entry, animations: Index[str]) -> Iterator[Diagnostic]:
    unknown = {name for name in entry.foreign_names if not animations[name]}
    # Where reading failed, a name may be that of an animation that is only broken.
    if not unknown or entry.contents.errors:
        return
    for definition in (*entry.definitions.values(), *entry.contents.hidden):
        for name, node in references(definition):
            if name in unknown:
                key = node.label if node else '"next"'
                hint = did_you_mean(name, entry.animations) or did_you_mean(name, animations.names)
                message = f"{key} names {quoted(name)}, which is no animation{hint}"
                yield (node or definition.place).diagnostic(message)


def replacements(
    entry: Entry, frames: Index[Question], animations: Index[str]
) -> Iterator[Diagnostic]:
    """An equal frame or animation is the same atlas again, pulled in by another file too."""
    path, own = entry.source.path, entry.contents.frames
    earlier = frames.next_to(entry, own, -1)
    names = [
        name
        for name, other in earlier.items()
        if isinstance(name, str) and other.contents.frames[name] != own[name]
    ]
    for name in names[:_MOST_NAMES_LISTED]:
        yield Diagnostic(f"frame {quoted(name)} replaces the one from an earlier source", path)
    if more := len(names[_MOST_NAMES_LISTED:]):
        yield Diagnostic(f"{more} more frames replace those from an earlier source", path)
    for name, nearest in animations.next_to(entry, entry.animations, -1).items():
        other = nearest
        # A numbered animation gives way to a defined one in silence, whichever came first.
        if other.numbered and entry.contents.defines_animations:
            rivals = (e for e in animations.before(entry, name) if not e.numbered)
            other = next(rivals, entry)
        gives_way = entry.numbered and other.contents.defines_animations
        if not gives_way and other.animations[name] != entry.animations[name]:
            message = f"animation {quoted(name)} replaces the one from an earlier source"
            yield Diagnostic(message, path, animation=name)
