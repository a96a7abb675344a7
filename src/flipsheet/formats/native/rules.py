"""Reads the keys that say what may interrupt or follow what, and finds those that never apply."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from flipsheet.formats.native import values
from flipsheet.model.animation import Animation, Step, names_played_by, steps_of
from flipsheet.model.diagnostics import did_you_mean, quoted
from flipsheet.sources.tree import Node


class Rules:
    """Reads one animation's rules, and keeps the values that name animations, to be checked."""

    def __init__(self) -> None:
        self.references: dict[tuple[str | int, ...], Node] = {}
        """By address, since each facing reads the same values again."""
        self.admissions: list[Node] = []
        """Each `on` and `cancel` that lets something in."""
        self.keys_of: dict[str, dict[str, Node]] = {"angles": {}, "depth": {}}
        """The points and the slots that those two tables name."""

    def name(self, node: Node) -> str:
        name = node.text()
        self.references[node.address] = node
        return name

    def of_animation(self, table: Node) -> dict[str, Any]:
        """The fields of `Animation` that the table sets."""
        changes: dict[str, Any] = {}
        if node := table.get("next"):
            changes["next"] = None if node.value is False else self.name(node)
        if node := table.get("priority"):
            changes["priority"] = values.number(node)
        if node := table.get("turn"):
            changes["turn"] = node.value if isinstance(node.value, bool) else self.name(node)
        for key in ("restore", "final"):
            if node := table.get(key):
                changes[key] = node.flag()
        for key in ("after", "before"):
            if node := table.get(key):
                changes[key] = None if node.value is False else self._names(node)
        return changes

    def on(self, table: Node) -> dict[str, str | Literal[False]]:
        meanings: dict[str, str | Literal[False]] = {}
        for trigger, node in table.optional("on", {}).items():
            # Here the key names an animation too. As a child of its value it gets the same line.
            self.name(Node(node.tree, trigger, node, "on", node.animation))
            if node.value is False:
                meanings[trigger] = False
            elif node.value is True:
                raise node.expected(f"an animation's name, such as {quoted(trigger)}, or false")
            else:
                meanings[trigger] = self.name(node)
                self.admissions.append(table["on"])
        return meanings

    def cancel(self, node: Node) -> tuple[str, ...] | Literal[True]:
        if node.value is False:
            return ()
        if admitted := node.value is True or self._names(node):
            self.admissions.append(node)
        return admitted

    def _names(self, node: Node) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.name, values.one_or_more(node))))


def names_in(animation: Animation) -> set[str]:
    """Every animation that its rules and its `next` mention."""
    names = {*names_played_by(animation), *(animation.after or ()), *(animation.before or ())}
    for step in steps_of(animation):
        names.update(step.on, () if step.cancel is True else step.cancel)
    return names


def with_cancel(step: Step, more: tuple[str, ...] | Literal[True]) -> Any:
    """Names add up, as events do, and none at all takes away those that are there."""
    if more is True or not more:
        return more
    return step.cancel is True or tuple(dict.fromkeys(step.cancel + more))


def warn_of_idle_rules(table: Node, animation: Animation, rules: Rules) -> None:
    """Of those that the animation's own keys rule out."""
    turn = table.get("turn")
    if animation.final:
        turns = [turn] if turn and isinstance(animation.turn, str) else []
        for node in rules.admissions + turns:
            node.warn(f"{node.label} can never apply: nothing interrupts a final animation")
    if angles := rules.keys_of["angles"]:
        points = {name for step in steps_of(animation) for name in step.points}
        for name, node in angles.items():
            if name not in points and not node.report.is_full:
                hint = did_you_mean(name, points) if node.report.may_search(points) else ""
                node.warn(f"there is no point {quoted(name)} for this angle to turn{hint}")
    if turn and animation.turn and animation.facings is None:
        turn.warn(f"{turn.label} can never apply: with facings = false it does not turn")


def warn_of_idle_in_betweens(
    tables: Mapping[str, Node], animations: Mapping[str, Animation]
) -> None:
    in_betweens = [
        each for each in animations.values() if (each.after, each.before) != (None, None)
    ]
    for index, animation in enumerate(in_betweens):
        table = tables.get(animation.name)
        if table and (node := table.get("after") or table.get("before")):
            # Comparing every pair is slow in a huge file, so it counts as a search.
            earlier = in_betweens[:index] if node.report.may_search(range(index)) else []
            for cause in _obstacles(animation, earlier, animations):
                node.warn(cause)


def _obstacles(
    animation: Animation, earlier: list[Animation], animations: Mapping[str, Animation]
) -> Iterator[str]:
    after, before = animation.after, animation.before
    never = "this in-between can never play"
    for name in after or ():
        if name in animations and animations[name].final:
            yield f"{never} after {quoted(name)}, which is final"
    if () in (after, before):
        yield f"{never}: an empty list has no name in it; leave the key out for any name"
    elif after and len(after) == 1 and after == before:
        yield f"{never}: {quoted(after[0])} does not take over from itself"
    else:
        for other in earlier:
            if _covers(other.after, after) and _covers(other.before, before):
                yield f"{never}: {quoted(other.name)} comes first and fits wherever it does"
                return


def _covers(wider: tuple[str, ...] | None, names: tuple[str, ...] | None) -> bool:
    return wider is None or (names is not None and set(names) <= set(wider))
