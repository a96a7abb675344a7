"""Updating a crowd."""

import tracemalloc

import numpy as np

from benchmarks import workload
from benchmarks.timing import race, show, target
from flipsheet import Crowd

COUNT = 100_000


def run() -> None:
    timers = [workload.Timer(range(8), row, phase) for row, phase in workload.cast(COUNT)]

    def tick_timers(seconds: float) -> None:
        for timer in timers:
            timer.update(seconds)
            _ = timer.frame

    speeds = np.random.default_rng(3).uniform(0.5, 1.5, COUNT)
    for timer, speed in zip(timers, speeds.tolist(), strict=True):
        timer.speed = speed

    def tick_timers_at_their_speeds(seconds: float) -> None:
        for timer in timers:
            timer.update(seconds * timer.speed)
            _ = timer.frame

    uneven = workload.crowd(COUNT)
    uneven.speed = speeds
    rivals = {f"Crowd of {n:,}": (workload.crowd(n).update, n) for n in (10_000, COUNT, 1_000_000)}
    sizes = list(rivals)
    rivals["Crowd of 100,000, each at its own speed"] = (uneven.update, COUNT)
    rivals["tutorial, 100,000"] = (tick_timers, COUNT)
    rivals["tutorial, each at its own speed"] = (tick_timers_at_their_speeds, COUNT)
    totals = race({name: workload.ticking(tick) for name, (tick, _) in rivals.items()})
    times = {name: totals[name] / count for name, (_, count) in rivals.items()}
    show("Update, each member", times, "ns", len(workload.TIME_STEPS))

    *_, with_speeds, tutorial, tutorial_with_speeds = times.values()
    target("Crowd faster than the tutorial", tutorial / times["Crowd of 100,000"], least=30)
    target("the same, each at its own speed", tutorial_with_speeds / with_speeds, least=30)
    costs = [times[name] for name in sizes]
    target("a member's greatest cost over its least", max(costs) / min(costs), most=2)
    target("memory for a member", _bytes_for_a_member(), most=100, unit=" bytes")


def _bytes_for_a_member() -> float:
    crowd = Crowd(workload.sheet())
    tracemalloc.start()
    crowd.spawn(COUNT)
    crowd.update(0.1)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / COUNT
