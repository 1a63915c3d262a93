"""Each producer's files give what the producer's own console said."""
import base64
import json
import subprocess
import zlib

from support import DATA, Case, column, counts, lit_json

P, F, U, E = "PASS", "FAIL", "UNSUPPORTED", "UNRESOLVED"
LIT = {P: 1, "FLAKYPASS": 1, "XFAIL": 1, "XPASS": 1, F: 2, E: 1, U: 2}
COUNTS = {
    "native/catch2-junit.xml": {P: 5, F: 2, "XFAIL": 2, E: 1},
    "native/ctest-Test.xml": {P: 3, F: 4, "TIMEOUT": 1, E: 3, U: 3},
    "native/ctest-junit.xml": {P: 3, F: 5, E: 3, U: 3},
    "native/gtest-basic.*": {P: 4, F: 4, U: 5},
    "native/gtest-env-fail.xml": {F: 1, U: 2},
    "native/gtest-env-skip.*": {U: 2},
    "native/gtest-raw-bytes.*": {P: 2, F: 1},
    "native/gtest-suite-setup-fail.*": {P: 2, U: 1},
    "native/lit*.json": LIT,
    "native/lit*.log": LIT,
    "native/lit22.xml": {P: 3, "XPASS": 1, F: 2, E: 1, U: 2},
    "native/pytest-collect-error.xml": {E: 1},
    "native/pytest-module-skip.xml": {U: 1},
    "native/pytest-xunit?.xml": {P: 4, F: 3, E: 3, U: 1, "XFAIL": 1},
    "reports/bom.xml": {P: 2, F: 1},
    "reports/utf16*.xml": {P: 2, F: 1},
    "reports/escape-in-text.xml": {P: 1, F: 2},
    "reports/escape-in-cdata.xml": {P: 2, F: 1},
    "reports/noncharacter.xml": {P: 2, F: 1},
    "reports/invalid-utf8-names.xml": {P: 1, F: 1},
    "reports/duplicate-names.xml": {F: 1, P: 1},
    "reports/retries-as-empty-cases.xml": {F: 1},
    "reports/surefire-retries.xml": {"FLAKYPASS": 2, F: 1, E: 1},
    "reports/no-*.xml": {P: 1, F: 1},
    "reports/status-notrun.xml": {P: 1, U: 1},
    "reports/disabled-with-failure.xml": {P: 1, F: 1},
    "reports/failure-and-error.xml": {E: 1},
    "reports/suite-error.xml": {E: 1},
    "reports/header-counts-assertions.xml": {F: 1},
    "reports/gtest-environment-skip.xml": {U: 2},
    "reports/gtest-environment-failure.xml": {F: 1, U: 2},
    "reports/n*.json": {P: 1, F: 1, U: 1},
}


