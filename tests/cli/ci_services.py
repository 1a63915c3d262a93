"""Plays GitHub Actions and GitLab CI for the recipes in examples/ci, as far as those use them.

Each job gets a fresh clone of origin.git, and artifacts are copied folders. A job on a lane that is
down fails and leaves nothing. There are no repository variables and no secrets."""
import fnmatch
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from support import ROOT

RECIPES = ROOT / "examples/ci"


def load(path):
    return yaml.safe_load((RECIPES / path).read_text())


def copy(names, source, target):
    target.mkdir(parents=True, exist_ok=True)
    for name in names:
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name, dirs_exist_ok=True)
        elif (source / name).exists():
            shutil.copy(source / name, target / name)


def evaluate(expression, value_of):
    """Both services' conditions are Python's, but for the operators and the names."""
    def translate(match):
        word = match.group()
        if word[0] in "'\"":
            return word
        return {"&&": " and ", "!": " not "}.get(word) or repr(value_of(word))
    return eval(re.sub(r"""'[^']*'|"[^"]*"|&&|!(?!=)|[$\w.-]+(\(\))?""", translate, expression))


@dataclass
class Job:
    folder: Path
    variables: dict
    status: int = 0
    log: str = ""

    def run(self, script, **variables):
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=self.folder, text=True,
                              env={**self.variables, **variables}, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.status = self.status or done.returncode
        self.log += done.stdout


@dataclass
class Run:
    artifacts: Path
    jobs: dict = field(default_factory=dict)  # those that were not skipped; a lane's by its name

    def statuses(self):
        return {name: job.status for name, job in self.jobs.items()}

    def log(self):
        return "".join(f"\n== {name}\n{job.log}" for name, job in self.jobs.items())


class Service:
    def __init__(self, folder, environment):
        self.dir, self.environment = folder, environment
        self.down = []

    def scratch(self):
        return Path(tempfile.mkdtemp(dir=self.dir))

    def check_out(self, job, commit, whole):
        job.run(f"git clone -qns --template= {self.dir}/origin.git .; git checkout -q {commit}")
        if not whole:
            (job.folder / ".git/shallow").write_text(commit + "\n")


