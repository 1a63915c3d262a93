"""Usage: benchmark.py LITBOARD WORK [PART...]. Prints a Markdown table of what it measured."""
import collections
import datetime
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from fleet import (ChurningFleet, Fleet, Result, new_file, write_gigabyte_json, write_lit_json,
                   write_piglit_json, write_vulkan_csv)
from growth import SHAPES
from timing import Command, Cost, cost_of, race

LITBOARD = Path(sys.argv[1]).resolve()
PEERS = Path(sys.argv[2]).resolve() / "peers" / "node_modules"
DATA = Path(sys.argv[2]).resolve() / "data"
OUT = DATA / "out"
JUNITPARSER = ("import sys, junitparser\nfor path in sys.argv[1:]:\n"
               "  [c.result for s in junitparser.JUnitXml.fromfile(path) for c in s]")


def row(work: str, measured: object) -> None:
    print(f"| {work} | {measured} |", flush=True)


def clear_output() -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)


def size_of(folder: Path) -> str:
    sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
    return f"{sum(sizes) / 1e6:.1f} MB in {len(sizes):,} files"


def ingest(results: Path, database: Path, build: str = "2026-01-01") -> Command:
    return [LITBOARD, "ingest", results, "--db", database, "--build", build]


def check_counts(fleet: Fleet, results: Path) -> None:
    """A quick wrong answer is no result."""
    answer = json.loads(subprocess.check_output([LITBOARD, "matrix", results, "--format", "json"]))
    found = collections.Counter(c for test in answer["tests"] for c in test["results"].values())
    if found != collections.Counter(r.code for lane in fleet.lanes for r in fleet.results(lane, 0)):
        raise SystemExit(f"wrong counts for {results}: {found}")


def xml() -> None:
    fleet = Fleet(25_000, 8)
    files = fleet.write_xml(DATA / "xml")
    check_counts(fleet, DATA / "xml")
    floor, ours, peer = race([["xmllint", "--stream", "--noout", *files],
                              [LITBOARD, "report", DATA / "xml", "-o", OUT / "site"],
                              ["/usr/bin/python3", "-c", JUNITPARSER, *files]], clear_output)
    row("`xmllint --stream`, 25,000 tests × 8 lanes", floor)
    row("junitparser, reading only", f"{peer}; {peer.seconds / floor.seconds:.1f}× xmllint")
    row("`report` from the XML",
        f"{ours}; {ours.seconds / floor.seconds:.1f}× xmllint; {size_of(OUT / 'site')}")


def allure() -> None:
    Fleet(25_000, 8).write_xml(DATA / "tagged", tagged=True)
    programs: dict[str, Command] = {"Allure 2": [PEERS / "allure-commandline/dist/bin/allure"],
                                    "Allure 3": ["node", PEERS / "allure/cli.js"]}
    for name, program in programs.items():
        clear_output()
        cost = cost_of([*program, "generate", DATA / "tagged", "-o", OUT / "site"])
        row(f"{name}, the same results, one round", f"{cost}; {size_of(OUT / 'site')}")


def lit_json() -> None:
    fleet = Fleet(25_000, 8)
    files = fleet.write_json(DATA / "json")
    Fleet(250_000, 8).write_json(DATA / "tenfold")
    check_counts(fleet, DATA / "json")
    floor, ours, tenfold = race([["jq", "length", *files], ingest(DATA / "json", OUT / "a.db"),
                                 ingest(DATA / "tenfold", OUT / "b.db")], clear_output, 3)
    row("`jq length`, the same as lit JSON", floor)
    row("`ingest` of the JSON", f"{ours}; {ours.seconds / floor.seconds:.2f}× jq")
    row("`ingest` of 10× the tests", f"{tenfold}; {tenfold.seconds / ours.seconds:.1f}× the time")


def gigabyte() -> None:
    path = write_gigabyte_json(DATA / "long" / "results.json")
    row(f"`ingest` of one {path.stat().st_size / 1e9:.2f} GB JSON with long outputs",
        cost_of(ingest(path, OUT / "a.db")))


def piglit() -> None:
    fleet = Fleet(25_000, 8)
    files = [write_piglit_json(DATA / "piglit" / lane / "results.json", fleet.results(lane, 0))
             for lane in fleet.lanes]
    check_counts(fleet, DATA / "piglit")
    console, pages, ours = race([["piglit", "summary", "console", "--summary", *files],
                                 ["piglit", "summary", "html", "-e", "pass", "-e", "skip",
                                  OUT / "peer", *files],
                                 [LITBOARD, "report", DATA / "piglit", "-o", OUT / "site"]],
                                clear_output, 1)
    row("`piglit summary console`, the same in piglit's JSON", console)
    row("`piglit summary html`, with pages only for failures", f"{pages}; {size_of(OUT / 'peer')}")
    row("`report` from piglit's JSON", ours)


def date_of(night: int) -> str:
    return str(datetime.date(2022, 12, 31) + datetime.timedelta(night))


