"""Aseprite's own files, .aseprite and .ase."""
