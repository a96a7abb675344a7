"""`CollisionShapes` as boxes: each shape gives its bounds."""

from collections.abc import Callable, Mapping

from flipsheet.formats.lapin import fields
from flipsheet.model import limits
from flipsheet.model.frame import Box, Point
from flipsheet.model.frozen import EMPTY, FrozenDict
from flipsheet.sources.tree import Node

Boxes = Mapping[str, tuple[Box, ...]]


class CollisionGroups:
    def __init__(self, root: Node) -> None:
        self._groups = root.optional("CollisionShapes", ()).elements()
        self._boxes: dict[int, Boxes] = {-1: EMPTY}

    def boxes(self, node: Node) -> Boxes:
        """The boxes of the group whose index `node` holds. Steps share them."""
        index = fields.whole(node, least=-1)
        if index >= len(self._groups):
            count = len(self._groups)
            node.warn(f'{node.label} is ignored: "CollisionShapes" has {count} groups, from 0')
            return EMPTY
        if index not in self._boxes:
            self._boxes[index] = _read_group(self._groups[index])
        return self._boxes[index]


def _read_group(group: Node) -> Boxes:
    boxes: dict[str, list[Box]] = {}
    for shape in group.elements() if group.is_list else [group]:
        # References can make far more shapes than the file has text for.
        shape.spend(limits.LAPIN_VALUES, 4)
        if not shape.is_table or "Type" not in shape:
            raise shape.error(
                f'"Type" is missing from {shape.label}; in Dabsic, write "[ Type" with its space'
            )
        kind = shape["Type"].choice({kind: kind for kind in _CORNERS})
        xs, ys = zip(*_CORNERS[kind](shape), strict=True)
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        boxes.setdefault(str(shape.optional("Name", kind).text()), []).append(box)
    return FrozenDict({name: tuple(each) for name, each in boxes.items()})


def _rectangle(shape: Node) -> list[Point]:
    (x, y), (width, height) = fields.point(shape["Position"]), fields.point(shape["Size"])
    return [(x, y), (x + width, y + height)]


def _circle(shape: Node) -> list[Point]:
    x, y = fields.point(shape["Position"])
    radius = fields.single(shape["Radius"]).coordinate(least=0)
    return [(x - radius, y - radius), (x + radius, y + radius)]


def _polygon(shape: Node, count: int) -> list[Point]:
    return [fields.point(corner) for corner in shape["Coordinates"].elements(count)]


_CORNERS: dict[str, Callable[[Node], list[Point]]] = {
    "Dot": lambda shape: [fields.point(shape["Position"])],
    "Circle": _circle,
    "Line": lambda shape: [fields.point(shape["From"]), fields.point(shape["To"])],
    "Rectangle": _rectangle,
    "Triangle": lambda shape: _polygon(shape, 3),
    "Quad": lambda shape: _polygon(shape, 4),
    "Equation": _rectangle,
}
