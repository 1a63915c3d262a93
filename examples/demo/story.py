"""The demo's modelled fleet, and what happens to it. Days count from 1 December 2026."""
from typing import NamedTuple


class Lane(NamedTuple):
    selector: str
    device: str
    driver: str
    features: str


class Build(NamedTuple):
    branch: str
    name: str
    date: str
    day: int  # the state of the suite and the fleet
    failures: dict[tuple[str, str], str]  # by test and lane, what it prints


LANES = {
    "cuda": Lane("cuda:gpu", "Model GPU N1", "12.4",
                 "linux aspect-fp16 aspect-fp64 aspect-atomic64 sg-32"),
    "hip": Lane("hip:gpu", "Model GPU A1", "6.2", "linux aspect-fp64 aspect-atomic64 sg-64"),
    "level_zero-igpu": Lane("level_zero:gpu", "Model GPU I1", "1.6.31000",
                            "linux aspect-fp16 aspect-atomic64 sg-32"),
    "level_zero-server": Lane("level_zero:gpu", "Model GPU I2", "1.6.31000",
                              "linux aspect-fp16 aspect-fp64 aspect-atomic64 "
                              "aspect-ext_intel_matrix sg-32"),
    "opencl-cpu": Lane("opencl:cpu", "Model CPU", "2026.1",
                       "linux aspect-fp16 aspect-fp64 aspect-atomic64 sg-32 sg-64"),
    "windows-opencl": Lane("opencl:gpu", "Model GPU I1", "32.0.101.6000",
                           "windows aspect-fp16 aspect-atomic64 sg-32"),
}

# Only the pull request runs on this one.
TRIAL_LANES = {"level_zero-next": Lane("level_zero:gpu", "Model GPU I3", "1.7.33000",
                                       "linux aspect-fp16 aspect-fp64 aspect-atomic64 sg-32")}

LAST_DAY = 24
OUTAGE_DAY = 13
CUT_OFF = ("cuda", 9)
# Before its day, a test read differently: (day, path, today's text, the earlier text).
EDITS = [(21, "Reduction/span.cpp", "// UNSUPPORTED: cuda\n", ""),
         (24, "USM/prefetch.cpp", "windows || level_zero", "windows")]
MOVES = [(11, "Basic/scan.cpp", "SubGroup/scan.cpp")]
ADDITIONS = [(5, "USM/memset_2d.cpp"), (5, "Reduction/min_max.cpp"), (18, "Math/sin_cos.cpp")]

DEVICE_LOST = "error: UR_RESULT_ERROR_DEVICE_LOST after 4096 bytes at 0x7f3a{:02x}c000"
WRONG_SUM = "span.cpp:88: Assertion `sum == expected' failed."
WRONG_LANE = "shuffle.cpp:41: error: work-item 17 read 16, expected 18"
FLAKY = "flaky"

# One failure of each class that triage knows.
PULL_REQUEST = Build("pull-request", "pull-request", "2026-12-24", LAST_DAY, {
    ("min_max", "cuda"): "min_max.cpp:30: Assertion `low <= high' failed.",
    ("shuffle", "cuda"): WRONG_LANE,
    ("kernel_bundle", "windows-opencl"): "error: the kernel cache is locked",
    ("event_wait", "windows-opencl"): "error: CL_OUT_OF_RESOURCES while waiting",
    ("sin_cos", "level_zero-next"): "sin_cos.cpp:52: error: off by 9 ulp",
})
PULL_REQUEST_LANES = ["cuda", "windows-opencl", "level_zero-next"]


def runs_on(lane: str, build: Build) -> bool:
    if build.branch != "main":
        return True
    if lane == "level_zero-server":
        return build.day % 7 == 6
    return lane != "hip" or build.day <= 21


def lane_on(name: str, build: Build) -> Lane:
    """A driver update takes 64-bit atomics from one lane."""
    lane = {**LANES, **TRIAL_LANES}[name]
    if name == "level_zero-igpu" and build.day >= 16:
        return lane._replace(driver="1.6.32000",
                             features=lane.features.replace(" aspect-atomic64", ""))
    return lane


def nightly_failures(day: int) -> dict[tuple[str, str], str]:
    failures = {("custom_type", "hip"): "error: no identity for this reduction"}
    if day in (3, 4):
        failures.update({("event_wait", lane): "Segmentation fault" for lane in LANES})
    if day >= 17:
        failures["span", "cuda"] = WRONG_SUM
    if day in (8, 15, 19, 23):
        failures["kernel_bundle", "windows-opencl"] = FLAKY
    if day == LAST_DAY:
        failures["copy", "level_zero-igpu"] = DEVICE_LOST.format(1)
        failures["fill", "level_zero-igpu"] = DEVICE_LOST.format(2)
        failures["shuffle", "cuda"] = WRONG_LANE
    return failures


def builds() -> list[Build]:
    nights = [Build("main", f"2026-12-{day:02}", f"2026-12-{day:02}", day, nightly_failures(day))
              for day in range(1, LAST_DAY + 1) if day != OUTAGE_DAY]
    known = nightly_failures(1)
    return nights + [
        Build("release", "v1.0", "2026-12-02", 2, known),
        Build("release", "v1.1-rc1", "2026-12-14", 12, {**known, ("shuffle", "cuda"): WRONG_LANE}),
        Build("release", "v1.1-rc2", "2026-12-18", 12, known),
    ]
