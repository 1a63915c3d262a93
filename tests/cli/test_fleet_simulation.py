"""Seeded fleets live through months of mishaps, and `ready` is held to what really happened.

READY never appears while a failure is open or a due lane is absent, and always does once the fleet
has been healed for the time that the manual states.

LITBOARD_FLEETS=1000 plays that many fleets, and LITBOARD_FLEETS=17:18 only fleet 17.
"""
import collections
import copy
import os
import random
import shutil
import sys

from fleet_truth import LOSS_DAYS
from fleet_world import World
from support import LIT_CFG, Case, day

HEALING = 45  # the first night with no new trouble
ACCEPTING = HEALING + 7  # every lane has run since
LAST_NIGHT = ACCEPTING + LOSS_DAYS + 1
GATES = {"failure": "max-failures", "silenced": "silenced-failures", "lost": "max-lost-tests"}


def date(night):
    """Night 0 is a Monday, long enough ago for no build to be in the future."""
    return day(night - 7 * 300)


def chance_of_asking(before, now, is_last_day):
    """The nights that tell most are those on which the truth changes, and one thing decides it."""
    causes = {(kind, test or lane) for kind, lane, test in now.blockers}
    is_decisive = len(causes) == 1 or not (causes or now.doubts)
    if now != before or is_last_day:
        return 0.45 if is_decisive else 0.15
    return 0.02


class Pipeline:
    """A team's CI for one branch. It stores several nights at once where that changes nothing."""

    def __init__(self, case, world, branch="main", against=None, prune=None, nightly=False):
        self.case, self.world, self.branch, self.against = case, world, branch, against
        self.prune, self.nightly = prune, nightly
        self.questions, self.trees, self.tree, self.configured = [], {}, None, None
        self.kept = "none"

    def play(self, night, lanes, troubled):
        world = self.world
        world.follow_plans(night)
        if troubled and night and world.rng.random() < world.edit_rate:
            world.edit(night)
        self.configure()
        runs = {lane.name: world.run(night, lane, troubled) for lane in lanes}
        runs = {lane: run for lane, run in runs.items() if run}
        for lane, run in runs.items():
            for name, text in run.files.items():
                self.case.write(f"nights/{date(night)}/{lane}/{name}", text)
        tree = world.tree() if world.has_tree else None
        # The tree is given until each lane has run it whole on its present devices.
        seen = {lane: (tree, run.files.get("features.txt"), run.whole)
                for lane, run in runs.items()}
        is_news = any(self.trees.get(lane) != state or not state[2] for lane, state in seen.items())
        self.trees.update(seen)
        late = {lane: run.late for lane, run in runs.items() if run.late}
        if late or self.nightly or (tree and is_news):
            self.store(tree)
        for lane, files in late.items():
            for name, text in files.items():
                self.litboard("ingest", self.case.write(f"late/{name}", text), "--lane", lane,
                              "--build", date(night), "--replace")
        return world.truth.expect(night, {lane.name: lane.schedule for lane in world.lanes},
                                  {test.name for test in world.existing()})

    def litboard(self, *words, **options):
        return self.case.run_litboard(*words, "--branch", self.branch, **options)

    def configure(self):
        state = list(self.world.truth.accepted), self.kept
        if state == self.configured:
            return
        self.settle()
        self.configured = state
        text = f"[prune]\nkeep = {self.kept}\n[lane lane0]\nrequired = true\n"
        for lane in self.world.lanes:
            text += f"[lane {lane.name}]\nevery = 7d\n" * (lane.schedule == "every 7d")
        for number, (test, night) in enumerate(state[0]):
            text += (f"[accepted a{number}]\ntests = {test}; */{test}\nreason = obsolete\n"
                     f"date = {date(night)}\n")
        self.case.write("litboard.ini", text)

    def store(self, tree=None):
        folder = self.case.dir / "nights"
        if not folder.exists():
            return
        if tree and tree != self.tree:
            if not self.tree:
                shutil.rmtree(self.case.dir / "suite", ignore_errors=True)
                self.case.write("suite/lit.cfg.py", LIT_CFG)
            for path in (self.tree or {}).keys() - tree.keys():
                (self.case.dir / "suite" / path).unlink()
            for path, text in tree.items() - (self.tree or {}).items():
                self.case.write(f"suite/{path}", text)
            self.tree = tree
        self.litboard("ingest", "nights", *(["--tests", "suite", "--no-git"] if tree else []),
                      status=None)
        shutil.rmtree(folder)

    def settle(self):
        """Stores what waits, and checks the verdicts that were asked for."""
        if self.questions:
            self.store()
        for night, expectation in self.questions:
            against = ["--against", self.against] if self.against else []
            answer = self.case.ask("ready", "--branch", self.branch, "--build", date(night),
                                   *against, status=None)
            self.case.check(self, night, expectation, answer)
        self.questions.clear()

    def end_night(self, night, expectation, asked):
        if self.prune and (asked or self.nightly):
            self.store()
            self.litboard("prune", *self.prune)
        if asked:
            self.questions.append((night, expectation))
        if self.prune:
            self.settle()


