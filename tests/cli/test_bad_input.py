"""Each refusal names the file and the place, and loses nothing."""
import gzip

from support import DATA, Case, counts, lit_json, passing

GOOD = lit_json(passing(3))


class BadInput(Case):
    def test_messages(self):
        damaged = bytearray(gzip.compress(GOOD.encode()))
        damaged[-6] ^= 1
        nested = GOOD.encode()
        for _ in range(8):
            nested = gzip.compress(nested)
        with open(self.write("vast.xml", "<testsuite>" + " " * 99999), "r+") as file:
            file.truncate(1 << 40)  # sparse, and too much to read
        for path, saying in {
            "nothing.json": "No such file",
            "vast.xml": "limit of 4 GiB",
            DATA / "reports/empty.xml": "empty",
            DATA / "reports/truncated.xml": r"line \d+: cut short inside <testsuites>",
            DATA / "reports/unescaped-markup.xml": "line 4: .*mismatch",
            DATA / "reports/trailing-data.json": "line 19: data after the end",
            DATA / "native/gtest-env-fail.json": "line 40",
            DATA / "native/gtest-list-only.xml": "nothing ran",
            DATA / "native/gtest-list-only.json": "nothing ran",
            self.write("cut.json", GOOD[:200]): r"line \d+: cut short",
            self.write("twice.json", GOOD.replace('"code"', '"code": "FAIL", "code"')): "duplicate",
            self.write("notes.txt", "hello"): "not a result file",
            self.write("e.xml", '<!DOCTYPE a [<!ENTITY e SYSTEM "x">]><testsuite/>'): "DOCTYPE",
            self.write("deep.xml", "<testsuite>" * 999): "limit of 256",
            self.write("flipped.json.gz", bytes(damaged)): "damaged gzip",
            self.write("nested.gz", nested): "limit",
        }.items():
            with self.subTest(str(path)):
                message = self.refuse("matrix", path, saying=f"{path}: .*{saying}")
                self.assertEqual(message.count("\n"), 1)

    def test_a_broken_file_marks_its_run_until_a_good_one_arrives(self):
        self.write("r/a/results.json", GOOD)
        self.write("r/b/results.json", GOOD[:-20])
        self.refuse("ingest", "r", saying="b/results.json: line")
        matrix = self.ask("matrix")
        self.assertEqual((counts(matrix, "a"), counts(matrix, "b")), ({"PASS": 3}, {}))
        self.assertFalse(matrix["runs"]["b"]["complete"])
        self.run_litboard("ingest", self.write("r/b/results.json", GOOD))
        self.refuse("ingest", self.write("r/b/results.json", ""), "--replace", saying="empty")
        matrix = self.ask("matrix")
        self.assertEqual((matrix["runs"]["b"]["complete"], counts(matrix, "b")), (1, {"PASS": 3}))

    def test_bad_usage_stores_nothing(self):
        self.write("a.json", GOOD)
        for words, saying in ((["missing.json"], "missing.json"), (["--mode", "x"], "--mode"),
                              (["--date", "03/04/2026"], "03/04/2026.*ambiguous"),
                              (["--attempt", "0"], "--attempt"), (["--tests", "no"], "no such"),
                              (["--nonsense"], "--nonsense")):
            self.refuse("ingest", "a.json", *words, saying=saying)
        self.refuse("matrix", saying="no such database")
        self.assertFalse((self.dir / "litboard.db").exists())

    def test_a_foreign_or_newer_database_is_left_alone(self):
        self.write("a.json", GOOD)
        self.write("text.db", "not a database, and long enough to have had a header" * 9)
        self.sql("CREATE TABLE mine (x)", "other.db")
        self.run_litboard("ingest", "a.json", "--db", "newer.db")
        self.sql("PRAGMA user_version = 99", "newer.db")
        for name, saying in ("text", "not a litboard"), ("other", "not a lit"), ("newer", "newer"):
            before = (self.dir / f"{name}.db").read_bytes()
            for words in ["ingest", "a.json"], ["matrix"]:
                self.refuse(*words, "--db", f"{name}.db", saying=f"{name}.db: .*{saying}")
            self.assertEqual((self.dir / f"{name}.db").read_bytes(), before)

    def test_config_errors_name_the_line(self):
        self.write("a.json", GOOD)
        for text, saying in {"[lane a]\n\nevry = 1d": "3: unknown key 'evry'",
                             "[gates]\n[gates]": "2: .*twice",
                             "[gates]\nmax-failures = few": "2: .*whole number",
                             "[waiver w]\ntests = *\nreason = x": "1: .*needs 'expires'",
                             "[conventions]\nskip = (": "2: "}.items():
            self.write("litboard.ini", text)
            self.refuse("audit", "a.json", saying="litboard.ini:" + saying)

    def test_a_config_as_people_save_it(self):
        self.write("a.json", GOOD)
        self.write("litboard.ini", '\ufeff; ours\r\n[Lane "b"]\r\nRequired : Yes  # see wiki\r\n')
        self.assertEqual(self.ask("matrix", "a.json")["missing"], {"b": None})
