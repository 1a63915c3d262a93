"""Whose failure is it: triage, and history by cause."""
import os
import random
import shutil
import subprocess

from support import LIT, Case, day, lit_json, passing


def fail(words):
    return "FAIL", f"error: {words}"


class Triage(Case):
    def base(self, *nights):
        for number, lanes in enumerate(nights):
            self.night(number, **lanes)
        self.run_litboard("ingest", "nights")

    def triage(self, *words, status=None, **lanes):
        shutil.rmtree(self.dir / "pr", ignore_errors=True)
        for lane, results in lanes.items():
            self.write(f"pr/{lane}/results.json", lit_json(results))
        return self.ask("triage", "pr", *words, status=status)

    def lit_outputs(self, folder, *flags):
        """One run of real lit, as three lanes that each keep one of its outputs."""
        json, xunit = (self.write(f"{folder}/{to}", "") for to in ("json/r.json", "xunit/r.xml"))
        done = subprocess.run([*LIT, "-v", "-Dwork=work", "-o", json, "--xunit-xml-output", xunit,
                               *flags, "suite"], cwd=self.dir, capture_output=True, check=True)
        self.write(f"{folder}/log/lit.log", done.stdout)

    def classes(self, *words, **lanes):
        return {f["test"][5:]: f["class"] for f in self.triage(*words, **lanes)["failures"]}

    def lost(self, *words, **lanes):
        return [loss["test"][5:] for loss in self.triage(*words, **lanes)["lost"]]


class Classes(Triage):
    def test_each_class_with_its_evidence(self):
        self.write("litboard.ini", "[issue hot]\npattern = too hot\ntracker = T-12\n")
        good = passing(2, old="PASS", flake="PASS")
        broken = {**good, "old": fail("bad at 0x7ffe0010")}
        self.base(dict(a=good, b=good), dict(a={**good, "flake": fail("race")}, b=good),
                  dict(a=broken, b=good), dict(a=broken, b={**good, "flake": fail("race")}),
                  dict(a=broken, b=good))
        before = (self.dir / "litboard.db").read_bytes()
        answer = self.triage(status=1, c={"t0": fail("boom")}, a={
            "t0": fail("boom"), "t1": fail("too hot"), "old": fail("bad at 0x7ffe0020"),
            "flake": fail("race")})
        self.assertEqual([(f["test"], f["lane"], f["class"], f["evidence"])
                          for f in answer["failures"]], [
            ("S :: t0", "a", "new", f"PASS on main in {day(4)}"),
            ("S :: t0", "c", "unknown", "main has never run this lane"),
            ("S :: old", "a", "inherited", f"on main since {day(2)}, same error"),
            ("S :: flake", "a", "flaky",
             "failed 2 of 10 runs, on 2 lanes of main, with the same error"),
            ("S :: t1", "a", "known-issue", "matches the known issue hot (T-12)")])
        self.assertEqual(answer["base"], {"branch": "main", "build": day(4)})
        self.assertEqual((self.dir / "litboard.db").read_bytes(), before)
        self.assertEqual(self.triage(status=3, c={"t0": fail("boom")})["verdict"], "unknown")
        self.assertEqual(self.triage(status=0, a=broken)["verdict"], "clear")
        self.assertEqual(self.triage("--base", f"main:{day(0)}", a=broken)["verdict"], "blocked")
        self.run_litboard("prune", "--keep", 1)
        self.assertEqual(self.classes(a={**broken, "flake": fail("race")}),
                         {"old": "inherited", "flake": "flaky"})

    def test_another_error_or_another_lane_excuses_nothing(self):
        self.base(dict(a={"x": fail("wrong sum"), "y": "PASS"}, b={"x": "PASS", "y": fail("e")}))
        self.assertEqual(self.classes(a={"x": fail("out of memory"), "y": fail("e"),
                                         "added": fail("e")}), dict.fromkeys(["x", "y", "added"],
                                                                             "new"))

    def test_one_regression_on_every_lane_is_not_a_flake(self):
        good, bad = passing(1), {"t0": fail("e")}
        self.base(dict(a=good, b=good), dict(a=bad, b=good), dict(a=bad, b=bad),
                  dict(a=good, b=good))
        self.assertEqual(self.classes(a=bad), {"t0": "new"})

    def test_flakes_are_forgotten_after_30_days(self):
        for number, result in zip([0, 1, 2, 3, 32], [fail("e"), "PASS"] * 2 + ["PASS"]):
            self.night(number, a={"t": result})
        self.run_litboard("ingest", "nights")
        self.assertEqual(self.classes(a={"t": fail("e")}), {"t": "new"})

    def test_a_retry_excuses_only_its_own_cause(self):
        self.base(dict(a={"t": fail("race"), "u": "FLAKYPASS"}))
        self.write("retry.json", lit_json({"t": "PASS"}))
        self.run_litboard("ingest", "retry.json", "--lane", "a", "--build", day(0), "--attempt", 2)
        self.assertEqual(self.classes(a={"t": fail("race"), "u": fail("x")}),
                         {"t": "flaky", "u": "flaky"})
        self.assertEqual(self.classes(a={"t": fail("wrong sum"), "u": "PASS"}), {"t": "new"})

    def test_a_moved_test_keeps_its_failure(self):
        self.base(dict(a=passing(9, **{"A/m": fail("e")})))
        answer = self.triage(status=0, a=passing(9, **{"B/m": fail("e")}))
        self.assertEqual(answer["failures"][0]["class"], "inherited")

    def test_a_stored_build_against_the_one_before(self):
        self.base(dict(a=passing(2, t0=fail("e"))), dict(a={"t0": fail("e"), "t1": fail("f")}))
        self.assertEqual([f["class"] for f in self.ask("triage", status=1)["failures"]],
                         ["new", "inherited"])
        self.refuse("triage", "--base", "next", saying="'next' has no builds.*BRANCH:next")