class Formats(Case):
    def test_counts(self):
        for pattern, expected in COUNTS.items():
            paths = list(DATA.glob(pattern))
            self.assertTrue(paths, pattern)
            for path in paths:
                with self.subTest(path.name):
                    self.assertEqual(counts(self.ask("matrix", path)), expected)

    def test_two_formats_of_one_producer_merge(self):
        for files, total in ("gtest-basic.*", 13), ("ctest-*", 14):
            matrix = self.ask("matrix", *DATA.glob("native/" + files), "--lane", "a")
            self.assertEqual(len(matrix["tests"]), total)

    def test_a_header_that_shows_more_than_the_cases_is_no_clean_run(self):
        for name in "header-errors-only", "header-skipped-only":
            done = self.run_litboard("matrix", DATA / f"reports/{name}.xml", "--format", "json")
            self.assertIn("no testcase shows", done.stderr)
            self.assertFalse(json.loads(done.stdout)["runs"][name]["complete"])

    def test_long_output_keeps_its_head_and_tail(self):
        text = (DATA / "reports/huge-text.xml.in").read_text()
        self.write("huge.xml", text.replace("@FILL@", "HEAD" + "é" * 13_000_000 + "TAIL"))
        matrix = self.ask("matrix", "huge.xml")
        self.assertEqual(counts(matrix), {P: 2, F: 1})
        self.write("r.json", lit_json({"a": (F, "HEAD" + "é" * 1_000_000 + "TAIL")}))
        output = self.ask("why", "a", "r.json")["lanes"]["r"]["output"]
        self.assertRegex(output, r"^HEADé+\n\[litboard: [\d,]+ bytes left out\]\né+TAIL$")
        self.assertLess(len(output.encode()), 70_000)

    def test_text_survives_wherever_a_chunk_ends(self):
        names = [f"{'x' * (i % 7)}é😀\"\\{i}" for i in range(6000)]
        self.write("r.json", lit_json({name: P for name in names}))
        cases = "".join(f"<testcase classname='S' name='{n}'><system-out>&#27;<![CDATA[&#27;]]>"
                        "</system-out></testcase>" for n in names)
        self.write("r.xml", f"<testsuite>{cases}</testsuite>".encode("utf-16"))
        for path in "r.json", "r.xml":
            self.assertEqual(set(column(self.ask("matrix", path))), {f"S :: {n}" for n in names})

    def test_micro_results_are_metrics_and_custom_codes_unresolved(self):
        self.write("r.json", json.dumps({"tests": [
            {"name": "S :: a:fast", "code": P, "output": "", "metrics": {"ns": 3}},
            {"name": "S :: a", "code": P, "output": "", "metrics": {"size": 7}},
            {"name": "S :: b", "code": "NOEXE", "elapsed": "1.0"},
            {"name": "S :: c:d", "code": F, "output": ""}]}))
        self.assertEqual(column(self.ask("matrix", "r.json")),
                         {"S :: a": P, "S :: b": E, "S :: c:d": F})
        self.assertEqual(self.ask("why", "S :: a", "r.json")["lanes"]["r"]["metrics"],
                         {"size": 7, "fast": {"ns": 3}})

    def test_a_disabled_googletest_case_says_so_in_each_format(self):
        files = "gtest-basic.json", "gtest-basic.xml"
        for name in files:
            self.run_litboard("ingest", DATA / "native" / name, "--lane", name, "--build", "b")
        self.assertEqual(self.sql("SELECT DISTINCT lane, reason FROM results "
                                  "WHERE test LIKE '%DISABLED%' ORDER BY lane"),
                         [(name, "Disabled") for name in files])

    def test_a_pass_whose_output_ctest_cut_is_not_checked_for_skips(self):
        self.write("CTestTestfile.cmake",
                   'add_test(long sh -c "seq 600; echo Skipping the second half")\n')
        for flags, is_cut in ([], True), (["--test-output-size-passed", "1000000"], False):
            subprocess.run(["ctest", "--output-junit", self.dir / "a/results.xml", *flags],
                           cwd=self.dir, check=True, capture_output=True)
            audit = self.run_litboard("audit", "a").stdout
            self.assertEqual(("CTest cut" in audit, "[hollow-pass]" in audit), (is_cut, not is_cut))

    def test_ctrf_and_opencl_cts(self):
        self.write("ctrf.json", json.dumps({"results": {"tests": [
            {"name": "a", "suite": ["x", "y"], "status": "passed", "retries": 1},
            {"name": "b", "suite": "x", "status": "pending"}]}}))
        self.assertEqual(column(self.ask("matrix", "ctrf.json")),
                         {"x > y :: a": "FLAKYPASS", "x :: b": U})
        self.write("cts.json", json.dumps({"cmd": "./basic/test_basic", "args": "", "results": {
            "copy": "pass", "image": "skip", "half": "fail"}}))
        self.assertEqual(counts(self.ask("matrix", "cts.json")), {P: 1, U: 1, F: 1})

    def test_ctests_bare_not_run_is_a_skip_unless_its_output_says_more(self):
        self.write("Test.xml", "<Site><Testing>" + "".join(
            f'<Test Status="notrun"><Name>{name}</Name><Results><NamedMeasurement '
            'name="Completion Status"><Value>Not Run</Value></NamedMeasurement>'
            f"<Measurement><Value>{output}</Value></Measurement></Results></Test>"
            for name, output in [("a", ""), ("b", "Unable to find executable: b")])
            + "</Testing></Site>")
        self.assertEqual(column(self.ask("matrix", "Test.xml")),
                         {"a :: a": "UNSUPPORTED", "b :: b": "UNRESOLVED"})

    def test_ctest_output_is_decompressed(self):
        packed = base64.b64encode(zlib.compress(b"first\nerror: wrong sum")).decode()
        self.write("c.xml", '<Site><Testing><Test Status="failed"><Name>sum</Name><Results>'
                   f'<Measurement><Value encoding="base64" compression="gzip">{packed}</Value>'
                   "</Measurement></Results></Test></Testing></Site>")
        self.assertEqual(self.ask("why", "sum", "c.xml")["lanes"]["c"]["reason"],
                         "error: wrong sum")

    def test_views(self):
        self.run_litboard("ingest", DATA / "sycl-cpu", "--build", "2026-12-25")
        start = ("main", "2026-12-25", "2026-12-25T00:00:00Z", "sycl-cpu")
        self.assertEqual(self.sql("SELECT * FROM runs"), [(*start, "full", 1, 12, 10, 1)])
        row, = self.sql("SELECT * FROM results WHERE test LIKE '%gpu_only%'")
        self.assertEqual(row[:7], (*start, "SYCL :: Basic/gpu_only.cpp", U, 0))
        self.assertRegex(row[8], "unavailable features: gpu$")
        self.assertEqual(self.sql("SELECT * FROM features WHERE feature = 'sg-32'"),
                         [("main", "2026-12-25", "sycl-cpu", "opencl:cpu", "sg-32")])
