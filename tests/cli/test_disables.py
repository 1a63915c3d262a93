"""The inventory of disables, the patches that lift them, and a new driver's worklist."""
import os
import random
import shutil
import subprocess

from support import Case, day

RUN = "// RUN: true\n"
ISSUE = "https://github.com/intel/llvm/issues/"
LANES = {"cuda": "cuda gpu linux", "hip": "hip gpu linux", "cpu": "opencl cpu windows",
         "pvc": "level_zero gpu linux arch-pvc", "dg2": "level_zero gpu linux arch-dg2"}


def sycl_ls(driver):
    return f"[level_zero:gpu][level_zero:0] Intel(R) Level-Zero, Intel(R) Arc 12.55.8 [{driver}]\n"


class Patching(Case):
    def files(self, folder):
        return {str(path.relative_to(self.dir / folder)): path.read_bytes().decode()
                for path in (self.dir / folder).rglob("*") if path.is_file()}

    def patched(self, *words, status=0):
        """Applies the patch to copies of suite/ with both tools, and leaves one in patched/."""
        before = self.files("suite")
        done = self.run_litboard(*words, "--format", "patch", status=status)
        self.said = done.stderr
        self.assertEqual(self.files("suite"), before)
        if not (self.dir / ".git").exists():
            self.git("init")
        outcomes = []
        for tool in (["git", "apply"], ["patch", "-p1", "--fuzz=0"]):
            shutil.rmtree(self.dir / "patched", ignore_errors=True)
            shutil.copytree(self.dir / "suite", self.dir / "patched", symlinks=True)
            applied = subprocess.run(tool, cwd=self.dir / "patched", input=done.stdout.encode(),
                                     capture_output=True)
            self.assertEqual(applied.returncode if done.stdout else 0, 0, applied)
            outcomes.append(self.files("patched"))
        self.assertEqual(*outcomes)
        del outcomes[0]["lit.cfg.py"]
        return outcomes[0]

    def check_patch(self, cases, *words, **options):
        self.suite({name: before for name, (before, _) in cases.items()})
        self.assertEqual(self.patched(*words, **options),
                         {name: before if after is None else after
                          for name, (before, after) in cases.items()})


