"""Reads what entries' names say of the sprites that they came from."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from flipsheet.formats.aseprite.timeline import Tag

SEPARATORS = " _-:/.#"

_DEFAULT_SUFFIXES = ("aseprite", "ase", "")  # A sprite that was never saved has none.
_NUMBER = re.compile(r"[0-9]{1,9}")
_SUFFIX = re.compile(r"\.[A-Za-z]{0,8}\Z")


@dataclass(slots=True)
class Run:
    """Entries in a row that differ only by a rising number."""

    title: str
    layer: str | None = None
    tag: str | None = None
    entries: dict[int, int] = field(default_factory=dict)
    """Each entry's index, by the number in its name."""


def default_runs(
    names: Sequence[str], tags: Mapping[str, Tag], layers: Collection[str]
) -> list[Run]:
    """For names such as `title (layer) #tag 3.aseprite`, or rising bare numbers; else empty."""
    runs: list[Run] = []
    if all(_NUMBER.fullmatch(name) for name in names):
        for index, name in enumerate(names):
            _extend(runs, Run(""), int(name), index)
        return runs if len(runs) == 1 else []
    parts = [name.rpartition(".") for name in names]
    if not all(text for text, _, _ in parts) or not any(
        suffix.lower() in _DEFAULT_SUFFIXES for _, _, suffix in parts
    ):
        return []
    for index, (text, _, _) in enumerate(parts):
        head, _, number = text.rpartition(" ")
        whole = _describe(text, tags, layers)
        # A one-frame run has no number, and its tag's name may end in one.
        tag = tags.get(whole.tag or "")
        if _NUMBER.fullmatch(number) and not (tag and tag.length == 1):
            _extend(runs, _describe(head, tags, layers), int(number), index)
        else:
            repeats = index and names[index - 1] == names[index]
            _extend(runs, whole, len(runs[-1].entries) if repeats else 0, index)
    # One sprite cannot come twice, so such names have lost the part that tells the runs apart.
    titles = [run.title for run in runs if run.tag is None and run.layer is None]
    return runs if len(set(titles)) == len(titles) else []


def runs_named_after_tags(names: Sequence[str], tags: Collection[str]) -> list[Run]:
    """For names of any format that end in a tag, a separator and a number: `hero_Run:0`."""
    runs: list[Run] = []
    for index, name in enumerate(names):
        bare = _SUFFIX.sub("", name)
        head = bare.rstrip("0123456789")
        number = bare[len(head) :]
        if head[-1:] in SEPARATORS and _NUMBER.fullmatch(number):
            _extend(runs, Run(head[:-1]), int(number), index)
    longest = min(max(map(len, tags), default=0), 200)
    for run in runs:
        text = SEPARATORS[0] + run.title
        starts = range(max(1, len(text) - longest), len(text))
        endings = (text[start:] for start in starts if text[start - 1] in SEPARATORS)
        run.tag = next((ending for ending in endings if ending in tags), None)
    return [run for run in runs if run.tag is not None]


def _extend(runs: list[Run], run: Run, number: int, index: int) -> None:
    last = runs[-1] if runs else None
    if (
        last is None
        or (last.title, last.layer, last.tag) != (run.title, run.layer, run.tag)
        or number <= next(reversed(last.entries))
    ):
        runs.append(run)
    runs[-1].entries[number] = index


def _describe(text: str, tags: Collection[str], layers: Collection[str]) -> Run:
    """If the file lists its tags or layers, other text after # or in brackets is the title's."""
    head, mark, tag = text.rpartition(" #")
    if mark:
        title, layer = _split_layer(head, layers)
        # The list of tags can have the title in front: `--tagname-format {title}_{tag}`.
        for name in (tag, *(title + separator + tag for separator in SEPARATORS)):
            if name in tags or not tags:
                return Run(title, layer, name)
    return Run(*_split_layer(text, layers))


def _split_layer(text: str, layers: Collection[str]) -> tuple[str, str | None]:
    depth = 0
    for position in range(len(text) - 1, 0, -1) if text.endswith(")") else ():
        depth += (text[position] == ")") - (text[position] == "(")
        if not depth:
            layer = text[position + 1 : -1]
            if text[position - 1] == " " and (layer in layers or not layers):
                return text[: position - 1], layer
            break
    return text, None
