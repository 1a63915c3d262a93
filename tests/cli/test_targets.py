"""One test, one row: suites that are named after their target."""
import json
import os
import random
import shutil
import tarfile
import unittest

from support import SHARED, Case, column, day, lit_json, named, of_rule, without_times

OFFLOAD_TREE = os.environ.get("LITBOARD_OFFLOAD_TREE")


def suite(name, count=4, **others):
    results = {**{f"t{i}": "PASS" for i in range(count)}, **others}
    return {f"{name} :: api/{test}.c": status for test, status in results.items() if status}


def suites_of(matrix):
    return sorted({test["name"].rsplit(" :: ", 1)[0] for test in matrix["tests"]})


class Joining(Case):
    def matrix(self, *lanes):
        shutil.rmtree(self.dir / "lanes", ignore_errors=True)
        for number, results in enumerate(lanes):
            self.write(f"lanes/lane{number}/results.json", lit_json(results))
        return self.ask("matrix", "lanes")

    def test_each_way_of_naming_a_target(self):
        for joined, targets in {
            "OffloadTest": {"OffloadTest-clang-vk": "clang-vk",
                            "OffloadTest-clang-d3d12": "clang-d3d12"},
            "libomptarget": {"libomptarget :: amdgcn-amd-amdhsa": "amdgcn-amd-amdhsa",
                             "libomptarget :: amdgcn-amd-amdhsa-LTO": "amdgcn-amd-amdhsa-LTO"},
            "AddressSanitizer": {"AddressSanitizer-x86_64-linux": "x86_64-linux",
                                 "AddressSanitizer-x86_64-linux-dynamic": "x86_64-linux-dynamic"},
            "SanitizerCommon": {"SanitizerCommon-asan-i386-Linux": "asan-i386-Linux",
                                "SanitizerCommon-tsan-i386-Linux": "tsan-i386-Linux"},
            "libc++": {"llvm-libc++-shared.cfg.in": "llvm-shared",
                       "apple-libc++-shared.cfg.in": "apple-shared"},
            "Our Kernels": {"Our Kernels (gen12)": "gen12", "Our Kernels (bmg)": "bmg"},
            "Blas": {"Blas_cuda": "cuda", "Blas": "default"},
        }.items():
            with self.subTest(joined):
                one, other = targets
                matrix = self.matrix(suite(one), suite(other, t1="UNSUPPORTED"))
                self.assertEqual((suites_of(matrix), len(matrix["tests"])), ([joined], 4))
                self.assertEqual(matrix["tests"][1]["results"],
                                 {"lane0": "PASS", "lane1": "UNSUPPORTED"})
                matrix = self.matrix({**suite(one), **suite(other, t1="UNSUPPORTED")})
                self.assertEqual({lane: run["executed"] for lane, run in matrix["runs"].items()},
                                 {f"lane0@{targets[one]}": 4, f"lane0@{targets[other]}": 3})

    def test_suites_that_only_look_alike(self):
        for one, other in [
            (suite("OffloadTest-vk"), suite("OffloadTest-Unit")),
            (suite("Unified Runtime Adapter (CUDA)"), suite("Unified Runtime Adapter (HIP)")),
            (suite("Tool-front", 2, a="PASS", b="PASS"), suite("Tool-back", 2, c="PASS", d="PASS")),
            (suite("Tool-all", 30), suite("Tool-smoke", 1)),
            (suite("AddressSanitizer-x86_64"), suite("ThreadSanitizer-x86_64")),
            (suite("llvm-libc++-shared.cfg.in"), suite("llvm-libc++abi-shared.cfg.in")),
            ({"Vector-float :: Add": "PASS"}, {"Vector-double :: Add": "PASS"}),
        ]:
            with self.subTest(next(iter(other))):
                self.assertEqual({test["name"] for test in self.matrix(one, other)["tests"]},
                                 {*one, *other})

    def test_a_target_that_ran_a_part_of_the_suite(self):
        self.assertEqual(len(self.matrix(suite("S-a", 40), suite("S-b", 9))["tests"]), 40)

    def test_a_target_that_came_only_as_xunit(self):
        self.write("lanes/a/results.json", lit_json({
            "llvm-libc++-shared.cfg.in :: std/alg.sort/a.pass.cpp": "PASS",
            "llvm-libc++-shared.cfg.in :: /a/test/libcxx/h.gen.py/list.pass.cpp": "PASS"}))
        name = "llvm-libc++-static-cfg-in"
        self.write("lanes/b/results.xml", f"""<testsuites><testsuite name="{name}">
            <testcase classname="{name}.std/alg_sort" name="a.pass.cpp"/>
            <testcase classname="{name}./b/test/libcxx/h_gen_py" name="list.pass.cpp"/>
            </testsuite></testsuites>""")
        self.assertEqual(self.ask("matrix", "lanes")["tests"], [
            {"name": f"libc++ :: {path}", "results": {"a": "PASS", "b": "PASS"}}
            for path in ("libcxx/h.gen.py/list.pass.cpp", "std/alg.sort/a.pass.cpp")])

    def test_the_config_joins_and_parts(self):
        self.write("litboard.ini", "[suite Ops]\npattern = ^TestOps(CPU|CUDA)$\n"
                   "[suite S-b]\npattern = ^S-b$\n")
        matrix = self.matrix({"TestOpsCPU :: add": "PASS", "TestOpsCUDA :: add": "FAIL"},
                             {**suite("S-a"), **suite("S-b")})
        self.assertEqual(suites_of(matrix), ["Ops", "S-a", "S-b"])
        self.assertEqual(matrix["tests"][0]["results"], {"lane0@CPU": "PASS", "lane0@CUDA": "FAIL"})
        self.write("litboard.ini", "[suite Ops]\n")
        self.refuse("matrix", "lanes", saying=r"litboard.ini:1: \[suite Ops\] needs 'pattern'")

    def test_a_pattern_that_spells_a_convention_does_not_replace_it(self):
        self.write("litboard.ini", "[suite ASan]\npattern = address\n")
        matrix = self.matrix({"S :: address/a.c": "PASS"})
        self.assertEqual([test["name"] for test in matrix["tests"]], ["S :: address/a.c"])

    def test_the_tree_applies_to_the_joined_suite(self):
        self.suite({"a.cpp": "// RUN: true\n", "b.cpp": "// REQUIRES: wide\n// RUN: true\n",
                    "c.cpp": "// UNSUPPORTED: vk\n// RUN: true\n"},
                   config="config.name = 'lib :: ' + lit_config.params['target']\n")
        for target in "vk", "mtl":
            self.lit(target, target, f"-Dtarget={target}")
        audit = self.ask("audit", "lanes", "--tests", "suite")
        self.assertEqual(audit["never_ran"], ["lib :: b.cpp"])
        self.assertEqual(of_rule(audit, "undiscovered"), [])
        why = self.ask("why", "c.cpp", "lanes", "--tests", "suite")
        self.assertEqual(why["lanes"]["vk"]["blocked_by"][0]["file"], "suite/c.cpp")


