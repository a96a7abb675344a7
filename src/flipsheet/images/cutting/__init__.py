"""Finds the frames of a plain picture from its pixels. docs/cutting.md tells the method."""
