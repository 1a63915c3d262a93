"""Words that are easy to take for something else: in skips, in TAP's names and in errors."""
from xml.sax.saxutils import escape

import test_bug_report
import test_triage
from support import Case, column, day, lit_json, of_rule
from test_triage import fail


class Skips(Case):
    def never_exercised(self, *reasons):
        cases = "".join(f'<testcase classname="c" name="{number}"><skipped>{escape(reason)}'
                        "</skipped></testcase>" for number, reason in enumerate(reasons))
        self.write("a.xml", f'<testsuite name="s">{cases}<testcase name="ok"/></testsuite>')
        findings = of_rule(self.ask("audit", "a.xml"), "feature-never-exercised")
        return {reasons[int(test[5:])] for finding in findings for test in finding["tests"]}

    def test_naming_a_capability_is_not_lacking_it(self):
        needs = ["Test requires cl_khr_fp16 device extension", "Fails without fp64",
                 "Runs only if cl_khr_fp64 is supported", "fp32 is supported, but fp16 isn't"]
        self.assertEqual(self.never_exercised(
            *needs, "Test requires absence of cl_khr_fp16 device extension",
            "Extension cl_khr_fp64 is supported, skipping negative test",
            "Test requires that cl_khr_fp16 is not supported",
            "Not enough memory for int64 indexing", "Insufficient cuda memory for float64",
            "Numerical mismatch in bfloat16", "fp16 accuracy issue on MI200",
            "float16 results are incorrect", "Fails with fp64 on Windows",
            "Temporarily disabled for fp16", "Could not import ml_dtypes, needed for bfloat16"),
            set(needs))

    def test_a_reason_that_goes_on_in_the_next_line(self):
        needs = ["This test needs\ncl_khr_subgroups", "Missing features:\n  fp64",
                 "The device does not support\ndouble precision"]
        self.assertEqual(self.never_exercised(*needs, "No printf support\nfp16: yes"), set(needs))


class Tap(Case):
    def test_times_and_marks_in_the_names_of_bats(self):
        self.write("a.tap", "1..6\nok 1 one in 59ms\nok 2 two # hash in 38ms # skip no fp64\n"
                   "not ok 3 three in 2sec\nok 4 fix #12 in 4ms # skip\nok 5 - ends in 100ms\n"
                   "not ok 6 fix #13 # TODO later\n")
        self.assertEqual(column(self.ask("matrix", "a.tap")), {
            "one": "PASS", "two # hash": "UNSUPPORTED", "three": "FAIL",
            "fix #12": "UNSUPPORTED", "ends in 100ms": "PASS", "fix #13": "XFAIL"})


class Evidence(test_triage.Triage):
    def evidence(self, result):
        return self.triage(status=1, a={"t": result})["failures"][0]["evidence"]

    def test_an_error_that_gave_way_to_another_is_not_still_there(self):
        self.base(dict(a={"t": fail("wrong sum")}), dict(a={"t": fail("no memory")}))
        self.assertEqual(self.evidence(fail("wrong sum")),
                         "main fails it with another error: error: no memory; it had this error "
                         f"on a in {day(0)}, and has not passed there since")

    def test_no_text_is_not_another_error(self):
        self.base(dict(a={"t": fail("wrong sum")}))
        self.assertIn("no error text to compare", self.evidence(("FAIL", "")))


class NewError(test_bug_report.Repository):
    def test_the_range_of_the_error_that_is_reported(self):
        self.store(0, "PASS", self.good)
        self.store(1, fail("wrong sum"), self.commit("Break the sum", "src/a.c"))
        self.store(2, ("FAIL", ""), self.commit("Lose the output", "src/a.c"))
        self.assertNotIn("new_error", self.ask("why", "x.cpp")["lanes"]["gpu"])
        self.store(3, fail("no memory"), self.commit("Leak", "src/a.c"))
        self.store(4, fail("no memory"), self.commit("Go on", "src/a.c"), "--tests", "repo/e2e")
        self.assertEqual(self.commits(), [("Break the sum", None)])
        change = self.ask("why", "x.cpp")["lanes"]["gpu"]["new_error"]
        self.assertEqual((change["build"], change["old_error"]), (day(3), "error: wrong sum"))
        self.assertEqual([c["subject"] for c in change["range"]["revisions"][0]["commits"]],
                         ["Leak", "Lose the output"])
        for text in self.report(), self.run_litboard("why", "x.cpp").stdout:
            self.assertRegex(text, r"(?s)this error came later.*wrong sum.*Leak")
        self.store(5, fail("wrong sum"), self.commit("Stop leaking", "src/a.c"))
        self.assertNotIn("new_error", self.ask("why", "x.cpp")["lanes"]["gpu"])


