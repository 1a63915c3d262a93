"""What the site's pages say, read without a browser."""
import html
import re
import subprocess

from support import REQUIRES, Case, day, passing


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split()).replace(" ;", ";")


class Site(Case):
    def store(self, *nights):
        for number, lanes in enumerate(nights):
            self.night(number, **lanes)
        self.run_litboard("ingest", "nights")

    def page(self, name, *options):
        self.run_litboard("report", "-o", "site", *options)
        return (self.dir / "site" / name).read_text()

    def headline(self, *options):
        return words(re.search(r"<h1.*?</h1>", self.page("index.html", *options)).group())


class News(Site):
    def test_one_new_failure_is_named_among_thirty_old_ones(self):
        old = {f"a{i}": ("FAIL", "error: no device") for i in range(30)}
        self.store({"a": {**old, "z": "PASS"}}, {"a": {**old, "z": ("FAIL", "error: no device")}})
        self.assertIn("S :: z", self.page("index.html"))

    def test_the_headline_says_what_holds_back_a_build_without_failures(self):
        self.store(*[{"a": passing(2, half=("PASS", "Skipping the fp64 part"))}] * 2)
        self.assertTrue(self.headline().endswith("no failures"))
        self.write("litboard.ini", "[gates]\nmax-hollow = 0\n")
        self.assertIn("no failures; held back by hollow passes", self.headline())

    def test_and_how_many_tests_ran_nowhere_only_because_a_lane_is_missing(self):
        lane = passing(2, gpu="UNSUPPORTED", off="UNSUPPORTED")
        self.store(*[{"a": lane, "b": {**lane, "gpu": "PASS"}}] * 4, {"a": lane})
        self.assertIn("2 of 4 tests ran nowhere, 1 for want of a lane's full run", self.headline())
        self.assertIn("2 of 4 tests ran on no lane, 1 for want", self.run_litboard("audit").stdout)

    def test_no_page_says_that_all_is_well_beside_a_broken_lane(self):
        self.store({"a": passing(2)}, {"a": passing(2, t1="SKIPPED")})
        self.assertIn("No other errors", self.page("index.html"))
        self.assertNotIn("no change seen", self.page("changes.html"))
        self.assertIn('href="matrix.html#show=nowhere"', self.page("disables.html"))

    def test_a_new_finding_is_not_pushed_off_by_standing_errors(self):
        names = [f"f{i}" for i in range(12)]
        self.write("litboard.ini", "".join(f"[feature {n}]\nrequired = true\n" for n in names))
        skips = {name: ("UNSUPPORTED", REQUIRES + name) for name in names}
        self.store({"a": passing(3, **skips)},
                   {"a": passing(3, **skips, late=("UNSUPPORTED", REQUIRES + "warp"))})
        findings = self.page("index.html").split("<h2>Findings")[1].split('class="more"')
        self.assertGreater(len(findings), 1)
        self.assertIn("warp", findings[0])

    def test_an_earlier_night_links_a_test_that_has_since_moved(self):
        self.store(*({"a": passing(20, **{name: code})} for name, code in (
            ("Old/x.cpp", "FAIL"), ("Old/x.cpp", "PASS"), ("New/x.cpp", "PASS"))))
        self.assertRegex(self.page("builds.html"), r'<a href="test.html[^"]*">S :: Old/x.cpp</a>')

    def test_one_build_is_no_trend(self):
        self.store({"a": passing(3)})
        self.assertNotIn("<figure", self.page("index.html"))

    def test_nightly_builds_get_no_hours_on_their_axis(self):
        self.store(*[{"a": passing(3)}] * 3)
        self.assertNotIn("12:00", self.page("trends.html"))

    def test_against_applies_throughout(self):
        broken = {"a": passing(3, x=("FAIL", "error: boom"))}
        self.store({"a": passing(3, x="PASS")}, broken, broken)
        self.assertIn("none new", self.headline())
        self.assertIn("1 new failure", self.headline("--against", day(0)))
        changes = words(self.page("changes.html", "--against", day(0)))
        self.assertIn(f"Each lane against {day(0)}", changes)
        self.assertIn("PASS → FAIL", changes)

    def test_waived_failures_say_so(self):
        self.write("litboard.ini", "[waiver flood]\nrule = failure\ntests = *x\nreason = known\n"
                                   "expires = 2026-02-01\n")
        self.store({"a": passing(3, x=("FAIL", "error: boom"), y=("FAIL", "error: boom"))})
        self.assertIn("2 failures from 1 cause, 1 waived", self.headline())
        self.assertEqual(self.page("index.html").count("waived: flood"), 1)

    def test_deleted_tests_and_new_failing_ones_are_in_the_open(self):
        self.store({"a": passing(20, gone="PASS"), "b": passing(20, gone="XFAIL")},
                   {lane: passing(20, born=("FAIL", "error: boom")) for lane in "ab"})
        self.assertIn("1 test stopped running", self.headline())
        self.assertIn("S :: gone", self.page("index.html").split("<h2>Findings")[0])
        groups = re.findall(r'<details class="row" open>\s*<summary>(.*?)</summary>',
                            self.page("changes.html"))
        self.assertEqual([words(group)[:6] for group in groups], ["1 test"] * 2)

    def test_a_cut_off_lane_is_marked_where_the_release_is_judged(self):
        self.write("r/a/log.txt", "-- Testing: 9 tests, 1 workers --\nPASS: S :: a (1 of 9)\n")
        self.assertIn("broken", self.page("readiness.html", "r").split("What was tested")[1])

    def test_coverage_opens_with_the_lane_that_would_unlock_most(self):
        self.night(0, features={"a": "linux"}, a=passing(3, **{
            f"{feature}{i}": ("UNSUPPORTED", REQUIRES + feature)
            for feature, count in (("pvc", 4), ("dg2", 2)) for i in range(count)}))
        self.assertEqual(re.findall(r"(\d) tests would run on a lane with (\w+)",
                                    words(self.page("coverage.html", "nights"))),
                         [("4", "pvc"), ("2", "dg2")])

    def test_a_lane_that_is_only_missing_is_not_one_to_add(self):
        here = passing(3, x=("UNSUPPORTED", REQUIRES + "pvc"))
        for number in range(6):
            lanes = {"a": here} if number > 3 else {"a": here, "b": passing(3, x="PASS")}
            self.night(number, features={name: "pvc" if name == "b" else "linux" for name in lanes},
                       **lanes)
        self.assertNotIn("would run on a lane", self.page("coverage.html", "nights"))

    def test_an_issue_on_a_lane_that_did_not_run_is_not_called_stale(self):
        self.write("litboard.ini", "[issue boom]\ntests = *x\nlanes = b\n")
        self.store({"a": passing(3), "b": passing(3, x="FAIL")}, {"a": passing(3)},
                   {"a": passing(3)})
        self.assertNotIn("no longer matches", self.page("changes.html"))

    def test_disables_are_listed_with_their_reasons(self):
        self.suite({"a.cpp": "// Hangs <often>.\n// UNSUPPORTED: cuda\n// RUN: true\n"})
        self.lit("a", "cuda")
        self.assertIn("Unknown", self.page("disables.html", "lanes"))
        self.assertIn("UNSUPPORTED: cuda Hangs <often>.",
                      words(self.page("disables.html", "lanes", "--tests", "suite")))

    def test_the_summary_renders_with_names_as_text(self):
        name = "a|b <i>c</i> *d* [e](f) `g"
        self.store({"a": passing(3, **{name: ("FAIL", "error: <b>x</b> | _y_")})})
        rendered = subprocess.run(["cmark-gfm", "-e", "table", "--unsafe"], check=True, text=True,
                                  input=self.page("summary.md"), capture_output=True).stdout
        self.assertEqual(rendered.count("<td"), 7)
        self.assertNotRegex(rendered, r"<(i|b|em|a)\b")
        self.assertIn(name, words(rendered))


