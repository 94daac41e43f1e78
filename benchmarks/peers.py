"""Runs one job of a Python peer, and prints its seconds and its answer."""

import math
import sys
import time
from collections.abc import Callable

import icepool

# The bits to which the engine first follows an explosion.
PRECISION: int = 192


def rate(constant: float) -> float:
    mean, reach = 0.0, 1.0
    for attempt in range(1, math.ceil(1 / constant) + 1):
        hit = min(constant * attempt, 1.0)
        mean += attempt * (reach * hit)
        reach *= 1 - hit
    return 1 / mean


def solve(chance: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(65):
        middle = (low + high) / 2
        if rate(middle) > chance:
            high = middle
        else:
            low = middle
    return (low + high) / 2


def exploding(sides: int) -> icepool.Die:
    return icepool.d(sides).explode(depth=int(PRECISION / math.log2(sides)) - 1)


JOBS: dict[str, Callable[[], float]] = {
    "constants": lambda: sum(solve(percent / 100) for percent in range(1, 100)) + 1,
    "x20+x10": lambda: float((exploding(20) + exploding(10)).mean()),
    "10d10!!k5": lambda: float(exploding(10).highest(10, 5).mean()),
}

if __name__ == "__main__":
    start = time.perf_counter()
    answer = JOBS[sys.argv[1]]()
    print(time.perf_counter() - start, answer)
