"""Runs examples/clickhouse on two real shards, which listen on loopback only."""
import json
import socket
import subprocess
import tarfile
import tempfile
import time
import unittest
from contextlib import ExitStack
from pathlib import Path

from support import DATA, LITBOARD, REQUIRES, ROOT, SHARED, Case, day, lit_json, passing, read_tsv

EXAMPLE = ROOT / "examples/clickhouse"
LOOPBACK = "127.0.0.1"
CONFIG = """<yandex>
    <logger><level>warning</level><console>1</console></logger>
    <listen_host>{host}</listen_host>
    <tcp_port>{port}</tcp_port>
    <path>{folder}/data/</path>
    <mark_cache_size>5368709120</mark_cache_size>
    <users_config>users.xml</users_config>
</yandex>"""
USERS = f"""<yandex>
    <profiles><default/></profiles>
    <quotas><default/></quotas>
    <users><default>
        <password/><profile>default</profile><quota>default</quota>
        <networks><ip>{LOOPBACK}</ip></networks>
    </default></users>
</yandex>"""


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1]
                for _ in range(count)]


def client(port, query, *flags, stdin=b""):
    done = subprocess.run(["clickhouse-client", "--host", LOOPBACK, "--port", str(port), *flags,
                           "--query=" + query], input=stdin, capture_output=True, timeout=300)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return done.stdout


def example(name):
    return (EXAMPLE / name).read_text()


