"""We play a scene's AnimationPlayer as Godot 3 does."""

from pathlib import Path

import pytest

import flipsheet

from support.godot import IMAGE, animation, calls, cell, run_godot, scene, track

FRAME, COORDS = "Sprite:frame", "Sprite:frame_coords"
UNEVEN = {0: 1, 0.1: 2, 0.3: 5}
TRACKS = {
    "uneven": [track(FRAME, UNEVEN)],
    "key_at_the_end": [track(FRAME, {0: 1, 0.2: 2, 0.4: 3})],
    "key_past_the_end": [track(FRAME, {0: 1, 0.2: 2, 0.5: 3})],
    "trigger": [track(FRAME, UNEVEN, update=2)],
    "nearest": [track(FRAME, UNEVEN, update=0, interp=0)],
    "counting_up": [track(FRAME, {0: 0, 0.4: 7}, update=0)],
    "counting_down": [track(FRAME, {0: 6, 0.3: 1}, update=0)],
    "not_wrapping": [track(FRAME, {0: 1, 0.2: 6}, update=0, loop_wrap="false")],
    "counting_late": [track(FRAME, {0.1: 1, 0.3: 6}, update=0)],
    **{
        f"eased{number}": [track(FRAME, {0: 0, 0.4: 7}, update=0, easing=easing)]
        for number, easing in enumerate([0, 0.4, 2.5, -2])
    },
    "coords": [track(COORDS, {0: "Vector2(1, 1)", 0.2: "Vector2(3, 0)"})],
    "sliding_coords": [track(COORDS, {0: "Vector2(0, 1)", 0.3: "Vector2(3, 1)"}, update=0)],
    "row": [track(f"{COORDS}:y", {0: 1}), track(f"{COORDS}:x", {0: 2, 0.2: 0})],
    "switched_off": [track(FRAME, UNEVEN), track(FRAME, {0.2: 7}, enabled="false")],
    "out_of_range": [track(FRAME, {0: 1, 0.1: 9, 0.3: 2})],
    "flipping": [track(FRAME, UNEVEN), track("Sprite:flip_h", {0: "false", 0.25: "true"})],
    "calling": [
        track(FRAME, UNEVEN),
        calls({0: '"a"', 0.15: '"b"', 0.3: '"c"'}, "set_filename"),
    ],
}
# No update ends on a key, where Godot's floats could fall on either side.
UPDATES = [0.0013, *[0.01] * 100]


@pytest.mark.parametrize(("loop", "speed"), [(0, 1), (1, 1), (1, 2)])
def test_frames_flips_and_calls_come_at_the_same_times(tmp_path, loop, speed):
    animations = {name: animation(*tracks, loop=loop) for name, tracks in TRACKS.items()}
    text = scene(animations, player=f"playback_speed = {speed}", version=3)
    (tmp_path / "hero.tscn").write_text(text)
    IMAGE.save(tmp_path / "hero.png")
    job = {"scene": "res://hero.tscn", "animations": list(TRACKS), "updates": UPDATES}
    result = run_godot(Path(__file__).parents[1] / "support" / "godot3_player.gd", tmp_path, job)

    sheet = flipsheet.load(tmp_path / "hero.tscn")
    for name, in_godot in result.items():
        player, ours = flipsheet.Player(sheet, name), []
        for seconds in UPDATES:
            called = [each.data["args"][0] for each in player.update(seconds) if each.data]
            ours.append([cell(player.frame), player.step.flip_x, "".join(called)])
        assert ours == in_godot, name
