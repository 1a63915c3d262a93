"""Reasons beside directives, other suites' configs, and run-time guards."""

from support import Case, lit_json, of_rule

RUN = "// RUN: true\n"


class Reasons(Case):
    def reasons(self, *lines):
        self.suite({"a.cpp": "\n".join(lines) + "\n" + RUN})
        self.write("r/l/results.json", lit_json({"a.cpp": "PASS"}))
        answer = self.ask("why", "a.cpp", "r", "--tests", "suite")
        return [d["reason"] for d in answer["directives"]]

    def test_a_comment_belongs_to_the_directive_below(self):
        self.assertEqual(self.reasons("// UNSUPPORTED: cuda", "// times out", "// XFAIL: hip",
                                      "// UNSUPPORTED: cpu"), [None, "times out", None])

    def test_a_comment_past_a_blank_line_belongs_to_its_own_directive(self):
        self.assertEqual(self.reasons("// XFAIL: cuda", "", "// A bug", "// XFAIL: hip"),
                         [None, "A bug"])

    def test_a_comment_that_names_only_the_directive_above_is_its_reason(self):
        self.assertEqual(self.reasons("// XFAIL: cuda", "// CUDA lacks it", "// XFAIL: hip"),
                         ["CUDA lacks it", None])

    def test_a_row_shares_a_comment_that_names_its_features(self):
        both = "Hangs on HIP and PVC"
        self.assertEqual(self.reasons("// " + both, "// XFAIL: hip", "// XFAIL: gpu-intel-pvc",
                                      "// XFAIL: cpu"), [both, both, None])

    def test_a_row_with_one_keyword_shares_a_general_comment(self):
        self.assertEqual(self.reasons("// Too slow", "// XFAIL: hip", "// XFAIL: cpu",
                                      "// UNSUPPORTED: cuda"), ["Too slow", "Too slow", None])

    def test_a_description_is_no_reason(self):
        self.assertEqual(self.reasons("// This test checks sums.", "// XFAIL: hip"), [None])

    def test_a_reason_may_be_as_short_as_a_title(self):
        for reason in "SIGSEGV", "Stack overflow", "PR12345", "Зависает":
            self.assertEqual(self.reasons("// " + reason, "// XFAIL: hip"), [reason])

    def test_nor_is_one_that_cites_a_page_a_bug_or_a_synopsis(self):
        for lines in (["", "// This test checks sums, as in https://example.com/spec"],
                      ["", "// This is for bugs 123 and 456"], ["// <chrono>", "// class day;"]):
            self.assertEqual(self.reasons("// XFAIL: hip", *lines, ""), [None], lines)

    def test_a_comment_that_outlived_its_directive_is_no_reason(self):
        for comment, kept in ("Fails on L0", 0), ("... at line 31", 0), ("Slow on AMD", 1):
            self.assertEqual(self.reasons("// XFAIL: hip", "// " + comment, ""),
                             [comment if kept else None])

    def test_a_remark_on_requires_is_no_reason(self):
        self.assertEqual(self.reasons("// TODO: relax the REQUIRES", "// XFAIL: hip"), [None])

    def test_a_reason_keeps_its_last_character(self):
        self.assertEqual(self.reasons("// Hangs voilà", "// XFAIL: hip"), ["Hangs voilà"])

    def test_a_tracker_must_be_an_address_or_id(self):
        values = {"a": "TBD", "b": "", "c": "GSD-1234", "d": "https://example.com/1"}
        self.suite({f"{name}.cpp": f"// XFAIL: *\n// XFAIL-TRACKER: {value}\n{RUN}"
                    for name, value in values.items()})
        [finding] = of_rule(self.ask("lint", "suite"), "unexplained-disable")
        self.assertEqual(finding["message"],
                         "2 tests have XFAIL with a tracker that is no address or id")


