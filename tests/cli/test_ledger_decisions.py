"""One decision about a test's history at a time, at the point where it tips."""

from support import REQUIRES, Case, day, lit_json, named, of_rule, passing


class Ledger(Case):
    def store(self, build, results, *flags, lane="a"):
        """`build` is a night's number, or a name."""
        self.run_litboard("ingest", "-", "--lane", lane, "--build",
                          day(build) if isinstance(build, int) else build, *flags,
                          stdin=lit_json(results).encode())

    def verdict(self, *words):
        return self.ask("ready", *words, status=None)["verdict"]

    def gate(self, name, *words):
        return next(g for g in self.ask("ready", *words, status=None)["gates"] if g["name"] == name)

    def findings(self, rule, *words):
        return of_rule(self.ask("audit", *words), rule)

    def kinds(self, *words):
        return {c["test"]: c["kind"] for c in self.ask("diff", *words)["changes"]}


class Decisions(Ledger):
    def test_replacing_a_lane_with_nothing_does_not_give_its_results_a_new_revision(self):
        for night in 0, 1:
            self.night(night, a=passing(2), b=passing(2))
        self.run_litboard("ingest", "nights", "--revision", "aaaaaaa")
        (self.dir / f"nights/{day(1)}/b/results.json").unlink()
        self.run_litboard("ingest", f"nights/{day(1)}", "--replace", "--revision", "bbbbbbb")
        self.assertIsNone(self.gate("revisions")["passed"])

    def test_a_dead_device_silences_no_test_that_was_already_off(self):
        usual = passing(12, off="UNSUPPORTED")
        dead = dict.fromkeys(usual, "FAIL")
        nights = ((usual, "INSUFFICIENT EVIDENCE"), (dead, "NOT READY"), (dead, "NOT READY"),
                  (usual, "READY"), (dead, "NOT READY"),
                  ({**usual, "t1": "UNSUPPORTED"}, "NOT READY"))
        for night, (results, verdict) in enumerate(nights):
            self.store(night, results)
            self.assertEqual(self.verdict().upper().replace("-", " "), verdict, night)
        self.assertEqual(self.gate("silenced-failures")["tests"], ["S :: t1"])

    def test_pruning_leaves_a_rate_true_or_unknown(self):
        for night in range(45):
            self.night(night, a=passing(2, x="PASS" if night < 14 else
                                        "FAIL" if night < 18 else "UNSUPPORTED"))
        self.run_litboard("ingest", "nights")
        self.assertEqual(self.ask("why", "S :: x")["lanes"]["a"]["rate"]["runs"], 18)
        self.run_litboard("prune", "--keep", 2)
        self.assertEqual(self.ask("why", "S :: x")["lanes"]["a"]["rate"]["runs"], 0)

    def test_a_branch_inherits_what_was_silenced_before_it_was_cut(self):
        self.store(0, passing(2, x="FAIL"))
        self.store(1, passing(2, x="UNSUPPORTED"))
        for night, status, silenced in (2, "UNSUPPORTED", ["S :: x"]), (3, "PASS", []):
            self.store(f"rc{night}", passing(2, x=status), "--branch", "v1", "--date", day(night))
            gate = self.gate("silenced-failures", "--branch", "v1", "--against", day(1))
            self.assertEqual((gate["tests"], gate["passed"]), (silenced, not silenced))

    def test_a_guard_does_not_satisfy_a_required_feature(self):
        self.write("litboard.ini", "[feature aspect-fp64]\nrequired = true\n")
        self.night(0, a={"t.cpp": "PASS"}, features={"a": "aspect-fp64"})
        for source, passed in (("int main() { if (!d.has(aspect::fp64)) return 0; }", False),
                               ("// REQUIRES: aspect-fp64", True)):
            self.suite({"t.cpp": f"// RUN: true\n{source}\n"})
            self.assertIs(self.gate("required-features", "nights", "--tests", "suite")["passed"],
                          passed)

    def is_broken_after(self, *sizes):
        folder = "sizes-" + "-".join(map(str, sizes))
        for night, size in enumerate(sizes):
            self.night(night, folder, a=passing(size))
        return bool(self.findings("lane-broken", folder))

    def test_a_run_shrank_below_four_fifths_and_by_ten(self):
        expected = {(100, 80): False, (100, 79): True, (20, 11): False, (20, 10): True}
        self.assertEqual({sizes: self.is_broken_after(*sizes) for sizes in expected}, expected)

    def test_the_usual_size_is_the_median_of_seven_runs(self):
        expected = {(50, 100, 100, 70): True,  # not the minimum, nor the mean
                    (100, 100, 200, 90): False,  # not the maximum, nor the last
                    (50, 100, 70): True,  # the upper of two
                    (*[100] * 7, 50, 50, 50, 50): True,
                    (*[100] * 7, 50, 50, 50, 50, 50): False}
        self.assertEqual({sizes: self.is_broken_after(*sizes) for sizes in expected}, expected)

    def test_waiving_a_drift_waives_the_tests_that_it_cost(self):
        self.night(0, a=passing(2, x="PASS"), features={"a": "gpu ocloc"})
        self.night(1, a=passing(2, x=("UNSUPPORTED", REQUIRES + "ocloc")), features={"a": "gpu"})
        self.assertEqual(self.verdict("nights"), "not-ready")
        self.write("litboard.ini",
                   f"[waiver w]\nrule = feature-drift\nreason = r\nexpires = {day(9)}\n")
        gate = self.gate("max-lost-tests", "nights")
        self.assertEqual((gate["value"], gate["waived"], self.verdict("nights")), (0, 1, "ready"))

    def test_a_move_that_only_the_nights_between_can_show_is_no_loss(self):
        for night, names in enumerate([["x/m.cpp"], ["y/m.cpp"], ["y/m.cpp", "z/m.cpp"]]):
            self.store(night, passing(2, **dict.fromkeys(names, "PASS")))
        self.assertEqual(self.gate("max-lost-tests", "--against", day(0))["tests"], [])
        self.assertEqual(self.verdict("--against", day(0)), "ready")

    def test_a_lane_that_is_not_due_is_missing_if_its_last_run_was_broken(self):
        self.write("litboard.ini", "[lane weekly]\nevery = 7d\n")
        for size, missing, verdict in (40, 0, "ready"), (5, 1, "insufficient-evidence"):
            folder = f"size{size}"
            self.night(0, folder, a=passing(40), weekly=passing(40))
            self.night(7, folder, a=passing(40), weekly=passing(size))
            self.night(8, folder, a=passing(40))
            self.assertEqual((self.gate("missing-lanes", folder)["value"], self.verdict(folder)),
                             (missing, verdict))

    def test_a_lane_that_is_not_due_is_missing_if_it_left_a_problem_open(self):
        self.write("litboard.ini", "[lane weekly]\nevery = 7d\n")
        expected = {("FAIL", "PASS"): 0, ("PASS", "FAIL"): 1, ("FAIL", "UNSUPPORTED"): 1,
                    ("PASS", "UNSUPPORTED"): 1}
        for statuses, missing in expected.items():
            folder = "-".join(statuses)
            for night, status in zip((0, 7), statuses):
                self.night(night, folder, a=passing(2), weekly=passing(2, x=status))
            self.night(8, folder, a=passing(2))
            self.assertEqual(self.gate("missing-lanes", folder)["value"], missing, statuses)

    def test_a_namesake_is_no_move_where_git_shows_no_rename(self):
        def source(word):
            return "// RUN: true\n" + "".join(f"{word} {word}{i};\n" for i in range(30))

        self.suite({"x/m.cpp": source("int")})
        self.git("init")
        self.commit_all()
        (self.dir / "suite/x/m.cpp").unlink()
        self.write("suite/y/m.cpp", source("double"))
        self.commit_all()
        self.night(0, a=passing(2, **{"x/m.cpp": "FAIL"}))
        self.night(1, a=passing(2, **{"y/m.cpp": "PASS"}))
        words = "nights", "--tests", "suite"
        self.assertEqual(self.kinds(*words), {"S :: x/m.cpp": "silenced", "S :: y/m.cpp": "added"})
        self.assertEqual(self.kinds(*words, "--no-git"), {"S :: y/m.cpp": "moved"})

    def test_a_folder_moves_whole_though_its_file_names_repeat(self):
        for night, prefix in enumerate(["", "e2e/"]):
            self.store(night, {f"{prefix}{folder}/basic.cpp": "PASS" for folder in "AB"})
        self.assertEqual({c["test"]: c["old_name"] for c in self.ask("diff")["changes"]},
                         {f"S :: e2e/{f}/basic.cpp": f"S :: {f}/basic.cpp" for f in "AB"})
        self.assertEqual(self.verdict(), "ready")

    def kinds_after(self, before, after):
        for night, names in enumerate([before, after]):
            self.store(night, passing(2, **dict.fromkeys(names, "PASS")))
        return set(self.kinds().values())

    def test_two_folders_that_are_equally_likely_are_no_move(self):
        self.assertEqual(self.kinds_after(["x/a", "x/b"], ["y/a", "y/b", "z/a", "z/b"]),
                         {"added", "removed"})

    def test_half_of_a_folder_is_no_move_of_the_folder(self):
        self.assertEqual(self.kinds_after(["gpu/a", "gpu/b"], ["gpu2/a", "z/a"]),
                         {"added", "removed"})

    def test_a_skip_in_the_first_output_ever_seen_is_no_loss(self):
        self.write("quiet.log", "-- Testing: 2 tests, 1 workers --\nPASS: S :: t0 (1 of 2)\n"
                   "PASS: S :: x (2 of 2)\n\nTesting Time: 1.00s\n  Passed: 2\n")
        self.run_litboard("ingest", "quiet.log", "--lane", "a", "--build", day(0))
        self.store(1, passing(1, x=("PASS", "Skipping test")))
        self.assertEqual((self.findings("coverage-lost"), self.verdict()), ([], "ready"))

    def test_a_finding_is_new_on_the_night_that_its_waiver_runs_out(self):
        self.write("litboard.ini", f"[waiver w]\nlanes = *\nreason = r\nexpires = {day(3)}\n")
        for night in range(6):
            self.night(night, **(dict.fromkeys("ab", passing(2, x="PASS")) if night < 2
                                 else {"a": passing(2, x="UNSUPPORTED")}))
        for rule in "coverage-lost", "lane-missing":
            self.assertEqual([len(self.findings(rule, "nights", "--new-only", "--build", day(n)))
                              for n in (3, 4, 5)], [0, 1, 0], rule)

    def test_a_finding_is_not_new_again_after_a_broken_night(self):
        whole = passing(2, x=("PASS", "Skipping test"))
        for night, results in enumerate([whole, passing(2, x="SKIPPED"), whole]):
            self.night(night, a=results)
        self.assertEqual([len(self.findings("hollow-pass", "nights", "--new-only",
                                            "--build", day(n)))
                          for n in (0, 2)], [1, 0])

    def test_nor_after_a_night_without_its_lane(self):
        for night in range(4):
            self.night(night, b=passing(3))
            if night != 2:
                self.night(night, a=passing(2, x=("PASS", "Skipping test")))
        self.assertEqual(self.findings("hollow-pass", "nights", "--new-only"), [])

    def test_nor_if_the_broken_night_showed_a_part_of_it(self):
        hollow = "PASS", "Skipping test"
        for night, (x, y) in enumerate([(hollow, "PASS"), ("SKIPPED", hollow), (hollow, hollow)]):
            self.night(night, a=passing(2, x=x, y=y))
        self.assertEqual([len(self.findings("hollow-pass", "nights", "--new-only",
                                            "--build", day(n)))
                          for n in (1, 2)], [1, 0])

    def test_a_deletion_names_each_lane_that_lost_the_test(self):
        self.night(0, a=passing(3), b=passing(3))
        self.night(1, a=passing(2), b=passing(2))
        finding, = self.findings("coverage-lost", "nights")
        self.assertEqual([line.split(": PASS")[0] for line in finding["evidence"]],
                         ["S :: t2 on a", "S :: t2 on b"])

    def test_a_retry_makes_up_for_a_cut_off_log_only_if_it_runs_all_the_rest(self):
        self.write("cut.log", "-- Testing: 3 tests, 1 workers --\nPASS: S :: t0 (1 of 3)\n")
        for night, rest, broken in (0, ["t1"], 1), (1, ["t1", "t2"], 0):
            self.run_litboard("ingest", "cut.log", "--lane", "a", "--build", day(night))
            self.store(night, dict.fromkeys(rest, "PASS"), "--attempt", 2)
            self.assertEqual(len(self.findings("lane-broken")), broken)


