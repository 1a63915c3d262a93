"""CODEOWNERS, against the hosts' documented examples and against git's own matching."""
import random
import subprocess

from support import Case, REQUIRES, of_rule

RUN = "// RUN: true\n"
FOLDER = "repo/sycl/e2e"


class Owners(Case):
    def owners(self, text, tests, place=".github/CODEOWNERS", *options):
        self.suite(dict.fromkeys(tests, RUN), folder=FOLDER)
        self.write(f"repo/{place}", text)
        self.night(0, a=dict.fromkeys(tests, "FAIL"))
        diff = self.ask("diff", "nights", "--tests", FOLDER, *options)
        return {failure["test"][5:]: " ".join(failure["owners"])
                for cause in diff["causes"] for failure in cause["failures"]}

    def assert_owners(self, text, expected, *more):
        self.assertEqual(self.owners(text, expected, *more), expected)

    def test_github(self):
        self.assert_owners(
            "# @nobody\n* @all\n/sycl/e2e/A/ @org/a dev@example.com # not @this\n"
            "/sycl/e2e/A/free\nsycl/e2e/B/* @b\ne2e/C/ @not-from-the-root\n/D/ @nor-this\n"
            "**/logs @logs\nwith\\ space/ @space\n!t.cpp\n[Section] @s\n[ab].cpp @literal\n",
            {"t.cpp": "@all", "A/x/t.cpp": "@org/a dev@example.com", "A/free/t.cpp": "",
             "B/t.cpp": "@b", "B/deep/t.cpp": "@all", "C/t.cpp": "@all", "D/t.cpp": "@all",
             "A/logs/x/t.cpp": "@logs", "with space/t.cpp": "@space", "a.cpp": "@all",
             "[ab].cpp": "@literal"})

    def test_gitlab(self):
        self.assert_owners(
            "* @admin\n[Math][2] @math\nM/\nM/own.cpp @own\n!M/out.cpp\nout.cpp @again\n"
            "^[Other]\ne2e/M/[ab].cpp @range @admin\n[MATH] @late\nb.cpp\n",
            {"t.cpp": "@admin", "M/t.cpp": "@admin @math", "M/own.cpp": "@admin @own",
             "M/out.cpp": "@admin", "M/a.cpp": "@admin @math @range",
             "M/b.cpp": "@admin @late @range"}, "CODEOWNERS")

    def test_the_first_place_wins(self):
        for place in (".gitlab/CODEOWNERS", "docs/CODEOWNERS", "CODEOWNERS", ".github/CODEOWNERS"):
            self.assert_owners(f"/sycl/e2e/ @{place}\n", {"t.cpp": f"@{place}"}, place)

    def test_only_the_repositorys_own_file_counts(self):
        self.write(f"{FOLDER}/CODEOWNERS", "* @inner\n")
        self.write("repo/.git", "gitdir: elsewhere\n")
        self.assert_owners("* @outer\n", {"t.cpp": "@outer"}, "CODEOWNERS", "--no-git")
        self.write("repo/sycl/.git", "gitdir: elsewhere\n")
        self.assert_owners("* @outer\n", {"t.cpp": ""}, "CODEOWNERS", "--no-git")

    def test_as_editors_save_it(self):
        text = "\r\n  *\t@all  \r\n[S] @s\r\n\r\nA/\r\n"
        for encoding in ("utf-8-sig", "utf-16"):
            self.assert_owners(text.encode(encoding), {"t.cpp": "@all", "A/t.cpp": "@all @s"},
                               "CODEOWNERS")

    def test_random_patterns_match_as_in_gitignore(self):
        chance = random.Random(15)
        tests = sorted({"/".join(chance.choices(["a", "b", "ab"], k=chance.randrange(4))
                                 + [chance.choice(["x.cpp", "ax.cpp"])]) for _ in range(60)})
        subprocess.run(["git", "init", "-q", self.dir / "repo"], check=True)
        names = ["a", "b", "a*", "?", "**", "*", "e2e", "sycl/e2e", "x.cpp", "*.cpp"]
        for _ in range(60):
            pattern = (chance.choice(["", "/sycl/e2e/", "**/"])
                       + "/".join(chance.choices(names, k=chance.randint(1, 2)))
                       + chance.choice(["", "/"]))
            if pattern.endswith("/*"):  # GitHub documents this one difference.
                continue
            found = self.owners(f"{pattern} @x\n", tests, ".github/CODEOWNERS", "--no-git")
            self.write("repo/.gitignore", pattern + "\n")
            ignored = subprocess.run(["git", "check-ignore", *tests], cwd=self.dir / FOLDER,
                                     capture_output=True, text=True).stdout.split()
            self.assertEqual(sorted(t for t in tests if found[t]), ignored, pattern)


