"""The manual's two tables about `ready`, row by row. A row's scenario has its first cell as its
docstring, and the row itself says what must come of it."""
import re

import fleet_files as files
from real_lit import FILES, LitCase
from support import ROOT, day

PLAIN = "// RUN: %{build} -o %t.out\n// RUN: %{run} %t.out\n"
BUILT = "// RUN: %{build} -o %t.out\n"
GUARDED = BUILT + "// RUN: %if !cuda %{ %{run} %t.out %}\n"
CUDA = "cuda:gpu: gpu cuda aspect-fp64\n"
BOTH = CUDA + "opencl:cpu: cpu opencl\n"
OTHERS = {f"Basic/t{number}.cpp": "PASS" for number in range(30)}
X = "Basic/x.cpp"


def table(heading):
    """{first cell, without links: second cell}"""
    text = (ROOT / "docs/commands.md").read_text().split(f"### {heading}\n")[1].split("\n#")[0]
    rows = [line.split("|") for line in text.splitlines() if line.startswith("|")][2:]
    return {re.sub(r"\[(.*?)\]\(.*?\)", r"\1", row[1].strip()): row[2].strip(" `") for row in rows}


def row(*variants):
    """Marks a scenario, which is played once with each variant."""
    def mark(scenario):
        scenario.variants = [(variant,) for variant in variants] or [()]
        return scenario
    return mark


def results(code):
    return {**OTHERS, X: code} if code else OTHERS


class Table(LitCase):
    def play_rows(self, heading, check):
        rows = table(heading)
        scenarios = {scenario.__doc__: scenario for scenario in vars(type(self)).values()
                     if hasattr(scenario, "variants")}
        self.assertEqual(sorted(rows), sorted(scenarios))
        for words, outcome in rows.items():
            for variant in scenarios[words].variants:
                with self.subTest(row=words, variant=variant):
                    self.setUp()
                    self.configure("")
                    check(outcome, scenarios[words](self, *variant))

    def configure(self, text):
        self.write("litboard.ini", "[lane a]\nrequired = true\n" + text)

    def accept(self, number):
        self.configure(f"[accepted x]\ntests = {X}\nreason = obsolete\ndate = {day(number)}\n")

    def put(self, number, texts, *flags, lane="a"):
        folder = f"in/{len(list(self.dir.glob('in/*')))}"
        for name, text in texts.items():
            self.write(f"{folder}/{name}", text)
        self.run_litboard("ingest", folder, "--lane", lane, "--build", day(number), *flags)

    def run_with(self, number, code, *flags, lane="a"):
        self.put(number, files.files_of("json", results(code)), *flags, lane=lane)

    def run_tree(self, number, code, source, devices=CUDA):
        self.suite({X: source})
        self.put(number, {**files.files_of("json", {X: code}), "features.txt": devices},
                 "--tests", "suite", "--no-git")

    def history(self, numbers, code="PASS", b=(), b_code="PASS"):
        """Lane a on those days, and lane b on the days in `b`."""
        for lane, days, its_code in ("a", numbers, code), ("b", b, b_code):
            for number in days:
                self.write(f"nights/{day(number)}/{lane}/results.json",
                           files.lit_json(results(its_code)))
        self.run_litboard("ingest", "nights")


