"""The build that is judged may not be the one that was meant."""
import datetime

from support import Case, lit_json


def from_today(days):
    return str(datetime.datetime.now(datetime.timezone.utc).date() + datetime.timedelta(days))


class LatestBuild(Case):
    def put(self, build, *flags, lane="a"):
        self.write("r.json", lit_json({"t": "PASS"}))
        return self.run_litboard("ingest", "r.json", "--lane", lane, "--build", build,
                                 *flags).stderr

    def warnings(self, *flags):
        return self.ask("ready", *flags, status=None)["warnings"]

    def builds(self):
        return [name for name, in self.sql("SELECT DISTINCT build FROM runs ORDER BY date")]

    def test_every_command_names_the_build_stored_last(self):
        for first, second in (
                (["f00beef", "--date", "2020-01-04"], ["a11beef", "--date", "2020-01-04"]),
                (["abc1234", "--date", "2020-01-04 09:00"], ["2020-01-04"]),
                (["abc1234"], [from_today(-1)]), (["2020-01-04"], ["2020-01-02"])):
            (self.dir / "litboard.db").unlink(missing_ok=True)
            saying = f"judges build '{first[0]}' .*not '{second[0]}'"
            self.assertNotIn("warning", self.put(*first))
            self.assertRegex(self.put(*second), "warning: .*" + saying)
            for words in ["ready"], ["report", "-o", "site"]:
                self.assertRegex(self.run_litboard(*words).stderr, "warning: .*" + saying)
            self.assertIn(second[0], self.run_litboard("ready", "--format", "markdown").stdout)
            self.assertRegex("".join(self.warnings()), saying)
            for build in first[0], second[0]:
                self.assertEqual(self.warnings("--build", build), [])

    def test_a_healthy_history_has_no_warning(self):
        for number in range(3):
            self.night(number - 2000, a={"t": "PASS"})
        self.assertNotIn("warning", self.run_litboard("ingest", "nights").stderr)
        self.assertEqual(self.warnings(), [])
        self.assertNotIn("warning", self.put(from_today(1), "--date", from_today(1) + " 23:59"))
        self.assertNotIn("warning", self.put("2019-01-01", "--branch", "old"))
        self.assertEqual(self.warnings(), [])

    def test_a_repeat_is_not_stored_last_and_a_late_lane_is(self):
        self.put("2020-01-01")
        self.put("2020-01-02")
        self.assertIn("not '2020-01-01'", self.put("2020-01-01"))
        self.assertEqual(self.warnings(), [])
        self.put("2020-01-01", lane="b")
        self.assertEqual(len(self.warnings()), 1)
        self.put("2020-01-02", lane="b")
        self.assertEqual(self.warnings(), [])

    def test_a_date_in_the_future(self):
        self.write("litboard.ini", "[gates]\nmax-age = 2d\n")
        self.put(from_today(-1))
        saying = f"'typo' is dated .* in the future.*'{from_today(-1)}'"
        self.assertRegex(self.put("typo", "--date", from_today(5)), "warning: .*" + saying)
        for flags in [], ["--build", "typo"]:
            ready = self.ask("ready", *flags, status=3)
            self.assertRegex("".join(ready["warnings"]), saying)
            self.assertEqual([(gate["name"], gate["value"]) for gate in ready["gates"]
                              if gate["passed"] is None], [("max-age", None)])
        self.assertNotIn("warning", self.put("typo", "--date", from_today(1), "--replace"))
        self.assertEqual(self.ask("ready")["warnings"], [])

    def test_prune_does_not_count_from_the_future(self):
        future = from_today(9000)
        self.put(future)
        self.assertEqual(self.ask("prune", "--older-than", "1d")["runs"], [])
        for day in "2020-01-01", "2020-03-01", "2020-03-02":
            self.put(day)
        self.assertRegex(self.run_litboard("prune", "--older-than", "30d").stderr,
                         f"warning: kept 1 build dated in the future.*{future}")
        self.assertEqual(self.builds(), ["2020-03-01", "2020-03-02", future])
        self.run_litboard("prune", "--keep", "1")
        self.assertEqual(self.builds(), ["2020-03-02", future])
