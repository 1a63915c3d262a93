"""lit's GoogleTest format, with real lit and a real GoogleTest program."""
import subprocess
import unittest

from real_lit import FILES, LitCase, lit_has
from support import day, lit_json

LOG, JSON, XML = FILES
MIXES = [(JSON,), (XML,), (LOG, JSON), (LOG, XML), FILES]
ADDS, DOUBLES = "U :: unit/MyTests/Math/adds", "U :: unit/MyTests/Math/doubles"


class GoogleTestFormat(LitCase):
    def setUp(self):
        super().setUp()
        self.unit_suite()
        self.suite({"a.cpp": "// RUN: true\n", "b.cpp": "// REQUIRES: gpu\n// RUN: true\n"})
        self.write("litboard.ini", "[lane a]\nrequired = true\n")

    def units(self, ask="", *flags, **options):
        return self.run_lit(f"-Dask={ask}", *flags, suites=("units", "suite"), **options)

    def changes(self):
        rows = self.run_litboard("diff", "--format", "csv", status=None).stdout.splitlines()[1:]
        return sorted(kind for row in rows for kind in
                      ("removed", "lost", "silenced", "added", "fixed", "regressed")
                      if kind in row.split(","))

    def test_cases_are_the_tests_and_a_failure_counts_once(self):
        for flags in ([], ["-v"], ["-a"], ["-s", "-v"], ["-Dcores=64"], ["--no-gtest-sharding"],
                      ["--no-gtest-sharding", "-v"]):
            with self.subTest(flags):
                truth = self.units("FAILS", *flags)
                self.assertEqual(len(truth), 8)
                for files in MIXES:
                    run, statuses = self.read(*files)
                    self.assertEqual((run["problem"], run["unnamed"], statuses), (None, {}, truth))
                run, statuses = self.read(LOG)
                self.assertLessEqual(statuses.items(), truth.items())
                self.assertEqual((run["problem"], run["failed"],
                                  run["tests"] + sum(run["unnamed"].values())), (None, 1, 8))

    def test_a_quiet_log_is_completed_by_either_file(self):
        truth = self.units("FAILS", "-q")
        for files in MIXES:
            run, statuses = self.read(*files)
            self.assertEqual((run["problem"], statuses), (None, truth))

    def test_a_failure_keeps_its_message(self):
        self.units("FAILS", "-v")
        for number, name in enumerate(FILES):
            self.keep(day(number), name)
        reasons = self.sql(f"SELECT reason FROM results WHERE test = '{ADDS}'")
        self.assertEqual(reasons, [reasons[0]] * 3)
        self.assertRegex(reasons[0][0], "Expected equality of these values: .* Which is: 3")

    def test_a_skipped_case_is_no_interruption(self):
        for flags in ([], ["-s"], ["-Dcores=64"], ["--show-skipped", "--show-pass"]):
            with self.subTest(flags):
                truth = self.units("SKIPS", *flags)
                self.assertIsNone(self.read(LOG)[0]["problem"])
                for files in MIXES:
                    run, statuses = self.read(*files)
                    if XML in files or (LOG in files and "--show-skipped" in flags):
                        self.assertEqual(statuses.pop(DOUBLES), "UNSUPPORTED")
                    self.assertEqual((run["problem"], run["unnamed"], statuses), (None, {}, truth))

    def test_an_interruption_is_no_skipped_case(self):
        for flags, stderr in ((["-s"], subprocess.STDOUT), ([], subprocess.DEVNULL)):
            self.units("HANGS SKIPS", "--max-time=2", "-Dcores=3", *flags, stderr=stderr)
            for files in ((LOG,), (XML,), (LOG, JSON)):
                self.assertIn("stopped early", self.read(*files)[0]["problem"])

    def test_the_number_of_shards_changes_nothing(self):
        for number, cores in enumerate((6, 1)):
            self.units("", f"-Dcores={cores}")
            self.keep(day(number), LOG, JSON)
        self.assertEqual(self.changes(), [])
        self.run_litboard("ready")

    def check_broken_shard(self, status, *arguments):
        self.units()
        self.keep(day(0), *FILES)
        truth = self.units(*arguments)
        self.assertEqual(list(truth.values()).count(status), 1)
        for files in MIXES:
            run, statuses = self.read(*files)
            self.assertEqual(statuses, truth)
            self.assertIn("cases are unknown", run["problem"])
        self.assertIn("cases are unknown", self.read(LOG)[0]["problem"])
        self.keep(day(1), *FILES)
        self.assertEqual(self.changes(), ["added"])
        self.run_litboard("ready", status=1)
        self.units()
        self.keep(day(2), *FILES)
        self.run_litboard("ready")

    def test_a_crashed_shard_fails_and_loses_no_case(self):
        self.check_broken_shard("FAIL", "CRASHES")

    def test_a_shard_that_timed_out(self):
        self.check_broken_shard("TIMEOUT", "HANGS", "--timeout=3", "-v")

    def test_a_shard_that_fails_after_its_cases_passed_is_whole(self):
        truth = self.units("LEAKS", "-v")
        for files in MIXES:
            run, statuses = self.read(*files)
            self.assertEqual((run["problem"], run["failed"], statuses), (None, 1, truth))

    def test_a_log_cut_anywhere_is_incomplete_and_keeps_its_failure(self):
        self.units("FAILS", "-v")
        log = (self.dir / "out" / LOG).read_text()
        for end in ("Failed Tests", "Testing Time", "  Passed", "  Failed"):
            self.write(f"out/{LOG}", log[:log.index(end)])
            run, statuses = self.read(LOG)
            self.assertEqual((run["complete"], run["failed"], statuses[ADDS]), (False, 1, "FAIL"))

    def test_shards_that_were_not_executed(self):
        self.units("", "--no-execute")
        for files in MIXES:
            self.assertIn("--no-execute", self.read(*files)[0]["problem"])

    @unittest.skipUnless(lit_has("--terse-summary"), "needs lit 22")
    def test_a_terse_log_does_not_count_cases(self):
        truth = self.units("FAILS", "--terse-summary")
        self.assertFalse(self.read(LOG)[0]["complete"])
        run, statuses = self.read(LOG, JSON)
        self.assertEqual((run["problem"], statuses), (None, truth))

    def test_shards_that_the_first_release_stored_are_not_missed(self):
        cases = {f"U :: unit/MyTests/Math/c{i}": "PASS" for i in range(20)}
        shards = {f"U :: unit/MyTests/{i}/20": "PASS" for i in range(20)}
        for number in range(3):
            self.write("r.json", lit_json({**cases, **{n.replace("/20", "/x20"): code
                                                       for n, code in shards.items()}}))
            self.run_litboard("ingest", "r.json", "--lane", "a", "--build", day(number))
        self.sql("UPDATE test SET name = replace(name, '/x20', '/20')")
        for number in (3, 4):
            self.write("r.json", lit_json(cases))
            self.run_litboard("ingest", "r.json", "--lane", "a", "--build", day(number))
            self.assertEqual(self.changes(), [])
            self.run_litboard("ready")