class Builds(Site):
    def setUp(self):
        super().setUp()
        broken = passing(20, x=("FAIL", "error: boom"), y="PASS", z="UNSUPPORTED")
        self.store(*({"a": results, "b": results} for results in (
            passing(20, x="PASS", y="PASS", z="UNSUPPORTED"), broken, broken,
            {**broken, "y": "UNSUPPORTED", "z": "PASS"}, {**broken, "x": "PASS", "z": "PASS"})))

    def rows(self):
        table = self.page("builds.html").split('<table class="builds">')[1]
        return [[words(cell) for cell in re.findall(r"<t[dh].*?</t[dh]>", row)]
                for row in re.findall(r"<tr>(.*?)</tr>", table)[1:]]

    def test_each_night_keeps_what_it_changed(self):
        expected = [[day(4), "2 lanes", "0", "", "", "1"], [day(3), "2 lanes", "2", "", "1", "1"],
                    [day(2), "2 lanes", "2", "", "", ""], [day(1), "2 lanes", "2", "1", "", ""],
                    [day(0), "2 lanes", "0", "nothing to compare with"]]
        self.assertEqual(self.rows(), expected)
        self.run_litboard("prune", "--keep", 2)
        self.assertEqual(self.rows(), expected[:2])

    def test_a_night_has_its_causes_and_its_neighbours(self):
        night = self.page("builds.html").split(f'id="build={day(1)}"')[1].split("</section>")[0]
        self.assertIn("1 test error: boom S :: x", words(night))
        self.assertEqual(re.findall(r'build=([\d-]+)" rel="(\w+)"', night),
                         [(day(0), "prev"), (day(2), "next")])

    def test_losses_and_gains_do_not_net_to_nothing(self):
        self.assertIn(f"{day(3)}\nNewly failing: 0\nStopped running: 1\nBegan running: 1",
                      self.page("trends.html"))

    def test_equal_lanes_lie_side_by_side(self):
        self.run_litboard("trend", "--metric", "executed", "--lane", "*", "-o", "t.svg")
        lines = re.findall(r' d="(M[^"ML]*(?:L[^"LM]*){2,})"', (self.dir / "t.svg").read_text())
        self.assertEqual(len(set(lines)), 2)


