"""How `gen` and `diff` grow with the number of drop lists, and what `import` takes for a long sheet."""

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


def sheet(first_chance: int) -> str:
    """A loot template of 50,000 rows. Each monster has six that drop on their own, and a pick of four."""
    lines = ["Entry,Item,Chance,GroupId,MinCount,MaxCount"]
    for index in range(50_000):
        monster, nth = divmod(index, 10)
        chance = 1 + index * 37 % 1500 if index else first_chance
        lines.append(f"{1 + monster},{100_000 + index * 7 % 2000},{chance},{int(nth >= 6)},1,{1 + nth % 3}")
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


def imports(folder: Path) -> None:
    print("\n| Importing 50,000 rows | Time | Memory | Goal |\n|---|---|---|---|")
    flags = ["--config=tables.toml", "--column=table=Entry", "--column=pick=GroupId", "--out-of=10000"]
    (folder / "loot.csv").write_text(sheet(1))
    (folder / "edited.csv").write_text(sheet(2))
    cases = {"Into a new config": "loot.csv", "Again": "loot.csv", "With one cell changed": "edited.csv"}
    rounds = []
    for _ in range(5):
        (folder / "tables.toml").unlink(missing_ok=True)
        rounds.append([run(folder, ["import", name, *flags]) for name in cases.values()])
    for case, (seconds, memory) in zip(cases, map(min, zip(*rounds))):
        verdict = "met" if seconds < 1.5 and memory * 2**20 < 200e6 else "**missed**"
        print(f"| {case} | {seconds:.2f} s | {memory:.0f} MiB | under 1.5 s and 200 MB: {verdict} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
        imports(Path(name))
