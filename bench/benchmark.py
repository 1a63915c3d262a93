"""Usage: benchmark.py LITBOARD WORK [PART...]. Prints a Markdown table of what it measured."""
import collections
import datetime
import json
import shutil
import subprocess
import sys
from pathlib import Path

from fleet import Fleet, write_gigabyte_json
from timing import Command, cost_of, race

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


def year() -> None:
    fleet = Fleet(2_500, 12)
    nights: list[Command] = []
    for night in range(1, 366):
        build = str(datetime.date(2025, 12, 31) + datetime.timedelta(night))
        fleet.write_json(DATA / "night", night)
        if night in (90, 365):
            shutil.copytree(DATA / "night", DATA / str(night))
            shutil.copy(DATA / "year.db", DATA / f"{night}.db")
            database = OUT / f"{night}.db"
            nights += [ingest(DATA / str(night), database, build),
                       [LITBOARD, "report", "--db", database, "-o", OUT / f"site{night}"]]
        cost_of(ingest(DATA / "night", DATA / "year.db", build))

    def restore() -> None:
        clear_output()
        for name in ("90.db", "365.db"):
            shutil.copy(DATA / name, OUT)
        subprocess.check_call(["sync"])

    costs = race(nights, restore)
    early, late = (costs[i].seconds + costs[i + 1].seconds for i in (0, 2))
    row("night 90's `ingest` and `report`, 2,500 × 12", f"{early:.2f} s")
    row("night 365's", f"{late:.2f} s; {late / early:.2f}× night 90")
    with_logs = (DATA / "year.db").stat().st_size
    cost_of([LITBOARD, "prune", "--db", DATA / "year.db", "--logs-older-than", "1d"])
    size = (DATA / "year.db").stat().st_size
    row("that year's database", f"{with_logs / 1e6:.0f} MB; without logs {size / 1e6:.0f} MB, "
        f"{size / (365 * 30_000):.1f} bytes a result")


def browser() -> None:
    Fleet(100_000, 12).write_xml(DATA / "wide")
    row("`report`, 100,000 tests × 12 lanes",
        cost_of([LITBOARD, "report", DATA / "wide", "-o", OUT / "site"]))
    row("its matrix in Chromium", subprocess.check_output(
        ["node", Path(__file__).with_name("matrix.mjs"), OUT / "site"], text=True).strip())


PARTS = {part.__name__: part for part in (xml, allure, lit_json, gigabyte, year, browser)}

if __name__ == "__main__":
    print("| Work | Measured |\n|---|---|")
    for part in sys.argv[3:] or PARTS:
        if part not in PARTS:
            raise SystemExit(f"the parts are {', '.join(PARTS)}")
        shutil.rmtree(DATA, ignore_errors=True)
        clear_output()
        PARTS[part]()
    shutil.rmtree(DATA)
