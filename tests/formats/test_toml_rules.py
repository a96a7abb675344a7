"""The keys that say what interrupts and follows what. tests/playback has what they do."""

import pytest

import flipsheet
from flipsheet import FlipsheetError

from support.files import toml, write

OTHERS = "[animations]\nidle.row = 0\nrun.row = 1\ndeath = { row = 2, final = true }\n"
ATTACK = OTHERS + "[animations.attack]\nrow = 3\n"  # The next line is number 11.


@pytest.fixture
def load(tmp_path):
    def load(body, top="", strict=True):
        return flipsheet.load(write(tmp_path / "hero.toml", top + toml(body)), strict=strict)

    return load


def test_rules_of_the_whole_animation(load):
    text = "priority = 2\nafter = 'run'\nbefore = ['idle', 'run']\nturn = 'idle'"
    attack = load(ATTACK + text).animations["attack"]
    assert (attack.priority, attack.turn, attack.final) == (2, "idle", False)
    assert (attack.after, attack.before) == (("run",), ("idle", "run"))


def test_rules_of_steps(load):
    text = """cancel = "idle"
        on.run = false
        at.0.cancel = false
        at.2-last.on.attack = "death"
        at.2.cancel = ["run"]
        at.last.cancel = true
    """
    steps = load(ATTACK + text).animations["attack"].steps
    assert [step.cancel for step in steps] == [(), ("idle",), ("idle", "run"), True]
    assert (steps[1].on, steps[2].on) == ({"run": False}, {"run": False, "attack": "death"})


@pytest.mark.parametrize(
    ("top", "text", "repeat"),
    [
        ("", "final = true", 1),
        ("", "final = true\nloop = true", None),
        ("", "final = true\nrepeat = 2", 2),
        ("loop = false\n", "", 1),
        ("loop = false\n", "loop = true", None),
        ("loop = false\n", "loop = '1-2'", None),
        ("loop = false\n", "repeat = 3", 3),
        ("loop = true\n", "next = 'idle'", 1),
    ],
)
def test_how_often_it_plays(load, top, text, repeat):
    assert load(ATTACK + text, top).animations["attack"].repeat == repeat


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn = 'idel'", 'did you mean "idle"'),
        ("after = 'idel'", 'did you mean "idle"'),
        ("before = ['run', 'idel']", 'did you mean "idle"'),
        ("at.1.cancel = ['idel']", 'did you mean "idle"'),
        ("at.1.on.attack = 'idel'", 'did you mean "idle"'),
        ("at.1.on.idel = false", '"on" names "idel"'),
        ("facing.left.at.1.on.attack = 'idel'", 'did you mean "idle"'),
        ("on.attack = true", "must be an animation's name"),
        ("priority = 'high'", "must be a number"),
        ("at.1.priority = 1", "belongs to the whole animation"),
    ],
)
def test_a_mistake_has_its_line_and_cause(load, text, message):
    with pytest.raises(FlipsheetError, match=message) as caught:
        load(ATTACK + text)
    assert [each.line for each in caught.value.errors] == [11]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cancel = 'run'\nfinal = true", "nothing interrupts a final"),
        ("at.1.on.run = 'idle'\nfinal = true", "nothing interrupts a final"),
        ("turn = 'run'\nfinal = true", "nothing interrupts a final"),
        ("turn = true\nfacings = false", "does not turn"),
        ("after = 'death'", 'after "death", which is final'),
        ("angles.hnad = 5\npoints.hand = [0, 0]", 'to turn; did you mean "hand"'),
        ("after = []", "an empty list"),
        ("after = 'run'\nbefore = 'run'", "does not take over from itself"),
    ],
)
def test_a_rule_that_can_never_apply_is_a_warning(load, text, message):
    (warning,) = load(ATTACK + text, strict=False).warnings
    assert (message in warning.message, warning.line, warning.animation) == (True, 11, "attack")


def test_an_in_between_behind_a_wider_one_is_a_warning(load):
    wide, narrow = (
        "stop = { row = 0, after = 'run' }\n",
        "skid = { row = 0, after = 'run', before = 'idle' }\n",
    )
    assert not load(OTHERS + narrow + wide).warnings
    (warning,) = load(OTHERS + wide + narrow, strict=False).warnings
    assert '"stop" comes first' in warning.message


def test_how_long_a_trigger_waits(load):
    assert [load(OTHERS, top).buffer for top in ("", "buffer_ms = 0\n", "buffer_ms = 80\n")] == [
        0.15,
        0,
        0.08,
    ]
