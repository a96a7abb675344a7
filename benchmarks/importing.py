"""Importing, each time in a new interpreter, whose own start is not counted."""

import compileall
import subprocess
import sys

import flipsheet
from benchmarks.timing import ROUNDS, show, target

# The main thread's time, since NumPy's maths library starts threads that spin.
PROGRAM = "from time import thread_time as now; start = now(); {}; print(now() - start)"
STATEMENTS = (
    "from flipsheet import Player",
    "from flipsheet import Player, load",
    "import numpy",
)


def run() -> None:
    compileall.compile_dir(flipsheet.__path__[0], quiet=1)  # As an installer would have.
    times = dict.fromkeys(STATEMENTS, float("inf"))
    for _ in range(ROUNDS):
        for statement in STATEMENTS:
            output = subprocess.check_output([sys.executable, "-c", PROGRAM.format(statement)])
            times[statement] = min(times[statement], float(output))
    show("Import", times, "ms")
    ours, numpy = times["from flipsheet import Player, load"], times["import numpy"]
    target("the time for Player and load, over NumPy's", ours / numpy, most=1)
