"""The line that says what broke. The outputs written here are modelled on each tool's wording."""
import base64
import collections
import shutil
import zlib
from xml.sax.saxutils import escape, quoteattr

from support import DATA, Case, lit_json, read_tsv


def step(command, err="", status=0):
    box = "".join(f"# | {line}\n" for line in err.splitlines())
    return (f"# RUN: at line 1\n{command}\n# executed command: {command}\n"
            + (f"# .---command stderr------------\n{box}# `-----------------------------\n"
               if err else "")
            + (f"# error: command failed with exit status: {status}\n" if status else ""))


def boxed(err, status=1, command="a.out", before=""):
    return (f"Exit Code: {status}\n\nCommand Output (stdout):\n--\n{before}"
            f"{step(command, err, status)}\n--\n")


NOISE = "Running on a GPU\nCaught expected exception: error 53\nstage 1: 0 errors\n"
WORDINGS = {
    "OMP: Error #15: Initializing libomp.so, but found libiomp5.so already initialized.\n"
    "OMP: Hint This means": "OMP: Error #15: Initializing libomp.so",
    '"PluginInterface" error: Failure to synchronize stream (nil): Error in cuStreamSynchronize: '
    "an illegal memory access was encountered\nomptarget error: Consult https://openmp.llvm.org\n"
    "omptarget fatal error 1: failure of target construct": "an illegal memory access",
    "omptarget error: Consult https://openmp.llvm.org for debugging options.\nomptarget error: "
    "No images found compatible with the installed hardware.": "No images found",
    "Memory access fault by GPU node-2 (Agent handle: 0x55) on address 0x7f00. Reason: Page not "
    "present or supervisor privilege.": "Memory access fault by GPU. Reason: Page not present",
    ":0:rocdevice.cpp :2690: 81 us: Callback: Queue 0x7f aborting with error : "
    "HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION: bad": "HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION",
    'CUDA error at a.cu:12 code=700(cudaErrorIllegalAddress) "sync()"\ndone': "IllegalAddress",
    "k.cu:4: void k(): block: [1,0,0], thread: [3,0,0] Assertion `i < n` failed.\n"
    "UR CUDA ERROR:\n\tValue: 710\n\tName: CUDA_ERROR_ASSERT": "Assertion `i < n` failed",
    "PI CUDA ERROR:\n\tValue: 2\n\tName: CUDA_ERROR_OUT_OF_MEMORY\n\tDescription: out of memory":
    "PI CUDA ERROR: CUDA_ERROR_OUT_OF_MEMORY: out of memory",
    "clEnqueueNDRangeKernel gave CL_INVALID_WORK_GROUP_SIZE\nbye": "CL_INVALID_WORK_GROUP_SIZE",
    "Abort was called at 268 line in file:\n../neo/drm_neo.cpp": "drm_neo",
    "====ERROR: DeviceSanitizer: out-of-bounds-access on Device USM (0xff00)":
    "DeviceSanitizer: out-of-bounds-access on Device USM",
    "========= Invalid __global__ read of size 4 bytes\n========= ERROR SUMMARY: 1 error":
    "Invalid __global__ read",
    "WARNING: ThreadSanitizer: data race (pid=7)\n"
    "SUMMARY: ThreadSanitizer: data race /a/b.c:4 in bump": "ThreadSanitizer: data race in bump",
    "LLVM ERROR: Cannot select: intrinsic %llvm.foo\nStack dump:": "Cannot select",
    "Unknown type\nUNREACHABLE executed at /a/Type.cpp:9!": "Unknown type UNREACHABLE",
    "Stack dump:\n0. Program arguments: llc\n #0 0x01 llvm::sys::PrintStackTrace(int)\n"
    " #1 0x02 SignalHandler(int)\n #2 0x03 (/lib/libc.so.6+0x3c)\n #3 0x04 llvm::Foo::run(int)":
    "crash in llvm::Foo::run",
    "C:\\t\\a.cpp(7): error C2065: 'x': undeclared identifier": "a.cpp(7): error C2065: 'x'",
    "a.obj : error LNK2019: unresolved external symbol rt_go referenced in function main": "rt_go",
    "ld.lld: error: undefined symbol: rt_go\n>>> referenced by a.c": "undefined symbol: rt_go",
    "ptxas fatal   : Value 'sm_30' is not defined\nbye": "sm_30",
    "/t/a.out: error while loading shared libraries: libze_loader.so.1: cannot open": "libze_load",
    "Assertion failed: n > 0, file C:\\t\\a.cpp, line 4": "Assertion failed: n > 0",
    "a.cpp:4: FAILED:\n  REQUIRE( n == 1 )\nwith expansion:\n  2 == 1\n\n=====\ntest cases: 1":
    "a.cpp:4: REQUIRE( n == 1 ) with expansion: 2 == 1",
    "a.cpp:5: FAILED:\ndue to unexpected exception with message:\n  no platform\n\n====":
    "a.cpp:5: no platform",
    "Test case 'dEQP-VK.a'..\n  Fail (Image comparison failed)\n\nDONE!": "Image comparison failed",
    "Probe color at (0,0)\n  Expected: 0 255 0\n  Observed: 0 0 0": "Observed: 0 0 0",
    "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n    d[k]\nKeyError: 'k'\n\n"
    "During handling of the above exception, another exception occurred:\n\n"
    "Traceback (most recent call last):\n  File \"a.py\", line 3, in f\n    raise OSError(m)\n"
    "OSError: no driver": "OSError: no driver",
}


