"""CTest's, GoogleTest's and Catch2's own output, and TAP. Counts are the runners' own."""
import re
import subprocess
import unittest
import xml.etree.ElementTree as XML

from support import DATA, SHARED, Case, column, counts, lit_json, passing, read_tsv
from test_saved_text import PREFIXES, prefixed

FAILURES = "FAIL", "TIMEOUT", "UNRESOLVED", "XPASS"
LIT = ("-- Testing: 2 tests, 1 workers --\nPASS: S :: a (1 of 2)\nFAIL: S :: b (2 of 2)\n"
       f"{'*' * 20} TEST 'S :: b' FAILED {'*' * 20}\nCommand Output (stdout):\n--\n{{}}\n--\n\n"
       f"{'*' * 20}\n\nTesting Time: 1s\n  Passed: 1\n  Failed: 1\n")


def sample(name):
    return (DATA / "consoles" / name).read_bytes().decode()


class ConsoleCase(Case):
    def read(self, *texts):
        """The results of a lane with these files; its run is left in `self.lane`."""
        for old in self.dir.glob("r/a/*"):
            old.unlink()
        for number, text in enumerate(texts):
            self.write(f"r/a/part{number}", text)
        matrix = self.ask("matrix", "r")
        self.assertEqual(matrix["lanes"], ["a"])
        self.lane = matrix["runs"]["a"]
        return column(matrix)

    def whole(self, *texts):
        results = self.read(*texts)
        self.assertIsNone(self.lane["problem"])
        return results

    def reasons(self, text):
        self.run_litboard("ingest", self.write("a.log", text))
        return dict(self.sql("SELECT test, reason FROM results"))


