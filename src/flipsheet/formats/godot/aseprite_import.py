"""An .aseprite file that a scene uses as it is, through the Aseprite Wizard plug-in."""

import re
from dataclasses import replace

from flipsheet.formats.aseprite import reader
from flipsheet.formats.godot.resources import Resource
from flipsheet.model.animation import Animation
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame

ASEPRITE_SUFFIXES = (".aseprite", ".ase")

_PLAYS_ONCE = "_"
_CHANGES_THE_PICTURE = re.compile(
    rb'^(?:\w++/)?(exclude_layers_pattern(?=="[^"])|scale(?==(?!1(?:\.0)?\s))'
    rb"|first_frame_only(?==false))",
    re.MULTILINE,
)


def imported_sprite(resource: Resource) -> tuple[list[Frame], list[Animation]]:
    """Its frames, and its tags under the names that they have in Godot."""
    name, folders = resource.whereabouts()
    source = resource.document.source.open(name, resource.header, folders)
    warn_of_import_settings(resource)
    contents = reader.read(source, untagged="default")
    return list(contents.frames.values()), [_named(each.animation) for each in contents.definitions]


def warn_of_import_settings(resource: Resource) -> None:
    name, folders = resource.whereabouts()
    settings = resource.document.project.import_settings(folders[0].join(name)) if folders else b""
    for setting in _CHANGES_THE_PICTURE.findall(settings):
        resource.header.warn(
            f"the import setting {quoted(setting.decode())} of {quoted(name)} is not applied"
        )


def _named(animation: Animation) -> Animation:
    if not animation.name.startswith(_PLAYS_ONCE):
        return animation
    return replace(animation, name=animation.name[1:], repeat=animation.repeat or 1)