class Simulation(Case):
    def check(self, pipeline, night, expectation, answer):
        is_ready = answer["verdict"] == "ready"
        blocking = {gate["name"]: gate for gate in answer["gates"] if gate["passed"] is not True}
        states = {lane["name"]: lane["state"] for lane in answer["lanes"]}
        named = {(name, test.split(" :: ")[-1].split("/")[-1])
                 for name, gate in blocking.items() for test in gate["tests"]}
        story = "\n".join([
            f"{pipeline.branch}, night {night} ({date(night)}): {answer['verdict']}",
            *map(str, expectation), *(f"{name}: {gate['details'][:5]}"
                                      for name, gate in blocking.items()),
            f"tree={pipeline.world.has_tree} prune={pipeline.prune}",
            *(f"{lane.name} {lane.devices} {lane.form} {lane.schedule} from night {lane.first}"
              for lane in pipeline.world.lanes), *pipeline.world.diary])
        self.tally["verdicts"] += 1
        if expectation.blockers:
            self.tally["had to block"] += 1
            self.assertFalse(is_ready, "false READY\n" + story)
        elif not expectation.doubts:
            self.tally["had to be READY"] += 1
            self.assertTrue(is_ready, "a healthy fleet is blocked\n" + story)
        # One blocker must not hide that another was missed.
        runs = pipeline.world.truth.runs
        for kind, lane, test in expectation.blockers:
            if kind == "absent":
                self.assertEqual(states.get(lane), "missing", f"{lane} is excused\n{story}")
            elif kind == "incomplete":
                self.assertIn("incomplete-lanes", blocking, f"{lane} is trusted\n{story}")
            elif runs[lane].get(night):
                self.assertTrue({(gate, test) for gate in GATES.values()} & named,
                                f"{test} on {lane} is let through\n{story}")

    def play_branch(self, main, cut, against, running):
        """A release branch, which has a few nights of its own troubles."""
        main.settle()
        main.store()
        world = copy.deepcopy(main.world)
        world.rng.seed(cut)
        for lane in world.lanes:
            lane.last = None
        world.truth.branch_off(cut + 1, against, running)
        world.note(cut, f"the branch is cut, and judged against night {against}")
        branch = Pipeline(self, world, "release", date(against))
        branch.kept = main.kept
        for night in range(cut + 1, cut + 4):
            lanes = [lane for lane in world.lanes if lane.first <= night]
            branch.end_night(night, branch.play(night, lanes, troubled=True), asked=True)
        branch.settle()
        main.tree = main.configured = None

    def play_fleet(self, seed):
        world, rng = World(seed), random.Random(f"pipeline {seed}")
        prune = rng.choice((None, None, None, ("--keep", 1), ("--older-than", "5d")))
        main = Pipeline(self, world, prune=prune, nightly=bool(prune) and rng.random() < 0.1)
        release = rng.randrange(5, 25) if rng.random() < 0.3 else None
        cut = release and release + rng.randrange(1, 20)
        now = running = None
        for night in range(LAST_NIGHT + 1):
            lanes = [lane for lane in world.lanes if lane.is_scheduled(night)]
            if night == HEALING:
                world.heal(night)
                lanes += [lane for lane in world.lanes if lane.schedule == "once" and any(
                    reason.lane == lane.name for reason in now.blockers | now.doubts)]
            if night == ACCEPTING:
                world.accept_what_never_lapses(night)
            if night == release:
                main.kept = date(night)
            before, now = now, main.play(night, lanes, night < HEALING and night != release)
            chance = chance_of_asking(before, now, world.truth.has_last_day(night))
            main.end_night(night, now, rng.random() < chance or night == LAST_NIGHT)
            if night == release:
                running = world.truth.running(night)
            if night == cut:
                self.play_branch(main, night, release, running)
        self.assertEqual(now.blockers, set(), "the simulator left its fleet unhealed")
        main.settle()

    def test_fleets(self):
        self.tally = collections.Counter()
        for seed in range(*map(int, os.environ.get("LITBOARD_FLEETS", "6").split(":"))):
            shutil.rmtree(self.dir)
            self.dir.mkdir()
            self.tally["fleets"] += 1
            with self.subTest(fleet=seed):
                self.play_fleet(seed)
        print(", ".join(f"{count} {what}" for what, count in self.tally.items()), file=sys.stderr)
        self.assertTrue(self.tally["had to block"] and self.tally["had to be READY"])
