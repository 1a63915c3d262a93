"""Builds, jobs and CTest tests that never got to run. The build tools here are the real ones."""
import subprocess

from support import LIT, column
from test_unread import LaneCase

LIT_LOG = ("-- Testing: 1 tests, 1 workers --\nPASS: S :: t0 (1 of 1)\n\n"
           "Testing Time: 1s\n  Passed: 1\n")


class ToolCase(LaneCase):
    def tool(self, *command):
        return subprocess.run(command, cwd=self.dir, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT).stdout

    def configure(self, body, generator="Ninja"):
        self.write("src/CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p NONE)\n"
                                         "enable_testing()\n" + body)
        self.tool("cmake", "--fresh", "-S", "src", "-B", "b", "-G", generator)


class Stopped(ToolCase):
    def check(self, generator, terminal, test, then):
        self.suite({"a.cpp": f"// RUN: {test}\n"})
        self.configure(
            f"add_custom_target(check {' '.join(LIT)} -v -Dwork=work {self.dir}/suite "
            f"COMMENT Testing {terminal})\nadd_custom_target(more {then or 'true'} COMMENT More)\n"
            "add_dependencies(more check)\n", generator)
        log = self.tool("cmake", "--build", "b", "--target", "more" if then else "check")
        self.assertIn(b"-- Testing: 1 tests", log)
        self.write("r/gpu/console.log", log)
        return self.incomplete("r")

    def test_real_builds(self):
        for tool in (("Ninja", ""), ("Ninja", "USES_TERMINAL"), ("Unix Makefiles", "")):
            with self.subTest(tool):
                self.assertEqual(self.check(*tool, "true", "true"), "")
                self.assertEqual(self.check(*tool, "false", None), "")
                self.assertIn("the build stopped (", self.check(*tool, "true", "false"))
                self.assertIn("stopped at failing tests, with", self.check(*tool, "false", "true"))

    def test_each_way_to_stop(self):
        for line in (
                "ninja: build stopped: interrupted by user.", "ninja: error: unknown target 'x'",
                "make: *** No rule to make target 'x'.  Stop.", "Build FAILED.",
                "q.cpp(3,1): error C2065: 'x': undeclared identifier [C:\\b\\q.vcxproj]",
                "-- Configuring incomplete, errors occurred!", "Error: could not load cache",
                "2026-01-05T03:00:00.1Z ##[error]The operation was canceled.",
                "##[error]Process completed with exit code 137.",
                "\x1b[31;1mERROR: Job failed: execution took longer than 1h0m0s seconds\x1b[0;m",
                "Build timed out (after 60 minutes). Marking the build as aborted.",
                "Finished: ABORTED", "command timed out: 1200 seconds without output running",
                "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-05T03:00:00 ***",
                "Killed", "ci.sh: line 9:  4242 Killed                  lit suite2",
                "[ 812.3] Out of memory: Killed process 4242 (python3)"):
            for before in LIT_LOG, "":
                with self.subTest(line, after_lit=bool(before)):
                    self.write("r/gpu/job.log", before + line + "\n")
                    self.assertRegex(self.incomplete("r"), "job.log: the (build|job was) stopped")

    def test_what_is_no_stop(self):
        stop = "[1/2] Building q.o\nFAILED: q.o\nninja: build stopped: subcommand failed.\n"
        for log in (
                stop + "[1/2] Building q.o\n[2/2] Testing\n" + LIT_LOG,
                "Run Build Command(s):/usr/bin/ninja cmTC_1\n" + stop,
                "make: [Makefile:3: clean] Error 1 (ignored)\n" + LIT_LOG,
                "ci.sh: line 9:  4242 Terminated              Xvfb\n" + LIT_LOG,
                LIT_LOG.replace("1)\n", "1)\nExit Code: 0\n\nKilled\n" + stop + "*" * 20 + "\n")):
            with self.subTest(log):
                self.write("r/gpu/job.log", log)
                self.assertEqual(self.incomplete("r"), "")

    def test_a_retry_of_the_tests_does_not_finish_the_build(self):
        self.write("r/gpu/job.log", LIT_LOG + "ninja: build stopped: subcommand failed.\n")
        self.run_litboard("ingest", "r", "--build", "1")
        self.run_litboard("ingest", "r/gpu/results.json", "--build", "1", "--attempt", "2")
        self.assertIn("the build stopped", self.incomplete())

    def test_a_later_attempt_of_the_job_does(self):
        for build, before in enumerate((LIT_LOG, "building\n")):
            self.write("r/gpu/job.log", before + "Killed\n")
            self.run_litboard("ingest", "r", "--build", build)
            self.assertIn("the job was stopped", self.incomplete())
            self.write("r/gpu/job.log", before)
            self.run_litboard("ingest", "r", "--build", build, "--attempt", "2")
            self.assertEqual(self.incomplete(), "")


class Ctest(ToolCase):
    def test_what_ctest_calls_failed_is_unresolved(self):
        self.write("gpus.json", '{"version": {"major": 1, "minor": 0}, '
                                '"local": [{"gpus": [{"id": "0", "slots": 1}]}]}')
        properties = {
            "ok": "LABELS x", "off": "DISABLED ON", "code": "SKIP_RETURN_CODE 0",
            "words": "SKIP_REGULAR_EXPRESSION hi", "file": "REQUIRED_FILES absent",
            "folder": "WORKING_DIRECTORY /absent", "gpus": "RESOURCE_GROUPS gpus:2"}
        self.configure("add_test(program absent)\n" + "".join(
            f"add_test({name} echo hi)\nset_tests_properties({name} PROPERTIES {value})\n"
            for name, value in properties.items()))
        log = self.tool("ctest", "--test-dir", "b", "-T", "Test", "--output-junit", "junit.xml",
                        "--resource-spec-file", self.dir / "gpus.json")
        failed = {line.split()[2] for line in log.decode().split("tests FAILED:")[1].splitlines()
                  if line.startswith("\t")}
        self.assertEqual(failed, {"program", "file", "folder", "gpus"})
        expected = {f"{name} :: {name}": "UNRESOLVED" if name in failed else "UNSUPPORTED"
                    for name in (*properties, "program")} | {"ok :: ok": "PASS"}
        for path in self.dir / "b/junit.xml", *self.dir.glob("b/Testing/*/Test.xml"):
            self.assertEqual(column(self.ask("matrix", path, "--all")), expected)

        self.write("r/gpu/LastTest.log",
                   next(self.dir.glob("b/Testing/Temporary/LastTest_*")).read_bytes())
        self.assertIn("cannot read (CTest", self.incomplete("r"))
        self.assertEqual(column(self.ask("matrix", self.write("r/gpu/ctest.log", log))), expected)
        self.write("r/gpu/junit.xml", (self.dir / "b/junit.xml").read_bytes())
        self.assertEqual(self.incomplete("r"), "")

    def test_a_pass_on_ctests_own_retry(self):
        self.write("flaky.sh",
                   "test -e seen || { touch seen; echo 'make: *** [a] Error 1'; exit 1; }")
        self.configure(f"add_test(flaky sh {self.dir}/flaky.sh)\n")
        log = self.tool("ctest", "--test-dir", "b", "--repeat", "until-pass:2",
                        "--output-on-failure", "--output-junit", self.dir / "r/gpu/junit.xml")
        self.assertIn(b"***Failed", log)
        self.write("r/gpu/ctest.log", log)
        self.assertEqual(self.incomplete("r"), "")
