"""What a simulated fleet's verdict must be, by the manual, from what was done to the fleet.

It never sees a file or an answer. Where the manual allows both verdicts, as for a lane whose rhythm
is still being learnt, it has a doubt in place of a blocker.
"""
import collections
import dataclasses

LOSS_DAYS = 30
Expectation = collections.namedtuple("Expectation", "blockers doubts")
Reason = collections.namedtuple("Reason", "kind lane test", defaults=[None])


@dataclasses.dataclass
class Standing:
    """A test on one device, since it last executed there."""
    failed: bool
    blamed: bool  # its lane showed a failure, which no file pins on one device
    unseen: int = None  # the first night of a run that did not execute it
    stopped: int = None  # the first night of a whole run that did not
    passed_before_branch: bool = False  # and was not running in the build compared against


class Truth:
    def __init__(self):
        self.standings = collections.defaultdict(dict)  # {lane: {(test, device): Standing}}
        self.runs = collections.defaultdict(dict)  # {lane: {night: whether it was whole}}
        self.passed = set()
        # {lane: tests} whose files are the same whether or not the runner dropped a device.
        self.ambiguous = collections.defaultdict(set)
        self.accepted = []  # (test, night)
        self.against = None  # on a branch, the night of the build that it is judged against
        self.began = None

    def see_run(self, night, lane, whole, executed, ambiguous):
        """`executed` is {test: {device: whether it failed}}, for what the run's files show."""
        self.runs[lane][night] = whole
        self.ambiguous[lane] = ambiguous if whole else ambiguous | self.ambiguous[lane]
        standings = self.standings[lane]
        for (test, device), standing in standings.items():
            if device not in executed.get(test, ()):
                standing.unseen = night if standing.unseen is None else standing.unseen
                if whole and standing.stopped is None:
                    standing.stopped = night
        for test, devices in executed.items():
            blamed = any(devices.values())
            if devices and not blamed:
                self.passed.add(test)
            for device, failed in devices.items():
                standings[test, device] = Standing(failed, blamed)

    def branch_off(self, night, against, running):
        """`running` is what `self.running` gave on the night `against`."""
        self.against, self.began = against, night
        for lane, standings in self.standings.items():
            for key, standing in standings.items():
                standing.passed_before_branch = (
                    not standing.blamed and standing.stopped is None and (lane, key) not in running)

    def running(self, night):
        return {(lane, key) for lane, standings in self.standings.items()
                for key, standing in standings.items()
                if self.runs[lane].get(night) and standing.unseen is None}

    def each_standing(self):
        return [(test, standing) for standings in self.standings.values()
                for (test, _), standing in standings.items()]

    def has_last_day(self, night):
        """Whether a loss counts tonight for the last time."""
        return any(standing.unseen == night - LOSS_DAYS for _, standing in self.each_standing())

    def is_accepted(self, test, since):
        return since is not None and any(test == one and since <= night
                                         for one, night in self.accepted)

    def counts(self, night, test, since, silenced, existing):
        if self.is_accepted(test, since):
            return False
        is_revert = test not in self.passed and test not in existing
        if silenced and not is_revert:
            return True
        return night - since <= LOSS_DAYS if self.against is None else since > self.against

    def judge_tests(self, night, lane, existing, expectation):
        expectation.doubts.update(Reason("xfail", lane, test) for test in self.ambiguous[lane])
        for (test, _), standing in self.standings[lane].items():
            if standing.unseen is None:
                if standing.blamed:
                    expectation.blockers.add(Reason("failure", lane, test))
            elif self.counts(night, test, standing.unseen, standing.failed, existing):
                kind = "silenced" if standing.failed else "lost"
                is_known = standing.failed or not (standing.stopped is None
                                                   or standing.passed_before_branch)
                (expectation.blockers if is_known else expectation.doubts).add(
                    Reason(kind, lane, test))
            elif standing.stopped is None or self.counts(night, test, standing.stopped,
                                                         standing.blamed, existing):
                expectation.doubts.add(Reason("open", lane, test))

    def judge_absence(self, night, lane, schedule):
        """True if the lane is surely due, False if surely not, and None if it may be either."""
        nights = sorted(self.runs[lane])
        if self.against is not None:
            if schedule == "every 7d" and nights[-1] >= self.began and night - nights[-1] < 7:
                return False
            return True if self.against in nights or nights[-1] >= self.began else None
        if schedule == "once":
            return False if night - nights[-1] > LOSS_DAYS and len(nights) < 3 else None
        if schedule in ("weekly", "every 7d"):
            if night - nights[-1] >= 7:
                return True
            gaps = {later - earlier for earlier, later in zip(nights, nights[1:])}
            is_known = schedule == "every 7d" or (len(nights) >= 3 and gaps == {7})
        elif schedule == "weekdays" and night % 7 >= 5 and nights[-1] % 7 == 4 \
                and night - nights[-1] <= 2:
            due = [n for n in range(max(nights[0], night - 56), night) if n % 7 < 5]
            missed = len(set(due) - set(nights))
            is_known = night - nights[0] >= (21 if missed else 14) and missed * 8 <= len(due)
        elif night % 7 >= 5 and night - nights[-1] <= night % 7 - 4 and nights[0] < night - 6 \
                and all(n % 7 < 5 for n in nights):
            return None  # by chance it has kept to weekdays
        else:
            return True
        return False if is_known else None

    def expect(self, night, schedules, existing):
        expectation = Expectation(set(), set())
        for lane, runs in self.runs.items():
            self.judge_tests(night, lane, existing, expectation)
            if night in runs:
                if not runs[night]:
                    expectation.blockers.add(Reason("incomplete", lane))
                continue
            due = self.judge_absence(night, lane, schedules[lane])
            if due:
                expectation.blockers.add(Reason("absent", lane))
            elif due is None or not runs[max(runs)]:
                expectation.doubts.add(Reason("absent", lane))
        return expectation
