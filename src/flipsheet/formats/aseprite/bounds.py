"""The limits that only Aseprite's files can reach."""

from flipsheet.model.limits import Limit

PARTS = Limit(500_000, "Aseprite chunks, slice keys and properties")
BLENDED_PIXELS = Limit(256 * 1024 * 1024, "pixels in the cels of all frames")
