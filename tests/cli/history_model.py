"""What litboard should say about a history, and random histories to ask it about.

The model follows the manual and shares nothing with the C. It favours being plain over being
quick: every answer replays the whole history.
"""
import collections
import random
from dataclasses import dataclass, field
from typing import Optional

FAILURES = {"FAIL", "TIMEOUT", "XPASS"}
# Two results beside lit's codes: passes that print a skip, of the whole test or of a part.
PRINTED = {"HOLLOW": "Skipping test", "HALF": "Skipping atomic64 tests"}
CLEAN_PASSES = {"PASS", "FLAKYPASS"}
PASSES = CLEAN_PASSES | {"HALF"}
EXECUTED = FAILURES | PASSES | {"XFAIL", "HOLLOW"}
LOSSES_COUNT_DAYS = 30
FLAKY_RUNS = 20


@dataclass
class Run:
    day: int
    lane: str
    results: dict
    partial: bool = False

    @property
    def complete(self):
        """lit reports SKIPPED for the tests that it was stopped before."""
        return not self.partial and "SKIPPED" not in self.results.values()

    @property
    def executed(self):
        return sum(result in EXECUTED for result in self.results.values())


@dataclass
class Record:
    """One test on one lane."""
    proofs: list = field(default_factory=list)  # (day, result)
    lost_on: Optional[int] = None

    @property
    def failed(self):
        return bool(self.proofs) and self.proofs[-1][1] in FAILURES

    @property
    def passed(self):
        return any(result in CLEAN_PASSES for _, result in self.proofs)

    def take(self, day, result, shown):
        if shown in ("failure", "execution"):
            self.proofs.append((day, result))
            self.lost_on = None
        elif shown and self.proofs and self.lost_on is None:
            self.lost_on = day


@dataclass
class Step:
    """A run, and what the lane made of it."""
    run: Run
    sound: bool
    shown: dict  # test: "failure", "execution", "skip", "absence" or None for unknown
    moves: dict  # new name: old name


