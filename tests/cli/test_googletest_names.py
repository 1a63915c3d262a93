"""A GoogleTest case under the names that GoogleTest and its users give it."""
from support import REQUIRES, Case, day, passing

OFF = 'status="notrun" result="suppressed"/>'
PASSES = 'status="run" result="completed"/>'
FAILS = ('status="run" result="completed"><failure message="t.cc:9&#x0A;Value of: ok" type="">'
         "<![CDATA[t.cc:9\nValue of: ok]]></failure></testcase>")


def report(cases):
    """Modelled on GoogleTest's XML, from {"Suite.Case": outcome}."""
    rows = "".join('<testsuite name="{0}"><testcase classname="{0}" name="{1}" time="0" {2}'
                   "</testsuite>".format(*name.split("."), outcome)
                   for name, outcome in {"Io.Read": PASSES, **cases}.items())
    return f'<testsuites name="AllTests" failures="0">{rows}</testsuites>'


class Names(Case):
    def store(self, *nights):
        for number, cases in enumerate(nights):
            self.write(f"nights/{day(number)}/a/results.xml", report(cases))
        self.run_litboard("ingest", "nights")

    def test_a_disabled_case_or_suite_keeps_its_history(self):
        self.store({"Math.Clamp": FAILS, "Sizes/P.Pos/0": PASSES},
                   {"Math.DISABLED_Clamp": OFF, "Sizes/DISABLED_P.Pos/0": OFF})
        self.assertEqual([(c["kind"], c["test"], c["to"]) for c in self.ask("diff")["changes"]],
                         [("silenced", "Math :: DISABLED_Clamp", "UNSUPPORTED"),
                          ("lost", "Sizes/DISABLED_P :: Pos/0", "UNSUPPORTED")])
        self.write("trial/a/results.xml",
                   report({"Math.DISABLED_Clamp": FAILS, "Sizes/DISABLED_P.Pos/0": PASSES}))
        failure, = self.ask("triage", "trial", status=1)["failures"]
        self.assertIn(f"has not run it on this lane since {day(0)}", failure["evidence"])

    def test_either_name_settles_it(self):
        self.store({"Math.Clamp": FAILS}, {"Math.DISABLED_Clamp": OFF})
        self.assertIn("tests = Math :: Clamp\n", self.run_litboard("ready", status=1).stdout)
        for name in "Math :: Clamp", "DISABLED_Clamp":
            self.write("litboard.ini", f"[accepted x]\ntests = {name}\nreason = r\ndate = {day(1)}")
            self.run_litboard("ready")

    def test_why_takes_the_runners_own_spelling(self):
        self.store({"Math.Clamp": FAILS}, {"Math.DISABLED_Clamp": OFF, "Sizes/P.Pos/0": PASSES,
                                           "Math.Add": PASSES, "Math.AddAll": PASSES})
        for typed, meant in (("Math.Add", "Math :: Add"), ("Sizes/P.Pos/0", "Sizes/P :: Pos/0"),
                             ("Math.Clamp", "Math :: DISABLED_Clamp"), ("math.add", "Math :: Add"),
                             ("P.Pos", "Sizes/P :: Pos/0"), ("Math.AddA", "Math :: AddAll")):
            self.assertEqual(self.ask("why", typed)["name"], meant)
        self.write("py/a/r.xml", '<testsuite><testcase classname="unit.test_io.Files" name="read"/>'
                   "</testsuite>")
        self.assertEqual(self.ask("why", "unit/test_io.py::Files::read", "py")["name"],
                         "unit.test_io.Files :: read")

    def test_its_bug_report_has_the_failure_once(self):
        self.store({"Math.Clamp": FAILS})
        output = self.run_litboard("why", "Clamp", "--format", "markdown").stdout.split("Output")[1]
        self.assertEqual(output.split(), "on a t.cc:9 Value of: ok".split())

    def test_the_audit_counts_the_disabled_cases_that_it_does_not_name(self):
        self.store({f"Math.DISABLED_{name}": OFF for name in "ABC"})
        self.assertIn("Math :: DISABLED_A on a: Disabled\n      and 2 more tests\n",
                      self.run_litboard("audit").stdout)

    def test_but_a_message_that_only_begins_a_line_is_no_repeat(self):
        self.store({"Math.Clamp": '><failure message="got 3">got 35, forgot 3\ngot 36</failure>'
                                  "</testcase>"})
        self.assertEqual(self.ask("why", "Clamp")["lanes"]["a"]["output"],
                         "got 3\ngot 35, forgot 3\ngot 36")

    def test_a_case_that_one_lane_disables_keeps_its_history_there(self):
        for number in range(2):
            self.write(f"nights/{day(number)}/b/results.xml", report({"Math.Clamp": PASSES}))
        self.store({"Math.Clamp": FAILS}, {"Math.DISABLED_Clamp": OFF})
        lane = self.ask("why", "Math :: Clamp")["lanes"]["a"]
        self.assertEqual((lane["status"], lane["named"], lane["last_executed"]["build"]),
                         ("UNSUPPORTED", "Math :: DISABLED_Clamp", day(0)))
        lane = self.ask("why", "Math.DISABLED_Clamp")["lanes"]["b"]
        self.assertEqual((lane["status"], lane["named"]), ("PASS", "Math :: Clamp"))

    def test_a_test_that_one_lane_moved_is_shown_and_run_by_its_name_there(self):
        old = passing(1, **{"old/m.cpp": "PASS"})
        self.night(0, a=old, b=old, c=old)
        self.night(1, a=passing(1, **{"new/m.cpp": ("UNSUPPORTED", REQUIRES + "cuda")}), b=old,
                   c=passing(1, **{"new/m.cpp": "FAIL"}))
        text = self.run_litboard("why", "old/m.cpp", "nights").stdout
        self.assertEqual(text.count("named here: S :: new/m.cpp"), 2)
        self.assertIn("lit -v new/m.cpp", text)
        self.assertNotIn("reason:", text.split("\n  b")[0])

    def test_letter_case_tells_two_cases_apart(self):
        self.store({"Gemm.Nt": PASSES, "Gemm.NT": PASSES})
        self.assertEqual(self.ask("why", "Gemm.NT")["name"], "Gemm :: NT")

    def test_a_message_that_ends_its_line_is_kept_once_too(self):
        self.store({"Math.Clamp": '><failure message="t.cc:3&#x0A;got 3&#x0A;">t.cc:3\ngot 3\n'
                                  "</failure></testcase>"})
        self.assertEqual(self.ask("why", "Clamp")["lanes"]["a"]["output"], "t.cc:3\ngot 3")
