"""One capability under many spellings, and skips that name it in their own words."""
from xml.sax.saxutils import escape, quoteattr

from support import REQUIRES, Case, day, named, of_rule

NEEDS = {
    "fp64": ["Skipping device llvmpipe (LLVM 15) because extension cl_khr_fp64 is not supported.",
             "Device does not support double precision", "device lacks aspect fp64",
             "shaderFloat64 not supported at vktShaderTests.cpp:120", "double is not supported",
             "Test requires GL_ARB_gpu_shader_fp64", "sycl::aspect::fp64 is missing",
             "Device does not support 'double'.", "no FP64 on this GPU",
             "features.shaderFloat64 is false", "Device has no fp64"],
    "fp16": ["half precision is unsupported", "Device does not support half", "needs shaderFloat16",
             "16-bit floats not supported"],
    "bf16": ["bfloat16 needs sm_80", "BF16 is not available"],
    "int64": ["64-bit integers not supported", "shaderInt64 not supported"],
    "atomic64": ["cl_khr_int64_base_atomics is not supported", "64-bit atomics are missing",
                 "Device does not support atomics on 64-bit types"],
    "images": ["Device does not support images.", "Image support is required"],
    "sub-group-32": ["sub-group size 32 is not supported", "Required subgroup size: 32"],
    "shared-memory": ["Managed memory is not supported", "no USM shared allocations"],
    "VK_KHR_ray_query": ["VK_KHR_ray_query is not supported"],
    "cl_khr_gl_sharing": ["missing cl_khr_gl_sharing"],
    "queue_profiling": ["Device does not have aspect::queue_profiling"],
}
LOOK_ALIKES = ["double free detected in an earlier test", "Double buffering is not supported",
               "needs double the memory", "only half of the GPUs are free",
               "the docker image is not available", "fp64 results are flaky, see #1234",
               "cannot open tests/fp64/data.bin", "fp64_math.cl was not generated",
               "requires a device without fp64", "device supports fp64, so no emulation",
               "VK_ERROR_OUT_OF_DEVICE_MEMORY", "not enough shared memory per block",
               "cl_device_id is null", "requires half an hour"]


def junit(**cases):
    """A case is None for a pass, a skip's message, or (message, text, output)."""
    def body(case):
        message, text, output = (case, "", "") if isinstance(case, str) else case
        return (f"<skipped message={quoteattr(message)}>{escape(text)}</skipped>"
                f"<system-out>{escape(output)}</system-out>")
    return "<testsuite name='S'>" + "".join(
        f"<testcase name='{name}'>{'' if case is None else body(case)}</testcase>"
        for name, case in cases.items()) + "</testsuite>"


