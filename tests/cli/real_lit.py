"""Runs real lit with any flags, and builds a real GoogleTest program for it."""
import functools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from support import LIT, Case

FILES = ("console.log", "results.json", "results.xml")

CASES = """#include <gtest/gtest.h>
#include <unistd.h>
static bool asked(const char *what) { return getenv(what); }
TEST(Math, adds) { EXPECT_EQ(asked("FAILS") ? 3 : 2, 1 + 1); }
TEST(Math, doubles) { if (asked("SKIPS")) GTEST_SKIP() << "no fp64"; }
TEST(Math, divides) { if (asked("CRASHES")) abort(); if (asked("HANGS")) sleep(20); }
TEST(Math, leaks) { if (asked("LEAKS")) atexit([] { _exit(1); }); }
TEST(Math, DISABLED_later) {}
struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, fit) {}
INSTANTIATE_TEST_SUITE_P(All, Sizes, testing::Values(1, 2));
"""
UNIT_CFG = """import lit.formats, lit.util
config.name = 'U'
config.test_format = lit.formats.GoogleTest('unit', 'Tests')
config.environment.update(dict.fromkeys(lit_config.params.get('ask', '').split(), '1'))
lit.util.usable_core_count = lambda: int(lit_config.params.get('cores', 2))
"""


@functools.cache
def lit_has(flag):
    usage = subprocess.run([*LIT, "--help"], capture_output=True, text=True).stdout
    return not flag.startswith("-") or flag.startswith("-D") or any(
        word.strip("[],") == flag.split("=")[0] for word in usage.split())


@functools.cache
def gtest_program():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "MyTests"
        subprocess.run(["g++", "-x", "c++", "-", "-o", program, "-lgtest_main", "-lgtest",
                        "-pthread"], input=CASES.encode(), check=True)
        return program.read_bytes()


class LitCase(Case):
    def unit_suite(self):
        self.write("units/lit.cfg.py", UNIT_CFG)
        self.write("units/unit/MyTests", gtest_program()).chmod(0o755)

    def run_lit(self, *flags, suites=("suite",), stderr=subprocess.STDOUT):
        """Leaves FILES in out/, and returns {name: code} from lit's JSON."""
        out = self.dir / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        with open(out / FILES[0], "w") as log:
            subprocess.run([*LIT, "-j1", "--order=lexical", f"-Dwork={self.dir}/work", *flags,
                            "-o", out / FILES[1], "--xunit-xml-output", out / FILES[2], *suites],
                           stdout=log, stderr=stderr, cwd=self.dir,
                           env={**os.environ, "TERM": "dumb"})
        return {test["name"]: test["code"]
                for test in json.loads((out / FILES[1]).read_text())["tests"]}

    def unreached(self):
        """How many tests the last run's XML calls interrupted."""
        return sum(skip.get("message") == "User interrupt"
                   for skip in ElementTree.parse(self.dir / "out" / FILES[2]).iter("skipped"))

    def read(self, *files):
        """The run's summary, and {name: status}, from some of the last run's files."""
        matrix = self.ask("matrix", *(f"out/{name}" for name in files), "--lane", "a")
        return matrix["runs"]["a"], {test["name"]: test["results"]["a"]
                                     for test in matrix["tests"]}

    def keep(self, build, *files):
        self.run_litboard("ingest", *(f"out/{name}" for name in files), "--lane", "a",
                          "--build", build)
