"""Runs in which real lit executed nothing, or gave up, and its JSON does not say so."""
import json

from real_lit import FILES, LitCase
from support import day, of_rule

LOG, JSON, XML = FILES


class Lane(LitCase):
    def setUp(self):
        super().setUp()
        self.write("litboard.ini", "[lane a]\nrequired = true\n")

    def fault(self):
        return " ".join(json.dumps(f) for f in of_rule(self.ask("audit", status=None),
                                                       "lane-broken"))

    def kinds(self):
        return [change["kind"] for change in self.ask("diff", status=None)["changes"]]


class NoExecute(Lane):
    def begin(self, second="true", *flags, file=JSON):
        self.suite({"a.cpp": "// RUN: true\n", "b.cpp": f"// RUN: {second}\n"})
        self.run_lit(*flags)
        self.keep(day(0), file)

    def test_it_fixes_no_failure(self):
        self.begin("false")
        self.run_lit("--no-execute")
        self.keep(day(1), *FILES)
        self.assertIn("--no-execute", self.fault())
        self.assertNotIn("fixed", self.kinds())
        self.assertNotEqual(self.run_litboard("ready", status=None).returncode, 0)

    def test_it_clears_no_change(self):
        self.begin()
        self.run_lit("--no-execute")
        answer = self.ask("triage", f"out/{JSON}", "--lane", "a", status=3)
        self.assertIn("--no-execute", answer["incomplete"][0])

    def test_a_log_of_all_output_shows_it_too(self):
        self.begin("true", "-a", file=LOG)
        self.run_lit("--no-execute", "-a")
        self.keep(day(1), LOG)
        self.assertIn("--no-execute", self.fault())

    def test_it_lasts_through_pruning_and_export_until_tests_run(self):
        self.begin()
        self.run_lit("--no-execute")
        for number in range(1, 11):
            self.keep(day(number), JSON)
            self.run_litboard("ready", status=3)
        self.run_litboard("prune", "--keep", "2")
        self.assertIn("--no-execute", self.fault())
        self.write("export.jsonl", self.run_litboard("export").stdout)
        (self.dir / "litboard.db").unlink()
        self.run_litboard("ingest", "export.jsonl")
        self.assertIn("--no-execute", self.fault())
        self.run_lit()
        self.keep(day(11), JSON)
        self.run_litboard("ready")

    def test_a_change_of_format_is_no_alarm(self):
        self.begin()
        for number, file in enumerate((XML, LOG, JSON), 1):
            self.keep(day(number), file)
            self.run_litboard("ready")
        stripped = json.loads((self.dir / "out" / JSON).read_text())
        for test in stripped["tests"]:
            del test["output"]
        self.write(f"out/{JSON}", json.dumps(stripped))
        self.keep(day(4), JSON)
        self.run_litboard("ready")

    def test_googletest_cases_have_no_output(self):
        self.begin()
        self.unit_suite()
        self.run_lit(suites=["units"])
        self.keep(day(1), JSON)
        self.assertEqual(self.fault(), "")

    def test_a_run_stored_without_signs_is_no_alarm(self):
        self.begin()
        self.keep(day(1), JSON)
        self.sql("UPDATE run SET signs = NULL WHERE id = 2")
        self.run_litboard("ready")


class MaxTime(Lane):
    def begin(self):
        self.suite({f"t{i:02}.cpp": "// RUN: echo\n" for i in range(30)})
        self.run_lit()
        self.set_wall_time(0.1)
        self.keep(day(0), JSON)

    def set_wall_time(self, seconds, slowest=0.001):
        """So that a busy machine cannot change what is measured."""
        document = json.loads((self.dir / "out" / JSON).read_text())
        for test in document["tests"]:
            test["elapsed"] = 0.001
        document["tests"][0]["elapsed"] = slowest
        self.write(f"out/{JSON}", json.dumps({**document, "elapsed": seconds}))

    def check_cut(self, hanging):
        self.begin()
        self.write(f"suite/t{hanging:02}.cpp", "// RUN: sleep 20\n")
        self.assertEqual(len(self.run_lit("--max-time=2")), hanging)
        self.set_wall_time(2.1)
        self.keep(day(1), JSON)
        self.assertEqual(self.kinds(), [])
        self.run_litboard("ready", status=3)

    def test_a_large_cut(self):
        self.check_cut(10)

    def test_a_cut_of_one_test(self):
        self.check_cut(29)
        self.assertIn("--max-time", self.fault())

    def test_a_deletion_is_no_cut(self):
        self.begin()
        self.delete_one()
        self.set_wall_time(0.1)
        self.keep(day(1), JSON)
        self.check_deletion()

    def check_deletion(self):
        self.assertEqual((self.kinds(), self.fault()), (["removed"], ""))

    def delete_one(self):
        (self.dir / "suite/t29.cpp").unlink()
        self.run_lit()

    def test_a_log_or_xunit_shows_that_a_slow_night_was_whole(self):
        self.begin()
        self.delete_one()
        self.set_wall_time(60)
        for file in LOG, XML:
            self.keep(day(1), JSON, file)
            self.check_deletion()
            self.run_litboard("prune", "--build", day(1))

    def test_a_retry_takes_no_time_from_the_run(self):
        self.begin()
        self.delete_one()
        self.set_wall_time(0.1)
        self.keep(day(1), JSON)
        self.run_lit("--filter=t01")
        self.set_wall_time(5)
        self.run_litboard("ingest", f"out/{JSON}", "--lane", "a", "--build", day(1), "--attempt", 2)
        self.check_deletion()

    def test_one_slow_test_among_many_workers_is_no_cut(self):
        for number, (count, wall, first) in enumerate(((400, 100, 10), (399, 600, 590))):
            self.write(f"out/{JSON}", json.dumps({"elapsed": wall, "tests": [
                {"name": f"S :: t{i}.cpp", "code": "PASS", "elapsed": 10 if i else first}
                for i in range(count)]}))
            self.keep(day(number), JSON)
        self.check_deletion()
