"""A field's value, converted as LibLapin converts it."""

import math
from collections.abc import Collection

from flipsheet.formats.lapin.evaluation import BARE
from flipsheet.model.diagnostics import did_you_mean, quoted
from flipsheet.sources.tree import Node


def listed(node: Node, most: int) -> list[Node]:
    """The items of an array, or a lone value as the only one. LibLapin ignores any past `most`."""
    if not node.is_list:
        return [node]
    if len(node.value) > most:
        node.warn(f"{node.label} has {len(node.value)} values, and only the first {most} count")
        node = Node(node.tree, node.value[:most], node.parent, node.key, node.animation)
    return node.elements()


def single(node: Node) -> Node:
    """A lone value, which may be written as an array of one."""
    if not node.is_list:
        return node
    if len(node.value) == 2 and all(type(each) is int for each in node.value):
        typed = ",".join(str(each) if abs(each) < 10**9 else "..." for each in node.value)
        hint = "if that is a decimal comma, write a point"
        raise node.error(f"{node.label} takes one value, not {typed}; {hint}")
    if len(node.value) != 1:
        raise node.expected("one value")
    return node.elements()[0]


def pair(node: Node) -> tuple[Node, Node]:
    if not node.is_list or len(node.value) < 2:
        is_quoted = isinstance(node.value, str) and "," in node.value
        raise node.expected("two numbers with a comma between them" + " and no quotes" * is_quoted)
    first, second = listed(node, 2)
    return first, second


def point(node: Node) -> tuple[float, float]:
    x, y = pair(node)
    return x.coordinate(), y.coordinate()


def whole(node: Node, *, least: float = -math.inf) -> int:
    """Where an integer is wanted, a real is truncated."""
    node = single(node)
    number = int(node.value if isinstance(node.value, bool) else node.number())
    if number < least:
        raise node.expected(f"at least {least}")
    return number


def whole_pixels(node: Node, *, least: float = -math.inf) -> tuple[int, int]:
    x, y = pair(node)
    return int(x.coordinate(least=least)), int(y.coordinate(least=least))


def switch(scope: Node, key: str) -> bool:
    """A flag that is off unless given. A bare name turns it on."""
    node = single(scope.optional(key, False))
    return node.value == BARE or node.flag()


def name_among(node: Node, known: Collection[str], what: str) -> str:
    node = single(node)
    name = str(node.text())
    if name not in known:
        hint = did_you_mean(name, known) if node.report.may_search(known) else ""
        raise node.error(f"{node.label} names {quoted(name)}, which is no {what}{hint}")
    return name


def warn_of_typos(scope: Node, known: Collection[str]) -> None:
    """Like `Node.warn_of_typos`, without working out the values of keys that nobody reads."""
    if not scope.is_table:
        raise scope.expected("a scope of fields")
    keys = dict.fromkeys(scope.value)
    names = Node(scope.tree, keys, scope.parent, scope.key, scope.animation)
    names.warn_of_typos(known)