class GitHub(Service):
    def __init__(self, folder, environment):
        super().__init__(folder, environment)
        self.action = folder / "litboard"
        self.cache = folder / "cache"
        self.runs = {}

    def start(self, name, commit, number, attempt=1, **event):
        """`event` adds to the context `github`."""
        github = dict(sha=commit, run_id=number, run_number=number, run_attempt=attempt,
                      repository="team/project", server_url="https://example.com", **event)
        context = {f"github.{key}": value for key, value in {**github, "token": "t"}.items()}
        variables = {f"GITHUB_{key.upper()}": str(value) for key, value in github.items()}
        self.run = self.runs[number] = Run(self.scratch())
        self.workflow(load(name), context, {**self.environment, **variables})
        return self.run

    @staticmethod
    def value(expression, context, failed=False):
        known = {**context, "always()": True, "cancelled()": False, "success()": not failed}
        return evaluate(expression, lambda name: known.get(name, "") if ".outputs." in name
                        else known[name])

    def fill(self, values, context):
        def text(value):
            return str(value).lower() if isinstance(value, bool) else str(value)
        return {key: re.sub(r"\${{ (.*?) }}", lambda m: text(self.value(m[1], context)),
                            text(value)) for key, value in values.items()}

    def is_due(self, item, context, failed):
        condition = item.get("if", "success()").strip("${} ")
        return self.value(condition if "()" in condition else f"success() && {condition}",
                          context, failed)

    def workflow(self, workflow, context, variables):
        passed = set()
        for name, job in workflow["jobs"].items():
            needs = job.get("needs", [])
            if not self.is_due(job, context, not passed.issuperset(
                    [needs] if isinstance(needs, str) else needs)):
                continue
            if "uses" in job:
                called = load(job["uses"].removeprefix("./.github/workflows/"))
                # YAML 1.1 reads the key `on` as true.
                inputs = {f"inputs.{key}": job.get("with", {}).get(key, declared["default"])
                          for key, declared in called[True]["workflow_call"]["inputs"].items()}
                fine = self.workflow(called, {**context, **inputs}, variables)
            else:
                fine = all([self.job(name, job, row, workflow, context, variables) for row in
                            job.get("strategy", {}).get("matrix", {}).get("include", [{}])])
            if fine:
                passed.add(name)
        return len(passed) == len(workflow["jobs"])

    def job(self, name, spec, row, workflow, shared, variables):
        temp = self.scratch()
        context = {**shared, "runner.temp": str(temp),
                   **{f"matrix.{key}": value for key, value in row.items()}}
        job = self.run.jobs[row.get("lane", name)] = Job(self.scratch(), {
            **variables, **self.fill({**workflow.get("env", {}), **spec.get("env", {})}, context),
            "RUNNER_TEMP": str(temp), "RUNNER_ARCH": "X64"})
        job.variables["GITHUB_STEP_SUMMARY"] = str(job.folder / "job-summary.md")
        if row.get("lane") in self.down:
            job.status = 1
            return False
        self.steps(job, spec["steps"], context)
        for key, value in self.fill(spec.get("outputs", {}), context).items():
            shared[f"needs.{name}.outputs.{key}"] = value
        return not job.status

    def steps(self, job, steps, context):
        for step in steps:
            if not self.is_due(step, context, job.status):
                continue
            if "run" in step:
                outputs = self.script(job, step["run"], self.fill(step.get("env", {}), context))
            else:
                outputs = self.use(job, step["uses"].split("@")[0],
                                   self.fill(step.get("with", {}), context), context)
            context.update({f"steps.{step.get('id')}.outputs.{key}": value
                            for key, value in outputs.items()})

    def script(self, job, script, variables):
        assert "${{" not in script, "a fork chooses some of these values"
        output, path = (Path(job.variables["RUNNER_TEMP"]) / name for name in ("output", "path"))
        output.write_text("")
        path.write_text("")
        job.run(script, GITHUB_OUTPUT=str(output), GITHUB_PATH=str(path),
                GITHUB_ACTION_PATH=str(self.action), **variables)
        job.variables["PATH"] = ":".join([*path.read_text().split(), job.variables["PATH"]])
        return dict(line.split("=", 1) for line in output.read_text().splitlines())

    def use(self, job, action, inputs, context):
        path = job.folder / inputs.get("path", "")
        if action == "actions/checkout":
            self.check_out(job, context["github.sha"], inputs.get("fetch-depth") == "0")
        elif action == "OWNER/litboard":
            self.steps(job, load(ROOT / "action.yml")["runs"]["steps"], dict(context))
        elif action == "actions/cache/restore":
            if (self.cache / inputs["key"]).exists():
                shutil.copytree(self.cache / inputs["key"], path)
                return {"cache-hit": "true"}
        elif action == "actions/cache/save":
            shutil.copytree(path, self.cache / inputs["key"])
        elif action in ("actions/upload-artifact", "actions/upload-pages-artifact"):
            if path.is_dir():
                copy(["."], path, self.run.artifacts / inputs["name"])
            else:
                copy(inputs["path"].split(), job.folder, self.run.artifacts / inputs["name"])
        elif action == "actions/download-artifact":
            stored = self.runs[int(inputs.get("run-id", context["github.run_id"]))].artifacts
            names = fnmatch.filter((found.name for found in stored.iterdir()),
                                   inputs.get("name") or inputs["pattern"])
            assert names or "name" not in inputs
            for name in names:
                copy(["."], stored / name, path)
        else:
            assert action == "actions/deploy-pages"
            copy(["."], self.run.artifacts / inputs["artifact_name"], self.run.artifacts / "public")
        return {}


class GitLab(Service):
    def start(self, commit, number, **event):
        """`event` adds to the pipeline's variables."""
        config, run = load("gitlab-ci.yml"), Run(self.scratch())
        variables = {"CI_COMMIT_SHA": commit, "CI_DEFAULT_BRANCH": "main", "CI_JOB_TOKEN": "job",
                     "CI_PIPELINE_URL": f"https://example.com/{number}", "CI_PROJECT_ID": "1",
                     **{key: value.replace("$CI_PIPELINE_IID", str(number))
                        for key, value in config["variables"].items()}, **event}
        jobs = {name: {**config.get(spec.get("extends"), {}), **spec}
                for name, spec in config.items() if "script" in spec and name[0] != "."}
        for stage in config["stages"]:
            failed, earlier = any(run.statuses().values()), self.scratch()
            copy(["."], run.artifacts, earlier)
            for name, spec in jobs.items():
                if spec["stage"] == stage and self.is_due(spec, variables, failed):
                    for row in spec.get("parallel", {}).get("matrix", [{}]):
                        self.job(run, name, spec, {**variables, **row}, earlier)
        return run

    @staticmethod
    def is_due(spec, variables, failed):
        for rule in spec["rules"]:
            if evaluate(rule["if"], lambda name: variables.get(name[1:])):
                return not failed or rule.get("when") == "always"
        return False

    def job(self, run, name, spec, variables, earlier):
        job = run.jobs[variables.get("LANE", name)] = Job(
            self.scratch(), {**self.environment, **variables})
        if variables.get("LANE") in self.down:
            job.status = 1
            return
        self.check_out(job, variables["CI_COMMIT_SHA"],
                       spec.get("variables", {}).get("GIT_DEPTH") == "0")
        copy(["."], earlier, job.folder)
        job.run("\n".join(spec.get("before_script", []) + spec["script"]))
        artifacts = spec.get("artifacts", {})
        if not job.status or artifacts.get("when") == "always":
            copy(artifacts.get("paths", []), job.folder, run.artifacts)
