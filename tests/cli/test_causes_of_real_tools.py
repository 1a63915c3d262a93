"""Real programs break under real lit, in both of its shells. Each fault is planted, so the words
that name it and the tests that share it are known beforehand."""
import glob
import subprocess

from real_lit import LitCase

CONFIG = """config.test_format = lit.formats.ShTest('external' in lit_config.params)
config.environment['PATH'] += ':%s:%s'
"""
PROGRAM = r"""#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <unistd.h>
#include <vector>
template <class T> void compare(T a, T b) { assert(a == b && "halves differ"); }
int read_past(int *p, int n) { return p[n]; }
int read_freed(int *p) { return *p; }
void make_leak(int n) { for (int i = 0; i < 9; i++) *(volatile char *)malloc(n) = 1; }
int main(int, char **argv) {
  std::string fault = argv[1];
  int n = atoi(argv[2]);
  setvbuf(stdout, 0, _IONBF, 0);
  printf("Caught expected exception: error %d\nerrors: 0\nTest passed\n", n);
  if (fault == "segv") raise(SIGSEGV);
  if (fault == "fpe") raise(SIGFPE);
  if (fault == "kill") raise(SIGKILL);
  if (fault == "abort") abort();
  if (fault == "assert") n % 2 ? compare(n, 0) : compare<float>(n, 0);
  if (fault == "other-assert") assert(!argv && "no queue");
  if (fault == "throw") throw std::runtime_error("pool of " + std::to_string(n) + " is full");
  if (fault == "range") return std::vector<int>(3).at(n);
  if (fault == "int") throw n;
  if (fault == "overflow") return read_past(new int[n], n);
  if (fault == "freed") { int *p = new int[n]; delete[] p; return read_freed(p); }
  if (fault == "leak") make_leak(n);
  if (fault == "shift") return 1 << n;
  if (fault == "free") { void *volatile p = malloc(n); free(p); free(p); }
  if (fault == "value") { printf("Mismatch at %d: %g != %g\nFAILED\n", n, n / 7., -1e-9 * n); }
  if (fault == "code") fprintf(stderr, "queue_submit failed with error %d\n", n);
  if (fault == "own") fprintf(stderr, "bandwidth %d.5 is below the floor\n", n);
  return fault == "value" || fault == "code" || fault == "own" || fault == "silent";
}
"""
GTEST = r"""#include <gtest/gtest.h>
int sum() { return getpid(); }
TEST(A, equal) { EXPECT_EQ(sum(), 0); }
TEST(B, equal) { EXPECT_EQ(sum(), 0); }
TEST(A, truth) { EXPECT_TRUE(sum() < 0) << "the queue is idle"; }
TEST(A, near) { EXPECT_NEAR(sum() / 3., -1, 0.5); }
TEST(A, throws) { throw std::runtime_error("no platform"); }
TEST(A, fail) { FAIL() << "unreachable branch"; }
TEST(A, crash) { raise(SIGSEGV); }
"""
# fault: (the words that its cause holds, its tests). A test is RUN lines, then " ## " and a source.
FAULTS = {
    "segv": ("Segmentation fault", ["plain segv 1"]),
    "other segv": ("Segmentation fault", ["not --crash plain assert 1\nplain segv 2"]),
    "segv into FileCheck": ("Segmentation fault",
                            ["plain segv 1 | FileCheck %s ## // CHECK: done"]),
    "fpe": ("Floating point exception", ["plain fpe 1"]),
    "kill": ("SIGKILL", ["plain kill 1"]),
    "abort": ("Aborted", ["plain abort 1"]),
    "assert": ("halves differ", ["plain assert 1", "plain assert 2",
                                 "plain assert 3 2>&1 | FileCheck %s ## // CHECK: done"]),
    "other assert": ("no queue", ["not --crash plain assert 1\nplain other-assert 1"]),
    "throw": ("is full", ["plain throw 5", "plain throw 4096"]),
    "range": ("_M_range_check", ["plain range 7", "plain range 90"]),
    "int": ("instance of 'int'", ["plain int 3"]),
    "overflow": ("heap-buffer-overflow in read_past", ["checked overflow 4", "checked overflow 9"]),
    "freed": ("heap-use-after-free in read_freed", ["checked freed 4", "checked freed 70"]),
    "leak": ("memory leaks in make_leak", ["checked leak 8", "checked leak 300"]),
    "shift": ("shift exponent", ["checked shift 40", "checked shift 99"]),
    "free": ("double free", ["plain free 16", "plain free 32"]),
    "value": ("Mismatch at", ["plain value 3", "plain value 1400"]),
    "code -5": ("error -5", ["plain code -5", "plain ok 1\nplain code -5"]),
    "code -30": ("error -30", ["plain code -30"]),
    "own words": ("below the floor", ["plain own 3", "plain own 18"]),
    "silent": ("Exit Code: 1", ["plain silent 1"]),
    "other silent": ("Exit Code: 1", ["not --crash plain assert 1\nplain silent 1"]),
    "timeout": ("Timeout", ["timeout 0.1 sleep 9"]),
    "no tool": ("no-such-tool: command not found", ["no-such-tool %s", "true\nno-such-tool -v"]),
    "no file": ("No such file", ["/bin/cat %t.absent"]),
    "check": ("kernel finished", ["plain ok 1 | FileCheck %s ## // CHECK: kernel finished",
                                  "plain ok 2 | FileCheck %s --check-prefix=GPU ## "
                                  "\n// GPU: kernel finished"]),
    "check next": ("Test passed", ["plain ok 1 | FileCheck %s ## // CHECK: Caught\n"
                                   "// CHECK-NEXT: Test passed"]),
    "check not": ("excluded string found in input: errors",
                  ["plain ok 1 | FileCheck %s ## // CHECK-NOT: errors"]),
    "check of a report": ("stack-buffer-overflow",
                          ["not checked overflow 4 2>&1 | FileCheck %s ## "
                           "// CHECK: ERROR: AddressSanitizer: stack-buffer-overflow"]),
    "check of nothing": ("is empty", ["true | FileCheck %s ## // CHECK: x"]),
    "gcc": ("tile_size", ["g++ -Wall -fsyntax-only %s ## int f() { int u; return tile_size; }",
                          "g++ -fsyntax-only %s ## \n\nint g() { return 2 * tile_size; }"]),
    "clang": ("identifier 'lane_id'", ["clang++ -fsyntax-only %s ## int f() { return lane_id; }"]),
    "static assert": ("too wide", ['g++ -fsyntax-only %s ## static_assert(0, "too wide");']),
    "header": ("rt/queue.h", ["g++ -E %s ## #include <rt/queue.h>",
                              "g++ -c %s ## \n#include <rt/queue.h>"]),
    "other header": ("rt/event.h", ["g++ -E %s ## #include <rt/event.h>"]),
    "flag": ("-fno-such-flag", ["clang++ -fno-such-flag -c %s -o %t"]),
    "verify": ("identifier 'oops'", ["clang++ -fsyntax-only -Xclang -verify %s ## "
                                     "// expected-no-diagnostics\nint i = oops;"]),
    "symbol": ("rt_wait", ["g++ %s -o %t ## int rt_wait(); int main() { return rt_wait(); }",
                           "clang++ %s -o %t ## int rt_wait(); int main() { return -rt_wait(); }"]),
    "other symbol": ("rt_open", ["g++ %s -o %t ## int rt_open(); int main() { rt_open(); }"]),
    "library": ("-lrt_absent", ["g++ %s -o %t -lrt_absent ## int main() {}"]),
    "gtest equal": ("sum()", ["unit --gtest_filter=A.equal", "unit --gtest_filter=B.equal"]),
    "gtest truth": ("the queue is idle", ["unit --gtest_filter=A.truth"]),
    "gtest near": ("The difference between", ["unit --gtest_filter=A.near"]),
    "gtest throws": ("no platform", ["unit --gtest_filter=A.throws"]),
    "gtest fail": ("unreachable branch", ["unit --gtest_filter=A.fail"]),
    "gtest crash": ("Segmentation fault", ["unit --gtest_filter=A.crash"]),
    "python": ("KeyError: 'arch'", ["python3 -c \"{}['arch']\"",
                                    "python3 -c \"(lambda: {}['arch'])()\""]),
    "diff": ("left", ["echo left > %t.a\necho right > %t.b\ndiff -u %t.a %t.b"]),
}


