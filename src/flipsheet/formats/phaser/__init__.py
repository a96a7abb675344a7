"""Phaser 3 animation JSON."""
