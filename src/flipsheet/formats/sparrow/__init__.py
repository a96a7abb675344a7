"""The sparrow format."""
