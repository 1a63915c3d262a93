"""From a failure to its commits and a bug report, against real git and real lit."""
import re
import shlex
import subprocess

from support import DATA, LIT, Case, day, lit_json, passing

RUN = "// RUN: true\n"
LINKS = """[links]
commit = https://example.com/r/commit/{sha}
compare = https://example.com/r/compare/{from}...{to}
"""
ERROR = ("FAIL", "starting\nerror: out of <b>registers</b>\ndone\n")


class Repository(Case):
    repository = "repo"

    def setUp(self):
        super().setUp()
        self.suite({"A/x.cpp": RUN + "int body;\n" * 20, "A/y.cpp": RUN}, folder="repo/e2e")
        self.write("litboard.ini", LINKS)
        self.git("init", "-b", "main")
        self.good = self.commit("Start", "README")

    def commit(self, subject, file):
        path = self.dir / "repo" / file
        self.write(path, (path.read_text() if path.exists() else "") + f"# {subject}\n")
        return self.commit_all(subject)

    def store(self, number, result, revision, *options, test="A/x.cpp", lane="gpu"):
        self.write("run.json", lit_json(passing(3, **{test: result})))
        self.run_litboard("ingest", "run.json", "--lane", lane, "--build", day(number),
                          "--revision", revision, f"--url=https://ci.example.com/{lane}/{number}",
                          *options)

    def range(self, test="x.cpp"):
        return self.ask("why", test)["lanes"]["gpu"]["range"]

    def commits(self, test="x.cpp"):
        return [(c["subject"], c["touches"]) for c in self.range(test)["revisions"][0]["commits"]]

    def report(self, test="x.cpp"):
        return self.run_litboard("why", test, "--format", "markdown").stdout


class Commits(Repository):
    def test_the_range_is_gits_with_the_closest_first(self):
        self.commit("Edit the test", "e2e/A/x.cpp")
        self.commit("Edit an input", "e2e/A/Inputs/data.h")
        self.commit("Edit another test", "e2e/A/y.cpp")
        self.commit("Edit the config", "e2e/lit.cfg.py")
        bad = self.commit("Edit the runtime", "src/queue.c")
        later = self.commit("Edit the test too late", "e2e/A/x.cpp")
        self.store(0, "PASS", self.good[:8])
        self.store(1, ERROR, bad)
        self.store(2, ERROR, later, "--tests", "repo/e2e")
        self.assertEqual(self.commits(), [
            ("Edit the test", "test"), ("Edit the config", "support"), ("Edit an input", "support"),
            ("Edit the runtime", None), ("Edit another test", None)])
        found = self.range()
        self.assertEqual(sorted(c["sha"] for c in found["revisions"][0]["commits"]),
                         sorted(self.git("rev-list", f"{self.good}..{bad}").split()))
        self.assertEqual(found["job"], "https://ci.example.com/gpu/1")
        self.assertEqual(found["revisions"][0]["url"],
                         f"https://example.com/r/compare/{self.good[:8]}...{bad}")
        self.assertRegex(self.run_litboard("why", "x.cpp").stdout,
                         r"5 commits  https://\S+\n +changes the test: \w{10} Edit the test \(Dev")

    def test_lanes_that_share_a_range_list_it_once(self):
        bad = self.commit("Break", "src/a.c")
        for lane in ("gpu", "hip"):
            self.store(0, "PASS", self.good, lane=lane)
            self.store(1, ERROR, bad, "--tests", "repo/e2e", lane=lane)
        text = self.run_litboard("why", "x.cpp").stdout
        self.assertEqual((text.count("Break"), self.report().count("Break")), (1, 1))
        self.assertIn("range: as on gpu", text)

    def test_a_merge_is_one_commit(self):
        self.git("checkout", "-b", "topic")
        self.commit("Inside", "e2e/A/x.cpp")
        self.git("checkout", "main")
        self.git("merge", "--no-ff", "topic", "-m", "Merge topic")
        self.store(0, "PASS", self.good)
        self.store(1, ERROR, self.git("rev-parse", "HEAD"), "--tests", "repo/e2e")
        self.assertEqual(self.commits(), [("Merge topic", "test")])

    def test_a_moved_test_keeps_its_commits_and_its_rate(self):
        self.commit("Edit it", "e2e/A/x.cpp")
        self.git("mv", "e2e/A/x.cpp", "e2e/z.cpp")
        bad = self.commit("Move it", "README")
        self.store(0, "PASS", self.good)
        self.store(1, ERROR, bad, "--tests", "repo/e2e", test="z.cpp")
        self.assertEqual(self.commits("z.cpp"), [("Move it", "test"), ("Edit it", "test")])
        self.assertIn("failed 1 of 2 runs", self.report("z.cpp"))

    def test_a_shallow_clone_invents_nothing_and_hides_no_earlier_history(self):
        bad = self.commit("Break", "src/a.c")
        self.git("clone", "--depth=1", (self.dir / "repo").as_uri(), "../shallow")
        self.store(0, "PASS", self.good)
        self.store(2, ERROR, bad, "--tests", "shallow/e2e")
        self.assertIsNone(self.range()["revisions"][0]["commits"])
        self.assertIn("which no stored git history covers", self.report())
        self.store(1, ERROR, bad, "--tests", "repo/e2e")
        self.assertEqual(self.commits(), [("Break", None)])

    def test_a_long_range_is_cut_but_never_the_tests_own_commits(self):
        self.commit("The one", "e2e/A/x.cpp")
        bad = [self.commit(f"Other {i}", "src/a.c") for i in range(14)][-1]
        self.store(0, "PASS", self.good)
        self.store(1, ERROR, bad, "--tests", "repo/e2e")
        self.assertRegex(self.report(), r"(?s)15 commits\n[^\n]*The one.*and 5 more")


