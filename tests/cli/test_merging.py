"""One result for each test, whatever the files and their order."""
import itertools
import json
import random
import xml.etree.ElementTree as XML

from support import DATA, Case, column, lit_json
from test_logs import EXPECTED

CODES = DATA / "codes/lit22"
EVERYTHING = "SELECT * FROM results ORDER BY lane, test"


class Merging(Case):
    def stored(self, database, *calls):
        for words in calls:
            self.run_litboard("ingest", "--db", database, "--build", "2026-01-01", *words)
        return self.sql(EVERYTHING, database), self.sql("SELECT * FROM runs ORDER BY 4", database)

    def test_any_order_of_formats_gives_lits_answer(self):
        files = [[path, "--lane", "a"] for path in sorted(CODES.glob("default.*"))]
        orders = random.Random(1).sample(list(itertools.permutations(files)), 8)
        outcomes = [self.stored(f"{i}.db", *order) for i, order in enumerate(orders)]
        self.assertEqual({row[4]: row[5] for row in outcomes[0][0]}, EXPECTED)
        self.assertEqual(outcomes, outcomes[:1] * len(orders))
        self.assertEqual(self.stored("0.db", *files), outcomes[0])

    def test_json_and_xunit_in_either_order(self):
        for i, order in enumerate(itertools.permutations(["default.json", "default.xml"])):
            rows, _ = self.stored(f"{i}.db", *([CODES / name] for name in order))
            self.assertEqual({row[4]: row[5] for row in rows}, EXPECTED)

    def test_an_xunit_lane_takes_true_names_from_any_other(self):
        calls = [CODES / "default.xml", "--lane", "x"], [CODES / "default.json", "--lane", "j"]
        rows, runs = self.stored("a.db", *calls)
        self.assertEqual((rows, runs), self.stored("b.db", *reversed(calls)))
        from_xunit = {row[4]: row[5] for row in rows if row[3] == "x"}
        self.assertEqual(from_xunit, {name: "PASS" if code in ("XFAIL", "FLAKYPASS") else code
                                      for name, code in EXPECTED.items()})

    def split(self, rng, seed):
        count = rng.randint(2, 5)
        tests = json.loads((DATA / "sycl-cpu/results.json").read_text())["tests"]
        shard_of = {test["name"]: rng.randrange(count) for test in tests}
        for shard in set(shard_of.values()):
            yield self.write(f"{seed}/{shard}.json", json.dumps(
                {"tests": [test for test in tests if shard_of[test["name"]] == shard]}))
        cases = list(XML.parse(DATA / "sycl-cpu/results.xml").iter("testcase"))
        rng.shuffle(cases)
        for shard in range(count):
            suite = XML.Element("testsuite", name="SYCL")
            suite.extend(cases[shard::count])
            yield self.write(f"{seed}/{shard}.xml", XML.tostring(suite))

    def test_any_split_into_shards_stores_the_same(self):
        whole = self.stored("whole.db", [*DATA.glob("sycl-cpu/results.*"), "--lane", "a"])
        self.assertEqual(len(whole[0]), 12)
        for seed in range(12):
            rng = random.Random(seed)
            files = list(self.split(rng, seed))
            rng.shuffle(files)
            calls = [[*files[i::3], "--lane", "a"] for i in range(3) if files[i::3]]
            self.assertEqual(self.stored(f"{seed}.db", *calls), whole, seed)

    def test_attempts(self):
        self.write("1.json", lit_json({"a": "FAIL", "b": "FAIL", "c": "FAIL", "d": "PASS"}))
        self.write("2.json", lit_json({"a": "PASS", "b": "TIMEOUT", "c": "UNSUPPORTED"}))
        for attempt in 2, 1:
            self.run_litboard("ingest", f"{attempt}.json", "--lane", "x", "--attempt", attempt)
        self.assertEqual(list(column(self.ask("matrix")).values()),
                         ["FLAKYPASS", "TIMEOUT", "FAIL", "PASS"])