class Ctest(ConsoleCase):
    RESULTS = {f"{name} :: {name}": status for name, status in {
        "add": "PASS", "scan - double": "FAIL", "segv": "FAIL", "aborts": "FAIL", "hang": "TIMEOUT",
        "fp64": "UNSUPPORTED", "off": "UNSUPPORTED", "missing": "UNRESOLVED", "regex": "FAIL",
        "retry": "FAIL", "nested": "FAIL"}.items()}
    RETRIED = {**RESULTS, "retry :: retry": "FLAKYPASS"}

    def test_every_verdict(self):
        self.assertEqual(self.whole(sample("ctest.log")), self.RESULTS)
        self.assertEqual(self.reasons(sample("ctest.log"))["scan - double :: scan - double"],
                         "error: off by one")

    def test_the_tail_of_a_log_whose_retry_ran_an_empty_ctest(self):
        tail = ("    Test #1: a ....***Failed    0.01 sec\nNo tests were found!!!\n"
                "Test project /b\n    Test #2: c ....   Passed    0.01 sec\n")
        self.assertEqual(self.read(tail), {"a :: a": "FAIL"})
        self.assertEqual(self.run_litboard("matrix", "r").stderr.count("CRITICAL"), 0)

    def test_verbose_parallel_and_repeated(self):
        self.assertEqual(self.whole(sample("ctest-verbose.log")), self.RETRIED)
        self.assertEqual(self.reasons(sample("ctest-verbose.log"))["fp64 :: fp64"],
                         "no fp64 on this device")

    def test_rerun_failed_is_a_retry_and_a_whole_second_run_is_not(self):
        self.assertEqual(self.whole(sample("ctest.log") + sample("ctest-rerun.log")), self.RETRIED)
        self.assertEqual(self.whole(sample("ctest.log") + sample("ctest-verbose.log")).keys(),
                         self.RESULTS.keys())
        again = re.sub(r"(retry \.+)\*\*\*Failed", r"\1   Passed", sample("ctest.log"))
        self.assertEqual(self.whole(sample("ctest.log") + again.replace("8 tests f", "7 tests f")),
                         self.RESULTS)

    def test_a_terminals_progress_line(self):
        self.assertEqual(self.whole(sample("ctest-progress.log")),
                         dict(list(self.RESULTS.items())[:3]))

    def test_stop_on_failure(self):
        self.read(sample("ctest-stopped.log"))
        self.assertIn("CTest stopped after 2 of 11 tests", self.lane["problem"])

    def test_the_tail_of_a_log_names_the_failures(self):
        log = sample("ctest.log")
        results = self.read(log[log.index("20% tests"):])
        self.assertEqual(results, {k: v for k, v in self.RESULTS.items() if v != "PASS"})

    def test_beside_its_junit(self):
        self.assertEqual(self.whole(sample("ctest.log"), sample("ctest-junit.xml")), self.RESULTS)

    def test_a_listing_is_no_run(self):
        listing = "Test project /b\n  Test #1: add\n\nTotal Tests: 1\n"
        self.assertEqual(len(self.whole(listing, lit_json(passing(2)))), 2)

    def test_what_a_test_prints_is_its_output(self):
        for inner in LIT, sample("gtest.log"), sample("catch2.log"), sample("ctest.log"), sample(
                "perl.tap"):
            self.write("b/inner", inner)
            self.write("b/CTestTestfile.cmake",
                       'add_test(outer sh -c "cat inner; false")\nadd_test(next true)\n')
            for flag in "-V", "--output-on-failure":
                with self.subTest(inner[:30], flag=flag):
                    log = subprocess.run(["ctest", flag], cwd=self.dir / "b", capture_output=True)
                    for saved in log.stdout, prefixed(log.stdout, PREFIXES["docker"]):
                        self.assertEqual(self.whole(saved),
                                         {"outer :: outer": "FAIL", "next :: next": "PASS"})

    def test_discovered_cases_beside_their_programs_xml(self):
        log = ("Test project /b\n1/3 Test #1: Math.Add ...   Passed 0.1 sec\n"
               "2/3 Test #2: Math.Div ...***Failed 0.1 sec\n3/3 Test #3: lint ...   Passed 0.1 sec"
               "\n67% tests passed, 1 tests failed out of 3\n")
        self.assertEqual(self.whole(log, sample("gtest.xml")),
                         {**self.read(sample("gtest.xml")), "lint :: lint": "PASS"})

    def test_last_test_log_adds_nothing(self):
        last = ("Start testing: Jan 05\n1/1 Test: nested\n" + sample("gtest.log")
                + "Test Failed.\nEnd testing: Jan 05\n")
        self.assertEqual(self.whole(sample("ctest.log"), last), self.RESULTS)


