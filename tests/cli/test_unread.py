"""Results in formats that litboard does not read, and the files that it passes over."""
import gzip
import io
import json
import subprocess
import sys
import tarfile
import unittest

from support import SHARED, Case, lit_json, passing

QT = """********* Start testing of Math *********
PASS   : Math::Add()
FAIL!  : Math::Div() Compared values are not the same
********* Finished testing of Math *********
"""

# Modelled on each runner's output. Each has a pass, `add`, and a failure, `div`.
FOREIGN = {
    "CTest LastTest": "Start testing: Jan 05\n1/2 Test: add\nTest Passed.\n2/2 Test: div\n"
                      "Test Failed.\nEnd testing: Jan 05\n",
    "doctest console": "[doctest] test cases: 2 | 1 passed | 1 failed | 0 skipped\n",
    "Boost.Test console": 'Running 2 test cases...\nt.cpp(9): error: in "div": check failed\n\n'
                          '*** 1 failure is detected in the test module "m"\n',
    "Qt Test console": "********* Start testing of M *********\nPASS   : M::add()\n"
                       "FAIL!  : M::div() differ\n********* Finished testing of M *********\n",
    "IGT console": "Subtest add: SUCCESS (0.1s)\nSubtest div: FAIL (0.1s)\n",
    "piglit console": "[1/2] pass: 1 |\r[2/2] pass: 1, fail: 1  \n",
    "OpenCL-CTS console": "add passed\ndiv FAILED\nFAILED 1 of 2 tests.\n",
    "go test log": "--- PASS: add (0.00s)\n--- FAIL: div (0.00s)\nFAIL\tmath\t0.1s\n",
    "cargo test": "running 2 tests\ntest math::add ... ok\ntest math::div ... FAILED\n"
                  "test result: FAILED. 1 passed; 1 failed; 0 ignored\n",
    "pytest console": "=== test session starts ===\nt.py .F\nFAILED t.py::div - assert 0\n"
                      "=== 1 failed, 1 passed in 0.1s ===\n",
    "Meson test log": "1/2 add        OK       0.01s\n"
                      "2/2 div        FAIL     0.01s   exit status 1\n"
                      "Ok:   1\nFail:   1\nFull log written to /b/meson-logs/testlog.txt\n",
    "Bazel": "//math:add      PASSED in 0.1s\n//math:div      FAILED in 0.1s\n",
    "Robot Framework console": "2 tests, 1 passed, 1 failed\n",
    "Jest or Vitest": "Tests:       1 failed, 1 passed, 2 total\n",
    "Mocha or Playwright": "  1 passing (5ms)\n  1 failing\n",
    "dotnet test": "Failed!  - Failed:     1, Passed:     1, Skipped:     0, Total:     2\n",
    "Maven": "[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0\n",
    "subunit": "test: add\nsuccess: add\ntest: div\nfailure: div [\ndiffers\n]\n",
    "TeamCity": "##teamcity[testStarted name='add']\n##teamcity[testFailed name='div']\n",
    "DejaGnu": "\t\t=== gcc tests ===\nPASS: add\nFAIL: div\n",
    "DejaGnu or Automake": "PASS: add\nFAIL: div\n# TOTAL: 2\n# FAIL:  1\n",
    "NUnit": '<test-run id="0" result="Failed"><test-case name="add" result="Passed"/>'
             '<test-case name="div" result="Failed"/></test-run>',
    "xUnit.net": '<assemblies><test name="add" result="Pass"/><test name="div" result="Fail"/>'
                 '</assemblies>',
    "Visual Studio TRX": '<?xml version="1.0"?>\n<TestRun id="1"><UnitTestResult testName="add" '
                         'outcome="Passed"/>'
                         '<UnitTestResult testName="div" outcome="Failed"/></TestRun>',
    "Robot Framework XML": '<robot generator="Robot 7"><test name="add">'
                           '<kw name="k"><status status="FAIL"/></kw>'
                           '<status status="PASS"/></test><test name="div">'
                           '<status status="FAIL">no</status></test></robot>',
    "go test JSON": '{"Action":"pass","Package":"m","Test":"add"}\n'
                    '{"Action":"fail","Package":"m","Test":"div"}\n'
                    '{"Action":"fail","Package":"m"}\n',
    "Meson JSON": '{"name": "add", "result": "OK", "returncode": 0}\n'
                  '{"name": "div", "result": "FAIL", "returncode": 1}\n',
    "Mocha JSON": json.dumps({"stats": {"suites": 1, "failures": 1}, "tests": [
        {"title": "add", "err": {}}, {"title": "div", "err": {"message": "no"}}]}),
    "Jest JSON": json.dumps({"numFailedTests": 1, "testResults": [{"assertionResults": [
        {"status": "passed", "title": "add"}, {"status": "failed", "title": "div"}]}]}),
    "pytest JSON": json.dumps({"tests": [
        {"nodeid": "t.py::add", "outcome": "passed", "call": {"outcome": "passed"}},
        {"nodeid": "t.py::div", "outcome": "failed", "call": {"outcome": "failed"}}]}),
}

