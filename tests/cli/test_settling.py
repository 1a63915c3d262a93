"""How a problem ends short of a fix, and how it does not."""
import re

from support import Case, day, named, of_rule, passing


class Settling(Case):
    def verdict(self, *words):
        return self.ask("ready", *words, status=None)["verdict"]

    def gate(self, name, *words):
        return next(g for g in self.ask("ready", *words, status=None)["gates"] if g["name"] == name)


class Lapsing(Settling):
    def test_a_reverted_test_counts_as_long_as_a_loss(self):
        for number in 0, 2, 32, 33:
            self.night(number, a=passing(1), b=passing(1))
        self.night(1, a=passing(1, new="FAIL"), b=passing(1, new="UNSUPPORTED"))
        self.assertEqual(self.verdict("nights", "--build", day(32)), "not-ready")
        self.assertEqual(self.verdict("nights"), "ready")
        self.assertEqual(of_rule(self.ask("audit", "nights"), "silenced-failure"), [])

    def test_not_if_it_ever_passed_or_is_still_there(self):
        self.night(0, a=passing(1, old="PASS", parked="FAIL", other="FAIL"), b=passing(1))
        self.night(1, a=passing(1, old="FAIL", parked="FAIL", other="FAIL"), b=passing(1))
        for number in 2, 99:
            self.night(number, a=passing(1, parked="UNSUPPORTED"),
                       b=passing(1, other="UNSUPPORTED"))
        self.assertEqual(named([self.gate("silenced-failures", "nights")]),
                         ["old", "other", "parked"])

    def test_a_broken_night_opens_nothing_for_a_test_that_never_ran(self):
        for number in 0, 2:
            self.night(number, a=passing(1, u="UNSUPPORTED"))
        self.night(1, a={"t0": "UNRESOLVED", "u": "UNRESOLVED"})
        self.assertEqual(self.gate("max-failures", "nights", "--build", day(1))["value"], 2)
        self.assertEqual(self.verdict("nights"), "ready")

    def test_names_that_only_cut_runs_showed_are_followed(self):
        self.night(0, a=passing(1, **{"A/x": "PASS"}))
        self.night(1, a=passing(1, **{"B/x": "PASS"}, t0="SKIPPED"))
        self.night(2, a=passing(1, **{"C/x": "FAIL"}, t0="SKIPPED"))
        self.night(3, a=passing(1, **{"D/x": "UNSUPPORTED"}))
        self.night(4, a=passing(1, **{"D/x": "PASS"}))
        self.assertEqual(named([self.gate("silenced-failures", "nights", "--build", day(3))]),
                         ["D/x"])
        self.assertEqual(self.verdict("nights"), "ready")

    def test_a_test_that_a_weekly_lane_still_has_is_not_deleted(self):
        self.write("litboard.ini", "[lane w]\nevery = 7d\n")
        self.night(0, a=passing(2), w=passing(2))
        self.night(1, a=passing(1), w=passing(2))
        self.night(2, a=passing(1))
        self.assertEqual([f["subject"] for f in of_rule(self.ask("audit", "nights"),
                                                        "coverage-lost")], ["a"])


class Accepted(Settling):
    def setUp(self):
        super().setUp()
        self.night(0, a=passing(1, old="FAIL", gone="PASS", later="PASS"))
        self.night(1, a=passing(1, later="PASS"))

    def accept(self, date):
        self.write("litboard.ini",
                   f"[accepted tidy]\ntests = *\nreason = obsolete\ndate = {date}\n")

    def test_it_closes_what_was_open_and_nothing_later(self):
        self.accept(day(1))
        ready = self.ask("ready", "nights")
        self.assertEqual(ready["accepted"],
                         [{"name": "tidy", "reason": "obsolete", "date": day(1), "closed": 2}])
        self.assertEqual(of_rule(self.ask("audit", "nights"), "silenced-failure"), [])
        self.night(2, a=passing(1))
        self.assertEqual(named([self.gate("max-lost-tests", "nights")]), ["later"])

    def test_a_test_that_comes_back_and_is_silenced_again_is_open(self):
        self.accept(day(1))
        self.night(2, a=passing(1, later="PASS", old="FAIL"))
        self.assertEqual(self.verdict("nights"), "not-ready")
        self.night(3, a=passing(1, later="PASS", old="UNSUPPORTED"))
        self.assertEqual(named([self.gate("silenced-failures", "nights")]), ["old"])

    def test_it_is_listed_only_while_something_would_count(self):
        self.accept(day(1))
        self.night(40, a=passing(1, later="PASS"))
        self.assertEqual(self.ask("ready", "nights")["accepted"], [])

    def test_a_date_to_come_accepts_nothing_in_advance(self):
        self.accept("2099-01-01")
        self.assertEqual(self.verdict("nights"), "not-ready")


