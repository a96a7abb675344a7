"""Surfaces and crowds for pygame."""
