"""Sparrow and Starling XML atlases."""
