"""The audit, `why`, the trend and `whatif` mean the same by "needs" and by "exercised"."""
import xml.etree.ElementTree as XML

from support import Case, day

SVG = "{http://www.w3.org/2000/svg}"
FP64 = "aspect-fp64"
RUN = "// RUN: true\n"
REQUIRING = f"// REQUIRES: {FP64}\n" + RUN
GUARDED = RUN + "int main() { if (!device.has(sycl::aspect::fp64)) return 0; }\n"
# Only the GPU has fp64.
TWO_DEVICES = """[opencl:cpu:0] Intel(R) OpenCL, Some CPU 3.0 [2023.16.7.0.21]
[ext_oneapi_level_zero:gpu:0] Intel(R) Level-Zero, Intel Some GPU 1.3 [1.3.26241]

Platforms: 2
Platform [#1]:
    Name     : Intel(R) OpenCL
    Devices  : 1
        Device [#0]:
        Type       : cpu
        Name       : Some CPU
        Aspects    : cpu fp16
Platform [#2]:
    Name     : Intel(R) Level-Zero
    Devices  : 1
        Device [#0]:
        Type       : gpu
        Name       : Intel Some GPU
        Aspects    : gpu fp16 fp64
"""


class Needs(Case):
    def fleet(self, tests, results=None, features=None, devices=None, *options):
        """Two like nights of lane a, so that an earlier run is judged as well as today's."""
        self.suite({"plain.cpp": RUN, **tests})
        for night in 0, 1:
            self.night(night, features=features and {"a": features},
                       a={**dict.fromkeys(["plain.cpp", *tests], "PASS"), **(results or {})})
            if devices:
                self.write(f"nights/{day(night)}/a/sycl-ls.txt", devices)
        self.run_litboard("ingest", "nights", "--tests", "suite", *options)

    def trend(self):
        self.run_litboard("trend", "-o", "t.svg", "--metric", f"feature:{FP64}")
        return [int(rect[0].text.rsplit(": ", 1)[1])
                for rect in XML.parse(self.dir / "t.svg").iter(SVG + "rect") if len(rect)]

    def assert_all_say(self, needing, exercising):
        audit, = (f for f in self.ask("audit")["features"] if f["name"] == FP64)
        why = self.ask("why", FP64)
        lost = self.ask("whatif", "--drop-lane", "a")["features_lost"]
        self.assertEqual({key: why[key] for key in audit}, audit)
        self.assertEqual({n["test"].split(" :: ")[1]: n["through"] for n in why["needed_by"]},
                         needing)
        self.assertEqual((audit["tests"], audit["by_lane"]["a"]["exercised"], self.trend()),
                         (len(needing), exercising, [exercising] * 2))
        self.assertEqual([audit["state"] == "exercised", "a" in why["last_exercised"],
                          FP64 in lost], [exercising > 0] * 3)

    def test_only_what_a_requirement_cannot_do_without_is_needed(self):
        self.fleet({"both.cpp": f"// REQUIRES: gpu && {FP64}\n" + RUN,
                    "either.cpp": f"// REQUIRES: gpu || {FP64}\n" + RUN,
                    "negated.cpp": f"// REQUIRES: !{FP64}\n" + RUN,
                    "twice.cpp": f"// REQUIRES: {FP64}\n" + GUARDED},
                   {"negated.cpp": "UNSUPPORTED"}, f"gpu {FP64}")
        self.assert_all_say({"both.cpp": "REQUIRES", "twice.cpp": "REQUIRES"}, 2)

    def test_lit_overrules_a_feature_list(self):
        self.fleet({"r.cpp": REQUIRING}, features="gpu aspect-fp16")
        self.assert_all_say({"r.cpp": "REQUIRES"}, 1)

    def test_a_feature_that_a_folder_adds(self):
        self.write("suite/d/lit.local.cfg", f"config.available_features.add('{FP64}')\n")
        self.fleet({"d/g.cpp": GUARDED, "g.cpp": GUARDED}, features="gpu aspect-fp16")
        self.assert_all_say({"d/g.cpp": "guard", "g.cpp": "guard"}, 1)

    def test_a_guard_on_a_lane_that_lacks_the_feature(self):
        self.fleet({"g.cpp": GUARDED}, features="gpu aspect-fp16")
        self.assert_all_say({"g.cpp": "guard"}, 0)

    def test_a_guard_where_only_results_show_the_feature(self):
        self.fleet({"g.cpp": GUARDED, "r.cpp": REQUIRING})
        self.assert_all_say({"g.cpp": "guard", "r.cpp": "REQUIRES"}, 2)

    def test_a_guard_counts_if_every_device_that_could_run_it_has_the_feature(self):
        self.fleet({"any.cpp": GUARDED, "gpu.cpp": "// REQUIRES: gpu\n" + GUARDED},
                   devices=TWO_DEVICES)
        self.assert_all_say({"any.cpp": "guard", "gpu.cpp": "guard"}, 1)

    def test_an_added_lane_is_judged_as_it_would_be_once_it_ran(self):
        self.fleet({"g.cpp": GUARDED}, features="gpu aspect-fp16")
        self.write("mixed.txt", TWO_DEVICES)
        self.write("single.txt", f"gpu {FP64}")
        self.assertEqual([self.ask("whatif", "--add-lane", f"b={name}.txt")["features_gained"]
                          for name in ("mixed", "single")], [[], [FP64]])

    def test_only_a_clean_pass_exercises(self):
        results = {"fail.cpp": "FAIL", "xfail.cpp": "XFAIL", "skip.cpp": "UNSUPPORTED",
                   "hollow.cpp": ("PASS", "Skipping test: fp64 is not supported")}
        self.fleet(dict.fromkeys(results, REQUIRING), results, FP64)
        self.assert_all_say(dict.fromkeys(results, "REQUIRES"), 0)

    def test_compiling_exercises_nothing(self):
        self.fleet({"r.cpp": REQUIRING}, None, FP64, None, "--mode", "build-only")
        self.assert_all_say({"r.cpp": "REQUIRES"}, 0)

    def test_the_configs_globs_reach_a_test_that_an_edit_adds(self):
        self.write("litboard.ini", "[feature fp64]\ntests = double/*\n")
        self.fleet({"double/old.cpp": RUN}, features=FP64)
        self.assert_all_say({"double/old.cpp": "config"}, 1)
        (self.dir / "suite/double/old.cpp").unlink()
        self.assertEqual(self.ask("whatif", "--change", "suite")["features_lost"], [FP64])
        self.write("suite/double/new.cpp", RUN)
        self.assertEqual(self.ask("whatif", "--change", "suite")["features_lost"], [])

    def test_a_test_exercised_it_under_its_former_name_too(self):
        self.suite({"plain.cpp": RUN, "new/r.cpp": REQUIRING})
        for night, folder in enumerate(["old", "new"]):
            self.night(night, features={"a": FP64},
                       a={"plain.cpp": "PASS", f"{folder}/r.cpp": "PASS"})
        self.run_litboard("ingest", "nights", "--tests", "suite")
        self.assert_all_say({"new/r.cpp": "REQUIRES"}, 1)
