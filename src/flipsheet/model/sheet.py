"""A sheet: frames and animations by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from flipsheet.model.animation import Animation, Step, frames_shown, with_steps
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, did_you_mean, quoted
from flipsheet.model.frame import Color, Frame, Point, Texture, shared
from flipsheet.model.frozen import EMPTY, freeze_fields

if TYPE_CHECKING:
    from flipsheet.sources.skins import ImageSource, Skin

DEFAULT_BUFFER = 0.15

_Part = TypeVar("_Part")


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    """How a new sprite starts out. A negative scale mirrors; rotation is clockwise degrees."""

    position: Point = (0, 0)
    scale: Point = (1, 1)
    rotation: float = 0
    tint: Color = (255, 255, 255)
    opacity: int = 255
    smooth: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Slot:
    """A place on a character for one of several parts."""

    options: Mapping[str, Sheet | Texture] = EMPTY
    """A texture is a skin of the body's layout."""
    depth: float = 1
    """The body is 0, and a greater depth is in front."""
    wear: str | None = None
    """The option that a new sprite starts with."""
    point: str | None = None
    """The body's point that the part's pivot sits on."""

    def __post_init__(self) -> None:
        freeze_fields(self, "options")


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """Frames and animations by name, in file order. Immutable, so players share it."""

    frames: Mapping[str, Frame]
    animations: Mapping[str, Animation]
    initial: str | None = None
    """The animation that a new player starts with: the file's choice, else the first."""
    _: KW_ONLY
    warnings: tuple[Diagnostic, ...] = ()
    look: Look = field(default_factory=Look)
    files: tuple[str, ...] = ()
    """Every file that was read to make it."""
    parts: Mapping[str, Slot] = EMPTY
    palettes: Mapping[str, Mapping[Color, Color]] = EMPTY
    buffer: float = DEFAULT_BUFFER
    """How many seconds a refused trigger waits."""
    # Each source's own animations, including those whose names a later source took.
    _by_source: Mapping[str, Mapping[str, Animation]] = EMPTY
    # What `save` must not overwrite: the absolute paths of all that went into it.
    _inputs: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        freeze_fields(self, "frames", "animations", "parts", "palettes")
        if self.initial is None:
            object.__setattr__(self, "initial", next(iter(self.animations), None))

    def __repr__(self) -> str:
        return f"<Sheet: {len(self.frames)} frames, animations {list(self.animations)}>"

    def with_image(self, image: ImageSource | Mapping[str, ImageSource]) -> Sheet:
        """A skin: the same frames and animations, cut from another image of the same layout.

        A sheet with several textures takes a folder with images of the same names, or a mapping
        from their names, with as many folders as tell them apart, to the new images.
        """
        # The model's one way to the disk, since a skin has always been a method of a sheet.
        from flipsheet.sources.skins import skin_for

        return with_skin(self, skin_for(images_of(self), image))


def with_skin(sheet: Sheet, skin: Skin) -> Sheet:
    replacements, warnings = skin.replacements(images_of(sheet))
    skinned = with_files(with_textures(sheet, replacements), skin.files)
    return replace(skinned, warnings=(*sheet.warnings, *warnings))


def with_textures(sheet: Sheet, replacements: Mapping[Texture, Texture]) -> Sheet:
    """The sheet with some of its images replaced, also within textures that are drawn from them."""
    new = dict(replacements)
    for texture in textures_of(sheet):
        _replace_within(texture, new)
    return with_frames(sheet, partial(_on_texture, new))


def _replace_within(texture: Texture, new: dict[Texture, Texture]) -> None:
    if texture._layers and texture not in new:
        for layer in texture._layers:
            _replace_within(layer.frame.texture, new)
        layers = tuple(
            each._replace(frame=_on_texture(new, each.frame)) for each in texture._layers
        )
        new[texture] = shared(replace(texture, _layers=layers))


def _on_texture(new: Mapping[Texture, Texture], frame: Frame) -> Frame:
    return replace(frame, texture=new[frame.texture]) if frame.texture in new else frame


def with_files(sheet: Sheet, paths: Mapping[str, str]) -> Sheet:
    """The sheet with more files that were read: each one's absolute path, and its path as given."""
    files = tuple(dict.fromkeys((*sheet.files, *paths.values())))
    return replace(sheet, files=files, _inputs=(*sheet._inputs, *paths))


def with_frames(sheet: Sheet, change: Callable[[Frame], Frame]) -> Sheet:
    """The sheet with each frame changed, wherever it is used. What was shared stays shared."""

    def change_step(step: Step) -> Step:
        return replace(step, frame=new_frame(step.frame), choices=new_choices(step.choices))

    def change_choices(choices: tuple[Frame, ...]) -> tuple[Frame, ...]:
        return tuple(map(new_frame, choices))

    new_frame, new_choices = once_each(change), once_each(change_choices)
    new_animation = once_each(partial(with_steps, change=change_step))
    return replace(
        sheet,
        frames={name: new_frame(frame) for name, frame in sheet.frames.items()},
        animations={name: new_animation(each) for name, each in sheet.animations.items()},
        _by_source={
            source: {name: new_animation(each) for name, each in own.items()}
            for source, own in sheet._by_source.items()
        },
    )


def once_each(change: Callable[[_Part], _Part]) -> Callable[[_Part], _Part]:
    """Like functools.cache, but by identity."""
    results: dict[int, _Part] = {}

    def cached(part: _Part) -> _Part:
        if id(part) not in results:
            results[id(part)] = change(part)
        return results[id(part)]

    return cached


def frames_of(sheet: Sheet) -> Iterator[Frame]:
    """Named frames, then those that animations show, which another source may own. May repeat."""
    yield from sheet.frames.values()
    for animation in sheet.animations.values():
        yield from frames_shown(animation)


def textures_of(sheet: Sheet) -> list[Texture]:
    return list(dict.fromkeys(frame.texture for frame in frames_of(sheet)))


def images_of(sheet: Sheet) -> list[Texture]:
    """Its textures, with each that is drawn from others replaced by those."""
    textures = textures_of(sheet)
    for texture in textures:
        textures += (layer.frame.texture for layer in texture._layers)
    return [texture for texture in dict.fromkeys(textures) if not texture._layers]


def find_animation(sheet: Sheet, name: str, source: str | None = None) -> Animation | None:
    """Bind a name within `source` first, then among the sheet's animations, then in any source."""
    own = sheet._by_source.get(source or "", EMPTY)
    for animations in (own, sheet.animations, *reversed(list(sheet._by_source.values()))):
        if name in animations:
            return animations[name]
    return None


def require_animation(sheet: Sheet, name: str | None) -> Animation:
    """The animation that a program asks for by name, or for None the initial one."""
    if name is None:
        name = sheet.initial
    if name is not None and name in sheet.animations:
        return sheet.animations[name]
    path = sheet.files[0] if sheet.files else None
    if not sheet.animations:
        raise FlipsheetError(Diagnostic("there are no animations to play", path, animation=name))
    names = list(sheet.animations)
    hint = did_you_mean(str(name), names) or (
        f"; there are {', '.join(map(quoted, names[:10]))}{', ...' * (len(names) > 10)}"
    )
    raise FlipsheetError(Diagnostic(f"no animation named {quoted(name)}{hint}", path, None, name))
