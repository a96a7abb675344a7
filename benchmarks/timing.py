"""Times rivals fairly, and prints how they compare."""

import gc
import time
from collections.abc import Callable, Mapping

ROUNDS = 15

missed: list[str] = []


def race(
    rivals: Mapping[str, Callable[[], object]],
    rounds: int = ROUNDS,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, float]:
    """Each rival's least CPU seconds. They take turns, so that a busy moment hurts all alike."""
    best = dict.fromkeys(rivals, float("inf"))
    # Or the collector would charge a rival for walking the objects of earlier races.
    gc.collect()
    gc.freeze()
    for _ in range(rounds):
        for name, work in rivals.items():
            gc.collect()
            start = clock()
            work()
            best[name] = min(best[name], clock() - start)
    gc.unfreeze()
    return best


def growth(
    usual: Callable[[], object], tenfold: Callable[[], object], rounds: int = ROUNDS
) -> tuple[float, float]:
    """Each one's seconds. `usual` runs ten times a round, as a short run finds quiet moments."""

    def ten_times() -> None:
        for _ in range(10):
            usual()

    short, long = race({"usual": ten_times, "tenfold": tenfold}, rounds).values()
    return short / 10, long


def show(title: str, seconds: Mapping[str, float], unit: str, per: float = 1) -> None:
    print(f"\n{title}")
    for name, each in seconds.items():
        print(f"  {name:<44}{each / per * {'ns': 1e9, 'ms': 1e3}[unit]:>12,.2f} {unit}")


def target(
    what: str,
    value: float,
    *,
    least: float | None = None,
    most: float | None = None,
    unit: str = "x",
) -> None:
    met = (least is None or value >= least) and (most is None or value <= most)
    bound = f"at least {least:g}" if least is not None else f"at most {most:g}"
    print(f"  {'met   ' if met else 'MISSED'} {what}: {value:,.2f}{unit} ({bound})", flush=True)
    if not met:
        missed.append(what)
