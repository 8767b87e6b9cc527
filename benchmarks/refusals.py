"""Jobs past a limit: how soon each is refused, and in how much memory."""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import SADDLE, ended, row, shown, table

MOST_SECONDS, MOST_MEGABYTES = 10, 2000

RULES = """
from dataclasses import dataclass
from saddlepoint import Choice, End

@dataclass(frozen=True)
class Deep:
    moves: int = 0
    def turn(self): return Choice(self.moves % 2, ("a", "b"), view=self)
    def after(self, move): return Deep(self.moves + 1)

@dataclass(frozen=True)
class Growing:
    moves: tuple = ()
    def turn(self): return Choice(len(self.moves) % 2, ("go on", "stop"), view=self.moves)
    def after(self, move): return Growing((*self.moves, move))

@dataclass(frozen=True)
class Wide:
    moves: tuple = ()
    def turn(self):
        if len(self.moves) == 60: return End(sum(self.moves) % 3)
        return Choice(len(self.moves) % 2, (0, 1), view=self)
    def after(self, move): return Wide((*self.moves, move))

@dataclass(frozen=True)
class Blind(Wide):
    def turn(self):
        player = len(self.moves) % 2
        if len(self.moves) == 20: return End(self.moves[0])
        return Choice(player, range(9), view=self.moves[player::2])
    def after(self, move): return Blind((*self.moves, move))
"""


def jobs(folder: Path) -> Iterator[tuple[str, list[object]]]:
    def file(name: str, text: str) -> Path:
        (folder / name).write_text(text)
        return folder / name

    rules, nested, long = file("rules.py", RULES), "[" * 200_000 + "]" * 200_000, "7" * 30_000_000
    yield "Endless rules", ["solve", f"{rules}:Deep"]
    yield "Endless rules whose state grows", ["solve", f"{rules}:Growing"]
    yield "Rules with 2^60 open plays", ["solve", f"{rules}:Wide"]
    yield "Rules with 9^20 hidden plays", ["solve", f"{rules}:Blind"]
    yield "200,000 nested brackets in a table", ["solve", file("nested.txt", nested)]
    yield "The same in a solution", ["verify", "rps", file("nested.json", nested)]
    yield "30 million digits in a table", ["solve", file("long.csv", f"1,{long}\n2,3\n")]
    yield "The same in an .nfg", ["solve", file("long.nfg", f'NFG 1 R "" {{ "a" "b" }} {{ 1 1 }} {long} 0')]
    claim = {"format": 1, "players": [{}, {}], "value": long}
    yield "The same in a solution", ["verify", "rps", file("long.json", json.dumps(claim))]
    yield "`blotto` with 1000 soldiers on 50 fields", ["solve", "blotto:first=1000,second=1000,fields=50"]
    yield "`goofspiel` with 13 cards", ["solve", "goofspiel:cards=13"]
    yield "Leduc's normal form", ["convert", "leduc", folder / "leduc.nfg"]
    yield "A billion lies", ["search", "optimal", 100, "--lies", 10**9]
    with (
        zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/worksheets/sheet1.xml", "w", force_zip64=True) as sheet,
    ):
        for _ in range(3000):
            sheet.write(b" " * 10**6)
    yield "A workbook that unpacks to 3 GB", ["solve", folder / "bomb.xlsx"]


def main() -> None:
    table("Refusals", "Job", "Time", "Peak memory", f"Within {MOST_SECONDS} s and {MOST_MEGABYTES} MB")
    with tempfile.TemporaryDirectory() as folder:
        for name, words in jobs(Path(folder)):
            run = ended(SADDLE, *words)
            is_met = run.seconds < MOST_SECONDS and run.megabytes < MOST_MEGABYTES
            verdict = (
                "NOT REFUSED" if run.status != 2 or "limit" not in run.errors else "yes" if is_met else "NO"
            )
            row(name, shown(run.seconds), f"{run.megabytes:.0f} MB", verdict)
