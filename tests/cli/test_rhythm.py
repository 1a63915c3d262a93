"""When an absent lane is missing, and when it is just not due."""
import re

from support import Case, day, of_rule, passing

GOOD = passing(2)


class Rhythm(Case):
    def play(self, nights, present, results=GOOD):
        for number in nights:
            self.night(number, a=GOOD, **({"b": results} if present(number) else {}))
        self.run_litboard("ingest", "nights")

    def state(self, number):
        ready = self.ask("ready", "--build", day(number), status=None)
        state = {lane["name"]: lane["state"] for lane in ready["lanes"]}.get("b")
        self.assertEqual(ready["verdict"] == "insufficient-evidence", state == "missing")
        return state

    def test_absences_every_other_night_teach_nothing(self):
        self.play(range(25), lambda n: n not in (20, 22, 24))
        self.assertEqual([self.state(n) for n in range(20, 25)],
                         ["missing", "ran", "missing", "ran", "missing"])

    def test_nor_do_they_in_a_young_history(self):
        self.play(range(6), lambda n: n % 2 == 0)
        self.assertEqual([self.state(n) for n in (1, 3, 5)], ["missing"] * 3)

    def test_one_night_in_three_is_no_rhythm(self):
        self.play(range(45), lambda n: n % 3 != 2)
        self.assertEqual({self.state(n) for n in range(2, 45, 3)}, {"missing"})

    def test_a_weekday_lane_rests_at_weekends_unless_it_missed_friday(self):
        self.play(range(29), lambda n: n % 7 < 5 and n not in (25, 28))
        self.assertEqual([self.state(n) for n in (5, 12, 13, 19, 20, 25, 26, 28)],
                         ["missing"] + ["not-due"] * 4 + ["missing"] * 3)

    def test_a_resting_lane_that_left_a_failure_is_needed(self):
        self.play(range(20), lambda n: n % 7 < 5, passing(2, t0="FAIL"))
        self.assertEqual(self.state(19), "missing")

    def test_a_weekly_lane_survives_an_outage_and_an_extra_run(self):
        self.play(range(64), lambda n: n in (0, 7, 14, 28, 35, 38, 42, 49, 56))
        self.assertEqual([self.state(n) for n in (15, 20, 21, 22, 29, 43, 62, 63)],
                         ["not-due", "not-due", "missing", "missing"] + ["not-due"] * 3 +
                         ["missing"])

    def test_three_days_a_week(self):
        self.play(range(31), lambda n: n % 7 in (0, 2, 4) and n != 30)
        self.assertEqual([self.state(n) for n in (26, 27, 29, 30)], ["not-due"] * 3 + ["missing"])

    def test_a_lane_tried_once_is_forgotten(self):
        self.play([0, 1, 2, 32, 33], lambda n: n == 2)
        self.assertEqual([self.state(32), self.state(33)], ["missing", None])
        self.assertEqual(of_rule(self.ask("audit"), "lane-missing"), [])

    def test_but_not_with_a_failure_open(self):
        self.play([0, 1, 2, 99], lambda n: n == 2, passing(2, t0="FAIL"))
        self.assertEqual(self.state(99), "missing")

    def test_nor_after_three_runs(self):
        self.play([0, 1, 2, 99], lambda n: n < 3)
        self.assertEqual(self.state(99), "missing")

    def test_a_nightly_lane_among_hourly_builds(self):
        for hour in range(0, 24 * 4 + 1, 6):
            self.night(0, f"h{hour}", a=GOOD, **({"b": GOOD} if hour in (0, 24, 48, 72) else {}))
            self.run_litboard("ingest", f"h{hour}/{day(0)}", "--build", f"h{hour}",
                              "--date", f"{day(hour // 24)} {hour % 24:02}:00")
        self.assertEqual([self.ask("ready", "--build", build, status=None)["verdict"]
                          for build in ("h84", "h96")], ["ready", "insufficient-evidence"])

    def test_the_headline_the_cards_the_summary_and_the_gate_agree(self):
        self.write("litboard.ini", "[lane w]\nevery = 7d\n")
        self.night(0, a=GOOD, b=GOOD, w=GOOD)
        self.night(1, a=GOOD, b=GOOD)
        self.night(2, a=GOOD)
        self.run_litboard("report", "nights", "-o", "site")
        index, summary = ((self.dir / "site" / n).read_text() for n in ("index.html", "summary.md"))
        for text in index, summary, self.run_litboard("ready", "nights", status=3).stdout:
            self.assertIn("1 of 2 lanes reported (b missing; w not due)", text)
        states = {"a": "no failures", "b": "missing", "w": "not due"}
        self.assertEqual(dict(re.findall(r">(\w)</strong></a> <span[^>]*>([^<]*)", index)),
                         states)
        self.assertEqual(dict(re.findall(r"(?m)^\| (\w) +\| \**([a-z ]*[a-z])", summary)), states)

    def test_a_lane_with_an_empty_folder_has_not_reported(self):
        self.night(0, a=passing(2), b=passing(2))
        self.night(1, a=passing(2))
        (self.dir / "nights" / day(1) / "b").mkdir()
        self.assertIn("1 of 2 lanes reported (b left no results)",
                      self.run_litboard("ready", "nights", status=3).stdout)
        self.assertEqual([lane["why"] for lane in self.ask("ready", "nights", status=3)["lanes"]],
                         [None, "it left no results"])
