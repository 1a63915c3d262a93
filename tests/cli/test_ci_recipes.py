"""Runs action.yml and the recipes in examples/ci, with real lit and git.

The litboard that they build is a CMake project which copies the program under test. To save time,
only one test of each service leaves that to real CMake."""
import json
import shlex
import shutil

from ci_services import RECIPES, GitHub, GitLab, Job, Run
from support import LIT, LITBOARD, Case, day

RUN, FAIL = "// RUN: true\n", "// RUN: false\n"
FP64 = "// REQUIRES: aspect-fp64\n"
NEVER = "// REQUIRES: aspect-fp64 && !aspect-fp64\n"
FEATURES = """
config.available_features.update(lit_config.params['sycl_devices'].split(':'))
if 'cuda' in config.available_features:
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
# Answers from a file named after the request, and keeps what is sent.
GH = """
for word; do
    case $last in
    -X) method=$word ;; --jq) filter=$word ;; -f) query=?$word ;; -F) body=$word ;;
    esac
    case $word in repos/team/project/*) request=${word#*/*/*/} ;; list) request=issues ;; esac
    last=$word
done
[ "$GH_TOKEN" ] || exit 4
if [ "$body" ]; then echo "$method $request" | cat - "${body#body=@}" >>"$API/sent"
else jq -r "$filter" "$API/$request$query.json"; fi
"""
SOURCE = """cmake_minimum_required(VERSION 3.22)
project(litboard NONE)
add_custom_target(litboard cp ${CMAKE_SOURCE_DIR}/program litboard COMMAND echo Built it)
"""
CMAKE = 'if [ "$1" = -S ]; then mkdir "$4" && cp "$2/program" "$4/litboard"; fi'
DEVICES = {"cuda": 0, "opencl-cpu": 0}


class Project(Case):
    repository = "project"

    def setUp(self):
        super().setUp()
        lit = shlex.join([*LIT, "-j1", f"-Dwork={self.dir}/work"])
        for name, text in {"bin/lit": f'exec {lit} "$@"', "bin/sycl-ls": SYCL_LS, "bin/gh": GH,
                           "bin/apt-get": "", "bin/cmake": CMAKE, "bin/litboard": "exit 127",
                           "litboard/program": f'exec {shlex.quote(LITBOARD)} "$@"',
                           "litboard/scripts/install-packages": 'echo "Installed $*"'}.items():
            self.write(name, f"#!/bin/sh\n{text}\n").chmod(0o755)
        self.write("litboard/CMakeLists.txt", SOURCE)
        self.environment.update(PATH=f"{self.dir}/bin:{self.environment['PATH']}", DOWN="",
                                API=str(self.dir / "api"), TMPDIR=str(self.dir),
                                GIT_ALLOW_PROTOCOL="file")
        self.suite({}, "project/test-e2e", FEATURES)
        shutil.copy(RECIPES / "litboard.ini", self.dir / "project")
        self.git("init", "-b", "main")
        self.git("init", "--bare", "-b", "main", "../origin.git")
        self.commit({"all.cpp": RUN, "double.cpp": FP64 + RUN})

    def commit(self, tests, ref="refs/heads/main"):
        for name, text in tests.items():
            self.write(f"project/test-e2e/{name}", text)
        self.revision = self.commit_all()
        self.git("push", "--force", "../origin.git", f"HEAD:{ref}")

    def branch(self, start, tests):
        """A fork's commit, which the project has under no branch."""
        self.git("checkout", "--detach", start)
        self.commit(tests, "refs/changes/1")

    def answer(self, request, content):
        self.write(f"api/{request}.json", json.dumps(content))

    def expect(self, run, **statuses):
        """Names each job that ran. The lanes' jobs are `test`, unless it is None."""
        lanes = DEVICES if statuses.pop("test", True) else {}
        self.assertEqual(run.statuses(), {**lanes, **statuses}, run.log())
        return run

    def expect_night(self, number, status, verdict, **more):
        run = self.night(number, **more)
        self.assertEqual(list(run.statuses().values())[-1], status, run.log())
        self.assertTrue((run.artifacts / "public/index.html").exists(), run.log())
        summary = (run.artifacts / "public/summary.md").read_text()
        self.assertRegex(summary.split("\n")[0], f": {verdict}$")
        return summary

    def three_nights(self, first, third):
        self.expect_night(1, 0, "READY")
        self.set_down("cuda")
        self.assertRegex(self.expect_night(2, 3, "INSUFFICIENT EVIDENCE"),
                         r"\| cuda \| \*\*(missing|broken)")
        self.set_down()
        self.commit({"double.cpp": FP64 + FAIL})
        self.assertIn(f"double.cpp on cuda; last good {first}, first bad {third}",
                      self.expect_night(3, 1, "NOT READY"))


class Cron(Project):
    def set_down(self, *lanes):
        self.environment["DOWN"] = " ".join(f"{lane}:gpu" for lane in lanes)

    def night(self, number):
        shutil.copy(self.dir / "litboard/program", self.dir / "bin/litboard")
        job = Job(self.dir / "project", self.environment)
        job.run(f"{RECIPES}/cron-nightly test-e2e ../state {day(number)}")
        self.assertEqual(bool(job.log), bool(job.status), job.log)
        shutil.copytree(self.dir / "state/site", self.dir / "public", dirs_exist_ok=True)
        return Run(self.dir, {"cron": job})

    def test_nights(self):
        self.three_nights(day(1), day(3))

    def test_a_second_run_keeps_nothing_of_the_first(self):
        self.assertEqual(self.night(1).statuses(), {"cron": 0})
        self.set_down("cuda")
        self.assertEqual(self.night(1).statuses(), {"cron": 3})


class OnEitherService:
    def set_down(self, *lanes):
        self.service.down = lanes

    def test_nights(self):
        self.three_nights("nightly-1", "nightly-3")

    def test_without_history_every_failure_counts_and_nothing_is_retried(self):
        self.expect(self.week(), plan=0, **self.idle_week)
        self.branch("main", {"all.cpp": FAIL})
        run = self.expect(self.change(), check=0, triage=1)
        self.assertRegex(self.triage(run), r"(?s)NOT READY.*all\.cpp on cuda")

    def test_a_change_answers_only_for_what_it_brought(self):
        self.commit({"broken.cpp": FAIL, "never.cpp": NEVER + RUN})
        self.night(1)
        self.branch("main", {"new.cpp": RUN})
        run = self.expect(self.change(), check=0, triage=0)
        self.assertRegex(self.triage(run), r"(?s)CLEAR.*broken\.cpp")

        self.set_down("cuda")
        run = self.expect(self.change(), check=0, cuda=1, triage=3)
        self.assertRegex(self.triage(run), r"(?s)UNKNOWN.*cuda: it has no results")

        self.set_down()
        self.branch("main", {"all.cpp": FAIL, "double.cpp": NEVER + RUN})
        run = self.expect(self.change(), check=1, triage=1)
        self.assertRegex(self.triage(run), r"(?s)BLOCKED.*all\.cpp.*double\.cpp")
        said = run.jobs["check"].log
        self.assertRegex(said, self.annotation)
        self.assertIn("S :: double.cpp", said)  # from whatif
        self.assertNotIn("never.cpp", said)

    def test_a_week_lifts_what_passed_and_the_next_has_nothing_to_try(self):
        fixed = "// XFAIL: *\n" + RUN
        half = "// XFAIL: *\n// RUN: %if aspect-fp64 %{ true %} %else %{ false %}\n"
        self.commit({"fixed now.cpp": fixed, "half.cpp": half, "xfail.cpp": "// XFAIL: *\n" + FAIL})
        self.night(1)
        run = self.expect(self.week(), plan=0, lift=0)
        self.assertIn("Testing: 2 tests", run.jobs["cuda"].log)
        self.git("apply", "--directory", "test-e2e", next(run.artifacts.rglob("lift.patch")))
        self.assertEqual(self.git("diff", "--name-only").split("\n"),
                         ["test-e2e/fixed now.cpp", "test-e2e/half.cpp"])
        self.assertEqual((self.dir / "project/test-e2e/fixed now.cpp").read_text(), RUN)
        self.commit({})
        self.expect_night(2, 0, "READY")
        run = self.expect(self.week(), plan=0, **self.idle_week)
        self.assertNotIn("Testing:", run.log())
        self.assertEqual(list(run.artifacts.rglob("lift.patch")), [])


class OnGitHub(OnEitherService, Project):
    idle_week = {"test": None}
    annotation = "::error file=test-e2e/double.cpp,line=1"

    def setUp(self):
        super().setUp()
        self.service = GitHub(self.dir, self.environment)
        self.answer("issues", [])

    def night(self, number, attempt=1):
        return self.service.start("github-nightly.yml", self.revision, number, attempt)

    def week(self):
        return self.service.start("github-weekly.yml", self.revision, 1)

    def change(self):
        return self.service.start("github-pull-request.yml", self.revision, 7, base_ref="main")

    def triage(self, run):
        summary = (run.jobs["triage"].folder / "job-summary.md").read_text()
        self.assertEqual(summary, (run.artifacts / "triage/triage.md").read_text())
        return summary

    def test_a_night_without_any_results_and_its_second_attempt(self):
        self.expect_night(1, 0, "READY")
        self.set_down(*DEVICES)
        self.expect_night(2, 3, "INSUFFICIENT EVIDENCE")
        self.set_down()
        self.expect_night(2, 0, "READY", attempt=2)

    def test_a_closed_tracker_is_retried_and_a_lane_that_is_down_keeps_its_disable(self):
        tracker = "https://github.com/team/project/issues/"
        off = "// UNSUPPORTED: true\n// UNSUPPORTED-TRACKER: " + tracker
        self.commit({"12.cpp": f"{off}12\n{RUN}", "13.cpp": f"{off}13\n{RUN}"})
        self.night(1)
        self.answer("issues", [{"url": tracker + "12"}])
        self.set_down("opencl-cpu")
        run = self.expect(self.week(), plan=0, lift=0, **{"opencl-cpu": 1})
        summary = (run.jobs["lift"].folder / "job-summary.md").read_text()
        self.assertRegex(summary, r"(?s)12\.cpp.*\n\+// UNSUPPORTED: !")
        self.assertNotIn("13.cpp", summary)

    def test_the_action_builds_once_for_each_source(self):
        (self.dir / "bin/cmake").unlink()
        self.set_down(*DEVICES)
        log = self.expect(self.change(), check=0, triage=3, **dict.fromkeys(DEVICES, 1)).log()
        self.assertEqual((log.count("Installed build"), log.count("Built it")), (2, 1))
        self.assertNotIn("Built it", self.week().log())
        self.write("litboard/core/new.c", "")
        self.assertIn("Built it", self.week().log())

    def comment(self):
        """Returns what was sent to GitHub after the pull request's run."""
        sent = self.write("api/sent", "")
        event = {"id": 7, "event": "pull_request", "head_sha": "abc", "head_branch": "fix $HOME",
                 "head_repository.owner.login": "fork", "html_url": "https://example.com/7"}
        run = self.service.start("github-comment.yml", None, 8, **{
            f"event.workflow_run.{key}": value for key, value in event.items()})
        self.expect(run, test=None, comment=0)
        return sent.read_text()

    def test_the_comment(self):
        self.service.runs[7] = Run(self.write("artifacts/other/file", "").parents[1])
        self.assertEqual(self.comment(), "")

        text = "## CLEAR\n`false` $(false) \"100%s\"\n"
        self.write("artifacts/triage/triage.md", text)
        pulls = "pulls?head=fork:fix $HOME"
        self.answer(pulls, [{"number": 4, "head": {"sha": "newer"}}])
        self.assertEqual(self.comment(), "")

        self.answer(pulls, [{"number": 5, "head": {"sha": "abc"}}])
        self.answer("issues/5/comments", [])
        request, body = self.comment().split("\n", 1)
        self.assertEqual(request, "POST issues/5/comments")
        self.assertTrue(body.endswith("(https://example.com/7) of abc:\n\n" + text), body)

        bot = {"login": "github-actions[bot]"}
        self.answer("issues/5/comments", [{"id": 1, "user": {"login": "fork"}, "body": body},
                                          {"id": 2, "user": bot, "body": body},
                                          {"id": 3, "user": bot, "body": "Another workflow's"}])
        self.assertEqual(self.comment(), "PATCH issues/comments/2\n" + body)


class OnGitLab(OnEitherService, Project):
    idle_week = {"lift": 0}
    annotation = r"test-e2e/double\.cpp:1: error"

    def setUp(self):
        super().setUp()
        self.service = GitLab(self.dir, self.environment)
        self.git("init", "--bare", "../litboard-history.git")
        for words in "init", "add .", "commit -m Release", "tag v0.2.0":
            self.git(*words.split(), folder="litboard")
        # Only the nightly's token can push.
        self.write("gitconfig", f"""
[url "file://{self.dir}/litboard"]
insteadOf = https://example.com/OWNER/litboard.git
[url "{self.dir}/"]
insteadOf = https://gitlab-ci-token:job@gitlab.example.com/GROUP/
pushInsteadOf = https://litboard:secret@gitlab.example.com/GROUP/
[url "refused://"]
pushInsteadOf = https://gitlab-ci-token:job@gitlab.example.com/GROUP/
""")

    def night(self, number):
        return self.service.start(self.revision, number, HISTORY_TOKEN="secret",
                                  CI_PIPELINE_SCHEDULE_DESCRIPTION="nightly")

    def week(self):
        return self.service.start(self.revision, 9, CI_PIPELINE_SCHEDULE_DESCRIPTION="weekly")

    def change(self, **variables):
        return self.service.start(
            self.revision, 7, CI_MERGE_REQUEST_IID="5", CI_MERGE_REQUEST_PROJECT_ID="1",
            CI_MERGE_REQUEST_TARGET_BRANCH_NAME="main",
            CI_MERGE_REQUEST_DIFF_BASE_SHA=self.git("merge-base", "main", "HEAD"), **variables)

    def triage(self, run):
        return (run.artifacts / "triage.txt").read_text()

    def test_a_fork_that_is_behind_is_checked_without_devices_against_its_own_start(self):
        self.night(1)
        self.commit({"later.cpp": RUN})
        self.night(2)
        self.branch("main~", {"new.cpp": RUN})
        (self.dir / "bin/cmake").unlink()
        run = self.expect(self.change(CI_PROJECT_ID="2"), test=None, check=0)
        self.assertNotIn("later.cpp", run.log())
        self.assertIn("new.cpp", run.log())
