"""Gives steps what they have besides a frame: times, events, boxes, points and the rest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flipsheet.formats.native import keys, values
from flipsheet.formats.native.free_data import read_data
from flipsheet.formats.native.rules import Rules, with_cancel
from flipsheet.formats.native.selection import Selector, positions
from flipsheet.model import limits
from flipsheet.model.animation import Mark, Step
from flipsheet.model.frame import Box, Point
from flipsheet.sources.tree import Node

_SETTINGS_IN_A_STEP = 4  # What making a step anew costs, beside copying its values.
_REFINEMENTS = frozenset((*keys.STEP, "at"))
_SETTINGS = _REFINEMENTS - {"fps", "ms", "at"}


def refine(
    steps: list[Step],
    tables: Sequence[keys.Table],
    selector: Selector,
    rules: Rules,
    word: str | None,
) -> None:
    """Apply what each table says of every step, then each entry of its `at` in turn."""
    refining = [each for each in tables if each.has_any(_REFINEMENTS)]
    if not refining:
        return
    refiner = _Refiner(steps, selector, rules, word)
    for table in refining:
        # A facing with times of its own need not have as many frames as the animation has times.
        is_timed = table is tables[-1] or not keys.only_one(tables[-1], "fps", "ms")
        refiner.apply(range(len(steps)), table, _times(table, len(steps)) if is_timed else [], None)
        for text, node in table["at"].items() if "at" in table else ():
            entry = keys.checked(node, keys.STEP)
            chosen: list[int] = []
            for run in positions(text, len(steps), entry):
                entry.spend(limits.STEP_SETTINGS, len(run))
                chosen += run
            refiner.apply(chosen, entry, _times(entry, len(chosen)), entry.get("events"))


class _Refiner:
    def __init__(
        self, steps: list[Step], selector: Selector, rules: Rules, word: str | None
    ) -> None:
        self._steps = steps
        self._before = tuple(steps)
        self._selector = selector
        self._rules = rules
        self._word = word

    def apply(
        self, chosen: Sequence[int], table: keys.Table, times: list[int], events: Node | None
    ) -> None:
        if table.has_any(_SETTINGS):
            self._apply(chosen, table, times, events)
        elif times:
            table.spend(limits.STEP_SETTINGS, _SETTINGS_IN_A_STEP * len(chosen))
            for index, ticks in zip(chosen, times, strict=True):
                self._steps[index] = replace(self._steps[index], ticks=ticks)

    def _apply(
        self, chosen: Sequence[int], table: Node, times: list[int], events: Node | None
    ) -> None:
        pivot = values.pivot(table["pivot"]) if "pivot" in table else None
        marks = tuple(map(_mark, values.one_or_more(events))) if events else ()
        flips = table["flip_x"].flag() if "flip_x" in table else None
        cancel = self._rules.cancel(table["cancel"]) if "cancel" in table else None
        additions = {field: added for field, added in self._named_values(table).items() if added}
        gone = {name for name, point in additions.get("points", {}).items() if point is None}
        shared: dict[str, Any] = {}
        if choices := table.get("choices"):
            frames = self._selector.frames(choices, limits.STEP_SETTINGS, word=self._word)
            shared["choices"] = tuple(frames)

        for order, index in enumerate(chosen):
            step = self._steps[index]
            changes: dict[str, Any] = {
                field: {**getattr(step, field), **added} for field, added in additions.items()
            }
            for field in ("points", "angles") if gone else ():
                named = changes.get(field, getattr(step, field))
                changes[field] = {name: each for name, each in named.items() if name not in gone}
            if events:
                # An empty list takes a source's events away.
                changes["marks"] = step.marks + marks if marks else ()
            cost = _SETTINGS_IN_A_STEP + sum(map(len, changes.values()))
            if cancel is not None:
                changes["cancel"] = names = with_cancel(step, cancel)
                cost += 0 if names is True else len(names)
            if flips is not None:
                # What a source has mirrored already is mirrored back.
                changes["flip_x"] = flips != self._before[index].flip_x
            table.spend(limits.STEP_SETTINGS, cost)
            self._steps[index] = replace(
                step,
                ticks=times[order] if times else step.ticks,
                pivot=pivot(step.frame.size) if pivot else step.pivot,
                **(shared | changes),
            )

    def _named_values(self, table: Node) -> dict[str, dict[str, Any]]:
        readers = {
            "boxes": _boxes,
            "points": _point,
            "angles": values.number,
            "depth": values.number,
        }
        named: dict[str, dict[str, Any]] = {
            field: {name: read(each) for name, each in table.optional(field, {}).items()}
            for field, read in readers.items()
        }
        for field, nodes in self._rules.keys_of.items():
            nodes.update(table[field].items() if named[field] else ())
        return named | {"data": read_data(table.optional("data", {})), "on": self._rules.on(table)}


def _point(node: Node) -> Point | None:
    """None for the empty list, which takes a point away."""
    return None if node.is_list and not node.value else values.point(node)


def _times(table: Node, count: int) -> list[int]:
    """Each step's ticks; empty if the table gives none."""
    node = keys.only_one(table, "fps", "ms")
    if node is None:
        return []
    if not node.is_list:
        return [values.ticks(node, node)] * count
    if len(node.value) != count:
        raise node.error(f"{node.label} lists {len(node.value)} times for {count} frames")
    return [values.ticks(each, node) for each in node.elements()]


def _mark(node: Node) -> Mark:
    if not node.is_table:
        return Mark(node.text())
    keys.check_keys(node, keys.EVENT)
    return Mark(node["name"].text(), read_data(node.optional("data", {})))


def _boxes(node: Node) -> tuple[Box, ...]:
    if not node.is_list:
        raise node.expected("[x, y, width, height], or a list of those")
    items = node.elements()
    return tuple(map(_box, items)) if all(each.is_list for each in items) else (_box(node),)


def _box(node: Node) -> Box:
    x, y, width, height = node.elements(4)
    return Box(
        x.coordinate(), y.coordinate(), width.coordinate(least=0), height.coordinate(least=0)
    )