OUTCOMES = {"add": "PASS", "sub": "PASS", "mul": "PASS", "div": "FAIL"}
UNKNOWN = ["".join(form.format(*pair) + "\n" for pair in OUTCOMES.items()) for form in (
    "{0},{1}", "{0};gpu0;{1};0.3", "{0}\t{1}", "{0} ........ {1}", "[{1}] {0}",
    "Test {0}: {1}ED (3 ms)", "| {0} | {1} |", '"{0}","{1}"',
    '{{"case": "{0}", "verdict": "{1}"}}')] + [
    json.dumps(OUTCOMES),
    json.dumps([{"name": name, "passed": code == "PASS"} for name, code in OUTCOMES.items()]),
    "<run>" + "".join(f"<case><name>{name}</name><status>{code}</status></case>"
                      for name, code in OUTCOMES.items()) + "</run>"]

HARMLESS = {
    "configure.log": "".join(f"-- Performing Test HAVE_{i} - Failed\n" for i in range(20)),
    "build.log": "".join(f"[{i}/20] Building Cobject pass/fail{i}.o\n" for i in range(1, 21)),
    "notes.txt": "The last run failed.\nIt passed after a reboot.\nFAIL: see the tracker\nok\n",
    "README.md": "```\n" + QT + "ninja: build stopped: subcommand failed.\n```\n",
    "history.txt": "".join(f"  {word} failure.\n" for word in "alloc open read seek write".split()),
    "totals.txt": "Passed: 16\nFailed: 0\n",
    "job.json": json.dumps({"steps": [{"name": f"s{i}", "status": "success"} for i in range(20)]}),
    "coverage.xml": '<coverage><class name="pass" status="ok"/></coverage>',
    "screen.png": b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9,
}


def junit(**cases):
    return "<testsuite name='Math' timestamp='1'>" + "".join(
        f"<testcase classname='Math' name='{name}'>{'' if passed else '<failure/>'}</testcase>"
        for name, passed in cases.items()) + "</testsuite>"


class LaneCase(Case):
    def setUp(self):
        super().setUp()
        self.write("litboard.ini", "[lane gpu]\nrequired = true\n")
        self.write("r/gpu/results.json", lit_json(passing(3)))

    def incomplete(self, *paths):
        gates = self.ask("ready", *paths, status=None)["gates"]
        return "\n".join(next(g for g in gates if g["name"] == "incomplete-lanes")["details"])


