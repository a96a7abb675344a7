"""Says how to install an engine that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing(engine: str) -> Iterator[None]:
    """Wraps the import of `engine`, whose extra has the same name."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name != engine:
            raise
        raise ModuleNotFoundError(
            f"flipsheet.engines.{engine} needs {engine}, which is not installed. It comes with the"
            f' "{engine}" extra: in a clone of flipsheet, run pip install ".[{engine}]"',
            name=engine,
        ) from None
