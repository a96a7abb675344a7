"""Small LibLapin sprites over one image of 10 x 10 cells."""

import pytest

import flipsheet

from support.pictures import noise, png
from support.sheets import played

IMAGE = noise((80, 40))
HEAD = 'RessourceFile = "sheet.png"\nInitialAnimation = "Run"\nFrequency = 10\n'
"""Three lines that are both Dabsic and INI."""


def dabsic(run="", root="", others=""):
    """`run` is on line 7, `others` on line 9 and `root` on line 11."""
    return (
        f"{HEAD}[Clip Size = 10, 10 ]\n[Animations\n"
        f"[Run Position = 0, 0 Frame = 3\n{run}\n]\n{others}\n]\n{root}\n"
    )


def ini(run="", root=""):
    """`root` is on line 4 and `run` on line 10."""
    return f"{HEAD}{root}\n[Clip]\nSize=10,10\n[Animations.Run]\nPosition=0,0\nFrame=3\n{run}\n"


def load(folder, text, name="sprite.dab", files=None, **options):
    for path, content in {"sheet.png": png(IMAGE), name: text, **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return flipsheet.load(folder / name, **options)


def refusal(folder, *arguments, **options):
    """The one message with which the file is refused."""
    with pytest.raises(flipsheet.FlipsheetError) as caught:
        load(folder, *arguments, **options)
    (error,) = caught.value.errors
    return error


def cells(sheet, name=None, most=8):
    """The columns that show, joined."""
    return "".join(str(frame.rect[0] // 10) for frame, _ in played(sheet, name, most))


def times(sheet, name="Run"):
    return [round(step.duration * 1000, 3) for step in sheet.animations[name].cycle]