class Remedies(Settling):
    def test_pasting_what_ready_prints_settles_just_that(self):
        odd = "x<1, 2>; y # z"
        self.write("litboard.ini", "[feature fp64]\nrequired = true\ntests = hard\n")
        self.night(0, a=passing(1, s="FAIL", lost="PASS", hard="UNSUPPORTED"), b=passing(1),
                   gone=passing(1), cut=passing(2))
        self.night(1, a=passing(1, s="UNSUPPORTED", hard="UNSUPPORTED", **{odd: "FAIL"}),
                   b=passing(1, f="FAIL"), cut=passing(1, t1="SKIPPED"))
        for form in "text", "markdown":
            text = self.run_litboard("ready", "nights", "--format", form, status=1).stdout
            sections = "".join(re.findall(r"(?m)^    (?:\[|\w+ =).*\n", text))
            config = (self.dir / "litboard.ini").read_text() + sections
            self.write(f"{form}.ini", config)
            self.refuse("ready", "nights", "--config", f"{form}.ini", saying="needs 'reason'")
            self.write(f"{form}.ini", config.replace("reason =", "reason = agreed"))
            self.assertEqual(self.verdict("nights", "--config", f"{form}.ini"), "ready")
        self.night(1, a=passing(1, f="FAIL"))
        self.assertEqual(named([self.gate("max-failures", "nights", "--config", "text.ini")]),
                         ["f"])

    def test_a_first_build_is_offered_required_lanes(self):
        self.night(0, a=passing(1))
        self.write("litboard.ini", "".join(self.gate("expectations", "nights")["sections"]))
        self.assertEqual(self.verdict("nights"), "ready")

    def test_what_blocks_is_listed_before_what_is_waived(self):
        self.write("litboard.ini", "[waiver w]\ntests = a*\nreason = r\nexpires = 2099-01-01\n")
        self.night(0, a={**{f"a{i}": "FAIL" for i in range(120)}, "z": "FAIL"})
        self.assertIn("S :: z on a", self.run_litboard("ready", "nights", status=1).stdout)


class WaivedLanes(Settling):
    def waive(self, *rules):
        self.write("litboard.ini", "[feature fp64]\nrequired = true\n" * (len(rules) > 2) + "".join(
            f"[waiver {rule}]\nrule = {rule}\nreason = r\nexpires = {day(9)}\n" for rule in rules))

    def silence_and_vanish(self):
        for number, code in enumerate(["FAIL", "UNSUPPORTED"]):
            self.night(number, a=passing(2), b=passing(2, x=code))
        self.night(2, a=passing(2))

    def test_each_gate_counts_and_names_what_was_waived(self):
        self.night(0, a=passing(2), b=passing(2), c=passing(2))
        self.night(1, a=passing(2), c=passing(2, t1="SKIPPED"))
        rules = {"missing-lanes": "lane-missing", "incomplete-lanes": "lane-broken",
                 "required-features": "feature-never-exercised"}
        self.waive(*rules.values())
        self.assertEqual(self.verdict("nights"), "ready")
        for name, rule in rules.items():
            gate = self.gate(name, "nights")
            self.assertEqual((gate["value"], gate["waived"]), (0, 1), name)
            self.assertIn(f"(waiver {rule})", gate["details"][0])

    def test_a_silenced_failure_outlasts_its_lanes_waiver(self):
        self.silence_and_vanish()
        self.waive("lane-missing")
        self.assertEqual(self.verdict("nights"), "insufficient-evidence")
        self.assertEqual(self.gate("missing-lanes", "nights")["details"][0],
                         "b is waived as missing, but left 1 silenced failure: S :: x")
        self.waive("lane-missing", "silenced-failure")
        self.assertEqual(self.verdict("nights"), "ready")

    def test_and_on_a_branch_that_never_ran_the_lane(self):
        self.silence_and_vanish()
        self.run_litboard("ingest", "nights")
        self.night(3, folder="release", a=passing(2))
        self.run_litboard("ingest", f"release/{day(3)}", "--branch", "release")
        self.waive("lane-missing")
        self.assertEqual(self.verdict("--branch", "release", "--against", day(0)),
                         "insufficient-evidence")

    def test_both_waivers_are_offered_at_once(self):
        self.silence_and_vanish()
        sections = self.gate("missing-lanes", "nights")["sections"]
        self.write("litboard.ini", "".join(sections).replace("reason =", "reason = r"))
        self.assertEqual(self.verdict("nights"), "ready")
        self.run_litboard("audit", "nights", "--fail-on", "error")