class GoogleTest(ConsoleCase):
    def test_it_says_what_its_xml_says(self):
        expected = {}
        for case in XML.fromstring(sample("gtest.xml")).iter("testcase"):
            status = "PASS" if case.get("result") == "completed" else "UNSUPPORTED"
            expected[f"{case.get('classname')} :: {case.get('name')}"] = (
                status if case.find("failure") is None else "FAIL")
        for files in ("gtest.log",), ("gtest.log", "gtest.xml"), ("gtest-brief.log", "gtest.json"):
            self.assertEqual(self.whole(*map(sample, files)), expected)
            self.assertEqual(self.lane["unnamed"], {})
        reasons = self.reasons(sample("gtest.log"))
        self.assertIn("does not support double precision", reasons["Math :: Double"])
        self.assertEqual(reasons["Math :: Half"], "Skipping: no fp16")

    def test_brief(self):
        self.assertEqual(list(self.whole(sample("gtest-brief.log")).values()), ["FAIL"] * 3)
        self.assertEqual(self.lane["unnamed"], {"PASS": 6, "UNSUPPORTED": 1})

    def test_a_crash_is_a_failure_that_executed(self):
        results = self.read(sample("gtest-crash.log") + LIT + sample("kunit.tap"))
        self.assertEqual((results["Math :: Mul"], results["S :: a"], results["gpu_rect :: clip"]),
                         ("FAIL", "PASS", "PASS"))
        self.assertIn("ended during Math.Mul", self.lane["problem"])
        self.assertIn("device lost", self.run_litboard("why", "Math :: Mul", "r", "--all").stdout)

    def test_a_later_attempt_finishes_a_crashed_run(self):
        for attempt, name in enumerate(("gtest-crash.log", "gtest.log"), 1):
            self.run_litboard("ingest", self.write("a.log", sample(name)), "--attempt", attempt)
        matrix = self.ask("matrix")
        self.assertEqual((matrix["runs"]["a"]["complete"], column(matrix)["Math :: Mul"]),
                         (True, "FLAKYPASS"))

    def test_failures_outside_any_test(self):
        self.assertEqual(self.read(sample("gtest-suite-fail.log"))["Queue :: (suite error)"],
                         "FAIL")
        self.assertEqual(self.read(sample("gtest-env-fail.log"))["(suite error)"], "FAIL")

    def test_a_skipped_environment_passes_nothing(self):
        many = LIT + sample("ctest.log")
        for log in sample("gtest-env-skip.log"), many + sample("gtest-env-skip.log"):
            self.read(log)
            self.assertIn("started none of its tests", self.lane["problem"])
            self.assertEqual(self.lane["unnamed"], {})

    def test_two_ranks_at_once(self):
        twice = "".join(line * 2 for line in sample("gtest.log").splitlines(True))
        self.assertEqual(self.whole(twice), self.read(sample("gtest.log")))


class Catch2(ConsoleCase):
    def test_xml_has_its_own_totals(self):
        for name in "catch2.xml", "catch2-v2.xml":
            totals = XML.fromstring(sample(name)).findall("OverallResultsCases")[-1]
            statuses = list(self.whole(sample(name)).values())
            self.assertEqual(
                [statuses.count("PASS"), statuses.count("FAIL") + statuses.count("XPASS"),
                 statuses.count("XFAIL"), statuses.count("UNSUPPORTED")],
                [int(totals.get(key, 0))
                 for key in ("successes", "failures", "expectedFailures", "skips")])
        reasons = self.reasons(sample("catch2.xml"))
        self.assertIn("double precision", reasons["cts.global :: doubles"])
        self.assertIn("half precision", reasons["cts.global :: halves"])

    def test_the_console_names_what_the_xml_does(self):
        for log, xml in ("catch2-success.log", "catch2.xml"), ("catch2-v2.log", "catch2-v2.xml"):
            self.assertEqual(self.whole(sample(log)), {
                **self.read(sample(xml)), "cts.global :: may fail": "FAIL",
                "cts.global :: should fail and does not": "PASS"})

    def test_a_plain_log_counts_its_passes(self):
        results = self.whole(sample("catch2.log"))
        self.assertEqual(len(results) + sum(self.lane["unnamed"].values()), 14)
        self.assertIn("double precision",
                      self.reasons(sample("catch2.log"))["cts.global :: doubles"])

    def test_programs_with_as_many_cases_are_no_overlap(self):
        self.whole(*(f"All tests passed (9 assertions in {n} test cases)\n" for n in (2, 3)))
        self.assertEqual(self.lane["unnamed"], {"PASS": 5})

    def test_a_summary_alone_hides_no_failure(self):
        self.read("test cases: 2 | 1 passed | 1 failed\n")
        self.assertIn("does not name", self.lane["problem"])

    def test_beside_its_reports(self):
        for log in "catch2.log", "catch2-success.log":
            self.assertEqual(self.whole(sample(log), sample("catch2.xml")),
                             self.read(sample("catch2.xml")))
        junit = self.read(sample("catch2-junit.xml"))
        for other in "catch2.log", "catch2.xml":
            self.assertEqual(self.read(sample(other), sample("catch2-junit.xml")).keys(),
                             junit.keys() | {"cts.global :: halves"})

    def test_a_crash(self):
        for name in "catch2-crash.log", "catch2-crash.xml", "catch2-killed.xml":
            results = self.read(sample(name))
            self.assertEqual((results["cts.global :: crashes"], results["cts.global :: divides"]),
                             ("FAIL", "FAIL"))
            self.assertIn("ended during 'crashes'", self.lane["problem"])


