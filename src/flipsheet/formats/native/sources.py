"""The files that `source` names: their frames, and their animations."""

from collections.abc import Mapping
from dataclasses import replace

from flipsheet.formats.native import values
from flipsheet.formats.reading.contents import Contents, Definition, FrameIndex
from flipsheet.formats.reading.numbered import numbered_animations
from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.model.animation import Animation, Step
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame
from flipsheet.model.time import TICKS_PER_SECOND
from flipsheet.sources.options import Options
from flipsheet.sources.search import path_as_meant, why_missing
from flipsheet.sources.tree import Node


class Sources:
    def __init__(self, source: Source, root: Node, ticks: int, pivot: values.Pivot | None) -> None:
        self._ticks = ticks
        self._pivot = pivot
        self._moved_frames: dict[Frame, Frame] = {}
        self._moved_choices: dict[int, tuple[tuple[Frame, ...], tuple[Frame, ...]]] = {}
        self._read: list[tuple[Node, Contents]] = []
        seen = set()
        for node in values.one_or_more(root.optional("source", ())):
            name = path_as_meant(node.text())
            if source.folder and name and source.files.is_folder(source.folder.join(name)):
                opened = source.open_found(source.folder.join(name), node)
            else:
                opened = source.open(name, node)
            if opened.location in seen:
                continue
            seen.add(opened.location)
            opened.options = _options(opened.options, source, root, ticks)
            self._read.append((node, source.context.read(opened)))

    def add_to(self, contents: Contents) -> None:
        """Hand on their frames, and the first one's choice of initial animation and look."""
        for node, each in self._read:
            node.spend(limits.INHERITED, len(each.frames))
            clashes = [name for name in each.frames if name in contents.frames]
            if clashes := [name for name in clashes if self._differs(name, each, contents)]:
                more = f" and {len(clashes) - 1} more" * (len(clashes) > 1)
                node.warn(f"{quoted(node.value)} replaces the frame {quoted(clashes[0])}{more}")
            for name, frame in each.frames.items():
                contents.add_frame(self._frame(frame), each.frame_places.get(name, node))
        animated = [each for _, each in self._read if each.definitions or each.bind]
        if first := next((each for each in animated if each.initial), next(iter(animated), None)):
            contents.initial, contents.look = first.initial, first.look

    def definitions(self, everywhere: FrameIndex) -> dict[str, Definition]:
        siblings = [each for _, each in self._read]
        merged: dict[str, Definition] = {}
        for node, each in self._read:
            bound = each.bound_definitions(_InnerIndex(each.frames, siblings, everywhere))
            node.spend(limits.INHERITED, sum(len(defined.animation.steps) for defined in bound))
            own = {definition.animation.name: definition for definition in bound}
            for name in own:
                if name in merged and merged[name].animation != own[name].animation:
                    node.about(name).warn(f"{quoted(node.value)} replaces an earlier source's")
            merged |= own
        if siblings and not merged and not any(each.bind for each in siblings):
            merged = self._numbered()
        return {
            name: replace(definition, animation=self._animation(definition.animation))
            for name, definition in merged.items()
        }

    def _numbered(self) -> dict[str, Definition]:
        node, first = self._read[0]
        frames = {name: frame for _, each in self._read for name, frame in each.frames.items()}
        animations = numbered_animations(frames, self._ticks, first.stem, first.number_digits)
        return {animation.name: Definition(animation, node) for animation in animations}

    def _differs(self, name: str, later: Contents, contents: Contents) -> bool:
        # An equal one is the same atlas again, pulled in by an animation list as well.
        return self._frame(later.frames[name]) != contents.frames[name]

    # The file's own pivot takes the place of the sources'.

    def _frame(self, frame: Frame) -> Frame:
        if self._pivot is None:
            return frame
        if frame not in self._moved_frames:
            self._moved_frames[frame] = replace(frame, pivot=self._pivot(frame.size))
        return self._moved_frames[frame]

    def _step(self, step: Step) -> Step:
        # Every step of a random animation shares one tuple of choices, and so must their copies.
        if id(step.choices) not in self._moved_choices:
            moved = tuple(map(self._frame, step.choices))
            self._moved_choices[id(step.choices)] = (step.choices, moved)
        frame, (_, choices) = self._frame(step.frame), self._moved_choices[id(step.choices)]
        return replace(step, frame=frame, pivot=frame.pivot, choices=choices)

    def _animation(self, animation: Animation) -> Animation:
        if self._pivot is None:
            return animation
        intro, cycle, outro = (
            tuple(map(self._step, part))
            for part in (animation.intro, animation.cycle, animation.outro)
        )
        return replace(animation, intro=intro, cycle=cycle, outro=outro)


class _InnerIndex(FrameIndex):
    """Binds within a source, then its siblings, then whatever is loaded beside the file."""

    def __init__(
        self, own: Mapping[str, Frame], siblings: list[Contents], outer: FrameIndex
    ) -> None:
        super().__init__(own, siblings)
        self._outer = outer

    def get(self, name: str) -> Frame | None:
        return super().get(name) or self._outer.get(name)

    def of_atlas(self, stem: str) -> Mapping[str, Frame] | None:
        return super().of_atlas(stem) or self._outer.of_atlas(stem)


def _options(options: Options, source: Source, root: Node, ticks: int) -> Options:
    """What `load` was given, and where it was given nothing, what the file says."""
    options = replace(options, fps=TICKS_PER_SECOND / ticks)
    if (layers := root.get("layers")) and options.layers is None:
        options = replace(options, layers=tuple(each.text() for each in values.one_or_more(layers)))
    image = root.get("image")
    if (
        image
        and source.folder
        and options.image is None
        and not ("grid" in root or "frames" in root)
    ):
        name = path_as_meant(image.text())
        if (found := source.find(name, image)) is None:
            raise image.error(why_missing(source.files, name, source.folder, "the image"))
        options = replace(options, image=found)
    return options