class Agreement(Ledger):
    def assert_silenced_everywhere(self):
        self.assertEqual((self.kinds(), named(self.findings("silenced-failure")),
                          self.gate("silenced-failures")["tests"]),
                         ({"S :: x": "silenced"}, ["x"], ["S :: x"]))

    def test_a_partial_run_can_silence(self):
        self.store(0, passing(1, x="FAIL"))
        self.store(1, passing(1, x="UNSUPPORTED"), "--partial")
        self.assert_silenced_everywhere()

    def test_a_failure_that_only_a_partial_run_saw_can_be_silenced(self):
        self.store(0, passing(1, x="PASS"))
        self.store(1, passing(1, x="FAIL"), "--partial")
        self.store(2, passing(1, x="UNSUPPORTED"))
        self.assert_silenced_everywhere()

    def test_diff_and_ready_call_the_same_tests_flaky(self):
        self.night(0, a=passing(1, x="FLAKYPASS"), b=passing(1, x="FLAKYPASS"))
        self.night(1, a=passing(1, x="PASS"), b=passing(1))
        self.assertEqual(([f["lane"] for f in self.ask("diff", "nights")["flaky"]],
                          self.gate("max-flaky", "nights")["value"]), (["a"], 1))

    def assert_regressed_and_new(self, *words):
        self.assertEqual(self.kinds(*words), {"S :: x": "regressed"})
        self.assertEqual([cause["new"] for cause in self.ask("diff", *words)["causes"]], [True])

    def test_a_failure_that_returns_from_a_skip_is_new(self):
        for night, status in enumerate(["FAIL", "UNSUPPORTED", "FAIL"]):
            self.store(night, passing(1, x=status))
        self.assert_regressed_and_new()

    def test_a_branchs_first_failure_is_new_against_main(self):
        self.store(0, {"x": "PASS"})
        self.store("head", {"x": "FAIL"}, "--branch", "pr", "--date", day(1))
        self.assert_regressed_and_new("--branch", "pr", "--against", day(0))


