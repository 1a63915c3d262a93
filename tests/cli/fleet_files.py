"""What a simulated lane leaves on disk: files modelled on those of lit 19 and CTest.

Results are {path: code}, in lit's codes, with HOLLOW for a pass that printed a skip. DRY is a pass
under --no-execute.
"""
import collections
import json

OUTPUTS = {"PASS": "Exit Code: 0\n", "DRY": "", "XPASS": "",
           "HOLLOW": "Exit Code: 0\n\nCommand Output (stdout):\n--\nSkipping test\n--\n",
           "FAIL": "Exit Code: 1\n\nerror: wrong sum\n", "XFAIL": "Exit Code: 1\n",
           "UNRESOLVED": "Exception during script execution:\nOSError: No space left on device\n",
           "UNSUPPORTED": "Test does not support the following features and/or targets: true"}
LABELS = {"EXCLUDED": "Excluded", "UNSUPPORTED": "Unsupported", "PASS": "Passed",
          "XFAIL": "Expectedly Failed", "UNRESOLVED": "Unresolved", "FAIL": "Failed",
          "XPASS": "Unexpectedly Passed"}
FAILURES = ("UNRESOLVED", "FAIL", "XPASS")
STARS = "*" * 20

FOREIGN_LOGS = {
    "go.log": "=== RUN   TestWait\n--- PASS: TestWait (0.00s)\n=== RUN   TestCopy\n"
              "--- FAIL: TestCopy (0.01s)\nFAIL\nFAIL\tqueue\t0.02s\n",
    "cargo.txt": "running 2 tests\ntest memory::copy ... ok\ntest memory::map ... FAILED\n\n"
                 "test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out\n"}
BUILD_LOG = "[1/2] Building CXX object a.o\na.cpp:1:5: warning: unused variable\n[2/2] Linking a\n"
STOPPED_LOG = ("[7/9] Building CXX object b.o\nFAILED: b.o\nb.cpp:1:1: error: expected ';'\n"
               "ninja: build stopped: subcommand failed.\n")


def lit_code(code):
    return "PASS" if code in ("HOLLOW", "DRY") else code


def lit_json(results, seconds=30.0):
    return json.dumps({"__version__": [19, 1, 7], "elapsed": seconds, "tests": [
        {"code": lit_code(code), "elapsed": 1.0, "name": f"S :: {path}", "output": OUTPUTS[code]}
        for path, code in results.items()]})


def xunit(results):
    skips = {"UNSUPPORTED": "Unsupported configuration", "SKIPPED": "User interrupt"}
    cases = []
    for path, code in results.items():
        folder, name = path.split("/")
        inside = f'<skipped message="{skips[code]}"/>' if code in skips else ""
        if code in FAILURES:
            inside = f"<failure><![CDATA[{OUTPUTS[code]}]]></failure>"
        cases.append(f'<testcase classname="S.{folder}" name="{name}" time="1.00">{inside}'
                     "</testcase>\n")
    return ('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites time="30.00">\n'
            f'<testsuite name="S" tests="{len(cases)}" '
            f'failures="{sum(code in FAILURES for code in results.values())}" '
            f'skipped="{sum(code in skips for code in results.values())}">\n'
            f'{"".join(cases)}</testsuite>\n</testsuites>\n')


def lit_log(results, cut_after=None):
    lines = [f"-- Testing: {len(results)} tests, 1 workers --"]
    lines += [f"{lit_code(code)}: S :: {path} ({number} of {len(results)})"
              for number, (path, code) in enumerate(results.items(), 1)][:cut_after]
    if cut_after is None:
        for failure in FAILURES:
            names = [f"  S :: {path}" for path, code in results.items() if code == failure]
            if names:
                lines += [STARS, f"{LABELS[failure]} Tests ({len(names)}):", *names, ""]
        totals = collections.Counter(map(lit_code, results.values()))
        lines += ["", "Testing Time: 30.00s", "", f"Total Discovered Tests: {len(results)}"]
        lines += [f"  {label}: {totals[code]} ({100 * totals[code] / len(results):.2f}%)"
                  for code, label in LABELS.items() if totals[code]]
    return "\n".join(lines) + "\n"


def ctest_junit(results, excuse):
    shapes = {"PASS": ("run", ""), "FAIL": ("fail", '<failure message="Failed"/>'),
              "UNSUPPORTED": ("notrun", '<skipped message="SKIP_RETURN_CODE=77"/>'),
              "UNRESOLVED": ("notrun", f'<skipped message="{excuse}"/>')}
    cases = "".join(f'<testcase name="{path}" classname="{path}" time="1" '
                    f'status="{shapes[code][0]}">{shapes[code][1]}<system-out/></testcase>\n'
                    for path, code in results.items())
    totals = collections.Counter(shapes[code][0] for code in results.values())
    return (f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuite name="(empty)" '
            f'tests="{len(results)}" failures="{totals["fail"]}" disabled="0" '
            f'skipped="{totals["notrun"]}" hostname="" time="30" timestamp="2020-01-01T00:00:00">\n'
            f"{cases}</testsuite>\n")


def files_of(form, results, excuse="Unable to find executable"):
    """{file name: text} of a whole run. A form is words joined by "+"."""
    shards = [dict(list(results.items())[first::2]) for first in (0, 1)]
    writers = {"json": lambda: {"results.json": lit_json(results)},
               "xunit": lambda: {"results.xml": xunit(results)},
               "log": lambda: {"console.log": lit_log(results)},
               "ctest": lambda: {"junit.xml": ctest_junit(results, excuse)},
               "shards": lambda: {f"shard{number}/results.json": lit_json(shard)
                                  for number, shard in enumerate(shards, 1)}}
    return {name: text for word in form.split("+") for name, text in writers[word]().items()}
