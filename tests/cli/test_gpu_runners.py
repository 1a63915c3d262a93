"""piglit, IGT, dEQP and deqp-runner."""
import bz2
import collections
import json
import unittest

from support import DATA, SHARED, Case, column, counts, read_tsv
from test_listings import AMD_CLINFO, GLXINFO, listing

SAMPLES = DATA / "gpu-runners"
QPA, LOG, CSV = ((SAMPLES / name).read_text()
                 for name in ("TestResults.qpa", "deqp.log", "results.csv"))
DEQP = {f"dEQP-VK.math.{name}": status for name, status in dict(
    add="PASS", slow="PASS", double="UNSUPPORTED", div="FAIL", lost="FAIL").items()}


def piglit(tests, **rest):
    tests = {name: {"result": t} if isinstance(t, str) else t for name, t in tests.items()}
    return json.dumps({"results_version": 10, **rest, "tests": tests}, indent=1)


class Runner(Case):
    def read(self, status=0, **files):
        """Stores one lane, and returns its results."""
        self.lane = f"lane{len(list(self.dir.iterdir()))}"
        for name, text in files.items():
            self.write(f"{self.lane}/{name.replace('_', '.')}", text)
        self.database = f"{self.lane}.db"
        self.said = self.run_litboard("ingest", self.lane, "--lane", self.lane,
                                      "--db", self.database, status=status).stderr
        matrix = self.ask("matrix", "--db", self.database)
        self.devices = matrix["runs"][self.lane]["devices"]
        self.problem = self.sql("SELECT problem FROM run", self.database)[0][0]
        return column(matrix)

    def reason(self, test):
        return self.sql(f"SELECT reason FROM results WHERE test = '{test}'", self.database)[0][0]


class Piglit(Runner):
    def test_real_runs(self):
        statuses = {"pass": "PASS", "fail": "FAIL", "crash": "FAIL", "skip": "UNSUPPORTED"}
        for text, driver in (((SAMPLES / "piglit-pocl.json").read_bytes(), "3.1+debian"),
                             (bz2.open(SAMPLES / "piglit-oclgrind.json.bz2").read(),
                              "Oclgrind 21.10")):
            self.assertEqual(self.read(results_json=text), {
                name.replace("@", "/"): statuses[test["result"]]
                for name, test in json.loads(text)["tests"].items()})
            self.assertIsNone(self.problem)
            self.assertEqual([device["driver"] for device in self.devices], [driver])
            self.assertIn("cl_khr_fp16 is not supported",
                          self.reason("program/execute/amdgcn-f16-inline-immediates"))
        self.assertIn("subtests 'read from image using linear",
                      self.reason("program/execute/sampler"))
        self.assertRegex(self.reason("api/clbuildprogram"), "^Segmentation fault")

    def test_every_status(self):
        expected = {"pass": "PASS", "skip": "UNSUPPORTED", "timeout": "TIMEOUT",
                    "odd": "UNRESOLVED", **dict.fromkeys(
                        "fail warn dmesg-warn dmesg-fail crash abort incomplete".split(), "FAIL")}
        self.assertEqual(self.read(results_json=piglit({word: word for word in expected})),
                         expected)
        self.assertIsNone(self.problem)

    def test_subtests(self):
        results = self.read(results_json=piglit({
            "a": {"result": "pass", "subtests": {"x": "pass", "y": "skip"}, "out": "Skipping."},
            "b": {"result": "pass", "subtests": {"x": "pass", "y": "fail"}}}))
        self.assertEqual(results, {"a": "PASS", "b": "FAIL"})
        self.assertEqual([self.reason("a"), self.reason("b")], [None, "subtest 'y' failed"])

    def test_a_run_that_igt_stopped(self):
        for name, word in ("igt@b", "notrun"), ("igt@runner@aborted", "fail"):
            self.read(results_json=piglit({"igt@a": "pass", name: word}))
            self.assertRegex(self.problem, "did not run 1 test|aborted the run")

    def test_a_run_that_piglit_did_not_finish(self):
        files = {f"tests/{number}_json": json.dumps(
            {f"api@t{number}": {"__type__": "TestResult", "result": word,
                                "subtests": {"part": word}}})
            for number, word in enumerate(["pass", "fail", "skip"])}
        self.assertEqual(self.read(metadata_json='{"results_version": 10}', **files),
                         {"api/t0": "PASS", "api/t1": "FAIL", "api/t2": "UNSUPPORTED"})
        self.assertIn("piglit did not finish", self.problem)

    def test_cut_anywhere(self):
        text = (SAMPLES / "piglit-pocl.json").read_text()
        for end in range(200, len(text), 2500):
            self.read(run_json=text[:end], status=2)
            self.assertRegex(self.problem, "cut short|not valid JSON")

    def test_a_test_twice_is_its_worst(self):
        text = piglit({"a@b": "fail", "a@c": "pass"}).replace("a@c", "a@b")
        self.assertEqual(self.read(results_json=text), {"a/b": "FAIL"})

    def test_the_device_is_the_one_that_the_tests_used(self):
        def running(platform, device):
            output = f"# Running on:\n#   Platform: {platform}\n#   Device: {device}\n"
            return {"a": {"result": "pass", "out": output}}
        info = {"system": {"clinfo": listing("three-platforms-clinfo.txt"), "glxinfo": GLXINFO}}
        for platform, has_half in ("Clover", True), ("rusticl", False):
            self.read(results_json=piglit(running(platform, "llvmpipe (LLVM 15.0.6, 256 bits)"),
                                          info=info))
            device, = self.devices
            self.assertEqual("cl_khr_fp16" in device["features"], has_half)
        self.read(results_json=piglit({"a": "pass"}, info=info, options={"profile": ["quick"]}))
        self.assertEqual([device["driver"] for device in self.devices], ["Mesa 24.2.8"])
        self.read(results_json=piglit(running("AMD Accelerated Parallel Processing", "gfx90a"),
                                      clinfo=AMD_CLINFO))
        self.assertIn("cl_khr_fp64", self.devices[0]["features"])


