"""Inputs that look like a cut-off run, a missing feature, a second GPU or a stale issue."""
import subprocess

from support import Case, column, day, lit_json, of_rule, passing
from test_capabilities import junit
from test_consoles import ConsoleCase


class Consoles(ConsoleCase):
    def ctest(self, *words):
        return subprocess.run(["ctest", *words], cwd=self.dir / "build", stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True).stdout

    def test_ctest_repeats_until_a_test_fails(self):
        self.write("build/CTestTestfile.cmake",
                   'add_test(once sh -c "test ! -e ran && touch ran")\nadd_test(ok sh -c :)\n')
        self.assertEqual(self.whole(self.ctest("--repeat", "until-fail:3")),
                         {"once :: once": "FAIL", "ok :: ok": "PASS"})

    def test_ctest_reruns_what_its_repeats_left_failing(self):
        self.write("build/CTestTestfile.cmake",
                   'add_test(second sh -c "test -e ran || ! touch ran")\n'
                   'add_test(later sh -c "test -e fixed")\nadd_test(ok sh -c :)\n')
        log = self.ctest("--repeat", "until-pass:2")
        self.write("build/fixed", "")
        self.assertEqual(self.whole(log + self.ctest("--rerun-failed")), {
            "second :: second": "FLAKYPASS", "later :: later": "FLAKYPASS", "ok :: ok": "PASS"})

    def test_a_tap_directive_after_a_number_or_a_comment(self):
        self.assertEqual(
            self.whole("TAP version 14\n1..4\nok 1 - case #2 # SKIP no fp64\n"
                       "not ok 2 - bug #3 # TODO\nok 3 - tag #gpu # skip\nok 4 - run #4 # 3 ms\n"),
            {"case #2": "UNSUPPORTED", "bug #3": "XFAIL", "tag #gpu": "UNSUPPORTED",
             "run #4": "PASS"})


class Devices(Case):
    def test_the_line_after_nvidia_smis_table_is_no_gpu(self):
        self.write("r/a/results.json", lit_json(passing(1)))
        self.write("r/a/job.log", "name, driver_version\nNVIDIA H200, 580.178.04\n"
                                  "Configured in 3 s, 2 warnings\n")
        matrix = self.ask("matrix", "r")
        self.assertEqual(column(matrix), {"S :: t0": "PASS"})
        self.assertEqual([(d["name"], d["driver"]) for d in matrix["runs"]["a"]["devices"]],
                         [("NVIDIA H200", "580.178.04")])

    def test_one_use_of_a_type_is_not_the_type(self):
        skips = ["fp16 atomics are not supported", "no support for double precision denormals",
                 "atomics on fp64 are not available", "bfloat16 joint matrix needs a newer GPU",
                 "64-bit float atomics need cl_ext_float_atomics"]
        self.write("r/a/r.xml", junit(ok=None, **{f"t{i}": s for i, s in enumerate(skips)}))
        never = of_rule(self.ask("audit", "r"), "feature-never-exercised")
        self.assertEqual([finding["subject"] for finding in never], ["cl_ext_float_atomics"])


class Causes(Case):
    def stale(self, *words):
        names = [issue["name"] for issue in self.ask("diff", *words)["issues"] if issue["stale"]]
        self.assertEqual("no longer match" in self.run_litboard("diff", *words).stdout, bool(names))
        return names

    def owned_by_folder(self, tests):
        self.suite(dict.fromkeys(tests, "// RUN: true\n"), folder="repo/suite")
        self.write("repo/CODEOWNERS", "A/ @a\nB/ @b\n")
        return "--tests", "repo/suite"

    def test_an_issue_is_not_stale_while_its_lane_is_absent(self):
        self.write("litboard.ini", "[issue hot]\npattern = too hot\n")
        self.night(0, a=passing(2), b=passing(1, t1=("FAIL", "error: too hot")))
        self.night(1, a=passing(2))
        self.night(2, a=passing(2), b=passing(2))
        self.run_litboard("ingest", "nights")
        self.assertEqual([self.stale("--build", day(n)) for n in range(3)], [[], [], ["hot"]])

    def test_another_owners_issue_is_not_stale(self):
        self.write("litboard.ini", "[issue hot]\ntests = B/*\n[issue gone]\ntests = A/*\n")
        results = {"A/t.cpp": "PASS", "B/t.cpp": "FAIL"}
        self.night(0, a=results)
        self.assertEqual(self.stale("nights", *self.owned_by_folder(results), "--owner=a"),
                         ["gone"])

    def test_other_owners_passes_show_that_a_hang_stopped_nothing(self):
        good = {**{f"A/t{i}.cpp": "PASS" for i in range(5)}, "B/t.cpp": "PASS"}
        self.night(0, a=good)
        self.night(1, a={**good, "A/t1.cpp": "TIMEOUT",
                         **{f"A/t{i}.cpp": ("FAIL", "error: wrong") for i in (2, 3, 4)}})
        diff = self.ask("diff", "nights", *self.owned_by_folder(good), "--owner=a")
        self.assertEqual([f["follows"] for c in diff["causes"] for f in c["failures"]], [None] * 4)

    def test_triages_comment_fits_with_long_names_and_errors(self):
        words = "ant bee cat dog eel fox gnu hen".split()
        names = {f"{word}{i}/{'x*' * 1500}": word for word in words for i in range(6)}
        self.night(0, a={name: ("FAIL", f"error: old {'y*' * 450}") for name in names})
        self.run_litboard("ingest", "nights")
        self.write("pr/a/results.json",
                   lit_json({name: ("FAIL", f"error: {word}") for name, word in names.items()}))
        comment = self.run_litboard("triage", "pr", "--format", "markdown", status=1).stdout
        self.assertIn("48 new failures", comment)
        self.assertLess(len(comment), 65536)
        self.assertEqual({f["test"][5:] for f in self.ask("triage", "pr", status=1)["failures"]},
                         set(names))