class Branches(Settling):
    AGAINST = "--branch", "rel", "--against", "v1"

    def store(self, number, build=None, branch="main", **lanes):
        self.night(number, branch, **lanes)
        self.run_litboard("ingest", f"{branch}/{day(number)}", "--branch", branch,
                          "--build", build or day(number), "--date", day(number))

    def test_a_branch_inherits_what_was_open_when_it_began_pruned_or_not(self):
        self.write("litboard.ini", "[prune]\nkeep = v1\n")
        self.store(0, "v1", a=passing(1))
        self.store(1, a=passing(1, parked="FAIL", red="PASS"))
        self.store(2, a=passing(1, parked="UNSUPPORTED", red="FAIL"))
        self.store(3, "rc1", "rel", a=passing(1, parked="UNSUPPORTED", red="UNSUPPORTED"))
        self.store(4, a=passing(1, parked="PASS", red="PASS", after="FAIL"))
        self.store(5, a=passing(1, parked="PASS", red="PASS"))
        self.store(6, "rc2", "rel", a=passing(1, parked="UNSUPPORTED", red="UNSUPPORTED"))
        for _ in range(2):
            self.assertEqual(named([self.gate("silenced-failures", *self.AGAINST)]),
                             ["parked", "red"])
            self.run_litboard("prune", "--keep", 1)
        self.store(7, "rc3", "rel", a=passing(1, parked="PASS", red="PASS"))
        self.assertEqual(self.verdict(*self.AGAINST), "ready")

    def test_a_loss_dates_from_the_fork_and_not_from_the_baseline(self):
        self.write("litboard.ini", f"[accepted a]\ntests = gone\nreason = r\ndate = {day(3)}\n")
        self.store(0, a=passing(1, again="PASS", gone="PASS"))
        self.store(1, "v1", a=passing(1, again="UNSUPPORTED", gone="PASS"))
        self.store(2, a=passing(1, again="PASS", gone="PASS"))
        self.store(3, a=passing(1, again="UNSUPPORTED"))
        self.store(4, "rc1", "rel", a=passing(1, again="UNSUPPORTED"))
        self.assertEqual(named([self.gate("max-lost-tests", *self.AGAINST)]), ["again"])

    def test_a_deleted_failure_that_passed_on_another_lane_is_no_revert(self):
        self.store(0, a=passing(1, x="FAIL"), b=passing(1, x="PASS"))
        self.store(1, "v1", a=passing(1), b=passing(1))
        self.store(2, "rc1", "rel", a=passing(1), b=passing(1))
        self.assertEqual(named([self.gate("silenced-failures", *self.AGAINST)]), ["x"])

    def test_and_needs_a_lane_that_was_failing_there(self):
        self.store(0, "v1", a=passing(1))
        self.store(1, a=passing(1), b={"t0": "FAIL"}, fine=passing(1))
        self.store(2, "rc1", "rel", a=passing(1))
        self.assertEqual([text.split()[0] for text in
                          self.gate("missing-lanes", *self.AGAINST)["details"]], ["b"])