class Filter(Case):
    def setUp(self):
        super().setUp()
        tests = {f"{team}/{name}.cpp": RUN for team in "AB" for name in ("fails", "passes")}
        self.suite({**tests, "A/off.cpp": "// UNSUPPORTED: true\n" + RUN,
                    "B/off.cpp": "// UNSUPPORTED: true\n" + RUN}, folder=FOLDER)
        off = {"A/off.cpp": ("UNSUPPORTED", REQUIRES + "x"),
               "B/off.cpp": ("UNSUPPORTED", REQUIRES + "x")}
        good = {**dict.fromkeys(tests, "PASS"), **off}
        self.night(0, a=good)
        self.night(1, a={**good, "A/fails.cpp": "FAIL", "B/fails.cpp": "FAIL", "A/new.cpp": "PASS"})

    def ingest(self):
        self.write("repo/.github/CODEOWNERS", "A/ @org/Alpha\nB/ @beta\n/docs/ @writer\n")
        self.run_litboard("ingest", "nights", "--tests", FOLDER)

    def test_why_names_them_even_for_a_test_newer_than_the_tree(self):
        self.ingest()
        self.assertEqual(self.ask("why", "new.cpp")["owners"], ["@org/Alpha"])
        self.assertIn("owned by @beta", self.run_litboard("why", "B/fails").stdout)

    def test_they_survive_an_export(self):
        self.ingest()
        self.run_litboard("export", "-o", "out")
        self.run_litboard("ingest", "out", "--db", "copy.db")
        self.assertEqual(self.ask("why", "B/fails", "--db", "copy.db")["owners"], ["@beta"])

    def test_diff_and_matrix(self):
        self.ingest()
        for name in ("@beta", "beta", "BETA"):
            diff = self.ask("diff", "--owner", name)
            self.assertEqual([c["test"] for c in diff["changes"]], ["S :: B/fails.cpp"])
            self.assertEqual([c["tests"] for c in diff["causes"]], [["S :: B/fails.cpp"]])
        self.assertEqual([t["name"] for t in self.ask("matrix", "--owner", "beta")["tests"]],
                         ["S :: B/fails.cpp", "S :: B/off.cpp", "S :: B/passes.cpp"])
        self.assertEqual(len(self.ask("matrix", "--owner=beta", "--owner=org/alpha")["tests"]), 7)

    def test_a_shared_finding_keeps_only_the_owners_part(self):
        self.ingest()
        shared = of_rule(self.ask("audit"), "unexplained-disable")
        self.assertEqual([f["owners"] for f in shared], [["@beta", "@org/Alpha"]])
        own = self.ask("audit", "--owner", "beta")
        self.assertEqual(of_rule(own, "unexplained-disable")[0]["tests"], ["S :: B/off.cpp"])
        self.assertEqual((own["never_ran"], own["tests"]), (["S :: B/off.cpp"], 3))
        self.assertNotRegex(self.run_litboard("audit", "--owner=beta", "--all").stdout, "A/|Alpha")

    def test_what_is_unknown_is_said(self):
        self.refuse("diff", "nights", "--owner=beta", saying="no owners are known.*--tests")
        self.refuse("audit", "nights", "--tests", FOLDER, "--owner=beta",
                    saying="no owners are known.*without a CODEOWNERS")
        self.ingest()
        self.refuse("matrix", "--owner=alpha", saying="no owner 'alpha'; did you mean: @org/Alpha")
        self.refuse("diff", "--owner=zeta", saying="it has: @beta, @org/Alpha, @writer")
        self.assertIn("gives no test to writer", self.run_litboard("diff", "--owner=writer").stderr)
