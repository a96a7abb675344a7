"""The limits that only LibLapin's little language needs."""

from flipsheet.model.limits import Limit

VALUES = Limit(500_000, "keys and values")
OPERATIONS = Limit(500_000, "operations in expressions")
JOINED_TEXT = Limit(1_000_000, "characters of joined text")
SEARCH_FOLDERS = Limit(32, "folders in the search path")
