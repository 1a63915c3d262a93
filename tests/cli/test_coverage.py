"""Features, hollow passes, and why a test is skipped."""
from support import DATA, REQUIRES, ROOT, Case, named, of_rule

RUN = "// RUN: true\n"
GUARD = RUN + "int main() { if (!d.has(sycl::aspect::fp64)) return 0; }\n"
NEEDS_FP64 = ("UNSUPPORTED", REQUIRES + "aspect-fp64")
# Like the SYCL suite's format: a test runs if any device suits it, and a skip gives no reason.
MULTI_DEVICE = """
import lit.Test, lit.TestRunner
from lit.BooleanExpression import BooleanExpression
devices = {'opencl:cpu': 'cpu opencl aspect-fp64 aspect-image',
           'opencl:gpu': 'gpu opencl aspect-image', 'level_zero:gpu': 'gpu level_zero aspect-image'}
lit_config.note('Per-device features:\\n' + '\\n'.join('\\t%s: %s' % d for d in devices.items()))
import sys, os
sys.path.insert(0, os.path.dirname(__file__))
import multi
config.test_format = multi.Format(devices)
"""
MULTI_FORMAT = """
import lit.formats, lit.Test, lit.TestRunner
from lit.BooleanExpression import BooleanExpression as E
class Format(lit.formats.ShTest):
    def __init__(self, devices):
        super().__init__()
        self.devices = devices
    def execute(self, test, config):
        wanted = lit.TestRunner._parseKeywords(test.getSourcePath())['REQUIRES:'] or []
        if any(all(E.evaluate(w, f.split()) for w in wanted) for f in self.devices.values()):
            return lit.Test.Result(lit.Test.PASS, '')
        return lit.Test.Result(lit.Test.UNSUPPORTED, 'No supported devices to run the test on')
"""


