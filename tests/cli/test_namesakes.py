"""No two tests, one row; and one test keeps its row, however its runner spells it."""
import bz2
import json
import shutil
import unittest

from support import DATA, SHARED, Case, column, counts, day

OUTCOMES = {"P": "", "F": "<failure/>", "S": "<skipped/>"}


def suite(name, cases, host="h"):
    """`cases` is like "aP bS": a name and its outcome."""
    return f'<testsuite name="{name}" hostname="{host}">' + "".join(
        f'<testcase classname="C" name="{case[:-1]}">{OUTCOMES[case[-1]]}</testcase>'
        for case in cases.split()) + "</testsuite>"


def ctest(*tests):
    return "<Site><Testing>" + "".join(
        f'<Test Status="{status}"><Name>{name}</Name><Path>{folder}</Path><Results>'
        '<NamedMeasurement name="Completion Status"><Value>SKIP_RETURN_CODE=4</Value>'
        "</NamedMeasurement></Results></Test>" for name, folder, status in tests
    ) + "</Testing></Site>"


class Reading(Case):
    def lanes(self, *suites):
        self.write("x/junit.xml", f"<testsuites>{''.join(suites)}</testsuites>")
        matrix = self.ask("matrix", "x")
        return {lane: {name.removeprefix("C :: "): status
                       for name, status in column(matrix, lane).items()}
                for lane in matrix["lanes"]}


class Namesakes(Reading):
    def test_devices_told_apart_by_host(self):
        self.assertEqual(
            self.lanes(suite("s", "aP bP", "desk"), suite("t", "cF", "desk"),
                       suite("s", "aP bS", "phone"), suite("t", "cP", "phone")),
            {"x@desk": {"a": "PASS", "b": "PASS", "c": "FAIL"},
             "x@phone": {"a": "PASS", "b": "UNSUPPORTED", "c": "PASS"}})

    def test_devices_told_apart_by_suite_whatever_their_hosts(self):
        self.assertEqual(
            self.lanes(suite("old", "aF bF", "runner-81"), suite("new", "aP bP", "runner-17"),
                       suite("lint", "cP", "runner-17")),
            {"x": {"c": "PASS"}, "x@old": {"a": "FAIL", "b": "FAIL"},
             "x@new": {"a": "PASS", "b": "PASS"}})

    def test_devices_told_apart_by_an_outer_suite(self):
        self.assertEqual(self.lanes(*(f'<testsuite name="{gpu}">{suite("s", cases)}</testsuite>'
                                      for gpu, cases in (("gpu0", "aP"), ("gpu1", "aS")))),
                         {"x@gpu0": {"a": "PASS"}, "x@gpu1": {"a": "UNSUPPORTED"}})

    def test_shards_and_retries_merge(self):
        for suites in [(suite("s", "aP bF", "one"), suite("s", "cP", "two")),
                       (suite("s", "aP bF cP", "one"), suite("s", "bP", "two")),
                       (suite("s", "aP bF cP"), suite("again", "bP")),
                       (suite("s", "aP bF cP"), suite("s (retry 1)", "aP bP cP")),
                       (suite("s", "aP bF cP"), suite("s", "aP bP cP"))]:
            self.assertEqual(self.lanes(*suites), {"x": {"a": "PASS", "b": "FAIL", "c": "PASS"}})

    def test_a_few_namesakes_get_their_suite_or_file(self):
        self.assertEqual(self.lanes(suite("s", "aP bP cP"), suite("t", "aS dP eP"))["x"],
                         {"a (in s)": "PASS", "a (in t)": "UNSUPPORTED",
                          **dict.fromkeys("bcde", "PASS")})
        self.assertEqual(self.lanes('<testsuite name="s">'
                                    '<testcase classname="C" name="a" file="1.js"/>'
                                    '<testcase classname="C" name="a" file="2.js"><skipped/>'
                                    "</testcase></testsuite>")["x"],
                         {"a (in 1.js)": "PASS", "a (in 2.js)": "UNSUPPORTED"})

    def test_ctest_tells_them_apart_by_folder_and_its_junit_adds_no_row(self):
        self.write("x/Test.xml", ctest(("a", "./1", "passed"), ("a", "./2", "notrun")))
        self.assertEqual(self.lanes('<testsuite name="s"><testcase classname="a" name="a"/>'
                                    '<testcase classname="a" name="a"><skipped/></testcase>'
                                    "</testsuite>")["x"],
                         {"a :: a (in ./1)": "PASS", "a :: a (in ./2)": "UNSUPPORTED"})

    def test_a_test_keeps_its_history_when_it_gains_a_namesake(self):
        self.write(f"n/{day(0)}/x/Test.xml", ctest(("a", "./2", "passed")))
        self.write(f"n/{day(1)}/x/Test.xml", ctest(("a", "./1", "notrun"), ("a", "./2", "passed")))
        self.run_litboard("ready", "n")

    def test_a_lane_that_failed_gives_way_to_its_devices(self):
        self.write(f"n/{day(0)}/x/junit.xml", suite("s", "aF", "desk"))
        self.write(f"n/{day(1)}/x/junit.xml",
                   f'<testsuites>{suite("s", "aP", "desk")}{suite("s", "aP", "tv")}</testsuites>')
        self.write(f"n/{day(1)}/x/features.txt", "linux")
        self.run_litboard("ready", "n")

    def test_a_skip_that_cannot_be_kept_apart_is_warned_of(self):
        self.write("x/one.xml", suite("s", "aP bP cP"))
        self.write("x/two.xml", suite("s", "aS dP eP"))
        self.assertIn("a pass hides a skip of the same name, for 1 test: C :: a",
                      self.run_litboard("ingest", "x").stderr)

    def test_the_flaky_attribute(self):
        self.assertEqual(self.lanes(
            '<testsuite name="C" failures="1"><testcase name="a" flaky="true"><failure/></testcase>'
            '<testcase name="b" flaky="True"/><testcase name="c" flaky="false"/></testsuite>')["x"],
            {"a": "FLAKYPASS", "b": "FLAKYPASS", "c": "PASS"})