class Report(Repository):
    def test_it_has_all_that_its_reader_needs(self):
        self.write("repo/.github/CODEOWNERS", "/e2e/A/ @team\n")
        bad = self.commit("Use [more](http://example.com) *registers* @all", "src/a.c")
        sycl_ls = min(path for path in DATA.rglob("*sycl-ls*") if "Driver" in path.read_text())
        self.store(0, "PASS", self.good)
        self.store(1, "UNSUPPORTED", self.good)
        for number in (2, 3):
            self.store(number, ERROR, bad, "--tests", "repo/e2e", "--features", sycl_ls)
        self.store(3, "PASS", bad, lane="cpu")
        device = self.ask("matrix")["runs"]["gpu"]["devices"][0]
        self.assertIn(device["driver"], sycl_ls.read_text())
        report = self.report()
        for part in ("## S :: A/x.cpp fails on gpu\n",
                     "<pre>\nerror: out of &lt;b>registers&lt;/b>",
                     device["driver"].replace("[", r"\[").replace("]", r"\]"),
                     device["name"].replace("@", r"\@"),
                     "failed 2 of 3 runs, the last 2 in a row",
                     f"last good build is {day(0)}, and the first bad one {day(2)}",
                     f"](https://example.com/r/compare/{self.good}...{bad})",
                     f"[{bad[:10]}](https://example.com/r/commit/{bad})",
                     r"Use \[more\](http://example.com) \*registers\* \@all",
                     "(https://ci.example.com/gpu/2)", "(https://ci.example.com/gpu/3)",
                     "\n    lit -v e2e/A/x.cpp\n", "\nstarting\n", "cpu: PASS", r"\@team"):
            self.assertIn(part, report)

    def test_a_flake_is_reported_on_a_night_when_it_passes(self):
        for number, result in enumerate(["PASS", ERROR, "PASS", "PASS", ERROR, "PASS"]):
            self.store(number, result, self.good)
        self.assertRegex(self.report(), "(?s)fails intermittently on gpu.*out of .*2 of 6 runs")

    def test_old_failures_leave_the_rate_and_a_fixed_test_is_no_bug(self):
        for number, result in ((0, ERROR), (40, ERROR), (41, "PASS")):
            self.store(number, result, self.good)
        self.assertEqual(self.ask("why", "x.cpp")["lanes"]["gpu"]["rate"],
                         {"failed": 1, "runs": 2, "retried": 0, "in_a_row": 0})
        self.assertTrue(self.report().startswith("## S :: A/x.cpp\n"))

    def test_what_is_unknown_is_said(self):
        self.store(0, ERROR, self.good)
        self.assertRegex(self.report(), r"(?s)\| unknown \| unknown \|.*No stored build shows it "
                                        "passing.*no good one is known")
        self.night(0, a={"t": "PASS"})
        self.night(1, a={"t": "FAIL"})
        self.assertIn("stored without revisions",
                      self.run_litboard("why", "t", "nights", "--format=markdown").stdout)

    def test_an_address_cannot_leave_its_link(self):
        self.store(0, ERROR, self.good, "--url=https://example.com/a)<b>(c")
        self.assertIn("](https://example.com/a%29%3Cb%3E%28c)", self.report())
        self.store(1, ERROR, self.good, "--url=javascript:alert(1)")
        self.assertNotIn("](javascript", self.report())

    def test_pruning_keeps_the_range(self):
        bad = self.commit("Break", "src/a.c")
        self.store(0, "PASS", self.good)
        for number in (1, 2, 3):
            self.store(number, ERROR, bad, "--tests", "repo/e2e")
        before = self.range()
        self.run_litboard("prune", "--keep", 1)
        self.assertEqual(self.range(), before)


class Rerun(Case):
    def test_the_command_runs_that_test_alone_whatever_its_name(self):
        names = ["plain.cpp", "it's $(touch owned) `x`;.cpp", "-dash.cpp", "@at.cpp", "é *.cpp"]
        self.suite(dict.fromkeys(names, "// RUN: false\n"))
        self.lit("a")
        self.write("litboard.ini", "[conventions]\n"
                   f"rerun = {shlex.join(LIT)} -Dwork={self.dir}/work {{test}}\n")
        for name in names:
            command = self.ask("why", f"S :: {name}", "lanes")["rerun"]
            done = subprocess.run(["sh", "-c", command], cwd=self.dir / "suite",
                                  capture_output=True, text=True)
            self.assertEqual(re.findall(r"(?m)^FAIL: S :: (.*) \(1 of 1\)", done.stdout), [name])
        self.assertFalse((self.dir / "suite/owned").exists())

    def test_a_googletest_case_is_run_by_its_program(self):
        self.night(0, a={"U :: ir/Unit/Queue/Wait": (
            "FAIL", "Script:\n--\n/b/ir/Unit --gtest_filter=Queue.Wait\n--\nFailure\n")})
        self.assertEqual(self.ask("why", "Wait", "nights")["rerun"],
                         "./ir/Unit --gtest_filter=Queue.Wait")

    def test_another_runners_test_gets_no_lit_command(self):
        self.write("r/a/junit.xml", '<testsuite name="s"><testcase classname="c" name="wait">'
                                    '<failure message="no"/></testcase></testsuite>')
        self.assertIsNone(self.ask("why", "wait", "r")["rerun"])