class NewNamesSeenFirstInPartialRuns(Ledger):
    def move(self, before, partial, after):
        runs = [("x/m", status, []) for status in before]
        runs += [("y/m", status, ["--partial"]) for status in partial] + [("y/m", after, [])]
        for night, (name, status, flags) in enumerate(runs):
            self.store(night, passing(2, **{name: status}), *flags)

    def test_a_printed_skip_does_not_fix_the_old_names_failure(self):
        half = "PASS", "Skipping atomic64 tests"
        self.move(["FAIL"], [half], half)
        self.assertEqual(self.gate("silenced-failures")["tests"], ["S :: y/m"])

    def test_the_old_names_pass_does_not_fix_a_silenced_failure(self):
        self.move(["PASS"], ["FAIL", "UNSUPPORTED"], "UNSUPPORTED")
        self.assertEqual(self.gate("silenced-failures")["tests"], ["S :: y/m"])

    def test_flips_and_retries_add_up(self):
        self.move(["FLAKYPASS", "FAIL"], ["PASS", "FAIL"], "FAIL")
        self.assertEqual(self.ask("diff")["flaky"],
                         [{"test": "S :: y/m", "lane": "a", "retries": 1, "flips": 3,
                           "rate": None}])

    def test_a_failure_keeps_its_dates(self):
        self.move(["PASS", "FAIL"], ["FAIL"], "FAIL")
        failure, = self.ask("diff")["causes"][0]["failures"]
        self.assertEqual((failure["last_good"], failure["first_bad"]), (day(0), day(1)))


