"""Whatever flags shape lit's output, a whole run is complete and a cut one is not."""
import collections
import subprocess

from real_lit import FILES, LitCase, lit_has
from support import DATA, column

LOG, JSON, XML = FILES
SUITE = {
    "a.cpp": "// RUN: true\n", "b.cpp": "// RUN: echo wrong; false\n",
    "c.cpp": "// REQUIRES: gpu\n// RUN: true\n", "d.cpp": "// XFAIL: *\n// RUN: false\n",
    "e.cpp": "// ALLOW_RETRIES: 1\n// RUN: rm %t || not touch %t\n", "f.cpp": "// no run line\n",
    "sub/g.cpp": "// RUN: true\n",
}
SHOW = "--show-pass --show-xfail --show-unsupported --show-flakypass --show-excluded --show-skipped"
WHOLE = [
    "", "-v", "-vv", "-a", "-s", "-sv", "-s -a", "-s --no-progress-bar", "--no-progress-bar", "-q",
    "-q -v", "-q -a", "-q -s", SHOW, f"-s {SHOW}", f"-q {SHOW}", "--time-tests", "-a --time-tests",
    "-s --time-tests", "--ignore-fail", "--debug", "--max-failures=9", "--max-failures=3",
    "--max-time=600", "--max-tests=3", "--filter=[abc].cpp", f"--filter-out=sub {SHOW}",
    "--filter=a.cpp -s", "--xfail=b.cpp", "--order=random -j2", "--per-test-coverage",
    "--num-shards=1 --run-shard=1", "--skip-test-time-recording",
    "--report-failures-only", "--test-output=off", "--test-output=failed", "--test-output=all",
    "--print-result-after=off", "--print-result-after=failed", "--progress-bar",
    "--print-result-after=off --progress-bar", "--diagnostic-level=error", "--terse-summary",
    "--terse-summary -a", "--terse-summary --filter=a.cpp", "--terse-summary -s",
    "--terse-summary --print-result-after=off", "--terse-summary -q --filter-out=sub",
    "--terse-summary --time-tests", "-q --no-terse-summary", "-r", f"-r {SHOW}", "-r -s",
    "--max-retries-per-test=2 -v", "--exclude-xfail", "--exclude-xfail -s",
    "--exclude-xfail --terse-summary", "--update-tests -v",
]
CUT = ["", "-v", "-s", "-q", SHOW, "--terse-summary", "--print-result-after=off"]
FAILED = ("FAIL", "UNRESOLVED", "TIMEOUT", "XPASS")


def installed(table):
    rows = (row.replace("-sv", "-s -v").split() for row in table)
    return [flags for flags in rows if all(lit_has(f) for f in flags if f != "-j2")]


def reported(statuses):
    """lit's JSON leaves these out."""
    return {name: code for name, code in statuses.items() if code not in ("EXCLUDED", "SKIPPED")}


class Flags(LitCase):
    def run_fresh(self, *flags, **options):
        for mark in self.dir.glob("work/Output/*.tmp"):
            mark.unlink()
        return self.run_lit(*flags, **options)

    def check_log_alone(self, truth):
        text = (self.dir / "out" / LOG).read_text()
        run, statuses = self.read(LOG)
        self.assertLessEqual(reported(statuses).items(), truth.items())
        if "Testing Time" in text or all(name in text for name in truth):
            self.assertIsNone(run["problem"])
            self.assertEqual(collections.Counter(reported(statuses).values())
                             + collections.Counter(run["unnamed"]),
                             collections.Counter(truth.values()))
        else:
            self.assertIn("as with lit -q", run["problem"])
            self.assertEqual(run["failed"], sum(code in FAILED for code in truth.values()))

    def test_a_whole_run_is_complete(self):
        self.suite(SUITE)
        for flags in installed(WHOLE):
            with self.subTest(" ".join(flags)):
                truth = self.run_fresh(*(f for f in flags if f != "--report-failures-only"))
                if "--report-failures-only" in flags:
                    self.run_fresh(*flags)
                self.check_log_alone(truth)
                for files in ((LOG, JSON), FILES):
                    run, statuses = self.read(*files)
                    self.assertEqual((run["problem"], run["unnamed"], reported(statuses)),
                                     (None, {}, truth))
                self.assertIsNone(self.read(LOG, XML)[0]["problem"])

    def test_a_run_that_lit_cut_is_incomplete(self):
        self.suite({"a.cpp": "// RUN: true\n", "b.cpp": "// RUN: false\n",
                    "c.cpp": "// RUN: sleep 5\n", "d.cpp": "// RUN: true\n"})
        for flags in installed([f"--max-failures=1 {row}" for row in CUT] + ["--max-time=1"]):
            with self.subTest(" ".join(flags)):
                self.run_lit(*flags, stderr=subprocess.DEVNULL)
                self.assertGreater(self.unreached(), 0)
                for files in ((LOG,), (XML,), (LOG, JSON), FILES):
                    self.assertFalse(self.read(*files)[0]["complete"], files)

    def test_xunit_shows_that_a_quiet_run_was_filtered(self):
        self.suite(SUITE)
        self.run_lit("-q", "--filter=[ab].cpp")
        self.assertFalse(self.read(LOG, JSON)[0]["complete"])
        self.assertIsNone(self.read(*FILES)[0]["problem"])

    def test_shards_are_complete_only_together(self):
        self.suite(SUITE)
        for flags in installed(["", "-s", "-q", "--terse-summary"]):
            with self.subTest(" ".join(flags)):
                truth, folder = {}, "lanes" + "".join(flags)
                for shard in (1, 2):
                    truth |= self.run_fresh("--num-shards=2", f"--run-shard={shard}", *flags)
                    for name in (LOG, JSON):
                        self.write(f"{folder}/a/{shard}{name}",
                                   (self.dir / "out" / name).read_bytes())
                    matrix = self.ask("matrix", folder)
                    self.assertEqual((matrix["runs"]["a"]["complete"], column(matrix)),
                                     (shard == 2, truth))


class NewestLit(LitCase):
    """Real logs of lit 22 on SUITE."""

    def load(self, name, end=None):
        self.write(f"out/{LOG}", (DATA / "lit22-flags" / name).read_bytes()[:end])
        self.write(f"out/{JSON}", (DATA / "lit22-flags" / JSON).read_bytes())

    def test_its_json_completes_every_log(self):
        logs = sorted((DATA / "lit22-flags").glob("*.log"))
        self.assertEqual(len(logs), 5)
        for log in logs:
            self.load(log.name)
            run = self.read(LOG, JSON)[0]
            self.assertEqual((run["problem"], run["unnamed"], run["tests"]), (None, {}, 7), log)

    def test_a_terse_summary_after_every_result_is_complete(self):
        self.load("terse-summary.log")
        self.assertEqual(self.read(LOG)[1], self.read(JSON)[1])
        self.assertTrue(self.read(LOG)[0]["complete"])

    def test_a_quiet_log_cut_before_its_summary_is_cut_off(self):
        self.load("quiet.log", (DATA / "lit22-flags/quiet.log").read_bytes().index(b"Total"))
        self.assertIn("cut off", self.read(LOG, JSON)[0]["problem"])
