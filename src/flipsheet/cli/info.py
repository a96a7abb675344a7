"""`flipsheet info`."""

from typing import Any

from rich import box
from rich.table import Table

from flipsheet.cli import options
from flipsheet.cli.console import counted, plain, print_json, print_problems, say, stdout
from flipsheet.loading.assembly import assemble
from flipsheet.model.animation import Animation, total_ticks
from flipsheet.model.frame import Frame
from flipsheet.model.sheet import Sheet
from flipsheet.model.time import to_seconds
from flipsheet.sources.options import Options

_MOST_FRAMES_LISTED = 40
_MOST_FILES_LISTED = 6


@options.with_loading
def info(
    sources: options.Sources,
    json: options.Json = False,
    *,
    loading: Options,
) -> None:
    """List a sheet's animations and the files that it needs.

    Example: flipsheet info hero.dab
    """
    assembly = assemble(sources, loading)
    if refusal := assembly.refusal():
        if json:
            print_json({"errors": refusal.errors, "warnings": refusal.warnings})
        raise refusal
    sheet = assembly.sheet()
    formats = {entry.source.path: entry.contents.format for entry in assembly.entries.values()}
    if json:
        print_json(_described(sheet, formats))
        return
    counts = f"{counted(len(sheet.animations), 'animation')}, {counted(len(sheet.frames), 'frame')}"
    title = ", ".join(f"{path} ({name})" for path, name in formats.items())
    say(f"{title}: {counts}")
    stdout.print(_animation_table(sheet) if sheet.animations else _frame_table(sheet))
    if sheet.initial is not None:
        say(f"Starts with: {sheet.initial}")
    more = len(sheet.files[_MOST_FILES_LISTED:])
    rest = f" and {more:,} more; --json lists all" * bool(more)
    say(f"Files: {', '.join(sheet.files[:_MOST_FILES_LISTED])}{rest}")
    print_problems(warnings=sheet.warnings)


def _animation_table(sheet: Sheet) -> Table:
    table = _table("Animation", "First frame", "Steps", "Time", "Plays", "Next", "Events", "Boxes")
    for animation in sheet.animations.values():
        facts = _described_animation(animation)
        plays = {None: "for ever", 1: "once"}.get(animation.repeat, f"{animation.repeat} times")
        steps = [len(part) for part in (animation.intro, animation.cycle, animation.outro) if part]
        cells = (
            animation.name,
            animation.steps[0].frame.name,
            " + ".join(map(str, steps)),
            f"{facts['duration'] or facts['cycle_duration']:.4g} s",
            plays,
            animation.next or "",
            ", ".join(facts["events"]),
            ", ".join(facts["boxes"]),
        )
        table.add_row(*map(plain, cells))
    return table


def _frame_table(sheet: Sheet) -> Table:
    table = _table("Frame", "Size")
    frames = list(sheet.frames.values())
    for frame in frames[:_MOST_FRAMES_LISTED]:
        table.add_row(plain(frame.name), "{} x {}".format(*frame.size))
    if more := len(frames[_MOST_FRAMES_LISTED:]):
        table.add_row(f"and {more:,} more; --json lists all")
    return table


def _table(*headers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for header in headers:
        table.add_column(header, overflow="fold")
    return table


def _described(sheet: Sheet, formats: dict[str, str]) -> dict[str, Any]:
    return {
        "sources": [{"path": path, "format": name} for path, name in formats.items()],
        "files": sheet.files,
        "initial": sheet.initial,
        "animations": {name: _described_animation(each) for name, each in sheet.animations.items()},
        "frames": {name: _described_frame(frame) for name, frame in sheet.frames.items()},
        "errors": [],
        "warnings": sheet.warnings,
    }


def _described_animation(animation: Animation) -> dict[str, Any]:
    steps = animation.steps
    return {
        **{
            part: [{"frame": step.frame.name, "duration": step.duration} for step in own]
            for part, own in (
                ("intro", animation.intro),
                ("cycle", animation.cycle),
                ("outro", animation.outro),
            )
        },
        "repeat": animation.repeat,
        "duration": None if animation.repeat is None else animation.duration,
        "cycle_duration": to_seconds(total_ticks(animation.cycle)),
        "next": animation.next,
        "events": list(dict.fromkeys(mark.name for step in steps for mark in step.marks)),
        "boxes": list(dict.fromkeys(name for step in steps for name in step.boxes)),
        "points": list(dict.fromkeys(name for step in steps for name in step.points)),
    }


def _described_frame(frame: Frame) -> dict[str, Any]:
    fields = ("rect", "size", "offset", "pivot", "rotation")
    return {"image": frame.texture.path, **{field: getattr(frame, field) for field in fields}}
