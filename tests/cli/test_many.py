"""Many sections, files and names give the answers that a few do, and limits are refused."""
import fnmatch
import random

from support import Case, column, day, of_rule, passing


class ManySections(Case):
    def test_waivers_cover_what_their_globs_match(self):
        rng = random.Random(1)
        paths = [f"{rng.choice('ABC')}/{rng.choice('xyz')}/t{i}.cpp" for i in range(300)]
        shapes = ("{0}", "S :: {0}", "*{0}", "{1}*", "*{2}", "{1}*{2}", "?{3}", "*/t1{4}*")
        globs = [rng.choice(shapes).format(path, path[:6], path[-7:], path[1:], number % 3)
                 for number, path in enumerate(rng.sample(paths, 40))]
        self.night(0, a=dict.fromkeys(paths, "FAIL"))
        self.write("litboard.ini", "".join(
            f"[waiver w{number}]\ntests = {glob}\nreason = x\nexpires = 2030-01-01\n"
            for number, glob in enumerate(globs)))
        gate = next(gate for gate in self.ask("ready", "nights", status=1)["gates"]
                    if gate["name"] == "max-failures")
        self.assertEqual(gate["tests"], sorted(
            f"S :: {path}" for path in paths if not any(
                fnmatch.fnmatchcase(form, glob) for glob in globs
                for form in (path, f"S :: {path}"))))

    def test_a_slip_is_found_among_many_names(self):
        names = [f"aspect-{a}{b}{c}_memory" for a in "bcdfg" for b in "aeiou" for c in "klmnp"]
        wrong = {"aspect-bak_memroy": "aspect-bak_memory",
                 "aspect-gup_memmory": "aspect-gup_memory",
                 "aspect-del_mmory": "aspect-del_memory", "ASPECT_FON-MEMORY": "aspect-fon_memory"}
        self.suite({f"t{i}.cpp": f"// REQUIRES: {name}\n// RUN: x\n"
                    for i, name in enumerate(wrong)})
        self.write("features.txt", "\n".join(names))
        found = of_rule(self.ask("lint", "suite", "--features", "features.txt", status=1),
                        "unknown-feature")
        self.assertEqual({finding["subject"]: finding["fix"] for finding in found},
                         {name: f"Write '{right}'." for name, right in wrong.items()})


class ManyFiles(Case):
    def write_classes(self, seconds, failing):
        for i in range(200):
            self.write(f"r/a/TEST-c{i}.xml",
                       f'<testsuite name="c{i}"><testcase classname="c{i}" name="t" '
                       f'time="{seconds}">{"<failure/>" * (i == failing)}</testcase></testsuite>')

    def test_each_file_replaces_its_own(self):
        self.write_classes(1, failing=7)
        self.run_litboard("ingest", "r", "--build", day(0))
        self.write_classes(2, failing=9)
        (self.dir / "r/a/TEST-c5.xml").rename(self.dir / "r/a/renamed.xml")
        (self.dir / "r/a/TEST-c6.xml").unlink()
        self.run_litboard("ingest", "r", "--build", day(0), "--replace")
        self.assertEqual(column(self.ask("matrix")),
                         {f"c{i} :: t": "FAIL" if i == 9 else "PASS" for i in range(200)})
        self.assertEqual(self.sql("SELECT test FROM results WHERE seconds = 1"), [("c6 :: t",)])


class Limits(Case):
    def setUp(self):
        super().setUp()
        self.night(0, a=passing(2))

    def test_config_sections(self):
        self.write("litboard.ini", "".join(f"[lane l{i}]\n" for i in range(50_001)))
        self.refuse("ready", "nights", saying="litboard.ini:50001: more sections than the limit")

    def test_devices(self):
        self.write("many.txt", "".join(f"cuda:{i}: gpu cuda\n" for i in range(257)))
        self.refuse("ingest", "nights", "--features", "many.txt",
                    saying="many.txt: more devices than the limit of 256")

    def test_features(self):
        self.write("many.txt", "".join(f"aspect-f{i}\n" for i in range(65_537)))
        self.refuse("ingest", "nights", "--features", "many.txt",
                    saying="many.txt: a device has more features than the limit of 65,536")

    def test_nested_conditions(self):
        def nest(depth):
            return "// RUN: " + "%if a %{ " * depth + "%t" + " %}" * depth + "\n"

        self.suite({"deep.cpp": "\n" + nest(17), "fine.cpp": nest(16) + nest(16)})
        said = self.run_litboard("ingest", "nights", "--tests", "suite").stderr
        self.assertIn("deep.cpp:2: %if nests deeper than the limit of 16", said)
        self.assertNotIn("fine.cpp", said)
