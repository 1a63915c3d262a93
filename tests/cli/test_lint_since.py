"""lint --since: only what a change brought."""
from support import LIT_CFG, Case

BODY = "// RUN: true\n" + "".join(f"int line{i};\n" for i in range(30))
DEFINED = "config.available_features.add('ocloc')\n"
OLD = {"typo.cpp": "// REQUIRES: level-zero\n", "bare.cpp": "// UNSUPPORTED: cuda\n",
       "clash.cpp": "// REQUIRES: cuda, hip\n", "word.cpp": "// UNSPPORTED: cuda\n",
       "told.cpp": "// XFAIL: hip\n// XFAIL-TRACKER: ABC-1\n", "tool.cpp": "// REQUIRES: ocloc\n",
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

    def test_an_old_misspelling_in_a_new_directive(self):
        self.edit("typo.cpp", "// RUN: true", "// RUN: %if level-zero %{ true %}")
        self.assertEqual(self.brought(status=1), [("unknown-feature", "suite/typo.cpp:2")])

    def test_a_fault_on_a_line_that_was_not_touched(self):
        self.edit("told.cpp", "// XFAIL-TRACKER: ABC-1\n", "")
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