class ReportedNames(Case):
    def setUp(self):
        super().setUp()
        self.night(0, vk=suite("S-vk"), mtl=suite("S-mtl"))
        self.night(1, vk=suite("S-vk", t0="FAIL", t1="UNSUPPORTED"), mtl=suite("S-mtl", t0="FAIL"))
        for path in sorted(self.dir.glob("nights/*/*"), reverse=True):
            self.note = self.run_litboard("ingest", path).stderr

    def test_the_view_and_the_export_keep_them(self):
        self.assertIn("joined the suites S-mtl, S-vk as 'S'", self.note)
        reported = {*suite("S-vk"), *suite("S-mtl")}
        self.assertEqual({name for name, in self.sql("SELECT test FROM results")}, reported)
        self.run_litboard("prune", "--keep", "1")
        rows = [json.loads(line) for line in self.run_litboard("export").stdout.splitlines()]
        self.assertEqual({(row["lane"], row["test"]) for row in rows if "test" in row},
                         {(lane, name) for lane in ("vk", "mtl") for name in suite(f"S-{lane}")})

    def test_why_takes_them(self):
        for name in "S-vk :: api/t0.c", "S-mtl :: api/t0.c", "t0.c":
            self.assertEqual(self.ask("why", name)["name"], "S :: api/t0.c")

    def test_a_waiver_covers_only_the_target_that_it_names(self):
        config = "[accepted a]\ntests = S-vk :: api/t1.c\nreason = r\ndate = 2026-02-01\n"
        waiver = "[waiver {0}]\ntests = {0} :: api/t0.c\nreason = r\nexpires = 2030-01-01\n"
        for names, status in (["S-vk"], 1), (["S-mtl"], 1), (["S-vk", "S-mtl"], 0), (["S"], 0):
            self.write("litboard.ini", config + "".join(map(waiver.format, names)))
            self.run_litboard("ready", status=status)

    def test_a_link_with_one_leads_to_the_source(self):
        self.write("litboard.ini", "[links S-vk]\nsource = https://example.com/{path}\n")
        self.suite({f"api/t{i}.c": "// UNSUPPORTED: true\n// RUN: true\n" for i in range(4)},
                   config="config.suffixes = ['.c']\nconfig.name = 'S-' + target\n")
        self.run_litboard("ingest", "--tests", "suite", "--build", day(1))
        self.run_litboard("report", "-o", "site")
        pages = "".join(path.read_text() for path in self.dir.glob("site/*.html"))
        self.assertIn("https://example.com/api/t", pages)

    def test_a_checkpoint_outlives_the_join(self):
        self.run_litboard("prune", "--keep", "1")
        self.write("litboard.ini", "[suite S-vk]\npattern = ^S-vk$\n")
        self.assertEqual([finding["tests"] for finding in
                          of_rule(self.ask("audit"), "coverage-lost")], [["S-vk :: api/t1.c"]])