class Causes(Case):
    def ingest(self, outputs, *words):
        self.write("r.json", lit_json({name: ("FAIL", text) for name, text in outputs.items()}))
        return self.run_litboard("ingest", "r.json", "--lane", "a", "--build", "1", *words)

    def reasons(self):
        return {test.split(" :: ")[1]: reason
                for test, reason in self.sql("SELECT test, reason FROM results")}

    def groups(self):
        return sorted(sorted(test.split(" :: ")[1] for test in cause["tests"])
                      for cause in self.ask("diff")["causes"])

    def test_labelled_failures(self):
        self.run_litboard("ingest", DATA / "failures/results.json", "--lane", "a", "--build", "1")
        reasons, faults = self.reasons(), collections.defaultdict(list)
        for row in read_tsv(DATA / "failures/expected.tsv"):
            name = row["test"].split(" :: ")[1]
            faults[row["fault"]].append(name)
            self.assertTrue(any(words.lower() in reasons[name].lower()
                                for words in row["must_contain"].split(" | ")), row)
        self.assertEqual(self.groups(), sorted(map(sorted, faults.values())))

    def test_wordings_of_runtimes_and_tools(self):
        self.ingest({f"t{i}": boxed(NOISE + text + "\nreleased 3 queues")
                     for i, text in enumerate(WORDINGS)})
        reasons = self.reasons()
        for i, words in enumerate(WORDINGS.values()):
            with self.subTest(words):
                self.assertIn(words, reasons[f"t{i}"])

    def test_exit_statuses_in_words(self):
        statuses = {-11: "Segmentation fault (SIGSEGV)", 135: "Bus error (SIGBUS)",
                    3221225725: "Stack overflow (0xC00000FD)", 3: "Exit Code: 3",
                    -1073741819: "Access violation (0xC0000005)"}
        self.ingest({f"{twin}{status}": boxed("", status) for status in statuses for twin in "ab"})
        reasons = self.reasons()
        self.assertEqual({status: reasons[f"a{status}"] for status in statuses}, statuses)
        self.assertEqual(len(self.groups()), 2 * len(statuses))
        self.assertIn("a-11: Segmentation fault (SIGSEGV)", self.run_litboard("diff").stdout)

    def test_older_framing(self):
        head = "Script:\n--\n: 'RUN: at line 1'; not a\n: 'RUN: at line 2'; b\n--\nExit Code: 1\n\n"
        self.ingest({
            "own": head + 'Command Output (stdout):\n--\n$ ":" "RUN: at line 1"\n$ "not" "a"\n'
            '# command stderr:\nLLVM ERROR: wanted\n\n$ ":" "RUN: at line 2"\n'
            '$ "env" "SYCL_DEVICE_FILTER=cuda:gpu" "b"\n# command stderr:\nthe pool is dry\n\n'
            "error: command failed with exit status: 1\n\n--\n",
            "bash": head + "Command Output (stderr):\n--\n+ : 'RUN: at line 1'\n+ not a\n"
            "LLVM ERROR: wanted\n+ : 'RUN: at line 2'\n+ b\nthe pool is dry\n\n--\n"})
        self.assertEqual(self.reasons(), {"own": "the pool is dry", "bash": "the pool is dry"})
        self.assertEqual(self.ask("why", "own")["lanes"]["a"]["device"], "cuda:gpu")

    def test_an_earlier_command_speaks_only_for_a_silent_one(self):
        before = step("a.out", "a.c:1:2: runtime error: division by zero")
        self.ingest({"silent": boxed("", before=before), "crash": boxed("", -11, before=before),
                     "loud": boxed("error: no queue", before=before)})
        self.assertEqual(self.reasons(), {"silent": "a.c:1:2: runtime error: division by zero",
                                          "crash": "Segmentation fault (SIGSEGV)",
                                          "loud": "error: no queue"})

    def test_what_is_part_of_a_signature(self):
        same = [("error: cannot open /tmp/a1/x.bin", "error: cannot open C:\\b\\y.bin"),
                ("error: bad pointer 0x7f12 in pid 12", "error: bad pointer 0x55aa in pid 907"),
                ("[10:01:02] error: slow by 1.5 ms", "[23:59:00] error: slow by 20 ms"),
                ("mismatch at 3: nan, not -1e-9", "mismatch at 70: 0.25, not 4"),
                ("wrong result, max error 7", "wrong result, max error 9"),
                ("[Mon Nov 30 03:04:05 2026] error: hung",
                 "[Tue Dec  1 13:00:00 2026] error: hung"),
                ("error: GPU-3f2a9c1e-77ab-4c1d-9e0f-aabbccddeeff is lost",
                 "error: GPU-beef0a11-cafe-41dd-a0b1-0123abcdef99 is lost"),
                ("LLVM ERROR: Cannot select: t12: f64 = fsin t3",
                 "LLVM ERROR: Cannot select: t47: f64 = fsin t9"),
                ("error: no room for 20.00 MiB", "error: no room for 2.00 GiB"),
                ("error: abs returned -3, expected 3", "error: abs returned -7, expected 7"),
                ("error: expected 5, kernel returned -12", "error: expected 5, kernel returned -9")]
        other = [("submit failed with error -5", "submit failed with error -6"),
                 ("init failed, status 0x78000003", "init failed, status 0x70000001"),
                 ("clFinish failed: -5", "clFinish failed: -54"),
                 ("error: clBuildProgram returned -11", "error: clBuildProgram returned -6"),
                 ("error: zeInit returned 0x70000001", "error: zeInit returned 0x78000003"),
                 ("vkQueueSubmit failed (VkResult -4)", "vkQueueSubmit failed (VkResult -2)"),
                 ("Error: [ VUID-vkCmdDraw-None-02699 ]", "Error: [ VUID-vkCmdDraw-None-08114 ]"),
                 ("error: fp64 is absent", "error: fp16 is absent"),
                 ("error while loading shared libraries: libA.so.1: gone",
                  "error while loading shared libraries: libB.so.1: gone")]
        pairs = {f"t{i:02}": pair for i, pair in enumerate(same + other)}
        self.ingest({name + side: boxed(line) for name, pair in pairs.items()
                     for side, line in zip("ab", pair)})
        expected = [[f"t{i:02}a", f"t{i:02}b"] for i in range(len(same))]
        expected += [[f"t{i:02}{side}"] for i in range(len(same), len(pairs)) for side in "ab"]
        self.assertEqual(self.groups(), expected)

    def test_a_stock_message_yields_to_the_output(self):
        stock = ["failed", "Failed", "Test failed.", "exited with error code 1", "Non-zero exit"]
        cases = {f"t{i}": (message, "start\nMismatch at 4\nend") for i, message in enumerate(stock)}
        cases |= {"own": ("the image is blank", "error: 3 retries"), "mute": ("failed", ""),
                  "crash": ("SEGFAULT", "step 4"),
                  "comment": ("failed", "# Running on version 1.2")}
        self.write("r.xml", '<testsuite name="S">' + "".join(
            f'<testcase classname="S" name="{name}"><failure message={quoteattr(message)}/>'
            f"<system-out>{escape(out)}</system-out></testcase>"
            for name, (message, out) in cases.items()) + "</testsuite>")
        self.run_litboard("ingest", "r.xml", "--lane", "a", "--build", "1")
        self.assertEqual(self.reasons(), {**{f"t{i}": "Mismatch at 4" for i in range(len(stock))},
                                          "own": "the image is blank", "mute": "failed",
                                          "crash": "SEGFAULT", "comment": "failed"})

    def test_catch2s_junit(self):
        self.run_litboard("ingest", DATA / "native/catch2-junit.xml", "--lane", "a", "--build", "1")
        reasons = [r for r, in self.sql("SELECT reason FROM results WHERE status = 'UNRESOLVED'")]
        self.assertEqual(reasons, ["device lost"])

    def test_users_rules_come_first_and_replace(self):
        self.write("litboard.ini",
                   "[cause dog]\npattern = ^warning: WATCHDOG \\d+\\nstate: (\\w+)\n"
                   "line = watchdog: \\1\n[cause llvm-fatal-error]\npattern =\n"
                   "[cause hint]\npattern = ^hint\nweak = yes\n")
        self.ingest({"dog": boxed("warning: WATCHDOG 3\n  state: stuck\nAssertion `x' failed.", -6),
                     "off": boxed("LLVM ERROR: a\nld.lld: error: b"),
                     "weak": boxed("hint: c\nld.lld: error: b"),
                     "hint": boxed("error: a\nhint: c")})
        self.assertEqual(self.reasons(), {"dog": "watchdog: stuck", "off": "ld.lld: error: b",
                                          "weak": "ld.lld: error: b", "hint": "hint: c"})

    def test_faulty_rules_are_refused(self):
        self.ingest({"t": ""})
        for text, saying in [("line = x", r":1: \[cause c\] needs 'pattern'"),
                             ("pattern = (", ":2: "), ("pattern = a\nline = \\", ":3: "),
                             ("pattern = (a)\nline = \\2", ":3: .*no such group")]:
            self.write("litboard.ini", f"[cause c]\n{text}\n")
            self.refuse("diff", saying=saying)

    def test_long_output_keeps_its_cause_and_command(self):
        chatter = "".join(f"iteration {i} é\n" for i in range(20000))
        self.ingest({"t": boxed(f"{chatter}just before\nLLVM ERROR: out of registers\njust after\n"
                                + chatter, command="env ONEAPI_DEVICE_SELECTOR=hip:gpu a.out",
                                before=step("env ONEAPI_DEVICE_SELECTOR=cuda:gpu a.out", chatter))})
        lane = self.ask("why", "t")["lanes"]["a"]
        self.assertEqual(lane["reason"], "LLVM ERROR: out of registers")
        self.assertEqual(lane["device"], "hip:gpu")
        self.assertLess(len(lane["output"].encode()), 66000)
        self.run_litboard("report", "-o", "site")
        script, = self.dir.glob("site/assets/tests-*.js")
        site = zlib.decompress(base64.b64decode(script.read_text().split('"')[1])).decode()
        report = self.run_litboard("why", "t", "--format", "markdown").stdout
        for text in lane["output"], site, report:
            self.assertIn("just before", text)
            self.assertIn("just after", text)

    def test_the_device_is_named_and_is_no_part_of_the_cause(self):
        passed = step("env ONEAPI_DEVICE_SELECTOR=opencl:cpu a.out")
        commands = {"a": "env ONEAPI_DEVICE_SELECTOR=cuda:gpu a.out", "c": "a.out",
                    "b": "env 'ONEAPI_DEVICE_SELECTOR=hip:*' a.out",
                    "d": "env CUDA_VISIBLE_DEVICES=1 a.out"}
        self.ingest({name: boxed("error: no queue", command=command, before=passed)
                     for name, command in commands.items()})
        cause, = self.ask("diff")["causes"]
        self.assertEqual([failure["device"] for failure in cause["failures"]],
                         ["cuda:gpu", "hip:*", None, "CUDA_VISIBLE_DEVICES=1"])
        self.assertIn("cuda:gpu", self.run_litboard("diff").stdout)
        self.assertRegex(self.run_litboard("why", "S :: b").stdout, r"device\W+hip:\*")

    def test_a_file_is_the_same_whatever_the_rules_make_of_it(self):
        """The database was written by a release that chose other lines, and kept other logs."""
        shutil.copy(DATA / "released-causes.db", self.dir / "litboard.db")
        self.write("litboard.ini", "[cause any]\npattern = iteration 9000\n")
        before = self.sql("SELECT * FROM results ORDER BY test")
        self.ingest(STORED_BY_THE_RELEASE)
        self.run_litboard("ingest", DATA / "native/gtest-basic.xml", "--lane", "b", "--build", "1")
        self.assertEqual(self.sql("SELECT * FROM results ORDER BY test"), before)


STORED_BY_THE_RELEASE = {
    "one line": "/a/b.c:1:2: error: x", "status": "Exit Code: -11",
    "long line": "error: " + "x" * 320,
    "crash": boxed("Test passed", -11), "empty": " ",
    "long": boxed("".join(f"iteration {i}\n" for i in range(20000))),
}
