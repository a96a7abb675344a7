"""Converts the sheets of a folder tree on all cores. Workers make the files; one process writes."""

import logging
import signal
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from os.path import realpath
from pathlib import Path
from typing import Any, NamedTuple

from flipsheet.formats.table import format_named
from flipsheet.loading.load import load_with
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.project.checking import Problems
from flipsheet.project.survey import Found, files_under
from flipsheet.saving.output import Inputs, write_files
from flipsheet.saving.save import prepare
from flipsheet.sources.options import Options


class Job(NamedTuple):
    sheet: Found
    path: Path


class _Result(NamedTuple):
    files: dict[str, bytes]
    inputs: tuple[str, ...]
    problems: Problems


@dataclass(frozen=True, slots=True)
class TreeConversion:
    folder: Path
    output: Path
    format: str
    loading: Options
    settings: dict[str, Any]

    def plan(self, sheets: list[Found]) -> list[Job]:
        """Mirror the tree. `hero.dab` and `hero.ini` become `hero-dab` and `hero-ini`."""
        suffix = format_named(self.format).suffixes[0]
        sheets = [sheet for sheet in sheets if not self._is_earlier_output(sheet.path)]
        if realpath(self.output) == realpath(self.folder):  # Nor is what a run left beside them.
            targets = {s.path.with_suffix(suffix) for s in sheets if s.path.suffix != suffix}
            sheets = [sheet for sheet in sheets if sheet.path not in targets]
        stems = Counter(str(sheet.path.with_suffix("")).casefold() for sheet in sheets)
        jobs = []
        for sheet in sheets:
            path = self.output / sheet.path.relative_to(self.folder)
            shared = stems[str(sheet.path.with_suffix("")).casefold()] > 1
            stem = f"{path.stem}-{path.suffix[1:] or 'frames'}" if shared else path.stem
            jobs.append(Job(sheet, path.with_name(stem + suffix)))
        return jobs

    def run(self, jobs: list[Job], *, force: bool) -> Iterator[Problems]:
        """Each job's problems, in order, once it is written or has failed."""
        # One sheet's output must not replace another's input, or output.
        tree = (path for path in files_under(self.folder) if not self._is_earlier_output(path))
        inputs, written = Inputs(map(str, tree)), set[Path]()
        # Not forked: the progress bar runs a thread.
        workers = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_start_worker)
        try:
            for job, result in zip(jobs, workers.map(self._convert, jobs), strict=True):
                paths = {job.path.parent / name for name in result.files}
                try:
                    if clash := paths & written:
                        message = "another sheet was written to this name"
                        raise FlipsheetError(Diagnostic(message, str(min(clash))))
                    if result.files:
                        inputs.add(result.inputs)
                        write_files(job.path.parent, result.files, inputs, replace=force)
                except FlipsheetError as error:
                    yield Problems(error.errors, ())
                else:
                    written |= paths
                    yield result.problems
        finally:
            workers.shutdown(cancel_futures=True)

    def _convert(self, job: Job) -> _Result:
        try:
            sheet = load_with(job.sheet.sources, self.loading)
            output = prepare(sheet, job.path, self.format, Inputs.of(sheet), **self.settings)
        except FlipsheetError as error:
            return _Result({}, (), Problems(error.errors, error.warnings))
        return _Result(output.files, sheet.files, Problems((), [*sheet.warnings, *output.losses]))

    def _is_earlier_output(self, path: Path) -> bool:
        output = Path(realpath(self.output))
        is_apart = not Path(realpath(self.folder)).is_relative_to(output)
        return is_apart and Path(realpath(path)).is_relative_to(output)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent stops the work.
    logging.getLogger("flipsheet").addHandler(logging.NullHandler())