class Output(Site):
    def setUp(self):
        super().setUp()
        self.store({"a": passing(3)})

    def test_a_single_file_replaces_only_its_own_kind(self):
        mine = self.write("mine.html", "my notes")
        self.refuse("report", "--single-file", "-o", mine, saying="did not write")
        self.assertEqual(mine.read_text(), "my notes")
        mine.write_text("")
        for title in "first", "second":
            self.run_litboard("report", "--single-file", "-o", mine, "--title", title)
        self.assertIn("<strong>second</strong>", mine.read_text())

    def test_a_night_on_which_no_lane_reported_replaces_the_ready_page(self):
        self.write("litboard.ini", "[lane a]\nrequired = true\n")
        self.assertIn(">ready<", self.page("badge.svg"))
        self.refuse("report", "-o", "site", "--build", day(1), saying="has no build")
        for build in day(1), "nightly-7":
            self.assertRegex(self.headline("--build", build, "--allow-missing"),
                             r"^0 of 1 lanes? reported \(a missing\)")
            self.assertIn(">insufficient evidence<", (self.dir / "site/badge.svg").read_text())
        self.assertIn(">ready<", self.page("badge.svg", "--build", day(0), "--allow-missing"))
        self.refuse("report", "-o", "site", "--build", day(-1), "--allow-missing",
                    saying="has no build")

    def test_templates_are_replaced_and_styles_added(self):
        self.write("own/verdict.html", "\ufeff{{> motto.html}}\r\n")
        self.write("own/motto.html", "{{site_title}} is {{verdict.words}}")
        self.write("own/team.css", "h1 { color: teal }")
        self.write("own/README.md", "{{notes")
        page = self.page("index.html", "--templates", "own", "--single-file", "--title", "<T>")
        self.assertRegex(page, "\n&lt;T&gt; is [A-Z ]+\n")
        self.assertIn("h1 { color: teal }\n</style>", page)

    def test_mistakes_in_templates_name_their_place_and_leave_the_site(self):
        before = self.page("index.html")
        for number, (name, text, saying) in enumerate([
                ("verdict.html", "\n{{titel}}", r"/verdict.html:2: .*site_title.*'titel'"),
                ("verdict.html", "{{> verdict.html}}", "/verdict.html:1: .*100 deep"),
                ("verdict.html", b"caf\xe9", "not UTF-8"),
                ("verdcit.html", "x", "verdcit.html: it replaces no template"),
                ("notes.txt", "x", "has no .html")]):
            self.write(f"own{number}/{name}", text)
            self.refuse("report", "-o", "site", "--templates", f"own{number}", saying=saying)
        self.assertEqual((self.dir / "site/index.html").read_text(), before)
