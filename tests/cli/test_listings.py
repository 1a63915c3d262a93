"""Devices from clinfo, vulkaninfo, glxinfo, rocminfo and nvidia-smi."""
import json
import lzma
import re
import subprocess

from support import DATA, LIT, Case, day, lit_json, passing
from test_devices import MACHINE
from test_logs import log_of


def listing(name):
    path = DATA / "listings" / name
    if path.exists():
        return path.read_text()
    return lzma.decompress(path.with_name(name + ".xz").read_bytes()).decode()


# The listings below are modelled.
def agent(number, name, board, kind):
    return f"""*******
Agent {number}
*******
  Name:                    {name}
  Marketing Name:          {board}
  Device Type:             {kind}
  Wavefront Size:          64(0x40)
  ISA Info:
    ISA 1
      Name:                    amdgcn-amd-amdhsa--{name}:xnack-
"""


ROCMINFO = ("ROCk module version 6.8.5 is loaded\n==========\nHSA Agents\n==========\n"
            + agent(1, "AMD EPYC", "AMD EPYC", "CPU")
            + agent(2, "gfx90a", "AMD Instinct MI210", "GPU")
            + agent(3, "gfx90a", "AMD Instinct MI210", "GPU") + "*** Done ***\n")
AMD_CLINFO = """Number of platforms:\t\t 1
  Platform Name:\t\t AMD Accelerated Parallel Processing
Number of devices:\t\t 1
  Device Type:\t\t\t CL_DEVICE_TYPE_GPU
  Board name:\t\t\t AMD Instinct MI210
  Image support:\t\t No
  Name:\t\t\t\t gfx90a:xnack-
  Driver version:\t\t 3625.0 (HSA1.1,LC)
  Extensions:\t\t\t cl_khr_fp64 cl_khr_fp16
"""
GLXINFO = """OpenGL renderer string: Mesa Intel(R) Xe Graphics (TGL GT2)
OpenGL core profile version string: 4.6 (Core Profile) Mesa 24.2.8
OpenGL core profile shading language version string: 4.60
OpenGL core profile extensions:
    GL_ARB_compute_shader, GL_ARB_gpu_shader_fp64,
    GL_KHR_debug

120 GLX Visuals
"""
TWO_GPUS = "GPU 0: NVIDIA H200 (UUID: GPU-1)\nGPU 1: Tesla T4 (UUID: GPU-2)\n"


