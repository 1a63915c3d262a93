import json
import random
import subprocess

from support import DATA, LITBOARD, REQUIRES, ROOT, Case, day, named, of_rule, passing

QUESTIONS = (["matrix"], ["audit"], ["diff"], ["ready"], ["runs"], ["why", "shuffle"],
             ["why", "fp64"], ["ready", "--branch", "release", "--against", "v1.0"])


class PruneAndExport(Case):
    def history(self):
        for night in range(10):
            double = "PASS" if night < 2 else ("UNSUPPORTED", REQUIRES + "aspect-fp64")
            noise = random.Random(night).randbytes(9000).hex()
            self.night(night, a=passing(500, d=double, f=("FAIL", f"error: x\n{noise}"),
                                        s="FAIL" if night < 2 else "UNSUPPORTED"))
        self.run_litboard("ingest", "nights")

    def builds(self):
        return [run["build"] for run in self.ask("runs")["runs"]]

    def size(self):
        return (self.dir / "litboard.db").stat().st_size

    def test_by_count_and_age_sparing_named_builds(self):
        self.history()
        before = (self.dir / "litboard.db").read_bytes()
        self.assertEqual(len(self.ask("prune", "--keep", 3, "--dry-run")["runs"]), 7)
        self.assertEqual((self.dir / "litboard.db").read_bytes(), before)
        self.write("litboard.ini", f"[prune]\nkeep = {day(0)}\n")
        self.run_litboard("prune", "--older-than", "4d")
        self.assertEqual(self.builds(), [day(n) for n in (0, 5, 6, 7, 8, 9)])
        self.assertLess(self.size(), len(before))
        self.assertEqual(self.ask("why", "S :: d")["lanes"]["a"]["last_executed"]["build"], day(1))

    def test_removing_a_revived_run_keeps_its_checkpoint(self):
        self.history()
        self.run_litboard("prune", "--keep", 2)
        self.run_litboard("ingest", f"nights/{day(7)}")
        self.run_litboard("prune", "--build", day(7))
        self.assertEqual(self.builds(), [day(8), day(9)])
        self.assertEqual(named(of_rule(self.ask("audit"), "silenced-failure")), ["s"])
        self.assertIn("8 pruned runs", self.run_litboard("prune", "--lane", "a").stdout)

    def test_a_late_lane_does_not_make_a_pruned_build_ready(self):
        for night in range(4):
            self.night(night, a=passing(2))
        self.run_litboard("ingest", "nights")
        self.run_litboard("prune", "--keep", 1)
        self.run_litboard("ingest", f"nights/{day(1)}/a/results.json", "--lane", "late",
                          "--build", day(1))
        self.assertIn("a: its results have been pruned",
                      self.run_litboard("ready", "--build", day(1), status=3).stdout)

    def test_logs_go_sooner_than_results(self):
        self.history()
        before = self.size()
        self.run_litboard("prune", "--logs-older-than", "1d")
        self.assertEqual(len(self.builds()), 10)
        self.assertLess(self.size(), before - 8 * 8000)
        old, new = (self.ask("why", "S :: f", "--build", day(n))["lanes"]["a"] for n in (7, 8))
        self.assertEqual((old["output"], old["reason"], new["output"][:8]),
                         (None, "error: x", "error: x"))

    def test_pruning_turns_nothing_into_never_even_after_an_export(self):
        self.history()
        self.run_litboard("prune", "--keep", 2)
        self.run_litboard("ingest", "-", "--db", "copy.db",
                          stdin=self.run_litboard("export").stdout.encode())
        for database in "litboard.db", "copy.db":
            self.assertEqual(self.ask("why", "fp64", "--db",
                                      database)["last_exercised"]["a"]["build"],
                             day(1))
            audit = self.ask("audit", "--db", database)
            self.assertEqual(named(of_rule(audit, "silenced-failure")), ["s"])

    def test_one_wrong_run_or_lane(self):
        self.night(0, a=passing(1), typo=passing(1))
        self.night(1, a=passing(1, t0="FAIL"))
        self.run_litboard("ingest", "nights")
        self.refuse("prune", saying="give either")
        self.refuse("prune", "--lane", "none", saying="no stored run")
        self.run_litboard("prune", "--lane", "typo")
        self.run_litboard("prune", "--build", day(1), "--lane", "a")
        self.assertEqual((self.builds(), self.ask("audit")["findings"]), ([day(0)], []))

    def answers(self, database):
        return [self.ask(*words, "--db", database, status=None) for words in QUESTIONS]

    def test_an_export_reads_back_whole_in_any_order(self):
        subprocess.run([ROOT / "examples/demo/run", LITBOARD, self.dir], check=True,
                       capture_output=True)
        self.run_litboard("ingest", *DATA.glob("codes/lit22/default.*"), "--lane", "../odd",
                          "--db", "demo.db", "--build", "2026-12-24")
        rows = self.run_litboard("export", "--db", "demo.db").stdout.split("\n")
        random.Random(1).shuffle(rows)
        self.run_litboard("ingest", "-", "--db", "stream.db", stdin="\n".join(rows).encode())
        self.run_litboard("export", "--db", "demo.db", "-o", "history")
        for database in "files.db", "stream.db":
            self.run_litboard("ingest", "history", "--db", database)
            self.assertEqual(self.answers(database), self.answers("demo.db"))
        self.assertEqual(len(list(self.dir.glob("history/*/*/*.jsonl"))),
                         len(self.ask("runs", "--db", "demo.db")["runs"]))

    def test_shards_from_two_machines_merge_and_a_cut_export_is_refused(self):
        for shard in 1, 2:
            self.run_litboard("ingest", DATA / f"codes/lit22/shard{shard}.json", "--lane", "a",
                              "--db", f"{shard}.db")
            rows = self.run_litboard("export", "--db", f"{shard}.db").stdout.encode()
            self.run_litboard("ingest", "-", stdin=rows)
        self.assertEqual(len(self.ask("matrix")["tests"]), 47)
        self.refuse("ingest", "-", "--db", "cut.db", saying="missing",
                    stdin=b"\n".join(rows.split(b"\n")[:9]))


