"""Text, CSV, Markdown, charts, and the site's files."""
import csv
import io
import resource
import xml.etree.ElementTree as XML

from support import Case, day, lit_json, passing

MARKUP = "<b>*x*|[y](z)`{{a}}`&"
SVG = "{http://www.w3.org/2000/svg}"


class Outputs(Case):
    def contents(self, folder):
        return {str(p.relative_to(self.dir / folder)): p.read_bytes()
                for p in (self.dir / folder).rglob("*") if p.is_file()}

    def test_the_text_matrix_shows_only_what_differs_or_failed(self):
        self.night(0, a=passing(3, t1="FAIL", t2="UNSUPPORTED"), b=passing(3, t1="FAIL"))
        text = self.run_litboard("matrix", "nights").stdout
        self.assertEqual([line.split()[2:] for line in text.splitlines() if " :: " in line],
                         [["t1", "FAIL", "FAIL"], ["t2", "UNSUPPORTED", "PASS"]])
        self.assertNotIn("\x1b", text)
        self.assertIn("\x1b[1;31mFAIL",
                      self.run_litboard("matrix", "nights", "--color=always").stdout)

    def test_names_stay_text(self):
        self.write("r.json", lit_json({"=1+1 :: \"a\",b": "PASS", MARKUP: ("FAIL", MARKUP)}))
        self.run_litboard("ingest", "r.json", "--lane", "@" + MARKUP)
        rows = list(csv.reader(io.StringIO(self.run_litboard("matrix", "--format=csv").stdout)))
        self.assertEqual(rows, [["test", "'@" + MARKUP], ["'=1+1 :: \"a\",b", "PASS"],
                                ["S :: " + MARKUP, "FAIL"]])
        self.run_litboard("report", "-o", "site")
        for text in [(self.dir / "site/summary.md").read_text()] + [
                self.run_litboard(*words, "--format=markdown", status=None).stdout
                for words in (["matrix"], ["diff"], ["ready"], ["why", "<b>"], ["runs"])]:
            self.assertIn(r"&lt;b&gt;\*x\*\|\[y\](z)\`{{a}}\`&amp;", text)
            self.assertNotIn("<b>", text)
        self.run_litboard("trend", "-o", "t.svg", "--lane", "*")
        texts = [text.text for text in XML.parse(self.dir / "t.svg").iter(SVG + "text")]
        self.assertTrue(any(MARKUP in text for text in texts))

    def test_every_answer_has_every_format(self):
        self.night(0, a=passing(2))
        self.night(1, a=passing(2, t0="FAIL", t1="UNSUPPORTED"))
        self.run_litboard("ingest", "nights")
        for words in (["matrix"], ["audit"], ["why", "t0"], ["diff"], ["ready"], ["runs"],
                      ["whatif", "--drop-lane", "a"], ["prune", "--keep", 1, "--dry-run"]):
            rows = list(csv.reader(io.StringIO(
                self.run_litboard(*words, "--format=csv", status=None).stdout)))
            self.assertEqual((len(rows) > 1, len({len(row) for row in rows})), (True, 1), words)
            for form in "text", "markdown":
                self.assertTrue(self.run_litboard(*words, "--format", form, "--all",
                                                  status=None).stdout)

    def test_a_chart_has_the_values_and_a_gap_for_a_missing_night(self):
        for night in 0, 1, 2, 6, 7:
            self.night(night, a=passing(10 + night))
        self.run_litboard("ingest", "nights")
        self.run_litboard("trend", "-o", "t.svg", "--metric", "executed", "--last", 4)
        chart = XML.parse(self.dir / "t.svg")
        self.assertEqual([rect[0].text for rect in chart.iter(SVG + "rect") if len(rect)],
                         [f"{day(n)}\nExecuted: {10 + n}" for n in (1, 2, 6, 7)])
        line = max((path.get("d") for path in chart.iter(SVG + "path")), key=len)
        self.assertEqual((line.count("M"), line.count("L")), (2, 2))
        for name, magic in ("t.png", b"\x89PNG"), ("t.pdf", b"%PDF"):
            self.run_litboard("trend", "-o", name, "--metric", "pass-rate")
            self.assertEqual((self.dir / name).read_bytes()[:4], magic)
        self.refuse("trend", "-o", "t.gif", saying=".svg, .png or .pdf")

    def test_the_same_input_gives_the_same_bytes(self):
        self.write("a.json", lit_json(passing(3, t0="FAIL")))
        for folder in "one", "two":
            self.run_litboard("report", "a.json", "-o", folder)
        self.assertEqual(self.contents("one"), self.contents("two"))

    def test_a_report_replaces_only_its_own_files_and_only_whole(self):
        self.night(0, a=passing(3))
        self.write("site/assets/mine.js", "mine")
        self.run_litboard("report", "nights", "-o", "site")
        before = self.contents("site")
        self.night(1, a=passing(900))
        self.refuse("report", "nights", "-o", "site", saying="too large", preexec_fn=lambda:
                    resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
        after = self.contents("site")
        del before[".litboard-files"], after[".litboard-files"]
        self.assertEqual(after, before)
        self.run_litboard("report", "nights", "-o", "site")
        self.run_litboard("report", "nights", "-o", "fresh")
        self.assertEqual(self.contents("site"),
                         {**self.contents("fresh"), "assets/mine.js": b"mine"})
        self.write("theirs/index.html", "theirs")
        self.refuse("report", "nights", "-o", "theirs", saying="did not write")
        self.assertEqual(self.contents("theirs"), {"index.html": b"theirs"})
