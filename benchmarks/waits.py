"""Answers one question with numpy or GGanalysis. Prints its best seconds, and the sum of the answer's figures."""

import sys
import timeit
from collections.abc import Callable

import numpy as np
from GGanalysis import DualPityModel, PriorityPitySystem
from GGanalysis.games.genshin_impact import PITY_4STAR, PITY_5STAR

PERCENTILES: np.ndarray = np.array([0.5, 0.9, 0.95, 0.99]) - 1e-12


def figures(waits: np.ndarray) -> float:
    done = np.cumsum(waits)
    return float(waits @ np.arange(waits.size) + done[800] + np.searchsorted(done, PERCENTILES).sum())


def copies() -> float:
    hit = np.minimum(0.006 + 0.06 * np.maximum(np.arange(1, 91) - 73, 0), 1.0)
    star = np.concatenate([[0.0], hit * np.concatenate([[1.0], np.cumprod(1 - hit)[:-1]])])
    copy = np.convolve(star, star) / 2
    copy[: star.size] += star / 2
    waits: np.ndarray = copy
    for _ in range(6):
        waits = np.convolve(waits, copy)
    return figures(waits)


def album() -> float:
    """By inclusion and exclusion, with every percentile bisected at once."""
    shares: np.ndarray = np.zeros(1)
    signs: np.ndarray = np.ones(1)
    for weight in range(1, 13):
        shares, signs = np.concatenate([shares, shares + weight / 78]), np.concatenate([signs, -signs])
    misses = np.maximum(1 - shares, 0)
    too_few: np.ndarray = np.zeros(4, dtype=int)
    enough: np.ndarray = np.full(4, 1024)
    for _ in range(10):
        middle = (too_few + enough) // 2
        is_short = (misses ** middle[:, None]) @ signs < PERCENTILES
        too_few, enough = np.where(is_short, middle, too_few), np.where(is_short, enough, middle)
    return float(-(signs[1:] / shares[1:]).sum() + misses**100 @ signs + enough.sum())


def heroes() -> float:
    """The model is made afresh, since it keeps its answers."""
    waits: np.ndarray = DualPityModel(PITY_5STAR, [0, 0.5, 1])(7).dist
    return figures(waits)


def rates() -> float:
    return float(PriorityPitySystem([PITY_5STAR, PITY_4STAR]).get_stationary_p().sum())


JOBS: dict[str, Callable[[], float]] = {"copies": copies, "set": album, "heroes": heroes, "rates": rates}

if __name__ == "__main__":
    job = JOBS[sys.argv[1]]
    print(min(timeit.repeat(job, number=1, repeat=20)), job())
