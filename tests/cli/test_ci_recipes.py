"""Runs the shell of the recipes in examples/ci, with real lit and git.

The CI service's part is played here: a fresh clone for each job, and artifacts as copied folders.
The steps that install litboard are left out."""
import shlex
import shutil
import subprocess

import yaml

from support import LIT, LITBOARD, ROOT, Case, day

RECIPES = ROOT / "examples/ci"
RUN = "// RUN: true\n"
TESTS = {"all.cpp": RUN, "double.cpp": "// REQUIRES: aspect-fp64\n" + RUN}
FEATURES = """
if lit_config.params['sycl_devices'] == 'cuda:gpu':
    config.available_features.add('aspect-fp64')
"""
SYCL_LS = """
case " $DOWN " in *" $ONEAPI_DEVICE_SELECTOR "*) exit 1 ;; esac
case $ONEAPI_DEVICE_SELECTOR in cuda:gpu) aspects="gpu fp64" ;; *) aspects=cpu ;; esac
cat <<END
[$ONEAPI_DEVICE_SELECTOR] Platform, Device 1.3 [1.0]

Platforms: 1
Platform [#1]:
    Devices  : 1
        Type              : ${ONEAPI_DEVICE_SELECTOR#*:}
        Name              : Device
        Driver            : 1.0
        Aspects           : $aspects
END
"""


def recipe(name):
    return yaml.safe_load((RECIPES / name).read_text())


def commands(job):
    return [step["run"] for step in job["steps"]
            if "run" in step and step["name"] != "Install litboard"]


