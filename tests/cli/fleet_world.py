"""A seeded fleet and its test suite, and the things that go wrong with them."""
import dataclasses
import functools
import random

import fleet_files as files
from fleet_truth import Truth

BACKENDS = ("cuda", "hip", "level_zero", "opencl", "native_cpu")
FORMS = ("json", "json", "xunit", "log", "json+log", "json+xunit+log", "shards", "ctest")
SCHEDULES = ("nightly", "nightly", "unreliable", "weekdays", "weekly", "every 7d", "once")
SUITE_SIZE = 32  # so that half of it is a drop that the manual calls broken
EDITS = ("break", "silence", "disable", "revert", "rename", "xfail", "unplug")
MISHAPS = ("absent", "cut log", "broken file", "lost shard", "replaced shard", "stale json",
           "foreign log", "stopped build", "unresolved", "no-execute", "max-time")
HIDDEN = ("%if", "no run line")


@dataclasses.dataclass
class Test:
    name: str
    for_ctest: bool
    folder: str = "Basic"
    bugs: frozenset = frozenset()  # the devices on which it fails
    off: frozenset = frozenset()  # the devices on which it is disabled,
    how: str = None  # and in what way
    xfail: bool = False
    deleted: bool = False
    was_deleted: bool = False

    @property
    def path(self):
        return self.name if self.for_ctest else f"{self.folder}/{self.name}"

    @functools.cached_property
    def source(self):
        off = sorted(self.off)
        lines = [f"UNSUPPORTED: {', '.join(off)}"] * (self.how == "unsupported")
        lines += [f"XFAIL: {', '.join(sorted(self.bugs))}"] * self.xfail
        lines.append("RUN: %{build} -o %t.out")
        if self.how == "%if":
            lines.append(f"RUN: %if {' && '.join('!' + one for one in off)} "
                         "%{ %{run} %t.out %}")
        elif self.how != "no run line":
            lines.append("RUN: %{run} %t.out")
        return "".join(f"// {line}\n" for line in lines)

    def run_on(self, devices):
        """Its code, and {device: whether it failed} where its program executed."""
        executed = {one: one in self.bugs and not self.xfail
                    for one in devices if one not in self.off}
        if not executed:
            return {"unsupported": "UNSUPPORTED", "printed skip": "HOLLOW"}.get(self.how,
                                                                                "PASS"), {}
        if self.xfail and self.bugs & set(executed):
            return "XFAIL", executed
        return "FAIL" if any(executed.values()) else "PASS", executed


@dataclasses.dataclass
class Lane:
    name: str
    devices: tuple
    form: str
    schedule: str
    first: int
    unplugged: bool = False
    last: dict = None  # the results of its last run, if that was whole
    has_run_whole: bool = False

    @property
    def has_json(self):
        return "json" in self.form or self.form == "shards"

    def is_scheduled(self, night):
        since = night - self.first
        return since >= 0 and {"weekdays": night % 7 < 5, "weekly": since % 7 == 0,
                               "every 7d": since % 7 == 0,
                               "once": since == 0}.get(self.schedule, True)


@dataclasses.dataclass
class Run:
    files: dict
    executed: dict
    whole: bool = False
    late: dict = dataclasses.field(default_factory=dict)  # files that come after, with --replace


