"""What images' file names say of their animations and of their cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from flipsheet.formats.reading.numbered import DIRECTION, Warn, numbered_groups, size_tag
from flipsheet.model.frame import Size

# GameMaker's way to say that a strip has so many frames.
_COUNT_TAG = re.compile(r"[ _-]strip_?([1-9][0-9]{0,3})\Z", re.IGNORECASE)
# Between words: at a separator, before a capital that follows a small letter, and before a number.
_WORD = re.compile(r"[ _.-]+|(?<=[a-z])(?=[A-Z])|(?<=[^\W\d_])(?=[0-9])")
_SEPARATORS = " _.-"
_ONLY_DIRECTION = re.compile(rf"(?:[ _.-]?(?:{DIRECTION.pattern})){{1,2}}", re.IGNORECASE)


def named_cell(file: str, picture: Size) -> Size | None:
    """The cell that a name such as `Run (32x32).png` or `run_strip8.png` suggests."""
    stem = PurePosixPath(file).stem
    if (count := _COUNT_TAG.search(stem)) and picture[0] % int(count[1]) == 0:
        return picture[0] // int(count[1]), picture[1]
    tag = size_tag(stem)
    return tag.size if tag else None


def strip_names(files: Collection[str], strips: Collection[str] = ()) -> dict[str, str]:
    """For one folder's files: each name less its tag, and less the words that `strips` share."""
    stems = {file: PurePosixPath(file).stem for file in files}
    names = {file: _untagged(stem) for file, stem in stems.items()}
    if len(samples := list({names[file] for file in strips})) > 1:
        start = _shared_start(samples)
        end = _shared_end([_less(name, start, "") for name in samples])
        names = {file: _less(name, start, end) for file, name in names.items()}
    # `run_16x16` and `run_32x32` need their tags, and `run.png` and `run.bmp` their suffixes.
    for fuller in (stems, {file: PurePosixPath(file).name for file in files}):
        uses = Counter(names.values())
        names = {file: name if uses[name] == 1 else fuller[file] for file, name in names.items()}
    return names


def sequences(names: Iterable[str], top: str, warn: Warn) -> Iterator[tuple[str, list[str]]]:
    """Each animation's name and frames. A subfolder with just one gives it its own name."""
    folders: dict[str, list[str]] = defaultdict(list)
    for name in names:
        folder, _, file = name.rpartition("/")
        folders[folder].append(file)
    for folder, files in folders.items():
        groups = numbered_groups(files, "", warn=warn)
        if folder and len(files) == 1:
            groups = {"": files}
        prefix = folder and f"{folder}/"
        for head, members in groups.items():
            is_whole_folder = not head or (folder and len(groups) == 1)
            name = (folder or top) if is_whole_folder else prefix + head
            yield name, [prefix + member for member in members]


def _untagged(stem: str) -> str:
    bare = _COUNT_TAG.sub("", stem)
    tag = size_tag(bare)
    return (tag.rest if tag else bare).strip(_SEPARATORS) or stem


def _breaks(name: str) -> set[int]:
    return {0, len(name)} | {end for gap in _WORD.finditer(name) for end in gap.span()}


def _less(name: str, start: str, end: str) -> str:
    """`hero` beside `hero_run` keeps its name."""
    if name.startswith(start) and len(start) in _breaks(name):
        name = name.removeprefix(start).lstrip(_SEPARATORS) or name
    return name.removesuffix(end).rstrip(_SEPARATORS) or name


def _shared_start(names: Sequence[str]) -> str:
    """Whole words, and never so many that a name stops telling what is done."""
    for length in sorted(set.intersection(*map(_breaks, names)), reverse=True):
        start = names[0][:length]
        if all(name.startswith(start) and _is_telling(_less(name, start, "")) for name in names):
            return start
    return ""


def _shared_end(names: Sequence[str]) -> str:
    ends = set.intersection(*({name[at:] for at in _breaks(name) if at} for name in names))
    spare = (end for end in ends if all(_is_telling(_less(name, "", end)) for name in names))
    return max(spare, key=len, default="")


def _is_telling(name: str) -> bool:
    """Unlike the `1` of `attack1`, or the `left` of `run_left`."""
    return name[0].isalpha() and not _ONLY_DIRECTION.fullmatch(name)
