"""The 19 blend modes, rounded as Aseprite rounds them, so that every pixel equals its export.

A pixel is one little-endian word of straight RGBA. The arithmetic works on planes of levels from
0 to 255: a row for each channel, a column for each pixel.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
_Planes = NDArray[Any]

PIXEL = np.dtype("<u4")
_LEAST_VISIBLE, _LEAST_OPAQUE = 0x01000000, 0xFF000000
# Bounds the temporary arrays, which are many times the size of their pixels.
_PIXELS_AT_A_TIME = 1 << 15


def blend(backdrop: Pixels, source: Pixels, mode: int, opacity: int) -> None:
    """Draw `source` onto a `backdrop` of the same shape, in place."""
    rows = max(1, _PIXELS_AT_A_TIME // source.shape[1])
    for top in range(0, len(source), rows):
        below, above = backdrop[top : top + rows], source[top : top + rows]
        to_mix = above >= _LEAST_VISIBLE
        if opacity == 255:  # Most pixel art only ever replaces pixels.
            replaces = below < _LEAST_VISIBLE
            if not mode:
                replaces |= above >= _LEAST_OPAQUE
            replaces &= to_mix
            np.copyto(below, above, where=replaces)
            to_mix ^= replaces
        if to_mix.any():
            below[to_mix] = _mix(_planes(below[to_mix]), _planes(above[to_mix]), mode, opacity)


def times(a: Any, b: Any) -> Any:
    """The product of two levels, where 255 stands for one."""
    product = a * b + 128
    return (product + (product >> 8)) >> 8


def mode_in_grayscale(mode: int) -> int:
    """Aseprite has no hue or saturation there, and draws Addition as Exclusion."""
    if MODES[mode] in (_hue, _saturation, _color, _luminosity):
        return 0
    return MODES.index(_exclusion) if MODES[mode] is _addition else mode


def _planes(pixels: Pixels) -> _Planes:
    return np.ascontiguousarray(pixels.view(np.uint8).reshape(-1, 4).T, np.int32)


def _mix(below: _Planes, above: _Planes, mode: int, opacity: int) -> Pixels:
    backdrop, backdrop_alpha = below[:3], below[3]
    source_alpha = times(above[3], opacity)
    overlap = times(backdrop_alpha, source_alpha)
    alpha = backdrop_alpha + source_alpha - overlap
    divisor = np.maximum(alpha, 1).astype(np.float32)

    def over_backdrop(color: _Planes) -> _Planes:
        # The cast rounds towards zero.
        change = ((color - backdrop) * source_alpha).astype(np.float32) / divisor
        return np.asarray(backdrop + change.astype(np.int32))

    color = over_backdrop(above[:3])
    if mode:  # The clearer the backdrop, the nearer each mode stays to Normal.
        blended = over_backdrop(MODES[mode](backdrop, above[:3]))
        color += times(blended - color, backdrop_alpha)
        color += times(blended - color, overlap)
    red, green, blue = color
    return np.asarray(red | green << 8 | blue << 16 | alpha << 24).astype(PIXEL)


# Modes that take each channel alone


def _screen(backdrop: _Planes, source: _Planes) -> Any:
    return backdrop + source - times(backdrop, source)


def _hard_light(backdrop: _Planes, source: _Planes) -> Any:
    return np.where(source < 128, times(backdrop, 2 * source), _screen(backdrop, 2 * source - 255))


def _soft_light(backdrop: _Planes, source: _Planes) -> Any:
    base, light = backdrop / 255, source / 255
    lifted = np.where(base <= 0.25, ((16 * base - 12) * base + 4) * base, np.sqrt(base))
    darker = base - (1 - 2 * light) * base * (1 - base)
    lighter = base + (2 * light - 1) * (lifted - base)
    return (np.where(light <= 0.5, darker, lighter) * 255 + 0.5).astype(np.int32)


def _divide(backdrop: _Planes, source: _Planes) -> Any:
    return np.minimum((backdrop * 255 + source // 2) // np.maximum(source, 1), 255)


def _exclusion(backdrop: _Planes, source: _Planes) -> Any:
    return backdrop + source - 2 * times(backdrop, source)


def _addition(backdrop: _Planes, source: _Planes) -> Any:
    return np.minimum(backdrop + source, 255)


# Modes that take the colour as a whole, as the W3C's compositing rules define them


def _hue(backdrop: _Planes, source: _Planes) -> Any:
    return _lit_like(_saturated_like(source / 255, backdrop / 255), backdrop / 255)


def _saturation(backdrop: _Planes, source: _Planes) -> Any:
    return _lit_like(_saturated_like(backdrop / 255, source / 255), backdrop / 255)


def _color(backdrop: _Planes, source: _Planes) -> Any:
    return _lit_like(source / 255, backdrop / 255)


def _luminosity(backdrop: _Planes, source: _Planes) -> Any:
    return _lit_like(backdrop / 255, source / 255)


def _light(color: _Planes) -> Any:
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


def _saturated_like(color: _Planes, model: _Planes) -> Any:
    spread = np.ptp(color, axis=0)
    return (color - color.min(axis=0)) * np.ptp(model, axis=0) / np.where(spread, spread, 1)


def _lit_like(color: _Planes, model: _Planes) -> Any:
    """`color` at the luminosity of `model`, drawn towards grey until it fits, as levels."""
    color = color + (_light(model) - _light(color))
    light, least, most = _light(color), color.min(axis=0), color.max(axis=0)
    with np.errstate(all="ignore"):
        color = np.where(least < 0, light + (color - light) * light / (light - least), color)
        color = np.where(most > 1, light + (color - light) * (1 - light) / (most - light), color)
    # Rounding can take a pure black or white just out of range, with nothing to divide by.
    color = np.where(np.isfinite(color), color, light)
    return (255 * color).astype(np.int32).clip(0, 255)


MODES: tuple[Callable[[_Planes, _Planes], Any], ...] = (
    lambda _, source: source,  # Normal
    times,  # Multiply
    _screen,
    lambda backdrop, source: _hard_light(source, backdrop),  # Overlay
    np.minimum,  # Darken
    np.maximum,  # Lighten
    lambda backdrop, source: _divide(backdrop, 255 - source),  # Color Dodge
    lambda backdrop, source: 255 - _divide(255 - backdrop, source),  # Color Burn
    _hard_light,
    _soft_light,
    lambda backdrop, source: abs(backdrop - source),  # Difference
    _exclusion,
    _hue,
    _saturation,
    _color,
    _luminosity,
    _addition,
    lambda backdrop, source: np.maximum(backdrop - source, 0),  # Subtract
    _divide,
)
"""By their numbers in a file."""