class TrueAdvice(Case):
    def test_a_pass_that_skips_this_part_executed_the_rest(self):
        self.night(0, a={"t": ("PASS", "skipping this part: the device has no cl_khr_fp64")})
        text = self.run_litboard("audit", "nights", "--all").stdout
        self.assertRegex(text, "S :: t on a skipped a part.*\n +fix: ")

    def test_a_missing_lane_is_not_blamed_on_the_tree(self):
        self.suite({"d.cpp": "// REQUIRES: fp64\n// RUN: true\n", "e.cpp": "// RUN: true\n"})
        self.write("litboard.ini", "[feature fp64]\nrequired = true\n")
        lacking = {"d.cpp": "UNSUPPORTED", "e.cpp": "PASS"}
        self.night(0, features={"a": "cpu", "b": "fp64"}, a=lacking, b={**lacking, "d.cpp": "PASS"})
        self.night(1, features={"a": "cpu"}, a=lacking)
        self.run_litboard("ingest", "nights", "--tests", "suite")
        text = self.run_litboard("ready", status=3).stdout
        self.assertIn("fp64: no run shows it exercised, but a missing", text)

    def test_a_trial_patch_that_is_still_applied_is_pointed_out(self):
        self.suite({"t.cpp": "// UNSUPPORTED: gpu\n// RUN: false\n"})
        self.lit("a", "gpu")
        self.run_litboard("ingest", "lanes", "--tests", "suite")
        self.write("trial/a/results.json", lit_json({"t.cpp": "FAIL"}))
        words = "disables", "--tests", "suite", "--passed", "trial", "--format", "patch"
        self.assertRegex(self.run_litboard(*words).stderr, "^litboard: the trial proves no disable")
        self.write("suite/t.cpp", "// RUN: false\n")
        self.assertIn("patch -R", self.run_litboard(*words).stderr)

    def test_a_closed_number_finds_the_address_of_any_common_tracker(self):
        addresses = ["example.org/issues/14", "example.org/bugzilla/show_bug.cgi?id=14",
                     "example.org/ticket/14", "example.org/issues/141"]
        self.suite({f"t{i}.cpp": f"// https://{address}\n// UNSUPPORTED: true\n// RUN: true\n"
                    for i, address in enumerate(addresses)})
        for closed, expected in ("14", "012"), (f"https://{addresses[1]}", "1"):
            self.write("closed.txt", closed)
            rows = self.ask("disables", "--tests", "suite", "--retry", "--closed", "closed.txt")
            self.assertEqual("".join(sorted(row["test"][6] for row in rows["disables"])), expected)

    def test_advice_to_another_runners_users_is_not_about_lit(self):
        self.write("a/r.xml", '<testsuite><testcase name="t"><system-out>Skipping test</system-out>'
                   '</testcase></testsuite>')
        self.write("litboard.ini", "[feature avx2]\nrequired = true\n")
        self.assertNotIn("REQUIRES", self.run_litboard("audit", "a", "--all").stdout)
        self.assertIn("features.txt", self.run_litboard("ready", "a", status=3).stdout)

    def test_retry_says_how_many_disables_there_are(self):
        self.suite({"t.cpp": "// UNSUPPORTED: cuda\n// RUN: true\n"})
        self.assertIn("0 of 1 disable worth trying again",
                      self.run_litboard("disables", "--retry", "--tests", "suite").stdout)
