"""A small sheet in every format, for what must hold of them all. The fuzzer starts from these."""

import json
import plistlib
import shutil

import flipsheet
from flipsheet.images import frame_image

from support.aseprite import walker
from support.pictures import noise

WRITTEN = {
    "flipsheet": ".toml",
    "sfml": ".txt",
    "dabsic": ".dab",
    "lapin-ini": ".ini",
    "cocos2d": ".plist",
    "aseprite-json": ".json",
    "godot": ".tres",
    "texturepacker": ".json",
    "sparrow": ".xml",
    "libgdx": ".atlas",
}

_SEED = """version = 1
image = "art.png"
pivot = "bottom"
[frames]
walk_1 = [0, 0, 4, 4]
walk_2 = { rect = [4, 0, 3, 2], size = [4, 4], offset = [1, 0], rotation = 90 }
walk_3 = [8, 0, 4, 4]
[animations.walk]
frames = "0-2"
ms = [100, 200, 100]
direction = "bounce"
[animations.saut]
frames = [2, 0]
ms = 50
repeat = 2
next = "walk"
at.1.events = "land"
at.0.boxes.hit = [1, 1, 2, 2]
"""
_TILESET = {"type": "tileset", "tilewidth": 4, "tileheight": 4, "image": "art.png"}
_TYPED = {
    "flipsheet": {
        "character.toml": """version = 1
image = "art.png"
facings = ["down", "right"]
loop = false
buffer_ms = 100
grid.size = 4
[animations.walk]
row = 0
loop = true
turn = "land"
points.hand = [1, 1]
angles.hand = 90
facing.left.depth.hat = -1
[animations.land]
size = [8, 4]
column = 0
after = "walk"
before = ["walk", "saut"]
[animations.saut]
frames = "art_{0-2}"
facings = false
flip_x = true
priority = 1
at.1.on.saut = "die"
at.last.cancel = ["walk"]
[animations.die]
facing.up.frames = 3
facings = "up"
final = true
[parts.hat]
depth = 2
point = "hand"
options.red_hat = "art.png"
wear = "red_hat"
[palettes.rival]
"#a02020" = "#2040c0"
"""
    },
    "lapin-json": {
        "hero.json": json.dumps(
            {
                "RessourceFile": "art.png",
                "InitialAnimation": "walk",
                "Frequency": 10,
                "Clip": {"Size": [4, 4]},
                "Animations": {"walk": {"Frame": 2, "Position": [0, 4], "FramePlay": [1, 3]}},
            },
            indent=1,
        )
    },
    "funkin": {
        "hero.json": json.dumps(
            {
                "image": "atlas",
                "animations": [
                    {"anim": "walk", "name": "walk_", "fps": 10, "loop": True, "offsets": [1, 2]},
                    {"anim": "saut", "name": "walk_", "fps": 20, "indices": [3, 1]},
                ],
            },
            indent=1,
        )
    },
    "phaser": {
        "hero.json": json.dumps(
            {
                "anims": [
                    {
                        "key": "walk",
                        "frames": [{"key": "atlas", "frame": f"walk_{n}"} for n in (1, 2, 3)],
                        "frameRate": 10,
                        "repeat": 1,
                        "yoyo": True,
                    }
                ]
            },
            indent=1,
        )
    },
    "tiled": {
        "hero.tsx": """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="art" tilewidth="4" tileheight="4" spacing="1" margin="1">
 <image source="art.png" trans="ff00ff" width="16" height="16"/>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="4" duration="50"/>
  </animation>
 </tile>
</tileset>
""",
        "hero.tsj": json.dumps(
            _TILESET | {"tiles": [{"id": 1, "animation": [{"tileid": 2, "duration": 80}]}]},
            indent=1,
        ),
    },
    "dabsic": {
        "typed.dab": """RessourceFile = @"art.png" InitialAnimation = "a" ' A comment
Frequency = (2 + 3) * 2 ColorMask = 255, 0x80, 0
[Clip Size = 4, 4]
[Animations
  [a Frame = 3 Position = 0, 2 * [.].Clip.Size[1] Browsing = "Random" Loop]
  [* Another *] [b Frame = 2 Position = {0, 0} {FramePlay 1, 2} NextAnimation = "a" # ""]
]
"""
    },
}


def write_samples(folder):
    """Each format's samples, by its name. One is a list of sources, and the last is its own."""
    (folder / "seed").mkdir(parents=True)
    (folder / "seed" / "hero.toml").write_text(_SEED)
    noise((16, 16)).save(folder / "seed" / "art.png")
    sheet = flipsheet.load(folder / "seed" / "hero.toml")
    samples = {"flipsheet": [[folder / "seed" / "hero.toml"]]}
    for format, suffix in WRITTEN.items():
        path = folder / format / f"hero{suffix}"
        flipsheet.save(sheet, path, format)
        samples.setdefault(format, []).append([path])
    for format, files in _TYPED.items():
        (folder / format).mkdir(exist_ok=True)
        shutil.copy(folder / "seed" / "art.png", folder / format)
        for name, text in files.items():
            (folder / format / name).write_text(text)
            samples.setdefault(format, []).append([folder / format / name])
    flipsheet.save(sheet, folder / "phaser" / "atlas.json", "texturepacker")
    flipsheet.save(sheet, folder / "funkin" / "atlas.xml")
    samples["phaser"][0].insert(0, folder / "phaser" / "atlas.json")

    (atlas,) = set((folder / "cocos2d").glob("*.plist")) - set(samples["cocos2d"][0])
    binary = atlas.with_name("binary.plist")
    binary.write_bytes(plistlib.dumps(plistlib.loads(atlas.read_bytes()), fmt=plistlib.FMT_BINARY))
    samples["cocos2d"] += [[atlas], [binary]]

    (folder / "walker.aseprite").write_bytes(walker(4, (16, 16)))
    samples["aseprite"] = [[folder / "walker.aseprite"]]
    samples["image"] = [[folder / f"film{suffix}"] for suffix in (".gif", ".png", ".webp")]
    for (path,) in samples["image"]:
        noise((4, 4)).save(path, save_all=True, append_images=[noise((4, 4), 1)], duration=[50, 80])
    return samples


def result(sheet):
    """What two forms of one file must agree on."""
    return [
        (
            name,
            each.repeat,
            [(s.ticks, s.pivot, frame_image(s.frame).tobytes()) for s in each.steps],
        )
        for name, each in sheet.animations.items()
    ]


def play_and_draw(sheet):
    """What must work on any sheet that loads."""
    for name in list(sheet.animations)[:8]:
        player = flipsheet.Player(sheet, name, seed=0)
        for seconds in (0, 0.07, 3):
            player.update(seconds)
        player.restore(json.loads(json.dumps(player.snapshot())))
        frame_image(player.frame)
    for frame in list(sheet.frames.values())[:8]:
        assert frame_image(frame).size == frame.size
