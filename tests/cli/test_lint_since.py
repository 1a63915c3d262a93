"""lint --since: only what a change brought."""
import shutil
from pathlib import Path

from support import LIT_CFG, Case, of_rule

BODY = "// RUN: true\n" + "".join(f"int line{i};\n" for i in range(30))
DEFINED = "config.available_features.add('ocloc')\n"
OLD = {"typo.cpp": "// REQUIRES: level-zero\n", "bare.cpp": "// UNSUPPORTED: cuda\n",
       "clash.cpp": "// REQUIRES: cuda, hip\n", "word.cpp": "// UNSPPORTED: cuda\n",
       "told.cpp": "// XFAIL: hip\n// XFAIL-TRACKER: ABC-123\n", "tool.cpp": "// REQUIRES: ocloc\n",
       "sub/t.cpp": ""}


class Since(Case):
    def setUp(self):
        super().setUp()
        self.suite({name: f"{text}{BODY}// {name}\n" for name, text in OLD.items()}, config=DEFINED)
        self.write("suite/sub/lit.local.cfg", "config.required_features += ['level-zero']\n")
        self.write("f.txt", "gpu linux")
        self.git("init", "-b", "main")
        self.base = self.commit_all()
        self.git("switch", "-c", "topic")

    def brought(self, folder="suite", status=None):
        answer = self.ask("lint", folder, "--since", "main", "--features", "f.txt", status=status)
        return sorted((finding["rule"], line.split(": ")[0]) for finding in answer["findings"]
                      for line in finding["evidence"] if line.startswith("suite/"))

    def edit(self, name, old, new):
        path = self.dir / "suite" / name
        path.write_text(path.read_text().replace(old, new, 1))

    def test_old_faults_fail_only_the_whole_lint(self):
        whole = self.run_litboard("lint", "suite", status=1).stdout
        self.assertIn("--since REF hides", whole)
        self.assertNotIn("--new-only", whole)
        answer = self.ask("lint", "suite", "--since", "main")
        self.assertEqual((answer["findings"], answer["since"]), ([], self.base))

    def test_a_new_test_is_counted_and_marked_alone(self):
        self.write("suite/new.cpp", "// REQUIRES: level-zero\n// UNSUPPORTED: cuda\n" + BODY)
        for _ in "untracked", "committed":
            self.assertEqual(self.brought(status=1), [("unexplained-disable", "suite/new.cpp:2"),
                                                      ("unknown-feature", "suite/new.cpp:1")])
            self.commit_all()
        marks = self.run_litboard("lint", "suite", "--since", "main", "--format", "github",
                                  status=1).stdout.splitlines()
        self.assertEqual(len(marks), 2)
        self.assertRegex(marks[0], "^::error file=suite/new.cpp,line=1,.* false in 1 test%0A")
        patch = self.run_litboard("lint", "suite", "--since", "main", "--format", "patch", status=1)
        self.assertEqual([line for line in patch.stdout.splitlines() if line.startswith("+++")],
                         ["+++ b/new.cpp"])

    def test_a_fault_that_only_moved_is_old(self):
        for name in OLD:
            self.edit(name, "", "int first;\n\n")
        (self.dir / "suite/moved").mkdir()
        self.git("mv", *(f"suite/{name}" for name in OLD if "/" not in name), "suite/moved")
        self.write("suite/sub/another.cpp", "// RUN: false\n")
        self.assertEqual(self.brought(status=0), [])

    def test_a_suite_that_moved_whole_keeps_its_debt_and_a_new_one_has_none(self):
        self.git("mv", "suite", "suite2")
        self.git("mv", "suite2/bare.cpp", "suite2/renamed.cpp")
        self.assertEqual(self.ask("lint", "suite2", "--since", "main")["findings"], [])
        self.suite({"t.cpp": "// REQUIRES: cuda, hip\n// RUN: true\n"}, folder="fresh")
        self.run_litboard("lint", "fresh", "--since", "main", status=1)

    def test_one_more_item_on_an_old_line(self):
        self.edit("bare.cpp", "cuda", "cuda, hip")
        self.edit("typo.cpp", "level-zero", "level-zero, gpu")
        self.assertEqual(self.brought(), [("unexplained-disable", "suite/bare.cpp:1")])

    def test_a_disable_that_is_narrowed_is_old(self):
        self.write("suite/wide.cpp", "// UNSUPPORTED: cuda || hip\n// XFAIL: *\n" + BODY)
        self.commit_all()
        self.git("branch", "-f", "main")
        for text, lines in (("UNSUPPORTED: hip, (cuda) && linux\n// XFAIL: opencl", []),
                            ("UNSUPPORTED: hip || opencl\n// XFAIL: cuda", [1]),
                            ("UNSUPPORTED: !cuda", [1])):
            self.write("suite/wide.cpp", f"// {text}\n{BODY}")
            self.assertEqual(self.brought(), [("unexplained-disable", f"suite/wide.cpp:{line}")
                                              for line in lines], text)

    def test_a_comment_that_was_there_before_explains_no_new_disable(self):
        comments = {"title": "Adds two vectors and compares them with the host's.",
                    "long": "\n// ".join(["Adds two vectors, and compares their sums."] * 9),
                    "todo": "FIXME: this hangs on some cards."}
        for name, comment in comments.items():
            self.write(f"suite/{name}.cpp", f"// {comment}\n{BODY}")
        self.commit_all()
        self.git("branch", "-f", "main")
        for name in comments:
            self.edit(f"{name}.cpp", "// RUN", "// UNSUPPORTED: cuda\n// RUN")
        self.assertEqual(self.brought(), [("unexplained-disable", "suite/long.cpp:10"),
                                          ("unexplained-disable", "suite/title.cpp:2")])

    def test_nor_does_one_above_a_requires_that_was_only_edited(self):
        self.write("suite/t.cpp", f"// Adds vectors.\n// REQUIRES: gpu\n{BODY}")
        self.commit_all()
        self.git("branch", "-f", "main")
        self.edit("t.cpp", "REQUIRES: gpu", "UNSUPPORTED: cuda\n// REQUIRES: gpu && linux")
        self.assertEqual(self.brought(), [("unexplained-disable", "suite/t.cpp:2")])

    def test_a_new_comment_or_one_whose_directive_was_reworded_does(self):
        self.write("suite/posix.cpp", f"// Uses fork, as in POSIX.\n// REQUIRES: linux\n{BODY}")
        self.commit_all()
        self.git("branch", "-f", "main")
        self.edit("posix.cpp", "REQUIRES: linux", "UNSUPPORTED: windows")
        self.edit("tool.cpp", "// RUN", "// Line1\n// line2\n// UNSUPPORTED: cuda\n// RUN")
        self.edit("word.cpp", "// RUN", "// line3\n// XFAIL: cuda\n// RUN")
        self.assertEqual(self.brought(), [])

    def test_also_beside_a_requires_that_stays(self):
        head = "// REQUIRES: gpu\n// Uses fork, as in POSIX.\n"
        self.git("switch", "main")
        self.write("suite/fork.cpp", head + "// REQUIRES: linux\n" + BODY)
        self.commit_all()
        self.edit("fork.cpp", "REQUIRES: linux", "UNSUPPORTED: windows")
        self.assertEqual(self.brought(), [])

    def test_a_lost_tracker_is_not_covered_by_a_wider_old_disable(self):
        self.edit("told.cpp", "int line1;", "// XFAIL: hip || cuda")
        self.commit_all()
        self.git("branch", "-f", "main")
        self.edit("told.cpp", "// XFAIL-TRACKER: ABC-123\n", "")
        self.assertEqual(self.brought(), [("unexplained-disable", "suite/told.cpp:1")])

    def test_an_old_misspelling_in_a_new_directive(self):
        self.edit("typo.cpp", "// RUN: true", "// RUN: %if level-zero %{ true %}")
        self.assertEqual(self.brought(status=1), [("unknown-feature", "suite/typo.cpp:2")])

    def test_a_fault_on_a_line_that_was_not_touched(self):
        self.edit("told.cpp", "// XFAIL-TRACKER: ABC-123\n", "")
        self.write("suite/lit.cfg.py", LIT_CFG + DEFINED.replace("ocloc", "Ocloc"))
        self.assertEqual(self.brought(), [("unexplained-disable", "suite/told.cpp:1"),
                                          ("unknown-feature", "suite/tool.cpp:1")])

    def test_what_main_mended_since_is_not_the_changes_fault(self):
        self.git("switch", "main")
        self.edit("typo.cpp", "level-zero", "level_zero")
        self.commit_all()
        self.git("switch", "topic")
        self.assertEqual(self.brought(status=0), [])

    def test_any_folder_in_or_around_the_suite(self):
        self.write("suite/fresh/t.cpp", "// XFAIL: cuda\n" + BODY)
        (self.dir / "suite/bare.cpp").unlink()
        expected = [("unexplained-disable", "suite/fresh/t.cpp:1")]
        for folder, found in ((".", expected), ("suite/fresh", expected), ("suite/sub", []),
                              (self.dir / "suite", expected)):
            self.assertEqual(self.brought(folder), found, folder)

    def test_a_link_led_to_what_its_target_was_then(self):
        self.git("switch", "main")
        self.write("suite/common.cfg", "config.required_features += ['gpu']\n")
        self.write("suite/linked/t.cpp", BODY)
        (self.dir / "suite/linked/lit.local.cfg").symlink_to("../common.cfg")
        (self.dir / "suite/alias.cpp").symlink_to("sub/t.cpp")
        (self.dir / "suite/old.cpp").symlink_to("bare.cpp")
        self.commit_all()
        self.git("switch", "-c", "links")
        self.assertEqual(self.brought(status=0), [])
        self.edit("common.cfg", "gpu", "level-zero")
        (self.dir / "suite/alias.cpp").unlink()
        self.write("suite/alias.cpp", "// UNSUPPORTED: hip\n" + BODY)
        self.assertEqual(self.brought(), [("unexplained-disable", "suite/alias.cpp:1"),
                                          ("unknown-feature", "suite/linked/lit.local.cfg:1")])

    def test_another_line_end_brings_nothing(self):
        for name in OLD:
            path = self.dir / "suite" / name
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.brought(status=0), [])

    def test_no_filter_runs_and_nothing_is_left(self):
        self.write(".gitattributes", "*.cpp filter=own\n")
        for key in "clean", "smudge":
            self.git("config", f"filter.own.{key}", f"touch {self.dir}/ran; cat")
        self.edit("bare.cpp", "line1", "other")
        (self.dir / "tmp").mkdir()
        self.environment["TMPDIR"] = str(self.dir / "tmp")
        self.assertEqual(self.brought(), [])
        self.assertEqual([*self.dir.glob("ran"), *self.dir.glob("tmp/*")], [])

    def test_a_revision_that_cannot_be_used_is_named(self):
        self.refuse("lint", "suite", "--since", "mian", saying="'mian' is no commit")
        self.refuse("lint", "suite", "--since=--all", saying="'--all' is no commit")
        self.commit_all()
        self.git("clone", "--depth=1", "--no-single-branch", self.dir.as_uri(), "shallow")
        self.refuse("lint", "shallow/suite", "--since", "origin/main", saying="clone is shallow")
        (self.dir / ".git").rename(self.dir / "gone")
        self.refuse("lint", "suite", "--since", "main", saying="needs a git checkout")