class Coverage(Case):
    def never(self, *words):
        findings = of_rule(self.ask("audit", *words), "feature-never-exercised")
        return [finding["message"] for finding in findings]

    def test_results_alone_say_never_exercised(self):
        self.night(0, a={"d1": NEEDS_FP64, "d2": NEEDS_FP64, "f": "PASS",
                         "n": ("UNSUPPORTED", REQUIRES + "!linux, x || y")})
        self.assertEqual(self.never("nights"),
                         ["fp64 never exercised: 2 tests need it and no lane has it"])
        audit = self.ask("audit", "nights")
        self.assertEqual(audit["never_ran"], ["S :: d1", "S :: d2", "S :: n"])
        self.assertEqual(named(of_rule(audit, "never-ran")), ["n"])
        self.run_litboard("audit", "nights", "--fail-on", "warning", status=1)
        self.run_litboard("audit", "nights", "--fail-on", "error")

    def test_each_way_of_not_exercising_is_told_apart(self):
        for result, saying in (("PASS", None), ("FAIL", "only failing"), ("XFAIL", "only failing"),
                               ("UNSUPPORTED", "b has it but its tests are all skipped there")):
            self.night(0, a={"d": NEEDS_FP64, "f": "PASS"}, b={"d": result, "f": "PASS"},
                       features={"b": "aspect-fp64"})
            self.assertEqual([saying in m for m in self.never("nights")], [True] * bool(saying))

    def test_a_lanes_own_list_overrules_xunit(self):
        self.write("a/features.txt", "gpu")
        self.write("a/results.xml", '<testsuite name="S"><testcase classname="S.S" name="p"/>'
                   '<testcase classname="S.S" name="u"><skipped message="Missing required '
                   'feature(s): gpu"/></testcase></testsuite>')
        self.assertEqual(self.never("a"), [])

    def test_guards_do_not_satisfy_a_required_feature_and_globs_do(self):
        self.suite({"g.cpp": GUARD})
        self.lit("a", "aspect-fp64")
        self.write("litboard.ini", "[feature aspect-fp64]\nrequired = true\n")
        self.assertIn("only through guards", self.never("lanes", "--tests", "suite")[0])
        self.write("litboard.ini", "[feature aspect-fp64]\nrequired = true\ntests = g.*\n")
        self.assertEqual(self.never("lanes", "--tests", "suite"), [])

    def test_hollow_passes_of_a_real_sycl_run(self):
        printing = ["Guards/async_barrier_guard.cpp", "Guards/matrix_guard.cpp"]
        for path in "", "console.log", "results.json", "resultdb.json":
            hollow = of_rule(self.ask("audit", DATA / "sycl-cpu" / path), "hollow-pass")
            self.assertEqual(named(hollow), printing)
        hollow = of_rule(self.ask("audit", DATA / "sycl-cpu", "--tests",
                                  ROOT / "examples/sycl/tests"), "hollow-pass")
        self.assertEqual(named(f for f in hollow if f["severity"] == "warning"), printing)
        self.assertEqual(named(f for f in hollow if f["severity"] == "note"),
                         ["Guards/silent_guard.cpp"])

    def test_skips_are_told_from_look_alikes(self):
        whole = ["Skipping test", "Test skipped due to missing extension.", "Nothing tested.",
                 "fp64 is not supported, skipping the test", "cl_khr_x not supported, skipping",
                 "device does not support image operations", "Skipping the actual test."]
        part = ["Half case skipped as the device does not support fp16.", "Skipped double test.",
                "Skipping atomic64 tests", "aspect::fp64 not supported. skipping double"]
        neither = ["Non-uniform work-groups are not supported by the target device", "Skipped: 2",
                   "10 passed, 0 skipped", "+ clang++ skipped.cpp", "built reducer_skipped.cpp",
                   "# executed command: x\n# executed command: echo Skipping test"]
        lines = whole + part + neither
        self.night(0, a={f"t{i}": ("PASS", line) for i, line in enumerate(lines)})
        evidence = [e for f in of_rule(self.ask("audit", "nights"), "hollow-pass")
                    for e in f["evidence"]]
        self.assertCountEqual([e.split(" on a skipped ")[1] for e in evidence],
                              [f'everything: "{line}"' for line in whole]
                              + [f'a part: "{line}"' for line in part])

    def test_guards_are_followed_through_includes_and_not_into_comments(self):
        self.suite({"a.cpp": RUN + '#include "Inputs/h.hpp"\n', "Inputs/h.hpp": GUARD[len(RUN):],
                    "b.cpp": RUN + "// d.has(aspect::fp64)\nassert(d.has(aspect::fp64));\n"
                                   "auto q = make_queue(d.has(aspect::fp64));\n",
                    "c.cpp": RUN + 'if (d.has_extension("cl_khr_fp64")) run();\n',
                    "d.cpp": "// RUN: %if gpu %{ true %}\n"})
        self.lit("a", "aspect-fp16")
        hollow = of_rule(self.ask("audit", "lanes", "--tests", "suite"), "hollow-pass")
        self.assertEqual(named(hollow), ["a.cpp", "c.cpp", "d.cpp"])

    def test_a_build_only_lane_beside_a_run_only_one(self):
        self.suite({"a.cpp": RUN, "b.cpp": "// REQUIRES: aspect-fp64\n" + RUN},
                   config="lit_config.note(lit_config.params['mode'] + ' test mode enabled')\n")
        self.lit("build", "aspect-fp64", "-Dmode=build-only")
        self.lit("run", "gpu aspect-fp16", "-Dmode=run-only")
        audit = self.ask("audit", "lanes", "--tests", "suite")
        self.assertEqual(named(of_rule(audit, "build-only")), ["b.cpp"])
        self.assertEqual(self.ask("why", "fp64", "lanes", "--tests", "suite")["state"], "never")
        self.assertEqual(of_rule(audit, "lane-broken") + of_rule(audit, "never-ran"), [])

    def test_one_pass_on_three_devices_proves_only_what_all_that_could_run_it_have(self):
        self.suite({"guard.cpp": GUARD, "both.cpp": "// REQUIRES: gpu, aspect-fp64\n" + RUN,
                    "multi.py": MULTI_FORMAT}, config=MULTI_DEVICE)
        self.lit("a")
        words = "lanes/a/console.log", "--tests", "suite"
        self.assertEqual(len(self.ask("matrix", *words)["runs"]["a"]["devices"]), 3)
        self.assertEqual(self.ask("why", "fp64", *words)["state"], "unknown")
        self.assertEqual(of_rule(self.ask("audit", *words), "hollow-pass"), [])
        self.assertEqual([b["expression"] for b in self.ask("why", "both", *words)["lanes"]["a"][
            "blocked_by"]], ["gpu", "aspect-fp64"])
        self.write("suite/double.cpp", "// REQUIRES: aspect-fp64\n" + RUN)
        self.lit("a")
        self.assertEqual(self.ask("why", "fp64", *words)["exercised_on"], ["a"])

    def test_the_half_of_a_pair_that_is_skipped_by_design_is_no_finding(self):
        self.suite({"test.cpp": "// REQUIRES: !aspect-fp64\n" + RUN,
                    "test_double.cpp": "// REQUIRES: aspect-fp64\n" + RUN + '#include "test.cpp"\n',
                    "alone.cpp": "// REQUIRES: !aspect-fp64\n" + RUN})
        self.lit("a", "aspect-fp64")
        audit = self.ask("audit", "lanes", "--tests", "suite")
        self.assertEqual(named(of_rule(audit, "never-ran")), ["alone.cpp"])

    def test_why_names_the_clause_from_the_stored_tree(self):
        self.suite({"x/stream.cpp": "// REQUIRES: gpu\n// Hangs; see ABC-123.\n"
                    "// UNSUPPORTED: cuda && !sg-16\n" + RUN, "x/streams.cpp": RUN})
        self.lit("cpu", "cpu")
        self.lit("cuda", "gpu cuda")
        self.run_litboard("ingest", "lanes", "--tests", "suite")
        (self.dir / "suite/x/stream.cpp").unlink()
        lanes = self.ask("why", "stream.cpp")["lanes"]
        blocker, = lanes["cuda"]["blocked_by"]
        self.assertEqual([blocker[key] for key in ("expression", "file", "line", "tracker")],
                         ["cuda && !sg-16", "suite/x/stream.cpp", 3, "ABC-123"])
        self.assertEqual(lanes["cpu"]["smallest_change"], "give the lane gpu")
        self.refuse("why", "strem.cpp", saying="did you mean: S :: x/stream.cpp")
        self.refuse("why", "stre", saying="could mean")

    def test_a_driver_minimum_explains_a_skip(self):
        self.suite({"t.cpp": "// REQUIRES-INTEL-DRIVER: lin: 26370, win: 101.4502\n" + RUN})
        for lane, driver in ("old", "1.3.26241"), ("new", "1.3.27000"):
            self.night(0, **{lane: {"t.cpp": "UNSUPPORTED"}})
            self.write(f"nights/2026-01-05/{lane}/sycl-ls.txt",
                       f"[level_zero:gpu] Platform, Intel GPU 1.3 [{driver}]\n")
        lanes = self.ask("why", "t.cpp", "nights", "--tests", "suite")["lanes"]
        self.assertEqual(lanes["old"]["blocked_by"][0]["directive"], "REQUIRES-INTEL-DRIVER")
        self.assertEqual(lanes["new"]["blocked_by"], [])
        self.assertIn("lit skipped it", lanes["new"]["disagreement"])
