"""Every pose of every animation, in the order of the grid's rows."""

from brush import wave
from fox import Pose, Smear


def idle(index: int) -> Pose:
    """A breath: the body sinks, then the head, and the tail follows."""
    turn = index / 8
    sink = (0, 0, 1, 1, 1, 1, 0, 0)
    return Pose(
        body=(0, sink[index]),
        head=(0, min(0, sink[index - 1] - sink[index])),
        eyes="shut" if index == 5 else "open",
        ears=-1.4 if index in (3, 4) else 0,
        sword_hand=(8, -9 + sink[index - 1] - sink[index]),
        tail=(162 + 3 * wave(turn), 6.5 + 1.5 * wave(turn - 0.2)),
        scarf=(208, turn),
    )


def run(index: int) -> Pose:
    """Two strides. A foot lands on the first pose of each."""
    turn = index / 8
    stride = ((5, 0), (1, 0), (-4, 0), (-6, -3), (-5, -4), (-2, -3), (4, -4), (7, -4))
    swing = round(2 * wave(turn + 0.25))
    return Pose(
        body=(1, (-1, 0, -1, -2)[index % 4]),
        head=(2, 0),
        ears=(-1.5, -3, -3, -1.5)[index % 4],
        near_foot=stride[index],
        far_foot=stride[index - 4],
        sword_hand=(9 + swing // 2, -8),
        free_hand=(-3 - swing, -8),
        tail=(187 + 6 * wave(2 * turn), 0.5 + 2 * wave(2 * turn - 0.25)),
        scarf=(212, 2 * turn),
    )


# fmt: off
# Crouch, spring, rise, hang, tip over, fall.
JUMP = [
    Pose(body=(0, 2), head=(1, 1), eyes="shut", ears=-2, near_foot=(-4, 0), far_foot=(4, 0),
         sword_hand=(9, -8), tail=(180, 4), scarf=(205, 0)),
    Pose(body=(0, -4), head=(1, -1), ears=-3, near_foot=(-3, -1), far_foot=(1, -2),
         sword_hand=(7, -8), sword=45, tail=(155, -1), scarf=(172, 0.25)),
    Pose(body=(0, -4), head=(1, 0), ears=-3, near_foot=(-4, -2), far_foot=(4, -5),
         sword_hand=(8, -9), sword=0, tail=(147, 2), scarf=(178, 0.5)),
    Pose(body=(0, -4), head=(1, 0), ears=-1, near_foot=(-3, -5), far_foot=(4, -6),
         sword_hand=(9, -9), free_hand=(-6, -9), tail=(150, 4), scarf=(190, 0.75)),
    Pose(body=(0, -3), head=(1, 0), ears=0, near_foot=(-2, -3), far_foot=(5, -3),
         sword_hand=(10, -10), free_hand=(-7, -10), tail=(170, 5), scarf=(215, 0)),
    Pose(body=(0, -2), head=(1, 0), ears=1, near_foot=(-2, -1), far_foot=(4, 0),
         sword_hand=(10, -11), free_hand=(-8, -11), tail=(185, 4), scarf=(230, 0.25)),
]
# Wind up, wait, cut downwards, follow through, hold, recover.
ATTACK = [
    Pose(body=(-1, 0), head=(-1, 0), eyes="fierce", near_foot=(-5, 0), sword_hand=(10, -14),
         sword=-90, tail=(168, 5), scarf=(200, 0)),
    Pose(body=(-3, 1), eyes="fierce", ears=1, near_foot=(-6, 0), sword_hand=(-11, -18),
         free_hand=(6, -9), sword=-135, tail=(168, 2), scarf=(170, 0.25)),
    Pose(body=(4, 1), head=(2, 1), eyes="fierce", ears=-4, near_foot=(-3, 0), far_foot=(8, 0),
         sword_hand=(9, -8), free_hand=(-7, -10), sword=0, tail=(180, 0), scarf=(200, 0.5),
         smear=Smear(start=-150, end=45, thickness=0.45, center=(6, -19), radii=(25, 23))),
    Pose(body=(5, 2), head=(2, 1), eyes="fierce", ears=-2, near_foot=(-2, 0), far_foot=(8, 0),
         sword_hand=(9, -8), free_hand=(-7, -10), sword=0, tail=(185, 2), scarf=(215, 0.75),
         smear=Smear(start=-75, end=35, thickness=0.16, center=(6, -19), radii=(25, 23))),
    Pose(body=(4, 1), head=(2, 0), eyes="fierce", ears=1, near_foot=(-2, 0), far_foot=(8, 0),
         sword_hand=(8, -8), free_hand=(-6, -9), sword=0, tail=(180, 5), scarf=(220, 0)),
    Pose(body=(2, 0), head=(1, 0), near_foot=(-2, 0), far_foot=(5, 0), sword_hand=(8, -8),
         tail=(170, 6), scarf=(210, 0.25)),
]
# The answer to the first cut: draw back low, then rise with the blade.
ATTACK2 = [
    Pose(body=(1, 1), head=(1, 0), eyes="fierce", near_foot=(-4, 0), far_foot=(5, 0),
         sword_hand=(-2, -8), free_hand=(6, -10), sword=0, tail=(180, 5), scarf=(215, 0)),
    Pose(body=(-1, 2), head=(1, 1), eyes="fierce", ears=1, near_foot=(-5, 0), far_foot=(5, 0),
         sword_hand=(-7, -7), free_hand=(7, -9), sword=180, tail=(205, 3), scarf=(235, 0.25)),
    Pose(body=(4, -3), head=(-1, 0), eyes="fierce", ears=-4, near_foot=(0, 0), far_foot=(8, -4),
         sword_hand=(10, -14), free_hand=(-6, -9), tail=(162, -1), scarf=(175, 0.5),
         smear=Smear(start=110, end=-65, thickness=0.45, center=(7, -22), radii=(24, 21))),
    Pose(body=(4, -5), head=(-1, 0), eyes="fierce", ears=-3, near_foot=(1, -3), far_foot=(8, -6),
         sword_hand=(12, -16), free_hand=(-6, -9), sword=-90, tail=(145, 1), scarf=(175, 0.75),
         smear=Smear(start=40, end=-85, thickness=0.16, center=(7, -23), radii=(24, 22))),
    Pose(body=(3, -3), eyes="fierce", near_foot=(0, -2), far_foot=(7, -2), sword_hand=(12, -13),
         free_hand=(-6, -10), sword=-90, tail=(165, 4), scarf=(205, 0)),
    Pose(body=(1, 2), head=(1, 0), ears=-1, far_foot=(5, 0), sword_hand=(9, -9),
         tail=(180, 5), scarf=(220, 0.25)),
]
# The finisher: rear back, wait, lunge with a level sweep, hold twice, recover.
ATTACK3 = [
    Pose(body=(-2, -1), head=(-1, 0), eyes="fierce", near_foot=(-5, 0), far_foot=(3, -2),
         sword_hand=(-2, -10), free_hand=(7, -11), sword=0, tail=(160, 5), scarf=(195, 0)),
    Pose(body=(-4, 2), head=(0, 1), eyes="fierce", ears=1, near_foot=(-8, 0), far_foot=(2, 0),
         sword_hand=(-7, -8), free_hand=(8, -10), sword=0, tail=(195, 6), scarf=(230, 0.25)),
    Pose(body=(5, 2), head=(3, 1), eyes="fierce", ears=-5, near_foot=(-4, 0), far_foot=(11, 0),
         sword_hand=(11, -9), free_hand=(-8, -11), sword=0, tail=(186, -1), scarf=(190, 0.5),
         smear=Smear(start=-170, end=120, thickness=0.6, center=(4, -12), radii=(27, 10))),
    Pose(body=(5, 3), head=(3, 1), eyes="fierce", ears=-3, near_foot=(-4, 0), far_foot=(11, 0),
         sword_hand=(11, -9), free_hand=(-8, -11), sword=0, tail=(190, 1), scarf=(205, 0.75),
         smear=Smear(start=-60, end=150, thickness=0.22, center=(4, -12), radii=(27, 11))),
    Pose(body=(5, 2), head=(2, 1), eyes="fierce", ears=1, near_foot=(-3, 0), far_foot=(10, 0),
         sword_hand=(10, -9), free_hand=(-7, -9), sword=0, tail=(185, 5), scarf=(220, 0)),
    Pose(body=(2, 1), head=(1, 0), near_foot=(-3, 0), far_foot=(6, 0), sword_hand=(8, -8),
         tail=(172, 6), scarf=(210, 0.25)),
]
# The wind lifts scarf and tail.
FALL = [
    Pose(body=(0, -2), head=(1, 0), ears=1 + index % 2, near_foot=(-2, -1 - index % 2),
         far_foot=(4, 0), sword_hand=(10, -11), free_hand=(-8, -12), tail=(192 + index % 2 * 4, 4),
         scarf=(238, index / 4))
    for index in range(4)
]
# Squash, and come up.
LAND = [
    Pose(body=(0, 3), head=(1, 2), eyes="shut", ears=-4, near_foot=(-6, 0), far_foot=(6, 0),
         sword_hand=(10, -8), free_hand=(-8, -8), sword=0, tail=(192, 1), scarf=(225, 0)),
    Pose(body=(0, 2), head=(1, 1), ears=-2, near_foot=(-5, 0), far_foot=(5, 0),
         sword_hand=(9, -8), free_hand=(-6, -8), tail=(182, 2), scarf=(195, 0.25)),
    Pose(body=(0, 1), near_foot=(-4, 0), far_foot=(4, 0), tail=(170, 5), scarf=(200, 0.5)),
]
# It already faces the new way, and digs in the foot that still slides the old one.
SKID = [
    Pose(body=(2, 2), head=(2, 1), eyes="wincing", ears=3, near_foot=(-9, 0), far_foot=(2, 0),
         sword_hand=(10, -11), free_hand=(-8, -11), tail=(215, 5), scarf=(255, 0)),
    Pose(body=(3, 3), head=(3, 1), eyes="fierce", ears=1, near_foot=(-8, 0), far_foot=(4, 0),
         sword_hand=(10, -9), free_hand=(-7, -10), tail=(205, 3), scarf=(235, 0.25)),
    Pose(body=(3, 1), head=(3, 0), eyes="fierce", ears=-2, near_foot=(-6, 0), far_foot=(6, -3),
         sword_hand=(9, -8), free_hand=(-5, -8), tail=(192, 1), scarf=(215, 0.5)),
]
# Thrown back, reeling, steady.
HURT = [
    Pose(body=(-3, -2), head=(-3, 0), eyes="wincing", ears=3, near_foot=(-2, -1), far_foot=(4, -4),
         sword_hand=(9, -13), free_hand=(-8, -12), sword=-90, tail=(205, 7), scarf=(250, 0)),
    Pose(body=(-3, 0), head=(-2, 1), eyes="wincing", ears=-4, near_foot=(-6, 0), far_foot=(3, -2),
         sword_hand=(9, -11), free_hand=(-7, -10), tail=(190, 5), scarf=(225, 0.25)),
    Pose(body=(-1, 1), head=(0, 1), eyes="shut", ears=-2, near_foot=(-5, 0), tail=(175, 5),
         scarf=(205, 0.5)),
]
# Thrown back, swaying, on its knees, toppling, down, and the tail sinks last.
DEATH = [
    HURT[0],
    Pose(body=(-1, 0), head=(0, 1), eyes="out", ears=-3, near_foot=(-4, 0), sword_hand=(8, -8),
         sword=0, tail=(175, 5), scarf=(200, 0.25)),
    Pose(body=(0, 3), head=(2, 1), eyes="out", ears=-4, near_foot=(-6, 0), far_foot=(-1, 0),
         sword_hand=(8, -7), free_hand=(-3, -7), sword=0, tail=(185, 4), scarf=(195, 0.5)),
    Pose(body=(1, 4), head=(6, 4), eyes="out", ears=-5, near_foot=(-7, 0), far_foot=(-4, 0),
         sword_hand=(12, -7), free_hand=(-3, -7), sword=0, tail=(205, 5), scarf=(230, 0.75)),
    Pose(body=(1, 5), head=(9, 8), eyes="out", ears=2, near_foot=(-8, -1), far_foot=(-6, -3),
         sword_hand=(15, -8), free_hand=(-2, -7), sword=0, tail=(205, 2), scarf=(215, 0)),
    Pose(body=(1, 5), head=(9, 8), eyes="out", ears=-5, near_foot=(-8, 0), far_foot=(-6, 0),
         sword_hand=(15, -8), free_hand=(-2, -7), sword=0, tail=(192, -2), scarf=(180, 0.25)),
]
# fmt: on

ANIMATIONS = {
    "idle": [idle(index) for index in range(8)],
    "run": [run(index) for index in range(8)],
    "jump": JUMP,
    "attack": ATTACK,
    "attack2": ATTACK2,
    "attack3": ATTACK3,
    "fall": FALL,
    "land": LAND,
    "skid": SKID,
    "hurt": HURT,
    "death": DEATH,
}