class PrunedRows(Case):
    def setUp(self):
        super().setUp()
        for night in range(5):
            moved = {"new/m.cpp" if night else "old/m.cpp": "PASS"}
            self.night(night, a=passing(2, s="FAIL" if night < 2 else "UNSUPPORTED", **moved))
        self.run_litboard("ingest", "nights")

    def export_keeping(self, count):
        self.run_litboard("prune", "--keep", count)
        return self.run_litboard("export").stdout

    def check_remembered(self, database):
        audit = self.ask("audit", "--db", database)
        self.assertEqual(named(of_rule(audit, "silenced-failure")), ["s"])
        self.assertEqual(self.ask("why", "new/m.cpp", "--db", database)["former_names"],
                         ["S :: old/m.cpp"])

    def test_exports_of_different_days_are_read_together(self):
        first, second = self.export_keeping(2), self.export_keeping(1)
        for database, rows in ("a.db", first + second), ("b.db", second + first):
            self.run_litboard("ingest", "-", "--db", database, stdin=rows.encode())
            self.check_remembered(database)

    def test_a_folder_keeps_the_whole_runs_that_were_exported_to_it(self):
        self.run_litboard("export", "-o", "archive")
        self.run_litboard("prune", "--keep", 1)
        self.run_litboard("export", "-o", "archive")
        self.run_litboard("ingest", "archive", "--db", "copy.db")
        self.assertEqual(self.sql("SELECT count(*) FROM results", "copy.db"), [(5 * 4,)])
        self.check_remembered("copy.db")

    def test_a_missing_row_is_noticed(self):
        rows = self.export_keeping(2).splitlines(keepends=True)
        for kind in "pruned", "kept", "record", "move":
            with self.subTest(kind):
                last = [row for row in rows if json.loads(row)["kind"] == kind][-1]
                self.write("cut.jsonl", "".join(row for row in rows if row != last))
                self.refuse("ingest", "cut.jsonl", "--db", f"{kind}.db",
                            saying=f"cut.jsonl: rows of lane 'a' in the pruned build '{day(2)}'")

    def test_a_damaged_row_is_named(self):
        lines = self.export_keeping(2).splitlines()
        for kind, change, detail, saying in (
                ("pruned", {"detail": "{"}, None, "not a JSON object"),
                ("pruned", {}, {"counts": {"PAS": 1}}, "no valid 'counts'"),
                ("pruned", {}, {"executed": -1}, "no valid 'executed'"),
                ("pruned", {}, {"ran_as": "fast"}, "no valid 'ran_as'"),
                ("kept", {"status": "PAS"}, None, "no valid 'status'"),
                ("kept", {"test": ""}, None, "no valid 'test'"),
                ("kept", {"lane": ""}, None, "no valid 'lane'"),
                ("record", {"detail": "[]"}, None, "not a JSON object"),
                ("record", {}, {"proof": 15}, "no valid 'proof'"),
                ("record", {}, {"proof": 0}, "no valid 'proof'"),
                ("record", {}, {"lost": 3}, "no valid 'lost'"),
                ("move", {}, {"from": None}, "no valid 'from'")):
            with self.subTest(kind=kind, change=change, detail=detail):
                rows = list(map(json.loads, lines))
                at = max(i for i, row in enumerate(rows) if row["kind"] == kind)
                rows[at].update(change)
                if detail:
                    rows[at]["detail"] = json.dumps({**json.loads(rows[at]["detail"]), **detail})
                self.write("bad.jsonl", "\n".join(map(json.dumps, rows)))
                self.refuse("ingest", "bad.jsonl", "--db", "bad.db",
                            saying=f"bad.jsonl: line {at + 1}: .*'{kind}' row .*{saying}")
