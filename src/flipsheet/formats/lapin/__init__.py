"""The lapin format."""
