"""Files that a Godot project names through its imports."""

import base64
import hashlib
import io
import struct

import pytest

import flipsheet
from flipsheet import FlipsheetError

from support import aseprite as ase
from support.consumers import looks
from support.pictures import noise, png, visible
from support.sheets import played

IMAGE, DECOY = noise((4, 4)), png(noise((4, 4), 1))
SIDECAR = '[remap]\nimporter="texture"\nuid="uid://{}"\n'


def showing(texture):
    kind = "ExtResource" if texture.startswith("[ext") else "SubResource"
    return (
        f'[gd_resource type="SpriteFrames" format=3]\n{texture}\n[resource]\n'
        f'animations = [{{"name": "a", "loop": true, "speed": 5, "frames": [{kind}("1")]}}]'
    )


def by_uid(path):
    return showing(f'[ext_resource uid="uid://b1" path="res://{path}" id="1"]')


@pytest.fixture
def load(tmp_path):
    def load(text, files, **options):
        for name, data in {"project.godot": "", "main.tscn": text, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return flipsheet.load(tmp_path / "main.tscn", **options)

    return load


@pytest.mark.parametrize(
    "others",
    [
        {},
        {"old/hero.png": DECOY, "old/hero.png.import": SIDECAR.format("other")},
        {"a/.gdignore": "", "a/hero.png": DECOY, "a/hero.png.import": SIDECAR.format("b1")},
    ],
    ids=["gone", "another in its place", "an ignored copy"],
)
@pytest.mark.parametrize("name", ["new/hero.png", "new/renamed.png"])
def test_a_uid_wins_over_a_stale_path(load, name, others):
    files = {name: png(IMAGE), f"{name}.import": SIDECAR.format("b1"), **others}
    sheet = load(by_uid("old/hero.png"), files, strict=True)
    assert looks(sheet.frames["a_0"]) == visible(IMAGE)
    assert len(sheet.files) == 2


def test_a_resource_holds_its_own_uid(load):
    atlas = (
        '[gd_resource type="AtlasTexture" uid="uid://b1"]\n[ext_resource path="../i.png" id="1"]\n'
        '[resource]\natlas = ExtResource("1")'
    )
    sheet = load(by_uid("old.tres"), {"a/new.tres": atlas, "i.png": png(IMAGE)}, strict=True)
    assert looks(sheet.frames["a_0"]) == visible(IMAGE)


def test_an_unknown_uid_leaves_the_path(load):
    files = {"hero.png": png(IMAGE), "hero.png.import": SIDECAR.format("other")}
    assert looks(load(by_uid("hero.png"), files, strict=True).frames["a_0"]) == visible(IMAGE)
    with pytest.raises(FlipsheetError, match=r'"gone\.png" is missing'):
        load(by_uid("gone.png"), files)


@pytest.mark.parametrize(
    "copy", [".godot/imported/hero.png-{}.ctex", ".import/hero.png-{}.s3tc.stex"]
)
@pytest.mark.parametrize("has_sidecar", [False, True])
def test_a_load_path_leads_to_its_image(load, copy, has_sidecar):
    path = "res://" + copy.format(
        hashlib.md5(b"?" if has_sidecar else b"res://b/hero.png").hexdigest()
    )
    files = {"a/hero.png": DECOY, "b/hero.png": png(IMAGE)}
    files |= {"b/hero.png.import": f'path="{path}"'} if has_sidecar else {}
    text = showing(f'[sub_resource type="CompressedTexture2D" id="1"]\nload_path = "{path}"')
    assert looks(load(text, files, strict=True).frames["a_0"]) == visible(IMAGE)


def test_a_portable_texture_holds_an_image_file(load):
    webp = io.BytesIO()
    IMAGE.save(webp, "WEBP", lossless=True)
    data = struct.pack("<HH5I", 0, 2, 5, 1, 4, 4, webp.tell()) + webp.getvalue()
    text = showing(
        '[sub_resource type="PortableCompressedTexture2D" id="1"]\n'
        f'_data = PackedByteArray("{base64.b64encode(data).decode()}")'
    )
    assert looks(load(text, {}, strict=True).frames["a_0"]) == visible(IMAGE)


def aseprite(*tags):
    first = [ase.layer("art"), *[ase.tags(*tags)] * bool(tags), ase.cel(0, IMAGE)]
    return ase.sprite((4, 4), first, [ase.cel(0, noise((4, 4), 1))], ms=[70, 130])


ASEPRITE_SCENE = """[gd_scene format=3]
[ext_resource type="SpriteFrames" path="res://hero.aseprite" id="1"]
[node name="Hero" type="AnimatedSprite2D"]
sprite_frames = ExtResource("1")
animation = &"hit"
"""


def test_an_aseprite_file_as_sprite_frames(load):
    files = {"hero.aseprite": aseprite(ase.tag("idle", 0, 0), ase.tag("_hit", 0, 1))}
    sheet = load(ASEPRITE_SCENE, files, strict=True)
    assert [(frame.name, ms) for frame, ms in played(sheet)] == [("hero_0", 70), ("hero_1", 130)]
    (step,) = sheet.animations["idle"].steps
    assert (looks(step.frame), step.pivot) == (visible(IMAGE), (2, 2))


def test_an_aseprite_file_with_no_tags_and_a_setting_that_changes_it(load):
    settings = 'layer/exclude_layers_pattern=""\nsheet/scale={}\n'
    files = {"hero.aseprite": aseprite(), "hero.aseprite.import": settings.format(1)}
    assert list(load(ASEPRITE_SCENE, files, strict=True).animations) == ["default"]
    (warning,) = load(ASEPRITE_SCENE, {"hero.aseprite.import": settings.format(2)}).warnings
    assert '"scale"' in warning.message


def test_an_aseprite_file_as_a_texture(load):
    sheet = load(by_uid("hero.ase"), {"hero.ase": aseprite()}, strict=True)
    assert looks(sheet.frames["a_0"]) == visible(IMAGE)