class Unread(LaneCase):
    def test_each_format_is_named(self):
        for name, text in FOREIGN.items():
            with self.subTest(name):
                self.write("r/gpu/other", text)
                self.assertIn("gpu: other: it holds results that litboard cannot read ("
                              + name.split(",")[0], self.incomplete("r"))

    def test_no_format_blocks_beside_its_own_junit(self):
        self.write("r/gpu/junit.xml", junit(add=True, div=False))
        for name, text in FOREIGN.items():
            with self.subTest(name):
                self.write("r/gpu/other", text)
                self.assertEqual(self.incomplete("r") != "", name == "Mocha JSON")

    def test_every_format_blocks_beside_a_stale_junit(self):
        self.write("r/gpu/junit.xml", junit(add=True, div=True))
        for name, text in FOREIGN.items():
            with self.subTest(name):
                self.write("r/gpu/other", text)
                self.run_litboard("ready", "r", status=3)

    def test_unknown_formats_are_known_by_their_shape(self):
        for text in UNKNOWN:
            with self.subTest(text):
                self.write("r/gpu/other", text)
                self.assertIn("(an unknown format), and no readable file shows the failure of "
                              "'div'", self.incomplete("r"))

    def test_a_name_may_have_several_words(self):
        for form in "vector {0},{1}\n", "vector {0} ..... {1}\n":
            self.write("r/gpu/other", "".join(form.format(*pair) for pair in OUTCOMES.items()))
            self.assertIn("the failure of 'vector div'", self.incomplete("r"))

    def test_a_title_above_json(self):
        self.write("r/gpu/other", "Results:\n" + FOREIGN["Jest JSON"])
        self.assertIn("(Jest JSON)", self.incomplete("r"))

    def test_however_it_was_saved(self):
        def prefixed(prefix, suffix=""):
            return "".join(prefix + line + suffix + "\n" for line in QT.splitlines()).encode()
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:xz") as archive:
            archive.add(self.write("unit.log", QT), "unit.log")
        for content in (gzip.compress(QT.encode()), packed.getvalue(), QT.encode("utf-16"),
                        prefixed("2026-01-05T03:00:00.1234567Z "), prefixed("[03:00:00] ", "\r"),
                        prefixed("\x1b[32m", "\x1b[m"), QT.replace("\n", "\r").encode(),
                        prefixed("#12 3.456 "),
                        ("compiling\n" * 50000 + QT).encode()):
            with self.subTest(content[:40]):
                self.write("r/gpu/other", content)
                self.assertIn("the failure of 'Div'", self.incomplete("r"))

    def test_real_unittest(self):
        self.write("t.py", "import unittest\nclass Math(unittest.TestCase):\n"
                           " def test_add(self): pass\n def test_div(self): self.fail()\n")
        self.write("r/gpu/unit.log", subprocess.run([sys.executable, "-m", "unittest", "t"],
                                                    cwd=self.dir, capture_output=True).stderr)
        self.assertRegex(self.incomplete("r"), "unittest console log.*'test_div'")

    def test_passing_results_count_too(self):
        self.write("r/gpu/other", QT.replace("FAIL!", "PASS "))
        self.assertIn("shows all its tests", self.incomplete("r"))

    def test_a_binary_that_crashed_between_two_that_reported(self):
        whole = QT.replace("FAIL!", "PASS ")
        self.write("r/gpu/junit.xml", junit(Add=True, Div=True))
        self.write("r/gpu/unit.log", whole)
        self.assertEqual(self.incomplete("r"), "")
        self.write("r/gpu/unit.log", whole + "********* Start testing of Queue *********\n"
                                             "PASS   : Queue::Wait()\n" + whole)
        self.assertIn("'Wait', at which it stops", self.incomplete("r"))

    def test_another_runner_fails_in_lits_own_log(self):
        log = ("-- Testing: 1 tests, 1 workers --\nPASS: S :: t0 (1 of 1)\n\nTesting Time: 1s\n"
               "  Passed: 1\n")
        self.write("r/gpu/console.log", log + "--- PASS: zlib (0.00s)\n")
        self.assertEqual(self.incomplete("r"), "")
        self.write("r/gpu/console.log", log + QT)
        self.assertIn("the failure of 'Div'", self.incomplete("r"))

    def test_arrival_order_does_not_matter(self):
        self.write("a/gpu/unit.log", QT)
        self.write("b/gpu/junit.xml", junit(Add=True, Div=False))
        self.assertIn("unit.log: it holds", self.run_litboard("ingest", "a", "--build", "1").stderr)
        self.run_litboard("ingest", "b", "--build", "1")
        self.assertEqual(self.incomplete(), "")

    def test_a_new_lane_with_nothing_readable(self):
        self.write("r/hip/ctest.log", FOREIGN["CTest LastTest"])
        self.assertIn("hip: ctest.log: it holds", self.incomplete("r"))

    def test_a_log_beside_the_lanes_is_no_lane(self):
        for place in "r/job.log", "r/logs/job.log":
            with self.subTest(place):
                log = self.write(place, QT)
                self.assertRegex(self.incomplete("r"),
                                 r"^gpu: \.\./(logs/)?job.log: it holds[^\n]*$")
                xml = self.write("r/cpu/junit.xml", junit(Add=True, Div=False))
                self.assertEqual(self.incomplete("r"), "")
                self.assertEqual(self.ask("matrix", "r")["lanes"], ["cpu", "gpu"])
                log.unlink()
                xml.unlink()

    def test_a_named_file_is_an_error_and_is_remembered(self):
        self.refuse("ingest", "r/gpu/results.json", self.write("unit.log", QT), "--lane", "gpu",
                    saying="unit.log: not a result file .* Qt Test console log")
        self.assertIn("unit.log: it holds", self.incomplete())

    def test_ignore(self):
        self.write("r/gpu/baseline/fails.txt", FOREIGN["IGT console"])
        self.write("r/gpu/old.xml", junit(div=False))
        self.run_litboard("ready", "r", status=1)
        self.write("litboard.ini",
                   "[lane gpu]\nrequired = true\n[ingest]\nignore = baseline/; old.*\n")
        self.assertEqual([file["file"] for file in self.ask("ready", "r")["passed_over"]],
                         ["baseline/fails.txt", "old.xml"])

    def test_replace_forgets_a_file_that_is_gone_or_ignored(self):
        for cure in (lambda: (self.dir / "r/gpu/unit.log").unlink(),
                     lambda: self.write("litboard.ini", "[ingest]\nignore = *.log\n")):
            self.write("r/gpu/unit.log", QT)
            self.run_litboard("ingest", "r", "--build", "1")
            self.assertIn("unit.log", self.incomplete())
            cure()
            self.run_litboard("ingest", "r", "--build", "1", "--replace")
            self.assertEqual(self.incomplete(), "")

    @unittest.skipUnless((SHARED / "other-runners").is_dir(), "needs the shared data")
    def test_public_files(self):
        readable = {"clinfo.txt", "rocminfo.txt", "vulkaninfo.txt", "manifest.tsv",
                    "playwright-three-browsers.xml", "gtest-console.log", "igt-normal.json",
                    "igt-dynamic.json", "deqp-console.log", "deqp-console-cut.log",
                    "vulkan-cts.qpa.gz", "chipstar-opencl.ctest.log",
                    "chipstar-level-zero.ctest.log"}
        for path in (SHARED / "other-runners").glob("*.*"):
            with self.subTest(path.name):
                self.write("r/gpu/other", path.read_bytes())
                problem = self.incomplete("r")
                self.assertEqual("cannot read" in problem, path.name not in readable, problem)
                self.assertNotIn("unknown format", problem)