class Pruned(Ledger):
    def assert_ready_before_and_after_pruning(self, old, new):
        for night in 0, 1, 2, 20, 40, 60, 61:
            self.night(night, a=passing(1, **(old if night < 2 else new)))
        self.run_litboard("ingest", "nights")
        self.assertEqual(self.verdict(), "ready")
        for limit in ["--older-than", "45d"], ["--keep", 2]:
            self.assertTrue(self.ask("prune", *limit)["runs"])
            self.assertEqual(self.verdict(), "ready", limit)

    def test_an_old_move_is_remembered(self):
        self.assert_ready_before_and_after_pruning({"x/m.cpp": "PASS"}, {"y/m.cpp": "PASS"})

    def test_an_old_move_that_fixed_a_failure_is_remembered(self):
        self.assert_ready_before_and_after_pruning({"x/m.cpp": "FAIL"}, {"y/m.cpp": "PASS"})

    def test_an_old_deletion_keeps_its_date(self):
        self.assert_ready_before_and_after_pruning({"x/m.cpp": "PASS"}, {})

    def test_a_lane_that_stopped_stays_missing(self):
        for hour in range(8):
            for lane in "ab" if hour < 3 else "a":
                self.store(f"c{hour}", passing(1), "--date", f"{day(0)}T0{hour}:00:00Z", lane=lane)
        for keep in 8, 4, 1:
            self.run_litboard("prune", "--keep", keep)
            self.assertEqual([f["subject"] for f in self.findings("lane-missing")], ["b"], keep)
            self.assertEqual(self.verdict(), "insufficient-evidence", keep)
