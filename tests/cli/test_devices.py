"""Devices and features, from each place that gives them."""
from support import DATA, Case, lit_json
from test_logs import log_of

MACHINE = """[opencl:cpu:0] Intel(R) OpenCL, Some CPU 3.0 [2023.16.7.0.21]
[ext_oneapi_level_zero:gpu:0] Intel(R) Level-Zero, Intel Some GPU 1.3 [1.3.26241]
"""


class Devices(Case):
    def devices(self, *words):
        self.write("a/results.json", lit_json({"t": "PASS"}))
        return self.ask("matrix", "a", *words)["runs"]["a"]["devices"]

    def test_sycl_ls_gives_what_the_suite_computed_from_it(self):
        computed = set((DATA / "devices/features.txt").read_text().split())
        for path in "sycl-cpu/sycl-ls-verbose.txt", "devices/sycl-ls-verbose-selector.txt":
            device, = self.devices("--features", DATA / path)
            self.assertEqual(set(device["features"]), computed - {"linux"})
            self.assertEqual((device["selector"], device["driver"], device["complete"]),
                             ("opencl:cpu", "2026.20.1.0.12_160000", False))

    def test_a_run_has_the_devices_targeted_else_selected_else_listed(self):
        self.write("a/sycl-ls.txt", MACHINE)
        self.assertEqual([d["name"] for d in self.devices()], ["Intel Some GPU", "Some CPU"])
        self.assertEqual([d["driver"] for d in self.devices("--device", "level_zero:*")],
                         ["1.3.26241"])
        self.write("a/e2e.log", log_of({"t": "PASS"}, [
            "Targeted devices: opencl:cpu", "Aspects for opencl:cpu: fp64, cpu",
            "SG sizes for opencl:cpu: 8, 4"]))
        device, = self.devices("--device", "level_zero:*")
        self.assertEqual((device["name"], device["features"]), (
            "Some CPU", ["aspect-cpu", "aspect-fp64", "cpu", "opencl", "sg-4", "sg-8"]))

    def test_a_feature_list_as_people_type_it(self):
        for text in ("gpu\nsg-32\n", "gpu sg-32", "gpu, sg-32,", "\ufeffgpu\r\n\r\nsg-32\r\n",
                     "Features:\n- gpu\n- sg-32 # new", "{'gpu', 'sg-32'}", "gpu;sg-32",
                     "gpu\nsg-32".encode("utf-16")):
            self.write("a/features.txt", text)
            self.assertEqual(self.devices()[0]["features"], ["gpu", "sg-32"], text)

    def test_a_partial_list_leaves_other_features_unknown(self):
        self.write("a/sycl-ls.txt", (DATA / "sycl-cpu/sycl-ls-verbose.txt").read_text())
        self.write("litboard.ini", "[feature ocloc]\n[feature sg-128]\n")
        self.devices()
        self.assertEqual([self.ask("why", name, "a")["state"] for name in ("ocloc", "sg-128")],
                         ["unknown", "never"])