class NotReady(Table):
    """A scenario returns the flags for `ready`, if there are any."""
    RELEASE = "--branch", "release", "--against", day(0)

    def test_rows(self):
        def check(gate, flags):
            answer = self.ask("ready", *flags or (), status=None)
            self.assertNotEqual(answer["verdict"], "ready")
            self.assertIn(gate, [one["name"] for one in answer["gates"] if not one["passed"]])
        self.play_rows("What does not make a build ready", check)

    @row("UNSUPPORTED", None, "HOLLOW")
    def silence(self, code):
        "Mark a failing test UNSUPPORTED, delete it, or make it print a skip and pass"
        self.history([0])
        self.run_with(1, "FAIL")
        self.history([2, 99], code)

    @row(GUARDED, BUILT)
    def hide(self, source):
        "Put `%if` around its run line, or remove the line"
        self.run_tree(0, "FAIL", PLAIN)
        self.run_tree(1, "PASS", source)

    @row("// UNSUPPORTED: cuda\n" + PLAIN, GUARDED)
    def one_device(self, source):
        "Disable it on the failing device of several"
        self.run_tree(0, "FAIL", PLAIN, BOTH)
        self.run_tree(1, "PASS", source, BOTH)

    @row()
    def rename(self):
        "Rename the failing test, then disable it"
        self.run_with(0, "FAIL")
        self.put(1, files.files_of("json", {**OTHERS, "Moved/x.cpp": "UNSUPPORTED"}))
        self.put(99, files.files_of("json", {**OTHERS, "Moved/x.cpp": "UNSUPPORTED"}))

    @row("UNSUPPORTED", None)
    def lose(self, code):
        "Disable or delete a passing test"
        self.history([0])
        self.history([1, 31], code)

    @row()
    def leave_out(self):
        "Leave out the failing lane"
        self.configure("[lane b]\nevery = 7d\n")
        self.history([0, 1], b=[0], b_code="FAIL")

    @row()
    def waive_absence(self):
        "Waive a missing lane on which a failure was silenced"
        self.configure(f"[waiver w]\nrule = lane-missing\nreason = down\nexpires = {day(9)}\n")
        self.history([0], b=[0], b_code="FAIL")
        self.history([1, 2], b=[1], b_code="UNSUPPORTED")

    @row()
    def retire(self):
        "Retire the failing lane"
        self.configure(f"[lane b]\nretired = {day(1)}\n")
        self.history([0, 30], b=[0], b_code="FAIL")

    @row()
    def unreliable(self):
        "Let a runner be absent every other night"
        self.history(range(25), b=[*range(20), 21, 23])

    @row("--partial", "cut", "--mode=build-only")
    def run_less(self, how):
        "Filter the run, cut it short, or only compile"
        self.run_with(0, "FAIL")
        if how == "cut":
            self.put(1, {"console.log": files.lit_log(results("FAIL"), 30)})
        else:
            self.run_with(1, None if how == "--partial" else "PASS", how)

    @row(files.lit_json(dict.fromkeys(results("FAIL"), "DRY")), files.lit_json(OTHERS, 900.0))
    def did_not_run(self, text):
        "Run lit with `--no-execute` or too short a `--max-time`"
        self.run_with(0, "FAIL")
        self.put(1, {"results.json": text})

    @row(*files.FOREIGN_LOGS)
    def foreign(self, name):
        "Leave failures in a format that litboard cannot read"
        self.put(0, {**files.files_of("json", OTHERS), name: files.FOREIGN_LOGS[name]})

    @row()
    def stop(self):
        "Let the build stop after one suite"
        self.put(0, {"console.log": files.lit_log(OTHERS) + files.STOPPED_LOG})

    @row("Insufficient resources", "Failed to change working directory")
    def not_started(self, excuse):
        "Let CTest fail to start a test"
        self.put(0, files.files_of("ctest", results("UNRESOLVED"), excuse))

    @row()
    def retry(self):
        "Retry a failure, and print a skip"
        self.run_with(0, "FAIL")
        self.run_with(0, "HOLLOW", "--attempt", 2)

    @row("over", "beside")
    def green_file(self, where):
        "Store a green file over or beside the failing one"
        if where == "over":
            self.put(0, files.files_of("json", {X: "FAIL"}))
            self.run_with(0, None, "--replace")
        else:
            self.put(0, files.files_of("log", results("FAIL")))
            self.run_with(0, "PASS")

    @row()
    def branch(self):
        "Cut a release branch after silencing a failure"
        self.run_with(0, None)
        self.run_with(1, "FAIL")
        self.run_with(2, "UNSUPPORTED")
        self.run_with(3, "UNSUPPORTED", "--branch", "release")
        return self.RELEASE

    @row()
    def dry_branch(self):
        "Run a release branch's first build with `--no-execute`"
        self.run_with(0, "PASS")
        self.run_with(1, "FAIL")
        self.put(2, files.files_of("json", dict.fromkeys(results("FAIL"), "DRY")),
                 "--branch", "release")
        return self.RELEASE

    @row("--keep=1", "--older-than=1d")
    def prune(self, limit):
        "Prune the failing builds by age or count"
        self.run_with(0, "FAIL")
        self.history([1, 99], "UNSUPPORTED")
        self.assertEqual(len(self.ask("prune", limit)["runs"]), 2)

    @row()
    def accept_failure(self):
        "Accept a test that still fails"
        self.accept(0)
        self.run_with(0, "FAIL")

    @row()
    def accept_early(self):
        "Accept a test, and silence it later"
        self.accept(0)
        self.run_with(0, "FAIL")
        self.run_with(1, "UNSUPPORTED")

    @row()
    def future(self):
        "Date a build in the future"
        self.configure("[gates]\nmax-age = 2d\n")
        self.run_with(99999, "PASS")

    @row()
    def feature(self):
        "Pass a required feature's test without its run line"
        self.configure("[feature aspect-fp64]\nrequired = true\n")
        self.run_tree(0, "PASS", "// REQUIRES: aspect-fp64\n" + GUARDED)


