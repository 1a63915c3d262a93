"""Random histories: every answer agrees with a model, and pruning changes none.

LITBOARD_SEEDS=200 tries that many seeds for each property, and LITBOARD_SEEDS=17:18 only seed 17.
"""
import os
import random
import re
import shutil
from contextlib import contextmanager

from history_model import PRINTED, Answers, describe, random_history
from support import Case, day, named, of_rule, without_times

QUESTIONS = ["ready"], ["audit"], ["audit", "--new-only"], ["diff"]
LIMITS = (["--keep", 1], ["--older-than", "3d"], ["--keep", 2], ["--keep", 8],
          ["--older-than", "20d"], ["--older-than", "2d", "--keep", 4])
GATE_TITLES = {"max-failures": "Failures", "silenced-failures": "Silenced failures",
               "max-lost-tests": "Lost coverage"}


def seeds(default):
    return range(*map(int, os.environ.get("LITBOARD_SEEDS", str(default)).split(":")))


def days_of(runs):
    return sorted({run.day for run in runs})


def pair(entry):
    return entry["test"].removeprefix("S :: "), entry["lane"]


def pairs_in(text):
    return set(re.findall(r"S :: (\S+) on (\w+)", text))


def by_subject(findings):
    return {(test, finding["subject"]) for finding in findings for test in named([finding])}


class Histories(Case):
    @contextmanager
    def history(self, seed):
        """Gives a seed's runs in an empty folder, and adds them to any failure's message."""
        shutil.rmtree(self.dir)
        self.dir.mkdir()
        runs = random_history(seed)
        try:
            yield runs
        except AssertionError as failure:
            raise AssertionError(f"{failure}\n\nSeed {seed}, where day 0 is {day(0)}:\n"
                                 f"{describe(runs)}") from None

    def ingest(self, runs, database="litboard.db"):
        for flags in [], ["--partial"]:
            chosen = [run for run in runs if run.partial == bool(flags)]
            for run in chosen:
                self.night(run.day, **{run.lane: {
                    test: ("PASS", PRINTED[result]) if result in PRINTED else result
                    for test, result in run.results.items()}})
            if chosen:
                self.run_litboard("ingest", "nights", "--db", database, *flags)
                shutil.rmtree(self.dir / "nights")


class AgreementWithTheModel(Histories):
    def check_diff(self, model, words):
        diff = self.ask("diff", *words)
        self.assertEqual({(*pair(c), c["kind"]) for c in diff["changes"] if c["kind"] != "changed"},
                         model.changes, f"diff {words}")
        failures = [failure for cause in diff["causes"] for failure in cause["failures"]]
        self.assertEqual({pair(f) for f in failures}, model.failures, f"causes {words}")
        self.assertEqual({pair(f) for f in failures if f["new"]}, model.new_failures,
                         f"new failures {words}")
        self.assertEqual({pair(f) for f in diff["flaky"]}, model.flaky, f"flaky {words}")

    def check_audit(self, model, words):
        audit = self.ask("audit", *words)
        self.assertEqual(by_subject(of_rule(audit, "silenced-failure")), model.silenced,
                         f"silenced-failure {words}")
        self.assertEqual(by_subject(of_rule(audit, "coverage-lost")),
                         model.lost | {(test, "deleted tests") for test, _ in model.deleted},
                         f"coverage-lost {words}")

    def check_ready(self, model, words):
        ready = self.ask("ready", *words, status=None)
        gates = {gate["name"]: gate for gate in ready["gates"]}
        for name, expected in {**model.gates, "max-flaky": model.flaky}.items():
            gate, where = gates[name], f"{name} {words}"
            self.assertEqual(pairs_in("\n".join(gate["details"])), expected, where)
            self.assertEqual((gate["value"], named([gate])),
                             (len(expected), sorted({test for test, _ in expected})), where)
        self.assertEqual(ready["verdict"] == "not-ready", any(model.gates.values()), words)

    def check_site(self, model, words):
        self.run_litboard("report", "-o", "site", *words)
        summary, changes, readiness = ((self.dir / "site" / name).read_text() for name in
                                       ("summary.md", "changes.html", "readiness.html"))
        shown = set()
        for kind, group in re.findall(r'(?s)<summary><span class="tag (\w+)">(.*?)</details>',
                                      changes.split("<h2")[0]):
            for test, lanes in re.findall(r">S :: ([^<]+)<.*?<td>([^<]*)</td></tr>", group):
                shown.update({(test, lane, kind) for lane in lanes.split(", ")})
        self.assertEqual({change for change in shown if change[2] != "changed"}, model.changes,
                         f"changes.html {words}")
        sections = dict(re.findall(r"(?s)<h3>([^<]*) <span(.*?)</section>", readiness))
        for name, title in GATE_TITLES.items():
            expected, where = model.gates[name], f"{title} on the site {words}"
            details = sections.get(title, "").split("<details")[0]
            cut = sum(map(int, re.findall(r"and (\d+) more", details)))
            self.assertEqual(pairs_in(details) - expected, set(), where)
            self.assertEqual(len(pairs_in(details)) + cut, len(expected), where)
            self.assertEqual(sum(map(int, re.findall(rf"{title}: (\d+)", summary))),
                             len(expected), where)
        self.assertEqual("NOT READY" in summary, any(model.gates.values()), f"summary.md {words}")

    def test_diff_audit_ready_and_the_site(self):
        for seed in seeds(12):
            with self.subTest(seed=seed), self.history(seed) as runs:
                self.ingest(runs)
                rng, days = random.Random(seed), days_of(runs)
                for today in sorted({*rng.sample(days, min(4, len(days))), days[-1]}):
                    model, words = Answers(runs, today), ["--build", day(today)]
                    self.check_diff(model, words)
                    self.check_audit(model, words)
                    self.check_ready(model, words)
                self.check_site(model, words)
                against = rng.choice(days[:-1])
                model, words = Answers(runs, days[-1], against), ["--against", day(against)]
                self.check_diff(model, words)
                self.check_ready(model, words)


