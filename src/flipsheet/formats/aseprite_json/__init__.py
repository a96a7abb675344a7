"""The aseprite_json format."""
