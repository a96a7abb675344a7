"""Small sheets of lettered frames, and ways to watch them play."""

from string import ascii_uppercase

from flipsheet import Animation, Frame, Mark, Player, Sheet, Step, Texture

from support.pictures import noise, png

TICKS_PER_MS = 705_600
TEXTURE = Texture("letters.png", png(noise((4 * 26, 4))))
FRAMES = {
    letter: Frame(letter, TEXTURE, (4 * index, 0, 4, 4), (4, 4))
    for index, letter in enumerate(ascii_uppercase)
}


def steps(letters, ms=100):
    """A step a letter. A small letter shows the same frame, and has a mark named after itself."""
    return tuple(
        Step(FRAMES[each.upper()], round(ms * TICKS_PER_MS), marks=(Mark(each),) * each.islower())
        for each in letters
    )


def animation(name, cycle, *, intro="", outro="", ms=100, **others):
    return Animation(
        name, steps(cycle, ms), intro=steps(intro, ms), outro=steps(outro, ms), **others
    )


def sheet_of(*animations):
    return Sheet(FRAMES, {each.name: each for each in animations})


def watch(player, count, ms=100):
    """The frame names that show now and after each further `ms`, joined."""
    names = []
    for _ in range(count):
        names.append(player.frame.name)
        player.update(ms / 1000)
    return "".join(names)


def played(sheet, name=None, most=12):
    """(frame, milliseconds) for each step that shows, until the end or `most` steps."""
    player, shown = Player(sheet, name, seed=0), []
    while len(shown) < most and not player.finished:
        shown.append((player.frame, round(player.step.duration * 1000, 3)))
        player.update(player.step.duration)
    return shown
