"""Godot scenes in which an AnimationPlayer keys a sprite, over an image of 4 x 2 cells."""

import json
import os
import re
import shutil
import subprocess

import pytest

from support.pictures import noise

IMAGE = noise((16, 8))


def track(path, keys, *, update=1, kind="value", easing=1, **settings):
    """`keys` has the value at each time, as Godot would write it."""
    times, values = (", ".join(map(str, each)) for each in (keys, keys.values()))
    easings = ", ".join([str(easing)] * len(keys))
    table = (
        f'{{\n"times": PackedFloat32Array({times}),\n"transitions": PackedFloat32Array({easings}),'
        f'\n"update": {update},\n"values": [{values}]\n}}'
    )
    return {"type": f'"{kind}"', "path": f'NodePath("{path}")', **settings, "keys": table}


def calls(keys, method="hit"):
    """`keys` has the arguments at each time."""
    values = {at: f'{{"args": [{given}], "method": "{method}"}}' for at, given in keys.items()}
    return track(".", values, kind="method")


def animation(*tracks, length=0.4, loop=0):
    lines = [f"length = {length}", f"loop_mode = {loop}"]
    for number, each in enumerate(tracks):
        lines += [f"tracks/{number}/{key} = {value}" for key, value in each.items()]
    return "\n".join(lines) + "\n"


def node(name, settings="", kind="Sprite2D", parent="."):
    return f'[node name="{name}" type="{kind}" parent="{parent}"]\n{settings}\n'


SHEET = 'texture = ExtResource("1")\nhframes = 4\nvframes = 2\n'


def scene(animations, nodes=None, *, player="", resources="", version=4):
    """`animations` has each one's text by its name."""
    text = (
        f"[gd_scene format={version - 1}]\n"
        f'[ext_resource type="Texture" path="res://hero.png" id="1"]\n{resources}\n'
    )
    references = {}
    for number, (name, body) in enumerate(animations.items(), 1):
        text += f'[sub_resource type="Animation" id="{number}"]\n{body}'
        references[name] = f'SubResource("{number}")'
    if version == 3:
        listed = "".join(f"anims/{name} = {each}\n" for name, each in references.items())
    else:
        entries = ", ".join(f'&"{name}": {each}' for name, each in references.items())
        text += f'[sub_resource type="AnimationLibrary" id="lib"]\n_data = {{{entries}}}\n'
        listed = 'libraries = {&"": SubResource("lib")}\n'
    text += '[node name="Hero" type="Node2D"]\n' + (nodes or node("Sprite", SHEET))
    text += node("AnimationPlayer", listed + player, "AnimationPlayer")
    return _for_godot_3(text) if version == 3 else text


def _for_godot_3(text):
    text = re.sub(r'(id=|Resource\()"(\d+)"', r"\1\2", text)
    text = re.sub(r"loop_mode = (\d)", lambda it: f"loop = {str(it[1] == '1').lower()}", text)
    return text.replace("PackedFloat32Array", "PoolRealArray").replace("Sprite2D", "Sprite")


def run_godot(script, project, job):
    """What a script that reads job.json writes to result.json."""
    if not shutil.which("godot3-server"):
        pytest.skip("needs Debian's godot3-server")
    (project / "job.json").write_text(json.dumps(job, ensure_ascii=False), "utf-8")
    (project / "project.godot").touch()
    shutil.copy(script, project)
    done = subprocess.run(
        ["godot3-server", "--path", project, "-s", script.name],
        env={"PATH": os.environ["PATH"], "HOME": str(project)},
        capture_output=True,
        timeout=60,
    )
    # Its exit status says nothing of the script.
    assert (project / "result.json").exists(), done.stderr.decode()
    return json.loads((project / "result.json").read_text("utf-8"))


def cell(frame):
    return frame.rect[0] // 4 + frame.rect[1]
