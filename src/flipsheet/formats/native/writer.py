"""Writes flipsheet's own TOML, which holds everything in a sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from flipsheet.formats.native import keys, shorthand, spelling
from flipsheet.formats.native.free_data import tagged
from flipsheet.formats.native.outline import Outline
from flipsheet.formats.writing.export import Export
from flipsheet.model.animation import Animation, Mark, Step
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame, Texture
from flipsheet.model.sheet import Look, Sheet

_SURROGATE = re.compile("[\ud800-\udfff]")


def write(export: Export) -> None:
    sheet, pages = export.place_frames(as_is=True)
    # What most frames share is said once, at the top.
    usual = [_pivot_of(frame) for frame in sheet.frames.values()]
    pivot = Counter(usual).most_common(1)[0][0]
    image = next(iter(pages)).path if len(pages) == 1 else None
    top = {
        "version": keys.VERSION,
        "image": image,
        "initial": None if sheet.initial == next(iter(sheet.animations), None) else sheet.initial,
        "pivot": None if pivot == "top-left" else pivot,
    }
    tables = [
        _entries(top),
        _table("look", _look(sheet.look)),
        *(_table(f"images.{spelling.key(page.path)}", _image(page)) for page in pages),
        *(_animation(each, sheet, export) for each in sheet.animations.values()),
        # Without it, numbered frames would be read as animations.
        [] if sheet.animations else ["[animations]"],
        ["[frames]", *_frames(sheet.frames, image, pivot)],
    ]
    text = "\n\n".join("\n".join(lines) for lines in tables if lines) + "\n"
    if _SURROGATE.search(text):
        export.lose("some text is not valid Unicode, so its broken characters are spelled out")
        text = _SURROGATE.sub(lambda match: f"\\\\u{ord(match[0]):04x}", text)
    export.add_text(export.name, text)


def _entries(table: Mapping[str, Any]) -> list[str]:
    return [spelling.entry(key, value) for key, value in table.items() if value is not None]


def _table(path: str, table: Mapping[str, Any]) -> list[str]:
    entries = _entries(table)
    return [f"[{path}]", *entries] if entries else []


def _look(look: Look) -> dict[str, Any]:
    written = {
        "position": shorthand.numbers(look.position),
        "scale": shorthand.numbers(look.scale),
        "rotation": shorthand.number(look.rotation),
        "tint": shorthand.color(look.tint),
        "opacity": look.opacity,
        "smooth": look.smooth,
    }
    return {
        key: each for key, each in written.items() if getattr(look, key) != getattr(Look(), key)
    }


def _image(texture: Texture) -> dict[str, Any]:
    return {
        "color_key": texture.color_key and shorthand.color(texture.color_key),
        "premultiplied": texture.premultiplied or None,
    }


# Frames


def _pivot_of(frame: Frame) -> object:
    return shorthand.pivot(frame.pivot, frame.size)


def _frames(frames: Mapping[str, Frame], image: str | None, pivot: object) -> Iterator[str]:
    originals: dict[Frame, str] = {}
    for name, frame in frames.items():
        original = originals.setdefault(replace(frame, name=""), name)
        written = _frame(frame, image, pivot) if original == name else original
        yield spelling.entry(spelling.key(name), written)


def _frame(frame: Frame, image: str | None, pivot: object) -> object:
    is_trimmed = any(frame.offset) or frame.size != frame.trimmed_size
    extras = {
        "image": None if image else frame.texture.path,
        "rotation": frame.rotation or None,
        "size": frame.size if is_trimmed else None,
        "offset": frame.offset if any(frame.offset) else None,
        "pivot": None if _pivot_of(frame) == pivot else _pivot_of(frame),
        "mesh": [list(map(shorthand.numbers, triangle)) for triangle in frame.mesh] or None,
    }
    given = {key: value for key, value in extras.items() if value is not None}
    return {"rect": frame.rect, **given} if given else frame.rect


# Animations


def _animation(animation: Animation, sheet: Sheet, export: Export) -> list[str]:
    outline = Outline.of(animation)
    steps = outline.steps
    time_key, times = shorthand.times([step.ticks for step in steps])
    table = {
        "frames": shorthand.frame_names([step.frame for step in steps], sheet.frames),
        time_key: times,
        "direction": "bounce" if outline.direction.bounces else None,
        **_repeats(animation, outline),
        "next": animation.next,
        "restore": animation.restore or None,
    }
    settings = _Settings(steps, sheet)
    for path, kind in settings.refused.items():
        export.lose(f"{quoted(path)} is left out: TOML cannot hold a {kind}", animation.name)
    return [*_table(f"animations.{spelling.key(animation.name)}", table), *settings.lines()]


def _repeats(animation: Animation, outline: Outline) -> dict[str, Any]:
    repeat = animation.repeat
    if outline.has_region:
        return {"loop": _span(outline.region[0], outline.region[-1]), "repeat": repeat}
    if repeat == (None if animation.next is None else 1):
        return {}
    return {"loop": False} if repeat == 1 else {"repeat": repeat or "forever"}


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"


class _Settings:
    """What steps have besides frame and time, said once for each run of steps that agree."""

    def __init__(self, steps: Sequence[Step], sheet: Sheet) -> None:
        self._count = len(steps)
        self._sheet = sheet
        self._has_own_pivot = any(step.pivot != step.frame.pivot for step in steps)
        self._choices: dict[int, str] = {}
        self._entries: dict[str, list[int]] = defaultdict(list)
        """The positions of the steps for which each `key = value` holds."""
        self.refused: dict[str, str] = {}
        for position, step in enumerate(steps):
            for entry in self._of_step(step):
                self._entries[entry].append(position)
            if self._has_own_pivot:
                pivot = shorthand.pivot(step.pivot, step.frame.size)
                self._entries[spelling.entry("pivot", pivot)].append(position)

    def lines(self) -> list[str]:
        everywhere, runs = [], []
        for entry, positions in self._entries.items():
            if len(positions) == self._count and not entry.startswith("events"):
                everywhere.append(entry)
                continue
            for _, members in groupby(enumerate(positions), lambda each: each[1] - each[0]):
                run = [position for _, position in members]
                runs.append((run[0], run[-1], entry))
        runs.sort(key=lambda run: run[:2])
        return everywhere + [f"at.{_span(first, last)}.{entry}" for first, last, entry in runs]

    def _of_step(self, step: Step) -> Iterator[str]:
        for path, value in _values_of(step):
            try:
                yield spelling.entry(path, value)
            except TypeError as error:
                self.refused[path] = str(error)
        if step.choices:
            # A random animation's steps share one long tuple.
            if id(step.choices) not in self._choices:
                names = shorthand.frame_names(step.choices, self._sheet.frames)
                self._choices[id(step.choices)] = spelling.entry("choices", names)
            yield self._choices[id(step.choices)]


def _values_of(step: Step) -> Iterator[tuple[str, object]]:
    if step.marks:
        yield "events", _one_or_list([_event(mark) for mark in step.marks])
    for name, boxes in step.boxes.items():
        yield f"boxes.{spelling.key(name)}", _one_or_list(list(map(shorthand.numbers, boxes)))
    for name, point in step.points.items():
        yield f"points.{spelling.key(name)}", shorthand.numbers(point)
    for name, value in step.data.items():
        yield f"data.{spelling.key(name)}", tagged(value)


def _event(mark: Mark) -> object:
    data = {name: tagged(value) for name, value in mark.data.items()}
    return {"name": mark.name, "data": data} if data else mark.name


def _one_or_list(items: Sequence[object]) -> object:
    return items[0] if len(items) == 1 else items
