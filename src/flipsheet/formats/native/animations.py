"""Compiles the tables of `[animations]`, afresh or over a source's animations."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from flipsheet.formats.native import keys, values
from flipsheet.formats.native.frames import Grid
from flipsheet.formats.native.outline import DIRECTIONS, Outline
from flipsheet.formats.native.selection import Selector, line_of, positions
from flipsheet.formats.native.steps import refine
from flipsheet.formats.reading.contents import Definition
from flipsheet.model import limits
from flipsheet.model.animation import Animation, Step
from flipsheet.model.diagnostics import FlipsheetError, did_you_mean, quoted
from flipsheet.model.frame import Frame
from flipsheet.sources.tree import Node


@dataclass(frozen=True, slots=True)
class Compiler:
    selector: Selector
    grid: Grid
    strips: Mapping[str, Grid]
    """The cells of the animations that have an image of their own."""
    inherited: Mapping[str, Definition]
    """The animations of the file's sources."""
    ticks: int
    pivot: values.Pivot | None

    def define(self, name: str, table: Node) -> Definition:
        keys.check_keys(table, keys.ANIMATION)
        base = self._base(name, table)
        outline = Outline.of(base.animation) if base else self._outline(name, table)
        refine(outline.steps, table, self.selector)
        loops = _read_loop(table, outline)
        if direction := table.get("direction"):
            outline.direction = direction.choice(DIRECTIONS)
        intro, cycle, outro = outline.parts()
        if not any(step.ticks for step in cycle):
            raise table.error("its frames take no time; one that repeats must last over 0 ms")

        before = base.animation if base else Animation(name, cycle)
        successor, references = before.next, base.references if base else ()
        repeat = before.repeat
        if node := table.get("next"):
            successor, references = (None, ()) if node.value is False else (node.text(), (node,))
            # An endless animation would never reach its successor unaided.
            if successor is not None and repeat is None and not outline.has_region:
                repeat = 1
        if loops is not None:
            repeat = None if loops else 1
        if node := table.get("repeat"):
            repeat = _read_repeat(node, loops)
        animation = replace(
            before,
            name=name,
            intro=intro,
            cycle=cycle,
            outro=outro,
            repeat=repeat,
            next=successor,
            restore=table.optional("restore", before.restore).flag(),
        )
        return Definition(animation, table, references)

    def _base(self, name: str, table: Node) -> Definition | None:
        """The source's animation that the table changes; None if it has frames of its own."""
        keys.only_one(table, "from", "frames")
        keys.only_one(table, "from", "image")
        keys.only_one(table, "from", "row", "column")
        if any(key in table for key in ("frames", "row", "column", "image")):
            return None
        copied = table.get("from")
        wanted = copied.text() if copied else name
        if base := self.inherited.get(wanted):
            table.spend(limits.STEPS, len(base.animation.steps) if copied else 0)
            return base
        cause = f"no source has an animation named {quoted(wanted)}"
        cause += did_you_mean(wanted, self.inherited)
        if copied:
            raise copied.error(cause)
        raise table.error('"frames" or "row" is missing' + f", and {cause}" * bool(self.inherited))

    def _outline(self, name: str, table: Node) -> Outline:
        line_node = keys.only_one(table, "row", "column")
        strip = self.strips.get(name, Grid())
        line = line_of(strip if strip.cells else self.grid, line_node) if line_node else strip.cells
        if node := table.get("frames"):
            frames = self.selector.frames(node, limits.STEPS, line)
            if not frames:
                raise node.error(f"{node.label} is empty")
        else:
            table.spend(limits.STEPS, len(line))
            frames = list(line)
        return Outline([self._step(frame) for frame in frames], range(len(frames)))

    def _step(self, frame: Frame) -> Step:
        if self.pivot and not self.selector.owns(frame):
            return Step(frame, self.ticks, pivot=self.pivot(frame.size))
        return Step(frame, self.ticks)


def _read_loop(table: Node, outline: Outline) -> bool | None:
    """Whether `loop` asks for repeats, if it is given. A range also sets the outline's region."""
    node = table.get("loop")
    if node is None:
        return None
    word = node.value.strip().casefold() if isinstance(node.value, str) else None
    if isinstance(node.value, bool) or word in ("true", "false", "yes", "no"):
        return node.flag()
    if word is None:
        raise node.expected('true, false or a range such as "2-5" (a count goes in "repeat")')
    region, *others = positions(word, len(outline.steps), node)
    if others or region.step < 0:
        raise node.expected('one rising range, such as "2-5"')
    outline.region = region
    return True


def _read_repeat(node: Node, loops: bool | None) -> int | None:
    word = node.value.strip().casefold() if isinstance(node.value, str) else None
    if word == "forever":
        repeat = None
    else:
        try:
            repeat = node.integer(least=1)
        except FlipsheetError:
            raise node.expected('a whole number from 1 up, or "forever"') from None
        node.check(limits.REPEATS, repeat, node.label)
    if loops is False and repeat != 1:
        raise node.error(f"{node.label} contradicts loop = false; leave one of them out")
    return repeat
