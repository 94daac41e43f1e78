"""How `gen` grows and how it compares with the baseline, and what `import` takes."""

import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from measure import best, mean, rounded, run, verdict

TOOL: str = os.environ["PRD_TABLES"]
BASELINE: str = os.environ["PRD_TABLES_BASELINE"]
OUTPUT: str = '[output]\nrust = "tables.rs"\nreport = "tables.md"\n'


def drops(lists: Iterable[Iterable[str]], curves: int = 0) -> str:
    """A config whose lists `t0`, `t1`... have these rows, with curves `c0`, `c1`..."""
    lines = [OUTPUT, "[pity]"]
    lines += [f'c{n} = {{ base = "2%", hard = {20 + n % 30} }}' for n in range(curves)]
    lines.append("[drops.item]")
    for index, rows in enumerate(lists):
        lines.append(f"t{index} = [{', '.join('{ ' + row + ' }' for row in rows)}]")
    return "\n".join(lines)


def ladders(lists: int, deepest_weight: int = 1) -> str:
    """Ladders of 25 lists that end in one. Each has four items, and rolls the next."""

    def rung(index: int) -> list[str]:
        rows = [
            f'item = "i{(index * 4 + n) % 200}", weight = {n + 1}' for n in range(4)
        ]
        below = 0 if index % 25 == 1 else index - 1
        return [*rows, f'item = "@t{below}", weight = 40']

    gems = [f'item = "ruby", weight = {deepest_weight}', 'item = "opal", weight = 3']
    return drops([gems, *map(rung, range(1, lists))])


def monsters(count: int) -> str:
    """Each has six rows that drop on their own and a pick of four, of 2,000 items."""

    def row(index: int) -> str:
        share = 1 + index * 37 % 1499
        odds = f'chance = "{share / 100}%"' if index % 10 < 6 else f"weight = {share}"
        number = f', count = "1..{1 + index % 3}"' if index % 3 else ""
        return f'item = "i{index * 7 % 2000}", {odds}{number}'

    return drops(map(row, range(10 * n, 10 * n + 10)) for n in range(count))


def long_lists(count: int, rows: int) -> str:
    """Each picks one of the same items."""
    return drops(
        (f'item = "i{n}", weight = {1 + (index + n) * 37 % 1499}' for n in range(rows))
        for index in range(count)
    )


def by_level(levels: int) -> str:
    """Ten lists with a weight for each level, and ten whose rows move their level."""
    lists = []
    for index in range(10):
        weights = [1 + index + level for level in range(levels)]
        rising = f'item = "gem", weight = {weights}, level = "0..{levels - 1}"'
        other = 'item = "ash", weight = 50'
        lists += [
            [rising, other],
            [f'{rising}, moves = "+1"', f'{other}, moves = "to 0"'],
        ]
    return drops(lists)


def counters(bosses: int) -> str:
    """Each has a curve of its own, one that they all share, and a `once` row."""
    rows = ['item = "mount", chance = "@c0"', 'item = "trophy", once = true']
    lists = ([*rows, f'item = "pet", chance = "@c{1 + n}"'] for n in range(bosses))
    return drops(lists, curves=1 + bosses)


def sheet(first_chance: int) -> str:
    """A loot template of 50,000 rows, shaped as `monsters` is."""
    lines = ["Entry,Item,Chance,GroupId,MinCount,MaxCount"]
    for index in range(50_000):
        monster, nth = divmod(index, 10)
        chance = 1 + index * 37 % 1500 if index else first_chance
        item = 100_000 + index * 7 % 2000
        lines.append(f"{1 + monster},{item},{chance},{int(nth >= 6)},1,{1 + nth % 3}")
    return "\n".join(lines)


def growth(folder: Path) -> None:
    print("| Command | Of | That | Ten times that | Time | Memory | Goal |")
    print("|---|---|---|---|---|---|---|")
    cases: list[tuple[str, int, str, Callable[[int], str]]] = [
        ("gen", 1000, "lists", ladders),
        ("diff", 1000, "lists", ladders),
        ("gen", 200, "levels", by_level),
        ("gen", 500, "bosses with counters", counters),
    ]
    for command, size, things, config in cases:
        commands = []
        for each in [size, 10 * size]:
            (folder / f"{each}.toml").write_text(config(each))
            if command == "diff":
                (folder / f"edited-{each}.toml").write_text(ladders(each, 2))
                commands.append([TOOL, "diff", f"{each}.toml", f"edited-{each}.toml"])
            else:
                commands.append([TOOL, "gen", f"--config={each}.toml"])
        # One short run can fit in a lull of a busy machine, so ten make a turn.
        turns = [(mean(folder, commands[0], 10), run(folder, commands[1])) for _ in range(3)]
        small, large = map(min, zip(*turns))
        slower, larger = (after / before for before, after in zip(small, large))
        print(
            f"| `{command}` | {size:,} {things} | {small} | {large} | {rounded(slower)}× "
            f"| {rounded(larger)}× | at most 12×: {verdict(max(slower, larger) <= 12)} |",
            flush=True,
        )


def imports(folder: Path) -> None:
    print("\n| Importing 50,000 rows | Cost | Goal |\n|---|---|---|")
    flags = ["--config=tables.toml", "--out-of=10000"]
    flags += ["--column=table=Entry", "--column=pick=GroupId"]
    (folder / "loot.csv").write_text(sheet(1))
    (folder / "edited.csv").write_text(sheet(2))
    cases = {
        "Into a new config": "loot.csv",
        "Again": "loot.csv",
        "With one cell changed": "edited.csv",
    }
    rounds = []
    for _ in range(3):
        (folder / "tables.toml").unlink(missing_ok=True)
        rounds.append(
            [run(folder, [TOOL, "import", n, *flags]) for n in cases.values()]
        )
    for case, cost in zip(cases, map(min, zip(*rounds))):
        goal = verdict(cost.seconds < 1.5 and cost.mebibytes * 2**20 < 200e6)
        print(f"| {case} | {cost} | under 1.5 s and 200 MB: {goal} |", flush=True)


def beside_the_baseline(folder: Path) -> None:
    print("\n| `gen` on 200,000 rows, with the report | Baseline | Now | Time | Goal |")
    print("|---|---|---|---|---|")
    cases = {
        "40,000 lists in ladders": ladders(40_000),
        "20,000 monsters": monsters(20_000),
        "4 lists of 50,000": long_lists(4, 50_000),
    }
    for case, config in cases.items():
        (folder / "tables.toml").write_text(config)
        old, new = best(folder, [[BASELINE, "gen"], [TOOL, "gen"]])
        share = new.seconds / old.seconds
        goal = verdict(share <= 0.5 and new.mebibytes * 2**20 < 500e6)
        print(
            f"| {case} | {old} | {new} | {rounded(share)}× "
            f"| at most 0.5×, and under 500 MB: {goal} |",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        growth(Path(name))
        imports(Path(name))
        # Last, since a child's peak memory counts this process's, and these are large.
        beside_the_baseline(Path(name))
