"""A seeded, modelled fleet whose results are written as lit writes them.

On each lane a fifth of the tests are skipped and one in a hundred fails with 4 KB of output.
Every night has new durations, and one result in a thousand flips.
"""
import json
import random
from pathlib import Path
from typing import Iterator, NamedTuple

AREAS = ["Atomics", "Basic", "Graphs", "Images", "Kernels", "Math", "Matrix", "Memory", "Queues"]
FEATURES = ["aspect-fp16", "aspect-fp64", "cpu", "cuda", "gpu", "hip", "sg-16", "sg-32"]
CAUSES = ["error: wrong sum", "Segmentation fault", "error: device lost", "Assertion failed"]


class Result(NamedTuple):
    folder: str
    name: str
    code: str
    seconds: float
    text: str


def failure_output(rng: random.Random, size: int) -> str:
    rows = "".join(f"# | item {rng.randrange(10**5)} at {rng.getrandbits(48):#x}: "
                   f"{rng.random():.6f}\n" for _ in range(size // 40))
    return f"Exit Code: 1\n\n# | {rng.choice(CAUSES)}\n{rows}"[:size]


class Fleet:
    def __init__(self, tests: int, lanes: int) -> None:
        rng = random.Random(1)
        self.lanes = [f"lane{i:02}" for i in range(lanes)]
        self.tests = sorted((f"{rng.choice(AREAS)}/part{rng.randrange(1 + tests // 250)}",
                             f"case_{i:06}.cpp", rng.choice(FEATURES)) for i in range(tests))
        self.outputs = [failure_output(rng, 4096) for _ in range(500)]

    def results(self, lane: str, night: int) -> Iterator[Result]:
        usual, tonight = random.Random(lane), random.Random(f"{lane} {night}")
        for folder, name, feature in self.tests:
            fate, seconds = usual.random(), 0.1 + 5 * tonight.random()
            if fate > 0.8:
                yield Result(folder, name, "UNSUPPORTED", 0, feature)
            elif (fate < 0.01) != (tonight.random() < 0.001):
                text = f"{tonight.choice(self.outputs)}\n{name} on {lane}, night {night}\n"
                yield Result(folder, name, "FAIL", seconds, text)
            else:
                yield Result(folder, name, "PASS", seconds, "")

    def write_json(self, folder: Path, night: int = 0) -> list[Path]:
        for lane in self.lanes:
            write_lit_json(new_file(folder / lane / "results.json"), self.results(lane, night))
        return sorted(folder.glob("*/*.json"))

    def write_xml(self, folder: Path, tagged: bool = False) -> list[Path]:
        """`tagged` names the lane in each test, without which Allure folds the lanes into one."""
        for lane in self.lanes:
            path = folder / f"{lane}.xml" if tagged else folder / lane / "results.xml"
            write_lit_xml(new_file(path), list(self.results(lane, 0)), lane if tagged else "")
        return sorted(folder.rglob("*.xml"))


class ChurningFleet(Fleet):
    """Some tests have a seed in their name, and so a new name every night."""

    def __init__(self, tests: int, lanes: int, churn: int) -> None:
        super().__init__(tests, lanes)
        self.tests = [(folder, f"seed_NIGHT_{name}" if i < churn else name, feature)
                      for i, (folder, name, feature) in enumerate(self.tests)]
        self.texts: dict[tuple[str, int], str] = {}

    def write_json(self, folder: Path, night: int = 0) -> list[Path]:
        """The nights repeat after a few weeks but for those names, which saves minutes."""
        for lane in self.lanes:
            path, key = new_file(folder / lane / "results.json"), (lane, night % 41)
            if key not in self.texts:
                write_lit_json(path, self.results(*key))
                self.texts[key] = path.read_text()
            path.write_text(self.texts[key].replace("_NIGHT_", f"_{night}_"))
        return sorted(folder.glob("*/*.json"))


def write_piglit_json(path: Path, results: Iterator[Result]) -> Path:
    words = {"PASS": "pass", "FAIL": "fail", "UNSUPPORTED": "skip"}
    tests = {f"{folder}/{name}".lower().replace("/", "@"): {
        "__type__": "TestResult", "result": words[code], "out": text, "err": "", "command": name,
        "returncode": int(code == "FAIL"), "subtests": {"__type__": "Subtests"},
        "time": {"__type__": "TimeAttribute", "start": 0, "end": seconds}}
        for folder, name, code, seconds, text in results}
    new_file(path).write_text(json.dumps({
        "__type__": "TestrunResult", "results_version": 10, "name": path.parent.name, "info": {},
        "options": {}, "time_elapsed": {"__type__": "TimeAttribute", "start": 0, "end": 1},
        "tests": tests}, indent=4))
    return path


def write_vulkan_csv(folder: Path, tests: int, lanes: int) -> Path:
    """As deqp-runner writes the Vulkan CTS: long names in a deep tree, two in five skipped."""
    words = ["pipeline", "image", "compute", "sampler", "r32g32b32a32_sfloat", "monolithic",
             "dynamic_rendering", "array_layers", "transfer_queue", "mipmap_linear"]
    names = ["dEQP-VK." + ".".join(words[int(digit)] for digit in f"{i // 100:04}"[-4:])
             + f".case_{i}" for i in range(tests)]
    for lane in range(lanes):
        rng = random.Random(lane)
        fates = rng.choices(["Fail", "Skip", "Pass"], [1, 400, 599], k=tests)
        new_file(folder / f"lane{lane:02}" / "results.csv").write_text("".join(
            f"{name},{fate},{rng.random():.4f}\n" for name, fate in zip(names, fates)))
    return folder


def new_file(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def write_lit_json(path: Path, results: Iterator[Result]) -> None:
    with path.open("w") as out:
        separator = '{\n  "__version__": [19, 1, 7],\n  "elapsed": 1.0,\n  "tests": [\n'
        for folder, name, code, seconds, text in results:
            if code == "UNSUPPORTED":
                text = f"Test requires the following unavailable features: {text}"
            output = json.dumps(text) if text else '""'
            out.write(f'{separator}    {{\n      "code": "{code}",\n      "elapsed": {seconds},\n'
                      f'      "name": "SYCL :: {folder}/{name}",\n      "output": {output}\n    }}')
            separator = ",\n"
        out.write("\n  ]\n}\n")


def write_lit_xml(path: Path, results: list[Result], tag: str) -> None:
    suite, message = (f"SYCL@{tag}", ' message="Exit Code: 1"') if tag else ("SYCL", "")
    codes = [result.code for result in results]
    with path.open("w") as out:
        out.write('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites time="1.00">\n'
                  f'<testsuite name="{suite}" tests="{len(codes)}" '
                  f'failures="{codes.count("FAIL")}" skipped="{codes.count("UNSUPPORTED")}">\n')
        for folder, name, code, seconds, text in results:
            out.write(f'<testcase classname="{suite}.{folder}" name="{name}" time="{seconds:.2f}"')
            if code == "PASS":
                out.write("/>\n")
            elif code == "FAIL":
                out.write(f">\n  <failure{message}><![CDATA[{text}]]></failure>\n</testcase>\n")
            else:
                out.write(f'>\n  <skipped message="Missing required feature(s): {text}"/>\n'
                          "</testcase>\n")
        out.write("</testsuite>\n</testsuites>\n")


def write_gigabyte_json(path: Path) -> Path:
    rng = random.Random(1)
    outputs = [failure_output(rng, 200_000) for _ in range(50)]
    write_lit_json(new_file(path), (
        Result("Long", f"case_{i}.cpp", "FAIL", 1, f"case {i}\n{rng.choice(outputs)}")
        for i in range(5000)))
    return path
