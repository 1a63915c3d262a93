"""Directives that ask for a driver's version, built in and from litboard.ini."""
from support import Case, day, named, of_rule

CUDA = r"""[driver-minimum NEEDS-CUDA]
vendor = NVIDIA
drivers = cuda

[driver cuda]
pattern = ^CUDA (\d+\.\d+)
"""
INTEL = {"lin": ("Intel GPU", "1.3.26241"), "win": ("Intel GPU", "31.0.101.4502"),
         "cpu": ("Intel CPU", "2024.18.7.0"), "other": ("Acme GPU", "1.3.26241")}
# These directives also skip a driver of a kind that the test does not ask for.
ANY_KIND = ["cpu", "lin", "win"]


class DriverMinimums(Case):
    def blocked(self, directives, devices):
        """For each directive, the lanes on which it explains a skip."""
        tests = {f"t{i}.cpp": f"// {line}\n// RUN: true\n" for i, line in enumerate(directives)}
        self.suite(tests)
        for lane, (name, driver) in devices.items():
            self.night(0, **{lane: dict.fromkeys(tests, "UNSUPPORTED")})
            self.write(f"nights/{day(0)}/{lane}/sycl-ls.txt",
                       f"[opencl:gpu] Platform, {name} 1.3 [{driver}]\n")
        self.run_litboard("ingest", "nights", "--tests", "suite")
        return {line: sorted(lane for lane, said in self.ask("why", test)["lanes"].items()
                             if any(blocker["certain"] for blocker in said["blocked_by"]))
                for line, test in zip(directives, tests)}

    def check(self, expected, devices):
        self.assertEqual(self.blocked(expected, devices), expected)

    def test_each_built_in_directive_binds_its_own_kind(self):
        self.check({"REQUIRES-INTEL-DRIVER: lin: 26370, win: 101.4502": ["lin"],
                    "REQUIRES-INTEL-DRIVER: win: 101.5000, cpu: 2025": ["cpu", "win"],
                    "REQUIRES-L0-DRIVER: 27000": ANY_KIND,
                    "REQUIRES-INTEL-WINDOWS-DRIVER: 101.5000": ANY_KIND,
                    "REQUIRES-INTEL-CPU-DRIVER: 2025.1": ANY_KIND}, INTEL)

    def test_another_vendors_convention(self):
        self.write("litboard.ini", CUDA)
        self.check({"NEEDS-CUDA: 12.4": ["old"], "REQUIRES-L0-DRIVER: 27000": ANY_KIND},
                   {"old": ("NVIDIA A100", "CUDA 12.2"), "new": ("NVIDIA H100", "CUDA 12.10"),
                    "emulated": ("Acme GPU", "CUDA 11.0"), **INTEL})

    def test_a_built_in_section_is_replaced(self):
        self.write("litboard.ini", "[driver-minimum REQUIRES-L0-DRIVER]\ndrivers = lin\n")
        self.check({"REQUIRES-L0-DRIVER: 27000": ["lin", "other"]}, INTEL)

    def test_another_keyword_for_a_conditional_run_line(self):
        self.write("litboard.ini", "[conventions]\nconditional-run = WHEN\n")
        self.suite({"own.cpp": "// WHEN: CUDA, true\n",
                    "plain.cpp": "// RUN-IF: CUDA, true\n// RUN: true\n"})
        self.assertEqual(named(of_rule(self.ask("lint", "suite", status=1), "unknown-feature")),
                         ["own.cpp"])

    def test_mistakes_name_their_line(self):
        self.suite({"t.cpp": "// RUN: true\n"})
        for text, saying in [
                (CUDA.replace("= cuda", "= cdua"), r"litboard.ini:3: there is no \[driver cdua\]"),
                (CUDA.replace("-CUDA", "-CUDA:"), "litboard.ini:1: 'NEEDS-CUDA:' is not a keyword"),
                ("[driver-minimum X]\n", "litboard.ini:1: .* needs 'drivers'"),
                ("[driver x]\n", "litboard.ini:1: .* needs 'pattern'")]:
            self.write("litboard.ini", text)
            self.refuse("lint", "suite", saying=saying)