class Configs(Case):
    TESTS = {"a.cpp": RUN, "d/plain.cpp": RUN, "d/gpu.cpp": "// REQUIRES: gpu\n" + RUN,
             "d/big.cpp": "// REQUIRES: big\n" + RUN,
             "d/either.cpp": "// REQUIRES: big || gpu\n" + RUN}

    def start(self, local=""):
        self.suite({**self.TESTS, "d/lit.local.cfg": local})
        self.lit("l", "gpu big")
        self.run_litboard("ingest", "lanes", "--tests", "suite", "--build", "b")

    def mentioned(self, local):
        self.write("suite/d/lit.local.cfg", local)
        text = self.run_litboard("whatif", "--change", "suite", "--format", "json",
                                 status=None).stdout
        return {name for name in self.TESTS if name in text}

    def test_losses_agree_with_lit(self):
        self.start()
        for line in ['config.available_features.remove("gpu")',
                     'config.available_features -= {"gpu", "big"}',
                     'config.limit_to_features = {"big"}', 'config.suffixes = []',
                     'config.suffixes = list(config.suffixes)\nconfig.suffixes.remove(".cpp")']:
            with self.subTest(line):
                predicted = self.mentioned(line)
                passed = {name.split(" :: ")[1] for name, result in
                          self.lit("after", "gpu big").items() if result["code"] == "PASS"}
                self.assertEqual(predicted, set(self.TESTS) - passed)

    def test_a_config_that_is_not_understood_is_never_unchanged(self):
        unread = "import os\nif os.getenv('%s'):\n    config.unsupported = True\n"
        self.start(unread % "NOT_SET")
        self.assertEqual(self.mentioned("# A remark.\n" + unread % "NOT_SET"), set())
        for text in [unread % "HOME", "setattr(config, 'unsupported', True)", "tune(config)",
                     "f = config.available_features\nf.clear()"]:
            with self.subTest(text):
                self.assertEqual(self.mentioned(text), set(self.TESTS) - {"a.cpp"})

    def test_a_substitution_changes_nothing(self):
        self.start()
        self.assertEqual(self.mentioned("config.substitutions.append(('%a', config.name))"), set())

    def test_names_in_a_local_config_are_checked(self):
        self.suite({"d/a.cpp": RUN, "d/lit.local.cfg":
                    "if 'level-zero' in config.available_features:\n  config.unsupported = True\n"})
        [finding] = of_rule(self.ask("lint", "suite", status=1), "unknown-feature")
        self.assertEqual(finding["subject"], "level-zero")

    def test_tests_are_found_as_lit_finds_them(self):
        self.suite({name: RUN for name in ["a.x.cpp", "b.cpp", ".c.x.cpp", ".d/e.x.cpp",
                                           "Output/f.x.cpp", "g/Output"]},
                   config="config.suffixes = ['.x.cpp', 'put']\n")
        # By the rules in lit 22: a.x.cpp, .d/e.x.cpp and g/Output.
        self.assertIn("3 tests", self.run_litboard("lint", "suite").stdout)

    def test_suffixes_in_other_spellings(self):
        for config in ["exts = ['.a']\nconfig.suffixes = exts", "x = 1; config.suffixes = ['.a'];",
                       "config.suffixes = list(('.a',))",
                       "suffixes = {'.a'}\nconfig.suffixes = list(suffixes)",
                       "skip = ['t.b']\nconfig.suffixes = ['.a', '.b']; config.excludes = skip",
                       "y = ';'; config.suffixes = ['.a']  # ; config.suffixes = ['.b']"]:
            self.suite({"t.a": RUN, "u.a": RUN, "t.b": RUN}, config=config + "\n")
            self.lit("a")
            found = len(self.ask("matrix", "lanes", "--all")["tests"])
            done = self.run_litboard("lint", "suite")
            self.assertEqual((found, done.stderr), (2, ""), config)
            self.assertIn("2 tests", done.stdout, config)

    def test_computed_suffixes_are_owned_up_to(self):
        for config in ["config.suffixes = find()", "e = ['.a']\nconfig.suffixes = e\ne += ['.b']"]:
            self.suite({"t.cpp": RUN}, config=config + "\n")
            self.assertIn("suite: its config computes", self.run_litboard("lint", "suite").stderr)

    def test_a_statement_after_a_semicolon_keeps_its_condition(self):
        self.suite({"d/t.cpp": RUN, "u.cpp": RUN, "d/lit.local.cfg":
                    "if 'a' in config.available_features: config.x = 1; config.unsupported = True"})
        self.lit("with", "a")
        self.lit("without", "b")
        lanes = self.ask("why", "t.cpp", "lanes", "--tests", "suite")["lanes"]
        self.assertEqual([one["expression"] for one in lanes["with"]["blocked_by"]], ["a"])
        self.assertFalse(lanes["without"].get("disagreement"))

    def test_libcxx_tests_need_no_run_line(self):
        self.write("t/a.pass.cpp", "// REQUIRES: linux && !linux\n")
        self.write("t/b.compile.pass.cpp", "int a;\n")
        self.write("t/support.cpp", "int b;\n")
        for config in ["", "config.suffixes = ['.pass.cpp']\n"]:
            self.write("t/lit.cfg.py", config)
            text = self.run_litboard("lint", "t", status=1).stdout
            self.assertIn("2 tests", text)
            self.assertIn("[unsatisfiable]", text)

    def test_finding_no_tests_warns(self):
        self.suite({"a.other": RUN})
        self.assertIn("found no tests", self.run_litboard("lint", "suite").stderr)