def store_history(fleet: Fleet, measured: tuple[int, int]) -> None:
    """Leaves each measured night's files, and the database as it was before that night."""
    for night in range(1, measured[-1] + 1):
        if night in measured or night % 30 == 0:
            cost_of([LITBOARD, "ingest", DATA / "nights", "--db", DATA / "all.db"])
            shutil.rmtree(DATA / "nights")
        if night in measured:
            shutil.copy(DATA / "all.db", DATA / f"{night}.db")
            fleet.write_json(DATA / str(night), night)
        fleet.write_json(DATA / "nights" / date_of(night), night)


def race_nights(fleet: Fleet, measured: tuple[int, int], rounds: int) -> list[Cost]:
    """Of each night's ingest and report, and then of the later night's triage."""
    def restore() -> None:
        clear_output()
        for night in measured:
            shutil.copy(DATA / f"{night}.db", OUT)
        os.sync()

    store_history(fleet, measured)
    commands: list[Command] = []
    for night in measured:
        database = OUT / f"{night}.db"
        commands += [ingest(DATA / str(night), database, date_of(night)),
                     [LITBOARD, "report", "--db", database, "-o", OUT / f"site{night}"]]
    commands.append([LITBOARD, "triage", DATA / str(night), "--db", DATA / f"{night}.db"])
    return race(commands, restore, rounds)


def year() -> None:
    costs = race_nights(Fleet(2_500, 12), (90, 365), 5)
    early, late = (costs[i].seconds + costs[i + 1].seconds for i in (0, 2))
    row("night 90's `ingest` and `report`, 2,500 × 12", f"{early:.2f} s")
    row("night 365's", f"{late:.2f} s; {late / early:.2f}× night 90; {size_of(OUT / 'site365')}")
    row("`triage` of that night", f"{costs[4]}; its `report` {costs[3]}")
    database = OUT / "365.db"
    with_logs = database.stat().st_size
    cost_of([LITBOARD, "prune", "--db", database, "--logs-older-than", "1d"])
    size = database.stat().st_size
    row("that year's database", f"{with_logs / 1e6:.0f} MB; without logs {size / 1e6:.0f} MB, "
        f"{size / (365 * 30_000):.1f} bytes a result")


def churn() -> None:
    costs = race_nights(ChurningFleet(2_500, 12, 500), (90, 1095), 1)
    early, late = (costs[i].seconds + costs[i + 1].seconds for i in (0, 2))
    row("with 500 new names a night: night 90", f"{early:.2f} s")
    row("night 1,095, with 11.7× the names",
        f"{late:.2f} s, {costs[3].megabytes:.0f} MB; {late / early:.1f}× the time")


def time_matrix_page() -> str:
    return subprocess.check_output(["node", Path(__file__).with_name("matrix.mjs"), OUT / "site"],
                                   text=True).strip()


def vulkan() -> None:
    results, database = write_vulkan_csv(DATA / "vulkan", 1_000_000, 8), OUT / "a.db"
    row("`ingest`, 1 million tests × 8 lanes of CSV", cost_of(ingest(results, database)))
    row("its `report`", cost_of([LITBOARD, "report", "--db", database, "-o", OUT / "site"]))
    row("its matrix in Chromium", time_matrix_page())
    for form in "text", "json", "csv", "markdown":
        row(f"its `matrix --all` as {form}",
            cost_of([LITBOARD, "matrix", "--db", database, "--all", "--format", form]))


def all_fail() -> None:
    for night, code, text in (1, "PASS", ""), (2, "FAIL", "error: device lost in kernel {}"):
        write_lit_json(new_file(DATA / "nights" / date_of(night) / "lane" / "results.json"),
                       (Result("A", f"t{i}.cpp", code, 1, text.format(i)) for i in range(10**6)))
    cost_of([LITBOARD, "ingest", DATA / "nights", "--db", OUT / "a.db"])
    row("`report` of a night on which 1 million tests fail",
        cost_of([LITBOARD, "report", "--db", OUT / "a.db", "-o", OUT / "site"]))


def growth() -> None:
    for name, size, prepare in SHAPES:
        seconds = []
        for count in size, 10 * size:
            clear_output()
            *before, timed = ([LITBOARD, *words] for words in prepare(OUT, count))
            for command in before:
                cost_of(command)
            seconds.append(cost_of(timed).seconds)
        row(f"{name}: {size:,} and {10 * size:,}",
            f"{seconds[0]:.2f} s and {seconds[1]:.2f} s; {seconds[1] / seconds[0]:.0f}×")


def browser() -> None:
    Fleet(100_000, 12).write_xml(DATA / "wide")
    row("`report`, 100,000 tests × 12 lanes",
        cost_of([LITBOARD, "report", DATA / "wide", "-o", OUT / "site"]))
    row("its matrix in Chromium", time_matrix_page())


PARTS = {part.__name__: part for part in (xml, allure, piglit, lit_json, gigabyte, year, churn,
                                          browser, vulkan, all_fail, growth)}

if __name__ == "__main__":
    print("| Work | Measured |\n|---|---|")
    for part in sys.argv[3:] or PARTS:
        if part not in PARTS:
            raise SystemExit(f"the parts are {', '.join(PARTS)}")
        shutil.rmtree(DATA, ignore_errors=True)
        clear_output()
        PARTS[part]()
    shutil.rmtree(DATA)
