"""Runs the real program in a scratch folder, and writes the inputs that tests need."""
import collections
import datetime
import glob
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
SHARED = ROOT.parent / "shared" / "data"
LITBOARD = os.environ.get("LITBOARD", str(ROOT / "build" / "litboard"))
# LITBOARD_LIT names another lit's program, such as a newer one.
LIT = ([os.environ["LITBOARD_LIT"]] if "LITBOARD_LIT" in os.environ
       else ["/usr/bin/python3", max(glob.glob("/usr/lib/llvm-*/build/utils/lit/lit.py"))])

REQUIRES = "Test requires the following unavailable features: "
LIT_CFG = """import lit.formats
config.name = 'S'
config.suffixes = ['.cpp']
config.excludes = ['Inputs']
config.test_format = lit.formats.ShTest()
config.test_source_root = __file__[:-len('lit.cfg.py')]
config.test_exec_root = lit_config.params['work']
config.available_features.update(lit_config.params.get('features', '').split())
"""


def day(number):
    """Day 0 is a Monday."""
    return str(datetime.date(2026, 1, 5) + datetime.timedelta(number))


def lit_json(results):
    """From {name: code} or {name: (code, output)}."""
    entries = {name: (r, "") if isinstance(r, str) else r for name, r in results.items()}
    return json.dumps({"__version__": [19, 1, 7], "tests": [
        {"name": name if " :: " in name else f"S :: {name}", "code": code, "output": output,
         "elapsed": 1.0} for name, (code, output) in entries.items()]}, indent=1)


def passing(count, **others):
    return {**{f"t{i}": "PASS" for i in range(count)}, **others}


def column(matrix, lane=None):
    lane = lane or matrix["lanes"][0]
    return {t["name"]: t["results"][lane] for t in matrix["tests"] if lane in t["results"]}


def counts(matrix, lane=None):
    return dict(collections.Counter(column(matrix, lane).values()))


def of_rule(audit, rule):
    return [finding for finding in audit["findings"] if finding["rule"] == rule]


def named(findings):
    return sorted({name.split(" :: ", 1)[1] for finding in findings for name in finding["tests"]})


def without_times(answer):
    """Pruning drops test times, so it may leave a lane with too few to compare."""
    return {key: value for key, value in answer.items() if key != "untimed_lanes"}


def read_tsv(path):
    header, *rows = (line.split("\t") for line in path.read_text().split("\n") if line)
    return [dict(zip(header, row)) for row in rows]


class Case(unittest.TestCase):
    maxDiff = None
    repository = "."  # where git runs

    def setUp(self):
        self.dir = Path(tempfile.mkdtemp(prefix="litboard-"))
        self.addCleanup(shutil.rmtree, self.dir)
        self.environment = {k: v for k, v in os.environ.items()
                            if k != "LITBOARD_DB" and not k.startswith("GIT")}
        self.environment.update(GIT_CONFIG_GLOBAL=str(self.dir / "gitconfig"),
                                GIT_CONFIG_NOSYSTEM="1")

    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_litboard(self, *words, status=0, stdin=b"", **options):
        """`status` None accepts any of the contract's four."""
        done = subprocess.run([LITBOARD, *map(str, words)], cwd=self.dir, input=stdin,
                              capture_output=True, env=self.environment, **options)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        self.assertIn(done.returncode, range(4) if status is None else [status], done.stderr)
        return done

    def ask(self, *words, **options):
        return json.loads(self.run_litboard(*words, "--format", "json", **options).stdout)

    def refuse(self, *words, saying, **options):
        message = self.run_litboard(*words, status=2, **options).stderr
        self.assertRegex(message, saying)
        return message

    def sql(self, query, database="litboard.db"):
        with closing(sqlite3.connect(self.dir / database)) as connection, connection:
            return connection.execute(query).fetchall()

    def git(self, *words, folder=None, date=None):
        dates = {f"GIT_{who}_DATE": f"{date}T00:00:00Z" for who in ("AUTHOR", "COMMITTER") if date}
        return subprocess.run(
            ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", *words],
            cwd=self.dir / (folder or self.repository), env={**self.environment, **dates},
            check=True, capture_output=True, text=True).stdout.strip()

    def commit_all(self, subject="change", date=None):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", subject, date=date)
        return self.git("rev-parse", "HEAD")

    def night(self, number, folder="nights", features=None, **lanes):
        for lane, results in lanes.items():
            self.write(f"{folder}/{day(number)}/{lane}/results.json", lit_json(results))
        for lane, names in (features or {}).items():
            self.write(f"{folder}/{day(number)}/{lane}/features.txt", names)

    def suite(self, tests, folder="suite", config=""):
        self.write(f"{folder}/lit.cfg.py", LIT_CFG + config)
        for name, text in tests.items():
            self.write(f"{folder}/{name}", text)

    def lit(self, lane, features="", *flags, suite="suite"):
        """Runs real lit, and leaves its JSON, its log and the features in lanes/LANE."""
        folder = self.dir / "lanes" / lane
        folder.mkdir(parents=True, exist_ok=True)
        if features:
            (folder / "features.txt").write_text(features)
        with open(folder / "console.log", "w") as log:
            subprocess.run([*LIT, "-j1", "--order=lexical", *flags,
                            f"-Dwork={self.dir}/work", f"-Dfeatures={features}",
                            "-o", folder / "results.json", self.dir / suite],
                           stdout=log, stderr=log, cwd=self.dir)
        return {t["name"]: t for t in json.loads((folder / "results.json").read_text())["tests"]}
