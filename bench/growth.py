"""Inputs that can be made ten times as large in one way. Each gives litboard's commands for them,
of which the last is timed."""
import json
from pathlib import Path
from typing import Callable, Iterable

from fleet import new_file
from timing import Command


def write_night(folder: Path, night: int, names: Iterable[str], code: str, lane: str = "a") -> Path:
    new_file(folder / "nights" / f"2026-01-{night:02}" / lane / "results.json").write_text(
        json.dumps({"tests": [{"name": f"S :: {name}", "code": code} for name in names]}))
    return folder / "nights"


def write_suite(folder: Path, tests: Iterable[str]) -> Path:
    new_file(folder / "suite/lit.cfg.py").write_text("config.name='S'\nconfig.suffixes=['.c']\n")
    for number, text in enumerate(tests):
        (folder / "suite" / f"t{number}.c").write_text(f"// {text}\n// RUN: %t\n")
    return folder / "suite"


def word(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number * 7919 % 10**7:07}")


def moved_tests(folder: Path, count: int) -> list[Command]:
    for night, top in (1, "old"), (2, "new"):
        nights = write_night(folder, night, (f"{top}/t{i}.c" for i in range(count)), "PASS")
    return [["report", nights, "-o", folder / "site"]]


def write_classes(folder: Path, count: int, seconds: int) -> Path:
    for i in range(count):
        new_file(folder / "a" / f"TEST-c{i}.xml").write_text(
            f'<testsuite><testcase classname="c{i}" name="t" time="{seconds}"/></testsuite>')
    return folder


def replaced_files(folder: Path, count: int) -> list[Command]:
    return [["ingest", write_classes(folder / str(seconds), count, seconds), "--replace",
             "--build", "b", "--db", folder / "a.db"] for seconds in (1, 2)]


def features(folder: Path, count: int) -> list[Command]:
    (folder / "features.txt").write_text("".join(f"aspect-{word(i)}\n" for i in range(0, count, 4)))
    suite = write_suite(folder, (f"REQUIRES: aspect-{word(i)}" for i in range(count)))
    nights = write_night(folder, 1, (f"t{i}.c" for i in range(count)), "UNSUPPORTED")
    return [["report", nights, "--tests", suite, "--features", folder / "features.txt",
             "-o", folder / "site"]]


def sections(folder: Path, count: int) -> list[Command]:
    kinds = {"waiver": "reason = x\nexpires = 2030-01-01", "issue": "tracker = 1",
             "accepted": "reason = x\ndate = 2026-01-03"}
    (folder / "a.ini").write_text("".join(f"[{kind} s{i}]\ntests = t{i}.c\n{rest}\n"
                                          for kind, rest in kinds.items() for i in range(count)))
    for night, lane, code in ((1, "a", "PASS"), (1, "b", "FAIL"), (2, "a", "FAIL"),
                              (2, "b", "UNSUPPORTED")):
        nights = write_night(folder, night, (f"t{i}.c" for i in range(count)), code, lane)
    return [["report", nights, "--config", folder / "a.ini", "-o", folder / "site"]]


def expression(folder: Path, count: int) -> list[Command]:
    (folder / "features.txt").write_text("gpu\n")
    suite = write_suite(folder, ["REQUIRES: " + joint.join(map(word, range(count)))
                                 for joint in (" || ", " && ")])
    return [["report", write_night(folder, 1, ["t0.c", "t1.c"], "UNSUPPORTED"), "--tests", suite,
             "--features", folder / "features.txt", "-o", folder / "site"]]


def lanes(folder: Path, count: int) -> list[Command]:
    for lane in range(count):
        for night, code in (1, "PASS"), (2, "FAIL"):
            nights = write_night(folder, night, (f"t{i}.c" for i in range(100)), code, f"l{lane}")
    return [["report", nights, "-o", folder / "site"]]


def suites(folder: Path, count: int) -> list[Command]:
    for night, rest in (1, ""), (2, "<failure message='error: {}'/>"):
        new_file(folder / "nights" / f"2026-01-0{night}" / "a" / "r.xml").write_text(
            "<testsuite>" + "".join(
                f'<testcase classname="{word(i)}" name="t">{rest.format(word(i))}</testcase>'
                for i in range(count)) + "</testsuite>")
    return [["report", folder / "nights", "-o", folder / "site"]]


SHAPES: list[tuple[str, int, Callable[[Path, int], list[Command]]]] = [
    ("moved tests", 15_000, moved_tests),
    ("files of a lane, replaced", 2_000, replaced_files),
    ("features", 1_000, features),
    ("waivers, issues and acceptances, of each", 1_000, sections),
    ("terms of an expression", 1_000, expression),
    ("lanes", 50, lanes),
    ("classes that fail, each for its own cause", 5_000, suites),
]
