"""The rules that read the tree."""

from support import Case, named, of_rule, passing

RUN = "// RUN: true\n"
DEFINED = "".join(f"config.available_features.add('{name}')\n"
                  for name in ("gpu-intel-pvc", "ocloc", "sg-32")) + \
    "config.available_features.add('debug' + lit_config.params.get('level', ''))\n"


class Lint(Case):
    def lint(self, rule, tests):
        self.suite({name: text + "\n" + RUN for name, text in tests.items()}, config=DEFINED)
        self.write("f.txt", "gpu linux")
        return of_rule(self.ask("lint", "suite", "--features", "f.txt", status=None), rule)

    def test_unknown_feature(self):
        found = self.lint("unknown-feature", {
            "a.cpp": "// REQUIRES: intel-gpu-pvc, level-zero || CUDA", "b.cpp": "// XFAIL: okloc2",
            "c.cpp": "// RUN: %if Linux %{ true %}",
            "fine.cpp": "// REQUIRES: sg-16, debug4, gpu-intel-dg2, TEMPORARY_DISBLED, {{x.*}}"})
        self.assertEqual({f["subject"]: f["severity"] for f in found}, {
            "intel-gpu-pvc": "error", "level-zero": "error", "CUDA": "error", "Linux": "error",
            "okloc2": "note"})
        self.assertRegex(self.run_litboard("lint", "suite", status=1).stdout,
                         "(?m)^suite/a.cpp:1: error: 'CUDA' is a misspelling of 'cuda'")
        self.assertIn("::error file=suite/a.cpp,line=1,title=unknown-feature::",
                      self.run_litboard("lint", "suite", "--format", "github", status=1).stdout)

    def test_a_slip_in_a_name_that_no_lane_has_is_corrected_though_names_are_computed(self):
        self.suite({"t.cpp": "// REQUIRES: arrys, sm_90a, sse3\n// RUN: true\n"})
        self.write("f.txt", "arrays sm_90 ssse3")
        found = of_rule(self.ask("lint", "suite", "--features", "f.txt"), "unknown-feature")
        self.assertEqual({f["subject"]: f["severity"] for f in found},
                         {"arrys": "warning", "sm_90a": "note", "sse3": "note"})
        self.assertIn("+// REQUIRES: arrays, sm_90a, sse3\n", self.run_litboard(
            "lint", "suite", "--features", "f.txt", "--format", "patch").stdout)

    def test_unsatisfiable(self):
        self.assertEqual(named(self.lint("unsatisfiable", {
            "a.cpp": "// REQUIRES: windows\n// UNSUPPORTED: windows || gpu",
            "b.cpp": "// REQUIRES: cuda, hip", "c.cpp": "// REQUIRES: gpu // why",
            "off.cpp": "// UNSUPPORTED: true", "fine.cpp": "// REQUIRES: cuda || hip, cpu, gpu",
        })), ["a.cpp", "b.cpp", "c.cpp"])

    def test_inert_directive(self):
        self.assertEqual(named(self.lint("inert-directive", {
            "a.cpp": "// UNSUPPORTED: TEMPORARILY_DISABLED", "b.cpp": "// XFAIL: level-zero",
            "c.cpp": "// UNSUPPORTED: cuda\n// XFAIL: cuda && linux",
            "fine.cpp": "// UNSUPPORTED: gpu-intel-pvc\n// XFAIL: *"})),
            ["a.cpp", "b.cpp", "c.cpp"])

    def test_suspect_line(self):
        self.assertEqual(named(self.lint("suspect-line", {
            "a.cpp": "// xRUN: %t", "b.cpp": "// RUN %clang %s", "c.cpp": "// UNSPPORTED: cuda",
            "d.cpp": "// requires: gpu", "e.cpp": "// Needs the CUDA BACKEND.",
            "fine.cpp": "// Requires a GPU to run.\n// Run: the kernel twice\n// XFAIL: *\n"
                        "// XFAIL-TRACKER: ABC-12\n// requires: two devices at once",
        })), ["a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.cpp"])

    def test_unexplained_disable(self):
        self.assertEqual(named(self.lint("unexplained-disable", {
            "a.cpp": "// UNSUPPORTED: cuda", "b.cpp": "//===-- Banner --===//\n// XFAIL: *",
            "c.cpp": "// Hangs on the driver.\n// UNSUPPORTED: cuda",
            "d.cpp": "// UNSUPPORTED: cuda\n// UNSUPPORTED: hip\n"
                     "// UNSUPPORTED-INTENDED: Intel only",
        })), ["a.cpp", "b.cpp"])

    def test_a_negated_sentinel_disables_nothing(self):
        self.assertEqual(named(self.lint("unexplained-disable", {
            "off.cpp": "// REQUIRES: DISABLED", "on.cpp": "// REQUIRES: !DISABLED",
            "elsewhere.cpp": "// REQUIRES: windows && !DISABLED"})), ["off.cpp"])
        self.assertEqual(self.lit("a", "gpu linux")["S :: on.cpp"]["code"], "PASS")
        never = of_rule(self.ask("audit", "lanes", "--tests", "suite"), "never-ran")
        self.assertEqual(named(f for f in never if "sentinel" in f["subject"]), ["off.cpp"])

    def test_undiscovered(self):
        self.suite({"a.cpp": RUN, "wrong.cc": RUN, "Inputs/helper.cpp": RUN, "README.md": RUN})
        self.lit("a", "gpu")
        for folder in "suite", ".":
            audit = self.ask("audit", "lanes", "--tests", folder)
            self.assertEqual(named(of_rule(audit, "undiscovered")), ["wrong.cc"])
        audit = self.ask("audit", "lanes", "--tests", "suite", "--partial")
        self.assertIn("undiscovered", [entry["rule"] for entry in audit["not_checked"]])

    def test_local_config_idioms_and_unknown_for_the_rest(self):
        self.suite({
            "a/lit.local.cfg": "config.required_features += ['gpu']\n",
            "b/lit.local.cfg": "config.unsupported_features += [\n  'cuda',  # no\n  'cpu']\n",
            "c/lit.local.cfg": "import os\nif os.environ.get('X'):\n  config.unsupported = True\n",
            "d/lit.local.cfg": "open('ran', 'w')\n", **{f"{d}/t.cpp": RUN for d in "abcd"}})
        self.write("cpu.txt", "cpu")
        self.night(0, a={f"{d}/t.cpp": "PASS" for d in "abcd"})
        lane = self.ask("whatif", "nights", "--tests", "suite", "--add-lane", "n=cpu.txt")["lanes"]
        self.assertEqual(lane["n"], {"runs": ["S :: d/t.cpp"], "unknown": ["S :: c/t.cpp"]})
        self.assertEqual(list(self.dir.rglob("ran")), [])

    def test_git_dates_the_condition_follows_renames_and_runs_no_helper(self):
        body = RUN + "".join(f"int line{i};\n" for i in range(30))
        self.suite({"old.cpp": "// Hangs.\n// UNSUPPORTED: cuda\n" + body})
        self.git("init")
        self.commit_all(date="2025-01-06")
        self.git("mv", "suite/old.cpp", "suite/new.cpp")
        self.commit_all(date="2025-06-01")
        self.write("suite/new.cpp", "// Hangs.\n//   UNSUPPORTED: hip || cuda\n" + body)
        self.write("suite/.gitattributes", "*.cpp diff=evil\n")
        self.commit_all(date="2026-01-01")
        for key in "diff.external", "diff.evil.textconv", "core.fsmonitor", "core.pager":
            self.git("config", key, f"touch {self.dir}/ran; cat")
        self.night(0, a=passing(1, **{"old.cpp": "PASS"}))
        self.night(1, a=passing(1, **{"new.cpp": "PASS"}))
        self.run_litboard("ingest", "nights", "--tests", "suite")
        self.assertFalse((self.dir / "ran").exists())
        self.assertEqual(self.ask("why", "new.cpp")["directives"][0]["age_days"], 365)
        self.assertEqual([(c["kind"], c["old_name"]) for c in self.ask("diff")["changes"]],
                         [("moved", "S :: old.cpp")])
        self.write("litboard.ini", "[audit]\nmax-disable-age = 180d\n")
        self.assertEqual(named(of_rule(self.ask("audit"), "unexplained-disable")), ["new.cpp"])
