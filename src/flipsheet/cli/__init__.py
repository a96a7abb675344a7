"""The `flipsheet` command. Its arguments and flags are public; these modules are not."""

import logging
import signal
import sys

_INTERRUPTED = 130


def main() -> None:
    # Commands print warnings themselves.
    logging.getLogger("flipsheet").addHandler(logging.NullHandler())
    # As an exception, so that a write under way is undone.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A Windows pipe cannot spell every name.
            stream.reconfigure(errors="backslashreplace")
    try:
        from flipsheet.cli.app import run  # Slow enough for Ctrl-C to fall within it.

        run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
