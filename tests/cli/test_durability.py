"""Killed, racing and starved writers lose nothing, and never leave half a file."""
import os
import random
import resource
import shutil
import subprocess
import time

from support import DATA, LITBOARD, Case, day, lit_json, passing

SIZE = 1500
OLD_RESULTS = "SELECT * FROM results WHERE branch <> 'new' ORDER BY branch, build, lane, test"
PER_RUN = "SELECT lane, count(*), sum(status = 'FAIL') FROM results GROUP BY build, lane"


class Durability(Case):
    def setUp(self):
        super().setUp()
        self.write("r.json", lit_json(passing(SIZE, t7=("FAIL", "error: seven\nand more"))))

    def start(self, *words):
        return subprocess.Popen([LITBOARD, *words], cwd=self.dir, env=self.environment,
                                stderr=subprocess.PIPE, text=True)

    def assert_whole(self, least, most):
        listed = self.ask("runs")["runs"]
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        rows = self.sql(PER_RUN)
        self.assertEqual({row[1:] for row in rows}, {(SIZE, 1)})
        self.assertEqual([run["tests"] for run in listed], [SIZE] * len(rows))
        self.assertTrue(least <= len(rows) <= most)

    def test_writers_killed_at_200_moments(self):
        self.run_litboard("ingest", "r.json", "--lane", "first", "--db", "before.db")
        rng, journal, interrupted = random.Random(1), self.dir / "litboard.db-journal", 0
        span = 0.05
        for moment in range(200):
            journal.unlink(missing_ok=True)
            shutil.copy(self.dir / "before.db", self.dir / "litboard.db")
            with self.start("ingest", "r.json", "--lane", "second") as writer:
                # Half of the moments fall anywhere, and half once the writer has begun to write.
                began = time.monotonic()
                while moment % 2 and not journal.exists() and writer.poll() is None:
                    pass
                span = time.monotonic() - began if moment % 2 else span
                time.sleep(rng.uniform(0, 0.4 if moment % 2 else 1.5) * span)
                writer.kill()
            interrupted += journal.exists()
            self.assert_whole(1, 2)
        self.assertGreater(interrupted, 0)

    def test_twelve_writers_race_for_a_new_database_while_reports_read(self):
        for night in range(3):
            writers = [self.start("ingest", "r.json", "--lane", f"l{i}", "--build", day(night))
                       for i in range(12)]
            readers = [self.start("report", "-o", "site") for _ in range(2 if night else 0)]
            for process in writers + readers:
                message = process.communicate()[1]
                self.assertEqual(process.returncode, 0, message)
            self.assert_whole(12 * night + 12, 12 * night + 12)

    def released_copy(self):
        """Puts a database of format version 1 in place, and returns its results."""
        (self.dir / "litboard.db-journal").unlink(missing_ok=True)
        shutil.copy(DATA / "released/v1/released.db", self.dir / "litboard.db")
        return self.sql(OLD_RESULTS)

    def test_writers_killed_while_they_migrate(self):
        rng, journal, interrupted = random.Random(1), self.dir / "litboard.db-journal", 0
        for _ in range(30):
            before = self.released_copy()
            with self.start("ingest", "r.json", "--lane", "new", "--branch", "new") as writer:
                while not journal.exists() and writer.poll() is None:
                    pass
                time.sleep(rng.uniform(0, 0.02))
                writer.kill()
            interrupted += journal.exists()
            self.run_litboard("runs")
            self.assertEqual(self.sql(OLD_RESULTS), before)
            self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        self.assertGreater(interrupted, 0)

    def test_writers_race_to_migrate_while_reports_read(self):
        before = self.released_copy()
        for process in [self.start(*words) for i in range(6) for words in (
                ("ingest", "r.json", "--lane", f"l{i}", "--branch", "new", "--build", day(0)),
                ("report", "-o", "site"))]:
            message = process.communicate()[1]
            self.assertEqual(process.returncode, 0, message)
        self.assertEqual(self.sql(OLD_RESULTS), before)
        self.assertEqual(self.sql("SELECT tests FROM runs WHERE branch = 'new'"), [(SIZE,)] * 6)

    def test_a_full_disk(self):
        self.run_litboard("ingest", "r.json", "--lane", "first")
        size = (self.dir / "litboard.db").stat().st_size
        for room in 0, 5000, size // 2, size, size + 4096:
            self.refuse("ingest", "r.json", "--lane", "second", saying="litboard.db: ",
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
            self.assert_whole(1, 1)

    def test_a_read_only_folder(self):
        self.run_litboard("ingest", "r.json", "--lane", "first")
        shutil.copy(LITBOARD, self.dir)
        self.dir.chmod(0o555)
        self.addCleanup(self.dir.chmod, 0o755)
        self.environment.pop("LSAN_OPTIONS", None)
        self.environment["ASAN_OPTIONS"] = "detect_leaks=0"
        options = {"executable": self.dir / "litboard", "user": 65534 if os.getuid() == 0 else None}
        self.refuse("ingest", "r.json", "--lane", "second", saying="readonly", **options)
        self.assertEqual(self.ask("matrix", **options)["lanes"], ["first"])
