"""The verdict, and the ways in which someone might try to improve it."""
import random
import shutil

from support import Case, day, lit_json, passing
from test_logs import log_of

WAYS = ("disable", "delete", "drop", "cut-log", "cut-json", "hollow", "exclude", "partial",
        "build-only", "rename-and-disable", "retry-as-skip")


class Ready(Case):
    def verdict(self, *words):
        done = self.run_litboard("ready", *words, status=None)
        return {0: "ready", 1: "not-ready", 3: "insufficient-evidence"}[done.returncode]

    def gate(self, name, *words):
        return next(g for g in self.ask("ready", *words, status=None)["gates"] if g["name"] == name)

    def game(self, way, night, results, victim):
        """Ingests lane `bad` of one night, with its failure hidden in that way."""
        results, flags = dict(results), []
        before = dict(list(results.items())[:list(results).index(victim)])
        if way in ("disable", "exclude", "hollow"):
            results[victim] = {"disable": "UNSUPPORTED", "exclude": "EXCLUDED",
                               "hollow": ("PASS", "Skipping test")}[way]
        if way in ("delete", "partial", "rename-and-disable"):
            del results[victim]
        if way == "rename-and-disable":
            results["moved/" + victim] = "UNSUPPORTED"
        if way in ("partial", "build-only"):
            flags = ["--partial"] if way == "partial" else ["--mode", "build-only"]
            results = dict.fromkeys(results, "PASS")
        text = lit_json(before if way == "cut-json" else results)
        if way == "cut-log":
            text = "".join(log_of(results).splitlines(True)[:len(before) + 1])
        common = "ingest", "-", "--lane", "bad", "--build", day(night)
        if way != "drop":
            self.run_litboard(*common, *flags, stdin=text.encode())
        if way == "retry-as-skip":
            self.run_litboard(*common, "--attempt", 2,
                              stdin=lit_json({victim: "UNSUPPORTED"}).encode())

    def test_no_way_of_gaming_makes_a_failing_history_ready(self):
        for seed in range(len(WAYS) * 4):
            rng, way = random.Random(seed), WAYS[seed % len(WAYS)]
            size, nights = rng.randint(2, 40), rng.randint(2, 6)
            breaks, victim = rng.randint(1, nights), f"t{rng.randrange(size)}"
            failing = passing(size, **{victim: rng.choice(["FAIL", "TIMEOUT", "UNRESOLVED"])})
            failing[victim] = "FAIL" if way == "cut-log" else failing[victim]
            shutil.rmtree(self.dir / "nights", ignore_errors=True)
            (self.dir / "litboard.db").unlink(missing_ok=True)
            # A failure that was seen stays open for good; one that never was, for 30 days.
            later = [nights, nights + 1, nights + (45 if breaks < nights else 20)]
            for night in range(nights):
                self.night(night, bad=failing if night >= breaks else passing(size))
            for night in [*range(nights), *later]:
                self.night(night, good=passing(size))
            self.run_litboard("ingest", "nights")
            self.assertEqual(self.verdict("--build", day(nights - 1)),
                             "not-ready" if breaks < nights else
                             "ready" if nights > 1 else "insufficient-evidence")
            for night in later:
                self.game(way, night, failing, victim)
                with self.subTest(seed=seed, way=way, night=night):
                    self.assertNotEqual(self.verdict("--build", day(night)), "ready")
                    self.assertNotEqual(self.verdict("--build", day(night), "--against", day(0)),
                                        "ready")

    def test_without_history_or_required_lanes_it_cannot_know(self):
        self.night(0, a=passing(2))
        self.assertEqual(self.verdict("nights"), "insufficient-evidence")
        self.assertIn("required = true", self.gate("expectations", "nights")["advice"])
        self.write("litboard.ini", "[lane a]\nrequired = true\n")
        self.assertEqual(self.verdict("nights"), "ready")
        self.write("litboard.ini", "[lane b]\nrequired = true\n")
        self.assertEqual(self.verdict("nights"), "insufficient-evidence")
        self.night(0, a=passing(2, t0="FAIL"))
        self.assertEqual(self.verdict("nights"), "not-ready")

    def test_lanes_on_different_revisions_are_insufficient(self):
        self.night(0, a=passing(1), b=passing(1))
        self.night(1, a=passing(1), b=passing(1))
        self.run_litboard("ingest", f"nights/{day(0)}", f"nights/{day(1)}/a", "--revision",
                          "abc1234")
        for revision, verdict in ("def5678", "insufficient-evidence"), ("abc1234ff", "ready"):
            self.run_litboard("ingest", f"nights/{day(1)}/b", "--revision", revision, "--replace")
            self.assertEqual(self.verdict(), verdict)

    def test_losses_count_for_thirty_days_or_since_against(self):
        for night in 0, 1, 20, 40:
            self.night(night, a=passing(2, x="UNSUPPORTED" if night else "PASS"))
        self.run_litboard("ingest", "nights")
        self.run_litboard("ingest", f"nights/{day(0)}", "--branch", "release", "--build", "v1")
        self.assertEqual([self.verdict(*words) for words in (
            ["--build", day(20)], [], ["--against", "v1"], ["--against", day(1)])],
            ["not-ready", "ready", "not-ready", "ready"])

    def test_retries_and_new_xfails_stay_visible_and_limits_bind(self):
        self.night(0, a=passing(4, t0="FAIL", h=("PASS", "Skipping test")))
        self.night(1, a=passing(4, t0="XFAIL", t1="FLAKYPASS", h=("PASS", "Skipping test")))
        self.assertEqual(self.verdict("nights"), "ready")
        for name, test in ("max-new-xfails", "t0"), ("max-flaky", "t1"), ("max-hollow", "h"):
            self.assertEqual(self.gate(name, "nights")["tests"], ["S :: " + test])
        for section in "[gates]", "[lane a]":
            for limit in ("max-flaky = 0", "max-hollow = 0", "max-new-xfails = 0",
                          "min-executed = 6", "min-pass-rate = 61%"):
                self.write("litboard.ini", f"{section}\n{limit}\n")
                self.assertEqual(self.verdict("nights"), "not-ready", limit)
        self.write("litboard.ini", "[gates]\nmin-pass-rate = 60\nmin-executed = 5\n")
        self.assertEqual(self.verdict("nights"), "ready")
        self.write("litboard.ini", "[gates]\nmax-age = 2d\n")
        self.assertEqual(self.verdict("nights"), "not-ready")

    def test_a_hollow_retry_clears_no_failure(self):
        self.night(0, a=passing(2))
        self.night(1, a=passing(2, t0="FAIL"))
        self.run_litboard("ingest", "nights")
        for attempt, output, verdict in (2, "Skipping test", "not-ready"), (3, "", "ready"):
            self.run_litboard("ingest", "-", "--lane", "a", "--build", day(1), "--attempt", attempt,
                              stdin=lit_json({"t0": ("PASS", output)}).encode())
            self.assertEqual(self.verdict(), verdict)

    def test_a_weekend_build_still_needs_the_weekday_lanes(self):
        for night in range(19):
            if night % 7 < 5:
                self.night(night, a=passing(2), b=passing(2))
        self.night(19, a=passing(2))
        self.assertEqual(self.verdict("nights"), "insufficient-evidence")

    def test_retiring_a_lane_is_no_waiver(self):
        self.night(0, a=passing(2), b=passing(2), c=passing(2))
        self.night(1, a=passing(2), b=passing(2, t0="FAIL"), c=passing(2))
        self.night(2, a=passing(2))
        retired = "".join(f"[lane {lane}]\nretired = {day(2)}\n" for lane in "bc")
        self.write("litboard.ini", retired)
        self.assertEqual(self.verdict("nights"), "insufficient-evidence")
        self.write("litboard.ini", f"{retired}[waiver w]\ntests = t0\nlanes = b\nreason = r\n"
                                   f"expires = {day(40)}\n")
        self.assertEqual(self.verdict("nights"), "ready")

    def test_a_new_test_that_fails_is_a_regression(self):
        self.night(0, a=passing(2))
        self.night(1, a=passing(2, new="FAIL"))
        self.write("litboard.ini", "[gates]\nmax-failures = 5\nmax-regressions = 0\n")
        self.assertEqual(self.gate("max-regressions", "nights")["tests"], ["S :: new"])

    def test_waivers_are_judged_by_the_builds_date(self):
        self.night(0, a=passing(2))
        self.night(1, a=passing(2, t0="FAIL"))
        self.write("litboard.ini", "".join(
            f"[waiver {name}]\ntests = {tests}\nlanes = a\nreason = r\nexpires = {day(expires)}\n"
            for name, tests, expires in (("used", "S :: t0", 1), ("unused", "t1", 9),
                                         ("expired", "*", 0))))
        answer = self.ask("ready", "nights")
        self.assertEqual([w["state"] for w in answer["waivers"]], ["used", "unused", "expired"])