class Recipes(Case):
    def setUp(self):
        super().setUp()
        lit = shlex.join([*LIT, "-j1", f"-Dwork={self.dir}/work"])
        for name, text in ("lit", f'exec {lit} "$@"\n'), ("sycl-ls", SYCL_LS):
            self.write(f"bin/{name}", "#!/bin/sh\n" + text).chmod(0o755)
        (self.dir / "bin/litboard").symlink_to(LITBOARD)
        self.environment.update(PATH=f"{self.dir}/bin:{self.environment['PATH']}", DOWN="")
        self.suite(TESTS, "project/test-e2e", FEATURES)
        shutil.copy(RECIPES / "litboard.ini", self.dir / "project")
        self.must("git init -q -b main project; git init -q --bare -b main origin.git; "
                  "git init -q --bare history.git", self.dir)
        self.commit({})

    def shell(self, script, folder, **variables):
        return subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=folder, text=True,
                              env={**self.environment, **variables}, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def must(self, script, folder, **variables):
        done = self.shell(script, folder, **variables)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout.strip()

    def commit(self, tests):
        for name, text in tests.items():
            self.write(f"project/test-e2e/{name}", text)
        self.revision = self.must(
            "git add -A; git -c user.name=test -c user.email=test@example.com commit -qm Edit; "
            "git push -q ../origin.git main; git rev-parse HEAD", self.dir / "project")

    def checkout(self, name):
        self.must(f"rm -rf {name}; git clone -q origin.git {name}", self.dir)
        return self.dir / name

    def device_jobs(self, script, lanes, **variables):
        """Returns the last job's checkout, with the artifacts. A lane that is down leaves none."""
        report = self.checkout("report")
        for lane, device in lanes:
            if device not in self.environment["DOWN"]:
                runner = self.checkout("runner")
                self.shell(script, runner, LANE=lane, DEVICE=device, **variables)
                shutil.copytree(runner / "results", report / "results", dirs_exist_ok=True)
        return report

    def github(self, number, attempt=1):
        workflow = recipe("github-nightly.yml")
        test, report = workflow["jobs"]["test"], workflow["jobs"]["report"]
        self.assertEqual(report["if"], "always()")
        summary = self.write("summary.md", "")
        variables = dict(
            TESTS=workflow["env"]["TESTS"], GITHUB_SHA=self.revision,
            BUILD=workflow["env"]["BUILD"].replace("${{ github.run_number }}", str(number)),
            GITHUB_RUN_ID=str(number), GITHUB_RUN_ATTEMPT=str(attempt), GITHUB_REPOSITORY="project",
            GITHUB_SERVER_URL="https://example.com", GITHUB_STEP_SUMMARY=str(summary))
        lanes = [(row["lane"], row["device"]) for row in test["strategy"]["matrix"]["include"]]
        folder = self.device_jobs("\n".join(commands(test)), lanes, **variables)
        *steps, verdict = commands(report)
        for step in steps:
            self.must(step, folder, **variables)
        self.assertEqual(summary.read_text(), (folder / "site/summary.md").read_text())
        return self.shell(verdict, folder, **variables), folder / "site"

    def gitlab(self, number):
        jobs = recipe("gitlab-ci.yml")
        variables = dict(
            TESTS=jobs["variables"]["TESTS"], CI_COMMIT_SHA=self.revision,
            BUILD=jobs["variables"]["BUILD"].replace("$CI_PIPELINE_IID", str(number)),
            CI_PIPELINE_URL=f"https://example.com/{number}",
            HISTORY_REPOSITORY=str(self.dir / "history.git"))
        test, pages, verdict = ("\n".join(jobs[name]["script"])
                                for name in ("test", "pages", "verdict"))
        lanes = [(row["LANE"], row["DEVICE"]) for row in jobs["test"]["parallel"]["matrix"]]
        folder, last = self.device_jobs(test, lanes, **variables), self.checkout("verdict")
        self.must(pages, folder, **variables)
        self.must(shlex.join(["cp", "-r", *jobs["pages"]["artifacts"]["paths"], str(last)]), folder)
        return self.shell(verdict, last, **variables), last / "public"

    def cron(self, number):
        words = RECIPES / "cron-nightly", "test-e2e", self.dir / "state", day(number)
        done = self.shell(shlex.join(map(str, words)), self.dir / "project")
        self.assertEqual(bool(done.stdout), bool(done.returncode), done.stdout)
        return done, self.dir / "state/site"

    def expect(self, night, status, verdict):
        done, site = night
        self.assertEqual(done.returncode, status, done.stdout)
        self.assertTrue((site / "index.html").exists())
        summary = (site / "summary.md").read_text()
        self.assertRegex(summary.split("\n")[0], f": {verdict}$")
        return summary

    def three_nights(self, night, builds):
        self.expect(night(1), 0, "READY")
        self.environment["DOWN"] = "cuda:gpu"
        self.assertRegex(self.expect(night(2), 3, "INSUFFICIENT EVIDENCE"),
                         r"\| cuda \| \*\*(missing|broken)")
        self.environment["DOWN"] = ""
        self.commit({"double.cpp": TESTS["double.cpp"] + "// RUN: false\n"})
        self.assertIn(f"double.cpp on cuda; last good {builds[0]}, first bad {builds[1]}",
                      self.expect(night(3), 1, "NOT READY"))

    def test_github(self):
        self.three_nights(self.github, ["nightly-1", "nightly-3"])

    def test_gitlab(self):
        self.three_nights(self.gitlab, ["nightly-1", "nightly-3"])

    def test_cron(self):
        self.three_nights(self.cron, [day(1), day(3)])

    def test_a_night_without_any_results_and_its_second_attempt(self):
        self.expect(self.github(1), 0, "READY")
        self.environment["DOWN"] = "cuda:gpu opencl:cpu"
        self.expect(self.github(2), 3, "INSUFFICIENT EVIDENCE")
        self.environment["DOWN"] = ""
        self.expect(self.github(2, attempt=2), 0, "READY")

    def pull_request(self):
        workflow, folder = recipe("github-pull-request.yml"), self.checkout("check")
        summary = str(self.write("summary.md", ""))
        return [self.shell(step, folder, GITHUB_STEP_SUMMARY=summary, **workflow["env"])
                for step in commands(workflow["jobs"]["check"])]

    def test_the_pull_request_check(self):
        self.assertEqual([step.returncode for step in self.pull_request()], [0, 0])
        self.github(1)
        self.assertEqual([step.returncode for step in self.pull_request()], [0, 0])
        self.commit({"double.cpp": "// REQUIRES: aspect-fp64 && !aspect-fp64\n" + RUN})
        lint, whatif = self.pull_request()
        self.assertEqual((lint.returncode, whatif.returncode), (1, 1), lint.stdout + whatif.stdout)
        self.assertIn("::error file=test-e2e/double.cpp,line=1", lint.stdout)
        self.assertIn("double.cpp", (self.dir / "summary.md").read_text())