class PassedOver(LaneCase):
    def test_harmless_files_are_listed_with_the_verdict(self):
        for name, content in HARMLESS.items():
            self.write(f"r/gpu/{name}", content)
        self.write("r/<b>.txt", "hello")
        self.run_litboard("ingest", "r")
        self.assertEqual(self.ask("ready")["passed_over"], [
            {"lane": None, "file": "../<b>.txt", "format": None},
            *({"lane": "gpu", "file": name, "format": None} for name in sorted(HARMLESS))])
        self.assertIn("gpu/README.md, gpu/build.log", self.run_litboard("ready").stdout)
        self.run_litboard("report", "-o", "site")
        self.assertIn("&lt;b&gt;.txt, gpu", (self.dir / "site/readiness.html").read_text())
        self.assertIn("nothing new", self.run_litboard("ingest", "r").stderr)

    def test_many_are_counted(self):
        for i in range(130):
            self.write(f"r/gpu/{i}.txt", "hello")
        self.assertIn("and 120 more", self.run_litboard("ready", "r").stdout)

    def test_they_survive_an_export(self):
        self.write("r/gpu/unit.log", QT)
        self.write("r/gpu/notes.txt", "hello")
        self.run_litboard("ingest", "r")
        self.write("all.jsonl", self.run_litboard("export").stdout)
        self.run_litboard("ingest", "all.jsonl", "--db", "copy.db")
        self.assertEqual(self.ask("ready", "--db", "copy.db", status=3),
                         self.ask("ready", status=3))
