"""The JSON that Aseprite exports beside a sprite sheet."""
