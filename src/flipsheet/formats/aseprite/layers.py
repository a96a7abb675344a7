"""Which layers are drawn: those that show in the editor, or those picked by name."""

from collections.abc import Collection, Sequence

from flipsheet.formats.aseprite.sprite import Layer
from flipsheet.model.diagnostics import did_you_mean, quoted
from flipsheet.sources.report import Place

_MOST_NAMES_LISTED = 10


def drawn_layers(layers: Sequence[Layer], picked: Sequence[str] | None, place: Place) -> set[Layer]:
    """A picked layer is drawn even if it is hidden. A picked group brings what shows within it."""
    layers = [layer for layer in layers if layer.is_drawable]
    chosen = set() if picked is None else _find(layers, picked, place)
    drawn: set[Layer] = set()
    for layer in layers:  # A group comes before its members.
        is_reached = layer.parent in drawn if layer.parent else picked is None
        if layer in chosen or (layer.is_visible and is_reached):
            drawn.add(layer)
            if layer.is_group and (layer.blend_mode or layer.opacity < 255):
                place.warn(
                    f"group {quoted(layer.name)} has its own opacity or blend mode, which is"
                    " ignored, as in Aseprite's exports; set it on the layers, or flatten the group"
                )
    return drawn


def why_no_layer(name: str, known: Collection[str]) -> str:
    listed = [quoted(each) for each, _ in zip(known, range(_MOST_NAMES_LISTED), strict=False)]
    more = ", ..." * (len(known) > len(listed))
    hint = did_you_mean(name, known) or f"; there are {', '.join(listed) or 'none'}{more}"
    return f"there is no layer named {quoted(name)}{hint}"


def _find(layers: Sequence[Layer], names: Sequence[str], place: Place) -> set[Layer]:
    chosen: set[Layer] = set()
    for name in names:
        found = [layer for layer in layers if _is_called(layer, name)]
        if not found:
            raise place.error(why_no_layer(name, dict.fromkeys(layer.name for layer in layers)))
        chosen.update(found)
    return chosen


def _is_called(layer: Layer, name: str) -> bool:
    """By its own name, or with groups before it: `body/arm`."""
    if name == layer.name:
        return True
    groups = name.removesuffix("/" + layer.name)
    return groups != name and layer.parent is not None and _is_called(layer.parent, groups)