class ChangedRules(Triage):
    def test_a_new_rule_makes_no_old_error_new(self):
        def hung(state):
            return "FAIL", f"WATCHDOG {state}\nerror: the run was ended"

        self.base({"a": passing(3, same=hung("idle"), other=hung("idle"))})
        self.write("litboard.ini", "[cause watchdog]\npattern = ^WATCHDOG \\w+\n")
        tonight = passing(3, same=hung("idle"), other=hung("deadlock"))
        self.assertEqual(self.classes(a=tonight), {"same": "inherited", "other": "new"})
        self.night(1, a=tonight)
        self.run_litboard("ingest", f"nights/{day(1)}/a", "--lane", "a", "--build", day(1))
        self.assertEqual({f["test"]: f["new"] for cause in self.ask("diff", status=None)["causes"]
                          for f in cause["failures"]}, {"S :: same": False, "S :: other": True})


class Losses(Triage):
    def test_skips_and_deletions_are_lost_and_filters_are_not(self):
        self.base(dict(a=passing(20, red=fail("e")), b=passing(20)))
        self.assertEqual(self.lost(a=passing(19, t0="UNSUPPORTED", red=("PASS", "Skipping test"))),
                         ["red", "t0", "t19"])
        self.assertEqual(self.lost("--partial", a=passing(19, t0="UNSUPPORTED")), ["t0"])
        self.assertEqual(self.triage(status=0, a=passing(3))["notes"],
                         ["a left out 18 tests that main executes", "not run: b"])

    def test_the_tree_says_what_was_deleted(self):
        self.suite({f"{name}.cpp": "// RUN: %t\n" for name in "abcd"})
        self.night(0, a={f"{name}.cpp": "PASS" for name in "abcd"})
        self.run_litboard("ingest", "nights", "--tests", "suite")
        (self.dir / "suite/d.cpp").unlink()
        self.write("suite/a.cpp", "// RUN: cc -o %t\n")
        self.assertEqual(self.lost("--tests", "suite", a={"a.cpp": "PASS"}), ["a.cpp", "d.cpp"])

    def test_a_file_that_the_changes_config_no_longer_finds_is_lost(self):
        others = dict.fromkeys(["a.cpp", "c.cpp", "d.cpp"], "PASS")
        self.suite(dict.fromkeys([*others, "sub/b.cpp"], "// RUN: %t\n"))
        self.night(0, a={**others, "sub/b.cpp": "PASS"})
        self.run_litboard("ingest", "nights", "--tests", "suite")
        for config, lost in (("", []), ("config.suffixes = ['.c']\n", ["sub/b.cpp"]),
                             ("config.excludes = ['b.cpp']\n", ["sub/b.cpp"]),
                             ("if slow():\n  config.excludes = ['b.cpp']\n", ["sub/b.cpp"])):
            self.write("suite/sub/lit.local.cfg", config)
            self.assertEqual(self.lost("--tests", "suite", a=others), lost, config)
        self.assertEqual(self.lost("--tests", "suite", a={"a.cpp": "PASS"}), [], "filtered")

    def test_an_inherited_error_with_other_numbers_is_quoted(self):
        self.base(dict(a=passing(1, x=fail("got -1, expected 0"))))
        failure, = self.triage(a=passing(1, x=fail("got -7, expected 0")), status=0)["failures"]
        self.assertIn("same error, which there reads: error: got -1", failure["evidence"])

    def test_an_error_that_the_base_has_since_fixed_points_to_a_rebase(self):
        self.base(*(dict.fromkeys("ab", passing(1, x=x)) for x in ("PASS", fail("e"), "PASS")))
        failure, = self.triage(a=passing(1, x=fail("e")), status=1)["failures"]
        self.assertIn(f"on a in {day(1)}, and passed by {day(2)}, so a rebase or a retry may do",
                      failure["evidence"])
        failure, = self.triage(c=passing(1, x=fail("e")))["failures"]
        self.assertNotIn("rebase", failure["evidence"])

    def test_a_second_failed_check_in_a_failing_case_is_told(self):
        first = "t.cc:9: Failure\nValue of: ok\n"
        self.base(dict(a=passing(1, x=("FAIL", first))))
        failure, = self.triage(a=passing(1, x=("FAIL", first + "t.ipp:12: Failure\nFailed\n")),
                               status=0)["failures"]
        self.assertIn("the change has 1 more failed check", failure["evidence"])
        failure, = self.triage(a=passing(1, x=("FAIL", first + "10.0.0.7:4100\n")))["failures"]
        self.assertNotIn("failed check", failure["evidence"])

    def test_a_few_deletions_from_a_small_suite_are_no_filter_and_a_filter_is_named(self):
        self.base(dict(a=passing(10)))
        self.assertEqual(self.lost(a=passing(7)), ["t7", "t8", "t9"])
        self.assertEqual(self.triage(a=passing(4), status=0)["left_out"],
                         [f"S :: t{number}" for number in range(4, 10)])
        self.assertIn("CLEAR: no failures, but 6 tests were left out",
                      self.run_litboard("triage", "pr").stdout)

    def test_new_xfails_and_tests_that_run_again_are_listed_and_block_nothing(self):
        self.base(dict(a=passing(1, red=fail("e"), known="XFAIL", off="UNSUPPORTED",
                                 idle="UNSUPPORTED")))
        answer = self.triage(status=0, a=passing(2, red="XFAIL", known="XFAIL", off="PASS",
                                                 new="XFAIL",
                                                 idle=("PASS", "Skipping test")))
        self.assertEqual([[(one["test"], one["evidence"]) for one in answer[key]]
                          for key in ("new_xfails", "gained")],
                         [[("S :: new", "not on main, now XFAIL"),
                           ("S :: red", "FAIL on main, now XFAIL")],
                          [("S :: off", "UNSUPPORTED on main, now PASS")]])
        self.assertIn("Newly expected to fail (2)", self.run_litboard("triage", "pr").stdout)

    def test_a_first_xfail_is_listed_unless_the_base_is_lits_xunit(self):
        self.suite({"t.cpp": "// RUN: true\n", "u.cpp": "// RUN: true\n"})
        self.lit_outputs("base")
        self.suite({"t.cpp": "// XFAIL: *\n// RUN: false\n"})
        self.lit_outputs("pr")
        self.run_litboard("ingest", "base")
        self.assertEqual([one["lane"] for one in self.ask("triage", "pr")["new_xfails"]],
                         ["json", "log"])

    def test_a_log_that_only_counts_xfails_does_not_speak_for_xunit(self):
        self.suite({"t.cpp": "// XFAIL: *\n// RUN: false\n", "u.cpp": "// RUN: true\n"})
        self.lit_outputs("base", "-s")
        self.lit_outputs("pr")
        self.run_litboard("ingest", "base/xunit/r.xml", "base/log/lit.log", "--lane", "json")
        self.assertEqual(self.ask("triage", "pr/json")["new_xfails"], [])

    def test_a_filter_is_named_in_each_of_lits_formats_that_has_the_tests(self):
        self.suite({f"t{number}.cpp": "// RUN: true\n" for number in range(4)})
        self.lit_outputs("base")
        self.lit_outputs("pr", "--filter", "t0")
        self.run_litboard("ingest", "base")
        for lane in "json", "xunit":
            self.assertEqual(self.ask("triage", f"pr/{lane}")["left_out"],
                             [f"S :: t{number}.cpp" for number in (1, 2, 3)], lane)

    def test_an_xfail_that_only_a_cut_run_of_the_base_showed_is_not_new(self):
        self.base(dict(a=passing(20)), dict(a=passing(20, k="XFAIL", t3="SKIPPED")))
        self.assertEqual(self.triage(a=passing(20, k="XFAIL"))["new_xfails"], [])

    def test_a_change_that_is_behind_is_told_which_base_to_name(self):
        self.base(*(dict(a=passing(count)) for count in (20, 20, 21, 22)))
        self.assertEqual(self.triage(a=passing(20), status=1)["older_base"], day(1))
        self.assertIn(f"--base main:{day(1)}", self.run_litboard("triage", "pr", status=1).stdout)
        self.triage("--base", f"main:{day(1)}", a=passing(20), status=0)
        without_an_old_test = passing(22)
        del without_an_old_test["t0"]
        self.assertIsNone(self.triage(a=without_an_old_test, status=1)["older_base"])
        self.assertIn("a waiver", self.run_litboard("triage", "pr", status=1).stdout)

    def test_a_weekly_lane_does_not_make_that_base_too_old(self):
        old, new = passing(20), passing(21)
        self.base(dict(a=old, w=old), dict(a=old), dict(a=old), dict(a=new, w=new))
        self.assertEqual(self.triage(a=old, w=old)["older_base"], day(2))

    def test_no_base_is_suggested_for_a_test_that_only_moved_or_for_the_bases_own_build(self):
        self.base(*(dict(a=passing(20, **{f"{folder}/m.cpp": "PASS"})) for folder in "xy"))
        self.assertIsNone(self.triage(a=passing(20), status=1)["older_base"])
        self.base({}, {}, dict(a=passing(21)), dict(a=passing(20)))
        self.assertIsNone(self.ask("triage", status=1)["older_base"])

    def test_the_headline_owns_up_to_a_lane_that_did_not_run(self):
        self.base(dict(a=passing(2), b=passing(2)))
        self.triage(a=passing(2))
        self.assertIn("CLEAR: no failures, but 1 lane did not run\n",
                      self.run_litboard("triage", "pr").stdout)

    def test_a_lane_of_the_base_that_left_no_results_is_unknown(self):
        self.base(dict(a=passing(2), b=passing(2)))
        self.triage(a=passing(2), status=0)
        self.write("pr/notes/todo.txt", "nothing")
        self.run_litboard("triage", "pr")
        (self.dir / "pr/b").mkdir()
        self.run_litboard("ingest", "pr", "--branch", "pr", status=None)
        for words in ["pr"], ["pr/a", "pr/b"], ["--branch", "pr"]:
            incomplete, = self.ask("triage", *words, status=3)["incomplete"]
            self.assertRegex(incomplete, "^b: ")

    def test_what_the_change_did_not_show_is_said(self):
        self.suite({"t.cpp": "// RUN: true\n"})
        self.night(0, a={"t.cpp": "PASS"}, b={"t.cpp": "PASS"})
        self.run_litboard("ingest", "nights", "--tests", "suite")
        self.assertEqual(self.triage(a={"t.cpp": "PASS"}, status=0)["notes"],
                         ["not run: b", "without --tests, a removed run line goes unseen"])

    def test_a_dead_devices_failures_are_all_inherited(self):
        dead = dict.fromkeys(passing(13), fail("no device"))
        self.base(dict(a=passing(12)), dict(a=dead))
        self.assertEqual(set(self.classes(a=dead).values()), {"inherited"})

    def test_a_cut_off_run_is_unknown(self):
        self.base(dict(a=passing(3)))
        self.assertEqual(self.triage(status=3, a=passing(3, t2="SKIPPED"))["lost"], [])