class RealTools(LitCase):
    def build(self, name, source, *flags):
        subprocess.run(["g++", "-w", self.write(f"{name}.cpp", source), *flags, "-o",
                        self.dir / name], check=True)

    def test_each_fault_is_named_and_is_one_cause(self):
        self.build("plain", PROGRAM)
        self.build("checked", PROGRAM, "-g", "-fsanitize=address,shift",
                   "-fno-sanitize-recover=all")
        self.build("unit", GTEST, "-lgtest_main", "-lgtest", "-pthread")
        tools = max(glob.glob("/usr/lib/llvm-*/bin/FileCheck")).removesuffix("/FileCheck")
        files, fault_of = {}, {}
        for fault, (_, tests) in FAULTS.items():
            for test in tests:
                commands, _, source = test.partition(" ## ")
                name = f"t{len(files)}.cpp"
                files[name] = "".join(f"// RUN: {c}\n" for c in commands.split("\n")) + source
                fault_of[f"S :: {name}"] = fault
        self.suite(files, config=CONFIG % (self.dir, tools) + """
for name in 'ASAN_OPTIONS', 'UBSAN_OPTIONS', 'LSAN_OPTIONS':
    config.environment.pop(name, None)
""")
        for lane, flags in ("internal", []), ("external", ["-Dexternal"]):
            self.assertEqual(set(self.run_lit(*flags).values()), {"FAIL"})
            self.run_litboard("ingest", "out/results.json", "--lane", lane, "--build", "1")
        for test, lane, reason in self.sql("SELECT test, lane, reason FROM results"):
            # bash does not say that the first command of a pipe crashed.
            if (fault_of[test], lane) != ("segv into FileCheck", "external"):
                with self.subTest(fault=fault_of[test], lane=lane):
                    self.assertIn(FAULTS[fault_of[test]][0], reason)
        found = [sorted({fault_of[test] for test in cause["tests"]})
                 for cause in self.ask("diff", status=None)["causes"]]
        self.assertEqual(sorted(found),
                         sorted([fault] for fault in [*FAULTS, "segv into FileCheck"]))
