"""Databases that releases wrote still open and give the same answers."""
import json
import os
import shutil
import subprocess

from support import DATA, LITBOARD, Case, day, lit_json, named, of_rule

RELEASES = DATA / "released"
NOBODY = 65534
READERS = (["matrix"], ["audit"], ["diff"], ["ready"], ["runs"], ["why", "failing.cpp"], ["export"],
           ["whatif", "--minimal"], ["prune", "--keep", "1", "--dry-run"],
           ["trend", "-o", "trend.svg"], ["report", "-o", "site"])


def like(actual, expected):
    """`actual` without the keys that `expected` does not mention, since answers may gain keys."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: like(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(like, actual, expected))
    return actual


def objects_at(answer, path):
    found = [answer]
    for step in path.split():
        if step == "[]":
            found = [item for value in found for item in value]
        elif step == "*":
            found = [item for value in found for item in value.values()]
        else:
            found = [value[step] for value in found]
    return found


class Released:
    """The tests for one folder, `release`."""

    def setUp(self):
        super().setUp()
        shutil.copytree(self.release, self.dir, dirs_exist_ok=True)
        (self.dir / "released.db").rename(self.dir / "litboard.db")
        self.expected = json.loads((self.dir / "expected.json").read_bytes())
        self.contract = json.loads((self.dir / "contract.json").read_bytes())

    def check_answers(self):
        for case in self.expected["answers"]:
            with self.subTest(case["ask"]):
                answer = self.ask(*case["ask"], status=case.get("status", 0))
                self.assertEqual(like(answer, case.get("is", {})), case.get("is", {}))
                for key, items in case.get("has", {}).items():
                    for item in items:
                        self.assertIn(item, [like(other, item) for other in answer[key]])

    def test_answers_are_the_same(self):
        self.check_answers()

    def test_its_export_gives_them_too(self):
        (self.dir / "litboard.db").unlink()
        self.run_litboard("ingest", "export.jsonl")
        self.check_answers()

    def test_logs_and_revisions_are_kept(self):
        for case in self.expected["texts"]:
            with self.subTest(case["ask"]):
                self.assertIn(case["says"], self.run_litboard(*case["ask"]).stdout)

    def test_json_keys_remain(self):
        for command, paths in self.contract["keys"].items():
            answer = self.ask(*command.split(), status=None)
            for path, keys in paths.items():
                with self.subTest(command, path=path):
                    objects = objects_at(answer, path)
                    self.assertTrue(objects)
                    self.assertEqual({key for o in objects for key in keys if key not in o}, set())

    def test_views_remain_once_it_is_written_to(self):
        # A write migrates the file, so the views below are today's.
        self.write("new.json", lit_json({"new.cpp": "PASS"}))
        self.run_litboard("ingest", "new.json", "--branch", "new", "--build", "new")
        self.assertEqual(self.sql("SELECT test FROM results WHERE branch = 'new'"),
                         [("S :: new.cpp",)])
        self.run_litboard("prune", "--branch", "new", "--build", "new", "--lane", "new")
        for view, columns in self.contract["views"].items():
            names = [row[1] for row in self.sql(f"PRAGMA table_info({view})")]
            self.assertEqual(names[:len(columns)], columns)
        for query, rows in self.expected["queries"].items():
            with self.subTest(query):
                self.assertEqual(list(map(list, self.sql(query))), rows)
        self.check_answers()

    def test_the_site_is_written_and_the_file_left_alone(self):
        self.run_litboard("report", "-o", "site")
        self.assertTrue((self.dir / "site" / "index.html").is_file())
        self.assertEqual((self.dir / "litboard.db").read_bytes(),
                         (self.release / "released.db").read_bytes())


class PrunedByVersion1(Case):
    """Nights 0 to 3 were pruned, and 4 and 5 are whole. The expected values are from `nights/`."""
    release = RELEASES / "v1" / "pruned"

    def setUp(self):
        super().setUp()
        self.original = (self.release / "released.db").read_bytes()

    def check_remembered(self):
        gates = {gate["name"]: named([gate]) for gate in self.ask("ready", status=1)["gates"]}
        self.assertEqual(gates["silenced-failures"], ["silenced.cpp"])
        self.assertEqual(gates["max-lost-tests"], ["deleted.cpp", "fp64.cpp", "hollow.cpp"])
        self.assertEqual(named(of_rule(self.ask("audit"), "silenced-failure")), ["silenced.cpp"])
        self.assertEqual(self.ask("why", "aspect-fp64")["last_exercised"]["cpu"]["build"], day(1))
        lanes = self.ask("why", "ok.cpp")["lanes"]
        self.assertEqual(lanes["gpu"]["last_executed"]["build"], day(1))
        lanes = self.ask("why", "failing.cpp")["lanes"]
        self.assertEqual(lanes["cpu"]["last_good"]["build"], day(0))

    def builds(self):
        return [run["build"] for run in self.ask("runs")["runs"]]

    def test_the_database_remembers(self):
        self.write("litboard.db", self.original)
        self.check_remembered()
        self.assertEqual(self.builds(), [day(4), day(5)])

    def test_its_export_remembers(self):
        self.run_litboard("ingest", self.release / "export.jsonl")
        self.check_remembered()
        self.assertEqual(self.builds(), [day(4), day(5)])

    def test_todays_export_of_it_remembers(self):
        self.write("old.db", self.original)
        rows = self.run_litboard("export", "--db", "old.db").stdout
        self.run_litboard("ingest", "-", stdin=rows.encode())
        self.check_remembered()

    def test_a_writer_upgrades_it(self):
        self.write("litboard.db", self.original)
        self.assertEqual(self.sql("PRAGMA user_version"), [(1,)])
        self.run_litboard("prune", "--keep", 1)
        self.assertEqual(self.sql("PRAGMA user_version"), [(2,)])
        self.assertEqual(self.sql("SELECT DISTINCT build FROM results"), [(day(5),)])
        self.check_remembered()

    def test_its_export_does_not_overwrite_what_a_later_prune_kept(self):
        self.run_litboard("ingest", self.release / "nights")
        self.run_litboard("prune", "--keep", 2)
        before = self.run_litboard("export").stdout
        self.run_litboard("ingest", self.release / "export.jsonl")
        self.assertEqual(self.run_litboard("export").stdout, before)

    def test_a_damaged_memory_is_refused(self):
        rows = (self.release / "export.jsonl").read_text()
        self.write("bad.jsonl", rows.replace('"S :: silenced.cpp","status":"FAIL"',
                                             '"S :: silenced.cpp","status":"FIAL"'))
        self.refuse("ingest", "bad.jsonl",
                    saying=r"bad.jsonl: line \d+: a 'memory' row has no valid 'status'")

    def test_readers_leave_it_alone(self):
        database = self.write("litboard.db", self.original)
        for words in READERS:
            with self.subTest(words):
                self.run_litboard(*words, status=int(words == ["ready"]))
                self.assertEqual(database.read_bytes(), self.original)

    def test_it_is_read_where_nothing_can_be_written(self):
        database = self.write("locked/litboard.db", self.original)
        database.chmod(0o444)
        database.parent.chmod(0o555)
        self.addCleanup(database.parent.chmod, 0o755)
        # Root may write anywhere, and another user may not reach the build's folder.
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        self.dir.chmod(0o777)
        program = shutil.copy(LITBOARD, self.dir)

        def run(*words):
            return subprocess.run([program, *words, "--db", database], cwd=self.dir, text=True,
                                  env=self.environment, capture_output=True, **user)

        for words in READERS:
            with self.subTest(words):
                done = run(*words)
                self.assertEqual((done.returncode, "error" in done.stderr.lower()),
                                 (int(words == ["ready"]), False), done.stderr)
        self.assertIn("silenced.cpp on cpu: FAIL in " + day(2), run("ready").stdout)
        self.assertRegex(run("prune", "--keep", "1").stderr, "litboard.db: .*read-?only")
        self.assertEqual(database.read_bytes(), self.original)


def load_tests(loader, tests, pattern):
    releases = sorted(path for path in RELEASES.iterdir() if path.is_dir())
    assert releases
    for release in releases:
        case = type(release.name, (Released, Case), {"release": release})
        tests.addTests(loader.loadTestsFromTestCase(case))
    return tests
