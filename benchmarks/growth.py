"""How `gen` and `diff` grow with the number of drop lists."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

TOOL: str = os.environ["PRD_TABLES"]


def config(lists: int, deepest_weight: int) -> str:
    """Ladders of 25 lists. Each list has four items of its own and rolls the one below, and all end in one."""
    lines = ['[output]\nrust = "tables.rs"\nreport = "tables.md"\n[drops.item]']
    lines.append(f'gems = [{{ item = "ruby", weight = {deepest_weight} }}, {{ item = "opal", weight = 3 }}]')
    for index in range(1, lists):
        rows = [f'{{ item = "i{(index * 4 + nth) % 200}", weight = {nth + 1} }}' for nth in range(4)]
        below = "gems" if index % 25 == 1 else f"t{index - 1}"
        lines.append(f't{index} = [{", ".join(rows)}, {{ item = "@{below}", weight = 40 }}]')
    return "\n".join(lines)


def run(folder: Path, arguments: list[str], expected: int = 0) -> tuple[float, float]:
    """Seconds and peak MiB."""
    for output in folder.glob("tables.[rm][sd]"):
        output.unlink()
    start = time.perf_counter()
    child = subprocess.Popen([TOOL, *arguments], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == expected, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main(scratch: Path) -> None:
    print("| Command | 1,000 lists | 10,000 lists | Time | Memory | Goal |\n|---|---|---|---|---|---|")
    folders = [scratch / "small", scratch / "large"]
    for folder, lists in zip(folders, [1000, 10_000]):
        folder.mkdir()
        (folder / "tables.toml").write_text(config(lists, 1))
        (folder / "edited.toml").write_text(config(lists, 2))
    for arguments in [["gen"], ["diff", "tables.toml", "edited.toml"]]:
        small, large = map(min, zip(*([run(folder, arguments) for folder in folders] for _ in range(5))))
        cells = " | ".join(f"{seconds:.2f} s, {memory:.0f} MiB" for seconds, memory in [small, large])
        slower, larger = large[0] / small[0], large[1] / small[1]
        verdict = "met" if max(slower, larger) <= 12 else "**missed**"
        print(f"| `{arguments[0]}` | {cells} | {slower:.1f}× | {larger:.1f}× | at most 12×: {verdict} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