class World:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.has_tree = rng.random() < 0.5
        self.edits = rng.sample(EDITS, rng.randint(1, len(EDITS)))
        self.mishaps = rng.sample(MISHAPS, rng.randint(1, len(MISHAPS)))
        self.edit_rate, self.mishap_rate = rng.choice((0.06, 0.15, 0.4)), rng.choice((0.04, 0.15))
        self.lanes, self.truth, self.diary, self.plans = [], Truth(), [], []
        spare = list(BACKENDS)
        for number in range(rng.randint(2, 3)):
            form = rng.choice(FORMS if number else FORMS[:-1])
            count = rng.choice((1, 2)) if self.has_tree and form != "ctest" and number < 2 else 1
            schedule = rng.choice(SCHEDULES) if number else "nightly"
            first = rng.randrange(20 if schedule == "once" else 7) if number else 0
            self.lanes.append(Lane(f"lane{number}", tuple(spare.pop() for _ in range(count)), form,
                                   schedule, first))
        self.tests = [Test(f"t{number}.cpp", False) for number in range(SUITE_SIZE)]
        if any(lane.form == "ctest" for lane in self.lanes):
            self.tests += [Test(f"unit{number}", True) for number in range(SUITE_SIZE)]
        # Trouble keeps to a few tests, so that it meets other trouble.
        self.troubled = [test for test in self.tests if rng.random() < 0.1] or self.tests[:1]

    def note(self, night, text):
        self.diary.append(f"night {night}: {text}")

    def lanes_of(self, test):
        return [lane for lane in self.lanes if (lane.form == "ctest") == test.for_ctest]

    def some_devices(self, test):
        devices = [one for lane in self.lanes_of(test) for one in lane.devices]
        return frozenset(self.rng.sample(devices, self.rng.randint(1, len(devices))))

    def plan(self, night, action, subject):
        self.plans.append((night + self.rng.choice((1, 1, 2, 3, 8)), action, subject))

    def edit(self, night):
        kind, test = self.rng.choice(self.edits), self.rng.choice(self.troubled)
        if kind == "revert":
            test = Test(f"new{len(self.tests)}" + ("" if test.for_ctest else ".cpp"),
                        test.for_ctest)
            self.tests.append(test)
            devices = self.some_devices(test) if self.rng.random() < 0.3 else BACKENDS
            self.change(night, test, bugs=frozenset(devices))
            self.plan(night, "delete", test)
        elif kind == "unplug":
            for lane in [lane for lane in self.lanes if len(lane.devices) > 1][:1]:
                lane.unplugged = True
                self.note(night, f"{lane.name} loses {lane.devices[1]}")
                self.plan(night, "plug", lane)
        elif kind == "rename":
            # To come back under another name is no move.
            if not (test.for_ctest or test.was_deleted):
                self.change(night, test, folder=f"Moved{night}")
        elif kind == "disable":
            self.disable(night, test)
        elif not test.xfail:
            self.change(night, test, bugs=self.some_devices(test))
            self.plan(night, {"silence": "disable", "xfail": "xfail"}.get(kind, "fix"), test)

    def change(self, night, test, **changes):
        vars(test).update(changes)
        test.was_deleted |= test.deleted
        vars(test).pop("source", None)
        self.note(night, f"{test.name}: " + ", ".join(
            f"{key}={sorted(value) if isinstance(value, frozenset) else value}"
            for key, value in changes.items()))

    def disable(self, night, test):
        if test.xfail:
            return
        ways = ["unsupported", "delete"] + list(HIDDEN) * (self.has_tree and not test.for_ctest)
        off = test.bugs or self.some_devices(test)
        touched = [lane for lane in self.lanes_of(test) if off & set(lane.devices)]
        ways += ["printed skip"] * all(lane.has_json and len(lane.devices) == 1 for lane in touched)
        # With no run line a test still compiles, and to lose that too would be a second loss.
        how = self.rng.choice(HIDDEN if test.how == "no run line" else ways)
        if how == "delete":
            self.change(night, test, deleted=True)
        else:
            self.change(night, test, how=how,
                        off=frozenset(BACKENDS if how == "no run line" else off))
        ending = self.rng.choice(("fix", "fix", "accept", None))
        if ending:
            self.plan(night, ending, test)

    def accept(self, night, test):
        self.truth.accepted.append((test.name, night))
        self.note(night, f"{test.name} is accepted")

    def follow_plans(self, night):
        for _, action, subject in [plan for plan in self.plans if plan[0] == night]:
            if action == "fix":
                self.change(night, subject, bugs=frozenset(), off=frozenset(), how=None,
                            xfail=False, deleted=False)
            elif action == "xfail" and subject.bugs and not (subject.off or subject.for_ctest):
                self.change(night, subject, xfail=True)
                self.plan(night, "fix", subject)
            elif action == "xfail":
                self.plan(night, "fix", subject)
            elif action == "delete":
                self.change(night, subject, deleted=True)
            elif action == "plug":
                subject.unplugged = False
                self.note(night, f"{subject.name} is whole again")
            else:
                getattr(self, action)(night, subject)

    def heal(self, night):
        """Fixes what still runs and fails. What was switched off stays so."""
        self.plans.clear()
        for lane in self.lanes:
            lane.unplugged = False
        for test in self.tests:
            if test.bugs and not test.deleted:
                self.change(night, test, bugs=frozenset(), xfail=False)

    def accept_what_never_lapses(self, night):
        silenced = {test for test, standing in self.truth.each_standing() if standing.blamed}
        for test in self.tests:
            if test.name in silenced and (test.name in self.truth.passed or not test.deleted):
                self.accept(night, test)

    def existing(self):
        return [test for test in self.tests if not test.deleted]

    def tree(self):
        return {test.path: test.source for test in self.existing() if not test.for_ctest}

    def run(self, night, lane, may_go_wrong):
        """What the lane leaves tonight, or None."""
        mishap = None
        if may_go_wrong and lane.schedule == "unreliable" and self.rng.random() < 0.25:
            mishap = "absent"
        elif may_go_wrong and self.rng.random() < self.mishap_rate:
            mishap = self.rng.choice(self.mishaps)
        if mishap == "absent" and lane is not self.lanes[0]:
            self.note(night, f"{lane.name} is absent")
            return None
        devices = lane.devices[:1] if lane.unplugged else lane.devices
        tests = [test for test in self.existing() if test.for_ctest == (lane.form == "ctest")]
        self.rng.shuffle(tests)
        results, executed = {}, {}
        for test in tests:
            results[test.path], executed[test.name] = test.run_on(devices)
        run = self.spoil(lane, mishap, results, executed) if lane.has_run_whole else None
        if run:
            self.note(night, f"{lane.name} has a mishap: {mishap}")
        else:
            run = Run(files.files_of(lane.form, results), executed, whole=True)
            if self.rng.random() < 0.05:
                run.files["build.log"] = files.BUILD_LOG
        if self.has_tree and lane.form != "ctest":
            run.files["features.txt"] = "".join(f"{one}:gpu: gpu {one}\n" for one in devices)
        lane.last = results if run.whole else None
        lane.has_run_whole |= run.whole
        # xunit writes XFAIL as a pass, and so does a runner that drops the XFAIL's device.
        ambiguous = {test.name for test in tests if test.xfail and lane.form == "xunit"
                     and 0 < len(test.bugs & set(devices)) < len(devices)}
        self.truth.see_run(night, lane.name, run.whole, run.executed, ambiguous)
        return run

    def spoil(self, lane, mishap, results, executed):
        """The run under a mishap, or None if that cannot happen to this lane tonight."""
        def only(part):
            return dict(list(executed.items())[part])

        form, cut = lane.form, self.rng.randrange(1, len(results))
        whole = files.files_of(form, results) if mishap else {}
        if mishap == "cut log" and "log" in form:
            return Run({"console.log": files.lit_log(results, cut)}, only(slice(cut)))
        if mishap == "broken file" and form in ("json", "xunit", "ctest"):
            size = self.rng.choice((0, 300))
            return Run({name: text[:size] for name, text in whole.items()}, {})
        if mishap == "lost shard" and form == "shards" and lane.last:
            return Run({"shard1/results.json": whole["shard1/results.json"]},
                       only(slice(0, None, 2)))
        if mishap == "replaced shard" and form == "shards":
            late = {"shard2/results.json": whole.pop("shard2/results.json")}
            return Run(whole, executed, whole=True, late=late)
        if mishap == "stale json" and "json+" in form and lane.last:
            changes = {(lane.last.get(path), results.get(path)) for path in {*results, *lane.last}
                       if lane.last.get(path) != results.get(path)}
            if changes == {("PASS", "FAIL")}:
                return Run({**whole, "results.json": files.lit_json(lane.last)}, executed)
        if mishap == "foreign log":
            name = self.rng.choice(sorted(files.FOREIGN_LOGS))
            return Run({**whole, name: files.FOREIGN_LOGS[name]}, executed)
        if mishap == "stopped build":
            name = "console.log" if "log" in form else "build.log"
            return Run({**whole, name: whole.get(name, "") + files.STOPPED_LOG}, executed)
        if mishap == "unresolved":
            excuse = self.rng.choice(("Insufficient resources", "Unable to find executable",
                                      "Required Files Missing"))
            # xunit writes UNRESOLVED as any other failure, so a lane with no more cannot show it.
            if form != "xunit":
                return Run(files.files_of(form, dict.fromkeys(results, "UNRESOLVED"), excuse),
                           self.unresolved(lane, executed))
        if mishap == "no-execute" and lane.has_json and "XFAIL" not in results.values():
            return Run(files.files_of(form, {path: code if code == "UNSUPPORTED" else "DRY"
                                             for path, code in results.items()}), {})
        if mishap == "max-time" and form == "json" and lane.last:
            cut = min(cut, len(lane.last) - 1)
            return Run({"results.json": files.lit_json(dict(list(results.items())[:cut]), 900.0)},
                       only(slice(cut)))
        if mishap == "max-time" and form == "xunit":
            unreached = dict.fromkeys(list(results)[cut:], "SKIPPED")
            return Run(files.files_of(form, {**results, **unreached}), only(slice(cut)))
        return None

    def unresolved(self, lane, executed):
        """A broken night fails the tests that were running, and says nothing of the others."""
        running = {}
        for (test, device), standing in self.truth.standings[lane.name].items():
            if test in executed and standing.stopped is None:
                running.setdefault(test, {})[device] = True
        return running
