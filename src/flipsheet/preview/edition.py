"""One good version of a sheet, compiled into the files that the page asks for."""

import json
from pathlib import PurePath
from typing import NamedTuple

from flipsheet.model.animation import Animation
from flipsheet.model.sheet import Sheet, frames_of
from flipsheet.playback.track import Track, successor_of, track_of
from flipsheet.playback.turning import facings_of, in_facing, own_facing
from flipsheet.preview.pixels import Pixels, inks_of, short_hash
from flipsheet.preview.script import facings_in_script
from flipsheet.saving.rendering import render


class File(NamedTuple):
    content_type: str
    data: bytes


class Edition:
    """Its files are named by their content, so that the page fetches only what changed."""

    def __init__(self, sheet: Sheet) -> None:
        successors = _reachable(sheet)
        tracks = {track: index for index, track in enumerate(successors)}
        animations = {_label(sheet, track.animation): track.animation for track in tracks}
        self._sheet = Sheet(sheet.frames, animations)
        frames = {each: index for index, each in enumerate(dict.fromkeys(frames_of(self._sheet)))}
        pixels = Pixels(list(frames))
        inks = inks_of(list(frames))
        paths = [f"images/{short_hash(png)}.png" for png in pixels.images]
        document = {
            "initial": sheet.initial,
            "images": paths,
            "textures": pixels.describe_textures(),
            "frames": [pixels.describe(frame) | {"ink": inks[frame]} for frame in frames],
            "animations": [
                {
                    "name": name,
                    "successor": after and tracks[after],
                    **facings_in_script(track.animation, frames, inks),
                }
                for name, (track, after) in zip(animations, successors.items(), strict=True)
            ],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        self.version = short_hash(text)
        self._files = {f"sheets/{self.version}": File("application/json", text)} | {
            path: File("image/png", png) for path, png in zip(paths, pixels.images, strict=True)
        }
        self._gifs = {
            f"gifs/{self.version}/{number}" + f"/{way}" * (way != own_facing(animation)): (
                name,
                way,
            )
            for number, (name, animation) in enumerate(animations.items())
            for way in (facings_of(animation) if animation.facings else [own_facing(animation)])
        }

    @property
    def paths(self) -> list[str]:
        return [*self._files, *self._gifs]

    def file(self, path: str) -> File | None:
        """Raises FlipsheetError for a GIF that cannot be made."""
        if path in self._gifs:
            name, facing = self._gifs[path]
            turned = in_facing(self._sheet.animations[name], facing)
            return File("image/gif", render(Sheet({}, {name: turned}), name))
        return self._files.get(path)


def _reachable(sheet: Sheet) -> dict[Track, Track | None]:
    """Each animation's successor. That may be one whose name a later source took."""
    tracks = [track_of(sheet, animation) for animation in sheet.animations.values()]
    successors = dict.fromkeys(tracks)
    for track in tracks:
        successor = successors[track] = successor_of(sheet, track)
        if successor and successor not in successors:
            successors[successor] = None
            tracks.append(successor)
    return successors


def _label(sheet: Sheet, animation: Animation) -> str:
    if sheet.animations.get(animation.name) is animation:
        return animation.name
    sources = [*sheet._by_source]
    source = animation.source or ""
    return f"{animation.name} ({PurePath(source).name}, source {sources.index(source) + 1})"
