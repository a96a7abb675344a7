"""libGDX texture atlases."""
