import itertools
import random

from support import Case, passing

RUN = "// RUN: true\n"
TESTS = {"all.cpp": RUN, "half.cpp": "// REQUIRES: aspect-fp16\n" + RUN,
         "gpu.cpp": "// REQUIRES: gpu\n" + RUN, "matrix.cpp": "// REQUIRES: gpu, matrix\n" + RUN}


class WhatIf(Case):
    def fleet(self):
        self.suite(TESTS)
        self.lit("cpu", "cpu")
        self.lit("cuda", "cuda gpu aspect-fp16")
        self.run_litboard("ingest", "lanes", "--tests", "suite")

    def test_dropping_and_adding_lanes(self):
        self.fleet()
        answer = self.ask("whatif", "--drop-lane", "cuda")
        self.assertEqual((answer["lost"], answer["features_lost"]),
                         (["S :: gpu.cpp", "S :: half.cpp"], ["aspect-fp16", "gpu"]))
        truth = self.lit("pvc", "gpu matrix")
        answer = self.ask("whatif", "--add-lane", "pvc=lanes/pvc/features.txt")
        self.assertEqual(answer["lanes"]["pvc"]["runs"],
                         sorted(name for name, test in truth.items() if test["code"] == "PASS"))
        self.assertEqual((answer["gained"], answer["prediction"]), (["S :: matrix.cpp"], True))
        self.assertEqual(self.ask("whatif", "--minimal")["unlock"],
                         [{"feature": "matrix", "tests": ["S :: matrix.cpp"]}])
        self.refuse("whatif", "--drop-lane", "hip", saying="cpu, cuda")

    def test_an_edited_tree_as_a_gate(self):
        self.fleet()
        self.run_litboard("whatif", "--change", "suite", "--fail-on", "warning")
        self.write("suite/all.cpp", "// UNSUPPORTED: cuda\n" + RUN)
        self.run_litboard("whatif", "--change", "suite", "--fail-on", "error")
        self.run_litboard("whatif", "--change", "suite", "--fail-on", "warning", status=1)
        (self.dir / "suite/half.cpp").unlink()
        answer = self.ask("whatif", "--change", "suite", "--fail-on", "error", status=1)
        self.assertEqual(answer["changes"], {"cuda": {"stops": ["S :: all.cpp", "S :: half.cpp"]}})
        self.assertEqual((answer["lost"], answer["features_lost"]),
                         (["S :: half.cpp"], ["aspect-fp16"]))

    def test_a_moved_test_is_no_loss(self):
        self.fleet()
        self.write("suite/Math/half.cpp", TESTS["half.cpp"])
        (self.dir / "suite/half.cpp").unlink()
        answer = self.ask("whatif", "--change", "suite", "--fail-on", "warning")
        self.assertEqual((answer["lost"], answer["gained"], answer["changes"]), ([], [], {}))

    def test_minimal_agrees_with_brute_force(self):
        for seed in range(10):
            rng = random.Random(seed)
            runs = {f"l{i}": set(rng.sample(range(14), rng.randint(1, 6))) for i in range(9)}
            self.night(0, str(seed), **{lane: {f"t{t}": "PASS" for t in tests}
                                        for lane, tests in runs.items()})
            everything = set().union(*runs.values())
            fewest = next(size for size in range(10) for lanes in itertools.combinations(runs, size)
                          if set().union(*(runs[lane] for lane in lanes)) == everything)
            chosen = self.ask("whatif", seed, "--minimal")["minimal"]
            self.assertEqual(len(chosen), fewest)
            self.assertEqual(set().union(*(runs[lane] for lane in chosen)), everything)

    def test_beyond_twenty_lanes_it_says_approximate(self):
        self.night(0, **{f"l{i}": passing(i + 1) for i in range(21)})
        answer = self.ask("whatif", "nights", "--minimal")
        self.assertEqual((answer["minimal"], answer["minimal_is_exact"]), (["l20"], False))