class Targets(Triage):
    def results(self, *targets, **on_vk):
        return {f"Off-{target} :: A/{name}.cpp": on_vk.get(name, code) if target == "vk" else code
                for target in targets for name, code in passing(20).items()}

    def check(self, base, change):
        self.base(dict(a=self.results(*base)))
        answer = self.triage(a=self.results(*change, t1=fail("bad"), t2="UNSUPPORTED"), status=1)
        self.assertEqual([(f["lane"], f["class"]) for f in answer["failures"]], [("a@vk", "new")])
        self.assertEqual([loss["test"] for loss in answer["lost"]], ["Off :: A/t2.cpp"])
        self.run_litboard("ingest", "pr", "--branch", "pr")
        self.assertEqual(self.ask("triage", "--branch", "pr", status=1), answer)

    def test_a_change_that_runs_fewer(self):
        self.check(["vk", "d3d12"], ["vk"])

    def test_a_change_that_runs_more(self):
        self.check(["vk"], ["vk", "d3d12"])

    def test_a_lane_that_the_base_lacks_is_named(self):
        self.base(dict(a=passing(2)))
        self.triage(b=passing(2), status=0)
        self.assertIn("main has never run b", self.run_litboard("triage", "pr").stdout)

    def test_a_name_from_xunit_is_shown_as_the_base_has_it(self):
        self.base(dict(a={"v1.2/x.cpp": "PASS"}))
        self.write("pr/a/r.xml", '<testsuites><testsuite name="S" tests="1" failures="1" '
                   'skipped="0"><testcase classname="S.v1_2" name="x.cpp" time="0.10"><failure/>'
                   "</testcase></testsuite></testsuites>")
        self.assertEqual(self.ask("triage", "pr", status=1)["failures"][0]["test"],
                         "S :: v1.2/x.cpp")