class Pruning(Histories):
    def spare_a_build(self, seed, days):
        """In every third history the config keeps one build, to compare later ones against."""
        if seed % 3 != 2:
            return None
        kept = random.Random(seed).choice(days[:len(days) // 2])
        self.write("litboard.ini", f"[prune]\nkeep = {day(kept)}\n")
        return kept

    def assert_same_answers(self, databases, today, kept, limit):
        questions = list(QUESTIONS)
        if kept is not None and kept < today:
            questions += [[command, "--against", day(kept)] for command in ("ready", "diff")]
        for words in questions:
            whole = self.ask(*words, "--build", day(today), status=None)
            for database in databases:
                answer = self.ask(*words, "--db", database, status=None)
                if words[0] == "ready":
                    answer["warnings"] = []  # an earlier day's partial run may be stored last
                self.assertEqual(without_times(answer), without_times(whole),
                                 f"{words} of {database} on day {today}, pruned with {limit}")

    def test_once_and_through_an_export(self):
        for seed in seeds(6):
            with self.subTest(seed=seed), self.history(seed) as runs:
                self.ingest(runs)
                days, limit = days_of(runs), LIMITS[seed % len(LIMITS)]
                kept = self.spare_a_build(seed // 2, days)
                middle = random.Random(seed).randrange(len(days) // 2, len(days) - 1)
                self.ingest([run for run in runs if run.day <= days[middle]], "pruned.db")
                self.run_litboard("prune", *limit, "--db", "pruned.db")
                rows = self.run_litboard("export", "--db", "pruned.db").stdout
                self.run_litboard("ingest", "-", "--db", "copy.db", stdin=rows.encode())
                databases, stored = ["pruned.db", "copy.db"], days[middle]
                for today in sorted({days[middle], days[middle + 1], days[-1]}):
                    for database in databases:
                        self.ingest([run for run in runs if stored < run.day <= today], database)
                    self.assert_same_answers(databases, today, kept, limit)
                    stored = today

    def test_nightly(self):
        for seed in seeds(4):
            with self.subTest(seed=seed), self.history(seed) as runs:
                self.ingest(runs)
                days, limit = days_of(runs), LIMITS[seed % len(LIMITS)]
                kept = self.spare_a_build(seed + seed // len(LIMITS), days)
                for today in days:
                    self.ingest([run for run in runs if run.day == today], "pruned.db")
                    self.run_litboard("prune", *limit, "--db", "pruned.db")
                    if today in days[::-4]:
                        self.assert_same_answers(["pruned.db"], today, kept, limit)