class Listings(Case):
    def devices(self, *texts, words=(), **named):
        self.lane = f"lane{len(list(self.dir.iterdir()))}"
        self.write(f"{self.lane}/results.json", lit_json({"t": "PASS"}))
        for name, text in [*enumerate(texts), *named.items()]:
            self.write(f"{self.lane}/{name}.txt", text)
        return self.ask("matrix", self.lane, *words)["runs"][self.lane]["devices"]

    def states(self, *features):
        """Of the last lane: a feature that it lacks is "never"."""
        self.write(f"{self.lane}/states.ini", "".join(f"[feature {f}]\n" for f in features))
        return [self.ask("why", feature, self.lane, "--config", f"{self.lane}/states.ini")["state"]
                for feature in features]

    def test_clinfo_in_each_form(self):
        raw = json.loads(listing("pocl-clinfo.json"))["devices"][0]["online"][0]
        expected = {*raw["CL_DEVICE_EXTENSIONS"].split(), *raw["CL_DEVICE_OPENCL_C_FEATURES"],
                    "cpu", "cl_image_support", "CL_DEVICE_SVM_CAPABILITIES"}
        forms = [listing("pocl-clinfo" + end) for end in (".txt", "-raw.txt", ".json")]
        for texts in *([form] for form in forms), [listing("pocl-clinfo-list.txt"), *forms]:
            device, = self.devices(*texts)
            self.assertEqual((device["name"], device["driver"], set(device["features"])),
                             (raw["CL_DEVICE_NAME"], raw["CL_DRIVER_VERSION"], expected))
        self.assertEqual(self.states("cl_khr_gl_sharing", "ocloc"), ["never", "unknown"])
        device, = self.devices(listing("pocl-clinfo-list.txt"))
        self.assertEqual((device["name"], device["features"]), (raw["CL_DEVICE_NAME"], []))
        self.assertEqual(self.states("cl_khr_gl_sharing"), ["unknown"])

    def test_vulkaninfo_as_text_and_json(self):
        profile = json.loads(listing("lavapipe-vulkaninfo.json"))["capabilities"]["device"]
        flags = {name for group in profile["features"].values() for name, on in group.items() if on}
        for name in "lavapipe-vulkaninfo.txt", "lavapipe-vulkaninfo.json":
            device, = self.devices(words=["--features", self.write(name, listing(name))])
            self.assertEqual((device["name"], device["driver"]),
                             ("llvmpipe (LLVM 15.0.6, 256 bits)", "Mesa 22.3.6 (LLVM 15.0.6)"))
            self.assertLessEqual({*flags, *profile["extensions"], "cpu", "sg-8"},
                                 set(device["features"]))
            self.assertNotIn("sparseBinding", device["features"])
        self.devices(listing("lavapipe-vulkaninfo.txt"))
        self.assertEqual(self.states("sparseBinding", "VK_KHR_ray_query", "cl_khr_gl_sharing"),
                         ["never", "never", "unknown"])

    def test_a_summary_or_a_cut_list_settles_nothing(self):
        vulkan, opencl = listing("h200-vulkaninfo.txt"), listing("h200-clinfo.txt")
        for text in (listing("h200-vulkaninfo-summary.txt"),
                     vulkan[:vulkan.index("VK_EXT_4444_formats")],
                     opencl[:opencl.index("Device Extensions") + 100]):
            self.assertEqual(self.devices(text)[0]["name"], "NVIDIA H200")
            self.assertEqual(self.states("VK_KHR_ray_query", "cl_khr_icd"), ["unknown"] * 2)

    def test_nvidia_smi_in_each_form(self):
        for text in (listing("h200-nvidia-smi.txt"),
                     "======NVSMI LOG======\nDriver Version   : 580.178.04\nGPU 00000000:00:06.0\n"
                     "    Product Name    : NVIDIA H200\n    Product Brand   : NVIDIA\n",
                     "index, name, driver_version\n0, NVIDIA H200, 580.178.04\n"
                     "1, NVIDIA H200, 580.178.04\n",
                     'Driver_Version;Name\r\n"580.178.04";"NVIDIA H200"\r\n',
                     '"name"," driver_version"\n"NVIDIA\u00a0H200"," 580.178.04"\n',
                     "NVIDIA H200, 580.178.04"):
            device, = self.devices(text)
            self.assertEqual((device["name"], device["driver"], device["features"]),
                             ("NVIDIA H200", "580.178.04", ["gpu"]), text)

    def test_the_listings_of_one_gpu_are_one_device(self):
        names = "nvidia-smi", "vulkaninfo-summary", "clinfo", "vulkaninfo"
        texts = [listing(f"h200-{name}.txt") for name in names]
        device, = self.devices(*texts)
        self.assertEqual((device["name"], device["driver"]), ("NVIDIA H200", "580.178.04"))
        self.assertLessEqual({"cl_khr_fp64", "shaderFloat64", "sg-32"}, set(device["features"]))
        self.assertEqual(self.devices(*texts[::-1]), [device])
        self.assertEqual(self.devices("".join(texts)), [device])
        cut = texts[0].replace("NVIDIA H200     ", "NVIDIA H2...    ")
        self.assertEqual(self.devices(cut, texts[2])[0]["name"], "NVIDIA H200")

    def test_amd(self):
        device, = self.devices(ROCMINFO)
        self.assertEqual((device["name"], device["driver"], device["features"]),
                         ("AMD Instinct MI210", "6.8.5", ["gfx90a", "gpu", "sg-64"]))
        device, = self.devices(AMD_CLINFO + ROCMINFO)
        self.assertEqual((device["driver"], device["features"]), (
            "6.8.5, 3625.0 (HSA1.1,LC)", ["cl_khr_fp16", "cl_khr_fp64", "gfx90a", "gpu", "sg-64"]))

    def test_all_that_lit_prints_of_its_suites(self):
        self.suite({"t.cpp": "// RUN: true\n"}, config="config.substitutions = [('%cc', 'a: b')]\n")
        text = subprocess.run([*LIT, "--show-suites", "-Dwork=/w", "-Dfeatures=gpu fp64", "suite"],
                              cwd=self.dir, check=True, capture_output=True, text=True).stdout
        for saved in text, text.replace("\n", "\r\n"):
            device, = self.devices(features=saved)
            self.assertEqual((device["features"], device["complete"]), (["fp64", "gpu"], True))
        device, = self.devices(features=text + "  B - 1 tests\n    Available Features: x/y\nown\n")
        self.assertEqual(device["features"], ["fp64", "gpu", "own"])
        self.assertIn("different features", self.run_litboard("matrix", self.lane).stderr)
        device, = self.devices(features="cuda not found, skipping\n/usr/bin/cc\nown\n"
                               + text + "-- Available Tests --\n  S :: d/t.cpp\n")
        self.assertEqual(device["features"], ["fp64", "gpu", "own"])
        self.assertIn("above lit's list", self.run_litboard("matrix", self.lane).stderr)

    def test_glxinfo(self):
        device, = self.devices(GLXINFO)
        self.assertEqual((device["driver"], device["features"]),
                         ("Mesa 24.2.8", re.findall(r"GL_\w+", GLXINFO)))
        self.assertEqual(self.states("GL_ARB_sparse_texture"), ["never"])

    def test_of_several_devices_only_what_they_share_is_claimed(self):
        three = listing("three-platforms-clinfo.txt")
        device, = self.devices(three)
        self.assertEqual(device["name"],
                         "llvmpipe (LLVM 15.0.6, 256 bits) or pthread-skylake-avx512-AMD EPYC")
        self.assertIn("cl_khr_byte_addressable_store", device["features"])
        self.assertNotIn("cl_khr_fp64", device["features"])
        self.assertEqual(self.states("cl_khr_int64_base_atomics"), ["unknown"])
        for word, has_half in ("clover", True), ("rusticl:cpu", False):
            device, = self.devices(three, words=["--device", word])
            self.assertEqual((device["driver"], "cl_khr_fp16" in device["features"]),
                             ("22.3.6", has_half))
        self.assertEqual(self.devices(TWO_GPUS, words=["--device", "T4"])[0]["name"], "Tesla T4")

    def test_a_listing_of_other_hardware_is_not_the_lanes(self):
        gpu = listing("h200-nvidia-smi.txt")
        for target, name in ("cuda:gpu", "NVIDIA H200"), ("level_zero:gpu", None), (
                "opencl:cpu", None):
            log = gpu + log_of({"t": "PASS"}, [f"Targeted devices: {target}"])
            self.assertEqual([d["name"] for d in self.devices(log)], [name])
        self.assertIsNone(self.devices(gpu, features="cpu linux")[0]["name"])
        self.assertEqual([d["name"] for d in self.devices(gpu, MACHINE)],
                         ["Intel Some GPU", "Some CPU"])

    def test_beside_a_feature_list_that_names_no_backend(self):
        device, = self.devices(listing("h200-clinfo.txt"), features="linux Double")
        self.assertEqual((device["name"], device["driver"]), ("NVIDIA H200", "580.178.04"))
        self.assertLessEqual({"Double", "cl_khr_fp64"}, set(device["features"]))
        device, = self.devices(listing("h200-clinfo.txt"), features="linux cl_khr_icd")
        self.assertNotIn("cl_khr_fp64", device["features"])
        self.assertEqual(self.devices(MACHINE, features="linux gpu")[0]["driver"], "1.3.26241")

    def test_a_night_without_the_listing_loses_nothing(self):
        for number in range(2):
            self.night(number, a={"t": "PASS"}, features={"a": "linux"})
        self.write(f"nights/{day(0)}/a/clinfo.txt", listing("h200-clinfo.txt"))
        self.assertNotIn("lost cl_", self.run_litboard("diff", "nights").stdout)

    def test_a_change_of_device_shows(self):
        for number, (gpu, result) in enumerate([("NVIDIA H200", "PASS"),
                                                ("Tesla T4", "UNSUPPORTED")]):
            self.night(number, a={"t": result, "u": "PASS"})
            self.write(f"nights/{day(number)}/a/gpu.csv", f"name, driver_version\n{gpu}, 580.1\n")
        self.run_litboard("ingest", "nights")
        change = "device NVIDIA H200 → Tesla T4"
        self.assertIn(change, self.run_litboard("diff", status=None).stdout)
        self.assertIn(change, self.run_litboard("audit", status=None).stdout)
        self.assertIn('"device": {"from": "NVIDIA H200", "to": "Tesla T4"}',
                      json.dumps(self.ask("diff", status=None)))
        self.run_litboard("report", "-o", "site", status=None)
        self.assertIn(change, (self.dir / "site/trends.html").read_text())

    def test_a_loose_listing_joins_the_lane_of_its_name(self):
        for lane in "h200", "pocl":
            self.write(f"r/{lane}.json", lit_json({"t": "PASS"}))
            self.write(f"r/{lane}-clinfo.txt", listing(f"{lane}-clinfo.txt"))
        runs = self.ask("matrix", "r")["runs"]
        self.assertEqual({lane: run["devices"][0]["driver"] for lane, run in runs.items()},
                         {"h200": "580.178.04", "pocl": "3.1+debian"})

    def test_a_listing_has_limits(self):
        text = "".join(f"GPU {i}: NVIDIA X{i} (UUID: GPU-{i})\n" for i in range(300))
        self.assertEqual(self.devices(text)[0]["name"].count(" or "), 255)
        many = " ".join(f"cl_x{i}" for i in range(5000))
        device, = self.devices(AMD_CLINFO.replace("cl_khr_fp64", many))
        self.assertEqual(len(device["features"]), 4096)
        self.assertEqual(self.states("cl_x4999"), ["unknown"])


