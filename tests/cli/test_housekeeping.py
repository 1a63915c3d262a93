"""Pruning with little room, idle branches, stalled readers, stray files and CI commands."""
import json
import subprocess
import unittest

from support import LITBOARD, Case, day, lit_json, passing, without_times


class Space(Case):
    def test_prune_on_a_nearly_full_disk(self):
        if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
            raise unittest.SkipTest("a private small disk needs unshare")
        for night in range(20):
            self.night(night, a={f"t{i}": ("FAIL", f"error: night {night}, {i}")
                                 for i in range(1000)})
        self.run_litboard("ingest", "nights")
        for night in range(3):
            self.run_litboard("ingest", f"nights/{day(night)}", "--branch", "topic")
        expected, size = without_times(self.ask("diff")), (self.dir / "litboard.db").stat().st_size
        done = subprocess.run(
            ["unshare", "-rm", "sh", "-ec",
             f"mkdir m; mount -t tmpfs -o size={size * 115 // 100} none m; cp litboard.db m; "
             '"$0" prune --keep 2 --db m/litboard.db --format json; cp m/litboard.db .', LITBOARD],
            cwd=self.dir, env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        answer = json.loads(done.stdout)
        self.assertEqual((len(answer["runs"]), answer["branches"]), (19, []))
        self.assertEqual(self.sql("SELECT build FROM runs ORDER BY 1"),
                         [(day(night),) for night in (1, 2, 18, 19)])
        self.assertLess((self.dir / "litboard.db").stat().st_size, size)
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(without_times(self.ask("diff")), expected)

    def test_prune_gives_back_what_a_killed_prune_left(self):
        self.night(0, a=passing(3))
        self.run_litboard("ingest", "nights")
        self.sql("INSERT INTO blob (digest, body) VALUES ('orphan', zeroblob(1000000))")
        self.assertEqual(self.ask("prune", "--keep", 1)["runs"], [])
        self.assertLess((self.dir / "litboard.db").stat().st_size, 1000000)

    def test_usual_lasting_branches_are_never_idle(self):
        self.write("r/a/results.json", lit_json(passing(3)))
        self.write("litboard.ini", "[prune]\nkeep = v*\n")
        for branch, night in ("master", 0), ("release/1", 0), ("pr/1", 0), ("pr/2", 40):
            self.run_litboard("ingest", "r", "--branch", branch, "--build", day(night))
        self.assertEqual(self.ask("prune", "--idle-branches", "30d")["branches"], ["pr/1"])

    def test_idle_branches_go_whole(self):
        self.write("r/a/results.json", lit_json(passing(3)))
        self.write("litboard.ini", "[prune]\nkeep = v*\nkeep-branches = release/*\n")
        for branch, build, night in (("main", "m", 0), ("pr/1", "a", 0), ("pr/1", "b", 9),
                                     ("pr/2", "a", 0), ("pr/2", "b", 10), ("release/1", "a", 0),
                                     ("tagged", "v1", 0), ("topic", "a", 0), ("pr/3", "a", 40)):
            self.run_litboard("ingest", "r", "--branch", branch, "--build", build,
                              "--date", day(night))
        self.run_litboard("prune", "--keep", 1, "--branch", "pr/1")
        idle = "prune", "--idle-branches", "30d"
        self.assertEqual(self.ask(*idle, "--dry-run")["branches"], ["pr/1", "topic"])
        self.assertEqual(self.ask(*idle, "--branch", "pr/*")["branches"], ["pr/1"])
        self.assertEqual(self.sql("SELECT branch, count(*) FROM build GROUP BY 1"), [
            ("main", 1), ("pr/2", 2), ("pr/3", 1), ("release/1", 1), ("tagged", 1), ("topic", 1)])


class Outputs(Case):
    def test_a_stalled_reader_holds_no_lock(self):
        self.night(0, a=passing(4000))
        self.run_litboard("ingest", "nights")
        for words in ["export"], ["matrix", "--all"]:
            whole = self.run_litboard(*words).stdout
            with subprocess.Popen([LITBOARD, *words], cwd=self.dir, env=self.environment,
                                  stdout=subprocess.PIPE, bufsize=0) as stalled:
                first = stalled.stdout.read(1)
                self.assertEqual(self.sql("BEGIN EXCLUSIVE"), [])
                self.assertEqual((first + stalled.stdout.read()).decode(), whole)

    def test_what_a_killed_run_staged_is_cleared(self):
        self.night(0, a=passing(2))
        self.run_litboard("ingest", "nights")
        for command, name in ("report", "one.html"), ("trend", "chart.svg"):
            self.write(f"out/{name}.litboard-new", "half")
            self.run_litboard(command, "-o", f"out/{name}",
                              *["--single-file"] * (command == "report"))
        self.write("out/site/.litboard-files.litboard-new", "half")
        self.run_litboard("report", "nights", "-o", "out/site")
        self.assertEqual(list(self.dir.rglob("*.litboard-new")), [])

    def test_text_gives_a_ci_runner_no_command(self):
        output = "::error::a\n \u00a0::stop-commands::b\nx ##[error]c ##vso[d\n\x1b]0;e"
        self.night(0, a={"::error::suite :: t": ("FAIL", output), "u": "PASS"})
        for words in (["why", "::error::suite :: t", "nights", "--all"], ["matrix", "nights"],
                      ["diff", "nights"], ["matrix", "nights", "--format", "csv"]):
            text = self.run_litboard(*words).stdout
            self.assertIn("::error::suite", text)
            self.assertNotRegex(text, r"(?m)^\s*::|##(vso)?\[|\x1b")

    def test_a_long_matrix_is_whole_in_every_format(self):
        results = passing(9000, t8999="FAIL")
        self.night(0, a=results)
        names = sorted(f"S :: {name}" for name in results)
        text = self.run_litboard("matrix", "nights", "--format", "json").stdout
        self.assertEqual([test["name"] for test in json.loads(text)["tests"]], names)
        self.assertEqual(text, json.dumps(json.loads(text), indent=2) + "\n")
        self.night(0, a=results, b=results, c=results, d=results, e=results, f=results)
        for form, row in (("csv", "{},PASS"), ("markdown", "| {} | PASS"),
                          ("text", "  {:10}  PASS")):
            lines = self.run_litboard("matrix", "nights", "--all", "--format", form).stdout
            found = [line for line in lines.splitlines() if "S :: t" in line and "FAIL" not in line]
            self.assertEqual(len(found), 8999)
            self.assertTrue(all(line.startswith(row.format(name)) for line, name
                                in zip(found, (name for name in names if name != "S :: t8999"))))