class Addresses(Reading):
    def names(self, *names):
        return self.lanes('<testsuite name="C">' + "".join(
            f'<testcase name="{name.replace("<", "&lt;")}">{OUTCOMES["PS"[index > 0]]}</testcase>'
            for index, name in enumerate(names)) + "</testsuite>")["x"]

    def test_each_kind_is_numbered(self):
        for shape, first, second in [
                ("T/{}", "0x56314a795668", "0x56314a79566c"),
                ("T/({}, 4)", "0xaaaac3b21f40", "0xffff9d2c1e80"),
                ("T/{}", "0x102f3c4a8", "0x600003a1c0f0"),
                ("T/{}", "000001F3A2B4C5D0", "00007FF6A1B2C3D4"),
                ("T/8-byte object <{}>", "68-56 79-4A 31-56 00-00", "6C-56 79-4A 31-56 00-00"),
                ("t[<Dev object at {}>]", "0x7f3a9c1e2d90", "0x7f3a9c1e2a10"),
                ("t(Device@{})", "6d06d69c", "1b6d3586")]:
            with self.subTest(first):
                self.assertEqual(self.names(shape.format(first), shape.format(second)),
                                 {shape.format("<address 1>"): "PASS",
                                  shape.format("<address 2>"): "UNSUPPORTED"})

    def test_constants_stay(self):
        names = ["T/0xdeadbeef", "T/0x7fffffffffff", "T/0x100000000", "T/0x100000001",
                 "T/0xffffffffffff", "T/0x123456789abc", "T/0x7ff0000000000000", "T/0x555555555555",
                 "mail to me@decade.org", "T/8-byte object <01-00 00-00 02-00 00-00>"]
        self.assertEqual(set(self.names(*names)), set(names))


def piglit(group, name, status, child=""):
    return (f'<testcase name="{name}" classname="piglit.{group}" time="1" status="{status}">'
            "<system-err>bad fetch\n\npid: [7]\nstart time: 1.0\nend time: 2.0\n</system-err>"
            f"{child}</testcase>")