class HistoryByCause(Triage):
    def failures(self):
        return [f for cause in self.ask("diff")["causes"] for f in cause["failures"]]

    def test_a_new_error_is_news(self):
        self.base(dict(a={"t": fail("wrong sum 1"), "u": fail("at 0x10")}),
                  dict(a={"t": fail("out of memory"), "u": fail("at 0x20")}))
        self.assertEqual([(f["test"], f["new"], f["old_error"]) for f in self.failures()],
                         [("S :: t", True, "error: wrong sum 1"), ("S :: u", False, None)])
        self.assertEqual([(c["test"], c["new_error"]) for c in self.ask("diff")["changes"]],
                         [("S :: t", True)])

    def test_a_failure_that_visits_each_lane_once_is_flaky(self):
        self.base(*({lane: {"t": fail("e") if lane == bad else "PASS"} for lane in "abc"}
                    for bad in "-a-b-c"))
        rate = {"failures": 3, "runs": 18, "lanes": 3}
        self.assertEqual([f["flaky"] for f in self.failures()], [rate])
        self.assertEqual([(f["lane"], f["rate"]) for f in self.ask("diff")["flaky"]],
                         [(lane, rate) for lane in "abc"])

    def test_a_hang_comes_first(self):
        names = [f"t{i}" for i in range(9)]
        for tonight in ({**dict.fromkeys(names[5:], fail("no luck")), "t4": "TIMEOUT"},
                        {**dict.fromkeys(names[:7:2], fail("DEVICE_LOST")), "t5": "TIMEOUT"}):
            hang = next(name for name in tonight if tonight[name] == "TIMEOUT")
            self.night(0, a=passing(9))
            self.night(1, a=passing(9, **tonight))
            failures = [f for c in self.ask("diff", "nights")["causes"] for f in c["failures"]]
            self.assertEqual([f["follows"] for f in failures], [None] + [f"S :: {hang}"] * 4)

    def test_a_timeout_among_other_failures_leads_nothing(self):
        self.base(dict(a=passing(9)), dict(a=passing(9, t1="TIMEOUT", **dict.fromkeys(
            ["t2", "t4", "t6", "t8"], fail("wrong sum")))))
        self.assertEqual({f["follows"] for f in self.failures()}, {None})

    def test_issues_label_failures_and_do_not_waive_them(self):
        self.write("litboard.ini", "[issue sums]\ntests = t*\npattern = ^detail$\n"
                                   "[issue stale]\ntests = t0\nlanes = b\n")
        self.base(dict(a={"t0": fail("e\ndetail\n"), "t1": fail("e")}))
        self.assertEqual([f["issue"] for f in self.failures()], ["sums", None])
        self.assertRegex(self.run_litboard("diff").stdout, "no longer match a failure\n +stale\n")
        self.assertIn("known issue sums", self.run_litboard("ready", status=1).stdout)


