"""No failure is lost to --replace, to a cure, or to a more trusted format."""
import io
import itertools
import tarfile

from support import DATA, Case, column, lit_json, passing
from test_logs import log_of

FAILING, OTHER, FIXED = {"a": "FAIL", "b": "PASS"}, {"c": "PASS"}, {"a": "PASS", "b": "PASS"}


def xunit(results):
    return '<testsuites><testsuite name="S">' + "".join(
        f'<testcase classname="S.S" name="{name}" time="0.10">'
        + ("<failure><![CDATA[boom]]></failure>" if code == "FAIL" else "") + "</testcase>\n"
        for name, code in results.items()) + "</testsuite></testsuites>\n"


def packed(name, text):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


WRITERS = {"json": lit_json, "xml": xunit, "log": log_of}


class Merging(Case):
    def put(self, path, content, *flags, status=None):
        """Stores one file in lane x, and returns what ingest said."""
        words = "ingest", path, "--lane", "x", "--build", "2020-01-01", *flags
        if path == "-":
            return self.run_litboard(*words, stdin=content.encode(), status=status).stderr
        self.write(path, content)
        return self.run_litboard(*words, status=status).stderr

    def state(self):
        """The failing tests, and why the run is incomplete."""
        matrix = self.ask("matrix")
        return ([name[5:] for name, code in column(matrix).items() if code == "FAIL"],
                matrix["runs"]["x"]["problem"])

    def in_any_order(self, *calls):
        """Ingests them in every order, and then once more; returns the one outcome."""
        outcomes = []
        for order in itertools.permutations(calls):
            self.restart()
            for call in order:
                self.put(*call)
            outcomes.append(self.state())
        for call in calls:
            self.put(*call)
        self.assertEqual(outcomes, [self.state()] * len(outcomes), calls)
        return outcomes[0]

    def restart(self):
        (self.dir / "litboard.db").unlink(missing_ok=True)


class Replacing(Merging):
    def test_another_shard_stays_wherever_it_lay(self):
        for kind, write in WRITERS.items():
            name = f"results.{kind}"
            for first, second in (f"s1/{name}", f"s2/{name}"), (name, name), ("-", "-"):
                self.assertEqual(self.in_any_order((first, write(FAILING), "--replace"),
                                                   (second, write(OTHER), "--replace")),
                                 (["a"], None))
        self.assertEqual(self.in_any_order(
            ("1.tgz", packed("results.json", lit_json(FAILING)), "--replace"),
            ("2.tgz", packed("results.json", lit_json(OTHER)), "--replace")), (["a"], None))

    def test_a_correction_replaces_its_shard_and_says_what_went(self):
        for kind, write in WRITERS.items():
            for again in f"s1/results.{kind}", f"again/fixed.{kind}", "-":
                self.restart()
                self.put(f"s1/results.{kind}", write(FAILING))
                self.put(f"s2/results.{kind}", write({"c": "FAIL"}))
                said = self.put(again, write(FIXED), "--replace", status=0)
                self.assertRegex(said, rf"replaced the stored s1/results.{kind} \(2 tests, "
                                       r"1 failed\) with .* \(2 tests, 0 failed\)")
                self.assertIn("1 failure went with --replace: S :: a\n", said)
                self.assertEqual(self.state(), (["c"], None))
                self.assertNotIn("replace", self.put(again, write(FIXED), "--replace"))

    def test_a_failure_that_was_not_run_again_is_not_dropped(self):
        self.put("s1/results.json", lit_json(passing(2, a="FAIL", b="FAIL")))
        for path, results in ("s1/results.json", {"a": "PASS"}), ("s2/results.json", passing(3)):
            self.assertRegex(self.put(path, lit_json(results), "--replace", status=2),
                             "no result for .*S :: b.*--attempt")
            self.assertEqual(self.state(), (["a", "b"], None))
        said = self.put("s1/results.json", lit_json(passing(2, a="PASS")), "--replace", status=0)
        self.assertIn("2 failures went with --replace: S :: a, S :: b", said)

    def test_a_log_that_names_only_failures_is_corrected(self):
        head = "-- Testing: 9 tests, 1 workers --\n"
        self.put("e2e.log", head + "Failed Tests (1):\n  S :: a\n\nTesting Time: 1s\n"
                 "  Passed: 8\n  Failed: 1\n")
        self.put("e2e.log", head + "Testing Time: 1s\n  Passed: 9\n", "--replace", status=0)
        self.assertEqual(self.state(), ([], None))

    def test_one_shard_does_not_speak_for_anothers_revision_or_filter(self):
        self.put("s1/results.json", lit_json(FIXED), "--revision", "aaa", "--partial")
        self.put("s2/results.json", lit_json(OTHER), "--revision", "bbb", "--replace")
        self.assertEqual(self.sql("SELECT sha FROM revision"), [("aaa",), ("bbb",)])
        self.assertEqual(self.sql("SELECT complete FROM runs"), [(0,)])

    def test_a_file_that_left_its_folder_goes(self):
        stale = self.write("r/x/results.xml", xunit(FAILING))
        self.write("r/x/results.json", lit_json(FIXED))
        self.run_litboard("ingest", "r", "--build", "b")
        stale.unlink()
        self.run_litboard("ingest", "r", "--build", "b", "--replace")
        self.assertEqual(self.state(), ([], None))