class ShapedLikeShards(LitCase):
    def blockers(self):
        gates = self.ask("ready", status=1)["gates"]
        return {gate["name"]: gate["tests"] for gate in gates if gate["passed"] is False}

    def test_another_runners_tests_are_missed(self):
        kept = '<testcase classname="vk" name="draw/lines/wide/plain"/>'
        gone = ('<testcase classname="vk" name="draw/lines/1/2"><failure/></testcase>'
                '<testcase classname="vk" name="draw/lines/0/2"/>')
        for number, cases in enumerate((kept + gone, kept)):
            self.write("out/r.xml", f'<testsuite name="vk">{cases}</testsuite>')
            self.keep(day(number), "r.xml")
        self.assertEqual({gate: [name[-3:] for name in tests]
                          for gate, tests in self.blockers().items()},
                         {"silenced-failures": ["1/2"], "max-lost-tests": ["0/2"]})

    def test_lits_own_shell_tests_are_kept_and_missed(self):
        self.suite({"a.cpp": "// RUN: true\n", "draw/lines/1/4": "// RUN: true\n",
                    "draw/lines/2/4": "// RUN: true\n"}, config="config.suffixes.append('')\n")
        truth = self.run_lit()
        self.assertEqual(len(truth), 3)
        for files in [(LOG,), *MIXES]:
            run, statuses = self.read(*files)
            self.assertEqual((run["problem"], statuses), (None, truth))
        self.keep(day(0), *FILES)
        (self.dir / "suite/draw/lines/1/4").unlink()
        self.run_lit()
        self.keep(day(1), *FILES)
        self.assertEqual(self.blockers(), {"max-lost-tests": ["S :: draw/lines/1/4"]})