class Simulation(Triage):
    """A base with regressions, flakes and a known issue. LITBOARD_SEEDS plays more."""
    LANES, TESTS, NIGHTS = "abc", [f"t{i}" for i in range(40)], 28

    def play_base(self, rng):
        """Returns each test's causes on the base, and its flakes as (night, lane)."""
        rates = {test: rng.choice([0.02, 0.04, 0.1]) for test in self.TESTS[:16]}
        broken = {test: (rng.randrange(self.NIGHTS), rng.choice([2, 5, 99]),
                         rng.sample(self.LANES, rng.randint(1, 3))) for test in self.TESTS[16:28]}
        shown, flakes = {test: set() for test in self.TESTS}, {test: [] for test in rates}
        for night in range(self.NIGHTS):
            lanes = {lane: dict.fromkeys(self.TESTS, "PASS") for lane in self.LANES}
            for lane, test in ((lane, test) for lane in lanes for test in self.TESTS):
                start, length, where = broken.get(test, (0, 0, ""))
                if start <= night < start + length and lane in where:
                    cause = "wrong sum"
                elif rng.random() < rates.get(test, 0):
                    cause = "lost race"
                    flakes[test].append((night, lane))
                else:
                    continue
                shown[test].add(cause)
                lanes[lane][test] = fail(f"{cause} at {rng.getrandbits(40):#x}")
            self.night(night, **lanes)
        self.run_litboard("ingest", "nights")
        return shown, flakes

    def test_no_unseen_cause_is_excused_and_few_flakes_are_blamed(self):
        self.write("litboard.ini", "[issue hot]\ntests = t39\npattern = too hot\n")
        blamed = seen_twice = 0
        for seed in range(int(os.environ.get("LITBOARD_SEEDS", "6").split(":")[-1])):
            rng = random.Random(seed)
            (self.dir / "litboard.db").unlink(missing_ok=True)
            shown, flakes = self.play_base(rng)
            for _ in range(4):
                causes = {test: rng.choice(["lost race", "lost race", "wrong sum", "too hot"])
                          for test in self.TESTS}
                classes = self.classes(**{rng.choice(self.LANES): {
                    test: fail(f"{cause} at 0x1f") for test, cause in causes.items()}})
                for test, cause in causes.items():
                    if (test, cause) == ("t39", "too hot"):
                        self.assertEqual(classes[test], "known-issue")
                    elif cause not in shown[test]:
                        self.assertEqual(classes[test], "new", (seed, test))
                    elif cause == "lost race" and len(flakes[test]) >= 2:
                        seen_twice += 1
                        blamed += classes[test] == "new"
        self.assertGreater(seen_twice, 50)
        self.assertLess(blamed, seen_twice * 0.05, f"{blamed} of {seen_twice}")
