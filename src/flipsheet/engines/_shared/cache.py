"""The one cache of pictures that are ready for an engine to draw.

Pictures are filed by their texture and their place in it. So they outlast any reload that leaves
the texture alone, and they go at once when it does.
"""

import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from flipsheet.model.animation import Step
from flipsheet.model.frame import Frame, Texture

_MOST_BYTES = 128 * 1024 * 1024
_BYTES_BESIDE_PIXELS = 1024  # The key and the objects, so that tiny pictures count too.

_MOST_ON_A_SHELF = 1 << 16

_Picture = TypeVar("_Picture")


class _Entry:
    __slots__ = ("key", "picture", "size", "texture_id")

    def __init__(self, picture: Any, size: int, texture_id: int, key: Hashable) -> None:
        self.picture = picture
        self.size = size
        self.texture_id = texture_id
        self.key = key


class _Cache:
    def __init__(self) -> None:
        self.by_texture: dict[int, dict[Hashable, _Entry]] = {}
        self.by_last_use: OrderedDict[_Entry, int] = OrderedDict()
        self._bytes = 0

    def add(self, texture: Texture, entry: _Entry) -> None:
        if entry.texture_id not in self.by_texture:
            self.by_texture[entry.texture_id] = {}
            weakref.finalize(texture, self._forget, entry.texture_id).atexit = False
        self.by_texture[entry.texture_id][entry.key] = entry
        if not entry.size:
            return
        while self.by_last_use and self._bytes + entry.size > _MOST_BYTES:
            oldest, size = self.by_last_use.popitem(last=False)
            self._bytes -= size
            self.by_texture.get(oldest.texture_id, {}).pop(oldest.key, None)
            oldest.picture = None  # A Shelf may still have the entry.
        self.by_last_use[entry] = entry.size
        self._bytes += entry.size

    def _forget(self, texture_id: int) -> None:
        for entry in list(self.by_texture.pop(texture_id).values()):
            size = self.by_last_use.pop(entry, 0)
            self._bytes -= size
            entry.picture = None


_cache = _Cache()
_mark_used = _cache.by_last_use.move_to_end


class Cached(Generic[_Picture]):
    """A function that remembers what it made of a frame and of further, hashable, arguments.

    Neither those nor the result may refer to the texture, or it would never be freed.
    """

    def __init__(
        self, make: Callable[..., _Picture], pixels: Callable[[_Picture], int] | None = None
    ) -> None:
        self._make = make
        self._pixels = pixels

    def __call__(self, frame: Frame, *how: Hashable) -> _Picture:
        picture: _Picture = self.entry(frame, how).picture
        return picture

    def entry(self, frame: Frame, how: tuple[Hashable, ...]) -> _Entry:
        key = (self, frame.rect, frame.size, frame.offset, frame.rotation, frame.mesh, how)
        entries = _cache.by_texture.get(id(frame.texture))
        entry = entries.get(key) if entries else None
        if entry is None:
            picture = self._make(frame, *how)
            size = 4 * self._pixels(picture) + _BYTES_BESIDE_PIXELS if self._pixels else 0
            _cache.add(frame.texture, entry := _Entry(picture, size, id(frame.texture), key))
        elif entry.size:
            _mark_used(entry)
        return entry


def cached_while_used(
    pixels: Callable[[Any], int],
) -> Callable[[Callable[..., _Picture]], Cached[_Picture]]:
    """For pictures of which a frame can have any number, such as one for each scale.

    They share 128 MiB, and the least recently used go first. `pixels` counts those of one.
    """
    return lambda make: Cached(make, pixels)


class Shelf(Generic[_Picture]):
    """A short cut from a step to `pictures(frame, pivot, flip_x, *how)`, which is slow to look up.

    It keeps no picture alive. `pictures` must be cached while used.
    """

    __slots__ = ("_by_step", "_how", "_pictures")

    def __init__(self, pictures: Cached[_Picture], *how: Hashable) -> None:
        self._pictures = pictures
        self._how = how
        self._by_step: dict[int, tuple[weakref.ref[Step], _Entry]] = {}

    def picture(self, step: Step, flip_x: bool) -> _Picture:
        key = -id(step) if flip_x else id(step)
        found = self._by_step.get(key)
        # A step that has been freed may have left its id to this one.
        if found and found[0]() is step and (picture := found[1].picture) is not None:
            _mark_used(found[1])
            return picture  # type: ignore[no-any-return]
        if len(self._by_step) >= _MOST_ON_A_SHELF:
            self._by_step.clear()
        how = (step.pivot, step.flip_x != flip_x, *self._how)
        entry = self._pictures.entry(step.frame, how)
        self._by_step[key] = weakref.ref(step), entry
        return entry.picture  # type: ignore[no-any-return]
