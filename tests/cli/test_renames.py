"""A rename stays followed, by every answer, whatever the tree looks like later."""
import shutil

from support import Case, day, named, of_rule


def body(word):
    return "// RUN: true\n" + "".join(f"int {word}{i};\n" for i in range(30))


class Renames(Case):
    repository = "origin"

    def setUp(self):
        super().setUp()
        self.suite({"keep.cpp": body("keep"), "x/old.cpp": body("old")}, folder="origin/suite")
        self.git("init")
        self.commit_all()
        self.nights = 0

    def rename(self, old, new):
        self.git("mv", f"suite/{old}", f"suite/{new}")
        self.commit_all()

    def ingest(self, tests="origin/suite", failing=(), suites=("S",)):
        """One more night, on which each suite has a lane that runs the tree's files."""
        root = self.dir / tests
        paths = [str(path.relative_to(root)) for path in root.rglob("*.cpp")]
        self.night(self.nights, **{
            suite: {f"{suite} :: {path}": "FAIL" if path in failing else "PASS" for path in paths}
            for suite in suites})
        self.run_litboard("ingest", f"nights/{day(self.nights)}", "--build", day(self.nights),
                          "--tests", tests)
        self.nights += 1

    def shallow(self):
        shutil.rmtree(self.dir / "clone", ignore_errors=True)
        self.git("clone", "--depth=2", (self.dir / "origin").as_uri(), "clone", folder=".")
        return "clone/suite"

    def silenced(self):
        return named(of_rule(self.ask("audit"), "silenced-failure"))

    def moved(self):
        return [c["old_name"] for c in self.ask("diff")["changes"] if c["kind"] == "moved"]

    def test_a_rename_that_has_left_a_shallow_clone(self):
        self.ingest(self.shallow(), failing=["x/old.cpp"])
        self.rename("x/old.cpp", "x/new.cpp")
        self.ingest(self.shallow(), failing=["x/new.cpp"])
        self.commit_all()
        self.ingest(self.shallow())
        self.assertEqual(self.silenced(), [])
        self.run_litboard("ready")

    def test_a_rename_from_before_the_suite_moved(self):
        self.ingest(failing=["x/old.cpp"])
        self.rename("x/old.cpp", "x/new.cpp")
        self.ingest(failing=["x/new.cpp"])
        self.git("mv", "suite", "e2e")
        self.commit_all()
        self.ingest("origin/e2e")
        self.assertEqual(self.silenced(), [])

    def test_a_path_that_is_renamed_twice(self):
        self.night(0, S={"keep.cpp": "PASS", "x/old.cpp": "PASS"})
        self.night(1, S={"keep.cpp": "PASS", "x/first.cpp": "PASS"})
        self.rename("x/old.cpp", "x/first.cpp")
        self.write("origin/suite/x/old.cpp", body("another"))
        self.commit_all()
        self.rename("x/old.cpp", "x/second.cpp")
        self.run_litboard("ingest", "nights", "--tests", "origin/suite")
        self.assertEqual(self.moved(), ["S :: x/old.cpp"])

    def test_a_namesake_is_still_no_move_once_it_has_gone(self):
        self.ingest(failing=["x/old.cpp"])
        self.git("rm", "suite/x/old.cpp")
        self.write("origin/suite/y/old.cpp", body("another"))
        self.commit_all()
        self.ingest()
        self.assertEqual(self.silenced(), ["x/old.cpp"])
        self.rename("y/old.cpp", "y/new.cpp")
        self.ingest()
        self.assertEqual(self.silenced(), ["x/old.cpp"])

    def test_lanes_that_name_the_suite_differently(self):
        self.ingest(suites=["S", "T"])
        self.rename("x/old.cpp", "x/new.cpp")
        self.ingest(suites=["S", "T"])
        self.assertEqual([c["kind"] for c in self.ask("diff")["changes"]], ["moved", "moved"])

    def test_a_staged_rename(self):
        self.ingest()
        self.git("mv", "suite/x/old.cpp", "suite/x/new.cpp")
        self.ingest()
        self.assertEqual(self.moved(), ["S :: x/old.cpp"])

    def test_a_move_that_git_has_not_been_told_of(self):
        self.ingest()
        (self.dir / "origin/suite/x").rename(self.dir / "origin/suite/y")
        self.ingest()
        self.assertEqual(self.moved(), ["S :: x/old.cpp"])

    def test_whatif_follows_the_edited_trees_renames(self):
        self.ingest()
        self.rename("x/old.cpp", "x/new.cpp")
        words = "whatif", "--change", "origin/suite"
        self.assertEqual(self.ask(*words, "--fail-on", "warning")["lost"], [])
        self.assertEqual(self.ask(*words, "--no-git")["lost"], ["S :: x/old.cpp"])

    def test_why_takes_a_former_name(self):
        self.write("origin/suite/threshold.cpp", body("threshold"))
        self.ingest()
        self.rename("x/old.cpp", "old.cpp")
        self.ingest()
        self.rename("old.cpp", "new.cpp")
        self.ingest()
        for name in "old.cpp", "S :: x/old.cpp":
            answer = self.ask("why", name)
            self.assertEqual((answer["name"], answer["lanes"]["S"]["last_executed"]["build"]),
                             ("S :: new.cpp", day(2)))
        self.assertEqual(self.ask("why", "old")["name"], "S :: threshold.cpp")

    def test_a_move_before_the_lanes_first_complete_run(self):
        self.night(0, l={"old/a.cpp": "PASS", "b.cpp": "PASS", "c.cpp": "PASS"})
        self.night(1, l={"new/a.cpp": "PASS", "b.cpp": "PASS"})
        self.run_litboard("ingest", f"nights/{day(0)}", "--partial")
        self.run_litboard("ingest", f"nights/{day(1)}")
        gates = self.ask("ready", status=1)["gates"]
        self.assertEqual([gate["tests"] for gate in gates if gate["passed"] is False],
                         [["S :: c.cpp"]])

    def test_a_namesake_that_a_cut_run_listed_is_not_where_a_failure_moved(self):
        self.night(0, l={"USM/basic.cpp": "FAIL", "Graph/basic.cpp": "SKIPPED", "c.cpp": "PASS"})
        for night in 1, 2:
            self.night(night, l={"Graph/basic.cpp": "PASS", "c.cpp": "PASS"})
        self.run_litboard("ingest", "nights")
        gates = self.ask("ready", status=1)["gates"]
        self.assertEqual([gate["tests"] for gate in gates if gate["passed"] is False],
                         [["S :: USM/basic.cpp"]])

    def test_namesakes_that_another_lane_lists_together_are_two_tests(self):
        both = {"USM/basic.cpp": "PASS", "Graph/basic.cpp": "PASS"}
        self.night(0, a={"USM/basic.cpp": "FAIL", "c.cpp": "PASS"}, b=both)
        self.night(1, a={"Graph/basic.cpp": "PASS", "c.cpp": "PASS"}, b=both)
        self.assertEqual({c["test"]: c["kind"] for c in self.ask("diff", "nights")["changes"]},
                         {"S :: USM/basic.cpp": "silenced", "S :: Graph/basic.cpp": "added"})
