"""The manual's examples run against the demo, and its links lead somewhere."""
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import LITBOARD, ROOT, Case

TESTED_ELSEWHERE = {"ci.md", "clickhouse.md", "library.md"}
PAGES = [ROOT / "README.md", ROOT / "tests/data/README.md",
         *(page for page in sorted(ROOT.glob("docs/*.md")) if page.name not in TESTED_ELSEWHERE)]
# Enough of the demo's history for the examples; all of it is slow under the sanitizers.
BUILDS = {"2026-12-20", "2026-12-23", "2026-12-24", "v1.0", "v1.1-rc2"}
PROGRAM = str(Path(LITBOARD).resolve())
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)

# A verdict or a finding (1, 3) is an answer; bad usage (2) and a crash are not.
PRELUDE = """set -euo pipefail
litboard() {
    local status=0
    "$PROGRAM" "$@" || status=$?
    case $status in 0 | 1 | 3) ;; *) echo "litboard $*: exit $status" | tee -a failed >&2 ;; esac
}
"""


def blocks(page, language):
    return [text for kind, text in FENCE.findall(page.read_text()) if kind == language]


def prose(page):
    return FENCE.sub("", page.read_text())


def anchors(page):
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", prose(page), re.M)}


class Examples(Case):
    @classmethod
    def setUpClass(cls):
        cls.demo = Path(tempfile.mkdtemp(prefix="litboard-"))
        cls.addClassCleanup(shutil.rmtree, cls.demo)
        subprocess.run(["tar", "-xJmf", ROOT / "examples/demo/results.tar.xz", "-C", cls.demo],
                       check=True)
        for line in (cls.demo / "results/builds.txt").read_text().splitlines():
            branch, build, date, revision = line.split()
            if build in BUILDS:
                subprocess.run([PROGRAM, "ingest", "lanes", "--tests", "suite", "--no-git",
                                "--db", cls.demo / "demo.db", "--branch", branch, "--build", build,
                                "--date", date, "--revision", revision],
                               cwd=cls.demo / "results" / build, check=True, capture_output=True)

    def prepare(self, folder):
        night = self.demo / "results/2026-12-24"
        shutil.copytree(night / "lanes", folder / "results")
        shutil.copytree(night / "suite", folder / "tests")
        shutil.copy(self.demo / "demo.db", folder / "litboard.db")
        shutil.copy(ROOT / "examples/demo/litboard.ini", folder)

    def test_commands_run_in_each_pages_order(self):
        environment = {**self.environment, "PROGRAM": PROGRAM}
        found = 0
        for number, page in enumerate(PAGES):
            folder = self.dir / str(number)
            self.prepare(folder)
            for script in blocks(page, "sh"):
                if not script.startswith("litboard "):
                    continue
                found += 1
                with self.subTest(page=page.name, script=script):
                    (folder / "failed").write_text("")
                    done = subprocess.run(["bash", "-c", PRELUDE + script], cwd=folder, input="",
                                          env=environment, capture_output=True, text=True)
                    self.assertEqual(done.returncode, 0, done.stderr)
                    self.assertEqual((folder / "failed").read_text(), "", done.stderr)
        self.assertGreater(found, 10)

    def test_queries_find_rows(self):
        self.prepare(self.dir)
        queries = blocks(ROOT / "docs/database.md", "sql")
        self.assertTrue(queries)
        for query in queries:
            with self.subTest(query=query):
                self.assertTrue(self.sql(query))

    def test_configs_load(self):
        self.prepare(self.dir)
        configs = [text for page in PAGES for text in blocks(page, "ini")]
        self.assertTrue(configs)
        for text in configs:
            with self.subTest(config=text):
                self.run_litboard("runs", "--config", self.write("example.ini", text))


class Text(Case):
    def test_links_resolve(self):
        links = [(page, link) for page in PAGES
                 for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))]
        self.assertTrue(links)
        for page, link in links:
            with self.subTest(page=page.name, link=link):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists())
                if anchor and target.suffix == ".md":
                    self.assertIn(anchor, anchors(target))

    def test_every_rule_has_a_section(self):
        declared = re.findall(r"lb_rule_(\w+)", (ROOT / "audit/rules/rules.h").read_text())
        rules = {name.replace("_", "-") for name in declared}
        self.assertTrue(rules)
        self.assertEqual(rules - anchors(ROOT / "docs/rules.md"), set())
