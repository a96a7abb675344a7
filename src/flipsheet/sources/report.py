"""Where a reader's warnings and errors go, and the places that they point at."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sized
from contextlib import contextmanager

from flipsheet.model import limits
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, quoted
from flipsheet.model.frame import Size
from flipsheet.model.limits import Limit
from flipsheet.model.time import to_ticks

# Past these, more of the same helps nobody, and each costs time.
_MOST_ERRORS = 50
_MOST_WARNINGS = 1_000
_MOST_NAMES_COMPARED = 30_000


class UnknownFormatError(FlipsheetError):
    """The file is no sheet at all, rather than a faulty one. A folder's survey skips it."""


class Report:
    """The problems of one source and the files that it pulls in, and its use of the limits."""

    def __init__(self) -> None:
        self.warnings: list[Diagnostic] = []
        self.errors: list[Diagnostic] = []
        self.spent: dict[Limit, int] = {}
        self._names_compared = 0

    def may_search(self, known: Sized) -> bool:
        """Whether there is still time to look among `known` for a near match."""
        self._names_compared += len(known)
        return self._names_compared - len(known) < _MOST_NAMES_COMPARED

    @property
    def is_full(self) -> bool:
        """Whether further warnings are dropped, so that there is no need to word them."""
        return len(self.warnings) > _MOST_WARNINGS

    @property
    def is_past_a_limit(self) -> bool:
        return any(amount > limit.most for limit, amount in self.spent.items())

    def attempt(self) -> _Attempt:
        """Note a refusal from the block and carry on, so that one run finds every problem.

        The load still fails in the end.
        """
        return _Attempt(self)

    def take_warnings(self) -> list[Diagnostic]:
        taken, self.warnings, self._names_compared = self.warnings, [], 0
        return list(dict.fromkeys(taken))

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Raise every error of the block, noted or raised, as one FlipsheetError at its end."""
        try:
            yield
        except FlipsheetError as error:
            if isinstance(error, UnknownFormatError) and not self.errors:
                raise
            self.errors += error.errors
        if self.errors:
            errors, self.errors = self.errors, []
            raise FlipsheetError(*dict.fromkeys(errors), warnings=self.take_warnings())


class _Attempt:
    """A class, since a generator is slow to enter, and readers make an attempt of each frame."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        report = self._report
        if not isinstance(error, FlipsheetError):
            return False
        if len(report.errors) >= _MOST_ERRORS or report.is_past_a_limit:
            return False
        report.errors += error.errors
        return True


class Place:
    """Somewhere in a file, to hang a message on."""

    __slots__ = ("animation", "report")

    report: Report
    animation: str | None
    """Messages from here name this animation."""

    def locate(self) -> tuple[str, int | None]:
        """The path and the line. May be slow: it is called only for a message."""
        raise NotImplementedError

    def diagnostic(self, message: str) -> Diagnostic:
        if self.animation is not None:
            message = f"animation {quoted(self.animation)}: {message}"
        return Diagnostic(message, *self.locate(), self.animation)

    def error(self, message: str) -> FlipsheetError:
        return FlipsheetError(self.diagnostic(message))

    def warn(self, message: str) -> None:
        if self.report.is_full:
            return
        if len(self.report.warnings) == _MOST_WARNINGS:
            message = f"more than {_MOST_WARNINGS:,} warnings; the rest are not listed"
        self.report.warnings.append(self.diagnostic(message))

    def check(self, limit: Limit, amount: float, what: str) -> None:
        """Refuse `what` if its `amount` is past the limit."""
        if not abs(amount) <= limit.most:
            raise self.error(f"{what} is past {limit}")

    def spend(self, limit: Limit, amount: int = 1) -> None:
        """Count towards a limit that holds for the whole source. Call it before doing the work."""
        spent = self.report.spent[limit] = self.report.spent.get(limit, 0) + amount
        self.check(limit, spent, "this file")

    def check_size(self, size: Size, what: str = "the frame") -> Size:
        width, height = size
        if width < 0 or height < 0:
            raise self.error(f"{what} cannot have the negative size {width} x {height}")
        farthest = limits.COORDINATE.most
        if width * height > limits.PIXELS.most or width > farthest or height > farthest:
            raise self.error(f"{what} is {width} x {height}, past {limits.PIXELS}")
        return size

    def ticks(self, seconds: float) -> int:
        """A step's duration in ticks; at least one, unless `seconds` is 0."""
        if seconds < 0 or math.isnan(seconds):
            raise self.error("a frame cannot last less than no time")
        self.check(limits.STEP_SECONDS, seconds, "a frame's time")
        return max(1, to_ticks(float(seconds))) if seconds else 0


class Line(Place):
    """A known line of a file, or with None the file as a whole."""

    __slots__ = ("number", "path")

    def __init__(
        self, report: Report, path: str, number: int | None = None, animation: str | None = None
    ) -> None:
        self.report = report
        self.path = path
        self.number = number
        self.animation = animation

    def locate(self) -> tuple[str, int | None]:
        return self.path, self.number