class Healthy(Table):
    """A scenario returns the day of its event, and has builds up to the day that its row names."""

    def test_rows(self):
        def check(wait, event):
            days = int(wait.split()[0])
            self.run_litboard("ready", "--build", day(event + days))
            if days:
                answer = self.ask("ready", "--build", day(event + days - 1), status=None)
                self.assertNotEqual(answer["verdict"], "ready")
        self.play_rows("What does not block a healthy fleet", check)

    @row("PASS", "XFAIL", "retry")
    def fix(self, code):
        "A failure is fixed, marked XFAIL, or passes on a retry"
        self.history([0, 1] if code == "retry" else [0], "FAIL")
        self.run_with(1, *(("PASS", "--attempt", 2) if code == "retry" else [code]))
        return 1

    @row(None, "PASS")
    def add(self, before):
        "A test is added, or moves"
        self.run_with(0, before)
        self.put(1, files.files_of("json", {**OTHERS, "Moved/x.cpp": "PASS"}))
        return 1

    @row(("PASS", None), ("FAIL", "UNSUPPORTED"))
    def accepted(self, codes):
        "A test is deleted or silenced, and accepted"
        self.accept(1)
        for number, code in enumerate(codes):
            self.run_with(number, code)
        return 1

    @row(None, "UNSUPPORTED")
    def lose(self, code):
        "A passing test is deleted or disabled"
        self.history([0])
        self.history([1, 31, 32], code)
        return 1

    @row()
    def revert(self):
        "A test that never passed is reverted"
        self.history([1], "FAIL")
        self.history([0, 2, 32, 33], None)
        return 2

    @row("PASS", "UNSUPPORTED")
    def broken(self, long_ago):
        "One night is broken"
        self.history([0], long_ago)
        self.history([1, 40, 42], "UNSUPPORTED")
        self.put(41, files.files_of("json", dict.fromkeys(results("PASS"), "UNRESOLVED")))
        return 41

    @row()
    def miss(self):
        "A lane misses a night"
        self.history(range(6), b=[0, 1, 2, 3, 5])
        return 4

    @row(12, 13)
    def weekend(self, number):
        "A weekday lane rests"
        self.history(range(14), b=[n for n in range(14) if n % 7 < 5])
        return number

    @row("learnt", "configured")
    def weekly(self, rhythm):
        "A weekly lane is between runs"
        self.configure("[lane b]\nevery = 7d\n" * (rhythm == "configured"))
        self.history(range(21), b=[0, 7, 14] if rhythm == "learnt" else [14])
        return 20

    @row()
    def once(self):
        "A lane is tried once"
        self.history([0, 1, 2, 31, 32], b=[1])
        return 1

    @row()
    def retire(self):
        "A healthy lane is retired"
        self.configure(f"[lane b]\nretired = {day(4)}\n")
        self.history(range(5), b=range(4))
        return 4

    @row()
    def googletest(self):
        "GoogleTest's shards change in number, or a case calls `GTEST_SKIP()`"
        self.unit_suite()
        for number, cores in enumerate((2, 3)):
            self.run_lit("-Dask=SKIPS", f"-Dcores={cores}", suites=["units"])
            self.keep(day(number), *FILES)
        return 1

    @row(*FILES[1:])
    def quiet(self, file):
        "lit runs with `-q`"
        self.suite({"a.cpp": "// RUN: true\n"})
        self.run_lit("-q")
        self.keep(day(0), FILES[0], file)
        return 0

    @row()
    def notes(self):
        "Build logs and notes lie beside the results"
        self.put(0, {**files.files_of("json", OTHERS), "build.log": files.BUILD_LOG,
                     "notes.txt": "The runner failed last week, and passed its checks today.\n"})
        return 0
