"""The tool's time and peak memory on lists that remember, and on lists by level."""

import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import Cost, best, verdict

TOOL: str = os.environ["PRD_TABLES"]
DATA: Path = Path(__file__).resolve().parent.parent / "tests" / "data"


def questions() -> Iterator[list[str]]:
    """Each reference question, as arguments."""
    for line in map(json.loads, (DATA / "players.jsonl").read_text().splitlines()):
        keys = line.get("wait", line)
        arguments = ["wait", *keys["from"]] if "wait" in line else ["show", line["list"]]
        for key in ["get", "tally", "count", "until", "luck", "within", "share"]:
            values = keys.get(key) or []
            arguments += [f"--{key}={value}" for value in (values if isinstance(values, list) else [values])]
        arguments += [f"--memory={name}={value}" for name, value in keys.get("memory", {}).items()]
        yield arguments + ["--any"] * keys.get("any", False)


def by_level() -> str:
    """400 items, each with a range of its own among 100 levels, under 300 monsters."""
    items = [f'{{ item = "i{n}", weight = {1 + n % 17}, level = "{n % 60}..{n % 60 + 1 + n * 7 % 40}" }}' for n in range(400)]
    monsters = [f'm{n} = [{{ item = "Coins", count = "1..{n + 2}" }}, {{ item = "@items", chance = "{1 + n % 50}%" }}]' for n in range(300)]
    return "\n".join(['[output]\nrust = "tables.rs"\nreport = "tables.md"\n[drops.item]', f"items = [{', '.join(items)}]", *monsters])


def too_large() -> str:
    """A set of 30 unequal outcomes, and three long curves in one pick."""
    album = ", ".join(f"c{n} = {n + 1}" for n in range(30))
    curves = "".join(f'pity.p{n} = {{ base = "1%", hard = 200 }}\n' for n in range(3))
    rows = "".join(f'{{ item = "o{n}", weight = "@p{n}" }}, ' for n in range(3))
    return f'{curves}loot.album = {{ {album} }}\ndrops.pick = [{rows}{{ weight = "rest" }}]'


def row(work: str, folder: Path, runs: list[list[str]], goal: tuple[int, int], status: int = 0) -> None:
    """The worst of `runs`, each at its best of three. The goal is in seconds and MiB."""
    worst = Cost(*map(max, zip(*best(folder, [[TOOL, *arguments] for arguments in runs], status))))
    is_met = worst.seconds < goal[0] and worst.mebibytes < goal[1]
    print(f"| {work} | {worst} | {goal[0]} s and {goal[1]} MiB: {verdict(is_met)} |", flush=True)


def main(folder: Path) -> None:
    print("| Work | Cost | Goal |\n|---|---|---|")
    config = folder / "tables.toml"
    config.write_text((DATA / "players.toml").read_text())
    row("The slowest of the reference questions", folder, list(questions()), (1, 95))
    config.write_text(too_large())
    row("Refusing a question that is too large", folder, [["wait", "album", "--get=@album"], ["show", "pick"]], (2, 500), 2)
    config.write_text(by_level())
    row("`gen` on 400 items by level under 300 monsters", folder, [["gen"]], (5, 476))
    sizes = [(folder / name).stat().st_size / 1e6 for name in ["tables.rs", "tables.md"]]
    print(f"\nThat Rust is {sizes[0]:.1f} MB, and that report {sizes[1]:.1f} MB. The goal for each is under 8.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
