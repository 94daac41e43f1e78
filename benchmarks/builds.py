"""What the macros add to a game's build, measured on crates outside the workspace."""

import os
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measure import rounded

ROOT: Path = Path(__file__).resolve().parent.parent
# Cargo compiles a path dependency incrementally, which slows its first build. From git, it takes the last commit.
FROM_GIT: str = f'prd-tables.git = "{ROOT.as_uri()}"'
AT_BASELINE: str = f'{FROM_GIT}\nprd-tables.rev = "{os.environ["BASELINE"]}"'
NO_MACROS: str = "\nprd-tables.default-features = false"
BY_PATH: str = f"prd-tables.path = '{ROOT / 'prd-tables'}'"
PHF: str = 'phf = { version = "0.14", features = ["macros"] }'
SERDE: str = 'serde = { version = "1", features = ["derive"] }'
EVERYDAY: list[str] = [
    "d20+5", "2d6+3", "4d6k3", "2d20k1", "8d6/2", "6d10cs>=8", "4dF", "x20+x10", "5d+x", "max(x4,x6)",
]


class Game:
    def __init__(self, folder: Path, dependency: str, body: str) -> None:
        self.folder, self.body, self.edits = folder, body, 0
        (folder / "src").mkdir(parents=True)
        manifest = f'[package]\nname = "game"\nedition = "2024"\n[dependencies]\n{dependency}\n[workspace]\n'
        (folder / "Cargo.toml").write_text(manifest)
        self.edit()
        self.cargo("fetch")

    def edit(self) -> None:
        self.edits += 1
        main = f'fn main() {{\n    println!("edit {self.edits}");\n    {self.body}\n}}\n'
        (self.folder / "src/main.rs").write_text(main)

    def cargo(self, command: str) -> None:
        environment = {**os.environ, "CARGO_TARGET_DIR": str(self.folder / "target")}
        subprocess.run(["cargo", command, "--quiet"], cwd=self.folder, env=environment, check=True)

    def cold_build_cpu(self) -> float:
        shutil.rmtree(self.folder / "target", ignore_errors=True)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        self.cargo("build")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    def check_after_edit(self) -> float:
        self.edit()
        start = time.perf_counter()
        self.cargo("check")
        return time.perf_counter() - start


def race(work: str, peer: str, rounds: int, *measures: Callable[[], float]) -> None:
    ours, theirs = map(min, zip(*([measure() for measure in measures] for _ in range(rounds))))
    print(f"| {work} | {peer} | {rounded(ours)} s | {rounded(theirs)} s | {rounded(ours / theirs)}× its time |", flush=True)


def rolls(expressions: list[str]) -> str:
    return "".join(f'println!("{{}}", prd_tables::dice!("{roll}").roll(1));' for roll in expressions)


def main(scratch: Path) -> None:
    print("| Work | Peer | Ours | Theirs | Result |\n|---|---|---|---|---|")
    body = "prd_tables::prd_table!();" + rolls(EVERYDAY)
    from_git, game = Game(scratch / "git", FROM_GIT, body), Game(scratch / "path", BY_PATH, body)
    table = 'static MAP: phf::Map<&str, i32> = phf::phf_map! { "a" => 1 }; println!("{}", MAP["a"]);'
    phf = Game(scratch / "phf", PHF, table)
    race("A cold debug build", "`phf` with its macros", 3, from_git.cold_build_cpu, phf.cold_build_cpu)
    old = Game(scratch / "old", AT_BASELINE, body)
    race("The same", "the baseline", 3, from_git.cold_build_cpu, old.cold_build_cpu)
    both, serde = Game(scratch / "both", f"{FROM_GIT}\n{SERDE}", body), Game(scratch / "serde", SERDE, "")
    work = "The same, in a game that derives with serde, and so builds syn"
    race(work, "that game without us", 3, both.cold_build_cpu, serde.cold_build_cpu)
    plain = Game(scratch / "plain", FROM_GIT + NO_MACROS, "")
    empty = Game(scratch / "empty", "", "")
    race("A cold debug build without the macros", "an empty game", 3, plain.cold_build_cpu, empty.cold_build_cpu)
    old = Game(scratch / "old-plain", AT_BASELINE + NO_MACROS, "")
    race("The same", "the baseline", 5, plain.cold_build_cpu, old.cold_build_cpu)
    bare = Game(scratch / "bare", BY_PATH, 'println!("{}", prd_tables::tables::X6.roll(1));')
    work = "`cargo check` with `prd_table!()` and ten `dice!`"
    race(work, "the same crate without them", 15, game.check_after_edit, bare.check_after_edit)

    print("\n| A large `dice!` | `cargo check` |\n|---|---|")
    for roll in ["50x6", "1200d10!cs>=8", "1000d6", "100d20k50", "10d10!!k5", "10d10!!k9"]:
        game.body = rolls([roll])
        print(f"| `{roll}` | {rounded(min(game.check_after_edit() for _ in range(3)))} s |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