class Capabilities(Case):
    def never(self, *words):
        return {finding["message"].split()[0]: named([finding])
                for finding in of_rule(self.ask("audit", *words), "feature-never-exercised")}

    def test_skips_name_what_they_need_and_look_alikes_do_not(self):
        cases = {f"{name}{i}": text for name in NEEDS for i, text in enumerate(NEEDS[name])}
        self.write("r/a/r.xml", junit(ok=None, **cases, **{
            f"other{i}": text for i, text in enumerate(LOOK_ALIKES)}))
        self.assertEqual(self.never("r"), {name: sorted(f"{name}{i}" for i in range(len(texts)))
                                           for name, texts in NEEDS.items()})

    def test_the_same_test_passing_elsewhere_exercises_it(self):
        self.write("litboard.ini", "[feature fp64]\nrequired = true\n[lane a]\nrequired = true\n")
        self.write("r/a/r.xml", junit(ok=None, d="cl_khr_fp64 is not supported"))
        self.assertEqual(self.ask("ready", "r", status=1)["verdict"], "not-ready")
        self.assertEqual(self.ask("why", "d", "r")["lanes"]["a"]["smallest_change"],
                         "give the lane cl_khr_fp64")
        self.write("r/b/r.xml", junit(ok=None, d=None))
        self.assertEqual(self.ask("ready", "r")["verdict"], "ready")
        for spelling in "fp64", "FP64", "cl_khr_fp64", "shaderFloat64":
            why = self.ask("why", spelling, "r")
            self.assertEqual((why["name"], why["capability"], why["by_lane"]),
                             ("cl_khr_fp64", "fp64", {"a": {"has": False, "exercised": 0},
                                                      "b": {"has": True, "exercised": 1}}))
        self.assertEqual(self.ask("whatif", "r", "--drop-lane", "b")["features_lost"],
                         ["cl_khr_fp64"])
        self.run_litboard("ingest", "r")
        self.run_litboard("trend", "--metric", "feature:fp64", "-o", "t.svg")
        self.assertIn("cl_khr_fp64", (self.dir / "t.svg").read_text())

    def test_spellings_are_one_finding_and_cover_for_each_other(self):
        self.night(0, sycl={"ok": "PASS", "s": ("UNSUPPORTED", REQUIRES + "aspect-fp64"),
                            "h": ("UNSUPPORTED", REQUIRES + "Double")})
        self.write(f"nights/{day(0)}/cl/r.xml", junit(ok=None, c="cl_khr_fp64 is not supported"))
        self.assertEqual(self.never("nights"), {"fp64": ["c", "h", "s"]})
        names = {f["name"]: f["capability"] for f in self.ask("audit", "nights")["features"]}
        self.assertEqual(names, dict.fromkeys(["Double", "aspect-fp64", "cl_khr_fp64"], "fp64"))
        self.write(f"nights/{day(0)}/big/r.xml", junit(c=None))
        self.assertEqual(self.never("nights"), {})

    def test_each_sub_group_size_stands_alone(self):
        skip = "UNSUPPORTED"
        self.night(0, a={"s16": (skip, REQUIRES + "sg-16"), "s32": (skip, REQUIRES + "sg-32"),
                         "ok": "PASS"}, b={"s16": "PASS", "s32": (skip, REQUIRES + "sg-32")})
        self.assertEqual(self.never("nights"), {"sub-group-32": ["s32"]})

    def test_lit_expressions_see_only_exact_names(self):
        self.suite({"a.cpp": "// REQUIRES: aspect-fp64\n// RUN: true\n", "b.cpp": "// RUN: true\n"})
        self.assertEqual(self.lit("l", "cl_khr_fp64")["S :: a.cpp"]["code"], "UNSUPPORTED")
        lane = self.ask("why", "a.cpp", "lanes", "--tests", "suite")["lanes"]["l"]
        self.assertEqual((lane["disagreement"], lane["smallest_change"]),
                         (None, "give the lane aspect-fp64"))

    def test_a_lanes_feature_counts_only_where_it_is_lacking(self):
        self.write("r/a/r.xml", junit(ok=None, x="not on windows", y="needs ray_query"))
        self.write("r/a/features.txt", "windows")
        self.write("r/b/r.xml", junit(ok=None, x=None, y=None))
        self.write("r/b/features.txt", "linux ray_query")
        self.assertEqual({f["name"]: f["tests"] for f in self.ask("audit", "r")["features"]
                          if f["tests"]}, {"ray_query": 1})

    def test_a_printed_skip_needs_output_to_be_disproved(self):
        self.night(0, a={"t": ("PASS", "Skipping the double precision half")})
        self.assertEqual(self.never("nights"), {"fp64": ["t"]})
        self.write(f"nights/{day(0)}/b/r.xml", junit(t=None))
        self.assertEqual(self.ask("why", "fp64", "nights")["state"], "unknown")
        self.night(0, c={"t": ("PASS", "Exit Code: 0")})
        self.assertEqual(self.ask("why", "fp64", "nights")["exercised_on"], ["c"])

    def test_the_config_adds_a_capability(self):
        self.write("litboard.ini", "[capability rays]\nnames = rt_core\nphrases = ray[- ]tracing\n")
        self.write("r/a/r.xml", junit(ok=None, a="no Ray Tracing here", b="rt_core is missing"))
        self.assertEqual(self.never("r"), {"rays": ["a", "b"]})

    def test_phrases_may_open_with_a_setting_of_pcre(self):
        self.write("litboard.ini", "[capability rays]\nphrases = (*ANYCRLF)ray tracing\n")
        self.write("r/a/r.xml", junit(ok=None, a="no Ray Tracing here"))
        self.assertEqual(self.never("r"), {"rays": ["a"]})


class Reasons(Case):
    def test_the_one_telling_line(self):
        noise = "running /bin/t\nseed 4\nusing device 0\n"
        cases = {
            "message": (("no GPU", "a.py:3: no GPU", noise), "no GPU"),
            "text": (("test skipped", "lacks fp16", ""), "lacks fp16"),
            "lines": (("", "\nSKIPPED\nthe moon is full\nat a.cpp:12\n", ""), "the moon is full"),
            "gtest": (("SKIP_REGULAR_EXPRESSION_MATCHED", "",
                       noise + "[ RUN      ] A.b\nt.cpp:10: Skipped\none GPU\n[  SKIPPED ] A.b\n"),
                      "one GPU"),
            "place": (("t.cpp:10\ntwo queues", "", ""), "two queues"),
            "output": (("", "", noise + "# Version 1.1 is lower than 1.2\n# Result:\npid: [77]"),
                       "Version 1.1 is lower than 1.2"),
            "nothing": (("SKIP_RETURN_CODE=77", "", noise), None),
        }
        self.write("r/a/r.xml", junit(**{name: case for name, (case, _) in cases.items()}))
        self.run_litboard("ingest", "r")
        self.assertEqual(dict(self.sql("SELECT test, reason FROM results")),
                         {f"S :: {name}": reason for name, (_, reason) in cases.items()})