class Guards(Case):
    HEADER = """
namespace util {
inline bool lacks(device d, aspect a) { return !d.has(a); }
inline bool wide(device d) { return d.has(aspect::atomic64); }
inline bool through(device d) { return wide(d); }
template <class T> bool skips(device d) {
  if constexpr (std::is_same_v<T, double>) {
    if (!d.has(aspect::fp64)) return true;
  }
  return false;
}
}
template <> bool skips<double>(int) { return false; }
NAME_TYPE(double)
enum class kind { narrow, extra };
template <kind k> void run(device d) {
  if constexpr (k == kind::extra) { util::skips<double>(d); } else { util::skips<int>(d); }
}
#define NEED(d, name) \\
  if (!d.has(aspect::name)) return 0
#ifdef IMAGES
int prepare(device d) { return d.has(aspect::image); }
#endif
"""
    CASES = [
        ("", []),
        ("if (!util::through(d)) return 0;", ["aspect-atomic64"]),
        ("if (util::skips<int>(d)) return 0;", []),
        ("if (util::skips<double>(d)) return 0;", ["aspect-fp64"]),
        ("if (util::lacks(d, aspect::fp16)) return 0;", ["aspect-fp16"]),
        ("run<kind::narrow>(d);", []),
        ("run<kind::extra>(d);", ["aspect-fp64"]),
        ("use(aspect::fp16);", []),
        ("auto a = sycl::aspect::fp64; if (!d.has(a)) return 0;", ["aspect-fp64"]),
        ("NEED(d, fp16);", ["aspect-fp16"]),
        ("if (!d.has(aspect::A)) return 0;", []),
        ("if (!d.has(aspect::A)) return 0; // RUN: cc -DA=fp64", ["aspect-fp64"]),
        ("prepare(d);", []),
        ("prepare(d); // RUN: cc -DIMAGES", ["aspect-image"]),
        ("if (d.get_info<info::device::double_fp_config>().empty()) return 0;", ["aspect-fp64"]),
        ("auto s = d.get_info<info::device::sub_group_sizes>();\n"
         "if (std::find(s.begin(), s.end(), 32) == s.end()) return 0;", ["sg-32"]),
        ("if (std::find(s.begin(), s.end(), 32) == s.end()) return 0;", []),
        ('if (std::find(e.begin(), e.end(), "cl_khr_fp16") == e.end()) return 0;', ["aspect-fp16"]),
        ('if (e.find("cl_intel_subgroups") == npos) return 0;', ["extension-cl_intel_subgroups"]),
        ("if (!d.has(aspect::fp16)) return 0; // RUN: %if aspect-fp16 %{ a %}", ["aspect-fp16"]),
    ]

    def test_a_guard_counts_if_the_test_reaches_it(self):
        tests = {f"t{i}.cpp": f'{RUN}#include "h.hpp"\nint main() {{\n{body}\n}}\n'
                 for i, (body, _) in enumerate(self.CASES)}
        self.suite({**tests, "h.hpp": self.HEADER})
        self.write("r/l/results.json", lit_json(dict.fromkeys(tests, "PASS")))
        self.run_litboard("ingest", "r", "--tests", "suite", "--build", "b")
        for name, (body, features) in zip(tests, self.CASES):
            with self.subTest(body):
                self.assertEqual([g["feature"] for g in self.ask("why", name)["guards"]], features)

    def audit(self, features):
        self.suite({"a.cpp": "// REQUIRES: aspect-fp64\n" + RUN,
                    "b.cpp": RUN + "int main() { if (!d.has(aspect::fp64)) return 0; }\n"})
        self.lit("l", features)
        return self.ask("audit", "lanes", "--tests", "suite", status=None)

    def test_tests_that_only_guard_are_counted_apart(self):
        [finding] = of_rule(self.audit("gpu aspect-fp16"), "feature-never-exercised")
        self.assertIn("1 test needs it (1 more only checks for it", finding["message"])

    def test_unknown_aspects_are_declared(self):
        self.assertIn("the aspects", str(self.audit("gpu")["not_checked"]))
        self.assertNotIn("the aspects", str(self.audit("gpu aspect-fp16")["not_checked"]))

    def test_printed_skips(self):
        for line, hollow in [("TF32 matrices are not supported by this device.", 1),
                             ("bf8 types not supported on this device", 1),
                             ("Required aspect gpu is not supported on the device", 0),
                             ("Work-groups are not supported by the target device", 0)]:
            with self.subTest(line):
                output = f"Exit Code: 0\n\nCommand Output (stdout):\n--\n{line}\n--\n"
                self.write("r/l/results.json", lit_json({"a": ("PASS", output)}))
                self.assertEqual(len(of_rule(self.ask("audit", "r", status=None), "hollow-pass")),
                                 hollow)