class Inventory(Patching):
    def setUp(self):
        super().setUp()
        self.suite({
            "a.cpp": f"// UNSUPPORTED: cuda || hip\n// UNSUPPORTED-TRACKER: {ISSUE}101\n{RUN}",
            "b.cpp": f"// XFAIL: hip\n// XFAIL-TRACKER: {ISSUE}102\n{RUN}",
            "c.cpp": f"// REQUIRES: gpu, TEMPORARY_DISABLED, !false\n{RUN}",
            "d.cpp": f"// UNSUPPORTED: cuda\n// UNSUPPORTED-INTENDED: see {ISSUE}101\n{RUN}",
            "e.cpp": RUN})
        self.write(".github/CODEOWNERS", "a.cpp @gpu-team\n")
        self.git("init")
        self.commit_all(date="2025-12-07")
        features = {lane: LANES[lane] for lane in ("cuda", "hip")}
        rest = {"c.cpp": "UNSUPPORTED", "e.cpp": "PASS"}
        for number, (a, b) in enumerate([("FAIL", "XFAIL"), ("UNSUPPORTED", "XPASS")]):
            self.night(number, features=features,
                       cuda={"a.cpp": a, "b.cpp": "PASS", "d.cpp": "UNSUPPORTED", **rest},
                       hip={"a.cpp": "UNSUPPORTED", "b.cpp": b, "d.cpp": "PASS", **rest})
        self.run_litboard("ingest", "nights", "--tests", "suite")

    def retries(self, *words):
        return {row["test"][5:]: row["retry"]
                for row in self.ask("disables", "--retry", *words)["disables"]}

    def test_rows(self):
        a, b, c, d = self.ask("disables")["disables"]
        expected = {"test": "S :: a.cpp", "directive": "UNSUPPORTED", "expression": "cuda || hip",
                    "file": "suite/a.cpp", "line": 1, "lanes": ["cuda", "hip"], "age_days": 30,
                    "tracker": ISSUE + "101", "last_executed": {"build": day(0), "date": day(0)},
                    "owners": ["@gpu-team"], "failing": True, "failing_on": ["cuda"], "retry": []}
        self.assertEqual({key: a[key] for key in expected}, expected)
        self.assertEqual((b["lanes"], b["failing"], b["retry"]), (["hip"], False, ["passes-now"]))
        self.assertEqual((c["expression"], c["failing"]), ("TEMPORARY_DISABLED", None))
        self.assertTrue(d["intended"])

    def test_groups_and_formats(self):
        for by, expected in {"lane": {"cuda": [0, 2, 3], "hip": [0, 1, 2]},
                             "tracker": {ISSUE + "101": [0, 3], ISSUE + "102": [1], None: [2]}
                             }.items():
            groups = self.ask("disables", "--by", by)["groups"]
            self.assertEqual({group["name"]: group["rows"] for group in groups}, expected)
        self.assertRegex(self.run_litboard("disables", "--by", "test").stdout,
                         "(?s)last seen failing on cuda.*Not checked.*--closed FILE")
        self.assertEqual(self.run_litboard("disables", "--format", "csv").stdout.count("\n"), 5)
        self.refuse("disables", "--format", "patch", saying="needs --tests DIR")

    def test_closed_trackers_as_people_save_them(self):
        for text in ["101\n", "\ufeffClosed issues\r\n\r\n#101\r\n", f"- {ISSUE.upper()}101/\n",
                     "number,title\n101,like #102\n102,open\n", "intel/llvm#101 fixed by #102",
                     f"{ISSUE}101#issuecomment-7\nhttps://github.com/other/repo/issues/102\n",
                     "number,comments\n101,102\n",
                     "101\tCLOSED\t102\n102\tOPEN\ttitle\n", "1010, 101\n".encode("utf-16")]:
            with self.subTest(text):
                self.assertEqual(self.retries("--closed", self.write("closed.txt", text)),
                                 {"a.cpp": ["tracker-closed"], "b.cpp": ["passes-now"]})
        self.refuse("disables", "--closed", self.write("x", "\nwords\n"), saying="x:2: no tracker")

    def test_age(self):
        for days, old in ((20, ["a.cpp", "b.cpp", "c.cpp"]), (40, [])):
            self.write("litboard.ini", f"[audit]\nmax-disable-age = {days}d\n")
            self.assertEqual([name for name, why in self.retries().items() if "old" in why], old)

    def test_why_takes_a_tracker(self):
        for name in (ISSUE + "101", "#101", "101", "intel/llvm#101"):
            answer = self.ask("why", name)
            self.assertEqual((answer["kind"], [row["test"] for row in answer["disables"]]),
                             ("tracker", ["S :: a.cpp", "S :: d.cpp"]))
        self.refuse("why", "other/repo#101", saying="no disable cites it")

    def test_view(self):
        query = "SELECT build, test, directive, age_days, intended FROM disables ORDER BY test"
        self.assertEqual(self.sql(query), [
            (day(1), "S :: a.cpp", "UNSUPPORTED", 30, 0), (day(1), "S :: b.cpp", "XFAIL", 30, 0),
            (day(1), "S :: c.cpp", "REQUIRES", 30, 0),
            (day(1), "S :: d.cpp", "UNSUPPORTED", 30, 1)])

    def test_a_newer_checkout_is_patched_as_it_is(self):
        self.write("suite/b.cpp", f"{RUN}\n// XFAIL: hip\n")
        files = self.patched("disables", "--retry", "--tests", "suite")
        self.assertEqual(files["b.cpp"], RUN + "\n")
        self.assertIn("UNSUPPORTED", files["a.cpp"])