def is_broken(run, earlier):
    if not run.complete:
        return False
    sizes = sorted([r.executed for r in earlier if r.complete][-7:])
    usual = sizes[len(sizes) // 2] if sizes else 0
    return run.executed == 0 or (run.executed * 5 < usual * 4 and usual - run.executed >= 10)


def shown_by(result, record, sound, broken):
    if result in FAILURES:
        return "failure"
    if result in PRINTED and record.failed:
        return "skip"
    if result in ("UNSUPPORTED", "HOLLOW"):
        return None if broken else "skip"
    if result in EXECUTED:
        return "execution"
    return "absence" if result is None and sound else None


def sole_pairs(old, new):
    """From two lists of (key, value), the pairs of values whose key is on each side once."""
    keys = [collections.Counter(key for key, _ in side) for side in (old, new)]
    return [(value, dict(new)[key]) for key, value in old if keys[0][key] == keys[1][key] == 1]


def whole_folders(names, others):
    """(relative paths, folder) for each folder of `names` that has no test in `others`."""
    folders = collections.defaultdict(set)
    for name in names:
        for end in (i + 1 for i, letter in enumerate(name) if letter == "/"):
            folders[name[:end]].add(name[end:])
    return [(frozenset(paths), folder) for folder, paths in folders.items()
            if not any(folder + path in others for path in paths)]


def find_moves(before, after):
    def file_names(names):
        return [(name.rsplit("/", 1)[-1], name) for name in names]

    moves = {new: old for old, new in sole_pairs(file_names(before - after),
                                                 file_names(after - before))}
    for old, new in sole_pairs(whole_folders(before, after), whole_folders(after, before)):
        moves.update({new + name[len(old):]: name for name in before if name.startswith(old)})
    return moves


class Lane:
    def __init__(self, runs):
        self.records = collections.defaultdict(Record)
        self.steps = []
        for run in runs:
            self.step(run)

    def step(self, run):
        broken = is_broken(run, [step.run for step in self.steps])
        sound = run.complete and not broken
        earlier = [step.run for step in self.steps if step.sound]
        known = set(earlier[-1].results) if earlier else {
            test for test, record in self.records.items() if record.proofs} | {
            test for step in self.steps for test in step.run.results if test in run.results}
        moves = find_moves(known, set(run.results)) if sound else {}
        for new, old in moves.items():
            self.follow(old, new)
        shown = {}
        for test in {*self.records, *run.results}:
            record, result = self.records[test], run.results.get(test)
            shown[test] = shown_by(result, record, sound, broken)
            record.take(run.day, result, shown[test])
        self.steps.append(Step(run, sound, shown, moves))

    def follow(self, old, new):
        """What runs that were not sound proved under the new name is part of the same story."""
        record, early = self.records.pop(old), self.records[new]
        last = max((day for day, _ in record.proofs), default=-1)
        for day, result in early.proofs:
            if day > last:
                record.take(day, result, shown_by(result, record, False, False))
        if early.proofs and early.proofs[-1][0] > last and early.lost_on is not None:
            record.take(early.lost_on, None, "skip")
        self.records[new] = record

    def losses(self, silenced):
        return {test: record.lost_on for test, record in self.records.items()
                if record.lost_on is not None and record.failed == silenced}

    def is_flaky(self, test):
        """A flip belongs to the run that shows the new result. An XFAIL between a pass and a
        failure means that somebody edited the test, so that is no flip."""
        start, proofs = self.steps[-FLAKY_RUNS:][0].run.day, self.records[test].proofs
        flips = sum(day >= start and bool({a, b} & FAILURES and {a, b} & PASSES)
                    for (_, a), (day, b) in zip(proofs, proofs[1:]))
        return flips >= 3 or any(day >= start and result == "FLAKYPASS" for day, result in proofs)

    def results_of(self, test, since):
        """(day, result) under whatever name the test had then."""
        results = []
        for step in reversed(self.steps):
            if step.run.day >= since and test in step.run.results:
                results.insert(0, (step.run.day, step.run.results[test]))
            test = None if test in step.moves.values() else step.moves.get(test, test)
        return results

    def lists_since(self, test, day):
        sound = [step.run for step in self.steps if step.sound][-1:]
        return any(run.day >= day and test in run.results for run in sound)

    def is_gone(self, test):
        """Whether the last that the lane showed of it was its absence."""
        return [step.shown[test] for step in self.steps if step.shown.get(test)][-1] == "absence"

    def new_failures(self, against):
        """With nothing to compare with, a failure is new if the lane's past ends without one."""
        failing = {test for test, shown in self.steps[-1].shown.items() if shown == "failure"}
        if self.baseline(against):
            kinds = self.changes(against)
            return {test for test in failing if kinds.get(test) in ("regressed", "added")}
        return {test for test in failing
                if len(self.steps) > 1 and not Record(self.records[test].proofs[:-1]).failed}

    def baseline(self, against):
        return next((step for step in reversed(self.steps[:-1])
                     if step.sound and against in (None, step.run.day)), None)

    def changes(self, against):
        """{test: kind} for the last run, less the catch-all kind `changed`."""
        base = self.baseline(against)
        if not base:
            return {}
        old_names = {test: test for test in base.run.results}
        for step in self.steps:
            for new, old in step.moves.items():
                if step.run.day > base.run.day and old in old_names:
                    old_names[new] = old_names.pop(old)
        kinds = {test: self.kind(test, old_names.get(test), base) for test in self.records}
        return {test: kind for test, kind in kinds.items() if kind}

    def kind(self, test, old_name, base):
        record, now = self.records[test], self.steps[-1]
        shown, was = now.shown[test], base.shown.get(old_name)
        if not shown:
            return "moved" if test in now.run.results and old_name not in (None, test) else None
        if record.lost_on is not None and record.lost_on > base.run.day:
            if record.failed:
                return "silenced"
            return "removed" if shown == "absence" else "lost"
        if shown == "absence":
            return "removed" if old_name else None
        if not old_name:
            return "added"
        if shown == "failure" and was != "failure":
            return "regressed"
        if old_name != test:
            return "moved"
        if shown != "execution":
            return None
        before, after = base.run.results[test], now.run.results[test]
        if (was == "failure" and after in PASSES) or (before == "XFAIL" and after in CLEAN_PASSES):
            return "fixed"
        return "gained" if before in ("UNSUPPORTED", "HOLLOW") else None


def wandered_over(lanes, test, today):
    """The lanes of a failure that came and went across them. Only XPASS has a cause of its own."""
    found = set()
    for cause in {"XPASS"}, FAILURES - {"XPASS"}:
        spans = set()  # a failing day, the day of the next pass, and the lane
        for name, lane in lanes.items():
            results = lane.results_of(test, today - 30)
            spans |= {(day, next((later for later, then in results
                                  if later > day and then in CLEAN_PASSES), today + 1), name)
                      for day, result in results if result in cause}
        apart = any(0 < min(end for _, end, _ in spans) <= start and
                    not any(a < start < b for a, b, _ in spans) for start, _, _ in spans)
        if apart and len({name for _, _, name in spans}) > 1:
            found |= {name for _, _, name in spans}
    return found


class Answers:
    """For the build of one day. Answers are sets of (test, lane); changes also have a kind."""

    def __init__(self, runs, today, against=None):
        runs = [run for run in runs if run.day <= today]
        lanes = {name: Lane(run for run in runs if run.lane == name)
                 for name in {run.lane for run in runs}}
        own = {run.lane: run.results for run in runs if run.day == today}

        def by_pair(names, answer):
            return {(test, name): value for name in names
                    for test, value in answer(lanes[name]).items()}

        listed = {(test, name): result for name in own for test, result in own[name].items()}
        silenced = by_pair(lanes, lambda lane: lane.losses(silenced=True))
        lost = by_pair(lanes, lambda lane: lane.losses(silenced=False))
        recent = {pair for pair in lost if today - lost[pair] <= LOSSES_COUNT_DAYS}
        counted = recent if against is None else {pair for pair in lost if lost[pair] > against}
        deleted = {(test, name) for (test, name), since in {**lost, **silenced}.items()
                   if lanes[name].is_gone(test) and
                   not any(test in tests for tests in own.values()) and
                   not any(lane.lists_since(test, since) for lane in lanes.values())}
        reverted = {pair for pair in deleted & set(silenced)
                    if not any(lane.records[pair[0]].passed for lane in lanes.values())}
        gated = {pair for pair in silenced if pair not in reverted or (
            today - silenced[pair] <= LOSSES_COUNT_DAYS if against is None
            else silenced[pair] > against)}

        self.failures = {pair for pair, result in listed.items() if result in FAILURES}
        self.gates = {"max-failures": self.failures,
                      "silenced-failures": {pair for pair in gated if pair[1] in own},
                      "max-lost-tests": {pair for pair in counted if pair[1] in own}}
        self.silenced = {pair for pair in silenced
                         if pair not in reverted or today - silenced[pair] <= LOSSES_COUNT_DAYS}
        self.lost = set(lost) - deleted
        self.deleted = deleted & recent
        kinds = by_pair(own, lambda lane: lane.changes(against))
        self.changes = {(*pair, kind) for pair, kind in kinds.items()}
        self.new_failures = {(test, name) for name in own
                             for test in lanes[name].new_failures(against)}
        self.flaky = {(test, name) for test, name in listed
                      if lanes[name].is_flaky(test) or name in wandered_over(lanes, test, today)}


class Suite:
    """The tests of a random history, and how each behaves on each lane as the nights go by.

    Tests whose file names repeat only ever move with their whole folder: the manual promises
    nothing about a folder that moves and changes at once.
    """
    FOLDERS = {"A": ["basic", "a"], "B": ["basic", "b"], "G": ["C/basic", "D/basic"]}
    RESULTS = (["PASS"] * 6 + ["FAIL"] * 4 + ["UNSUPPORTED"] * 4 + ["HOLLOW"] * 2 +
               ["HALF", "HALF", "XFAIL", "TIMEOUT", "XPASS"])

    def __init__(self, rng, lanes):
        self.rng, self.lanes = rng, lanes
        self.folders = {folder: folder for folder in self.FOLDERS}
        self.singles = {f"t{i}": f"d{i % 3}" for i in range(rng.choice([4, 20, 20, 50]))}
        self.deleted = {}
        self.results = {}
        self.restless = rng.sample(sorted(self.paths()), 2)

    def paths(self):
        """{identity: path}"""
        return {**{f"{folder}/{name}": f"{path}/{name}" for folder, path in self.folders.items()
                   for name in self.FOLDERS[folder]},
                **{name: f"{folder}/{name}" for name, folder in self.singles.items()}}

    def change(self, day):
        rng = self.rng
        for _ in range(rng.randrange(4)):
            test = rng.choice(self.restless if rng.random() < 0.4 else sorted(self.paths()))
            result = rng.choice(self.RESULTS)
            for lane in rng.choice([self.lanes, [rng.choice(self.lanes)]]):
                self.results[test, lane] = result
        single = rng.choice(sorted(self.singles))
        if rng.random() < 0.15:
            self.singles[single] = f"m{day}"
        if rng.random() < 0.12 and len(self.singles) > 1:
            self.deleted[single] = self.singles.pop(single)
        if rng.random() < 0.05 and self.deleted:
            self.singles.update([self.deleted.popitem()])
        if rng.random() < 0.12:
            self.singles[f"n{day}"] = "d0"
            self.results[f"n{day}", rng.choice(self.lanes)] = rng.choice(self.RESULTS)
        if rng.random() < 0.12:
            for folder in rng.sample(sorted(self.folders), rng.randint(1, 3)):
                self.folders[folder] = f"p{day}/{folder}"

    def run(self, day, lane):
        rng, paths = self.rng, self.paths()
        results = {path: self.results.get((test, lane), "PASS") for test, path in paths.items()}
        if rng.random() < 0.15:
            results[rng.choice(sorted(results))] = rng.choice(["FLAKYPASS", "FAIL"])
        mishap = rng.choices([None, "partial", "cut off", "shrunken", "dead"], [36, 4, 4, 4, 1])[0]
        for test in rng.sample(sorted(paths), rng.randrange(1, len(paths))):
            if mishap == "cut off":
                results[paths[test]] = "SKIPPED"
            elif mishap == "shrunken" and (test not in self.singles or day % 2):
                results[paths[test]] = "UNSUPPORTED"
            elif mishap in ("partial", "shrunken"):
                del results[paths[test]]
        if mishap == "dead":
            results = dict.fromkeys(results, "UNSUPPORTED")
        return Run(day, lane, results, partial=mishap == "partial")


def random_history(seed):
    """Runs in build order. Lane `w` is weekly, and lane `b` may stop for good."""
    rng = random.Random(seed)
    lanes = rng.choice([["a"], ["a", "b"], ["a", "b"], ["a", "b", "w"], ["a", "b", "w"]])
    suite, runs, day = Suite(rng, lanes), [], 0
    b_stops, w_is_due = rng.randint(3, 150), 0
    for _ in range(rng.choice([6, 12, 20, 30])):
        suite.change(day)
        runs_today = {"a": rng.random() < 0.93, "b": day < b_stops and rng.random() < 0.85,
                      "w": day >= w_is_due}
        if runs_today["w"]:
            w_is_due = day + 7
        runs += [suite.run(day, lane) for lane in lanes if runs_today[lane]]
        day += rng.choices([1, 2, 7, 14, 29], [30, 3, 2, 2, 1])[0]
    return runs


def describe(runs):
    """Each run as its differences from the lane's run before."""
    lines, last = [], collections.defaultdict(dict)
    for number, run in enumerate(runs):
        earlier = [other for other in runs[:number] if other.lane == run.lane]
        states = {"partial": run.partial, "cut off": not run.partial and not run.complete,
                  "broken": is_broken(run, earlier)}
        state = next((name for name, holds in states.items() if holds), "sound")
        differences = [f"{test}={run.results.get(test, 'absent')}"
                       for test in sorted({*run.results, *last[run.lane]})
                       if run.results.get(test) != last[run.lane].get(test)]
        lines.append(f"day {run.day}, {run.lane}, {state}: {' '.join(differences)}")
        last[run.lane] = run.results
    return "\n".join(lines)
