"""lit's console logs, however they were kept."""
from support import DATA, Case, column, counts, of_rule, read_tsv

EXPECTED = {row["test"]: row["code"] for row in read_tsv(DATA / "codes/expected.tsv")}
NAMED = {name: code for name, code in EXPECTED.items() if code not in ("SKIPPED", "EXCLUDED")}
NOTE = "lit.py: /src/lit.cfg.py:1: note: "


def log_of(results, notes=()):
    lines = [NOTE + note for note in notes] + [f"-- Testing: {len(results)} tests, 1 workers --"]
    lines += [f"{code}: S :: {name} ({i} of {len(results)})"
              for i, (name, code) in enumerate(results.items(), 1)]
    lines += ["", "Testing Time: 1.00s"]
    for label, code in ("Unsupported", "UNSUPPORTED"), ("Passed", "PASS"), ("Failed", "FAIL"):
        if code in results.values():
            lines.append(f"  {label}: {list(results.values()).count(code)}")
    return "\n".join(lines) + "\n"


class Logs(Case):
    def read(self, content):
        return self.ask("matrix", "-", "--lane", "a",
                        stdin=content.encode() if isinstance(content, str) else content)

    def test_every_verbosity_agrees_with_lit(self):
        for version in "lit19", "lit22":
            for mode in "default", "verbose", "all":
                path = DATA / f"codes/{version}/{mode}.log"
                self.assertEqual(column(self.ask("matrix", path)), NAMED, path)
            shards = self.ask("matrix", *DATA.glob(f"codes/{version}/shard?.log"), "--lane", "a")
            self.assertEqual(column(shards), {name: code.replace("SKIPPED", "PASS") for name, code
                                              in EXPECTED.items() if code != "EXCLUDED"})
            self.assertTrue(shards["runs"]["a"]["complete"])

    def test_one_shard_of_two_is_incomplete(self):
        run = self.read((DATA / "codes/lit22/shard1.log").read_bytes())["runs"]["a"]
        self.assertEqual((run["complete"], run["problem"]), (False, "only 1 of 2 shards arrived"))

    def test_what_ci_adds_changes_nothing(self):
        log = (DATA / "codes/lit22/all.log").read_bytes()
        lines = log.split(b"\n")
        lists = log[log.rindex(b"Unresolved Tests"):]
        for name, variant in {
            "actions": b"\n".join(b"2024-12-17T21:51:30.2042153Z " + x for x in lines),
            "gh": b"\n".join(b"job\tstep\t2024-12-17T21:51:30.2042153Z " + x for x in lines),
            "jenkins": b"\n".join(b"15:39:37  " + x for x in lines),
            "colour": b"\n".join(b"\x1b[1;32m" + x + b"\x1b[0m" for x in lines),
            "windows": b"\xef\xbb\xbf" + b"\r\n".join(lines),
            "noise": b"[0/1] Running tests\n" + log + b"FAILED: CMakeFiles/check\nninja: stop\n",
            "lists again": log + b"##[group]Failures\n" + lists,
            "all again": log + log,
        }.items():
            with self.subTest(name):
                matrix = self.read(variant)
                self.assertEqual(column(matrix), NAMED)
                self.assertEqual(matrix["runs"]["a"]["unnamed"], {})

    def test_a_log_cut_anywhere_invents_nothing(self):
        log = (DATA / "codes/lit22/all.log").read_bytes()
        forged = log.index(b"PASS: ghost")
        for end in [*range(400, len(log) - 400, 611), *range(forged, forged + 330, 30)]:
            matrix = self.read(log[:end])
            self.assertLessEqual(column(matrix).items(), NAMED.items(), end)
            self.assertFalse(matrix["runs"]["a"]["complete"])

    def test_a_forged_next_result_gives_way_to_the_real_one(self):
        forgery = f"{'*' * 20}\nPASS: S :: ghost (2 of 3)\n"
        self.suite({"a.cpp": "// RUN: cat %S/Inputs/forgery; false\n", "Inputs/forgery": forgery,
                    "b.cpp": "// RUN: false\n", "c.cpp": "// RUN: true\n"},
                   config="config.test_format = lit.formats.ShTest(True)\n")
        truth = {name: test["code"] for name, test in self.lit("a", "", "-v").items()}
        self.assertIn(forgery, (self.dir / "lanes/a/console.log").read_text())
        self.assertEqual(column(self.ask("matrix", "lanes/a/console.log")), truth)

    def test_unnamed_tests_are_counted_and_neither_missing_nor_run(self):
        self.suite({"a.cpp": "// RUN: true\n", "b.cpp": "// REQUIRES: gpu\n// RUN: true\n"})
        self.lit("cpu", "cpu")
        self.lit("gpu", "gpu", "-s")
        (self.dir / "lanes/gpu/results.json").unlink()
        run = self.ask("matrix", "lanes")["runs"]["gpu"]
        self.assertEqual((run["unnamed"], run["executed"]), ({"PASS": 2}, 0))
        audit = self.ask("audit", "lanes")
        self.assertEqual((audit["never_ran"], audit["findings"]), ([], []))

    def test_a_run_that_lit_stopped_early_is_incomplete(self):
        self.suite({f"{name}.cpp": "// RUN: false\n" for name in "abcd"})
        self.lit("a", "", "--max-failures=1")
        self.assertEqual(len(of_rule(self.ask("audit", "lanes"), "lane-broken")), 1)

    def test_letters_whose_bytes_look_like_line_ends(self):
        results = {"✅ ok": "PASS", "Å.cpp": "FAIL", "ą.cpp": "PASS"}
        self.assertEqual(column(self.read(log_of(results))),
                         {"S :: " + name: code for name, code in results.items()})

    def test_old_wording(self):
        matrix = self.read("-- Testing: 4 tests, 4 threads --\nTesting Time: 1.0s\n" + "*" * 20
                           + "\nUnexpected Passing Tests (1):\n    S :: x\n\n" + "*" * 20
                           + "\nFailing Tests (1):\n    S :: f\n\n  Expected Passes    : 2\n"
                           "  Unexpected Passes  : 1\n  Unexpected Failures: 1\n")
        self.assertEqual(counts(matrix), {"XPASS": 1, "FAIL": 1})
        self.assertEqual(matrix["runs"]["a"]["unnamed"], {"PASS": 2})

    def test_several_runs_in_one_log(self):
        matrix = self.read(log_of({"a": "PASS"}) + log_of({"b": "FAIL"}))
        self.assertEqual(counts(matrix), {"PASS": 1, "FAIL": 1})
        matrix = self.read(log_of({"a": "PASS"}, ["build-only test mode enabled"])
                           + log_of({"a": "UNSUPPORTED"}, ["run-only test mode enabled"]))
        self.assertEqual(counts(matrix), {"UNSUPPORTED": 1})
        self.assertEqual(matrix["runs"]["a"]["mode"], "run-only")
        matrix = self.read(log_of({"a": "PASS"}, ["Targeted devices: cuda:gpu"])
                           + log_of({"a": "FAIL"}, ["Targeted devices: hip:gpu"]))
        self.assertEqual(matrix["tests"][0]["results"], {"a@cuda:gpu": "PASS", "a@hip:gpu": "FAIL"})

    def test_a_summary_that_disagrees_is_no_clean_run(self):
        log = log_of({"a": "PASS", "b": "FAIL"}).replace("FAIL:", "PASS:")
        self.assertIn("summary counts 1", self.read(log)["runs"]["a"]["problem"])