class Patches(Patching):
    def test_trial(self):
        tracker = f"// UNSUPPORTED-TRACKER: {ISSUE}1\n"
        filler = "int x;\n" * 9
        self.check_patch({
            "shared.cpp": (f"// UNSUPPORTED: a, b\n// UNSUPPORTED: c\n{tracker}{RUN}", RUN),
            "marked.cpp": ("\ufeff// XFAIL: *\r\n// XFAIL-TRACKER: AB1-22\r\n// RUN: true\r\n",
                           "\ufeff// RUN: true\r\n"),
            "unended.cpp": (RUN + "// XFAIL: a", RUN[:-1]),
            "a b/é.cpp": (f"// XFAIL: a\n{RUN}int x;", RUN + "int x;"),
            "a b/c d.cpp": (f"// XFAIL: a\n{filler}// XFAIL: b\n{RUN}", filler + RUN),
            "continued.cpp": (f"// UNSUPPORTED: a || \\\n// UNSUPPORTED: b\n{tracker}{RUN}", RUN),
            "sentinel.cpp": (f"// REQUIRES: a, false && \\\n// REQUIRES: b, c\n{RUN}",
                             f"// REQUIRES: a, b\n// REQUIRES: c\n{RUN}"),
            "code.cpp": (f"int x; // XFAIL: a\n/* XFAIL: b\n*/\n{RUN}", f"int x;\n/*\n*/\n{RUN}"),
            "intended.cpp": (f"// UNSUPPORTED: a\n// UNSUPPORTED-INTENDED: no\n{RUN}", None),
            "folder/lit.local.cfg": ("config.unsupported_features += ['a']\n", None),
            "folder/t.cpp": (RUN, None),
        }, "disables", "--tests", "suite")
        self.assertIn("lit.local.cfg:1: UNSUPPORTED: a stays", self.said)

    def test_narrowing(self):
        tracker = f"// UNSUPPORTED-TRACKER: {ISSUE}1\n"
        cases = [  # the directive, the lanes that pass the trial, and what remains
            ("UNSUPPORTED: cuda || hip", "cuda", "UNSUPPORTED: hip"),
            ("UNSUPPORTED: cuda, hip", "hip", "UNSUPPORTED: cuda"),
            ("UNSUPPORTED: cuda || native_cpu", "cuda hip", "UNSUPPORTED: native_cpu"),
            ("UNSUPPORTED: cuda\n// UNSUPPORTED: hip", "hip", "UNSUPPORTED: cuda"),
            ("UNSUPPORTED: linux && (cuda || hip)", "cuda", "UNSUPPORTED: linux && hip"),
            ("UNSUPPORTED: gpu", "cuda", "UNSUPPORTED: gpu && !cuda"),
            ("UNSUPPORTED: level_zero", "pvc", "UNSUPPORTED: level_zero && !arch-pvc"),
            ("UNSUPPORTED: gpu", "cpu", "UNSUPPORTED: gpu"),
            ("UNSUPPORTED: level_zero", "pvc dg2", None),
            ("XFAIL: *", "hip", "XFAIL: !hip"),
            ("REQUIRES: TEMPORARY_DISABLED", "cuda", "REQUIRES: TEMPORARY_DISABLED || cuda")]
        for folder in ("base", "trial"):
            self.night(0, folder, LANES, **{lane: {
                f"t{i}.cpp": "PASS" if lane in passes else "FAIL"
                for i, (_, passes, _) in enumerate(cases) if folder == "trial"
            } | {"ok.cpp": "PASS"} for lane in LANES})
        self.check_patch({f"t{i}.cpp": (f"// {before}\n{tracker}{RUN}",
                                        f"// {after}\n{tracker}{RUN}" if after else RUN)
                          for i, (before, _, after) in enumerate(cases)},
                         "disables", "base", "--tests", "suite", "--passed", "trial")

    def test_what_a_trial_does_not_prove_stays(self):
        features = {"one": "gpu cuda", "twin": "gpu cuda"}
        skip = ("PASS", "Skipping test")
        self.night(0, "base", features, one={"ok.cpp": "PASS"}, twin={"ok.cpp": "PASS"})
        self.night(0, "trial", one={"a.cpp": "PASS", "b.cpp": skip, "c.cpp": "PASS"},
                   twin={"a.cpp": "FAIL", "b.cpp": skip})
        self.check_patch({f"{name}.cpp": ("// UNSUPPORTED: cuda\n" + RUN, None) for name in "abc"},
                         "disables", "base", "--tests", "suite", "--passed", "trial")
        self.assertIn("a.cpp:1: UNSUPPORTED: cuda stays: it passed on one, but", self.said)
        self.night(0, "other", stranger={"a.cpp": "PASS"})
        self.refuse("disables", "base", "--tests", "suite", "--passed", "other",
                    saying="lane 'stranger'.*one, twin")

    def test_lint_corrects_misspellings(self):
        features = self.write("features.txt", "level_zero cuda gpu")
        self.check_patch({
            "a.cpp": ("// REQUIRES: gpu && \\\r\n// REQUIRES: level-zero\r\n" + RUN,
                      "// REQUIRES: gpu && \\\r\n// REQUIRES: level_zero\r\n" + RUN),
            "b.cpp": ("// RUN: %if CUDA %{ echo CUDA %}\n", "// RUN: %if cuda %{ echo CUDA %}\n"),
            "c.cpp": ("// UNSUPORTED: cuda\n// XFAIL : gpu\n" + RUN,
                      "// UNSUPPORTED: cuda\n// XFAIL: gpu\n" + RUN),
            "d/lit.local.cfg": ("config.required_features += [\n  'CUDA']  # 'CUDA'\n",
                                "config.required_features += [\n  'cuda']  # 'CUDA'\n"),
            "d/t.cpp": ("// REQUIRES: something-else\n" + RUN, None),
        }, "lint", "suite", "--features", features, status=1)


def expression(rng, depth=0):
    if depth > 1 or rng.random() < 0.5:
        return rng.choice(["", "", "", "!"]) + rng.choice(
            " ".join(LANES.values()).split() + ["true", "native_cpu", "arch-{{.*}}"])
    both = rng.choice([" || ", " || ", " && "]).join(expression(rng, depth + 1) for _ in "ab")
    return f"({both})" if depth else both


