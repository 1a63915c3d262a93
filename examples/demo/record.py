#!/usr/bin/env python3
"""Runs real lit on the demo suite for every build of story.py, and writes results.tar.xz."""
import glob
import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import story

HERE = Path(__file__).resolve().parent
# A fixed folder, since lit's output names it.
WORK = Path("/tmp/litboard-demo")


def lay_out_suite(day: int) -> Path:
    suite = WORK / "suite"
    shutil.rmtree(suite, ignore_errors=True)
    shutil.copytree(HERE / "suite", suite)
    for since, path, today, earlier in story.EDITS:
        if day < since:
            (suite / path).write_text((suite / path).read_text().replace(today, earlier))
    for since, old, new in story.MOVES:
        if day < since:
            (suite / new).rename(suite / old)
    for since, path in story.ADDITIONS:
        if day < since:
            (suite / path).unlink()
    return suite


def device_script(name: str, build: story.Build, features: str) -> str:
    cases = []
    for (test, lane), message in build.failures.items():
        if lane == name and message == story.FLAKY:
            cases.append(f"{test}) [ -e tried ] || {{ : > tried; exit 1; }};;")
        elif lane == name:
            cases.append(f"{test}) cat >&2 <<'END'\n{message}\nEND\nexit 1;;")
    if "aspect-fp64" not in features:
        cases.append("builtins) echo 'aspect::fp64 not supported, skipping double';;")
    return "case $1 in\n" + "\n".join(cases) + "\nesac\n"


def record_run(suite: Path, name: str, build: story.Build, folder: Path) -> None:
    lane = story.lane_on(name, build)
    features = " ".join(sorted(lane.selector.split(":") + lane.features.split()))
    work = WORK / "work"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    folder.mkdir(parents=True)
    (work / "device.sh").write_text(device_script(name, build, features))
    (folder / "features.txt").write_text(features.replace(" ", "\n") + "\n")
    (folder / "sycl-ls.txt").write_text(f"[{lane.selector}] Model, {lane.device} [{lane.driver}]\n")
    lit = max(glob.glob("/usr/lib/llvm-*/build/utils/lit/lit.py"))
    log = subprocess.run([sys.executable, lit, "-j1", "-v", f"-Dwork={work}",
                          f"-Dfeatures={features}", "-o", folder / "results.json", suite],
                         stdout=subprocess.PIPE, text=True).stdout
    if build.branch == "main" and (name, build.day) == story.CUT_OFF:
        (folder / "results.json").unlink()
        (folder / "console.log").write_text("".join(log.splitlines(True)[:18]))


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = ""
    return entry


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    results = WORK / "results"
    index = ""
    for build in story.builds():
        suite = lay_out_suite(build.day)
        for name in story.LANES:
            if story.runs_on(name, build):
                record_run(suite, name, build, results / build.name / "lanes" / name)
        shutil.copytree(suite, results / build.name / "suite")
        revision = hashlib.sha1(build.name.encode()).hexdigest()
        index += f"{build.branch} {build.name} {build.date} {revision}\n"
    suite = lay_out_suite(story.LAST_DAY)
    for name in story.PULL_REQUEST_LANES:
        record_run(suite, name, story.PULL_REQUEST, results / "pull-request" / name)
    (results / "builds.txt").write_text(index)
    with tarfile.open(HERE / "results.tar.xz", "w:xz") as archive:
        archive.add(results, "results", filter=anonymous)


if __name__ == "__main__":
    main()
