"""When git's word on renames is trusted. Where it is not, a move is told by the file's name."""
import shutil

from support import Case, passing

BODY = "// UNSUPPORTED: cuda\n// RUN: true\n" + "".join(f"int line{i};\n" for i in range(30))
OTHER = "// RUN: false\n" + "".join(f"char *other{i};\n" for i in range(30))


class GitHistory(Case):
    repository = "origin"

    def setUp(self):
        super().setUp()
        self.environment["GIT_COMMITTER_DATE"] = "2025-01-06T00:00:00Z"
        self.suite({"x/m.cpp": BODY}, folder="origin/suite")
        self.git("init")
        self.git("config", "uploadpack.allowFilter", "true")
        self.commit()

    def commit(self):
        self.commit_all()
        self.environment["GIT_COMMITTER_DATE"] = "2025-06-01T00:00:00Z"

    def replace(self, text=BODY + "int more;\n", by="y/m.cpp"):
        shutil.rmtree(self.dir / "origin/suite/x")
        self.write(f"origin/suite/{by}", text)
        self.commit()

    def clone(self, *options):
        self.git("clone", *options, (self.dir / "origin").as_uri(), "clone", folder=".")

    def moves(self, repository="origin", to="y/m.cpp"):
        self.night(0, a=passing(1, **{"x/m.cpp": "PASS"}))
        self.night(1, a=passing(1, **{to: "PASS"}))
        self.run_litboard("ingest", "nights", "--tests", f"{repository}/suite")
        return [c["old_name"] for c in self.ask("diff")["changes"] if c["kind"] == "moved"]

    def assert_moved(self, *words, **options):
        self.assertEqual(self.moves(*words, **options), ["S :: x/m.cpp"])

    def age(self, test):
        return self.ask("why", test)["directives"][0]["age_days"]

    def test_a_whole_history_knows_a_namesake_from_a_move(self):
        self.replace(OTHER)
        self.assertEqual(self.moves(), [])

    def assert_partial_clone_works_unfetched(self, leaving_out):
        self.replace()
        self.clone(f"--filter={leaving_out}")
        objects = sorted((self.dir / "clone/.git/objects").rglob("*"))
        self.assert_moved("clone")
        self.assertEqual(sorted((self.dir / "clone/.git/objects").rglob("*")), objects)

    def test_a_blobless_clone(self):
        self.assert_partial_clone_works_unfetched("blob:none")

    def test_a_treeless_clone(self):
        self.assert_partial_clone_works_unfetched("tree:0")

    def test_a_shallow_clone(self):
        self.replace()
        self.clone("--depth=1")
        self.assert_moved("clone")
        self.assertIsNone(self.age("y/m.cpp"))

    def test_a_replaced_commit(self):
        self.replace()
        self.git("replace", "--graft", "HEAD")
        self.assert_moved()
        self.assertIsNone(self.age("y/m.cpp"))

    def test_a_graft_file(self):
        self.replace()
        self.write("origin/.git/info/grafts", self.git("rev-parse", "HEAD") + "\n")
        self.assert_moved()

    def test_a_lost_object(self):
        blob = self.git("rev-parse", "HEAD:suite/x/m.cpp")
        self.replace()
        (self.dir / "origin/.git/objects" / blob[:2] / blob[2:]).unlink()
        self.assert_moved()

    def test_a_commit_too_large_to_search_for_renames(self):
        def add_files(name):
            for i in range(4001):
                self.write(f"origin/suite/Inputs/{name}{i}", name)
        add_files("old")
        self.commit()
        shutil.rmtree(self.dir / "origin/suite/Inputs")
        add_files("new")
        # Under another name and edited, only comparing contents could find it.
        self.replace(by="y/M.cpp")
        self.assert_moved(to="y/M.cpp")

    def test_the_users_settings_hide_nothing(self):
        self.replace(by="y/renamed.cpp")
        self.write("gitconfig", "[diff]\nrenames = false\nrenameLimit = 1\nnoprefix = true\n"
                   "[log]\nshowRoot = false\n[i18n]\nlogOutputEncoding = UTF-16\n")
        self.assert_moved(to="y/renamed.cpp")
        self.assertEqual(self.age("y/renamed.cpp"), 365)

    def test_from_a_hook(self):
        self.replace(by="y/renamed.cpp")
        self.environment["GIT_DIR"] = str(self.dir / "origin/.git")
        self.assert_moved(to="y/renamed.cpp")

    def test_a_path_that_git_quotes(self):
        self.replace(by='y/"m".cpp')
        self.assert_moved(to='y/"m".cpp')