class Tap(ConsoleCase):
    PERL = {"add": "PASS", "div # x": "FAIL", "test 3": "UNSUPPORTED", "half": "XFAIL",
            "bonus": "PASS", "scan :: small": "PASS", "scan :: large": "FAIL",
            "images": "UNSUPPORTED"}

    def test_perl(self):
        self.assertEqual(self.whole(sample("perl.tap")), self.PERL)
        self.assertEqual(self.reasons(sample("perl.tap"))["test 3"], "no fp64")

    def test_prove(self):
        self.assertEqual(self.whole(sample("prove-verbose.log")), {
            **{f"a.t :: {name}": status for name, status in self.PERL.items()},
            "b.t": "UNSUPPORTED", "c.t :: test 1": "PASS"})
        self.assertEqual(self.whole(sample("prove.log")),
                         {"a.t": "FAIL", "b.t": "UNSUPPORTED", "c.t": "PASS"})

    def test_kunit_with_and_without_indents(self):
        log = sample("kunit.tap")
        flat = re.sub(r"\] +", "] ", re.sub("(.*Subtest: orders\n)", r"\1[ 1.1] 1..2\n", log))
        for text in log, flat, re.sub(".* +KTAP version 1\n", "", log):
            self.assertEqual(self.whole(text), {
                "gpu_buddy :: alloc_limit": "PASS", "gpu_buddy :: alloc_range": "FAIL",
                "gpu_buddy :: alloc_huge": "UNSUPPORTED", "gpu_buddy :: orders :: small": "PASS",
                "gpu_buddy :: orders :: large": "PASS", "gpu_rect :: clip": "PASS",
                "gpu_rect :: rotate": "PASS"})

    def test_a_kernel_that_panics(self):
        log = sample("kunit.tap")
        results = self.read(log[:log.index("[   10.002700]")] + "[ 11.0] Kernel panic - failed\n")
        self.assertEqual((results["gpu_rect :: clip"], results["gpu_rect :: (suite error)"]),
                         ("PASS", "FAIL"))
        self.assertFalse(self.lane["complete"])

    def test_kselftest(self):
        log = sample("kselftest.tap")
        self.assertEqual(self.whole(log), {f"selftests: dma: {name}": status for name, status in (
            ("heap", "PASS"), ("fence", "FAIL"), ("udmabuf", "UNSUPPORTED"), ("sync", "TIMEOUT"))})
        self.assertEqual(self.read(log[:log.index("# ok 2")]), {"selftests: dma: heap": "FAIL"})

    def test_streams_that_do_not_end_well(self):
        for text, problem in (("1..3\nok 1 a\nBail out! no device\n", "Bail out! no device"),
                              ("1..3\nok 1 a\n", "plans 3 tests, and has 1"),
                              ("ok 1 a\nok 2 b\nok 3 c\n", "without its plan"),
                              ("1..1\n" + "".join(" " * n + "1..1\n" for n in range(1, 99))
                               + "ok 1 a\n", "limit of 16")):
            self.read(text)
            self.assertIn(problem, self.lane["problem"])

    def test_corners(self):
        for text, expected in (
            ("1..2\nok 1 a\nok 2 a # Skipped: no\n", {"a": "PASS", "a (2)": "UNSUPPORTED"}),
            ("1..2\nok\nnot ok", {"test 1": "PASS", "test 2": "FAIL"}),
            ("1..1\nok 1 a\n1..1\nok 1 case #2\nok\n", {"a": "PASS", "case #2": "PASS"}),
            ("1..1\nnot ok 1 a\n  ---\n  out: |\n    ok 2 b\n  ...\n", {"a": "FAIL"}),
            ("1..0 # SKIP no device\n", {"(all tests)": "UNSUPPORTED"}),
            ("1..1\n  1..1\n  ok 1 a\nnot ok 1 p\n",
             {"p :: a": "PASS", "p :: (suite error)": "FAIL"}),
            ("1..1\n  1..1\n  not ok 1 a\nnot ok 1 p # TODO\n", {"p :: a": "XFAIL"}),
        ):
            self.assertEqual(self.whole(text), expected)

    def test_chatter_is_no_tap(self):
        chatter = "ok\nok 200 fetched\n1..5\nok  \tpkg\t0.1s\n"
        self.assertEqual(len(self.read(chatter, lit_json(passing(2)))), 2)