class DeviceGone(Case):
    EMPTY = ["Number of platforms                               0\n",
             "Number of platforms  1\n  Platform Name  rusticl\nNumber of devices  0\n",
             "No devices were found\n",
             "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.\n",
             "No platforms found - run with '--verbose' to get more details.\n",
             "\x1b[31mROCk module is NOT loaded, possibly no GPU devices\x1b[0m\n",
             "Cannot create Vulkan instance.\n"]
    USUAL = passing(4, red="FAIL", off="UNSUPPORTED")
    WITHOUT = {**USUAL, "t0": "UNSUPPORTED", "t1": "FAIL", "red": "UNSUPPORTED", "off": "FAIL"}

    def rules(self, *nights):
        for number, (results, text) in enumerate(nights):
            self.night(number, a=results)
            self.write(f"nights/{day(number)}/a/devices.txt", text)
        return [finding["rule"] for finding in self.ask("audit", "nights")["findings"]
                if finding["rule"] != "never-ran"]

    def test_it_is_one_finding_whatever_the_tool(self):
        for text in self.EMPTY:
            with self.subTest(text):
                self.assertEqual(self.rules((self.USUAL, listing("pocl-clinfo.txt")),
                                            (self.WITHOUT, text)), ["lane-broken"])
                self.assertNotIn("passed over", self.run_litboard("audit", "nights").stderr)

    def test_new_tests_that_need_no_device_do_not_end_it(self):
        grown = {**self.WITHOUT, **{f"new{i}": "PASS" for i in range(5)}}
        self.assertEqual(self.rules((self.USUAL, listing("pocl-clinfo.txt")),
                                    (grown, self.EMPTY[0])), ["lane-broken"])

    def test_only_the_tests_that_passed_before_count(self):
        healthy, empty = listing("pocl-clinfo.txt"), self.EMPTY[0]
        skips = {f"gpu{i}": "UNSUPPORTED" for i in range(10)}
        self.assertEqual(self.rules((passing(20), healthy), (passing(20, **skips), empty)), [])
        self.assertEqual(self.rules((passing(18, **skips), healthy), (passing(10), empty)),
                         ["lane-broken"])

    def test_tests_that_moved_are_no_outage(self):
        old, new = ({f"{folder}/m{i}": "PASS" for i in range(10)} for folder in ("old", "new"))
        self.assertEqual(self.rules((passing(90, **old), listing("pocl-clinfo.txt")),
                                    (passing(90, **new), self.EMPTY[0])), [])

    def test_but_cases_that_fell_back_to_the_cpu_are(self):
        old, new = ({f"m{i}[{device}]": "PASS" for i in range(10)} for device in ("cuda", "cpu"))
        self.assertEqual(self.rules((passing(90, **old), listing("pocl-clinfo.txt")),
                                    (passing(90, **new), self.EMPTY[0])), ["lane-broken"])

    def test_a_log_that_tells_of_no_device_is_still_passed_over(self):
        self.night(0, a=passing(3))
        self.write(f"nights/{day(0)}/a/job.log", "+ nvidia-smi\nNo devices were found\nAborted\n")
        self.write(f"nights/{day(0)}/a/smi.txt", "No devices were found\n")
        self.write(f"nights/{day(0)}/a/vk.txt", "ERROR: [Loader Message] Code 0 : no drivers!\n"
                   "Cannot create Vulkan instance.\n")
        answer = self.run_litboard("ready", "nights", status=3).stdout
        self.assertIn("job.log", answer)
        self.assertNotRegex(answer, "smi.txt|vk.txt")

    def test_the_listing_may_be_given_by_name(self):
        self.write("none.txt", self.EMPTY[2])
        self.write("some.txt", listing("pocl-clinfo.txt"))
        for number, (results, name) in enumerate([(self.USUAL, "some"), (self.WITHOUT, "none")]):
            self.write("results.json", lit_json(results))
            self.run_litboard("ingest", "results.json", "--lane", "a", "--build", day(number),
                              "--features", f"{name}.txt")
        self.assertIn("no longer has a device", self.run_litboard("audit").stdout)
        self.refuse("whatif", "--add-lane", "b=none.txt", saying="lists no device")

    def test_one_failure_among_tests_that_need_no_device_can_still_be_silenced(self):
        self.assertEqual(self.rules((passing(50), listing("pocl-clinfo.txt")),
                                    (passing(50, t0="FAIL"), self.EMPTY[0]),
                                    (passing(50, t0="UNSUPPORTED"), self.EMPTY[0]))[0],
                         "silenced-failure")

    def test_it_lasts_until_the_device_is_back_and_leaves_nothing(self):
        healthy, gone = (self.USUAL, listing("pocl-clinfo.txt")), (self.WITHOUT, self.EMPTY[0])
        self.assertEqual(self.rules(healthy, *[gone] * 9), ["lane-broken"])
        self.run_litboard("ingest", "nights")
        self.run_litboard("prune", "--keep", "1")
        self.assertIn("no longer has a device", self.run_litboard("audit").stdout)
        self.assertEqual(self.rules(healthy, *[gone] * 9, healthy), [])

    def test_a_change_or_a_new_branch_is_told_by_its_base(self):
        self.rules((self.USUAL, listing("pocl-clinfo.txt")))
        self.run_litboard("ingest", "nights")
        self.write("pr/a/results.json", lit_json(passing(4, t0="UNSUPPORTED", t1="UNSUPPORTED",
                                                         red="UNSUPPORTED", off="UNSUPPORTED")))
        self.write("pr/a/devices.txt", self.EMPTY[0])
        answer = self.ask("triage", "pr", status=3)
        self.assertEqual(answer["lost"], [])
        self.assertIn("no longer has a device", answer["incomplete"][0])
        self.run_litboard("ingest", "pr", "--branch", "release", "--build", day(1))
        self.assertIn("no longer has a device", self.run_litboard(
            "ready", "--branch", "release", "--against", day(0), status=None).stdout)

    def test_tests_that_need_no_device_are_not_broken_by_that(self):
        healthy, empty = listing("pocl-clinfo.txt"), self.EMPTY[0]
        self.assertEqual(self.rules((self.USUAL, healthy), (self.USUAL, empty)), [])
        self.assertNotIn("lane-broken", self.rules((self.USUAL, empty), (self.WITHOUT, empty)))
        self.assertNotIn("lane-broken", self.rules((self.USUAL, healthy),
                                                   (self.WITHOUT, self.EMPTY[2] + healthy)))
