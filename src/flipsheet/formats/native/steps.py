"""Gives steps their times, pivots, events, boxes, points, data and choices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flipsheet.formats.native import keys, values
from flipsheet.formats.native.free_data import read_data
from flipsheet.formats.native.selection import Selector, positions
from flipsheet.model import limits
from flipsheet.model.animation import Mark, Step
from flipsheet.model.frame import Box
from flipsheet.sources.tree import Node

_SETTINGS_IN_A_STEP = 4  # What making a step anew costs, beside copying its values.


def refine(steps: list[Step], animation: Node, selector: Selector) -> None:
    """Apply what the animation says of every step, then each entry of its `at` in turn."""
    _apply(steps, range(len(steps)), animation, selector, None)
    for text, table in animation.optional("at", {}).items():
        keys.check_keys(table, keys.STEP)
        chosen: list[int] = []
        for run in positions(text, len(steps), table):
            table.spend(limits.STEP_SETTINGS, len(run))
            chosen += run
        _apply(steps, chosen, table, selector, table.get("events"))


def _apply(
    steps: list[Step], chosen: Sequence[int], table: Node, selector: Selector, events: Node | None
) -> None:
    times = _times(table, len(chosen))
    pivot = values.pivot(table["pivot"]) if "pivot" in table else None
    marks = tuple(map(_mark, values.one_or_more(events))) if events else ()
    additions: dict[str, dict[str, Any]] = {
        "boxes": {name: _boxes(each) for name, each in table.optional("boxes", {}).items()},
        "points": {name: values.point(each) for name, each in table.optional("points", {}).items()},
        "data": read_data(table.optional("data", {})),
    }
    additions = {field: added for field, added in additions.items() if added}
    shared: dict[str, Any] = {}
    if choices := table.get("choices"):
        shared["choices"] = tuple(selector.frames(choices, limits.STEP_SETTINGS))
    if not (times or pivot or events or additions or shared):
        return

    for order, index in enumerate(chosen):
        step = steps[index]
        changes: dict[str, Any] = {
            field: {**getattr(step, field), **added} for field, added in additions.items()
        }
        if events:
            # An empty list takes a source's events away.
            changes["marks"] = step.marks + marks if marks else ()
        table.spend(limits.STEP_SETTINGS, _SETTINGS_IN_A_STEP + sum(map(len, changes.values())))
        steps[index] = replace(
            step,
            ticks=times[order] if times else step.ticks,
            pivot=pivot(step.frame.size) if pivot else step.pivot,
            **(shared | changes),
        )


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
