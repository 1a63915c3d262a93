"""Databases that releases wrote still open and give the same answers."""
import json
import shutil

from support import DATA, Case, lit_json

RELEASES = DATA / "released"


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


def load_tests(loader, tests, pattern):
    releases = sorted(path for path in RELEASES.iterdir() if path.is_dir())
    assert releases
    for release in releases:
        case = type(release.name, (Released, Case), {"release": release})
        tests.addTests(loader.loadTestsFromTestCase(case))
    return tests
