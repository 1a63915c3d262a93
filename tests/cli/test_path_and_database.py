"""Files give the same answers whether they are read from a PATH or stored first."""
import random
import shutil

from support import DATA, REQUIRES, Case, day, lit_json

QUESTIONS = (["matrix"], ["audit"], ["audit", "--new-only"], ["diff"], ["ready"],
             ["whatif", "--minimal"])
RESULTS = ["PASS"] * 8 + ["XFAIL", "FLAKYPASS", "TIMEOUT", ("PASS", "Skipping test"),
                          ("FAIL", "error: one"), ("FAIL", "error: other"),
                          ("UNSUPPORTED", REQUIRES + "fp64")]


class SameAnswers(Case):
    def site(self, folder):
        return {path.relative_to(self.dir / folder): path.read_bytes()
                for path in (self.dir / folder).rglob("*") if path.is_file()}

    def check(self, *more):
        self.run_litboard("ingest", "nights")
        for words in *QUESTIONS, *more:
            with self.subTest(words):
                stored = self.ask(*words, status=None)
                self.assertEqual(self.ask(*words, "nights", status=None), stored)
        self.run_litboard("report", "-o", "stored")
        self.run_litboard("report", "nights", "-o", "direct")
        self.assertEqual(self.site("direct"), self.site("stored"))

    def test_a_modelled_fleet_with_shards_targets_and_moves(self):
        rng = random.Random(1)
        for night in range(6):
            paths = [f"{'new' if night > 2 and i < 5 else 'old'}/t{i}.cpp" for i in range(30)]
            paths.append(f"seed/{night}.cpp")
            for lane, suites in ("a", ["Off-vk"]), ("b", ["Off-vk", "Off-d3d12"]):
                names = [f"{suite} :: {path}" for suite in suites for path in paths]
                for shard in range(2):
                    self.write(f"nights/{day(night)}/{lane}/shard{shard}.json",
                               lit_json({name: rng.choice(RESULTS) for name in names[shard::2]}))
        self.check(["why", "new/t1.cpp"], ["why", "fp64"])

    def test_real_files_that_must_be_merged(self):
        for night, names in enumerate((["default.log"], ["default.json", "default.xml"])):
            lane = self.dir / "nights" / day(night) / "a"
            lane.mkdir(parents=True)
            for name in names:
                shutil.copy(DATA / "codes/lit22" / name, lane)
        self.check()

    def test_an_export_does_not_depend_on_the_order_of_arrival(self):
        for night, name in enumerate(("z", "az", "a")):
            self.night(night, a=dict.fromkeys(name, "PASS"))
        for database, nights in ("one.db", range(3)), ("other.db", reversed(range(3))):
            for night in nights:
                self.run_litboard("ingest", f"nights/{day(night)}", "--db", database)
            self.run_litboard("prune", "--keep", 1, "--db", database)
        self.assertEqual(self.run_litboard("export", "--db", "one.db").stdout,
                         self.run_litboard("export", "--db", "other.db").stdout)