class SeveralInOneRun(Case):
    def test_a_night_with_one_target_keeps_its_lane(self):
        for number in range(3):
            self.night(number, ci={**suite("S-a"), **suite("S-b"), **suite("Other")})
        self.night(3, ci={**suite("S-a"), **suite("Other")})
        self.run_litboard("ingest", "nights")
        self.assertEqual(self.ask("matrix")["lanes"], ["ci", "ci@a"])
        self.assertEqual([(f["rule"], f["subject"]) for f in self.ask("audit")["findings"]],
                         [("lane-missing", "ci@b")])
        self.refuse("prune", "--lane", "ci@b", saying="removed together")

    def test_a_broken_file_breaks_every_target_until_it_is_made_up_for(self):
        both = {**suite("S-a"), **suite("S-b")}
        self.night(0, ci=both)
        self.write(f"nights/{day(1)}/ci/results.json", "")
        self.run_litboard("ingest", "nights", status=2)
        runs = self.ask("matrix")["runs"]
        self.assertEqual({lane: run["complete"] for lane, run in runs.items()},
                         {"ci@a": False, "ci@b": False})
        self.night(1, ci=both)
        self.run_litboard("ingest", "nights")
        self.run_litboard("ready")

    def test_the_lanes_settings_hold_for_its_targets(self):
        for number in 0, 1:
            self.night(number, ci={**suite("S-a", t0="FAIL"), **suite("S-b")})
        self.write("litboard.ini", "[lane ci]\nrequired = true\nmax-failures = 1\n")
        self.run_litboard("ready", "nights")
        self.write("litboard.ini", "[waiver w]\nlanes = ci\nreason = r\nexpires = 2030-01-01\n")
        self.run_litboard("ready", "nights")

    def answers(self, database):
        return [without_times(self.ask(*question, "--db", database, status=None)) for question in
                (["matrix"], ["diff"], ["audit"], ["why", "t0.c"], ["why", "t1.c"])]

    def test_random_histories_read_as_if_each_target_had_been_a_lane(self):
        for seed in range(6):
            chance = random.Random(seed)
            for number in range(8):
                statuses = ["PASS"] * 5 + ["FAIL", "UNSUPPORTED", None]
                targets = {target: {f"t{i}": chance.choice(statuses) for i in range(4)}
                           for target in "abc" if number != 4 or target != "b"}
                moved = {"old" if number < 3 else "new/old": "FAIL"}
                self.night(number, f"plain{seed}", **{
                    f"ci@{t}": suite("S", 12, **r, **moved) for t, r in targets.items()})
                self.night(number, f"joined{seed}", ci={
                    name: status for t, r in targets.items()
                    for name, status in suite(f"S-{t}", 12, **r, **moved).items()})
            for folder in f"plain{seed}", f"joined{seed}":
                self.run_litboard("ingest", folder, "--db", f"{folder}.db")
            expected, database = self.answers(f"plain{seed}.db"), f"joined{seed}.db"
            self.assertEqual(self.answers(database), expected)
            for keep in 4, 1:
                # Both, since pruning takes the durations that `diff` compares.
                for pruned in database, f"plain{seed}.db":
                    self.run_litboard("prune", "--keep", keep, "--db", pruned)
                expected = self.answers(f"plain{seed}.db")
                self.assertEqual(self.answers(database), expected)
            self.run_litboard("export", "--db", database, "-o", f"export{seed}")
            self.run_litboard("ingest", f"export{seed}", "--db", f"copy{seed}.db")
            self.assertEqual(self.answers(f"copy{seed}.db"), expected)


@unittest.skipUnless(SHARED.exists(), "the shared data is not here")
class Offload(Case):
    """LITBOARD_OFFLOAD_TREE names the test folder of the checkout that the lanes were made from."""

    def setUp(self):
        super().setUp()
        with tarfile.open(SHARED / "offload/lanes.tar.xz") as archive:
            archive.extractall(self.dir)

    def test_four_names_are_one_suite(self):
        self.assertEqual(len(self.ask("matrix", "lanes")["tests"]), 612)
        self.assertEqual(len(named([{"tests": self.ask("audit", "lanes")["never_ran"]}])), 62)

    @unittest.skipUnless(OFFLOAD_TREE, "the tree is not here")
    def test_every_skip_is_explained(self):
        self.run_litboard("ingest", "lanes", "--tests", OFFLOAD_TREE)
        matrix = self.ask("matrix")
        skipped = {name for lane in matrix["lanes"]
                   for name, status in column(matrix, lane).items() if status == "UNSUPPORTED"}
        self.assertEqual([(name, lane) for name in skipped
                          for lane, cell in self.ask("why", name)["lanes"].items()
                          if cell["disagreement"]
                          or cell["status"] == "UNSUPPORTED" and not cell["blocked_by"]], [])