class ClickHouse(Case):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="litboard-clickhouse-")
        cls.addClassCleanup(scratch.cleanup)
        cls.ports = free_ports(2)
        cluster = example("cluster.xml")
        for number, port in enumerate(cls.ports, 1):
            cluster = cluster.replace(f"<host>shard{number}</host><port>9000</port>",
                                      f"<host>{LOOPBACK}</host><port>{port}</port>")
        assert cluster.count(LOOPBACK) == cluster.count("<host>")
        for port in cls.ports:
            cls.start_shard(Path(scratch.name, str(port)), port, cluster)
            client(port, example("tables.sql"), "--multiquery")

    @classmethod
    def start_shard(cls, folder, port, cluster):
        (folder / "config.d").mkdir(parents=True)
        (folder / "config.d/cluster.xml").write_text(cluster)
        (folder / "config.xml").write_text(CONFIG.format(host=LOOPBACK, port=port, folder=folder))
        (folder / "users.xml").write_text(USERS)
        with open(folder / "log", "w") as log:
            server = subprocess.Popen(["clickhouse-server", f"--config-file={folder}/config.xml"],
                                      cwd=folder, stdout=log, stderr=log)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)
        deadline = time.monotonic() + 60
        while server.poll() is None and time.monotonic() < deadline:
            try:
                return client(port, "SELECT 1")
            except RuntimeError:
                time.sleep(0.2)
        raise RuntimeError("the shard did not start:\n" + (folder / "log").read_text())

    def setUp(self):
        super().setUp()
        for port in self.ports:
            client(port, "TRUNCATE TABLE litboard.history_shard")

    def load(self, database="litboard.db"):
        rows = self.run_litboard("export", "--db", database).stdout.encode()
        client(self.ports[0], "INSERT INTO litboard.history FORMAT JSONEachRow",
               "--insert_distributed_sync=1", stdin=rows)
        return rows

    def select(self, name):
        """Asks the shard that the rows were not sent to."""
        lines = client(self.ports[1], example(name), "--format=JSONEachRow").splitlines()
        return [tuple(json.loads(line).values()) for line in lines]

    def answer(self, *words):
        done = self.run_litboard(*words, "--format", "json", status=None)
        return done.returncode, done.stdout

    def assert_round_trip(self, database, *scopes):
        rows = self.load(database)
        sizes = [int(client(port, "SELECT count() FROM litboard.history_shard"))
                 for port in self.ports]
        self.assertEqual(sum(sizes), rows.count(b"\n"))
        self.assertGreater(min(sizes), 0)
        self.run_litboard("ingest", "-", "--db", "copy.db",
                          stdin=client(self.ports[1], example("export.sql")))
        for scope in [], *scopes:
            for question in "matrix", "audit", "diff", "ready", "disables":
                with self.subTest(question=question, scope=scope):
                    self.assertEqual(self.answer(question, *scope, "--db", "copy.db"),
                                     self.answer(question, *scope, "--db", database))
        again = self.run_litboard("export", "--db", "copy.db").stdout.encode()
        self.assertEqual(set(again.splitlines()) ^ set(rows.splitlines()), set())

    def test_the_matrix_even_when_loaded_twice(self):
        self.night(0, cpu={"a": "PASS", "b": "FAIL"}, gpu={"a": "TIMEOUT"})
        self.night(1, cpu={"a": ("PASS", "Skipping test"), "b": "UNSUPPORTED"}, gpu={"a": "FAIL"})
        self.night(2, cpu={"a": "XPASS", "b": "UNSUPPORTED"})
        self.run_litboard("ingest", "nights")
        self.run_litboard("ingest", f"nights/{day(0)}/gpu", "--branch", "release", "--build", "v1")
        for _ in range(2):
            self.load()
            self.assertEqual(self.select("matrix.sql"), [
                ("main", "S :: a", "cpu", "XPASS", day(2), 3, 3, 1, 1),
                ("main", "S :: a", "gpu", "FAIL", day(1), 2, 2, 2, 0),
                ("main", "S :: b", "cpu", "UNSUPPORTED", day(2), 3, 1, 1, 0),
                ("release", "S :: a", "gpu", "TIMEOUT", "v1", 1, 1, 1, 0)])

    def test_only_a_real_pass_exercises_a_feature(self):
        needs = {"once": "fp16", "beside": "fp16", "fails": "image", "hollow": "fp64",
                 "nowhere1": "matrix", "nowhere2": "matrix", "compiled": "graph", "late": "usm"}
        skipped = {test: ("UNSUPPORTED", REQUIRES + feature) for test, feature in needs.items()}
        self.night(0, cpu={**skipped, "late": "PASS"}, gpu={
            **skipped, "late": "PASS", "once": "PASS", "fails": "FAIL",
            "hollow": ("PASS", "Skipping test")})
        self.night(1, cpu=skipped, gpu=skipped)
        self.run_litboard("ingest", "nights")
        self.run_litboard("ingest", "-", "--lane", "compile", "--build", day(1), "--mode",
                          "build-only", stdin=lit_json({"compiled": "PASS"}).encode())
        self.load()
        self.assertEqual(self.select("never-exercised.sql"), [
            ("main", "fp64", ["S :: hollow"], day(0), day(1)),
            ("main", "graph", ["S :: compiled"], day(0), day(1)),
            ("main", "image", ["S :: fails"], day(0), day(1)),
            ("main", "matrix", ["S :: nowhere1", "S :: nowhere2"], day(0), day(1)),
            ("main", "usm", ["S :: late"], day(1), day(1))])

    def test_odd_text_retries_merged_files_and_pruned_history_come_back(self):
        odd = "naïve/测试 \U0001f600 \"q\" \\ \u2028.cpp"
        self.night(0, a=passing(20, gone="FAIL"))
        self.night(1, a=passing(20, gone="UNSUPPORTED", t0="FAIL",
                                **{odd: ("FAIL", f"error: {odd}\n\tline\x1b[0m\x00")}))
        self.run_litboard("ingest", "nights")
        self.run_litboard("ingest", "-", "--lane", "a", "--build", day(1), "--attempt", 2,
                          stdin=lit_json(passing(1)).encode())
        self.run_litboard("ingest", *DATA.glob("codes/lit22/default.*"), "--lane", "merged",
                          "--build", day(1))
        self.run_litboard("prune", "--keep", 1)
        self.assert_round_trip("litboard.db")

    def test_moves_owners_and_disables_inside_a_pass_come_back(self):
        run = "// RUN: %{run} %t.out\n"
        self.write("suite/CODEOWNERS", "* @team\n")
        for night, (name, text, code) in enumerate((
                ("old/x.cpp", run, "FAIL"), ("new/x.cpp", run, "FAIL"),
                ("new/x.cpp", "// RUN: %if !cuda %{ %{run} %t.out %}\n", "PASS"),
                ("new/x.cpp", "// RUN: %if !cuda %{ %{run} %t.out %}\n", "PASS"))):
            self.suite({name: text, "off.cpp": "// UNSUPPORTED: cuda\n" + run})
            self.night(night, features={"a": "cuda"}, a={name: code, "off.cpp": "UNSUPPORTED"})
            self.run_litboard("ingest", f"nights/{day(night)}", "--tests", "suite")
        self.run_litboard("prune", "--keep", 1)
        self.assert_round_trip("litboard.db")
        gates = self.ask("ready", "--db", "copy.db", status=1)["gates"]
        self.assertEqual([(g["name"], g["tests"]) for g in gates if g["passed"] is False],
                         [("silenced-failures", ["S :: new/x.cpp"])])
        self.assertEqual(self.sql("SELECT test, expression FROM disables", "copy.db"),
                         [("S :: off.cpp", "cuda")])

    def test_a_query_that_drops_part_of_a_run_is_refused(self):
        self.night(0, a=passing(3, t1="FAIL"))
        self.run_litboard("ingest", "nights")
        self.load()
        query = example("export.sql").replace("FORMAT", "WHERE status != 'FAIL' FORMAT")
        self.refuse("ingest", "-", "--db", "copy.db", stdin=client(self.ports[1], query),
                    saying="missing")

    def test_the_demo_comes_back(self):
        subprocess.run([ROOT / "examples/demo/run", LITBOARD, self.dir], check=True,
                       capture_output=True)
        self.assert_round_trip("demo.db", ["--branch", "release"], ["--build", "2026-12-16"])
        self.assertIn("aspect-ext_oneapi_bindless_images",
                      [row[1] for row in self.select("never-exercised.sql")])

    @unittest.skipUnless((SHARED / "nights").exists(), "the shared data is not here")
    def test_the_shared_nights_come_back(self):
        with tarfile.open(SHARED / "nights/nights.tar.xz") as archive:
            archive.extractall(self.dir)
        nights = read_tsv(SHARED / "nights/commits.tsv")
        for night in nights:
            self.run_litboard("ingest", "nights/" + night["night"], "--revision", night["commit"])
        self.assert_round_trip("litboard.db", ["--build", nights[len(nights) // 2]["night"]])
