"""Checks on other people's data, which is kept outside the project. They run when it is there.

LITBOARD_INTEL_TREE names a checkout of the SYCL folder that the fleet was made from."""
import itertools
import json
import os
import random
import shutil
import tarfile
import unittest

from support import SHARED, Case, column, counts, named, of_rule, read_tsv

FLEET = SHARED / "fleet/lanes"
TREE = os.environ.get("LITBOARD_INTEL_TREE")
# Where litboard reports what happened and not what the file's elements count.
MERGED = {"testng-pulsar.xml": [1, 0, 1, 0, 0], "junit-negative-time.xml": [1, 1, 0, 0, 0]}


def executed(results):
    return {name for name, status in results.items() if status != "UNSUPPORTED"}


def lane_results(lane):
    return {t["name"]: t["code"] for t in
            json.loads((FLEET / lane / "results.json").read_text())["tests"]}


@unittest.skipUnless(SHARED.exists(), "the shared data is not here")
class SharedData(Case):
    def setUp(self):
        super().setUp()
        self.truth = json.loads((SHARED / "fleet/truth.json").read_text())

    def unpack(self, path):
        with tarfile.open(SHARED / path) as archive:
            archive.extractall(self.dir)

    def test_public_files(self):
        for row in read_tsv(SHARED / "public/manifest.tsv"):
            path = SHARED / "public" / row["file"]
            with self.subTest(row["file"]):
                if row["cases"] == "refuse":
                    self.refuse("matrix", path, saying=row["file"])
                    continue
                found = counts(self.ask("matrix", path))
                groups = "PASS FLAKYPASS", "FAIL TIMEOUT", "UNRESOLVED", "UNSUPPORTED XFAIL"
                self.assertEqual(
                    [sum(found.values())]
                    + [sum(found.get(s, 0) for s in g.split()) for g in groups],
                    MERGED.get(row["file"]) or [int(row[key]) for key in (
                        "cases", "passed", "failed", "errored", "skipped")])
        self.assertEqual(len(self.ask("matrix", *SHARED.glob("public/clvk-*"))["tests"]), 1321)

    def test_the_fleet_from_any_of_its_files(self):
        everything = self.ask("matrix", FLEET)
        for lane, truth in self.truth["lanes"].items():
            self.assertEqual(counts(everything, lane), truth["codes"])
            self.assertEqual(column(self.ask("matrix", FLEET / lane / "console.log")),
                             lane_results(lane))
        audit = self.ask("audit", FLEET)
        self.assertEqual(audit["never_ran"], ["SYCL :: " + t for t in self.truth["ran_on_no_lane"]])
        self.assertLessEqual({"matrix", "gpu-intel-pvc", "matrix-xmx8", "accelerator"},
                             {f["subject"] for f in of_rule(audit, "feature-never-exercised")})

    def test_fp64(self):
        self.unpack("fleet-fp64/lanes.tar.xz")
        message = "fp64 never exercised: 34 tests need it and no lane has it"
        self.assertIn(message, self.run_litboard("audit", "level_zero-gen12",
                                                 "windows-opencl-gpu").stdout)
        self.assertEqual(self.ask("why", "fp64", SHARED / "fleet-fp64/lanes.tar.xz")["state"],
                         "exercised")

    def test_dropping_and_minimal(self):
        runs = {lane: executed(lane_results(lane)) for lane in self.truth["lanes"]}
        others = set().union(*(tests for lane, tests in runs.items() if lane != "cuda"))
        lost = self.ask("whatif", FLEET, "--drop-lane", "cuda")["lost"]
        self.assertEqual((set(lost), len(lost)), (runs["cuda"] - others, 18))
        covering = next(lanes for size in range(7) for lanes in itertools.combinations(runs, size)
                        if set().union(*(runs[lane] for lane in lanes)) == others | runs["cuda"])
        self.assertEqual(self.ask("whatif", FLEET, "--minimal")["minimal"], sorted(covering))

    def test_nights(self):
        self.unpack("nights/nights.tar.xz")
        nights = read_tsv(SHARED / "nights/commits.tsv")
        random.Random(1).shuffle(nights)
        for night in nights:
            self.run_litboard("ingest", "nights/" + night["night"], "--revision", night["commit"])
        changes, moves, lost = set(), set(), set()
        for night in (row["night"] for row in nights):
            for c in self.ask("diff", "--build", night)["changes"]:
                if c["old_name"]:
                    changes |= {(night, c["lane"], c["old_name"], c["from"], "-"),
                                (night, c["lane"], c["test"], "-", c["to"])}
                    moves.add((night, c["old_name"], c["test"]))
                else:
                    changes.add((night, c["lane"], c["test"], c["from"] or "-", c["to"] or "-"))
                lost |= {(night, c["lane"], c["test"])} if c["kind"] == "lost" else set()
            self.assertEqual(of_rule(self.ask("audit", "--build", night), "lane-missing"), [])
        truth = {tuple(row.values()) for row in read_tsv(SHARED / "nights/changes.tsv")}
        self.assertEqual(changes, truth)
        self.assertEqual(lost, {row[:3] for row in truth if row[3:] == ("PASS", "UNSUPPORTED")})
        renames = {tuple(row.values()) for row in read_tsv(SHARED / "nights/renames.tsv")}
        self.assertLessEqual({move for move in moves if move[0] != "2023-02-13"}, renames)
        self.assertGreaterEqual(len(moves & renames), 35)
        matrix = self.ask("matrix")
        still = sorted(t[8:] for _, lane, t in lost if column(matrix, lane)[t] == "UNSUPPORTED")
        open_losses = [f for f in of_rule(self.ask("audit"), "coverage-lost")
                       if f["subject"] != "deleted tests"]
        self.assertEqual((named(open_losses), len(still)), (still, 4))
        self.run_litboard("ingest", "-", "--db", "copy.db",
                          stdin=self.run_litboard("export").stdout.encode())
        for question in "matrix", "audit", "diff":
            self.assertEqual(self.ask(question, "--db", "copy.db"), self.ask(question))

    def test_a_silent_or_cut_off_cuda_is_one_finding(self):
        self.unpack("nights/nights.tar.xz")
        usual = {f["id"]: set(f["tests"]) for f in self.ask("audit", "nights")["findings"]}

        def news():
            return [f["id"] for f in self.ask("audit", "nights")["findings"]
                    if f["id"] not in usual or set(f["tests"]) - usual[f["id"]]]
        nights = sorted(self.dir.glob("nights/*"))
        (nights[-1] / "cuda/results.json").unlink()
        (nights[-1] / "cuda/console.log").write_text(
            "".join((FLEET / "cuda/console.log").read_text().splitlines(True)[:18]))
        self.assertEqual(news(), ["lane-broken:cuda"])
        # A loss that was open when cuda fell silent cannot be seen to end.
        for known in of_rule(self.ask("audit", *nights[:-5]), "coverage-lost"):
            usual.setdefault(known["id"], set()).update(known["tests"])
        for night in nights[-5:]:
            shutil.rmtree(night / "cuda")
        self.assertEqual(news(), ["lane-missing:cuda"])

    @unittest.skipUnless(TREE, "LITBOARD_INTEL_TREE is not set")
    def test_intels_tree(self):
        self.run_litboard("ingest", FLEET, "--tests", TREE, "--no-git")
        for row in read_tsv(SHARED / "fleet/directives.tsv"):
            why = self.ask("why", "SYCL :: " + row["test"])
            for keyword in "REQUIRES", "UNSUPPORTED", "XFAIL":
                self.assertEqual([d["expression"] for d in why["directives"]
                                  if d["directive"] == keyword], json.loads(row[keyword]))
            for lane in why["lanes"].values():
                self.assertIsNone(lane["disagreement"])
                if lane["status"] == "UNSUPPORTED":
                    self.assertTrue(lane["blocked_by"])
                    self.assertEqual(lane["explained"], "RSBench" not in row["test"])
        audit = self.ask("audit")
        self.assertEqual({f["subject"]: f["severity"] for f in of_rule(audit, "unknown-feature")}, {
            "opencl_dev_kit": "warning", **dict.fromkeys(
                ["level-zero", "intel-gpu-pvc", "intel-gpu-dg2", "CUDA", "HIP"], "error")})
        guarded = named(f for f in of_rule(audit, "hollow-pass") if f["subject"] == "aspect-fp64")
        gen12 = lane_results("level_zero-gen12")
        self.assertGreaterEqual(sum(gen12["SYCL :: " + t] == "PASS" for t in guarded), 50)
        for lane in self.truth["lanes"]:
            answer = self.ask("whatif", *(p for p in FLEET.iterdir() if p.name != lane), "--tests",
                              TREE, "--no-git", "--add-lane", f"new={FLEET / lane}/features.txt")
            self.assertEqual(set(answer["lanes"]["new"]["runs"]), executed(lane_results(lane)))
            self.assertLessEqual({t.rsplit("/", 1)[0] for t in answer["lanes"]["new"]["unknown"]},
                                 {"SYCL :: External/RSBench"})