class Dialects(Reading):
    def test_a_suite_is_not_lits_case_by_case(self):
        for attributes, classes in [('hostname="tbd"', ["t.global"] * 2),
                                    ("", ["t.One", "t.One.Inner"])]:
            self.assertEqual(set(self.lanes(f'<testsuite name="t" {attributes}>' + "".join(
                f'<testcase classname="{group}" name="v1.{index}"/>'
                for index, group in enumerate(classes)) + "</testsuite>")["x"]),
                {f"{group} :: v1.{index}" for index, group in enumerate(classes)})

    def test_piglit(self):
        self.assertEqual(self.lanes('<testsuite name="piglit">' + "".join([
            piglit("api_", "clfinish", "crash", '<error type="crash"/>'),
            piglit("program.execute", "search_", "timeout", '<error type="timeout"/>'),
            piglit("", "top.hsw", "skip", '<skipped type="skip"/>'),
            piglit("custom", "known", "fail", '<skipped message="expected failure" type="fail"/>'),
            piglit("custom", "cured", "pass", '<failure message="expected error, but got pass"/>'),
            '<testsuite name="piglit.custom.many" time="2">', piglit("custom.many", "1", "pass"),
            piglit("custom.many", "2", "fail", "<failure/>"), "</testsuite></testsuite>"]))["x"],
            {"api/clfinish": "FAIL", "program/execute/search": "TIMEOUT", "top": "UNSUPPORTED",
             "custom/known": "XFAIL", "custom/cured": "XPASS", "custom/many": "FAIL"})
        crash = self.ask("why", "clfinish", "x")["lanes"]["x"]
        self.assertEqual((crash["executed"], crash["reason"]), (True, "crashed: bad fetch"))
        self.assertEqual(self.ask("why", "many", "x")["lanes"]["x"]["reason"], "subtest '2' failed")

    def test_piglits_json_restores_the_dots_that_its_junit_lost(self):
        self.write("x/results.json", json.dumps({"results_version": 10, "tests": {
            "spec@glsl-1.10@sin": {"__type__": "TestResult", "result": "pass"}}}))
        self.assertEqual(self.lanes('<testsuite name="piglit">'
                                    + piglit("spec.glsl-1_10", "sin", "pass") + "</testsuite>"),
                         {"x": {"spec/glsl-1.10/sin": "PASS"}})

    @unittest.skipUnless(SHARED.exists(), "the shared data is not here")
    def test_piglits_junit_gives_what_its_json_says(self):
        matrix = self.ask("matrix", SHARED / "opencl/junit")
        words = {"pass": "PASS", "fail": "FAIL", "crash": "FAIL", "skip": "UNSUPPORTED"}
        self.assertEqual(len(matrix["lanes"]), 5)
        for lane in matrix["lanes"]:
            packed = (SHARED / "opencl/json" / lane / "results.json.bz2").read_bytes()
            self.assertEqual(column(matrix, lane), {
                name.replace("@", "/"): words[test["result"]]
                for name, test in json.loads(bz2.decompress(packed))["tests"].items()})


class AfterUpgrading(Case):
    """The release stored two nights of these files; the third comes now."""
    RELEASED = DATA / "released/v1/misread"

    def setUp(self):
        super().setUp()
        shutil.copy(self.RELEASED / "released.db", self.dir / "litboard.db")
        shutil.copytree(self.RELEASED / "inputs", self.dir / "nights")

    def test_targets_are_joined_with_no_new_results(self):
        self.assertEqual(counts(self.ask("matrix"), "rt@i386"), {"PASS": 1, "UNSUPPORTED": 1})

    def test_nothing_is_lost_or_missing(self):
        self.run_litboard("ingest", "nights/2026-01-07")
        self.run_litboard("ready")
        self.assertEqual({finding["rule"] for finding in self.ask("audit")["findings"]},
                         {"never-ran"})
        self.assertEqual(self.ask("why", "piglit :: api_/clfinish")["name"], "api/clfinish")

    def test_giving_the_old_nights_again_changes_nothing(self):
        self.run_litboard("ingest", "nights")
        self.assertEqual(self.sql("SELECT DISTINCT tests FROM runs WHERE lane = 'piglit'"), [(2,)])
        self.run_litboard("ready")

    def test_a_real_loss_across_the_change_is_seen(self):
        path = self.dir / "nights/2026-01-07/piglit/results.xml"
        path.write_text(path.read_text().replace('"pass"', '"skip"', 1))
        self.run_litboard("ingest", "nights/2026-01-07")
        self.run_litboard("prune", "--keep", "1")
        self.assertEqual([finding["tests"] for finding in self.ask("audit")["findings"]
                          if finding["rule"] == "coverage-lost"], [["api/clfinish"]])
