"""Every pose of every animation, in the order of the grid's rows."""

from brush import wave
from fox import Pose, Smear


def idle(index: int) -> Pose:
    """A breath: the body sinks, then the head, and the tail follows."""
    turn = index / 8
    sink = (0, 0, 1, 1, 1, 1, 0, 0)
    return Pose(
        body=(0, sink[index]),
        head=(0, sink[index - 1] - sink[index]),
        eyes="shut" if index == 5 else "open",
        ears=-1.4 if index in (3, 4) else 0,
        sword=0,
        tail=(165 + 5 * wave(turn), 7 + 1.5 * wave(turn - 0.2)),
        scarf=(150, turn),
    )


def run(index: int) -> Pose:
    """Two strides. A foot lands on the first pose of each."""
    turn = index / 8
    stride = ((5, 0), (1, 0), (-4, 0), (-7, -4), (-6, -5), (-2, -4), (3, -4), (6, -3))
    bob = (0, 1, -1, -2)
    swing = round(2 * wave(turn + 0.25))
    return Pose(
        body=(1, bob[index % 4]),
        head=(2, 0),
        ears=(-1.5, -3, -3, -1.5)[index % 4],
        near_foot=stride[index],
        far_foot=stride[index - 4],
        near_hand=(-3 - swing, -9),
        far_hand=(5 + swing, -10),
        sword=180,
        tail=(175 + 8 * wave(2 * turn), 2 + 2 * wave(2 * turn - 0.25)),
        scarf=(200, 2 * turn),
    )


# fmt: off
JUMP = [
    Pose(body=(0, 3), head=(1, 1), eyes="shut", ears=-2, near_foot=(-4, 0), far_foot=(4, 0),
         tail=(190, 5), scarf=(190, 0)),
    Pose(body=(0, -3), head=(1, -1), ears=-3, near_foot=(-3, 0), far_foot=(1, -1),
         near_hand=(-4, -8), far_hand=(7, -13), sword=135, tail=(150, -2), scarf=(140, 0.25)),
    Pose(body=(0, -3), head=(1, 0), ears=-3, near_foot=(-4, -1), far_foot=(4, -4),
         near_hand=(-4, -8), far_hand=(7, -13), sword=135, tail=(145, 1), scarf=(155, 0.5)),
    Pose(body=(0, -3), head=(1, 0), ears=-1, near_foot=(-3, -4), far_foot=(4, -5),
         near_hand=(-5, -9), far_hand=(7, -11), sword=155, tail=(165, 3), scarf=(180, 0.75)),
    Pose(body=(0, -3), head=(1, 0), ears=0, near_foot=(-2, -3), far_foot=(5, -3),
         near_hand=(-5, -10), far_hand=(8, -12), sword=180, tail=(190, 4), scarf=(205, 0)),
    Pose(body=(0, -2), head=(1, 0), ears=1, near_foot=(-2, -1), far_foot=(4, 0),
         near_hand=(-6, -11), far_hand=(8, -13), sword=180, tail=(205, 4), scarf=(225, 0.25)),
]
# Wind up, wait, cut downwards, follow through, hold, recover.
ATTACK = [
    Pose(body=(-1, 1), head=(-1, 0), eyes="fierce", near_foot=(-5, 0), near_hand=(-7, -13),
         sword=225, tail=(165, 5), scarf=(150, 0)),
    Pose(body=(-3, 2), head=(-1, 0), eyes="fierce", ears=1, near_foot=(-6, 0),
         near_hand=(-9, -16), sword=245, tail=(160, 3), scarf=(140, 0.25)),
    Pose(body=(4, 2), head=(2, 0), eyes="fierce", ears=-4, near_foot=(-4, 0), far_foot=(8, 0),
         near_hand=(6, -8), far_hand=(-6, -11), sword=0, tail=(185, 0), scarf=(195, 0.5),
         smear=Smear(start=-140, end=45, thickness=0.5, center=(6, -18), radii=(24, 22))),
    Pose(body=(5, 3), head=(2, 0), eyes="fierce", ears=-2, near_foot=(-3, 0), far_foot=(8, 0),
         near_hand=(5, -8), far_hand=(-6, -11), sword=0, tail=(195, 3), scarf=(210, 0.75),
         smear=Smear(start=-70, end=50, thickness=0.16, center=(6, -18), radii=(25, 22))),
    Pose(body=(4, 2), head=(2, 0), eyes="fierce", ears=1, near_foot=(-3, 0), far_foot=(8, 0),
         near_hand=(4, -7), far_hand=(-5, -10), sword=0, tail=(190, 6), scarf=(195, 0)),
    Pose(body=(2, 1), head=(1, 0), far_foot=(5, 0), near_hand=(0, -8),
         tail=(175, 7), scarf=(170, 0.25)),
]
# The answer to the first cut: crouch, then rise with the blade.
ATTACK2 = [
    Pose(body=(1, 2), head=(1, 0), eyes="fierce", near_foot=(-4, 0), far_foot=(5, 0),
         near_hand=(-5, -8), sword=180, tail=(190, 6), scarf=(190, 0)),
    Pose(body=(0, 3), head=(1, 1), eyes="fierce", ears=1, near_foot=(-5, 0), far_foot=(5, 0),
         near_hand=(-7, -9), sword=180, tail=(200, 6), scarf=(180, 0.25)),
    Pose(body=(4, -3), head=(-1, 0), eyes="fierce", ears=-4, near_foot=(0, 0), far_foot=(8, -4),
         near_hand=(10, -14), far_hand=(-6, -9), sword=-45, tail=(160, -2), scarf=(160, 0.5),
         smear=Smear(start=120, end=-60, thickness=0.5, center=(7, -22), radii=(23, 21))),
    Pose(body=(4, -5), head=(-1, 0), eyes="fierce", ears=-3, near_foot=(1, -3), far_foot=(8, -6),
         near_hand=(12, -16), far_hand=(-6, -9), sword=-90, tail=(150, 1), scarf=(165, 0.75),
         smear=Smear(start=40, end=-85, thickness=0.16, center=(7, -23), radii=(24, 22))),
    Pose(body=(3, -3), eyes="fierce", near_foot=(0, -2), far_foot=(7, -2),
         near_hand=(11, -13), far_hand=(-6, -11), sword=-63, tail=(180, 4), scarf=(200, 0)),
    Pose(body=(1, 2), head=(1, 0), ears=-1, far_foot=(5, 0), near_hand=(1, -8),
         tail=(185, 7), scarf=(185, 0.25)),
]
# fmt: on

ANIMATIONS = {
    "idle": [idle(index) for index in range(8)],
    "run": [run(index) for index in range(8)],
    "jump": JUMP,
    "attack": ATTACK,
    "attack2": ATTACK2,
}