class Curing(Merging):
    def test_another_shard_is_no_cure(self):
        cut = {"json": lit_json(passing(9))[:-99], "xml": xunit(passing(9))[:-99],
               "log": log_of(passing(9))[:-99]}
        for (kind, write), flags in itertools.product(WRITERS.items(), ([], ["--replace"])):
            first, name = f"s1/results.{kind}", f"results.{kind}"
            for bad, content, good in ((first, "", f"s2/{name}"), (first, "", f"s1/2.{kind}"),
                                       (first, cut[kind], f"s2/{name}"), (name, cut[kind], name),
                                       ("-", cut[kind], "-")):
                problem = self.in_any_order((bad, content, *flags), (good, write(OTHER), *flags))[1]
                self.assertRegex(problem or "", "empty|cut", (bad, content, good, flags))

    def test_the_problem_names_the_shard_and_survives_an_export(self):
        self.put("s1/results.json", "")
        said = self.put("s2/results.json", lit_json(OTHER), "--replace")
        self.assertIn("kept the stored s1/results.json", said)
        self.run_litboard("export", "-o", "out")
        self.restart()
        self.run_litboard("ingest", "out")
        self.assertEqual(self.state(), ([], "s1/results.json: the file is empty"))

    def test_each_empty_shard_needs_its_own_cure(self):
        for bad in "", "-- Testing: 1 tests, 1 workers --\n":
            problem = self.in_any_order(("s1/e2e.log", bad), ("s2/e2e.log", bad),
                                        ("s1/e2e.log", log_of(OTHER)))[1]
            self.assertRegex(problem, "^s2/e2e.log: ")

    def test_a_path_that_shards_share_identifies_none(self):
        self.assertIn("empty", self.in_any_order(("r.json", ""), ("r.json", lit_json(FIXED)),
                                                 ("r.json", lit_json(OTHER)))[1])

    def test_the_same_file_whole_is_a_cure_and_is_said(self):
        whole = lit_json(passing(9))
        for bad, content, good, data in (
                ("s1/results.json", "", self.dir / "s1/results.json", whole),
                ("s1/results.json", whole[:-99], "again/results.json", whole),
                ("s1.tgz", packed("results.json", whole)[:30], "s1.tgz",
                 packed("results.json", whole))):
            self.assertEqual(self.in_any_order((bad, content), (good, data)), ([], None))
            self.restart()
            self.put(bad, content)
            self.assertRegex(self.put(good, data), rf"9 tests\) makes up for {bad} \(")
            self.assertNotIn("makes up", self.put(good, data))

    def test_a_real_file_cut_anywhere_is_cured_by_itself(self):
        for name in "default.json", "default.xml":
            whole = (DATA / "sycl-cpu" / name.replace("default", "results")).read_bytes()
            for end in range(0, len(whole) - 20, len(whole) // 12):
                self.assertIsNone(self.in_any_order((name, whole[:end]), (name, whole))[1], end)

    def test_an_archive_cut_between_shards(self):
        with tarfile.open(self.dir / "whole.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
            for name, results in ("1.json", OTHER), ("2.json", FAILING):
                archive.add(self.write(name, lit_json(results)), name)
        whole = (self.dir / "whole.tar").read_bytes()
        cut = whole[:whole.index(b"2.json") + 100]
        self.put("x.tar", cut, status=2)
        self.assertEqual(self.state(), ([], "1.json: its archive breaks off after it"))
        self.assertEqual(self.in_any_order(("x.tar", cut), ("x.tar", whole)), (["a"], None))

    def test_an_empty_pipe_is_cured_only_on_request(self):
        self.assertIn("empty", self.in_any_order(("-", ""), ("-", lit_json(OTHER)))[1])
        self.assertIn("replaced the stored standard input (the file is empty)",
                      self.put("-", lit_json(OTHER), "--replace"))
        self.assertEqual(self.state(), ([], None))

    def test_only_a_shards_own_retry_cures_it(self):
        two = {"c": "PASS", "d": "PASS"}
        for bad in "", log_of(FIXED).split("PASS: S :: b")[0]:
            first = ("s1/e2e.log", bad), ("s2/e2e.log", log_of(two))
            self.assertRegex(self.in_any_order(
                *first, ("retry/e2e.log", log_of(two), "--attempt", 2))[1], "^s1/e2e.log: ")
            self.assertIsNone(self.in_any_order(
                *first, ("retry/e2e.log", log_of(FIXED), "--attempt", 2))[1])

    def test_a_retry_of_its_failures_does_not_finish_a_cut_log(self):
        self.put("e2e.log", log_of(FAILING).split("PASS: S :: b")[0])
        self.put("e2e.log", log_of({"a": "PASS"}), "--attempt", 2)
        self.assertIn("cut off", self.state()[1])

    def test_an_earlier_attempt_is_no_cure(self):
        self.put("results.json", lit_json(FIXED))
        self.put("results.json", lit_json(FAILING)[:-9], "--attempt", 2)
        self.assertIn("cut short", self.state()[1])


class Disagreeing(Merging):
    def test_any_format_keeps_its_failure_against_any_other(self):
        for (one, other), flags in itertools.product(itertools.permutations(WRITERS, 2),
                                                     ([], ["--replace"])):
            self.assertEqual(
                self.in_any_order((f"r.{one}", WRITERS[one](FAILING), *flags),
                                  (f"r.{other}", WRITERS[other](FIXED), *flags)),
                (["a"], f"its files disagree about 1 failure: 'S :: a' fails in r.{one} "
                        f"but not in r.{other}"))
            self.run_litboard("ready", status=1)

    def test_a_skip_denies_a_failure_and_a_stop_or_filter_does_not(self):
        for code, disputed in ("UNSUPPORTED", True), ("SKIPPED", False), ("EXCLUDED", False):
            failures, problem = self.in_any_order(("r.json", lit_json({**FIXED, "a": code})),
                                                  ("r.log", log_of(FAILING)))
            self.assertEqual((failures, bool(problem)), (["a"], disputed))

    def test_an_xpass_that_xunit_wrote_as_a_pass_is_no_disagreement(self):
        self.assertEqual(self.in_any_order(("r.json", lit_json({**FIXED, "a": "XPASS"})),
                                           ("r.xml", xunit(FIXED)))[1], None)
        self.run_litboard("ready", status=1)

    def test_files_that_agree_are_complete(self):
        self.assertEqual(self.in_any_order(*((f"r.{kind}", write(FAILING))
                                             for kind, write in WRITERS.items())), (["a"], None))
        twice = log_of({"a": "PASS"}) + log_of(FAILING)
        self.assertEqual(self.in_any_order(("r.log", twice), ("r.json", lit_json(FAILING))),
                         (["a"], None))
        built = log_of(FIXED, ["build-only test mode enabled"])
        self.assertEqual(self.in_any_order(("r.log", built), ("r.json", lit_json(FAILING))),
                         (["a"], None))

    def test_a_failure_that_a_log_only_counts(self):
        tail = "-- Testing: 2 tests, 1 workers --\nTesting Time: 1s\n  Passed: 1\n  Failed: 1\n"
        self.assertIn("r.log counts failures, and r.json has none",
                      self.in_any_order(("r.log", tail), ("r.json", lit_json(FIXED)))[1])

    def test_a_failure_under_a_name_that_xunit_made_ambiguous(self):
        self.put("r.json", lit_json({"a.b/t": "PASS", "a_b/t": "PASS"}))
        self.put("r.xml", xunit({"t": "FAIL"}).replace("S.S", "S.a_b"))
        failures, problem = self.state()
        self.assertEqual((len(failures), "disagree" in problem), (1, True))

    def test_a_correction_or_a_retry_settles_it(self):
        for flags, results, failures, saying in (
                (["--replace"], FAILING, ["a"], "replaced the stored r.json"),
                (["--attempt", 2], {"a": "PASS"}, [], "1 failure passed on a retry: S :: a")):
            self.restart()
            self.put("r.json", lit_json(FIXED))
            self.assertRegex(self.put("r.log", log_of(FAILING)), "warning: .*files disagree")
            self.assertIn(saying, self.put("r.json", lit_json(results), *flags))
            self.assertEqual(self.state(), (failures, None))
