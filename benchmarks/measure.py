"""Timing a command, and printing the result."""

import os
import subprocess
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{rounded(self.seconds)} s, {rounded(self.mebibytes)} MiB"


def rounded(number: float) -> str:
    """Two digits, which is all that a shared machine supports."""
    short = float(f"{number:.2g}")
    return f"{short:,.0f}" if short >= 10 else f"{short:#.2g}"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"


def run(folder: Path, command: list[str], expected_status: int = 0) -> Cost:
    for output in folder.glob("tables.[rm][sd]"):
        output.unlink()
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == expected_status, command
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def mean(folder: Path, command: list[str], runs: int) -> Cost:
    costs = [run(folder, command) for _ in range(runs)]
    return Cost(*(sum(each) / runs for each in zip(*costs)))


def best(folder: Path, commands: list[list[str]], expected_status: int = 0) -> list[Cost]:
    """The quickest of three runs of each command. They take turns."""
    costs = [[run(folder, command, expected_status) for command in commands] for _ in range(3)]
    return [min(each) for each in zip(*costs)]
