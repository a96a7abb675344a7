"""Moved to the model."""

from flipsheet.model.turning import facings_of, in_facing, nearest_facing, own_facing
from flipsheet.model.turning import heading_named as angle_of

__all__ = ["angle_of", "facings_of", "in_facing", "nearest_facing", "own_facing"]
