"""Pixels: decoding textures, drawing frames, packing atlases and encoding animated images."""

from flipsheet.images.pictures import frame_image

__all__ = ["frame_image"]