def disable(rng):
    keyword, first, second = rng.choice(["UNSUPPORTED", "XFAIL"]), expression(rng), expression(rng)
    plain = f"// {keyword}: {first}\n"
    return rng.choice([
        plain, plain, f"{plain}// {keyword}-TRACKER: {ISSUE}7\n", "// XFAIL: *\n",
        f"// {keyword}: {first}, {second}\n", f"{plain[:-1]} || \\\n// {keyword}: {second}\n",
        "// REQUIRES: TEMPORARY_DISABLED\n", f"// REQUIRES: false && ({first})\n",
        f"// REQUIRES: {first}\n"])


class WithRealLit(Patching):
    def run_fleet(self, suite, folder):
        shutil.rmtree(self.dir / "lanes", ignore_errors=True)
        codes = {(name, lane): test["code"] for lane, features in LANES.items()
                 for name, test in self.lit(lane, features, f"-Dlane={lane}", suite=suite).items()}
        (self.dir / "lanes").rename(self.dir / folder)
        return codes

    def check(self, seed):
        rng = random.Random(seed)
        tests = {}
        for i in range(40):
            works = "-".join(rng.sample(sorted(LANES), rng.randint(1, len(LANES))))
            text = "".join(disable(rng) for _ in range(rng.randint(1, 3)))
            text += f"// RUN: bash -c '[[ {works} == *%lane* ]]'" + rng.choice(["", "\n"])
            tests[f"t{i}.cpp"] = text.replace("\n", rng.choice(["\n", "\r\n"]))
        self.suite(tests,
                   config="config.substitutions.append(('%lane', lit_config.params['lane']))")
        before = self.run_fleet("suite", f"base{seed}")
        words = ("disables", f"base{seed}", "--tests", "suite")
        self.patched(*words)
        trial = self.run_fleet("patched", f"trial{seed}")
        final = self.patched(*words, "--passed", f"trial{seed}")
        after = self.run_fleet("patched", f"final{seed}")
        self.assertTrue(set(trial.values()) == {"PASS", "FAIL", "UNSUPPORTED"} and after != before)
        for key, code in after.items():
            name = key[0][5:]
            self.assertEqual(code, "PASS" if trial[key] == "PASS" else before[key],
                             (key, tests[name], final[name]))

    def test_the_final_patch_runs_what_passed_and_changes_nothing_else(self):
        for seed in range(int(os.environ.get("LITBOARD_TREES", 2))):
            with self.subTest(seed):
                self.check(seed)


class Uplift(Case):
    def setUp(self):
        super().setUp()
        self.suite({"x.cpp": "// XFAIL: level_zero || cuda\n" + RUN,
                    "still.cpp": "// XFAIL: level_zero\n" + RUN,
                    "off.cpp": "// UNSUPPORTED: level_zero\n" + RUN})
        same = {"still.cpp": "XFAIL", "off.cpp": "UNSUPPORTED"}
        for number, (x, new, broken) in enumerate([("XFAIL", "UNSUPPORTED", "PASS"),
                                                   ("XPASS", "PASS", "FAIL")]):
            self.night(number, features={"cuda": "cuda gpu", "arc": "level_zero gpu"},
                       arc={"x.cpp": x, "new.cpp": new, "bad.cpp": broken, "all.cpp": broken,
                            **same},
                       cuda={"x.cpp": "XFAIL", "bad.cpp": "PASS", "all.cpp": broken})
            self.write(f"nights/{day(number)}/arc/sycl-ls.txt", sycl_ls(f"1.6.3000{number}"))
        self.run_litboard("ingest", "nights", "--tests", "suite")

    def test_worklist(self):
        uplift, = self.ask("diff")["uplifts"]
        self.assertEqual(uplift["driver"], {"from": "1.6.30000", "to": "1.6.30001"})
        self.assertEqual([[item["test"][5:] for item in uplift[kind]]
                          for kind in ("now_passing", "unlocked", "broken")],
                         [["x.cpp"], ["new.cpp"], ["bad.cpp"]])
        self.assertEqual(uplift["now_passing"][0]["xfails"][0]["becomes"], "cuda")
        for form in ("text", "markdown"):
            self.assertRegex(
                self.run_litboard("diff", "--format", form).stdout,
                r"(?s)Now passing on arc.*x\.cpp:1: narrow it to 'cuda'.*Newly unlocked.*new\.cpp"
                r".*Broken on arc.*bad\.cpp.*Regressed\W+S :: all\.cpp")

    def test_a_new_driver_is_a_reason_to_retry_what_has_not_run_on_it(self):
        self.assertEqual({row["test"]: row["retry"] for row in self.ask("disables")["disables"]},
                         {"S :: off.cpp": ["driver-changed"], "S :: still.cpp": [],
                          "S :: x.cpp": ["passes-now"]})