class SwitchedOff(Case):
    """Real lit says which tests each change takes away."""
    RUN = "// RUN: cp /bin/true %t\n// RUN: %t && touch %t.ran\n"
    LANES = {"a": "gpu tool", "b": "cpu"}

    def setUp(self):
        super().setUp()
        self.suite({"t.cpp": self.RUN, "sub/u.cpp": self.RUN + "int u;\n", "sub/v.cpp": self.RUN,
                    "tool.cpp": "// REQUIRES: tool\n" + self.RUN,
                    "half.cpp": "// UNSUPPORTED: cpu\n" + self.RUN,
                    "sub/off.cpp": "// UNSUPPORTED: true\n" + self.RUN},
                   config="if False: config.available_features.add('tool')\n")
        for lane, features in self.LANES.items():
            self.write(f"{lane}.txt", features)
        self.write(".gitignore", "lanes\nwork\n")
        self.git("init", "-b", "main")
        self.commit_all()

    def executed(self):
        shutil.rmtree(self.dir / "work", ignore_errors=True)
        for lane, features in self.LANES.items():
            self.lit(lane, features)
        return {path.name.split(".")[0] for path in (self.dir / "work").rglob("*.ran")}

    def findings(self):
        answer = self.ask("lint", "suite", "--since", "main", "--features", "a.txt", "b.txt")
        return [(finding["subject"], finding["severity"],
                 {Path(test.split(" :: ")[1]).name.split(".")[0] for test in finding["tests"]})
                for finding in of_rule(answer, "switched-off")]

    def change(self, files):
        self.git("reset", "--hard")
        self.git("clean", "-fd")
        for name, text in files.items():
            self.write(f"suite/{name}", text)

    def test_each_means(self):
        before = self.executed()
        for subject, files in (
                ("not found", {"sub/lit.local.cfg": "config.excludes = ['u.cpp']\n"}),
                ("not found", {"sub/lit.local.cfg": "config.suffixes = ['.c']\n"}),
                ("not found", {"lit.local.cfg": "config.excludes = ['sub']\n"}),
                ("no RUN line", {"t.cpp": self.RUN.replace("RUN", "RUNX")}),
                ("no RUN line", {"t.cpp": "// END.\n" + self.RUN}),
                ("folder", {"sub/lit.local.cfg": "config.unsupported = True\n"}),
                ("RUN lines", {"t.cpp": "// RUN: true -o %t\n// RUN: %if false %{ %t %}\n"}),
                ("program", {"t.cpp": "// RUN: true -o %t\n"}),
                ("lanes", {"t.cpp": "// REQUIRES: tool && cpu\n" + self.RUN}),
                ("lanes", {"half.cpp": "// UNSUPPORTED: cpu\n// REQUIRES: !gpu\n" + self.RUN})):
            with self.subTest(files):
                self.change(files)
                self.assertEqual(self.findings(), [(subject, "warning", before - self.executed())])

    def test_a_file_renamed_out_of_the_suites_sight(self):
        self.write("suite/Inputs/data", "")
        for place in "sub/u.cpp.off", "Inputs/u.cpp":
            self.git("mv", "suite/sub/u.cpp", f"suite/{place}")
            self.assertEqual(self.findings(), [("not found", "warning", {"u"})])
            self.assertIn("5 tests (6 before)",
                          self.run_litboard("lint", "suite", "--since", "main").stdout)
            self.git("reset", "--hard")

    def test_a_feature_that_the_config_dropped_is_not_saved_by_last_nights_list(self):
        for other in "", "config.available_features.add('arch-' + machine())\n":
            self.change({"lit.cfg.py": LIT_CFG + other})
            self.assertEqual(self.findings(), [("lanes", "warning", {"tool"})])

    def test_a_new_file_that_lit_cannot_start(self):
        self.change({"new.cc": self.RUN, "empty.cpp": "int main;\n", "Inputs/x.cpp": self.RUN})
        self.assertEqual(self.findings(), [("no RUN line", "warning", {"empty"}),
                                           ("not found", "warning", {"new"})])

    def test_a_folder_with_its_reason_is_a_note(self):
        self.change({"sub/lit.local.cfg": "# Hangs, see ABC-123\nconfig.unsupported = True\n"})
        self.assertEqual(self.findings(), [("folder", "note", {"u", "v"})])

    def test_but_not_with_a_comment_that_was_there_before(self):
        self.change({"sub/lit.local.cfg": "# Settings for this folder.\n"})
        self.commit_all()
        self.change({"sub/lit.local.cfg": "# Settings for this folder.\nconfig.unsupported = True"})
        self.assertEqual(self.findings(), [("folder", "warning", {"u", "v"})])

    def test_a_bare_comment_on_a_disable_of_every_lane_is_quoted(self):
        for name, lanes in ("new", "true"), ("t", "true"), ("t", "gpu, cpu"):
            self.change({f"{name}.cpp": f"// Shell startup.\n// UNSUPPORTED: {lanes}\n{self.RUN}"})
            self.assertEqual(self.findings(), [("disable", "note", {name})])
        self.assertIn('for the reason "Shell startup."', self.run_litboard(
            "lint", "suite", "--since", "main", "--features", "a.txt", "b.txt").stdout)

    def test_what_is_owned_up_to_or_still_runs_is_not_reported(self):
        for files in ({"t.cpp": "// Crashes, see ABC-123\n// UNSUPPORTED: true\n" + self.RUN},
                      {"tool.cpp": "// REQUIRES: tool\n// UNSUPPORTED: gpu\n" + self.RUN},
                      {"t.cpp": "// RUN: %compile-and-run\n"},
                      {"lit.cfg.py": LIT_CFG + "config.available_features.update(tools())\n"},
                      {"lit.cfg.py": LIT_CFG + "config.available_features.update(f('aa' + b))"},
                      {"lit.cfg.py": LIT_CFG + "config.available_features.add(f('aa%s' % b))"},
                      {"t.cpp": "// REQUIRES: cpu\n" + self.RUN},
                      {"new.cpp": "// REQUIRES: cuda\n// RUN: true -o %t\n"},
                      {"sub/off.cpp": "// UNSUPPORTED: true\n"}):
            self.change(files)
            self.assertEqual(self.findings(), [], files)
        self.git("rm", "suite/t.cpp")
        self.git("mv", "suite/sub/u.cpp", "suite/u.cpp")
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.ask("lint", "suite/sub", "--since", "main")["findings"], [])
