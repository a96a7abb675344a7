"""The phaser format."""
