"""Which lane and build a file lands in."""
import gzip
import io
import lzma
import subprocess
import tarfile
import zipfile

from support import Case, column, lit_json, passing

RESULTS = lit_json(passing(3))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class Lanes(Case):
    def lanes(self, *words):
        return self.ask("matrix", *words)["lanes"]

    def test_names(self):
        for name in "x/cuda/results.json", "x/hip/deep/e2e.json", "y/rocm-6.1.json", "y/l0.json":
            self.write(name, RESULTS)
        self.assertEqual(self.lanes("x"), ["cuda", "hip"])
        self.assertEqual(self.lanes("x/cuda"), ["cuda"])
        self.assertEqual(self.lanes("x/cuda/results.json", "y/rocm-6.1.json"), ["cuda", "rocm-6.1"])
        self.assertEqual(self.lanes("y"), ["l0", "rocm-6.1"])
        self.assertEqual(self.lanes("x", "--lane-by", "file"), ["e2e", "results"])
        self.assertEqual(self.lanes("y/l0.json", "--lane-by", "dir"), ["y"])
        self.refuse("matrix", "-", stdin=RESULTS.encode(), saying="needs --lane")

    def test_compression_and_archives(self):
        data = RESULTS.encode()
        self.write("a.json.gz", gzip.compress(data[:50]) + gzip.compress(data[50:]))
        self.write("b.json.xz", lzma.compress(data))
        self.write("c.json.zst", subprocess.check_output(["zstd", "-c"], input=data))
        self.write("d.zip", zipped({"größe/results.json.gz": gzip.compress(data),
                                    "e.zip": zipped({"results.json": data}),
                                    "__MACOSX/._results.json": "junk"}))
        self.write("wrapped/f/results.json", data)
        self.write("wrapped/g/results.json", data)
        with tarfile.open(self.dir / "all.tgz", "w:gz") as archive:
            archive.add(self.dir / "wrapped", "wrapped")
        matrix = self.ask("matrix", "a.json.gz", "b.json.xz", "c.json.zst", "d.zip", "all.tgz")
        self.assertEqual(matrix["lanes"], ["a", "b", "c", "e", "f", "g", "größe"])
        self.assertEqual({len(column(matrix, lane)) for lane in matrix["lanes"]}, {3})

    def test_each_lanes_archive_may_wrap_its_files_in_a_folder(self):
        for folder in "results", "test-results", "artifacts":
            for lane in "cuda", "hip":
                self.write(f"{folder}/{lane}.zip", zipped({f"{folder}/results.json": RESULTS}))
            self.assertEqual(self.lanes(f"{folder}/cuda.zip", f"{folder}/hip.zip"), ["cuda", "hip"])
            self.assertEqual(self.lanes(folder), ["cuda", "hip"])

    def test_two_lanes_are_never_folded(self):
        self.write("a.json", RESULTS)
        self.write("b.json", lit_json(passing(3, t0="FAIL")))
        self.run_litboard("ingest", "a.json", "--lane", "x")
        self.refuse("ingest", "b.json", "--lane", "x", saying="--attempt.*--replace")
        self.assertEqual(column(self.ask("matrix"))["S :: t0"], "PASS")
        self.run_litboard("ingest", "b.json", "--lane", "x", "--replace")
        self.assertEqual(column(self.ask("matrix"))["S :: t0"], "FAIL")
        self.assertEqual([f["name"] for f in self.ask("runs")["runs"][0]["files"]], ["b.json"])

    def test_builds_are_named_and_ordered_by_date(self):
        self.write("a.json", RESULTS)
        self.night(1, a=passing(1))
        for words, says in (
                (["a.json", "--build", "rc", "--date", "2026/02/01"], "'rc', named by --build"),
                (["nights"], "'2026-01-06', named by its folder"),
                (["a.json", "--revision", "llvm=abc", "--date", "20260101"], "'abc', named by"),
                (["a.json", "--date", "2026-01-02 23:00 -0500"], "'2026-01-03', named by the UTC")):
            self.assertIn(says, self.run_litboard("ingest", *words).stderr)
        self.run_litboard("ingest", "a.json", "--branch", "next", "--build", "2027-01-01")
        self.assertEqual([run["build"] for run in self.ask("runs", "--branch", "main")["runs"]],
                         ["abc", "2026-01-03", "2026-01-06", "rc"])
        self.assertEqual(self.ask("matrix")["build"], "rc")

    def test_a_known_lane_with_an_empty_folder_is_incomplete(self):
        self.night(0, a=passing(1), b=passing(1))
        self.night(1, a=passing(1))
        for folder in "b", "logs":
            self.write(f"nights/2026-01-06/{folder}/build.txt", "the compiler crashed\n")
        runs = self.ask("matrix", "nights")["runs"]
        self.assertEqual({lane: run["complete"] for lane, run in runs.items()},
                         {"a": True, "b": False})

    def test_shards_may_share_a_file_name(self):
        for test in "a", "b":
            self.write("results.json", lit_json({test: "PASS"}))
            self.run_litboard("ingest", "results.json", "--lane", "x", "--build", "b1")
        self.assertEqual(column(self.ask("matrix")), {"S :: a": "PASS", "S :: b": "PASS"})

    def test_a_link_to_the_latest_night_is_no_second_build(self):
        self.night(0, a=passing(1))
        (self.dir / "nights/latest").symlink_to("2026-01-05")
        self.run_litboard("ingest", "nights")
        self.assertEqual([(run["build"], run["lane"]) for run in self.ask("runs")["runs"]],
                         [("2026-01-05", "a")])

    def test_reading_a_path_touches_no_database(self):
        self.write("a.json", RESULTS)
        self.run_litboard("report", "a.json", "-o", "site")
        self.refuse("matrix", "a.json", "--db", "x.db", saying="ingest")
        self.assertEqual(list(self.dir.glob("*.db")), [])
