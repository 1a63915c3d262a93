"""What broke, what went silent, and what must raise no alarm."""
from support import REQUIRES, Case, day, named, of_rule, passing


class History(Case):
    def findings(self, rule, *words):
        return of_rule(self.ask("audit", "nights", *words), rule)

    def test_kinds_of_change(self):
        kinds = {"regressed": ("PASS", "TIMEOUT"), "fixed": ("FAIL", "PASS"),
                 "silenced": ("FAIL", "UNSUPPORTED"), "silenced-gone": ("FAIL", None),
                 "silenced-hollow": ("FAIL", ("PASS", "Skipping test")),
                 "lost": ("XFAIL", "UNSUPPORTED"), "gained": ("UNSUPPORTED", "PASS"),
                 "added": (None, "PASS"), "removed": ("PASS", None), "changed": ("FAIL", "XFAIL")}
        for night in 0, 1:
            self.night(night, a={name: pair[night] for name, pair in kinds.items() if pair[night]})
            self.run_litboard("ingest", f"nights/{day(night)}", "--revision", f"llvm=r{night}")
        changes = self.ask("diff")["changes"]
        self.assertEqual({c["test"]: c["kind"] for c in changes},
                         {f"S :: {name}": name.split("-")[0] for name in kinds})
        self.assertEqual(changes[0]["revisions"],
                         [{"repository": "llvm", "from": "r0", "to": "r1"}])

    def test_moves_are_followed_and_never_guessed(self):
        self.night(0,
                   a={"x/A.cpp": "PASS", "x/b.cpp": "FAIL", "x/c.cpp": "PASS", "y/c.cpp": "PASS"})
        self.night(1, a={"X/a.cpp": "PASS", "T :: b.cpp": "FAIL", "z/c.cpp": "PASS"})
        moved = {c["test"]: c["old_name"] for c in self.ask("diff", "nights")["changes"]
                 if c["old_name"]}
        self.assertEqual(moved, {"S :: X/a.cpp": "S :: x/A.cpp", "T :: b.cpp": "S :: x/b.cpp"})
        self.assertEqual(self.findings("silenced-failure"), [])
        self.assertEqual(self.ask("why", "b.cpp", "nights")["lanes"]["a"]["first_bad"]["build"],
                         day(0))

    def test_lost_coverage_stays_open_until_restored_or_waived(self):
        for night, status in enumerate(["PASS"] + ["UNSUPPORTED"] * 3 + ["PASS"]):
            self.night(night, a=passing(3, x=status))
        self.assertEqual(named(self.findings("coverage-lost", "--build", day(3))), ["x"])
        self.assertEqual(len(self.findings("coverage-lost", "--build", day(1), "--new-only")), 1)
        self.assertEqual(self.findings("coverage-lost", "--build", day(3), "--new-only"), [])
        self.assertEqual(self.findings("coverage-lost"), [])
        self.write("litboard.ini", f"[waiver w]\ntests = x\nreason = r\nexpires = {day(2)}\n")
        self.assertEqual([self.findings("coverage-lost", "--build", day(night))[0]["waived"]
                          for night in (2, 3)], [True, False])

    def test_a_missing_lane_is_one_finding(self):
        for night in range(6):
            lanes = {"a": passing(3, only=("UNSUPPORTED", REQUIRES + "cuda"))}
            self.night(night, **lanes, **({"cuda": passing(3, only="PASS")} if night < 4 else {}))
            self.run_litboard("ingest", f"nights/{day(night)}", "--revision", f"rev{night}")
        finding, = self.ask("audit")["findings"]
        self.assertEqual((finding["rule"], finding["subject"]), ("lane-missing", "cuda"))
        self.assertEqual([n for n in range(6) if f"rev{n}" in str(finding["evidence"])], [4, 5])
        self.write("litboard.ini", f"[lane cuda]\nretired = {day(4)}\n")
        self.assertEqual(of_rule(self.ask("audit"), "lane-missing"), [])

    def test_weekly_weekday_and_renamed_lanes_raise_no_alarm(self):
        for night in range(25):
            lanes = {"old" if night < 10 else "new": passing(1)}
            lanes.update({"weekly": passing(1)} if night in (2, 9, 16) else {})
            lanes.update({"weekday": passing(1)} if night % 7 < 5 else {})
            self.night(night, **lanes)
        self.write("litboard.ini", "[lane new]\nwas = old\n")
        self.run_litboard("ingest", "nights")
        missing = {night: [f["subject"] for f in
                           of_rule(self.ask("audit", "--build", day(night)), "lane-missing")]
                   for night in range(25)}
        self.assertEqual({night: lanes for night, lanes in missing.items() if lanes},
                         {24: ["weekly"]})
        self.assertEqual(self.ask("matrix", "--build", day(20))["runs"]["weekly"]["build"], day(16))

    def test_a_broken_run_is_one_finding_and_no_baseline(self):
        for night, count in enumerate([100, 100, 17, 100]):
            self.night(night, a=passing(count))
        audit = self.ask("audit", "nights", "--build", day(2))
        self.assertEqual([f["rule"] for f in audit["findings"]], ["lane-broken"])
        self.assertEqual(self.ask("diff", "nights")["changes"], [])

    def test_a_partial_run_is_not_broken_and_loses_nothing(self):
        self.night(0, a=passing(100))
        self.night(1, a=passing(5))
        self.run_litboard("ingest", f"nights/{day(0)}")
        self.run_litboard("ingest", f"nights/{day(1)}", "--partial")
        self.assertEqual((self.ask("audit")["findings"], self.ask("diff")["changes"]), ([], []))

    def test_drift_takes_the_tests_that_it_cost(self):
        self.night(0, a=passing(1, d="PASS"), features={"a": "gpu ocloc"})
        for night in 1, 2:
            self.night(night, a=passing(1, d=("UNSUPPORTED", REQUIRES + "ocloc")),
                       features={"a": "gpu"})
        self.assertEqual([f["message"] for f in self.findings("feature-drift")],
                         ["a lost ocloc, which cost 1 test"])
        self.assertEqual(self.findings("coverage-lost"), [])

    def test_failures_group_by_masked_text(self):
        self.night(0, a=passing(3), b=passing(3))
        lost = "error: /ci/{0}/x.cpp:{1}: device lost at 0x{1}f"
        self.night(1, a=passing(3, t0=("FAIL", lost.format("a", 1)), t2=("FAIL", "error: sum"),
                                t1=("FAIL", lost.format("b", 22))),
                   b=passing(3, t2=("FAIL", "error: sum")))
        self.assertEqual([(len(c["tests"]), c["scope"], c["new"], c["failures"][0]["last_good"])
                          for c in self.ask("diff", "nights")["causes"]],
                         [(2, "only on a", True, day(0)),
                          (1, "on all backends that ran it", True, day(0))])

    def test_one_break_and_one_fix_is_not_flaky(self):
        codes = {"P": "PASS", "F": "FAIL", "R": "FLAKYPASS"}
        for night in range(5):
            self.night(night, a={name: codes[name[night]] for name in ("PFFPP", "PFPFP", "PPRPP")})
        self.assertEqual([f["test"] for f in self.ask("diff", "nights")["flaky"]],
                         ["S :: PFPFP", "S :: PPRPP"])