class AnyRunner(ConsoleCase):
    LOGS = "ctest.log", "ctest-verbose.log", "gtest.log", "catch2-success.log", "kunit.tap", (
        "kselftest.tap"), "perl.tap"

    def test_however_it_was_saved(self):
        for name in self.LOGS:
            log = sample(name)
            expected = self.whole(log)
            for how, saved in {
                **{tool: prefixed(log.encode(), PREFIXES[tool])
                   for tool in ("docker", "nix", "ctest -V", "journal", "MSBuild")},
                "CR": log.replace("\n", "\r"),
                "Windows": log.replace("\n", "\r\n").encode("utf-16"),
                "late": "compiling\n" * 40000 + log,
            }.items():
                with self.subTest(name, how=how):
                    self.assertEqual(self.whole(saved), expected)

    def test_a_cut_file_invents_no_test_and_is_incomplete(self):
        for name, last in (("ctest.log", "11/11"), ("gtest.log", "[====="), ("kunit.tap", "ok 2 g"),
                           ("catch2-success.log", "test cases:"), ("catch2.xml", "</Catch2")):
            log = sample(name)
            whole = self.read(log)
            for end in range(160, log.rindex(last), len(log) // 23):
                with self.subTest(name, end=end):
                    for test, status in self.read(log[:end]).items():
                        if not re.search(r"\(suite error\)|^gpu_\w+( :: orders)?$", test):
                            self.assertIn(status, (whole[test], "FAIL"))
                    self.assertFalse(self.lane["complete"])

    def test_inside_lits_log(self):
        for name in self.LOGS:
            for margin in "", "# | ":
                output = "".join(margin + line for line in sample(name).splitlines(True))
                self.assertEqual(self.whole(LIT.format(output)),
                                 {"S :: a": "PASS", "S :: b": "FAIL"})

    def test_one_after_another(self):
        logs = [LIT, *map(sample, ("ctest.log", "gtest.log", "catch2-success.log", "kunit.tap"))]
        expected = {name: status for log in logs for name, status in self.read(log).items()}
        self.assertEqual(self.whole("".join(logs)), expected)
        self.assertEqual(self.whole("".join(reversed(logs))), expected)
        for flags in (), ("--replace",):
            self.run_litboard("ingest", "r", *flags)
            self.assertEqual(column(self.ask("matrix")), expected)

    def test_a_build_that_stops_for_the_failures_is_whole(self):
        for name in self.LOGS:
            self.whole(sample(name) + "make: *** [Makefile:9: check] Error 1\n")

    @unittest.skipUnless((SHARED / "other-runners").is_dir(), "needs the shared data")
    def test_public_files(self):
        folder = SHARED / "other-runners"
        for row in read_tsv(folder / "manifest.tsv"):
            if re.match("CTest|GoogleTest", row["format"]):
                found = counts(self.ask("matrix", folder / row["file"]))
                self.assertEqual((found["PASS"], sum(found.get(word, 0) for word in FAILURES)),
                                 (int(row["passed"]), int(row["failed"])))
        self.assertEqual(len(self.ask("matrix", *folder.glob("chipstar*"))["tests"]), 370)
