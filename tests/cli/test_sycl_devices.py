"""Today's sycl/test-e2e, device by device, and advice that is safe to follow."""
import json
import random

from support import Case, of_rule

RUN = "// RUN: %{build} -o %t.out\n// RUN: %{run} %t.out\n"
TWO = "level_zero:gpu: gpu level_zero\nopencl:cpu: cpu opencl\n"


def listing(*devices):
    """sycl-ls --verbose, from (selector, name, driver, aspects)."""
    return "".join(f"[{selector}] P, {name} 1.0 [{driver}]\n"
                   for selector, name, driver, _ in devices) + "Platforms: 1\nPlatform [#1]:\n" + \
        "".join(f"  Type : {selector.split(':')[1]}\n  Name : {name}\n"
                f"  Vendor : Intel(R) Corporation\n  Driver : {driver}\n  Aspects : {aspects}\n"
                for selector, name, driver, aspects in devices)


class Edits(Case):
    def store(self, name, devices, text=RUN, result="PASS"):
        self.suite({"a.cpp": text, "b.cpp": RUN})
        self.night(0, l={"a.cpp": result, "b.cpp": "PASS"})
        self.write(f"nights/2026-01-05/l/{name}", devices)
        self.run_litboard("ingest", "nights", "--tests", "suite")

    def after(self, text):
        self.write("suite/a.cpp", text)
        return self.ask("whatif", "--change", "suite")["changes"].get("l", {})

    def test_xfail_drops_a_device_where_several_remain(self):
        self.store("features.txt", TWO)
        self.assertEqual(self.after("// XFAIL: *\n" + RUN), {"stops": ["S :: a.cpp"]})
        self.assertEqual(self.after("// XFAIL: cpu\n" + RUN), {"narrows": ["S :: a.cpp"]})
        self.assertEqual(self.after("// XFAIL: cuda\n" + RUN), {})

    def test_but_not_where_the_runner_reported_the_xfail(self):
        self.store("features.txt", TWO, result="FAIL")
        self.write("suite/a.cpp", "// XFAIL: cpu\n" + RUN)
        for night, result, silenced in (1, "XFAIL", []), (2, "PASS", ["S :: a.cpp"]):
            self.night(0, f"n{night}", features={"l": TWO}, l={"a.cpp": result, "b.cpp": "PASS"})
            self.run_litboard("ingest", f"n{night}/2026-01-05/l", "--lane", "l", "--tests", "suite",
                              "--build", f"2026-01-0{5 + night}")
            self.assertEqual([test for gate in self.ask("ready", status=None)["gates"]
                              if gate["name"] in ("silenced-failures", "max-lost-tests")
                              for test in gate["tests"]], silenced)

    def test_but_not_a_lone_one(self):
        self.store("features.txt", TWO, "// REQUIRES: cpu\n" + RUN)
        self.assertEqual(self.after("// REQUIRES: cpu\n// XFAIL: *\n" + RUN), {})

    def test_a_run_line_that_goes_or_gains_a_condition(self):
        self.store("features.txt", TWO)
        build = "// RUN: %{build} -o %t.out\n"
        self.assertEqual(self.after(build), {"stops": ["S :: a.cpp"]})
        self.assertEqual(self.after(build + "// RUN-IF: cuda, %{run} %t.out\n"),
                         {"stops": ["S :: a.cpp"]})
        self.assertEqual(self.after(build + "// RUN: %if gpu %{ %{run} %t.out %}\n"),
                         {"narrows": ["S :: a.cpp"]})

    def test_a_minimum_is_explained(self):
        self.store("sycl-ls.txt", listing(("level_zero:gpu", "Arc", "1.6.37020", "fp16")),
                   "// REQUIRES-L0-DRIVER: 38583\n" + RUN, "UNSUPPORTED")
        self.assertIn("needs 38583, has 37020", self.run_litboard("why", "a.cpp").stdout)

    def test_gpus_under_one_selector_have_what_they_share(self):
        self.store("sycl-ls.txt", listing(("level_zero:gpu", "Big", "1.3.30000", "fp16 fp64"),
                                          ("level_zero:gpu", "Small", "1.3.30000", "fp16")))
        self.assertEqual(self.after("// REQUIRES: aspect-fp64\n" + RUN), {"stops": ["S :: a.cpp"]})
        self.assertEqual(self.after("// REQUIRES: aspect-fp16\n// XFAIL: *\n" + RUN), {})

    def test_a_condition_on_an_aspect_is_a_need(self):
        conditional = "// RUN: %if aspect-fp64 %{ %{run} %t.out %}\n"
        self.store("features.txt", "gpu aspect-fp16", conditional)
        self.assertEqual(self.ask("why", "fp64")["needed_by"][0]["through"], "%if")
        self.assertEqual(self.ask("why", "fp64")["state"], "never")

    def test_a_build_only_run_has_its_targets(self):
        self.suite({"a.cpp": "// REQUIRES: target-spir\n" + RUN})
        self.night(0, l={"a.cpp": "PASS"}, features={"l": "linux any-target-is-spir"})
        audit = self.ask("audit", "nights", "--tests", "suite", "--mode", "build-only")
        self.assertEqual(of_rule(audit, "feature-never-exercised"), [])