class Deqp(Runner):
    def test_both_forms(self):
        for files in dict(a_qpa=QPA), dict(a_log=LOG), dict(a_qpa=QPA, a_log=LOG):
            self.assertEqual(self.read(**files), DEQP)
            self.assertIsNone(self.problem)
            self.assertEqual([self.reason(f"dEQP-VK.math.{name}") for name in ("div", "lost")], [
                "Got '1' < 2 at vktMath.cpp:40",
                "DeviceLost: vk.queueSubmit(): VK_ERROR_DEVICE_LOST"])
            self.assertIn("shaderFloat64 not supported", self.reason("dEQP-VK.math.double"))
        self.assertEqual(self.devices[0]["name"], "NVIDIA H200")
        self.assertIn("pixel 3 & 4 differ", self.run_litboard(
            "why", "dEQP-VK.math.div", "--all", "--db", self.database, status=None).stdout)

    def test_deep_in_a_jobs_log(self):
        lines = ["Compiling\n"] * 5000 + LOG.splitlines(True)
        self.assertEqual(self.read(job_log="".join(f"[12:00:00] {line}" for line in lines)), DEQP)

    def test_cut_anywhere(self):
        for text, last in (QPA, "#endSession"), (LOG, "Test run totals:"):
            for end in range(text.index("math.slow"), text.index(last) + 8, 61):
                results = self.read(a_txt=text[:end])
                self.assertRegex(self.problem, "dEQP ended during|cut off after")
                self.assertLessEqual(set(results), set(DEQP))

    def test_a_crash_midway(self):
        start = QPA[:QPA.index(' <Result StatusCode="QualityWarning"')]
        for text, status in ((start, "FAIL"),
                             (start + "\n#terminateTestCaseResult Crash\n", "FAIL"),
                             (start + "\n#terminateTestCaseResult Timeout\n", "TIMEOUT"),
                             (LOG[:LOG.index("  Quality")] + "Segmentation fault\n", "FAIL")):
            self.assertEqual(self.read(a_txt=text),
                             {"dEQP-VK.math.add": "PASS", "dEQP-VK.math.slow": status})
            self.assertIsNotNone(self.problem)

    def test_a_line_that_starts_with_a_closing_bracket(self):
        self.assertEqual(self.read(a_qpa=QPA.replace(" <Number", ">\n <Number")), DEQP)

    def test_a_case_that_ends_with_no_result(self):
        results = self.read(a_qpa=QPA.replace('<Result StatusCode="Pass">Ok</Result>', ""))
        self.assertEqual(results["dEQP-VK.math.add"], "UNRESOLVED")

    def test_a_log_that_lost_its_start_or_aborted(self):
        self.read(a_log=LOG[LOG.index("Test case 'dEQP-VK.math.div"):])
        self.assertIn("dEQP counts 5 cases, and its log names 2", self.problem)
        self.read(a_log=LOG + "Test run was ABORTED!\n")
        self.assertIn("aborted", self.problem)


