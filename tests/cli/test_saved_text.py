"""Logs, feature lists and configs as build tools and editors leave them."""
import json
import re

from support import DATA, Case, column, lit_json, passing

# `n` is the line's number, so that widths change on the way.
PREFIXES = {
    "docker": lambda n: f"#12 {n * 0.37:.{3 if n < 27 else 2}f} ",
    "compose": lambda n: "tests-1  | ",
    "nix": lambda n: "kernels> ",
    "VS Code": lambda n: "[build] ",
    "ctest -V": lambda n: "7: ",
    "Visual Studio": lambda n: "1>  ",
    "MSBuild": lambda n: "  ",
    "ninja": lambda n: f"[{n}/900] ",
    "Bazel": lambda n: f"(03:00:{n % 60:02}) ",
    "OBS": lambda n: f"[{n:5}s] ",
    "journal": lambda n: f"Jan 05 03:00:{n % 60:02} gpu1 job[{n + 90}]: ",
    "srun": lambda n: " 0: ",
    "kernel": lambda n: f"<6>[{n * 0.9:12.6f}][  T{n}] ",
    "docker in Actions": lambda n: f"2026-01-05T03:00:00.1234567Z #9 {n}.1 ",
}


def prefixed(text, prefix):
    return b"".join((prefix(n).encode() + line).rstrip(b" ") + b"\n"
                    for n, line in enumerate(text.split(b"\n")))


class Prefixes(Case):
    def read(self, content):
        self.write("r/a/job.log", content)
        matrix = self.ask("matrix", "r")
        run = matrix["runs"]["a"]
        return column(matrix), run["complete"], run["unnamed"], run["devices"]

    def test_a_prefix_changes_nothing(self):
        for name in "codes/lit22/all.log", "sycl-cpu/console.log", "native/lit19-console.log":
            log = (DATA / name).read_bytes()
            plain = self.read(log)
            self.assertTrue(plain[0])
            for tool, prefix in PREFIXES.items():
                with self.subTest(name, tool=tool):
                    self.assertEqual(self.read(b"make check\n" * 9 + prefixed(log, prefix)), plain)

    def test_each_step_has_its_own_prefix(self):
        def run(name):
            return (f"-- Testing: 1 tests, 1 workers --\nPASS: {name} :: t (1 of 1)\n\n"
                    "Testing Time: 1s\n  Passed: 1").encode()
        log = b"".join(prefixed(run(name), lambda n: before) for name, before in (
            ("A", "a> "), ("B", "  "), ("C", ""), ("D", "[d] ")))
        self.assertEqual(self.read(log)[:2], ({f"{s} :: t": "PASS" for s in "ABCD"}, True))

    def test_a_log_that_lost_its_start(self):
        log = "".join(f"PASS: S :: t{n} ({n} of 9)\n" for n in range(5, 10)).encode()
        self.assertEqual(len(self.read(prefixed(log, PREFIXES["nix"]))[0]), 5)

    def test_a_quoted_line_is_no_log(self):
        self.write("r/a/results.json", lit_json(passing(2)))
        self.write("r/a/check.py", "# CHECK: -- Testing: 3 tests, 1 workers --\n")
        self.assertEqual(self.read("yesterday we saw FAIL: S :: t0 (1 of 2)\n")[:2],
                         ({"S :: t0": "PASS", "S :: t1": "PASS"}, True))

    def test_a_device_listing(self):
        listing = b"[opencl:cpu][opencl:0] Intel(R) OpenCL, Xeon OpenCL 3.0 (Build 0) [2025.1]"
        self.write("r/a/results.json", lit_json(passing(2)))
        plain = self.read(listing)
        self.assertIn("2025.1", json.dumps(plain))
        self.assertEqual(self.read(prefixed(listing, PREFIXES["docker"])), plain)

    def test_carriage_returns_end_a_logs_lines(self):
        log = (DATA / "sycl-cpu/console.log").read_bytes()
        for saved in log, prefixed(log, PREFIXES["nix"]), b"noise\n" * 30000 + log:
            self.assertEqual(self.read(saved.replace(b"\n", b"\r")), self.read(log))


class TypedFiles(Case):
    def test_the_config(self):
        self.write("r/a/results.json", lit_json(passing(2)))
        for config in ("# ours\r[lane gone]\rrequired = true\r",
                       "\u00a0\n[lane\u00a0gone]\u200b\nrequired\u202f=\u00a0true\u00a0\n"):
            self.write("litboard.ini", config)
            self.assertRegex(self.run_litboard("ready", "r", status=3).stdout, r"\bgone\b")
        self.write("litboard.ini", "# ours\r\r[lane a]\r\nwhat\r")
        self.refuse("ready", "r", saying="litboard.ini:4: ")

    def test_a_feature_list(self):
        self.write("r/a/results.json", lit_json(passing(2)))
        self.write("r/a/features.txt", "# ours\rgpu\u00a0sg-32 # wide\raspect-fp64\r")
        self.run_litboard("ingest", "r")
        self.assertEqual(sorted(self.sql("SELECT feature FROM features")),
                         [("aspect-fp64",), ("gpu",), ("sg-32",)])

    def test_control_characters_are_never_printed(self):
        raw = "error: real\rforged\x1b]0;title\x07\x08\x9b"
        self.write("r/a/results.json", lit_json({"t": ("FAIL", raw), "u" + raw: ("FAIL", raw)}))
        for question in ("why", "S :: t", "r", "--all"), ("matrix", "r"), ("audit", "r", "--all"), (
                "ready", "r"):
            for form in "text", "markdown":
                done = self.run_litboard(*question, "--format", form, status=None)
                self.assertTrue(done.stdout)
                self.assertIsNone(re.search("[\0-\x08\x0b-\x1f\x7f-\x9f]",
                                            done.stdout + done.stderr))
