"""The editor's side of the server: a catalog of one sheet, which also takes changes to its file."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flipsheet.model.diagnostics import FlipsheetError
from flipsheet.preview.edition import Edition
from flipsheet.preview.subject import Subject
from flipsheet.preview.tryout import try_out
from flipsheet.project.editing.bench import Bench
from flipsheet.project.editing.opening import Opened
from flipsheet.project.editing.outline import outline_of
from flipsheet.project.editing.session import revision_of
from flipsheet.sources.files import Location


class Desk:
    def __init__(self, opened: Opened) -> None:
        self._opened = opened
        self._session = opened.session
        self._subject = Subject(
            self._session.path.name, [self._session.path], self._session.options
        )
        self._is_draft = False

    @property
    def editions(self) -> list[Edition]:
        return self._subject.editions

    def state(self, query: Mapping[str, str]) -> dict[str, Any]:
        subject, session = self._subject, self._session
        self._refresh()
        shown = self._shown()
        state = subject.state(query, self._opened.warnings if self._is_draft else ())
        return {
            "title": subject.name,
            "isFolder": False,
            "sheets": [{"id": subject.id, "name": subject.name}],
            "sheet": state,
            "editor": {
                "revision": revision_of(shown),
                "isDraft": self._is_draft,
                "loads": subject.loads,
                "undo": session.done[-1].note if session.can_undo(shown) else None,
                "redo": session.undone[-1].note if session.can_redo(shown) else None,
            },
        }

    def outline(self) -> dict[str, Any] | None:
        """Of the version that the latest state named."""
        if (sheet := self._subject.sheet) is None:
            return None
        bench = Bench(self._shown() or self._session.draft, lambda _: sheet)
        return outline_of(bench) | {"grid": self._opened.grid(bench)}

    def answer(self, action: str, request: Mapping[str, Any]) -> Any:
        """Raises FlipsheetError for what is refused."""
        session = self._session
        if action == "try" and self._subject.sheet:
            return try_out(self._subject.sheet, **request)
        try:
            if action in ("undo", "redo"):
                return session.undo() if action == "undo" else session.redo()
            if action == "edit":
                return session.edit(**request)
            if action == "cut":
                cut = partial(self._opened.cut, **request["grid"])
                return session.change(request["revision"], cut, request["note"])
            raise FlipsheetError("that cannot be done now")
        finally:
            self._refresh(is_whole=True)

    def _shown(self) -> bytes | None:
        """The file as it was when the sheet on show was read. An edit is meant for that."""
        return None if self._is_draft else self._subject.read_from

    def _refresh(self, *, is_whole: bool = False) -> None:
        session = self._session
        if session.is_draft != self._is_draft:
            self._is_draft = session.is_draft
            unsaved = {Location.of(session.path): session.draft} if self._is_draft else {}
            self._subject.use([session.path], unsaved)
        self._subject.refresh(is_whole=is_whole)