class DeqpRunner(Runner):
    ALL = {**DEQP, "spec/!opengl 1.1/clear 1,2": "PASS", **{
        f"dEQP-VK.math.{name}": status for name, status in dict(
            hang="TIMEOUT", gone="UNRESOLVED", race="FLAKYPASS", known="XFAIL",
            fixed="XPASS").items()}}
    FAILURES = "dEQP-VK.math.div,Fail\ndEQP-VK.math.lost,Crash\n"

    def test_as_people_save_it(self):
        rows = [line.rsplit(",", 2) for line in CSV.splitlines()]
        for text in (CSV, CSV.strip(), "".join(",,".join(row) + "\n" for row in rows),
                     "Nightly\n\ntest,status,duration\n" + CSV,
                     "\ufeff" + "".join(";".join(row) + "\r\n" for row in rows),
                     "".join(",".join(f'"{cell}"' for cell in row) + ",\n" for row in rows)):
            self.assertEqual(self.read(results_csv=text), self.ALL)
            self.assertIsNone(self.problem)

    def test_failures_alone_are_no_whole_run(self):
        self.assertEqual(set(self.read(failures_csv=self.FAILURES).values()), {"FAIL"})
        self.assertIn("only unexpected results", self.problem)
        self.read(failures_csv=self.FAILURES, results_csv="dEQP-VK.other.shard,Pass,1\n")
        self.assertIn("only unexpected results", self.problem)

    def test_the_runners_whole_folder(self):
        batch = QPA[:QPA.index("#endSession")].replace("math.div", "math.known")
        self.assertEqual(self.read(results_csv=CSV, failures_csv=self.FAILURES, c1_r1_qpa=batch,
                                   c1_r2_qpa=batch, c1_r1_log=LOG,
                                   **{"radv-fails_txt": "dEQP-VK.math.known,Fail\n"}), self.ALL)
        self.assertIsNone(self.problem)

    def test_cut_or_damaged(self):
        for end in "math.di", "math.div,Fa", "math.div,Fail":
            self.read(results_csv=CSV[:CSV.index(end) + len(end)])
            self.assertIn("cut off in line 4", self.problem)
        self.read(results_csv=CSV.replace("race,Flake,0.25", "race"))
        self.assertIn("line 8 is not a test", self.problem)
        self.read(results_csv=CSV.replace("add,Pass", "add,?"))
        self.assertIn("line 1 is not a test", self.problem)

    def test_another_table_is_not_taken_for_it(self):
        self.read(results_csv=CSV, timing_csv="kernel,state,ms\nsaxpy,Pass,3\n")
        self.assertIn("passed over", self.said)


@unittest.skipUnless(SHARED.is_dir(), "needs the shared data")
class Shared(Case):
    def test_five_devices(self):
        table = dict(h200=(92, 17, 11), pocl=(103, 6, 11), oclgrind=(87, 22, 11),
                     clover=(71, 30, 19), rusticl=(60, 9, 51))
        matrix = self.ask("matrix", SHARED / "opencl/json")
        for lane, row in table.items():
            self.assertEqual(counts(matrix, lane), dict(zip(("PASS", "FAIL", "UNSUPPORTED"), row)))
        for form in "json", "junit":
            run = self.ask("matrix", SHARED / "opencl" / form)["runs"]["h200"]
            self.assertEqual([device["name"] for device in run["devices"]], ["NVIDIA H200"])

    def test_public_files(self):
        for row in read_tsv(SHARED / "other-runners/manifest.tsv"):
            if row["format"].startswith(("dEQP", "IGT")):
                found = collections.Counter(
                    counts(self.ask("matrix", SHARED / "other-runners" / row["file"])))
                self.assertEqual([found["PASS"], found["FAIL"], found["UNSUPPORTED"]],
                                 [int(row[key]) for key in ("passed", "failed", "skipped")])