class Advice(Case):
    def test_near_misses_are_misspellings(self):
        names = ["target-nvida", "arch-intel_gpu_pcv", "target-native-cpu", "target-amd",
                 "arch-nvidia_gpu_sm_90a", "made-up"]
        self.suite({f"t{i}.cpp": f"// REQUIRES: {name}\n" + RUN for i, name in enumerate(names)},
                   config="config.available_features.add('arch-' + arch)\n")
        self.write("features.txt", "gpu arch-nvidia_gpu_sm_90")
        findings = of_rule(self.ask("lint", "suite", "--features", "features.txt", status=None),
                           "unknown-feature")
        self.assertEqual({f["subject"]: f["severity"] for f in findings},
                         {**dict.fromkeys(names[:3], "error"), "made-up": "note"})

    def test_no_lane_is_given_a_misspelling(self):
        self.suite({"a.cpp": "// REQUIRES: level-zero\n// RUN: true\n", "b.cpp": "// RUN: true\n"})
        self.lit("l", "gpu level_zero")
        words = "lanes", "--tests", "suite"
        self.assertEqual(self.ask("why", "a.cpp", *words)["lanes"]["l"]["smallest_change"],
                         "correct level-zero to level_zero")
        self.assertEqual(self.ask("whatif", "--minimal", *words)["unlock"], [])

    def test_the_last_lane_of_a_backend_is_named(self):
        lanes = {"a": "cuda gpu", "b": "hip gpu", "c": "hip gpu"}
        self.night(0, features=lanes, **dict.fromkeys(lanes, {"t": "PASS"}))
        self.assertEqual(self.ask("whatif", "nights", "--drop-lane", "a")["caveats"],
                         ["a is the only cuda lane, so nothing would be tested on cuda"])
        self.assertEqual(self.ask("whatif", "nights", "--drop-lane", "b")["caveats"], [])
        self.assertEqual(len(self.ask("whatif", "nights", "--minimal")["caveats"]), 1)


# SYCL's choice of devices, written from its README. lit itself parses and evaluates.
DEVICE_FORMAT = """
import json, lit.formats, lit.Test, lit.TestRunner as runner
from lit.BooleanExpression import BooleanExpression as Expression
class ByDevice(lit.formats.ShTest):
    def execute(self, test, lit_config):
        minimums = []
        parsed = runner._parseKeywords(test.getSourcePath(), [runner.IntegratedTestKeywordParser(
            'REQUIRES-L0-DRIVER:', runner.ParserKind.LIST, initial_value=minimums)])
        def holds(keyword, device):
            return [item == '*' or Expression.evaluate(item, device['features'])
                    for item in parsed[keyword] or []]
        left = [device for device in json.loads(lit_config.params['devices'])
                if all(holds('REQUIRES:', device)) and not any(holds('UNSUPPORTED:', device))
                and all(device['driver'] >= int(minimum) for minimum in minimums)]
        if len(left) > 1:
            left = [device for device in left if not any(holds('XFAIL:', device))]
        return lit.Test.Result(lit.Test.PASS if left else lit.Test.UNSUPPORTED, '')
"""


class Agreement(Case):
    def test_several_devices_xfail_and_minimums(self):
        atoms = ["gpu", "cpu", "opencl", "level_zero", "aspect-fp64", "aspect-fp16"]
        for seed in range(3):
            rng = random.Random(seed)

            def line():
                keyword = rng.choice(["REQUIRES", "UNSUPPORTED", "XFAIL", "XFAIL", "DRIVER"])
                if keyword == "DRIVER":
                    return f"// REQUIRES-L0-DRIVER: {rng.choice([29000, 31000, 33000])}\n"
                words = [rng.choice(["", "!"]) + atom for atom in rng.sample(atoms, 2)]
                return f"// {keyword}: {rng.choice([' && ', ' || ', ', ']).join(words)}\n"

            self.suite({f"t{i}.cpp": "".join(line() for _ in range(rng.randint(1, 3))) + RUN
                        for i in range(120)})
            self.write("by_device.py", DEVICE_FORMAT)
            with open(self.dir / "suite/lit.cfg.py", "a") as config:
                config.write("import sys\nsys.path.append('.')\nimport by_device\n"
                             "config.test_format = by_device.ByDevice()\n")
            devices = [(selector, rng.choice([30000, 32000]), rng.sample(["fp64", "fp16"], 1))
                       for selector in rng.sample(["level_zero:gpu", "opencl:gpu", "opencl:cpu"],
                                                  2 + seed % 2)]
            truth = self.lit("x", "", "-Ddevices=" + json.dumps([
                {"features": selector.split(":") + [f"aspect-{name}" for name in aspects],
                 "driver": driver} for selector, driver, aspects in devices]))
            self.write("new.txt", listing(*((selector, "Arc", f"1.6.{driver}", " ".join(aspects))
                                            for selector, driver, aspects in devices)))
            lane = self.ask("whatif", "lanes/x/results.json", "--tests", "suite",
                            "--add-lane", "new=new.txt")["lanes"]["new"]
            ran = {name for name, test in truth.items() if test["code"] != "UNSUPPORTED"}
            self.assertEqual((set(lane["runs"]), lane["unknown"]), (ran, []))
            self.assertTrue(0 < len(ran) < len(truth))
